/** One view's line to Python: numbered messages out, snapshots and replies in. */

import { onClose } from "../dom";
import { ENGLISH, speak } from "../words";
import { languageIn, wishes } from "./language";
import type { FromPython, Intent, Reply, Snapshot, Stamp } from "./messages";
import type { Model } from "./protocol";

export type Link = "live" | "busy" | "cut" | "silent" | "dead";

const BUSY_AFTER_MS = 1200;
const SILENT_AFTER_MS = 8000;
const SNAPSHOT_FOLLOWS_MS = 300;
const FIRST_RESEND_MS = 2000;
const SLOWEST_RESEND_MS = 16_000;

interface Letter {
  number: number;
  intent: Intent;
  stamp: Stamp;
}

export class Bridge {
  snapshot: Snapshot;
  /** It changes together with the snapshot, so that the page's words and Python's agree. */
  language = ENGLISH;
  link: Link = "live";
  /** Sent, and not yet dealt with by Python. */
  pending: Letter[] = [];
  /** Gives the seconds played since it was last called; they ride on each message. */
  takeSeconds = () => 0;
  /** Called when a broken connection is back. */
  reconnected = () => {};

  readonly #sender = Math.random().toString(36).slice(2, 12);
  readonly #awaited = new Map<number, (data: unknown) => void>();
  #words = "";
  #sent = 0;
  #waitingSince = 0;
  #watchdog = 0;
  /** How long a wait it takes for the pending messages to be sent again. */
  #resendAfter = FIRST_RESEND_MS;

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    this.snapshot = JSON.parse(model.get("_snapshot"));
    this.#takeLanguage();
    const listeners = {
      "change:_snapshot": () => this.#receive(),
      // None follows if it would be the same in the new language.
      "change:_words": () =>
        setTimeout(() => signal.aborted || this.#receive(), SNAPSHOT_FOLLOWS_MS),
      "msg:custom": (content: FromPython) =>
        content.type === "reply" && this.#receiveReply(content),
    };
    for (const [event, listener] of Object.entries(listeners)) {
      model.on(event, listener);
      onClose(signal, () => model.off(event, listener));
    }
    onClose(signal, () => clearTimeout(this.#watchdog));

    const kernel = model.widget_manager?.kernel;
    const lineChanged = () => {
      if (kernel?.connectionStatus === "connected") this.#catchUp();
      // Only an unanswered message shows a cut, and it had better not be a move that is lost.
      else if (this.snapshot.served && !this.pending.length) this.send({ type: "hello" });
    };
    kernel?.connectionStatusChanged?.connect(lineChanged);
    onClose(signal, () => kernel?.connectionStatusChanged?.disconnect(lineChanged));
  }

  /** Whatever says anything after a wait calls this first, as another table may have spoken. */
  readonly speak = () => speak(this.language);

  send(intent: Intent): void {
    const stamp = {
      revision: this.snapshot.revision,
      seconds: this.takeSeconds(),
      date: localDate(),
      ...((intent.type === "hello" || !this.#sent) && { languages: wishes() }),
    };
    if (!this.pending.length) this.#startWaiting();
    const letter = { number: ++this.#sent, intent, stamp };
    this.pending.push(letter);
    this.#post([letter]);
    this.#watch();
    this.changed();
  }

  /** Sends a question whose answer is too big or too private for the snapshot. */
  ask<Answer>(intent: Intent): Promise<Answer> {
    return new Promise((resolve) => {
      this.#awaited.set(this.#sent + 1, resolve as (data: unknown) => void);
      this.send(intent);
    });
  }

  #post(letters: Letter[], awaiting?: number): void {
    try {
      for (const { number, intent, stamp } of letters) {
        const after = number === this.pending[0]?.number ? 0 : number - 1;
        this.model.send({ ...intent, ...stamp, sender: this.#sender, number, after, awaiting });
      }
    } catch {
      this.#giveUp();
    }
  }

  /** Whatever was under way when a connection broke is lost, in both directions. */
  #catchUp(): void {
    if (!this.pending.length) this.send({ type: "hello" });
    this.#startWaiting();
    this.#resend();
    this.reconnected();
  }

  /** Python deals with each number once, so a message that had arrived does no harm. */
  #resend(): void {
    this.#post(this.pending.slice(0, 1), [...this.#awaited.keys()].at(-1));
    this.#post(this.pending.slice(1));
  }

  #startWaiting(): void {
    this.#waitingSince = performance.now();
    this.#resendAfter = FIRST_RESEND_MS;
  }

  #receive(): void {
    const snapshot: Snapshot = JSON.parse(this.model.get("_snapshot"));
    // A host that fetches all state anew on reconnecting may put an older one over the latest.
    const { received, revision } = this.snapshot;
    if (snapshot.received < received || snapshot.revision < revision) return;
    this.snapshot = snapshot;
    this.#takeLanguage();
    const answered = this.snapshot.answered[this.#sender] ?? 0;
    const left = this.pending.filter(({ number }) => number > answered);
    if (left.length < this.pending.length || !left.length) {
      this.link = "live";
      this.#startWaiting();
    }
    this.pending = left;
    this.#watch();
    this.changed();
  }

  #takeLanguage(): void {
    const words = this.model.get("_words") ?? "";
    if (words !== this.#words) this.language = languageIn(words);
    this.#words = words;
  }

  #receiveReply({ sender, number, data }: Reply): void {
    if (sender !== this.#sender || !this.#awaited.has(number)) return;
    this.speak();
    this.#awaited.get(number)?.(data);
    this.#awaited.delete(number);
  }

  #watch(): void {
    if (this.#watchdog || !this.pending.length) return;
    this.#watchdog = setTimeout(() => {
      this.#watchdog = 0;
      if (this.pending.length) this.#chase();
    }, BUSY_AFTER_MS / 3);
  }

  /** A cell that runs, a lost message and a kernel that died look the same: no answer comes. */
  #chase(): void {
    const waited = performance.now() - this.#waitingSince;
    const { status, connectionStatus = "connected" } = this.model.widget_manager?.kernel ?? {};
    const before = this.link;
    if (status === "dead") this.#giveUp();
    else if (waited > BUSY_AFTER_MS && connectionStatus === "connecting") this.link = "cut";
    else if (waited > SILENT_AFTER_MS && status !== "busy") this.link = "silent";
    else if (waited > BUSY_AFTER_MS) this.link = "busy";
    // Not every host tells of a reconnection.
    if (waited > this.#resendAfter && connectionStatus === "connected") {
      this.#resendAfter = waited + Math.min(waited, SLOWEST_RESEND_MS);
      this.#resend();
    }
    this.#watch();
    if (this.link !== before) this.changed();
  }

  #giveUp(): void {
    this.link = "dead";
    this.pending = [];
  }
}

/** The player's own calendar date, which a server in another time zone cannot know. */
export function localDate(now = new Date()): string {
  return new Date(+now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
