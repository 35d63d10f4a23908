/** The line and the step that a study is on, and its playing by itself. Python need not be asked. */

import { clamp, onClose } from "../../dom";
import { lengthOf } from "../bench/words";
import type { Goal, Timeline } from "../messages";
import { type Place, placeAt, Tree } from "./tree";

const STEP_MS = 650;
const READING_MS_A_LETTER = 45;

export class Playhead {
  at = 0;
  playing = false;
  tree = new Tree([]);
  /** One line, or two that stand side by side. */
  lines: Place[][] = [];
  #timeline?: Timeline;
  #timer = 0;

  /** `left` is where each timeline was left, for when the scene that covers it closes. */
  constructor(
    private readonly left: Map<number, Goal>,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    onClose(signal, () => this.pause());
  }

  get line(): Place[] {
    return this.lines[0] ?? [];
  }

  get last(): number {
    return Math.max(1, ...this.lines.map(({ length }) => length)) - 1;
  }

  get place(): Place {
    return placeAt(this.line, this.at);
  }

  /** As a message names it. */
  get where(): { line: number; at: number } {
    return { line: placeAt(this.line, Infinity).frame.id, at: this.at };
  }

  follow(timeline: Timeline | undefined): void {
    const before = this.#timeline;
    if (timeline === before) return;
    this.#timeline = timeline;
    if (timeline?.id !== before?.id) this.pause();
    if (!timeline) return;
    if (timeline.id !== before?.id || timeline.version !== before.version) {
      this.tree = new Tree(timeline.frames);
    }
    const left = this.left.get(timeline.id);
    const stays = left?.count === timeline.goal.count && this.tree.byId.has(left.line);
    const { line, at } = stays ? left : timeline.goal;
    if (!stays) this.pause();
    this.lines = (timeline.sides ?? [{ line }]).map((side) => this.tree.lineThrough(side.line));
    this.#moveTo(at);
  }

  /** `through` is a node that the line must pass through. */
  goTo(step: number, through?: number): void {
    this.pause();
    const wanted = through === undefined ? undefined : this.tree.byId.get(through);
    if (wanted && this.lines.length === 1 && this.line[wanted.step] !== wanted) {
      this.lines = [this.tree.lineThrough(wanted.frame.id)];
    }
    this.#moveTo(step);
  }

  /** To the next of the moves that were made at the nearest fork: behind, or else ahead. */
  switchVariation(): void {
    const forks = this.line.filter(({ parent }) => (parent?.children.length ?? 0) > 1);
    const fork = forks.findLast(({ step }) => step <= this.at) ?? forks[0];
    const moves = fork?.parent?.children ?? [];
    const next = fork && moves[(moves.indexOf(fork) + 1) % moves.length];
    if (next) this.goTo(next.step, next.frame.id);
  }

  /** The nearest step in this direction that has a note, else that end of the line. */
  nextNote(direction: number): number {
    const steps = this.notedSteps().filter((step) => (step - this.at) * direction > 0);
    return direction > 0 ? Math.min(this.last, ...steps) : Math.max(0, ...steps);
  }

  notedSteps(): number[] {
    const notes = this.#timeline?.notes ?? {};
    return this.lines.flatMap((line) =>
      line.filter(({ frame }) => frame.id in notes).map(({ step }) => step),
    );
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
    const { notes } = this.#timeline;
    const letters = this.lines.reduce(
      (sum, line) => sum + lengthOf(notes[line[step]?.frame.id ?? -1]?.text ?? ""),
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
    const timeline = this.#timeline;
    if (timeline) this.left.set(timeline.id, { count: timeline.goal.count, ...this.where });
  }
}
