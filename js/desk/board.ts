/** The live board: hosting/desk/roll.py makes it, and this asks for it twice a second. */

import { fill, whenChanged } from "../dom";
import { ask, pause, Refusal } from "./api";
import { confirmed, make, named, part, press, say, wordsOf } from "./dom";
import { mark } from "./marks";
import { projectLink } from "./projector";
import type { Progress } from "./workbook";

const EVERY_MS = 500;
const UNREACHABLE = "The class's server cannot be reached. Is porch class still running?";
const UNSAVED =
  "Work is not being saved: the disk refuses. Students' pages keep it and send again.";
/** In the order of the summary. */
const STATUSES = {
  stuck: "stuck",
  idle: "idle",
  away: "away",
  waiting: "waiting",
  working: "working",
  finished: "finished",
  "handed-in": "handed in",
};

interface Row {
  id: string;
  name: string;
  status: keyof typeof STATUSES;
  why: string;
  at?: number;
  marks: [Progress, string, number][];
}

interface State {
  class: string;
  locked: boolean;
  unsaved: boolean;
  assignments: { id: string; title: string }[];
  showing: string | null;
  tasks: string[];
  students: Row[];
}

const which = part<HTMLSelectElement>("which-work");
const lock = part<HTMLInputElement>("lock");

export class Board {
  #state: State | undefined;
  /** An earlier assignment that the teacher is looking at. */
  #earlier = "";
  #orders = 0;
  #works: string[] = [];
  readonly #rows = new Map<string, { root: HTMLElement; draw: (row: Row) => void }>();

  constructor(
    private readonly key: string,
    private readonly on: { changed(): void; review(id: string): void; erased(): void },
  ) {
    which.onchange = () => {
      this.#earlier = which.selectedIndex ? which.value : "";
    };
    lock.onchange = () => this.#order({ lock: lock.checked });
    part("erase").onclick = () => this.#erase();
  }

  /** The id of the assignment that is set. */
  get set(): string | undefined {
    return this.#state?.assignments.at(-1)?.id;
  }

  /** If the server is down the board says so, and pasted lines must still be read. */
  async works(): Promise<string[]> {
    const asked = ask<string[]>(`works?assignment=${this.#earlier}`, this.key);
    this.#works = await asked.catch(() => this.#works);
    return this.#works;
  }

  setWork(query: string): Promise<boolean> {
    this.#earlier = "";
    return this.#order({ set: query });
  }

  /** Ends only if the key is refused. */
  async run(): Promise<void> {
    for (let invited = false; ; await pause(EVERY_MS)) {
      try {
        await this.#look();
        if (!invited) invite(await ask("invitation", this.key));
        invited = true;
      } catch (error) {
        say(part("board-trouble"), error instanceof Refusal ? error.message : UNREACHABLE);
        if (error instanceof Refusal) return;
      }
    }
  }

  async #look(): Promise<void> {
    const orders = this.#orders;
    const state = await ask<State>(`board?assignment=${this.#earlier}`, this.key);
    // An answer from before the teacher's latest order would seem to undo it.
    if (orders !== this.#orders) return;
    this.#state = state;
    say(part("board-trouble"), state.unsaved ? UNSAVED : "");
    lock.checked = state.locked;
    part("nothing-set").hidden = !!state.showing;
    this.#drawHead({ assignments: state.assignments, showing: state.showing, tasks: state.tasks });
    this.#drawRows(state.students);
    this.on.changed();
  }

