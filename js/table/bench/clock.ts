/** The timer. It counts only while the player is at the table, and Python keeps the total. */

import { onClose } from "../../dom";
import { localDate } from "../bridge";
import type { Snapshot } from "../messages";

const TICK_MS = 250;
const REPORT_EVERY_S = 3;
/** After this long with no other message, reports stop, so that an idle kernel can be ended. */
const REPORT_FOR_S = 60;
const DATE_CHECK_MS = 5000;

export class Clock {
  #state: Snapshot["clock"];
  /** Counted here, and not yet sent. */
  #unsent = 0;
  /** Sent, and not yet in a snapshot. */
  #travelling = 0;
  /** Sent in reports since the player last did anything. */
  #reported = 0;
  #ticker = 0;

  constructor(
    private readonly dial: HTMLElement,
    private readonly atTable: () => boolean,
    private readonly report: () => void,
    signal: AbortSignal,
  ) {
    // A report carries the date, so Python hears of midnight from a page that was left open.
    let date = localDate();
    const calendar = setInterval(() => {
      if (date === localDate() || document.hidden || !this.#state) return;
      date = localDate();
      report();
    }, DATE_CHECK_MS);
    onClose(signal, () => {
      clearInterval(this.#ticker);
      clearInterval(calendar);
    });
  }

  take(): number {
    const seconds = this.#unsent;
    this.#travelling += seconds;
    this.#unsent = this.#reported = 0;
    return seconds;
  }

  follow(state: Snapshot["clock"], allAnswered: boolean): void {
    if (allAnswered || state?.seconds !== this.#state?.seconds) this.#travelling = 0;
    this.#state = state;
    if (state?.running && !this.#ticker) this.#start();
    if (!state?.running) {
      clearInterval(this.#ticker);
      this.#ticker = this.#unsent = 0;
    }
    this.#show();
  }

  #start(): void {
    let last = performance.now();
    this.#ticker = setInterval(() => {
      const now = performance.now();
      // A long gap between ticks is a sleeping device, not a thinking player.
      const present = this.atTable();
      if (present) this.#unsent += Math.min(now - last, 4 * TICK_MS) / 1000;
      const due = this.#unsent > REPORT_EVERY_S && this.#reported < REPORT_FOR_S;
      if (present ? due : this.#unsent > 1) {
        const reported = this.#reported + this.#unsent;
        this.report();
        this.#reported = reported;
      }
      last = now;
      this.#show();
    }, TICK_MS);
  }

  #show(): void {
    const state = this.#state;
    const text = state?.shown ? minutes(state.seconds + this.#travelling + this.#unsent) : "";
    if (this.dial.textContent !== text) this.dial.textContent = text;
  }
}

export function minutes(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
}
