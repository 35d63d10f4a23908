/** A lesson's question. Python has made its words safe as markup, since they may hold formulas. */

import { button, element, fill, flag, onSubmit, whenChanged } from "../dom";
import { withCards } from "./bench/words";
import { Bridge } from "./bridge";
import { followTheme } from "./frame";
import { shieldHost } from "./input/host-keys";
import type { Quiz, Verdict } from "./messages";
import type { Model } from "./protocol";

const LONGEST_ANSWER = 40;
const NOT_HEARD: Verdict = {
  title: "Your answer has not arrived",
  tone: "warning",
  html: "If this lasts, reload the page or run the cell again.",
};

export class QuizView {
  readonly #question = element("div", "asked");
  readonly #done = element("span", "done");
  readonly #answers = element("div", "answers");
  readonly #verdict = element("div", "reply", { role: "status" });
  readonly #show = button("Show me", () => this.#bridge.send({ type: "answer" }));
  readonly root = element("div", "table quiz", { role: "group", tabindex: -1 });
  readonly #bridge: Bridge;

  constructor(model: Model, signal: AbortSignal) {
    this.#bridge = new Bridge(model, () => this.#update(), signal);
    const { html, choices } = this.#bridge.snapshot.quiz as Quiz;
    write(this.#question, html);
    this.root.ariaLabel = `Question: ${this.#question.textContent}`;
    const buttons = choices.map(([words], index) =>
      write(
        button("", () => this.#bridge.send({ type: "choose", index })),
        words,
      ),
    );
    fill(this.#answers, ...(buttons.length ? buttons : [this.#numberForm()]));
    const top = element("div", "asking", {}, this.#question, this.#done);
    this.root.append(top, this.#answers, this.#verdict);
    followTheme(this.root, signal);
    shieldHost(this.root, signal);
    this.#update();
  }

  #numberForm(): HTMLElement {
    const field = element("input", "input", {
      "aria-label": "Your answer",
      placeholder: "A number",
      maxlength: LONGEST_ANSWER,
      autocomplete: "off",
    });
    const check = element("button", "button primary", {}, "Check");
    const form = element("form", "figure-form", {}, field, check, this.#show);
    onSubmit(form, () => this.#bridge.send({ type: "choose", text: field.value }));
    return form;
  }

  #update(): void {
    const { snapshot, link, pending } = this.#bridge;
    const { choices, verdict, canShow } = snapshot.quiz as Quiz;
    choices.forEach(([, isRight], index) => {
      const choice = this.#answers.children[index] as Element;
      flag(choice, "hit", isRight === true);
      flag(choice, "missed", isRight === false);
    });
    this.#done.textContent = snapshot.done ? "✓ Done" : "";
    this.#show.hidden = !canShow;
    this.#tell(link === "live" ? verdict : NOT_HEARD);
    this.root.dataset.pending = `${pending.length}`;
  }

  readonly #tell = whenChanged((verdict: Verdict | null) => {
    this.#verdict.dataset.tone = verdict?.tone ?? "none";
    const title = verdict?.title && element("b", "", {}, verdict.title, " ");
    fill(this.#verdict, title, verdict && write(element("span"), verdict.html));
  });
}

function write(place: HTMLElement, html: string): HTMLElement {
  place.innerHTML = html;
  for (const node of [...place.childNodes]) {
    if (node instanceof Text)
      node.replaceWith(...(withCards(node.data).filter((one) => !!one) as Node[]));
  }
  return place;
}
