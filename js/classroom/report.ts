/**
 * The report, from dropped files, pasted lines and a live class: hosting/classroom/report_page.py.
 */

import { type Child, fill, make, part, say } from "../dom";
import { download, fileName } from "../download";
import { call } from "../site/python";
import { locale, sentences, tr, trIn, trPlural } from "../words";
import { type Board, NOBODY, type Person } from "./board";
import { named, nameList, press, wordsOf } from "./dialogs";
import type { Named } from "./dropped";
import { mark } from "./marks";
import { type CommonMistake, commonMistakeView, projectCommonMistakes } from "./projector";
import { type Listed, openReviews } from "./reviews";
import { showStudent } from "./student-dialog";
import type { Progress } from "./workbook";

const PYTHON = "porch_widget.hosting.classroom.report_page";
/** As in classroom/reading/files.py. */
const [LARGEST_FILE, MOST_BYTES, MOST_FILES] = [20_000_000, 50_000_000, 2000];
const FILES_NAMED = 5;
const TYPING_MS = 400;
const LONGEST_TYPED = 20;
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
  name: string;
  /** The record of the game that they played last. */
  last?: string | null;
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
  choices: [key: string, title: string][];
  showing: string;
  badRows: { place: string; name: string; cause: string }[];
  notes: string[];
  report: {
    title: string;
    summary: string;
    students: Student[];
    tables: Grid[];
    commonMistakes: CommonMistake[];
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
  /** The key of the report that the teacher has asked for, if any. */
  #chosen = "";

  constructor(private readonly board: Board | null) {
    let [typing, length] = [0, 0];
    pasted.addEventListener("input", () => {
      clearTimeout(typing);
      const isPaste = pasted.value.length - length > LONGEST_TYPED;
      length = pasted.value.length;
      typing = setTimeout(() => this.update(), isPaste ? 0 : TYPING_MS);
    });
    for (const chooser of ["files", "folder"].map(part<HTMLInputElement>)) {
      chooser.addEventListener("change", async () => {
        const files = [...(chooser.files ?? [])];
        await this.add(files.map((file) => [file.webkitRelativePath || file.name, file]));
        chooser.value = "";
      });
    }
    which.addEventListener("change", () => {
      this.#chosen = which.value;
      this.update();
    });
    hideNames.addEventListener("change", () => this.#draw());
    part("update-report").onclick = () => this.update();
    part("clear-report").onclick = () => this.clear();
    part("export").onclick = async ({ detail }) => {
      if (detail > 1) return;
      const [title, text] = await call<[string, string]>(`${PYTHON}:sheet`);
      download(fileName(title, "csv"), "text/csv", text);
    };
    part("project-common-mistakes").onclick = () =>
      projectCommonMistakes(this.#found?.report?.commonMistakes ?? []);
  }

  async add(files: Named[]): Promise<void> {
    const troubles: string[] = [];
    const readable = files.filter(([, file]) => file.size <= LARGEST_FILE);
    const size = readable.reduce((sum, [, file]) => sum + file.size, 0);
    const isTooMuch = files.length > MOST_FILES || size > MOST_BYTES;
    if (isTooMuch)
      troubles.push(tr("Nothing was read: the limit is 2,000 files, and 50 MB in all."));
    for (const [path, file] of isTooMuch
      ? []
      : files.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))) {
      if (file.size > LARGEST_FILE) {
        troubles.push(
          tr("{file} was not read: it is larger than the limit of 20 MB.", { file: path }),
        );
        continue;
      }
      try {
        await call(`${PYTHON}:add_file`, path, new Uint8Array(await file.arrayBuffer()));
        this.#files = [...new Set([...this.#files, path])];
      } catch (error) {
        // Translators: {reason} is a whole sentence, with no capital or full stop.
        troubles.push(tr("{file} was not read: {reason}.", { file: path, reason: wordsOf(error) }));
      }
    }
    say(part("files-trouble"), sentences(...troubles));
    await this.update();
    if (troubles.length) part("files-trouble").scrollIntoView({ block: "nearest" });
  }

  async clear(): Promise<void> {
    [pasted.value, this.#files] = ["", []];
    say(part("files-trouble"), "");
    await call(`${PYTHON}:forget_files`);
    await this.update();
  }

  /** Shows a student's code, and lets the teacher rename, merge or split them. */
  async openStudent(name: string): Promise<void> {
    await showStudent(name, await this.#gather(), this.board);
    if (!part("report-section").hidden) await this.update();
  }

  /** Loads what a report needs, while the teacher goes for their file. */
  prepare(): void {
    this.#gather().catch(() => {});
  }

  /** The report on what the board shows. With a student's name, their last game opens over it. */
  followBoard(student?: string): void {
    this.#chosen = "";
    this.update(student);
  }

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
      await this.#gather();
      if (asked !== this.#asked) return;
      const chosen = this.#chosen || (this.board?.showing ?? "");
      const found = await call<Found | null>(`${PYTHON}:report`, chosen, heard);
      if (found && asked === this.#asked) this.#take(found);
    } catch (error) {
      trouble = tr("The report could not be made: {reason}", { reason: wordsOf(error) });
    }
    if (asked !== this.#asked) return;
    say(part("report-trouble"), trouble);
    part("clear-report").hidden = !(pasted.value || this.#files.length);
    part("report").ariaBusy = "false";
  }

  async #gather(): Promise<Person[]> {
    const { works, people } = (await this.board?.holdings()) ?? NOBODY;
    await call(`${PYTHON}:gather`, pasted.value, works, people);
    return people.students;
  }

  #take(found: Found): void {
    this.#found = found;
    fill(which, ...found.choices.map(([value, title]) => make("option", { value }, title)));
    [which.value, which.hidden] = [found.showing, found.choices.length < 2];
    this.#draw();
  }

  #draw(): void {
    if (!this.#found) return;
    const { report, badRows, notes } = this.#found;
    const hidden = hideNames.checked;
    // All of these may hold names.
    part("sources").hidden = part("not-counted").hidden = hidden && !!report;
    const count = this.#files.length;
    const files =
      count > FILES_NAMED
        ? trPlural("{count} file", "{count} files", count)
        : nameList().format(this.#files);
    // Translators: {files} are the names of the files that have been read, or "7 files".
    say(part("file-names"), files && tr("Read: {files}", { files }));
    const rows = badRows.map(({ place, name, cause }) => [place, name, cause]);
    const headings = [
      trIn("column heading", "where"),
      trIn("column heading", "name"),
      trIn("column heading", "why"),
    ];
    // Translators: a number of lines or files that gave no work.
    const title = tr("Not counted: {count}", { count: rows.length });
    fill(
      part("not-counted"),
      rows.length > 0 && gridView({ title, headings, rows }),
      ...notes.map((note) => make("p", { class: "site-notice" }, note)),
    );
    part("findings").hidden = !report;
    part("no-work").hidden = !!report;
    if (!report) return;
    say(part("report-title"), report.title);
    say(part("report-summary"), report.summary);
    fill(part("students"), ...report.students.map((one, at) => this.#row(one, at)));
    fill(part("tables"), ...report.tables.map(gridView));
    const [worst] = report.commonMistakes;
    part("common-mistake-card").hidden = !worst;
    say(
      part("common-mistake-title"),
      tr("Where most went wrong: {task}", { task: worst?.title ?? "" }),
    );
    fill(part("common-mistake"), worst && commonMistakeView(worst, true, !hidden));
  }

  #row(student: Student, at: number): HTMLElement {
    const tasks = student.tasks.map(({ title, state, words, games }) => {
      const tries = games.map((game) => {
        // Translators: a button's label, as in "Review Deal 217, try 2: 14 home".
        const label = tr("Review {task}, try {number}: {result}", {
          task: title,
          number: game.number,
          result: game.result,
        });
        const chip = mark(game.won ? "done" : "tried", game.result);
        const attributes = { class: "classroom-chip", "aria-label": label };
        const review = press(chip, () => this.#review(game), attributes);
        // Translators: {help} is the help that was used, such as "2 hints, 1 undo".
        const help = tr("with {help}", { help: game.help });
        return make("div", {}, review, game.helped && make("small", {}, help));
      });
      const marks: Child[] = tries.length ? tries : [mark(state, words)];
      return make(
        "li",
        {},
        make("small", {}, title),
        make("div", { class: "classroom-tries" }, ...marks),
      );
    });
    const label = tr("Code, name and work of {name}", { name: student.name });
    const sign = { class: "classroom-sign", "aria-label": label, title: label };
    return make(
      "tr",
      { "data-needs-help": student.needsHelp },
      make(
        "th",
        { scope: "row" },
        !hideNames.checked && press("⋯", () => this.openStudent(student.name), sign),
        named(nameOf(student, at)),
        student.needsHelp && make("small", {}, tr("may need help")),
      ),
      make("td", {}, ...student.reasons.map((reason) => make("div", {}, reason))),
      make("td", {}, make("ul", { class: "classroom-results" }, ...tasks)),
    );
  }

  #review(first: Game): void {
    if (document.querySelector(".classroom-screen")) return;
    const games = (this.#found?.report?.students ?? []).flatMap((student, at) =>
      student.tasks.flatMap(({ title, games }) =>
        games.map((game): Listed & { game: Game } => ({
          game,
          name: nameOf(student, at),
          facts: [
            tr("{task}, try {number}", { task: title, number: game.number }),
            game.result,
            game.help,
          ].join(" · "),
          record: game.record,
        })),
      ),
    );
    openReviews(
      games,
      games.findIndex(({ game }) => game === first),
    );
  }

  #reviewLatestOf(name: string): void {
    const student = this.#found?.report?.students.find((one) => one.name === name);
    const game = student?.tasks
      .flatMap((task) => task.games)
      .find((one) => one.record === student.last);
    if (game) this.#review(game);
  }
}

const nameOf = (student: Student, at: number) =>
  hideNames.checked ? tr("Student {number}", { number: at + 1 }) : student.name;

/** Not in thousands, since it may be a deal's number. */
const written = (cell: string | number) =>
  typeof cell === "number" ? cell.toLocaleString(locale(), { useGrouping: false }) : `${cell}`;

function gridView({ title, headings, rows }: Grid): HTMLElement {
  const numeric = headings.map((_, at) =>
    rows.every((row) => /^([\d…-][\d.,\u00a0\u202f]*%?)?$/.test(`${row[at]}`)),
  );
  const kind = (cell: string | number, at: number) =>
    numeric[at] ? "classroom-number" : `${cell}`.length > SHORT_CELL && "classroom-prose";
  const line = (tag: "th" | "td", cells: (string | number)[]) =>
    make("tr", {}, ...cells.map((cell, at) => make(tag, { class: kind(cell, at) }, written(cell))));
  const table = make(
    "table",
    {},
    make("thead", {}, line("th", headings)),
    make("tbody", {}, ...rows.map((row) => line("td", row))),
  );
  const scroller = make(
    "div",
    { class: "classroom-scroll", tabindex: 0, role: "region", "aria-label": title },
    table,
  );
  return make("section", { class: "site-card" }, make("h2", {}, title), scroller);
}
