/** The step that a replay is on, and its playing by itself. Python never needs to be asked. */

import { clamp, onClose } from "../../dom";
import type { Timeline } from "../messages";
import { lastStep } from "./timeline";

const STEP_MS = 650;
const READING_MS_A_LETTER = 45;

export class Playhead {
  at = 0;
  playing = false;
  #timeline?: Timeline;
  /** Where each timeline was left, for when the scene that covers it closes. */
  readonly #places = new Map<number, { count: number; at: number }>();
  #timer = 0;

  constructor(
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    onClose(signal, () => this.pause());
  }

  get last(): number {
    return this.#timeline ? lastStep(this.#timeline) : 0;
  }

  follow(timeline: Timeline | undefined): void {
    const place = timeline && this.#places.get(timeline.id);
    const sent = place?.count !== timeline?.goal.count;
    if (sent || timeline?.id !== this.#timeline?.id) {
      this.pause();
      this.#timeline = timeline;
      this.#moveTo((sent ? timeline?.goal : place)?.at ?? 0);
    }
    this.#timeline = timeline;
  }

  goTo(step: number): void {
    this.pause();
    this.#moveTo(step);
  }

  /** The nearest step in this direction that has a note, else that end of the line. */
  nextNote(direction: number): number {
    const steps = this.notedSteps().filter((step) => (step - this.at) * direction > 0);
    return direction > 0 ? Math.min(this.last, ...steps) : Math.max(0, ...steps);
  }

  notedSteps(): number[] {
    return this.#timeline
      ? this.#timeline.lines.flatMap(({ notes }) => Object.keys(notes).map(Number))
      : [];
  }

  play(): void {
    this.playing = true;
    this.#advance(this.at < this.last ? this.at + 1 : 0);
  }

  pause(): void {
    this.playing = false;
    clearTimeout(this.#timer);
  }

  #advance(step: number): void {
    this.#moveTo(step);
    if (!this.#timeline || this.at === this.last) {
      this.pause();
      return;
    }
    const letters = this.#timeline.lines.reduce(
      (sum, { notes }) => sum + (notes[step]?.text.length ?? 0),
      0,
    );
    this.#timer = setTimeout(
      () => {
        this.#advance(this.at + 1);
        this.changed();
      },
      STEP_MS + letters * READING_MS_A_LETTER,
    );
  }

  #moveTo(step: number): void {
    this.at = clamp(step, 0, this.last);
    if (this.#timeline)
      this.#places.set(this.#timeline.id, { count: this.#timeline.goal.count, at: this.at });
  }
}
