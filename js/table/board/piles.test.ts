import { expect, test } from "vitest";
import type { Board, Intent, Landing, Pile } from "../messages";
import { FIRST_COLUMN, FIRST_FOUNDATION, PILES, WASTE } from "../protocol";
import { foreseen, lifted, placesFor } from "./piles";

const column = (number: number) => FIRST_COLUMN + number - 1;
const piles: Record<number, Pile> = {
  [WASTE]: ["2C", "AH"],
  [column(1)]: [null, "7H", "6S"],
  [column(2)]: ["8S"],
  [column(3)]: ["8C"],
  [column(4)]: ["2S"],
};
const board: Board = {
  piles: Array.from({ length: PILES }, (_, pile) => piles[pile] ?? []),
  fan: 3,
  canTurn: true,
};
const landings: Record<string, Landing> = {
  "7H": { on: ["8C", "8S"], home: [FIRST_FOUNDATION + 2, 6], best: column(3) },
  AH: { on: ["2S"], home: [FIRST_FOUNDATION + 2, 0] },
};
const move = (card: string, to: number): Intent => ({ type: "move", card, to });

test("a card lifts its run in a column, and only the top card lifts from the waste", () => {
  expect(["7H", "AH", "2C"].map((card) => lifted(board, card))).toEqual([["7H", "6S"], ["AH"], []]);
});

test("home comes first among a card's places, and then the best column", () => {
  expect(placesFor(board, "AH", landings.AH)).toEqual([FIRST_FOUNDATION + 2, column(4)]);
  expect(placesFor(board, "7H", landings["7H"])).toEqual([column(3), column(2)]);
});

test("unanswered moves are laid over the board in order, and turn up no card", () => {
  const after = foreseen(board, landings, [move("7H", column(2)), move("7H", column(3))]);
  expect(after.piles.slice(column(1), column(4))).toEqual([[null], ["8S"], ["8C", "7H", "6S"]]);
  expect(board.piles[column(1)]).toHaveLength(3);
});

test("a move that Python would refuse is not shown", () => {
  expect(foreseen(board, landings, [move("7H", column(4)), { type: "turn" }])).toBe(board);
});
