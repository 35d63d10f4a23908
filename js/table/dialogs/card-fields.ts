/** Fields that hold cards, which are typed, or tapped in on a keypad that they share. */

import { button, element, flag } from "../../dom";
import { tr, trIn } from "../../words";
import { DECK, Keypad, printed } from "../input/keypad";

export class CardFields {
  readonly keypad: Keypad;
  readonly #fields: HTMLInputElement[] = [];
  #current = 0;
  /** Whether the player chose the present field, and so may want several cards in it. */
  #isChosen = false;

  /** The keypad goes on by itself from each of the first `inTurn` fields to the next. */
  constructor(
    private readonly inTurn: number,
    private readonly offersAll: boolean,
    private readonly remark: HTMLElement,
    private readonly changed: () => void = () => {},
  ) {
    this.keypad = new Keypad(
      (card) => this.#add(printed(card)),
      (card) => {
        remark.textContent = tr("{card} has been entered already.", { card });
      },
      button(
        trIn("button: erase the last card entered", "Rub out"),
        () => this.#rubOut(),
        "button wide-key repeats",
      ),
    );
  }

  get current(): HTMLElement | undefined {
    return this.#fields[this.#current];
  }

  field(label: string): HTMLInputElement {
    // A phone's own keyboard would cover the keypad.
    const attributes = { "aria-label": label, inputmode: "none", autocomplete: "off" };
    const made = element("input", "input", { ...attributes, spellcheck: "false", maxlength: 200 });
    const place = this.#fields.push(made) - 1;
    made.addEventListener("focus", () => this.#select(place, !!made.value));
    made.addEventListener("input", () => this.refresh());
    made.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && place + 1 < this.inTurn) {
        event.preventDefault();
        this.#fields[place + 1]?.focus();
      }
    });
    return made;
  }

  /** After the fields have been filled by other means. */
  restart(): void {
    const empty = this.#fields.slice(0, this.inTurn).findIndex(({ value }) => !value);
    this.#select(Math.max(empty, 0), empty < 0);
    this.refresh();
  }

  refresh(): void {
    const text = this.#fields.map(({ value }) => value.toUpperCase()).join(" ");
    const isIn = (card: string) => [card, card.replace("T", "10"), printed(card)].some(has);
    const has = (spelling: string) => text.includes(spelling);
    this.keypad.offer(this.offersAll ? DECK : DECK.filter((card) => !isIn(card)));
    this.changed();
  }

  #select(place: number, isChosen: boolean): void {
    [this.#current, this.#isChosen] = [place, isChosen];
    this.#fields.forEach((field, at) => {
      flag(field, "current", at === place);
    });
    reveal(this.#fields[place]);
  }

  #add(card: string): void {
    const field = this.#fields[this.#current];
    if (!field) return;
    field.value = this.offersAll ? card : `${field.value} ${card}`.trim();
    this.remark.textContent = "";
    const next = this.#fields.findIndex(({ value }, at) => at > this.#current && !value);
    if (!this.#isChosen && next >= 0 && next < this.inTurn) this.#select(next, false);
    this.refresh();
  }

  #rubOut(): void {
    if (!this.#fields[this.#current]?.value && this.#current)
      this.#select(this.#current - 1, false);
    const field = this.#fields[this.#current];
    if (field) field.value = field.value.replace(/\s*\S+\s*$/, "");
    this.refresh();
  }
}

/** Scrolls the dialog, and never the page. */
function reveal(field?: HTMLElement): void {
  const body = field?.closest(".porch-sheet-body");
  if (!field || !body) return;
  const [inner, outer] = [field.getBoundingClientRect(), body.getBoundingClientRect()];
  body.scrollBy(
    0,
    Math.min(0, inner.top - outer.top) || Math.max(0, inner.bottom - outer.bottom + 6),
  );
}
