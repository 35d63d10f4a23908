/** Sentences about cards, and rows of buttons, as the bench, banners and dialogs show them. */

import { button, type Child, element, flag } from "../../dom";
import { trIn } from "../../words";
import type { Action, Intent } from "../messages";

export type Act = (intent: Intent) => void;

/** Text in which each card stands out in its own colour. */
export function withCards(text: string): Child[] {
  return text
    .split(/((?:10|[2-9AJQK])[♣♦♥♠])/)
    .map((part, index) =>
      index % 2 ? element("b", /[♦♥]/.test(part) ? "named red" : "named", {}, part) : part,
    );
}

export const labelled = (label: string, text: string) =>
  trIn("a colon", "{label}: {text}", { label, text });

/** With a full stop, at which a screen reader pauses. */
export const asSentence = (label: string) =>
  trIn("a label that stands as a sentence", "{label}.", { label });

/** In Latin letters, of which a Chinese character takes the room of two. */
export const lengthOf = (text: string) => text.replace(/\p{Script=Han}/gu, "..").length;

/** Text for a place that takes markup. */
export const escaped = (text: string) => element("div", "", {}, text).innerHTML;

export function actionButton({ label, intent, dim }: Action, act: Act, classes?: string) {
  const made = button(label, () => act(intent), classes);
  flag(made, "dim", !!dim);
  return made;
}

export function actionRow(actions: Action[], act: Act): Child {
  const buttons = actions.map((action) => actionButton(action, act));
  return buttons.length > 0 && element("div", "actions", {}, ...buttons);
}
