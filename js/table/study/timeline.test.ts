import { expect, test } from "vitest";
import type { Board, Line } from "../messages";
import { stillOf } from "./timeline";

const base: Board = { piles: [], fan: 1, canTurn: false };
const line: Line = {
  title: "",
  notes: {},
  frames: [
    { label: "Start", said: "", piles: { 0: "----", 1: "" }, facts: ["Deal 1"], canTurn: true },
    { label: "Turn", said: "7♥ is turned.", piles: { 0: "as", 1: "7H" } },
  ],
};

test("a step keeps what earlier frames said, and small letters are cards only revealed", () => {
  const { board, facts, note } = stillOf(line, "Move", 1, base);
  expect(board).toEqual({ piles: [["AS"], ["7H"]], revealed: ["AS"], fan: 1, canTurn: true });
  expect([facts, note.title, note.text]).toEqual([["Deal 1"], "Move 1", "7♥ is turned."]);
});

test("going back hides the cards again, and a line that is over stays at its end", () => {
  expect(stillOf(line, "Move", 0, base).board.piles).toEqual([[null, null], []]);
  expect(stillOf(line, "Move", 9, base)).toEqual(stillOf(line, "Move", 1, base));
});
