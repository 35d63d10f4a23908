/** Carries a student's work to a live class's server, again and again until it is acknowledged. */

import { parsed } from "../web-storage";
import { tr } from "../words";
import { ask, pause, Refusal, StrangeAnswer } from "./api";
import { type Kept, read, SavedWork, write } from "./saved-work";

const BETWEEN_MESSAGES_MS = 500;
const HEARTBEAT_MS = 2000;
const FINAL = ["ended", "removed"];

export interface Notice {
  class: string;
  assignment: string | null;
  erased: string[];
}

export interface Receipt extends Notice {
  student: string;
  name: string;
  code: string;
  later: string | null;
  others: string[];
  offered: string[];
}

/** What the server says of its class; if it cannot be reached, what it said last. */
export async function findClass(unreachable: () => void): Promise<Notice> {
  for (;;) {
    try {
      return taken(await ask<Notice>("class"));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const last = parsed(read("class"));
      if (last?.class && new SavedWork(last.class).identity) return last;
      if (error instanceof StrangeAnswer) throw error;
      unreachable();
      await pause(HEARTBEAT_MS);
    }
  }
}

function taken(notice: Notice): Notice {
  const { class: id, assignment, erased } = notice;
  const text = JSON.stringify({ version: 1, class: id, assignment, erased });
  if (read("class") !== text) write("class", text);
  for (const gone of erased) new SavedWork(gone).empty();
  return notice;
}

/** Sends the work of those who left this computer before it had all arrived, and then erases it. */
export async function sendLeftBehind(savedWork: SavedWork, classId: string): Promise<never> {
  for (; ; await pause(HEARTBEAT_MS)) {
    for (const { identity, works, forget } of savedWork.leftBehind()) {
      try {
        for (const { text } of works) {
          const message = { class: classId, name: identity.name, work: text, leaving: true };
          await ask("class", identity.secret, message);
        }
        forget();
      } catch (error) {
        if (error instanceof Refusal && FINAL.includes(error.why)) forget();
      }
    }
  }
}

export class Sync {
  /** Why the latest message did not get through. Null for the network's fault. */
  trouble: Refusal | null | undefined;
  /** What the student has done at other computers, and this one has yet to take in. */
  others: string[] = [];
  /** Likewise, but joined to them by a merge, which may have been a mistake. */
  offered: string[] = [];
  readonly #acknowledged = new Map<string, number>();
  readonly #refused = new Map<string, { revision: number; refusal: Refusal }>();
  #active = true;
  #wake = () => {};

  constructor(
    public notice: Notice,
    private readonly savedWork: SavedWork,
    private readonly changed: () => void,
  ) {
    addEventListener("online", () => this.hurry());
    addEventListener("pagehide", () => this.sayGoodbye());
  }

  sayGoodbye(): void {
    this.#post(this.#next(), true).catch(() => {});
  }

  get allSent(): boolean {
    return this.savedWork.works().every((work) => !this.#isNew(work));
  }

  hurry(): void {
    this.#wake();
  }

  /** The student has done something, so is not idle. */
  stir(): void {
    this.#active = true;
  }

  /** Ends only when the student is no longer in the class, with the server's word on that. */
  async run(): Promise<Refusal> {
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      await this.#deliver(this.#next());
      if (this.trouble && FINAL.includes(this.trouble.why)) return this.trouble;
      this.changed();
      await pause(BETWEEN_MESSAGES_MS);
      if (this.trouble === undefined && this.#next()) continue;
      // After a fault a whole room must not come back in the same instant.
      const wait = HEARTBEAT_MS * (this.trouble === undefined ? 1 : 0.25 + Math.random() / 2);
      await Promise.race([woken, pause(wait)]);
    }
  }

  async #deliver(work: Kept | undefined): Promise<void> {
    const asSent = this.savedWork.identity;
    try {
      const { student, name, code, later, others, offered, ...notice } = await this.#post(work);
      const secret = asSent?.secret ?? "";
      if (secret !== this.savedWork.identity?.secret) return;
      // The teacher may have changed the name, but the student's own later change comes first.
      const naming = asSent?.name === this.savedWork.identity?.name && { name, renamed: undefined };
      this.savedWork.amend(secret, { student, code, ...naming });
      [this.notice, this.others, this.offered] = [taken(notice), others, offered];
      if (work) {
        // A browser that crashed may have lost its last moves, which the server still has.
        if (later)
          this.savedWork.keep({ id: work.id, text: later, revision: parsed(later).revision });
        this.#acknowledged.set(work.id, work.revision);
        this.#refused.delete(work.id);
      }
      if (this.allSent) this.savedWork.amend(secret, { sent: this.savedWork.revisions });
      this.trouble = [...this.#refused.values()][0]?.refusal;
    } catch (error) {
      this.trouble = error instanceof Refusal ? error : null;
      // Sent again it would be refused again, and would hold up the rest.
      if (work && this.trouble && ["unreadable", "large"].includes(this.trouble.why)) {
        this.#refused.set(work.id, { revision: work.revision, refusal: this.trouble });
      }
    }
  }

  #post(work: Kept | undefined, leaving = false): Promise<Receipt> {
    const identity = this.savedWork.identity;
    if (!identity) return Promise.reject(new Refusal("ended", tr("This class has ended.")));
    const message = { class: this.notice.class, name: identity.name, work: work?.text ?? null };
    const active = this.#active;
    this.#active = false;
    return ask(
      "class",
      identity.secret,
      { ...message, active, leaving, rename: identity.renamed },
      leaving,
    );
  }

  #isNew(work: Kept): boolean {
    return work.revision > (this.#acknowledged.get(work.id) ?? -1);
  }

  #next(): Kept | undefined {
    const wanted = (work: Kept) => this.#refused.get(work.id)?.revision !== work.revision;
    return this.savedWork.works().find((work) => this.#isNew(work) && wanted(work));
  }
}
