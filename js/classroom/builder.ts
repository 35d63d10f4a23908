/**
 * "Set work": a draft of an assignment, which hosting/classroom/assignment_page.py checks and makes
 * a link of.
 */

import { addressOf } from "../addresses";
import { copyText } from "../clipboard";
import { fill, make, onSubmit, part, say } from "../dom";
import { languageNames, remarkIfInEnglish } from "../pages/language";
import { call } from "../site/python";
import { parsed } from "../web-storage";
import { tr } from "../words";
import { press, wordsOf } from "./dialogs";
import { projectLink } from "./projector";
import { thisTab } from "./saved-work";

const PYTHON = "porch_widget.hosting.classroom.assignment_page";
const DRAFT = "draft";
const GRADES = ["gentle", "tricky", "hard"];

export interface Plan {
  query: string;
  terms: string;
  tasks: { word: string; title: string; remark: string; warning?: boolean }[];
  link: string;
  qr: string | null;
}

const field = (id: string) => part<HTMLInputElement>(id);
const boxes = (name: string) => [...document.querySelectorAll<HTMLInputElement>(`[name=${name}]`)];
const FIELDS = ["work-title", "draw", "passes", "scoring", "work-language"];

export class Builder {
  plan: Plan | null = null;
  #tasks: string[] = [];
  /** Changes are made one after another, each on the outcome of the last. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly changed: () => void) {
    for (const [value, name] of Object.entries(languageNames())) {
      part("work-language").append(make("option", { value, lang: value }, name));
    }
    part<HTMLOptGroupElement>("deals-themes").label = tr("Tests a habit (slower to find)");
    part<HTMLOptGroupElement>("puzzles-themes").label = tr("One habit");
    this.#restore();
    for (const input of [...FIELDS.map(field), ...boxes("help")]) {
      input.addEventListener("input", () => this.#change((tasks) => tasks));
    }
    for (const id of ["draw", "passes"]) field(id).addEventListener("input", offerThemes);
    for (const title of document.querySelectorAll("span[data-in-english]")) {
      title.append(" ", ...remarkIfInEnglish(title));
    }
    for (const box of boxes("lesson")) {
      box.addEventListener("input", () => {
        const added = box.checked ? [box.value] : [];
        this.#change((tasks) => [...tasks.filter((word) => word !== box.value), ...added]);
      });
    }
    for (const kind of ["deals", "puzzles"] as const) {
      onSubmit(part(`type-${kind}`), () => this.#addTyped(kind));
      onSubmit(part(`pick-${kind}`), () => this.#pick(kind));
    }
    part("stop-picking").onclick = () => call(`${PYTHON}:stop_picking`);
    part("copy-link").onclick = async () => {
      const link = field("link");
      link.select();
      const copied = await copyText(link.value, link);
      say(part("link-copied"), copied ? tr("Copied.") : tr("Select it and copy it."));
    };
    part("project-link").onclick = () =>
      this.plan && projectLink(field("work-title").value, this.plan.link, this.plan.qr);
    offerThemes();
    this.#change((tasks) => tasks);
  }

  /** The plan, once every change that was asked for has been made. */
  async settled(): Promise<Plan | null> {
    await this.#turn;
    return this.plan;
  }

