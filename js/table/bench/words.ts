/** Sentences about cards, and rows of buttons, as the bench, banners and dialogs show them. */

import { button, type Child, element, flag } from "../../dom";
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

export function actionButton({ label, intent, dim }: Action, act: Act, classes?: string) {
  const made = button(label, () => act(intent), classes);
  flag(made, "dim", !!dim);
  return made;
}

export function actionRow(actions: Action[], act: Act): Child {
  const buttons = actions.map((action) => actionButton(action, act));
  return buttons.length > 0 && element("div", "actions", {}, ...buttons);
}
