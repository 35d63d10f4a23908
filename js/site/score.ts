/** Which of a lesson's exercises this browser has got right, for the page of an assignment. */

import type { SiteModel } from "./models";

const VERSION = 1;
const RIGHT = ["done", "right"];

export class Score {
  readonly #right = new Set<number>();
  #exercises = 0;
  #complete = false;

  constructor(private readonly lesson: string) {}

  /** An exercise is a widget that starts out "open". */
  watch(model: SiteModel | undefined): void {
    if (model?.get("status") !== "open") return;
    const place = this.#exercises++;
    model.on("change:status", () => {
      if (RIGHT.includes(model.get("status"))) this.#right.add(place);
      if (this.#complete) this.#keep();
    });
  }

  /** All the exercises have been seen. */
  complete(): void {
    this.#complete = true;
    this.#keep();
  }

  #keep(): void {
    const key = `porch-site:lesson:${this.lesson}`;
    const of = this.#exercises;
    try {
      const kept = JSON.parse(localStorage.getItem(key) ?? "null");
      if (kept?.version > VERSION) return;
      for (const place of kept?.right ?? []) if (place < of) this.#right.add(place);
      const score = { version: VERSION, done: this.#right.size, of, right: [...this.#right] };
      localStorage.setItem(key, JSON.stringify(score));
    } catch {
      // Storage is blocked, and the exercises work all the same.
    }
    const detail = { lesson: this.lesson, done: this.#right.size, of };
    dispatchEvent(new CustomEvent("site-lesson", { detail }));
  }
}
