/** The wooden bench: the game's facts, the note of the moment, and the buttons. */

import { button, element, fill, flag, focused, whenChanged } from "../../dom";
import type { Action, Aside, Intent, Note, Odds, OddsRow } from "../messages";
import { type Act, actionRow, labelled, withCards } from "./words";

/** By the intent's type, or the name of the dialog that it opens. */
const ICONS: Record<string, string> = {
  undo: "M8 5 3 10l5 5M3 10h11a5 5 0 0 1 0 10h-3",
  hint: "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  statistics: "M6 20v-8m6 8V4m6 16V9",
  new: "M12 5v14M5 12h14",
  menu: "M4 6h16M4 12h16M4 18h16",
};

const iconOf = ({ type, name }: Intent) => ICONS[type === "dialog" ? `${name}` : type];

export class Bench {
  readonly clock = element("span");
  readonly #facts = element("div", "facts");
  readonly #note = element("div", "note");
  /** For controls that only some scenes have, such as a replay's. */
  readonly tray = element("div", "tray");
  readonly #buttons = element("div", "buttons");
  readonly root = element("div", "bench", {}, this.#facts, this.#note, this.tray, this.#buttons);
  #actions: Action[] = [];

  constructor(private readonly act: Act) {}

  readonly showFacts = whenChanged((facts: string[]) => {
    fill(this.#facts, ...facts.map((fact) => element("span", "", {}, fact)), this.clock);
  });

  readonly letNoteRise = whenChanged((pixels: number) => {
    this.#note.style.setProperty("--porch-free", `${pixels}px`);
  });

  readonly showNote = whenChanged((note: Note | null) => {
    this.#note.dataset.tone = note?.tone ?? "none";
    if (!note) return fill(this.#note);
    const wasOnARow = focused(this.#note)?.matches(".porch-odds");
    const words = element(
      "div",
      "words",
      { tabindex: 0, role: "note" },
      note.title && element("div", "title", {}, note.title),
      element("div", "text", {}, ...withCards(note.text)),
      ...(note.asides ?? []).map(asideView),
      note.odds && oddsView(note.odds, this.act),
    );
    fill(this.#note, words, actionRow(note.actions, this.act));
    if (wasOnARow)
      words.querySelector<HTMLElement>("[aria-current]")?.focus({ preventScroll: true });
  });

  /** The same buttons stay in the page from move to move, so none is lost under a finger. */
  showButtons(actions: Action[]): void {
    this.#actions = actions;
    this.#makeButtons(actions.map(({ label, intent }) => [label, iconOf(intent)]));
    actions.forEach(({ dim, intent }, index) => {
      const made = this.#buttons.children[index];
      if (!made) return;
      flag(made, "dim", !!dim);
      flag(made, "repeats", intent.type === "undo" || intent.type === "redo");
    });
  }

  readonly #makeButtons = whenChanged((faces: [label: string, icon?: string][]) => {
    const buttons = faces.map(([label, path], index) => {
      const press = () => this.#actions[index] && this.act(this.#actions[index].intent);
      const made = button(label, press, "plank");
      if (path) {
        const icon = `<svg viewBox="0 0 24 24" class="porch-icon" aria-hidden="true"><path d="${path}"/></svg>`;
        made.insertAdjacentHTML("afterbegin", icon);
      }
      return made;
    });
    fill(this.#buttons, ...buttons);
    flag(this.#buttons, "crowded", buttons.length > 3);
  });
}

function asideView({ title, text }: Aside): HTMLElement {
  return element(
    "div",
    "aside",
    {},
    element("b", "title", {}, labelled(title, "")),
    ...withCards(text),
  );
}

function oddsView({ title, rows }: Odds, act: Act): HTMLElement {
  const heading = element("div", "title", {}, title);
  return element("div", "all-odds", {}, heading, ...rows.map((row) => oddsRow(row, act)));
}

export function oddsRow({ label, figure, share, intent, current }: OddsRow, act: Act): HTMLElement {
  const row = button("", () => act(intent), "odds");
  fill(row, element("span", "", {}, ...withCards(label)), element("span", "figure", {}, figure));
  row.ariaCurrent = current ? "true" : null;
  row.style.setProperty("--porch-share", `${100 * share}%`);
  return row;
}
