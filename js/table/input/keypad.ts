/** Names a card in two taps, or two keys: its rank, and then its suit. */

import { button, element, flag } from "../../dom";
import type { Code } from "../messages";
import { cardName, rankName, suitName } from "../speech";

const RANKS = [..."A23456789TJQK"];
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
export const DECK = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));

/** As a card is printed: "10♥". */
export const printed = (card: Code) =>
  card.replace("T", "10").replace(/[CDHS]$/, (suit) => SUITS[suit as keyof typeof SUITS]);

export class Keypad {
  readonly root: HTMLElement;
  readonly #ranks = RANKS.map((rank) => button(printed(rank), () => this.#choose(rank), "button"));
  readonly #suits = Object.entries(SUITS).map(([suit, sign]) => {
    const made = button(sign, () => this.#finish(suit), "button suit-key");
    flag(made, "red", "DH".includes(suit));
    return made;
  });
  #left = DECK;
  #rank = "";

  /** `last` fills the rest of the suits' row. */
  constructor(
    private readonly named: (card: Code) => void,
    private readonly refused: (card: string) => void,
    last: HTMLElement,
  ) {
    this.root = element("div", "keypad", {}, ...this.#ranks, ...this.#suits, last);
    this.#draw();
  }

  offer(left: Code[]): void {
    this.#left = left;
    this.#draw();
  }

  clear(): void {
    this.#choose("");
  }

  /** Whether the key was one for a rank or a suit. A ten is 1, 0, 10 or T. */
  type(key: string): boolean {
    const letter = key.toUpperCase().replace(/^[10]$/, "T");
    if (RANKS.includes(letter)) this.#choose(letter);
    else if (letter in SUITS) this.#finish(letter);
    else return false;
    return true;
  }

  #choose(rank: string): void {
    this.#rank = rank;
    this.#draw();
  }

  #finish(suit: string): void {
    const card = this.#rank + suit;
    if (!this.#rank) return;
    if (this.#left.includes(card)) {
      this.clear();
      this.named(card);
    } else this.refused(printed(card));
  }

  /** Keys are dimmed and not disabled, so that none drops the focus. */
  #draw(): void {
    const offer = (key: HTMLElement | undefined, label: string, on: boolean) => {
      if (!key) return;
      key.ariaLabel = label;
      key.ariaDisabled = `${!on}`;
      flag(key, "dim", !on);
    };
    RANKS.forEach((rank, place) => {
      const key = this.#ranks[place];
      const isLeft = this.#left.some((card) => card.startsWith(rank));
      offer(key, rankName(rank), isLeft);
      key?.setAttribute("aria-pressed", `${rank === this.#rank}`);
    });
    Object.keys(SUITS).forEach((suit, place) => {
      const card = this.#rank + suit;
      const name = this.#rank ? cardName(card) : suitName(suit);
      offer(this.#suits[place], name, this.#left.includes(card));
    });
  }
}
