/** The tree of moves as a list, in which each variation is set in under the move that it replaces. */

import { element, fill, focused, whenChanged } from "../../dom";
import { type Act, withCards } from "../bench/words";
import type { Timeline } from "../messages";
import type { Playhead } from "./playhead";
import { markStep, stepButton } from "./steps";
import type { Place } from "./tree";

/** A very long study is listed a stretch at a time. */
const STRETCH = 70;
const DEEPEST_INDENT = 4;

export class MoveList {
  readonly root = element("div", "moves", { role: "group", "aria-label": "Moves" });
  #rows: () => HTMLElement[] = () => [];
  #current: HTMLElement | null = null;

  constructor(private readonly act: Act) {}

  show({ id, version, notes, sides }: Timeline, playhead: Playhead): void {
    const hadFocus = this.root.contains(focused(this.root));
    const { tree, lines, at, last, place } = playhead;
    const from = Math.max(0, Math.floor((sides ? at : place.order) / STRETCH) - 1) * STRETCH;
    const stretch = (length: number) =>
      Array.from({ length: Math.min(3 * STRETCH, length - from) }, (_, offset) => from + offset);
    const button = (step: number, places: (Place | undefined)[]) =>
      this.#button(
        step,
        places,
        places.some((one) => one && one.frame.id in notes),
      );
    const ofBoth = (step: number) =>
      button(
        step,
        lines.map((line) => line[step]),
      );
    this.#rows = () =>
      sides
        ? [element("div", "run", {}, ...stretch(last + 1).map(ofBoth))]
        : runsOf(tree.inOrder.slice(from, from + 3 * STRETCH)).map((run) =>
            runView(run, ...run.map((one) => button(one.step, [one]))),
          );
    this.#list([from, id, version, sides?.map(({ line }) => line), Object.keys(notes).length]);
    // The list is one stop for the Tab key, and the arrow keys go along it.
    if (this.#current) this.#current.tabIndex = -1;
    const selector = sides ? `[data-at="${at}"]` : `[data-node="${place.frame.id}"]`;
    this.#current = markStep(this.root, selector, 0.7);
    if (this.#current) this.#current.tabIndex = 0;
    if (hadFocus) this.#current?.focus({ preventScroll: true });
  }

  readonly #list = whenChanged((_: unknown[]) => fill(this.root, ...this.#rows()));

  #button(at: number, places: (Place | undefined)[], isNoted: boolean): HTMLElement {
    const labels = places.map((one) =>
      element("span", "", {}, ...withCards(one?.frame.label ?? "·")),
    );
    const line = places[0]?.frame.id;
    const made = stepButton(
      { at, line },
      this.act,
      isNoted ? "noted" : "",
      at > 0 && element("small", "", {}, `${at}`),
      element("span", "labels", {}, ...labels),
    );
    made.dataset.node = `${line}`;
    made.tabIndex = -1;
    return made;
  }
}

/** The moves that follow each other with nothing listed in between. */
function runsOf(places: Place[]): Place[][] {
  const runs: Place[][] = [];
  for (const place of places) {
    const run = runs.at(-1);
    if (run && run.at(-1) === place.parent) run.push(place);
    else runs.push([place]);
  }
  return runs;
}

function runView([first]: Place[], ...buttons: HTMLElement[]): HTMLElement {
  if (!first?.level) return element("div", "run", {}, ...buttons);
  const label = `Variation, from move ${first.step}`;
  const made = element("div", "run variation", { role: "group", "aria-label": label }, ...buttons);
  made.style.setProperty("--porch-level", `${Math.min(first.level, DEEPEST_INDENT)}`);
  return made;
}
