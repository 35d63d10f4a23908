/** The player's hand: what is held, and what picking up and putting down mean. */

import { facts, sentences, tr, trPlural } from "../../words";
import type { Marks } from "../board/felt";
import type { Point } from "../board/layout";
import { find, lifted, pileAt, placesFor } from "../board/piles";
import type { Board, Code, Intent, Landing } from "../messages";
import { isColumn, isFoundation } from "../protocol";
import { cardName, pileName } from "../speech";

/** What the hand needs of the table. */
export interface Reach {
  board: Board;
  /** Null while the cards cannot be moved. */
  landings: Record<Code, Landing> | null;
  act(intent: Intent): void;
  say(text: string): void;
  draw(): void;
}

export class Hand {
  card: Code | null = null;
  draggedTo: Point | null = null;
  /** A column picked up by key without choosing a length: any part of its run may be meant. */
  #anyLength = false;
  #tried: { card: Code; places: number[] } | null = null;

  constructor(private readonly table: Reach) {}

  canLift(card: Code | null): card is Code {
    const { board, landings } = this.table;
    return !!card && !!landings && !board.revealed?.includes(card) && !!lifted(board, card).length;
  }

  placesFor(card: Code): number[] {
    return placesFor(this.table.board, card, this.table.landings?.[card]);
  }

  get source(): number | null {
    return (this.card && find(this.table.board, this.card)?.pile) || null;
  }

  /** Lets go of a card that a change on the table has taken out of reach. */
  keepUp(): void {
    if (!this.canLift(this.card)) this.#release();
  }

  marks(): Marks {
    const held = this.card ? lifted(this.table.board, this.card) : [];
    return { held, draggedTo: this.draggedTo, glowing: this.#glowing() };
  }

  pickUp(card: Code, anyLength = false): void {
    this.card = card;
    this.#anyLength = anyLength;
    const more = lifted(this.table.board, card).length - 1;
    const named = { card: cardName(card) };
    const picked = more
      ? trPlural(
          "Picked up {card} and {count} more.",
          "Picked up {card} and {count} more.",
          more,
          named,
        )
      : tr("Picked up {card}.", named);
    const places = facts(...this.#glowing().map(pileName));
    // Translators: the piles on which the card that was picked up may be put.
    const where = places ? tr("Places: {places}.", { places }) : tr("It has nowhere to go.");
    this.table.say(sentences(picked, where));
    this.table.draw();
  }

  putBack(): void {
    // Translators: says what has been done, and is no order.
    if (this.card) this.table.say(tr("Put back {card}.", { card: cardName(this.card) }));
    this.#release();
    this.table.draw();
  }

  /** A move that the page expects to be refused is sent too: Python knows the reason. */
  putDown(pile: number): void {
    const held = this.card;
    const source = this.source ?? -1;
    const offTable = !isColumn(pile) && !isFoundation(pile);
    if (!held || offTable || pile === source || (isFoundation(pile) && isFoundation(source))) {
      this.putBack();
      return;
    }
    const card = this.#meant().find((card) => this.placesFor(card).includes(pile)) ?? held;
    this.#move(card, isFoundation(pile) ? this.#homeOf(card) : pile);
  }

  sendHome(card: Code): void {
    this.#move(card, this.#homeOf(card));
  }

  /** Home, else the best column. With `onward`, a card sent again tries its next place. */
  sendToBest(card: Code, onward = false): void {
    const places = this.placesFor(card);
    const tried = onward && this.#tried?.card === card ? this.#tried.places : [];
    const fresh = places.find((pile) => !tried.includes(pile));
    const to = fresh ?? places[0];
    if (to === undefined) {
      this.#release();
      this.table.act({ type: "nowhere", card });
    } else {
      this.#move(card, to);
      this.#tried = { card, places: fresh === undefined ? [to] : [...tried, to] };
    }
  }

  #move(card: Code, to: number): void {
    this.#release();
    this.#tried = null;
    this.table.act({ type: "move", card, to });
  }

  #release(): void {
    this.card = null;
    this.draggedTo = null;
  }

  #homeOf(card: Code): number {
    return this.table.landings?.[card]?.home[0] ?? -1;
  }

  #meant(): Code[] {
    if (!this.card) return [];
    const source = this.source ?? -1;
    if (!this.#anyLength || !isColumn(source)) return [this.card];
    return pileAt(this.table.board, source).flatMap((card) => card ?? []);
  }

  #glowing(): number[] {
    return [...new Set(this.#meant().flatMap((card) => this.placesFor(card)))];
  }
}
