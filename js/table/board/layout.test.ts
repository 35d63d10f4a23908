import { expect, test } from "vitest";
import type { Board } from "../messages";
import { FIRST_COLUMN, PILES } from "../protocol";
import { Layout, overlap } from "./layout";

const LAST = PILES - 1;
const longest = [...Array(6).fill(null), ...Array(13).fill("KS")];
const board: Board = {
  piles: Array.from({ length: PILES }, (_, pile) => (pile === LAST ? longest : [])),
  fan: 1,
  canTurn: true,
};
const FELTS = [
  [320, 420, false],
  [390, 600, true],
  [1000, 640, false],
] as const;

test.each(FELTS)("the longest column fits a felt of %i by %i", (width, height, leftHanded) => {
  const layout = new Layout(width, height, leftHanded);
  const last = layout.corners(board, LAST).at(-1) ?? { x: Infinity, y: Infinity };
  expect(last.x + layout.cardWidth).toBeLessThanOrEqual(width);
  expect(last.y + layout.cardHeight).toBeLessThanOrEqual(height);
});

test.each(FELTS)("no two places overlap at %i by %i", (width, height, leftHanded) => {
  const layout = new Layout(width, height, leftHanded);
  const places = Array.from({ length: PILES }, (_, pile) => layout.place(pile));
  const over = places.map((place) => places.filter((other) => overlap(place, other) > 0).length);
  expect(over).toEqual(Array(PILES).fill(1));
});

test("a tap finds the card whose edge shows, and below a column finds the column", () => {
  const layout = new Layout(1000, 640, false);
  const tapped = layout.corners(board, LAST).map(({ x, y }) => layout.spotAt(board, { x, y }));
  expect(tapped).toEqual(longest.map((_, index) => ({ pile: LAST, index })));
  const below = { x: layout.place(FIRST_COLUMN).x, y: 630 };
  expect(layout.spotAt(board, below)).toEqual({ pile: FIRST_COLUMN, index: -1 });
});