  async #addTyped(kind: "deals" | "puzzles"): Promise<void> {
    const input = field(`typed-${kind}`);
    const typed = input.value;
    // A Chinese keyboard has digits and commas of its own.
    const words = typed
      .normalize("NFKC")
      .split(/\s+/)
      .flatMap((one) => (/[?#]./.test(one) ? one : one.split(/[,;、]/)));
    const added = words.filter(Boolean);
    const stray = kind === "deals" && added.find((word) => !/^#?\d+$|deal=\d/.test(word));
    if (stray)
      return say(part("deals-trouble"), tr("“{text}” is not a deal's number.", { text: stray }));
    const taken = await this.#change((tasks) => [...tasks, ...added], `${kind}-trouble`);
    if (taken && input.value === typed) input.value = "";
  }

  async #pick(kind: "deals" | "puzzles"): Promise<void> {
    const [form, trouble] = [part(`pick-${kind}`), part(`${kind}-trouble`)];
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    say(trouble, "");
    const count = Number(field(`${kind}-count`).value);
    const choice = field(`${kind}-kind`).value || null;
    const [grade, theme] = choice && GRADES.includes(choice) ? [choice, null] : [null, choice];
    const level = field("puzzles-level").value || null;
    try {
      const picked = await (kind === "deals"
        ? call<string[]>(`${PYTHON}:pick_deals`, count, grade, theme, rules())
        : call<string[]>(`${PYTHON}:pick_puzzles`, count, theme, level, rules().draw, this.#tasks));
      await this.#change((tasks) => [...tasks, ...picked], trouble.id);
    } catch (error) {
      say(trouble, wordsOf(error));
    }
    form.ariaBusy = "false";
  }

  /** Whether the change was taken. One that is refused leaves the draft as it was. */
  #change(edit: (tasks: string[]) => string[], trouble = "plan-trouble"): Promise<boolean> {
    const outcome: Promise<boolean> = this.#turn.then(async () => {
      const help = boxes("help").flatMap((box) => (box.checked ? box.value : []));
      const [title, language] = [field("work-title").value, field("work-language").value];
      const draft = { title, language, rules: rules(), help, tasks: edit(this.#tasks) };
      // The teacher of a live class is at an address that only their own computer knows.
      const page = part("join-link").textContent || addressOf("work/");
      try {
        this.plan = draft.tasks.length ? await call<Plan>(`${PYTHON}:plan`, draft, page) : null;
        this.#tasks = this.plan?.tasks.map((task) => task.word) ?? [];
        for (const id of ["plan", "deals", "puzzles"]) say(part(`${id}-trouble`), "");
        this.#remember(help);
        return true;
      } catch (error) {
        say(part(trouble), wordsOf(error));
        if (!this.plan) this.#tasks = [];
        return false;
      } finally {
        // A lesson ticked meanwhile keeps its tick until its own change is made.
        if (this.#turn === outcome) this.#tickLessons();
        this.#draw();
      }
    });
    this.#turn = outcome;
    return outcome;
  }

  #tickLessons(): void {
    for (const box of boxes("lesson")) box.checked = this.#tasks.includes(box.value);
  }

  #draw(): void {
    const plan = this.plan;
    const focused = document.activeElement?.closest<HTMLElement>("#plan-tasks button")?.dataset.key;
    fill(part("plan-tasks"), ...(plan?.tasks ?? []).map((task, at) => this.#item(task, at)));
    const buttons = [...part("plan-tasks").querySelectorAll("button")];
    if (focused) buttons.find((button) => button.dataset.key === focused)?.focus();
    [part("plan-empty").hidden, part("plan-ready").hidden] = [!!plan, !plan];
    say(part("plan-terms"), plan?.terms ?? "");
    say(part("link-copied"), "");
    field("link").value = part<HTMLAnchorElement>("try-link").href = plan?.link ?? "";
    const alt = tr("The link as a QR code");
    const tooLong = make(
      "p",
      { class: "classroom-soft" },
      tr("This link is too long for a QR code."),
    );
    fill(part("link-qr"), plan?.qr ? make("img", { src: plan.qr, alt }) : tooLong);
    this.changed();
  }

  #item({ word, title, remark, warning }: Plan["tasks"][number], at: number): HTMLElement {
    const lesson = boxes("lesson").find((box) => box.value === word)?.parentElement?.textContent;
    const others = (tasks: string[]) => tasks.filter((other) => other !== word);
    const raise = (tasks: string[]) => [
      ...others(tasks).slice(0, at - 1),
      word,
      ...others(tasks).slice(at - 1),
    ];
    const button = (sign: string, label: string, edit: typeof others) =>
      press(sign, () => this.#change(edit), {
        class: "classroom-sign",
        "aria-label": label,
        "data-key": sign + word,
      });
    const words = make(
      "small",
      { class: warning ? "classroom-warning" : "classroom-soft" },
      lesson ?? remark,
    );
    return make(
      "li",
      {},
      make("span", {}, make("strong", {}, title), " ", words),
      at > 0 && button("↑", tr("Move {task} up", { task: title }), raise),
      button("✕", tr("Remove {task}", { task: title }), others),
    );
  }

  #remember(help: string[]): void {
    const values = FIELDS.map((id) => field(id).value);
    thisTab.set(DRAFT, JSON.stringify({ version: 1, values, help, tasks: this.#tasks }));
  }

  #restore(): void {
    try {
      const { values, help, tasks } = parsed(thisTab.get(DRAFT));
      for (const [at, id] of FIELDS.entries()) field(id).value = values[at] ?? "";
      for (const box of boxes("help")) box.checked = help.includes(box.value);
      this.#tasks = [...tasks];
    } catch {
      // There is no draft.
    }
  }
}

function rules() {
  const [draw, passes] = [Number(field("draw").value), Number(field("passes").value)];
  return { draw, passes: passes || null, scoring: field("scoring").value || null };
}

async function offerThemes(): Promise<void> {
  const themes = await call<{ value: string; label: string }[]>(`${PYTHON}:themes`, rules());
  for (const kind of ["deals", "puzzles"]) {
    const select = part<HTMLSelectElement>(`${kind}-kind`);
    const chosen = select.value;
    const options = themes.map(({ value, label }) => make("option", { value }, label));
    fill(part(`${kind}-themes`), ...options);
    select.value = chosen;
    if (select.selectedIndex < 0) select.selectedIndex = 0;
  }
}
