/** The student's list of tasks, and the one that is open. The browser's Back leads to the list. */

import { addressOf } from "../addresses";
import { fill, make, part, say, whenChanged } from "../dom";
import { remarkIfInEnglish } from "../pages/language";
import { show } from "../site/python";
import { locale, sentences, tr, trPlural } from "../words";
import { press, wordsOf } from "./dialogs";
import { mark } from "./marks";
import type { Task, Workbook } from "./workbook";

/** The page lists the site's lessons, so their titles are in its language. */
const listed = ({ kind, name }: Task) =>
  [...part("lesson-titles").querySelectorAll("li")].find(
    (one) => kind === "lesson" && one.dataset.name === name,
  );

function titleOf(task: Task): string {
  const title = listed(task)?.textContent;
  if (!title) return task.title;
  // Translators: {title} begins with the lesson's number.
  if (/^\d/.test(title)) return tr("Lesson {title}", { title });
  return tr("Lesson: {title}", { title });
}

export class Tasks {
  #book: Workbook | undefined;
  #at: number | null = null;
  #takeAway = () => {};
  #opening = 0;

  constructor(private readonly stir: () => void) {
    addEventListener("popstate", () => this.#show(history.state?.task ?? null));
    part("back").addEventListener("click", () => this.#go(null));
    part("next").addEventListener("click", ({ detail }) => detail > 1 || this.#go(this.#next()));
    part("tick").addEventListener("click", () => this.#book?.read([], 0, true));
  }

  /** After a reload, the task that was open opens again. */
  take(book: Workbook): void {
    const first = !this.#book;
    this.#book = book;
    if (!first) history.replaceState(null, "");
    this.#show(history.state?.task ?? null);
  }

  close(): void {
    this.#takeAway();
    this.#book = undefined;
    delete document.body.dataset.showing;
  }

  draw(): void {
    if (!this.#book) return;
    const { title, terms, tasks } = this.#book.state;
    const task = tasks[this.#at ?? -1];
    const finished = tasks.filter((one) => one.finished).length;
    document.body.dataset.showing = task ? "task" : "list";
    say(part("title"), title || tr("Your work"));
    say(part("terms"), terms);
    say(part("open-title"), task ? titleOf(task) : "");
    // Translators: numbers of tasks.
    say(
      part("count"),
      trPlural("{count} of {total} finished", "{count} of {total} finished", finished, {
        total: tasks.length,
      }),
    );
    part("tick").hidden = task?.kind !== "lesson" || task.finished;
    part("next").hidden = this.#next() === null || !part("tick").hidden;
    part("next").classList.toggle("classroom-ready", !!task?.finished);
    this.#drawList({ tasks, language: locale() });
  }

  readonly #drawList = whenChanged(({ tasks }: { tasks: Task[]; language: string }) => {
    const items = tasks.map((task, index) => {
      const button = press(make("strong", {}, titleOf(task)), () => this.#go(index), {
        class: "classroom-task",
      });
      button.append(
        " ",
        ...remarkIfInEnglish(listed(task)),
        mark(task.state, task.words, task.share),
      );
      return make("li", {}, button);
    });
    fill(part("tasks"), ...items);
  });

  #next(): number | null {
    const count = this.#book?.state.tasks.length ?? 0;
    return this.#at !== null && this.#at + 1 < count ? this.#at + 1 : null;
  }

  #go(task: number | null): void {
    if (task === this.#at) return;
    history.pushState({ task }, "");
    this.#show(task);
  }

  async #show(index: number | null): Promise<void> {
    const [book, stage, opening, left] = [this.#book, part("stage"), ++this.#opening, this.#at];
    if (!book) return;
    const task = book.state.tasks[index ?? -1];
    this.#takeAway();
    fill(stage);
    this.#at = task ? index : null;
    this.draw();
    if (!task || index === null) {
      book.closeTask();
      part("tasks").querySelectorAll("button")[left ?? -1]?.focus();
      return;
    }
    try {
      const table = await book.openTask(index);
      if (opening !== this.#opening) return;
      if (table) this.#takeAway = show(stage, table);
      else stage.append(this.#lesson(book, task));
      stage.focus({ preventScroll: true });
    } catch (error) {
      const words = sentences(tr("This task cannot be opened."), wordsOf(error));
      if (opening === this.#opening) fill(stage, make("p", { class: "site-notice" }, words));
    }
  }

  #lesson(book: Workbook, task: Task): HTMLElement {
    if (!listed(task)) throw new Error(tr("This site has no such lesson."));
    const address = addressOf(`lessons/${encodeURIComponent(task.name)}/`);
    const src = `${address}?bare=${task.right}&lang=${document.documentElement.lang}`;
    const frame = make("iframe", { src, title: titleOf(task) });
    frame.addEventListener("load", () => {
      const page = frame.contentWindow;
      for (const type of ["pointerdown", "keydown", "scroll"]) {
        page?.addEventListener(type, this.stir, { capture: true });
      }
      page?.addEventListener("site-lesson", (event) => {
        const { right, of, responses } = (event as CustomEvent).detail;
        // A link in the lesson may have led to another.
        if (new URLSearchParams(page.location.search).has("bare")) {
          book.read(right, of, false, responses);
        }
      });
    });
    return frame;
  }
}
