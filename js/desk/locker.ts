/** A student's name and work in this browser: for one live class, or for one assignment's link. */

const VERSION = 1;
const PREFIX = "porch-desk:";

export interface Seat {
  name: string;
  secret: string;
  /** In a live class the server gives it, in answer to the secret. */
  student?: string;
}

export interface Kept {
  id: string;
  text: string;
  revision: number;
}

/** Stands in for storage that is blocked or full, for as long as the page is open. */
const unsaved = new Map<string, string>();

export const isUnsaved = () => unsaved.size > 0;

export function read(name: string): string | null {
  try {
    return unsaved.get(name) ?? localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

export function write(name: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

export function parsed(text: string | null) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

export const randomHex = (bytes: number) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export class Locker {
  constructor(private readonly scope: string) {}

  get seat(): Seat | null {
    const seat = parsed(read(`${this.scope}:seat`));
    return typeof seat?.name === "string" && typeof seat.secret === "string" ? seat : null;
  }

  set seat(seat: Seat) {
    write(`${this.scope}:seat`, JSON.stringify({ ...seat, version: VERSION }));
  }

  work(id: string): Kept | null {
    const text = read(`${this.scope}:work:${id}`);
    return text ? { id, text, revision: Number(parsed(text)?.revision) || 0 } : null;
  }

  works(): Kept[] {
    const start = `${this.scope}:work:`;
    return this.#names()
      .filter((name) => name.startsWith(start))
      .flatMap((name) => this.work(name.slice(start.length)) ?? []);
  }

  /** False if another tab has got further, whose work must then be taken up instead. */
  keep({ id, text, revision }: Kept): boolean {
    const before = this.work(id);
    if (before && before.revision >= revision) return before.text === text;
    write(`${this.scope}:work:${id}`, text);
    return true;
  }

  empty(): void {
    for (const name of this.#names()) {
      if (!unsaved.delete(name) || read(name)) localStorage.removeItem(PREFIX + name);
    }
  }

  /** Hears of what other tabs change, and of coming back from sleep, when that may have been missed. */
  watch(changed: () => void): void {
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(`${PREFIX}${this.scope}:`)) changed();
    });
    addEventListener("pageshow", changed);
    document.addEventListener("visibilitychange", changed);
  }

  #names(): string[] {
    let keys: string[] = [];
    try {
      keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    } catch {
      // Storage is blocked, so all that there is is in memory.
    }
    const names = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
    return [...names].filter((name) => name.startsWith(`${this.scope}:`));
  }
}
