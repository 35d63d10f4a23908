/** The rules and the keys, on one screen. */

import { element } from "../../dom";
import type { Page } from "./page";

const RULES = [
  "Win by sending all 52 cards home, each suit from Ace up to King.",
  "Columns run downward in alternating colours. A card moves with all on it.",
  "Only a King may fill an empty column.",
  "Tap the stock to turn cards, or to refill it. Only the waste's top card plays.",
  "A card that is home may come back to a column.",
  "Drag a card, or tap it and then its place. Double-tap for its best place.",
];

const PHONE = "(pointer: coarse) and ((max-width: 500px) or (max-height: 500px))";
const KEYS = [
  ["Arrows", "go from pile to pile; up and down choose a run"],
  ["Enter, Space", "pick up, put down"],
  ["1 to 7", "the same, at that column"],
  ["Escape", "put the card back"],
  ["D", "turn the stock"],
  ["F", "send the card home"],
  ["A", "send home every safe card; so does a right click"],
  ["U, R", "undo, redo; so do Ctrl+Z and Ctrl+Shift+Z"],
  ["H, C, K, P", "hint, coach, peek, play the advice"],
  ["W, J", "ask about a move, judge the last one"],
  ["S", "read out the seen cards"],
];

/** A tablet may well have a keyboard, and a phone has none. */
const hasKeys = () => !matchMedia(PHONE).matches;

export const guideTitle = () => (hasKeys() ? "Rules and keys" : "Rules");

export function keyList(keys: string[][]): HTMLElement {
  const pairs = keys.flatMap(([key, meaning]) => [
    element("dt", "", {}, key),
    element("dd", "", {}, meaning),
  ]);
  return element("dl", "pairs", {}, ...pairs);
}

export function guidePage(): Page {
  const rules = element("ul", "rules", {}, ...RULES.map((rule) => element("li", "", {}, rule)));
  return {
    title: guideTitle(),
    content: [element("div", "columns", {}, rules, hasKeys() && keyList(KEYS))],
    readOnly: true,
  };
}
