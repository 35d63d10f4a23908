import { expect, test } from "vitest";
import type { Board } from "../messages";
import { placeAt, stillOf, Tree } from "./tree";

const base: Board = { piles: [], fan: 1, canTurn: false };
const start = { piles: { 0: "----", 1: "" }, facts: ["Deal 1"], canTurn: true };
const tree = new Tree([
  { id: 5, parent: -1, label: "Start", said: "", ...start },
  { id: 6, parent: 5, label: "Turn", said: "7♥ is turned.", piles: { 0: "as", 1: "7H" } },
  { id: 8, parent: 5, label: "Other", said: "", piles: { 1: "KD" } },
  { id: 9, parent: 8, label: "On", said: "", piles: {} },
]);
const stillAt = (line: number, step: number) =>
  stillOf(placeAt(tree.lineThrough(line), step), "Move", base);

test("a step keeps what earlier frames said, and small letters are cards only revealed", () => {
  const { board, facts, note } = stillAt(6, 1);
  expect(board).toEqual({ piles: [["AS"], ["7H"]], revealed: ["AS"], fan: 1, canTurn: true });
  expect([facts, note.title, note.text]).toEqual([["Deal 1"], "Move 1", "7♥ is turned."]);
});

test("going back hides the cards again, and a line that is over stays at its end", () => {
  expect(stillAt(6, 0).board.piles).toEqual([[null, null], []]);
  expect(stillAt(6, 9)).toEqual(stillAt(6, 1));
});

test("a variation goes on from its fork, and takes nothing from the line beside it", () => {
  expect(tree.lineThrough(8).map(({ frame, level }) => [frame.id, level])).toEqual([
    [5, 0],
    [8, 1],
    [9, 1],
  ]);
  expect(stillAt(8, 2).board.piles).toEqual([[null, null], ["KD"]]);
});
