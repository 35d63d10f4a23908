/** Plays the moves of a finish one after another, although Python has made them all at once. */

import { onClose } from "../../dom";
import type { Board, Snapshot } from "../messages";

const STEP_MS = 110;
const LONGEST_MS = 4500;

export class LeadIn {
  #boards: Board[] = [];
  #timer = 0;

  /** `revision` is the one on the table at the start: a reloaded page replays nothing. */
  constructor(
    private revision: number,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    onClose(signal, () => clearInterval(this.#timer));
  }

  /** The board to show in place of the snapshot's, if a finish is under way. */
  boardFor(snapshot: Snapshot, reducedMotion: boolean): Board | undefined {
    if (snapshot.revision !== this.revision) {
      this.revision = snapshot.revision;
      this.#boards = reducedMotion ? [] : [...(snapshot.leadIn ?? [])];
      clearInterval(this.#timer);
      if (this.#boards.length) {
        const pace = Math.min(STEP_MS, LONGEST_MS / this.#boards.length);
        this.#timer = setInterval(() => this.#step(), pace);
      }
    }
    return this.#boards[0];
  }

  #step(): void {
    this.#boards.shift();
    if (!this.#boards.length) clearInterval(this.#timer);
    this.changed();
  }
}
