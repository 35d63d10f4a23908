/** The keys, and the cursor that they move from pile to pile. */

import { flag } from "../../dom";
import { trIn } from "../../words";
import type { Felt, Marks } from "../board/felt";
import { cardAt, lifted, pileAt, topOf } from "../board/piles";
import type { Code, Intent } from "../messages";
import { FIRST_COLUMN, isColumn, PILES, STOCK, WASTE } from "../protocol";
import { cardName } from "../speech";
import type { Hand, Reach } from "./hand";
import { hasCommandKey, isForHost, keyName, shieldHost } from "./host-keys";

const CURSOR_KEYS = /^(Arrow.*| |Escape)$/;

/** The plain key that does the same: those of undo and redo are all that there are. */
function commandKey(event: KeyboardEvent): string {
  const key = keyName(event);
  if (key === "z") return event.shiftKey ? "r" : "u";
  return key === "y" ? "r" : "";
}

export class Keyboard {
  /** Keys whose meaning Python gives, such as U and H. */
  shortcuts: Record<string, Intent> = {};
  #pile = STOCK;
  /** The deepest card of the run chosen with Up and Down; null for the top card. */
  #chosen: Code | null = null;

  constructor(
    private readonly table: Reach,
    private readonly hand: Hand,
    private readonly felt: Felt,
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    root.addEventListener("keydown", (event) => this.#pressed(event), { signal });
    root.addEventListener("focus", () => this.goTo(), { signal });
    shieldHost(root, signal);
    felt.places.forEach((place, pile) => {
      place.addEventListener("focus", () => this.#focused(pile, place), { signal });
    });
  }

  marks(): Marks {
    const card = this.#card;
    return { cursor: { pile: this.#pile, cards: card ? lifted(this.table.board, card) : [] } };
  }

  /** Follows the pointer, so that keys carry on from the pile last touched. */
  follow(pile: number | null): void {
    this.goTo(pile ?? this.#pile);
    flag(this.felt.root, "by-key", false);
  }

  goTo(pile = this.#pile): void {
    const cover = this.root.querySelector<HTMLElement>("[role=dialog]");
    (cover ?? this.felt.places[pile])?.focus({ preventScroll: true });
  }

  #focused(pile: number, place: HTMLElement): void {
    if (pile !== this.#pile) this.#chosen = null;
    this.#pile = pile;
    if (place.matches(":focus-visible")) flag(this.felt.root, "by-key", true);
    this.table.draw();
  }

  get #card(): Code | null {
    const { board } = this.table;
    const stillHere = this.#chosen && pileAt(board, this.#pile).includes(this.#chosen);
    return stillHere ? this.#chosen : cardAt(board, topOf(board, this.#pile));
  }

  #pressed(event: KeyboardEvent): void {
    if (isForHost(event) || event.altKey) return;
    const key = hasCommandKey(event) ? commandKey(event) : keyName(event);
    // In a study R is Retry, which no Ctrl+Y should start.
    if (hasCommandKey(event) && !/^(un|re)do$|^again$/.test(this.shortcuts[key]?.type ?? ""))
      return;
    const onFelt = this.felt.root.contains(event.target as Node);
    // The focused button is pressed as usual.
    if (!onFelt && (key === "Enter" || key === " ")) return;
    const action = this.#actionFor(key, event.shiftKey);
    if (!action) return;
    event.preventDefault();
    flag(this.felt.root, "by-key", true);
    action();
    this.table.draw();
  }

  #actionFor(key: string, shifted: boolean): (() => void) | undefined {
    // A study steps with these keys, but they must still move the cursor and the cards.
    const isForCards = CURSOR_KEYS.test(key) && (shifted || !!this.hand.card);
    const shortcut = !isForCards && this.shortcuts[key];
    if (shortcut) return () => this.#act(shortcut);
    if (/^[1-7]$/.test(key)) return () => this.#enter(FIRST_COLUMN + Number(key) - 1);
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.#sideways(-1),
      ArrowRight: () => this.#sideways(1),
      ArrowUp: () => this.#vertically(-1),
      ArrowDown: () => this.#vertically(1),
      Enter: () => this.#enter(this.#pile),
      " ": () => this.#enter(this.#pile),
      Escape: () => this.hand.putBack(),
      d: () => this.#turn(),
      f: () => this.#sendHome(),
    };
    return actions[key];
  }

  #act(intent: Intent): void {
    this.hand.putBack();
    this.table.act(intent);
  }

  #turn(): void {
    if (this.table.landings) this.#act({ type: "turn" });
  }

  #enter(pile: number): void {
    this.goTo(pile);
    const card = this.#card;
    const { hand } = this;
    if (hand.card) {
      hand.putDown(pile);
      this.#chosen = null;
    } else if (pile === STOCK) this.#turn();
    else if (hand.canLift(card)) hand.pickUp(card, card !== this.#chosen);
  }

  /** The held card, else the one under the cursor; from the stock, the card just turned. */
  #sendHome(): void {
    const { board } = this.table;
    const card =
      this.hand.card ?? (this.#pile === STOCK ? cardAt(board, topOf(board, WASTE)) : this.#card);
    if (this.hand.canLift(card)) this.hand.sendHome(card);
  }

  /** The piles as they are read: the top row from the left, then the columns. */
  #inReadingOrder(): number[] {
    const rank = (pile: number) => this.felt.layout.lane(pile) + (isColumn(pile) ? PILES : 0);
    return Array.from({ length: PILES }, (_, pile) => pile).sort((a, b) => rank(a) - rank(b));
  }

  #sideways(step: number): void {
    const order = this.#inReadingOrder();
    this.goTo(order[(order.indexOf(this.#pile) + step + PILES) % PILES]);
  }

  #vertically(step: number): void {
    const card = this.#card;
    const pile = this.#pile;
    const { hand } = this;
    const cards = pileAt(this.table.board, pile);
    const choosing = isColumn(pile) && card && (!hand.card || hand.source === pile);
    const next = choosing && cards[cards.indexOf(card) + step];
    if (next) {
      this.#chosen = next;
      if (hand.card) hand.pickUp(next);
      else
        this.table.say(
          trIn("the chosen run begins with this card", "From {card}.", { card: cardName(next) }),
        );
    } else if (isColumn(pile) === step < 0) {
      const apart = (other: number) =>
        Math.abs(this.felt.layout.lane(other) - this.felt.layout.lane(pile));
      const otherRow = this.#inReadingOrder().filter((other) => isColumn(other) !== isColumn(pile));
      this.goTo(otherRow.sort((a, b) => apart(a) - apart(b))[0]);
    }
  }
}
