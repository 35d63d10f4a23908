/** The rules and the keys, on one screen. */

import { element } from "../../dom";
import { tr, trIn } from "../../words";
import type { Page } from "./page";

const rules = () => [
  tr("Win by sending all 52 cards home, each suit from Ace up to King."),
  tr("Columns run downward in alternating colours. A card moves with all on it."),
  tr("Only a King may fill an empty column."),
  tr("Tap the stock to turn cards, or to refill it. Only the waste's top card plays."),
  tr("A card that is home may come back to a column."),
  tr("Drag a card, or tap it and then its place. Double-tap for its best place."),
];

const PHONE = "(pointer: coarse) and ((max-width: 500px) or (max-height: 500px))";
const keys = () => [
  [
    trIn("keys of a keyboard", "Arrows"),
    trIn("what keys do", "go from pile to pile; up and down choose a run"),
  ],
  [trIn("keys of a keyboard", "Enter, Space"), trIn("what keys do", "pick up, put down")],
  [trIn("keys of a keyboard", "1 to 7"), trIn("what keys do", "the same, at that column")],
  [trIn("keys of a keyboard", "Escape"), trIn("what keys do", "put the card back")],
  ["D", trIn("what keys do", "turn the stock")],
  ["F", trIn("what keys do", "send the card home")],
  ["A", trIn("what keys do", "send home every safe card; so does a right click")],
  ["U, R", trIn("what keys do", "undo, redo; so do Ctrl+Z and Ctrl+Shift+Z")],
  ["H, C, K, P", trIn("what keys do", "hint, coach, peek, play the advice")],
  ["W, J", trIn("what keys do", "ask about a move, judge the last one")],
  ["S", trIn("what keys do", "read out the seen cards")],
];

/** A tablet may well have a keyboard, and a phone has none. */
const hasKeys = () => !matchMedia(PHONE).matches;

export const guideTitle = () => (hasKeys() ? tr("Rules and keys") : tr("Rules"));

export function keyList(rows: string[][]): HTMLElement {
  const pairs = rows.flatMap(([key, meaning]) => [
    element("dt", "", {}, key),
    element("dd", "", {}, meaning),
  ]);
  return element("dl", "pairs", {}, ...pairs);
}

export function guidePage(): Page {
  const list = element("ul", "rules", {}, ...rules().map((rule) => element("li", "", {}, rule)));
  return {
    title: guideTitle(),
    content: [element("div", "columns", {}, list, hasKeys() && keyList(keys()))],
    readOnly: true,
  };
}
