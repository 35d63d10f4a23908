/** Tells the page of an assignment which of a lesson's exercises its student gets right. */

import { call, models } from "./python";

const PYTHON = "porch_widget.hosting.site.worker.cells";
const RIGHT = ["done", "right"];

export class Score {
  readonly #right = new Set<number>();
  #exercises = 0;
  #complete = false;

  /** `before` are the places of those that this student has done already. */
  constructor(private readonly before: string[]) {
    call(`${PYTHON}:keep_apart`);
  }

  /** An exercise is a widget that starts out "open". */
  watch(widget: string): void {
    const model = models.get(widget);
    if (model?.get("status") !== "open") return;
    const place = this.#exercises++;
    if (this.before.includes(`${place}`)) call(`${PYTHON}:show_as_done`, widget);
    model.on("change:status", () => {
      if (RIGHT.includes(model.get("status"))) this.#right.add(place);
      if (this.#complete) this.#tell();
    });
  }

  /** All the exercises have been seen. */
  complete(): void {
    this.#complete = true;
    this.#tell();
  }

  #tell(): void {
    const detail = { right: [...this.#right], of: this.#exercises };
    dispatchEvent(new CustomEvent("site-lesson", { detail }));
  }
}
