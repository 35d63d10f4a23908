/** The tree of moves as a list, in which each variation is set in under the move that it replaces. */

import { element, focused, whenChanged } from "../../dom";
import { tr, trIn } from "../../words";
import { type Act, withCards } from "../bench/words";
import type { Timeline } from "../messages";
import type { Playhead } from "./playhead";
import { markStep, stepButton } from "./steps";
import type { Place } from "./tree";

/** A very long study is listed only so far round the present move. */
const REACH = 200;
const LONGEST_RUN = 40;
const DEEPEST_INDENT = 4;

/** Moves that follow each other, with nothing listed in between. Of two lines, each is a pair. */
interface Run {
  first: Place;
  order: number;
  moves: (Place | undefined)[][];
}

export class MoveList {
  readonly root = element("div", "moves", {
    role: "group",
    "aria-label": trIn("list of a game's moves", "Moves"),
  });
  #shape = "";
  #runs: Run[] = [];
  #near: Run[] = [];
  #notes: Timeline["notes"] = {};
  /** By what they show, so that a step or a new move makes only the few that are new. */
  #views = new Map<string, HTMLElement>();
  #current: HTMLElement | null = null;

  constructor(private readonly act: Act) {}

  show({ id, version, notes, sides }: Timeline, playhead: Playhead): void {
    const hadFocus = this.root.contains(focused(this.root));
    const { at, place } = playhead;
    const shape = JSON.stringify([id, version, sides?.map(({ line }) => line)]);
    if (shape !== this.#shape) this.#runs = runsOf(playhead);
    this.#shape = shape;
    const here = sides ? at : place.order;
    const near = this.#runs.filter(({ order }) => Math.abs(order - here) < REACH);
    this.#notes = notes;
    this.#near = near;
    this.#list([shape, near[0]?.order, near.length, Object.keys(notes).length]);
    // The list is one stop for the Tab key, and the arrow keys go along it.
    if (this.#current) this.#current.tabIndex = -1;
    const selector = sides ? `[data-at="${at}"]` : `[data-node="${place.frame.id}"]`;
    this.#current = markStep(this.root, selector, 0.7);
    if (this.#current) this.#current.tabIndex = 0;
    if (hadFocus) this.#current?.focus({ preventScroll: true });
  }

  readonly #list = whenChanged((_: unknown[]) => {
    const views = new Map<string, HTMLElement>();
    for (const run of this.#near) {
      const said = run.moves.flat().map((one) => one && this.#saidOf(one));
      const key = `${run.first.level} ${said}`;
      views.set(key, this.#views.get(key) ?? this.#runView(run));
    }
    for (const [key, view] of this.#views) if (!views.has(key)) view.remove();
    this.#views = views;
    [...views.values()].forEach((view, place) => {
      const there = this.root.children[place];
      if (there !== view) this.root.insertBefore(view, there ?? null);
    });
  });

  #saidOf({ frame }: Place): string {
    return `${frame.id} ${frame.label} ${frame.id in this.#notes}`;
  }

  #runView({ first, moves }: Run): HTMLElement {
    const buttons = moves.map((places) => this.#button(places));
    if (!first.level) return element("div", "run", {}, ...buttons);
    const name = tr("Variation, from move {number}", { number: first.step });
    const named = { role: "group", "aria-label": name };
    const made = element("div", "run variation", named, ...buttons);
    made.style.setProperty("--porch-level", `${Math.min(first.level, DEEPEST_INDENT)}`);
    return made;
  }

  #button(places: (Place | undefined)[]): HTMLElement {
    const label = (one?: Place) => element("span", "", {}, ...withCards(one?.frame.label ?? "·"));
    const at = Math.max(...places.map((one) => one?.step ?? 0));
    const line = places[0]?.frame.id;
    const made = stepButton(
      { at, line },
      this.act,
      places.some((one) => one && one.frame.id in this.#notes) ? "noted" : "",
      at > 0 && element("small", "", {}, `${at}`),
      element("span", "labels", {}, ...places.map(label)),
    );
    made.dataset.node = `${line}`;
    made.tabIndex = -1;
    return made;
  }
}

function runsOf({ tree, lines, last }: Playhead): Run[] {
  const isPair = lines.length > 1;
  const moves = isPair
    ? Array.from({ length: last + 1 }, (_, step) => lines.map((line) => line[step]))
    : tree.inOrder.map((place) => [place]);
  const runs: Run[] = [];
  moves.forEach((places, order) => {
    const [run, first] = [runs.at(-1), (isPair ? tree.inOrder[0] : places[0]) as Place];
    const goesOn = isPair || run?.moves.at(-1)?.[0] === first.parent;
    if (run && goesOn && run.moves.length < LONGEST_RUN) run.moves.push(places);
    else runs.push({ first, order, moves: [places] });
  });
  return runs;
}
