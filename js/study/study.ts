/** Replays, reviews and puzzles: what they add to the table's front end. */

import type { Bridge } from "../bridge";
import type { Frame } from "../frame";
import type { Intent, Snapshot } from "../protocol";

/** What a study may use of its view. */
export interface Stand {
  bridge: Bridge;
  frame: Frame;
  /** The place on the bench for its controls. */
  tray: HTMLElement;
  signal: AbortSignal;
  act(intent: Intent): void;
  say(text: string): void;
  update(): void;
}

export class Study {
  constructor(readonly stand: Stand) {}

  /** The snapshot as it is to be drawn. */
  present(snapshot: Snapshot): Snapshot {
    return snapshot;
  }

  /** Whether the intent was dealt with here, with no need of Python. */
  handles(_intent: Intent): boolean {
    return false;
  }
}
