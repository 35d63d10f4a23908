/** Words for a screen reader. */

import { element } from "../dom";
import { pileAt } from "./board/piles";
import type { Board, Code } from "./messages";
import { FIRST_COLUMN, FIRST_FOUNDATION, isColumn, STOCK, WASTE } from "./protocol";

const RANKS: Record<string, string> = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUITS = ["clubs", "diamonds", "hearts", "spades"];
const KEPT_LINES = 12;

export function cardName(card: Code): string {
  const [rank = "", suit = ""] = card;
  return `${RANKS[rank] ?? rank} of ${SUITS["CDHS".indexOf(suit)]}`;
}

/** Screen readers say "black heart suit" for ♥, so symbols are spelled out. */
export function spoken(text: string): string {
  return text.replace(
    /(10|[2-9AJQK])([♣♦♥♠])/g,
    (_, rank: string, suit: string) => `${RANKS[rank] ?? rank} of ${SUITS["♣♦♥♠".indexOf(suit)]}`,
  );
}

export function pileName(pile: number): string {
  if (isColumn(pile)) return `column ${pile - FIRST_COLUMN + 1}`;
  return ["stock", "waste"][pile] ?? `${SUITS[pile - FIRST_FOUNDATION]} foundation`;
}

export function describePile(board: Board, pile: number, takesHeldCard: boolean): string {
  const name = pileName(pile).replace(/./, (first) => first.toUpperCase());
  return `${name}: ${contents(board, pile)}${takesHeldCard ? ". Your card fits here" : ""}`;
}

function contents(board: Board, pile: number): string {
  const cards = pileAt(board, pile);
  const name = (card: Code) =>
    cardName(card) + (board.revealed?.includes(card) ? " (face down)" : "");
  const names = cards.flatMap((card) => (card ? name(card) : []));
  const count = `${cards.length} card${cards.length === 1 ? "" : "s"}`;
  if (!cards.length)
    return pile === STOCK && board.canTurn ? "empty, turn the waste over" : "empty";
  if (pile === STOCK) return count;
  if (pile === WASTE) return `${names.reverse().join(", on ")}; ${count}`;
  if (!isColumn(pile)) return `up to ${names.at(-1)}`;
  const backs = cards.length - names.length;
  return [...(backs ? [`${backs} face down`] : []), ...names].join(", ");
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
