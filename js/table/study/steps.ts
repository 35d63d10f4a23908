/** A list of buttons that each go to a step, with the present one marked and in view. */

import { button, type Child, element, fill, focused, scaleOf, whenChanged } from "../../dom";
import type { Act } from "../bench/words";
import { withCards } from "../bench/words";
import type { Timeline } from "../messages";
import { lastStep } from "./timeline";

/** A very long game is listed a stretch at a time. */
const STRETCH = 150;

export function stepButton(at: number, act: Act, classes: string, ...children: Child[]) {
  const made = button("", () => act({ type: "seek", at }), `step ${classes}`);
  made.dataset.at = `${at}`;
  fill(made, ...children);
  return made;
}

/**
 * Marks the button of this step. If that is news, it scrolls `list`, and never the page, until
 * the button shows with `ahead` of its length to spare.
 */
export function markStep(list: HTMLElement, at: number, ahead = 0): HTMLElement | null {
  const here = list.querySelector<HTMLElement>(`[data-at="${at}"]`);
  if (here?.ariaCurrent && list.dataset.size === sizeOf(list)) return here;
  list.dataset.size = sizeOf(list);
  for (const old of list.querySelectorAll("[aria-current]")) old.ariaCurrent = null;
  if (!here) return null;
  here.ariaCurrent = "step";
  const [inner, outer] = [here.getBoundingClientRect(), list.getBoundingClientRect()];
  const beyond = (start: number, end: number) =>
    (Math.min(0, start) || Math.max(0, end)) / scaleOf(list);
  const [across, down] = [inner.width * ahead, inner.height * ahead];
  list.scrollBy(
    beyond(inner.left - across - outer.left, inner.right + across - outer.right),
    beyond(inner.top - down - outer.top, inner.bottom + down - outer.bottom),
  );
  return here;
}

const sizeOf = (list: HTMLElement) => `${list.clientWidth} ${list.clientHeight}`;

export class MoveList {
  readonly root = element("div", "moves", { role: "group", "aria-label": "Moves" });
  #timeline?: Timeline;
  #current: HTMLElement | null = null;

  constructor(private readonly act: Act) {}

  show(timeline: Timeline, at: number): void {
    const hadFocus = this.root.contains(focused(this.root));
    this.#timeline = timeline;
    this.#list([
      Math.max(0, Math.floor(at / STRETCH) - 1) * STRETCH,
      timeline.id,
      timeline.faceDown,
    ]);
    // The list is one stop for the Tab key, and the arrow keys go along it.
    if (this.#current) this.#current.tabIndex = -1;
    this.#current = markStep(this.root, at, 0.7);
    if (this.#current) this.#current.tabIndex = 0;
    if (hadFocus) this.#current?.focus({ preventScroll: true });
  }

  readonly #list = whenChanged(([from]: [number, ...unknown[]]) => {
    if (!this.#timeline) return;
    const lines = this.#timeline.lines;
    const length = Math.min(3 * STRETCH, lastStep(this.#timeline) + 1 - from);
    const buttons = Array.from({ length }, (_, offset) => {
      const at = from + offset;
      const labels = lines.map(({ frames }) =>
        element("span", "", {}, ...withCards(frames[at]?.label ?? "·")),
      );
      const made = stepButton(
        at,
        this.act,
        lines.some(({ notes }) => notes[at]) ? "noted" : "",
        at > 0 && element("small", "", {}, `${at}`),
        element("span", "labels", {}, ...labels),
      );
      made.tabIndex = -1;
      return made;
    });
    fill(this.root, ...buttons);
  });
}
