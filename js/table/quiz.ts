/** A lesson's question. Python has made its words safe as markup, since they may hold formulas. */

import { button, element, fill, flag, focused, onSubmit, whenChanged } from "../dom";
import { tr, trIn } from "../words";
import { escaped, withCards } from "./bench/words";
import { Bridge } from "./bridge";
import { followTheme } from "./frame";
import { shieldHost } from "./input/host-keys";
import { counterpart, speakAtEvents } from "./language";
import type { Quiz, Verdict } from "./messages";
import type { Model } from "./protocol";

const LONGEST_ANSWER = 40;
const notHeard = (): Verdict => ({
  title: tr("Your answer has not arrived"),
  tone: "warning",
  html: escaped(tr("If this lasts, reload the page or run the cell again.")),
});

export class QuizView {
  readonly #question = element("div", "asked");
  readonly #done = element("span", "done");
  readonly #answers = element("div", "answers");
  readonly #verdict = element("div", "reply", { role: "status" });
  readonly #field = element("input", "input", { maxlength: LONGEST_ANSWER, autocomplete: "off" });
  readonly #show = button("", () => this.#bridge.send({ type: "answer" }));
  readonly root = element("div", "table quiz", { role: "group", tabindex: -1 });
  readonly #bridge: Bridge;

  constructor(model: Model, signal: AbortSignal) {
    this.#bridge = new Bridge(model, () => this.#update(), signal);
    const top = element("div", "asking", {}, this.#question, this.#done);
    this.root.append(top, this.#answers, this.#verdict);
    speakAtEvents(this.root, this.#bridge.speak, signal);
    followTheme(this.root, signal);
    shieldHost(this.root, signal);
    this.#update();
  }

  readonly #ask = whenChanged(([code, html, choices]: [string, string, string[]]) => {
    const focus = counterpart(this.root, focused(this.root));
    this.root.lang = code;
    write(this.#question, html);
    this.root.ariaLabel = tr("Question: {question}", { question: this.#question.textContent });
    const buttons = choices.map((words, index) =>
      write(
        button("", () => this.#bridge.send({ type: "choose", index })),
        words,
      ),
    );
    fill(this.#answers, ...(buttons.length ? buttons : [this.#numberForm()]));
    focus()?.focus({ preventScroll: true });
  });

  #numberForm(): HTMLElement {
    const field = this.#field;
    field.ariaLabel = tr("Your answer");
    field.placeholder = tr("A number");
    this.#show.textContent = tr("Show me");
    const check = element(
      "button",
      "button primary",
      {},
      trIn("button: is my answer right?", "Check"),
    );
    const form = element("form", "figure-form", {}, field, check, this.#show);
    onSubmit(form, () => this.#bridge.send({ type: "choose", text: field.value }));
    return form;
  }

  #update(): void {
    const { snapshot, language, link, pending } = this.#bridge;
    const { html, choices, verdict, canShow } = snapshot.quiz as Quiz;
    this.#bridge.speak();
    this.#ask([language.code, html, choices.map(([words]) => words)]);
    choices.forEach(([, isRight], index) => {
      const choice = this.#answers.children[index] as Element;
      flag(choice, "hit", isRight === true);
      flag(choice, "missed", isRight === false);
    });
    this.#done.textContent = snapshot.done ? `✓ ${trIn("state of an exercise", "Done")}` : "";
    this.#show.hidden = !canShow;
    this.#tell(link === "live" ? verdict : notHeard());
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
