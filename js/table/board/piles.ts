/** Reading a board, and showing a move on it before Python has confirmed it. */

import type { Board, Code, Intent, Landing, Pile } from "../messages";
import { isColumn, STOCK } from "../protocol";

export interface Spot {
  pile: number;
  /** -1 for the empty place itself. */
  index: number;
}

export const pileAt = (board: Board, pile: number): Pile => board.piles[pile] ?? [];

export const cardAt = (board: Board, { pile, index }: Spot) => pileAt(board, pile)[index] ?? null;

export const topOf = (board: Board, pile: number): Spot => ({
  pile,
  index: pileAt(board, pile).length - 1,
});

export function find(board: Board, card: Code): Spot | null {
  const pile = board.piles.findIndex((cards) => cards.includes(card));
  return pile < 0 ? null : { pile, index: pileAt(board, pile).indexOf(card) };
}

/** The cards that a hand would lift with this one; none if it cannot be lifted. */
export function lifted(board: Board, card: Code): Code[] {
  const spot = find(board, card);
  if (!spot || spot.pile === STOCK) return [];
  const cards = pileAt(board, spot.pile).slice(spot.index) as Code[];
  return isColumn(spot.pile) || cards.length === 1 ? cards : [];
}

/** The piles that would take this card: home first, then the best column, then from the left. */
export function placesFor(board: Board, card: Code, landing: Landing | undefined): number[] {
  const count = lifted(board, card).length;
  if (!landing || !count) return [];
  const [home, size] = landing.home;
  const columns = board.piles
    .flatMap((cards, pile) => {
      const top = cards.length ? cards.at(-1) : "gap";
      return isColumn(pile) && top && landing.on?.includes(top) ? [pile] : [];
    })
    .sort((a, b) => +(b === landing.best) - +(a === landing.best));
  return count === 1 && pileAt(board, home).length === size ? [home, ...columns] : columns;
}

/** The board as it will be if Python accepts these moves. Hidden cards stay hidden till then. */
export function foreseen(board: Board, landings: Record<Code, Landing>, intents: Intent[]): Board {
  return intents.reduce((before, intent) => {
    if (intent.type !== "move") return before;
    const card = intent.card as Code;
    const to = intent.to as number;
    const from = find(before, card);
    if (!from || !placesFor(before, card, landings[card]).includes(to)) return before;
    const piles = [...before.piles];
    piles[from.pile] = pileAt(before, from.pile).slice(0, from.index);
    piles[to] = [...pileAt(before, to), ...lifted(before, card)];
    return { piles, fan: board.fan, canTurn: board.canTurn, revealed: board.revealed };
  }, board);
}
