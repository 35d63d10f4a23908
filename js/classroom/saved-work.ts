/** A student's name and work in this browser: for one live class, or for one assignment's link. */

import { parsed, WebStorage } from "../web-storage";

const VERSION = 1;
const PREFIX = "porch-desk:";
const local = new WebStorage("localStorage", PREFIX);
/** What a reload keeps, and another tab does not share. */
export const thisTab = new WebStorage("sessionStorage", PREFIX);
/** What a student's identity is stored under. */
const IDENTITY = "seat";
const FREE_GUESSES = 10;
const BETWEEN_GUESSES_MS = 30_000;

export interface Identity {
  name: string;
  secret: string;
  /** In a live class the server gives it, in answer to the secret. */
  student?: string;
  code?: string;
  /** Whether the server has yet to hear of the student's new name. */
  renamed?: boolean;
  /** Whether a line was ever made, from which a teacher could look up the code. */
  handedIn?: boolean;
  /** The sum of the works' revisions when the server last had them all. */
  sent?: number;
}

export interface Kept {
  id: string;
  text: string;
  revision: number;
}

/** Stands in for storage that is blocked or full, for as long as the page is open. */
const unsaved = new Map<string, string>();

export const isUnsaved = () => unsaved.size > 0;

export const read = (name: string) => unsaved.get(name) ?? local.get(name);

export function write(name: string, text: string): void {
  if (local.set(name, text)) unsaved.delete(name);
  else unsaved.set(name, text);
}

function erase(name: string): void {
  unsaved.delete(name);
  local.set(name, null);
}

export const randomHex = (bytes: number) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export class SavedWork {
  constructor(private readonly scope: string) {}

  get identity(): Identity | null {
    const identity = parsed(read(`${this.scope}:${IDENTITY}`));
    return typeof identity?.name === "string" && typeof identity.secret === "string"
      ? identity
      : null;
  }

  set identity(identity: Identity) {
    write(`${this.scope}:${IDENTITY}`, JSON.stringify({ ...identity, version: VERSION }));
  }

  work(id: string): Kept | null {
    const text = read(`${this.scope}:work:${id}`);
    return text ? { id, text, revision: Number(parsed(text)?.revision) || 0 } : null;
  }

  works(): Kept[] {
    return this.#names("work:").flatMap((name) => this.work(name.split(":").at(-1) ?? "") ?? []);
  }

  /** False if another tab has got further, whose work must then be taken up instead. */
  keep({ id, text, revision }: Kept): boolean {
    const before = this.work(id);
    if (before && before.revision >= revision) return before.text === text;
    write(`${this.scope}:work:${id}`, text);
    return true;
  }

  /** Changes some of the identity, unless it is another's by now. */
  amend(secret: string, changes: Partial<Identity>): void {
    const identity = this.identity;
    const same = Object.entries(changes).every(
      ([key, value]) => identity?.[key as "name"] === value,
    );
    if (identity?.secret === secret && !same) this.identity = { ...identity, ...changes };
  }

  get revisions(): number {
    return this.works().reduce((sum, work) => sum + work.revision, 0);
  }

  get isAllSent(): boolean {
    return (this.identity?.sent ?? 0) === this.revisions;
  }

  /** Keeps the student's work for their return: by their code, or if `open` by their name too. */
  putAway(open: boolean): void {
    const [identity, works] = [this.identity, this.works()];
    if (identity && works.length) {
      const text = JSON.stringify({ version: VERSION, [IDENTITY]: identity, works, open });
      write(this.#away(identity.code ?? randomHex(8)), text);
    }
    this.clearIdentity();
  }

  /** Whether any work was put away under this code. */
  bringBack(code: string): boolean {
    const away = parsed(read(this.#away(code)));
    if (away?.version !== VERSION) return false;
    for (const work of away.works) this.keep(work);
    this.identity = away[IDENTITY];
    erase(this.#away(code));
    return true;
  }

  leftBehind(): { identity: Identity; works: Kept[]; forget(): void }[] {
    return this.#names("away:").flatMap((name) => {
      const away = parsed(read(name));
      return away?.version === VERSION
        ? { works: away.works, identity: away[IDENTITY], forget: () => erase(name) }
        : [];
    });
  }

  /** What opens the work that was left open under this name, if any was. */
  leftOpenBy(name: string): string | undefined {
    const found = this.#names("away:").find((key) => {
      const away = parsed(read(key));
      return away?.open && away[IDENTITY].name.toLowerCase() === name.toLowerCase();
    });
    return found?.split(":").at(-1);
  }

  /** Counts one more try at a code, if it is not too soon. */
  mayGuess(): boolean {
    const { count = 0, at = 0 } = parsed(read(`${this.scope}:guesses`)) ?? {};
    if (count >= FREE_GUESSES && Math.abs(Date.now() - at) < BETWEEN_GUESSES_MS) return false;
    const guesses = { version: VERSION, count: count + 1, at: Date.now() };
    write(`${this.scope}:guesses`, JSON.stringify(guesses));
    return true;
  }

  forgetGuesses(): void {
    erase(`${this.scope}:guesses`);
  }

  clearIdentity(): void {
    [...this.#names(IDENTITY), ...this.#names("work:")].forEach(erase);
  }

  empty(): void {
    this.#names().forEach(erase);
  }

  /**
   * Hears of what other tabs change, and of coming back from sleep, when that may have been missed.
   */
  watch(changed: () => void): void {
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(`${PREFIX}${this.scope}:`)) changed();
    });
    addEventListener("pageshow", changed);
    document.addEventListener("visibilitychange", changed);
  }

  #away(code: string): string {
    return `${this.scope}:away:${code.toUpperCase().replace(/[\W_]/g, "")}`;
  }

  #names(kind = ""): string[] {
    const names = new Set([...Object.keys(local.all()), ...unsaved.keys()]);
    return [...names].filter((name) => name.startsWith(`${this.scope}:${kind}`));
  }
}