  async #order(order: object): Promise<boolean> {
    this.#orders++;
    try {
      await ask("board", this.key, order);
      this.#orders++;
      await this.#look();
      say(part("order-trouble"), "");
      return true;
    } catch (error) {
      const cause = error instanceof Refusal ? wordsOf(error) : UNREACHABLE;
      say(part("order-trouble"), `That may not have been done. ${cause}`);
      return false;
    }
  }

  async #erase(): Promise<void> {
    const id = this.#state?.class;
    const words =
      "Every name, all work and all assignments are erased from this computer for good, and from " +
      "each student's browser when it next reaches the class. Export the report first if you want it.";
    if (id && (await confirmed(["Erase the class?"], words, "Erase everything"))) {
      this.#works = [];
      if (await this.#order({ erase: id })) this.on.erased();
    }
  }

  async #remove({ id, name }: Row): Promise<void> {
    const words = "Their name and all their work are erased from this computer.";
    if (await confirmed(["Remove ", named(name), "?"], words, "Remove"))
      this.#order({ remove: id });
  }

  readonly #drawHead = whenChanged((head: Pick<State, "assignments" | "showing" | "tasks">) => {
    const options = [...head.assignments].reverse().map(({ id, title }, at) => {
      const words = `${title || "Untitled"}${at ? "" : " (set now)"}`;
      return make("option", { value: id, selected: id === head.showing }, words);
    });
    fill(which, ...options);
    which.hidden = options.length < 2;
    say(
      part("board-title"),
      head.assignments.find(({ id }) => id === head.showing)?.title || "The class",
    );
    const headings = ["Student", "Now", ...head.tasks].map((words) => make("th", {}, words));
    fill(part("board-head"), ...headings, make("td"));
  });

  /** Rows keep their places and their buttons, so that none moves from under a click. */
  #drawRows(students: Row[]): void {
    const body = part("board-rows");
    const sorted = [...students].sort((a, b) => a.name.localeCompare(b.name));
    const present = new Set(students.map(({ id }) => id));
    for (const [id, { root }] of this.#rows) {
      if (!present.has(id) && this.#rows.delete(id)) root.remove();
    }
    for (const [at, student] of sorted.entries()) {
      const row = this.#rows.get(student.id) ?? this.#newRow(student);
      row.draw(student);
      if (body.children[at] !== row.root) body.insertBefore(row.root, body.children[at] ?? null);
    }
    const counts = Object.entries(STATUSES).flatMap(([status, words]) => {
      const count = students.filter((student) => student.status === status).length;
      return count ? `${count} ${words}` : [];
    });
    const joined = students.length ? `${students.length} joined` : "Nobody has joined yet";
    say(part("board-summary"), [joined, ...counts].join(" · "));
    part("board-table").hidden = !students.length;
  }

  #newRow(first: Row) {
    let latest = first;
    const name = press("", () => this.on.review(first.id), { class: "desk-name" });
    const remove = press("✕", () => this.#remove(latest), { class: "desk-sign" });
    const [head, tail] = [make("th", { scope: "row" }, name), make("td", {}, remove)];
    const root = make("tr", {}, head, tail);
    const draw = whenChanged((student: Row) => {
      if (!name.firstChild || student.name !== latest.name) fill(name, named(student.name));
      latest = student;
      remove.ariaLabel = `Remove ${student.name}`;
      root.dataset.status = student.status;
      const now = [
        make("strong", {}, STATUSES[student.status]),
        " ",
        make("small", {}, student.why),
      ];
      const marks = student.marks.map((one, at) =>
        make("td", { "aria-current": at === student.at && "step" }, mark(...one)),
      );
      while (head.nextSibling !== tail) head.nextSibling?.remove();
      head.after(make("td", { class: "desk-now" }, ...now), ...marks);
    });
    this.#rows.set(first.id, { root, draw });
    return { root, draw };
  }
}

function invite([first, ...others]: { link: string; qr: string | null }[]): void {
  if (!first) return;
  say(part("join-link"), first.link);
  const local = /^(127\.|localhost$|\[::1\]$)/.test(new URL(first.link).hostname);
  const elsewhere = others.length
    ? `On other networks: ${others.map((one) => one.link).join(", ")}`
    : "";
  const alone = "Only this computer can join. For a room, start porch class with --host 0.0.0.0";
  say(part("join-remark"), local ? alone : elsewhere);
  fill(part("join-qr"), first.qr && make("img", { src: first.qr, alt: "The link as a QR code" }));
  part("project-join").onclick = () => projectLink("Join the class", first.link, first.qr);
}
