/** Words for a screen reader. */

import { element } from "../dom";
import { facts, sentences, tr, trIn, trPlural } from "../words";
import { asSentence, labelled } from "./bench/words";
import { pileAt } from "./board/piles";
import type { Board, Code } from "./messages";
import { FIRST_COLUMN, FIRST_FOUNDATION, isColumn, STOCK, WASTE } from "./protocol";

const KEPT_LINES = 12;

export function rankName(rank: string): string {
  if (rank === "A") return trIn("rank of a card", "Ace");
  if (rank === "J") return trIn("rank of a card", "Jack");
  if (rank === "Q") return trIn("rank of a card", "Queen");
  if (rank === "K") return trIn("rank of a card", "King");
  return rank === "T" ? "10" : rank;
}

export function suitName(suit: string): string {
  if (suit === "C") return trIn("suit", "clubs");
  if (suit === "D") return trIn("suit", "diamonds");
  return suit === "H" ? trIn("suit", "hearts") : trIn("suit", "spades");
}

export function cardName(card: Code): string {
  const [rank, suit] = [rankName(card.slice(0, -1)), card.at(-1)];
  // Translators: a card as it is read out, with no article. The rank is a number, or such as "Ace".
  if (suit === "C") return tr("{rank} of clubs", { rank });
  if (suit === "D") return tr("{rank} of diamonds", { rank });
  return suit === "H" ? tr("{rank} of hearts", { rank }) : tr("{rank} of spades", { rank });
}

/** Screen readers say "black heart suit" for ♥, so symbols are spelled out. */
export function spoken(text: string): string {
  return text.replace(/(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank: string, suit: string) =>
    cardName(rank + "CDHS"["♣♦♥♠".indexOf(suit)]),
  );
}

export function pileName(pile: number): string {
  if (isColumn(pile)) return tr("column {number}", { number: pile - FIRST_COLUMN + 1 });
  if (pile === STOCK) return trIn("pile", "stock");
  if (pile === WASTE) return trIn("pile", "waste");
  const suit = "CDHS"[pile - FIRST_FOUNDATION];
  if (suit === "C") return tr("clubs foundation");
  if (suit === "D") return tr("diamonds foundation");
  return suit === "H" ? tr("hearts foundation") : tr("spades foundation");
}

export function describePile(board: Board, pile: number, takesHeldCard: boolean): string {
  const name = pileName(pile).replace(/./, (first) => first.toUpperCase());
  const words = labelled(name, contents(board, pile));
  return takesHeldCard ? sentences(asSentence(words), tr("Your card fits here")) : words;
}

function contents(board: Board, pile: number): string {
  const cards = pileAt(board, pile);
  const name = (card: Code) =>
    board.revealed?.includes(card)
      ? tr("{card} (face down)", { card: cardName(card) })
      : cardName(card);
  const names = cards.flatMap((card) => (card ? name(card) : []));
  if (!cards.length) {
    return pile === STOCK && board.canTurn
      ? trIn("said of the stock", "empty, turn the waste over")
      : trIn("said of any pile", "empty");
  }
  if (pile === STOCK) return trPlural("{count} card", "{count} cards", cards.length);
  if (pile === WASTE) {
    // Translators: a card of the waste, and then the one or two that it lies on.
    const lyingOn = (under: string, card: string) => tr("{card}, on {under}", { card, under });
    const top = names.length ? names.reduce(lyingOn) : "";
    // Translators: the waste's top cards, and then how many it has in all.
    return trPlural("{top}; {count} card", "{top}; {count} cards", cards.length, { top });
  }
  // Translators: how far a foundation has been built.
  if (!isColumn(pile)) return tr("up to {card}", { card: names.at(-1) ?? "" });
  const backs = cards.length - names.length;
  // Translators: how many of a column's cards are face down.
  return facts(backs > 0 && trPlural("{count} face down", "{count} face down", backs), ...names);
}

/** A log that screen readers read out. Lines are added, so that quick moves all get their turn. */
export class Announcer {
  readonly root = element("div", "unseen", { role: "log", "aria-live": "polite" });

  say(text: string): void {
    if (!text) return;
    this.root.append(element("div", "", {}, spoken(text)));
    if (this.root.children.length > KEPT_LINES) this.root.firstChild?.remove();
  }
}
