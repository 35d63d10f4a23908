/** The keypad that comes up over the felt when a card turns up that only the player can see. */

import { button, element, flag, say } from "../../dom";
import { tr, trIn } from "../../words";
import type { Act } from "../bench/words";
import { hasCommandKey, keyName } from "../input/host-keys";
import { Keypad } from "../input/keypad";
import type { Code, Question } from "../messages";
import { spoken } from "../speech";

export class Asker {
  readonly #words = element("b");
  readonly #keypad: Keypad;
  readonly root: HTMLElement;
  #asked = "";

  constructor(act: Act, table: HTMLElement, announce: (text: string) => void, signal: AbortSignal) {
    this.#keypad = new Keypad(
      (card) => act({ type: "name", card }),
      (card) => announce(spoken(tr("{card} is somewhere else already.", { card }))),
      button(
        trIn("button: the card that was last named", "Take back"),
        () => act({ type: "unname" }),
        "button wide-key",
      ),
    );
    this.root = element("div", "asker absent", { role: "group" }, this.#words, this.#keypad.root);
    // On the way down, as digits and D would otherwise move cards.
    const typed = (event: KeyboardEvent) => {
      const inDialog = (event.target as Element).closest("[role=dialog]");
      if (!this.#asked || inDialog || hasCommandKey(event) || event.altKey) return;
      if (!this.#keypad.type(keyName(event))) return;
      event.preventDefault();
      event.stopPropagation();
    };
    table.addEventListener("keydown", typed, { capture: true, signal });
  }

  show(question: Question | undefined, node: number, left: Code[]): void {
    const asked = question ? `${node} ${question.text}` : "";
    // A rank that is typed ahead, for the next card of three, must outlast the answer to the last.
    if (asked.split(" ")[0] !== this.#asked.split(" ")[0]) this.#keypad.clear();
    this.#asked = asked;
    flag(this.root, "absent", !question);
    if (!question) return;
    say(this.#words, question.text);
    this.root.ariaLabel = question.text;
    this.#keypad.offer(left);
  }
}
