/** One view's line to Python: numbered messages out, snapshots and replies in. */

import { onClose } from "./dom";
import type { Intent, Model, Snapshot } from "./protocol";

export type Link = "live" | "busy" | "silent" | "dead";

const BUSY_AFTER_MS = 1200;
const SILENT_AFTER_MS = 8000;

export class Bridge {
  snapshot: Snapshot;
  link: Link = "live";
  /** Sent, and not yet dealt with by Python. */
  pending: { number: number; intent: Intent }[] = [];
  /** Gives the seconds played since it was last called; they ride on each message. */
  takeSeconds = () => 0;

  readonly #sender = Math.random().toString(36).slice(2, 12);
  readonly #awaited = new Map<number, (data: unknown) => void>();
  #sent = 0;
  #waitingSince = 0;
  #watchdog = 0;

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    this.snapshot = JSON.parse(model.get("_snapshot"));
    const listeners = {
      "change:_snapshot": () => this.#receive(),
      "msg:custom": (content: Intent) => this.#receiveReply(content),
    };
    for (const [event, listener] of Object.entries(listeners)) {
      model.on(event, listener);
      onClose(signal, () => model.off(event, listener));
    }
    onClose(signal, () => clearTimeout(this.#watchdog));
  }

  send(intent: Intent): void {
    const number = ++this.#sent;
    if (!this.pending.length) this.#waitingSince = performance.now();
    this.pending.push({ number, intent });
    try {
      this.model.send({
        ...intent,
        sender: this.#sender,
        number,
        revision: this.snapshot.revision,
        seconds: this.takeSeconds(),
        date: localDate(),
      });
      this.#watch();
    } catch {
      this.#giveUp();
    }
    this.changed();
  }

  /** Sends a question whose answer is too big or too private for the snapshot. */
  ask<Answer>(intent: Intent): Promise<Answer> {
    return new Promise((resolve) => {
      this.#awaited.set(this.#sent + 1, resolve as (data: unknown) => void);
      this.send(intent);
    });
  }

  #receive(): void {
    this.snapshot = JSON.parse(this.model.get("_snapshot"));
    const answered = this.snapshot.answered[this.#sender] ?? 0;
    const left = this.pending.filter(({ number }) => number > answered);
    if (left.length < this.pending.length || !left.length) {
      this.link = "live";
      this.#waitingSince = performance.now();
    }
    this.pending = left;
    this.#watch();
    this.changed();
  }

  #receiveReply({ type, sender, number, data }: Intent): void {
    if (type !== "reply" || sender !== this.#sender) return;
    this.#awaited.get(number as number)?.(data);
    this.#awaited.delete(number as number);
  }

  /** A cell that runs and a kernel that died look the same at first: no answer comes. */
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (!this.pending.length) return;
    this.#watchdog = setTimeout(() => {
      const waited = performance.now() - this.#waitingSince;
      const status = this.model.widget_manager?.kernel?.status;
      if (status === "dead") this.#giveUp();
      else if (waited > SILENT_AFTER_MS && status !== "busy") this.link = "silent";
      else if (waited > BUSY_AFTER_MS) this.link = "busy";
      this.#watch();
      this.changed();
    }, BUSY_AFTER_MS / 3);
  }

  #giveUp(): void {
    this.link = "dead";
    this.pending = [];
  }
}

/** The player's own calendar date, which a server in another time zone cannot know. */
export function localDate(): string {
  const now = new Date();
  return new Date(+now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
