/** The report, from dropped files, pasted lines and a live class: hosting/desk/marking.py. */

import { type Child, fill } from "../dom";
import { call } from "../site/python";
import { download, make, named, part, press, say, wordsOf } from "./dom";
import { mark } from "./marks";
import { type Pitfall, pitfallView, projectPitfalls } from "./projector";
import { type Listed, openReviews } from "./reviews";
import type { Progress } from "./workbook";

const PYTHON = "porch_widget.hosting.desk.marking";
const MOST_BYTES = 5_000_000;
const TYPING_MS = 400;
const SHORT_CELL = 20;

interface Game {
  number: number;
  record: string;
  won: boolean;
  result: string;
  help: string;
  helped: boolean;
}

interface Student {
  id: string;
  name: string;
  needsHelp: boolean;
  reasons: string[];
  tasks: { title: string; state: Progress; words: string; games: Game[] }[];
}

interface Grid {
  title: string;
  headings: string[];
  rows: (string | number)[][];
}

interface Found {
  titles: string[];
  badRows: { place: string; name: string; cause: string }[];
  notes: string[];
  report: {
    title: string;
    summary: string;
    studied: boolean;
    students: Student[];
    tables: Grid[];
    pitfalls: Pitfall[];
  } | null;
}

const pasted = part<HTMLTextAreaElement>("pasted");
const which = part<HTMLSelectElement>("which-report");
const hideNames = part<HTMLInputElement>("hide-names");
const progress = part<HTMLProgressElement>("report-progress");

export class Report {
  #found: Found | null = null;
  #files: string[] = [];
  #asked = 0;

