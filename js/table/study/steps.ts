/** Buttons that each go to a step, with the present one marked and in view. */

import { button, type Child, fill, scaleOf } from "../../dom";
import type { Act } from "../bench/words";
import type { Details } from "../messages";

type Where = Pick<Details, "at" | "line">;

export function stepButton(where: Where, act: Act, classes: string, ...children: Child[]) {
  const made = button("", () => act({ type: "seek", ...where }), `step ${classes}`);
  made.dataset.at = `${where.at}`;
  fill(made, ...children);
  return made;
}

/**
 * Marks the button that `selector` finds. If that is news, it scrolls `list`, and never the page, until
 * the button shows with `ahead` of its length to spare.
 */
export function markStep(list: HTMLElement, selector: string, ahead = 0): HTMLElement | null {
  const here = list.querySelector<HTMLElement>(selector);
  if (here?.ariaCurrent && list.dataset.size === sizeOf(list)) return here;
  list.dataset.size = sizeOf(list);
  for (const old of list.querySelectorAll("[aria-current]")) old.ariaCurrent = null;
  if (!here) return null;
  here.ariaCurrent = "step";
  reveal(list, here, ahead, 3);
  return here;
}

/** What comes into view is only then laid out, and may push the button out of it again. */
function reveal(list: HTMLElement, here: HTMLElement, ahead: number, tries: number): void {
  const [inner, outer] = [here.getBoundingClientRect(), list.getBoundingClientRect()];
  const beyond = (start: number, end: number) =>
    (Math.min(0, start) || Math.max(0, end)) / scaleOf(list);
  const [across, down] = [inner.width * ahead, inner.height * ahead];
  const x = beyond(inner.left - across - outer.left, inner.right + across - outer.right);
  const y = beyond(inner.top - down - outer.top, inner.bottom + down - outer.bottom);
  if (!x && !y) return;
  list.scrollBy(x, y);
  const again = () => here.ariaCurrent && reveal(list, here, ahead, tries - 1);
  if (tries) requestAnimationFrame(() => requestAnimationFrame(again));
}

const sizeOf = (list: HTMLElement) => `${list.clientWidth} ${list.clientHeight}`;
