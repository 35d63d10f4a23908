/** The strip under the felt with the coach's plans, and their words in the note of the moment. */

import { button, element, fill, flag, focused, whenChanged } from "../../dom";
import { tr } from "../../words";
import { oddsRow } from "../bench/bench";
import { type Act, labelled, lengthOf } from "../bench/words";
import type { Note, Odds, OddsRow, Reading } from "../messages";
import type { Place } from "./tree";

export class PlanStrip {
  readonly root = element("div", "plans", { role: "group", "aria-label": tr("The coach's plans") });

  constructor(private readonly act: Act) {}

  /** `advising` is null where the coach is not allowed. */
  show(advising: boolean | null, reading: Reading | null, waiting: string): void {
    flag(this.root, "absent", advising === null);
    this.#draw(advising ? (reading?.odds ?? reading?.chance ?? waiting) : null);
  }

  readonly #draw = whenChanged((shown: Odds | string | null) => {
    const hadFocus = this.root.contains(focused(this.root));
    if (shown === null) {
      fill(
        this.root,
        button(tr("Show the chances and the coach's plans"), () => this.act({ type: "coach" })),
      );
    } else if (typeof shown === "string") fill(this.root, element("span", "title", {}, shown));
    else fill(this.root, ...shown.rows.map((row) => this.#plan(row, shown.title)));
    this.root.scrollLeft = 0;
    if (hadFocus) this.root.querySelector("button")?.focus({ preventScroll: true });
  });

  #plan(row: OddsRow, measure: string): HTMLElement {
    const made = oddsRow(row, this.act);
    made.title = measure;
    // Wide enough for its words in two lines.
    made.style.minWidth = `${0.5 * lengthOf(row.label) + lengthOf(row.figure) + 3}ch`;
    return made;
  }
}

/**
 * The judge's word takes the place of a plain account of the move, and follows a note's own words.
 * In a game that is played along, what to do next comes first.
 */
export function withReading(
  note: Note,
  place: Place,
  wording: "plain" | "own" | "along",
  { verdict, advice }: Reading,
): Note {
  const text = wording === "along" ? "" : (verdict?.text ?? "");
  const told =
    verdict && wording !== "own"
      ? { ...note, tone: verdict.tone, title: labelled(note.title, verdict.title), text }
      : note;
  const order = { plain: [advice], own: [verdict, advice], along: [advice, verdict] };
  const asides = order[wording].flatMap((one) => (one ? [one] : []));
  // Further up a line, a light would seem to show the move that comes next.
  const lit = !place.children.length && !note.cards.length && advice ? advice : note;
  return { ...told, cards: lit.cards, places: lit.places, asides };
}