  /** `liveWorks` gives what a live class's server holds. */
  constructor(private readonly liveWorks: () => Promise<string[]>) {
    let typing = 0;
    pasted.addEventListener("input", () => {
      clearTimeout(typing);
      typing = setTimeout(() => this.update(), TYPING_MS);
    });
    const chooser = part<HTMLInputElement>("files");
    chooser.addEventListener("change", async () => {
      await this.add([...(chooser.files ?? [])]);
      chooser.value = "";
    });
    which.addEventListener("change", () => this.update());
    hideNames.addEventListener("change", () => this.#draw());
    part("update-report").onclick = () => this.update();
    part("clear-report").onclick = () => this.clear();
    part("export").onclick = async () => {
      const text = await call<string>(`${PYTHON}:sheet`);
      download(this.#found?.report?.title ?? "", "csv", "text/csv", text);
    };
    part("project-pitfalls").onclick = () => projectPitfalls(this.#found?.report?.pitfalls ?? []);
  }

  async add(files: File[]): Promise<void> {
    const troubles = [];
    for (const file of files) {
      try {
        if (file.size > MOST_BYTES) throw new Error("it is larger than the limit of 5 MB");
        const bytes = await file.arrayBuffer().catch(() => {
          throw new Error("if it is a folder, drop the files that are in it");
        });
        await call(`${PYTHON}:add_file`, file.name, new Uint8Array(bytes));
        this.#files = [...new Set([...this.#files, file.name])];
      } catch (error) {
        troubles.push(`${file.name} was not read: ${wordsOf(error)}.`);
      }
    }
    say(part("files-trouble"), troubles.join(" "));
    await this.update();
    if (troubles.length) part("files-trouble").scrollIntoView({ block: "nearest" });
  }

  async clear(): Promise<void> {
    [pasted.value, this.#files] = ["", []];
    say(part("files-trouble"), "");
    await call(`${PYTHON}:forget_files`);
    await this.update();
  }

  /** With a student's id, their latest game opens as soon as the rows are there. */
  async update(student?: string): Promise<void> {
    const asked = ++this.#asked;
    const heard = (news: Found | { progress: number }) => {
      if (asked !== this.#asked) return;
      if ("progress" in news) progress.value = news.progress;
      else this.#take(news);
      if ("report" in news && student) this.#reviewLatestOf(student);
    };
    part("report").ariaBusy = "true";
    progress.removeAttribute("value");
    let trouble = "";
    try {
      const live = await this.liveWorks();
      if (asked !== this.#asked) return;
      const chosen = Math.max(which.selectedIndex, 0);
      const found = await call<Found | null>(`${PYTHON}:report`, pasted.value, live, chosen, heard);
      if (found && asked === this.#asked) this.#take(found);
    } catch (error) {
      trouble = `The report could not be made: ${wordsOf(error)}`;
    }
    if (asked !== this.#asked) return;
    say(part("report-trouble"), trouble);
    part("clear-report").hidden = !(pasted.value || this.#files.length);
    part("report").ariaBusy = "false";
  }

  #take(found: Found): void {
    this.#found = found;
    const chosen = Math.min(Math.max(which.selectedIndex, 0), found.titles.length - 1);
    fill(which, ...found.titles.map((title) => make("option", {}, title)));
    [which.selectedIndex, which.hidden] = [chosen, found.titles.length < 2];
    this.#draw();
  }

  #draw(): void {
    if (!this.#found) return;
    const { report, badRows, notes } = this.#found;
    const hidden = hideNames.checked;
    // All of these may hold names.
    part("sources").hidden = part("not-counted").hidden = hidden && !!report;
    say(part("file-names"), this.#files.length ? `Read: ${this.#files.join(", ")}` : "");
    const rows = badRows.map(({ place, name, cause }) => [place, name, cause]);
    const headings = ["where", "name", "why"];
    fill(
      part("not-counted"),
      rows.length > 0 && gridView({ title: `Not counted: ${rows.length}`, headings, rows }),
      ...notes.map((note) => make("p", { class: "site-notice" }, note)),
    );
    part("findings").hidden = !report;
    part("no-work").hidden = !!report;
    if (!report) return;
    say(part("report-title"), report.title);
    say(part("report-summary"), report.summary);
    fill(part("students"), ...report.students.map((one, at) => this.#row(one, at)));
    fill(part("tables"), ...report.tables.map(gridView));
    const [worst] = report.pitfalls;
    part("pitfall-card").hidden = !worst;
    say(part("pitfall-title"), `Where most went wrong: ${worst?.title}`);
    fill(part("pitfall"), worst && pitfallView(worst, true, !hidden));
  }

  #row(student: Student, at: number): HTMLElement {
    const tasks = student.tasks.map(({ title, state, words, games }) => {
      const tries = games.map((game) => {
        const label = `Review ${title}, try ${game.number}: ${game.result}`;
        const chip = mark(game.won ? "done" : "tried", game.result);
        const attributes = { class: "desk-chip", "aria-label": label };
        const review = press(chip, () => this.#review(game), attributes);
        return make("div", {}, review, game.helped && make("small", {}, `with ${game.help}`));
      });
      const marks: Child[] = tries.length ? tries : [mark(state, words)];
      return make(
        "li",
        {},
        make("small", {}, title),
        make("div", { class: "desk-tries" }, ...marks),
      );
    });
    return make(
      "tr",
      { "data-needs-help": student.needsHelp },
      make(
        "th",
        { scope: "row" },
        named(nameOf(student, at)),
        student.needsHelp && make("small", {}, "may need help"),
      ),
      make("td", {}, ...student.reasons.map((reason) => make("div", {}, reason))),
      make("td", {}, make("ul", { class: "desk-results" }, ...tasks)),
    );
  }

  #review(first: Game): void {
    if (document.querySelector(".desk-screen")) return;
    const games = (this.#found?.report?.students ?? []).flatMap((student, at) =>
      student.tasks.flatMap(({ title, games }) =>
        games.map((game): Listed & { game: Game } => ({
          game,
          name: nameOf(student, at),
          facts: `${title}, try ${game.number} · ${game.result} · ${game.help}`,
          record: game.record,
        })),
      ),
    );
    openReviews(
      games,
      games.findIndex(({ game }) => game === first),
    );
  }

  #reviewLatestOf(id: string): void {
    const student = this.#found?.report?.students.find((one) => one.id === id);
    const game = student?.tasks.flatMap((task) => task.games).at(-1);
    if (game) this.#review(game);
  }
}

const nameOf = (student: Student, at: number) =>
  hideNames.checked ? `Student ${at + 1}` : student.name;

function gridView({ title, headings, rows }: Grid): HTMLElement {
  const numeric = headings.map((_, at) => rows.every((row) => /^[\d…-][\d.]*$/.test(`${row[at]}`)));
  const kind = (cell: string | number, at: number) =>
    numeric[at] ? "desk-number" : `${cell}`.length > SHORT_CELL && "desk-prose";
  const line = (tag: "th" | "td", cells: (string | number)[]) =>
    make("tr", {}, ...cells.map((cell, at) => make(tag, { class: kind(cell, at) }, `${cell}`)));
  const table = make(
    "table",
    {},
    make("thead", {}, line("th", headings)),
    make("tbody", {}, ...rows.map((row) => line("td", row))),
  );
  const scroller = make(
    "div",
    { class: "desk-scroll", tabindex: 0, role: "region", "aria-label": title },
    table,
  );
  return make("section", { class: "site-card" }, make("h2", {}, title), scroller);
}
