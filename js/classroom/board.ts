/**
 * The live board: hosting/classroom/live_class.py makes it, and this asks for it four times a
 * second.
 */

import { fill, make, part, say, whenChanged } from "../dom";
import { locale, sentences, tr, trIn, trNodes, trPlural } from "../words";
import { ask, pause, Refusal } from "./api";
import { chosen, named, nameList, press, wordsOf } from "./dialogs";
import { invite } from "./invitation";
import { mark } from "./marks";
import type { Progress } from "./workbook";

const EVERY_MS = 250;

const unreachable = () => tr("The class's server cannot be reached. Is porch class still running?");

/** The word for one student, and for a count of students, in the order of the summary. */
const STATUSES = {
  stuck: {
    word: () => trIn("a student's status", "stuck"),
    // Translators: a number of students.
    counted: (count: number) => trPlural("{count} stuck", "{count} stuck", count),
  },
  idle: {
    word: () => trIn("a student's status", "idle"),
    // Translators: a number of students.
    counted: (count: number) => trPlural("{count} idle", "{count} idle", count),
  },
  away: {
    word: () => trIn("a student's status", "away"),
    // Translators: a number of students.
    counted: (count: number) => trPlural("{count} away", "{count} away", count),
  },
  waiting: {
    word: () => trIn("a student's status", "waiting"),
    // Translators: a number of students.
    counted: (count: number) => trPlural("{count} waiting", "{count} waiting", count),
  },
  working: {
    word: () => trIn("a student's status", "working"),
    // Translators: a number of students.
    counted: (count: number) => trPlural("{count} working", "{count} working", count),
  },
  finished: {
    word: () => trIn("a student's status", "finished"),
    // Translators: a number of students.
    counted: (count: number) => trPlural("{count} finished", "{count} finished", count),
  },
  "handed-in": {
    word: () => trIn("a student's status", "handed in"),
    // Translators: a number of students.
    counted: (count: number) => trPlural("{count} handed in", "{count} handed in", count),
  },
};

interface Student {
  id: string;
  name: string;
  code: string;
  /** Other names under which they have worked. */
  formerly: string[];
}

export interface Person extends Student {
  browsers: string[];
  /** The ids of the assignments that they have work on. */
  begun: string[];
}

/** All that the report needs of a live class. */
export interface Holdings {
  works: string[];
  people: { students: Person[]; removed: string[] };
}

export const NOBODY: Holdings = { works: [], people: { students: [], removed: [] } };

interface Listeners {
  changed(): void;
  review(name: string): void;
  open(name: string): void;
  erased(): void;
}

interface Row extends Student {
  status: keyof typeof STATUSES;
  why: string;
  at?: number;
  marks: [Progress, string, number][];
}

interface State {
  class: string;
  locked: boolean;
  unsaved: boolean;
  assignments: { id: string; title: string; query: string }[];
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
  #holdings = NOBODY;
  readonly #rows = new Map<string, { root: HTMLElement; draw: (row: Row) => void }>();

  constructor(
    private readonly key: string,
    private readonly on: Listeners,
  ) {
    which.onchange = () => {
      this.#earlier = which.selectedIndex ? which.value : "";
    };
    lock.onchange = () => this.#order({ lock: lock.checked });
    const codes = part<HTMLInputElement>("show-codes");
    codes.onchange = () => part("board-table").toggleAttribute("data-codes", codes.checked);
    part("erase").onclick = () => this.#erase();
    const sameNetwork = trNodes(
      "See that they are on the same network as this computer, and type {http}, not {https}.",
      { http: make("code", {}, "http://"), https: make("code", {}, "https://") },
    );
    fill(part("same-network"), ...sameNetwork);
  }

  /** The query of the assignment that is set. Unlike its id, that has its language. */
  get set(): string | undefined {
    return this.#state?.assignments.at(-1)?.query;
  }

  get showing(): string {
    return this.#state?.showing ?? "";
  }

  /** If the server is down the board says so, and pasted lines must still be read. */
  async holdings(): Promise<Holdings> {
    const [works, people] = await Promise.all([
      ask<string[]>("works", this.key).catch(() => this.#holdings.works),
      ask<Holdings["people"]>("students", this.key).catch(() => this.#holdings.people),
    ]);
    this.#holdings = { works, people };
    return this.#holdings;
  }

  /** Gives an order, and throws words for the teacher if it may not have been carried out. */
  async send(order: object): Promise<void> {
    this.#orders++;
    try {
      await ask("board", this.key, order);
      this.#orders++;
      await this.#look();
    } catch (error) {
      throw error instanceof Refusal
        ? error
        : new Error(sentences(tr("That may not have been done."), unreachable()));
    }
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
        say(part("board-trouble"), error instanceof Refusal ? error.message : unreachable());
        if (error instanceof Refusal) return;
      }
    }
  }

  async #look(): Promise<void> {
    const orders = this.#orders;
    const state = await ask<State>(`board?assignment=${this.#earlier}`, this.key);
    // An answer from before the teacher's latest order would seem to undo it.
    if (orders !== this.#orders) return;
    if (this.#state && this.#state.class !== state.class) {
      this.#holdings = NOBODY;
      this.on.erased();
    }
    this.#state = state;
    say(
      part("board-trouble"),
      state.unsaved
        ? tr("Work is not being saved: the disk refuses. Students' pages keep it and send again.")
        : "",
    );
    lock.checked = state.locked;
    part("nothing-set").hidden = !!state.showing;
    this.#drawHead({ assignments: state.assignments, showing: state.showing, tasks: state.tasks });
    this.#drawRows(state.students);
    this.on.changed();
  }

  async #order(order: object): Promise<boolean> {
    const trouble = await this.send(order).then(() => "", wordsOf);
    say(part("order-trouble"), trouble);
    return !trouble;
  }

  async #erase(): Promise<void> {
    const id = this.#state?.class;
    const words = tr(
      "Every name, all work and all assignments are erased from this computer for good, and from each student's browser when it next reaches the class. Export the report first if you want it.",
    );
    if (
      id &&
      (await chosen([tr("Erase the class?")], [words], { erase: tr("Erase everything") }))
    ) {
      this.#order({ erase: id });
    }
  }

  /** A row may look empty, and yet hold other weeks' work. */
  async #remove({ id, name }: Row): Promise<void> {
    const [{ people }, showing] = [await this.holdings(), this.showing];
    if (document.querySelector("dialog[open]")) return;
    const begun = people.students.find((one) => one.id === id)?.begun ?? [];
    const kept = (this.#state?.assignments ?? [])
      .filter((one) => one.id !== showing && begun.includes(one.id))
      .map((one) => one.title || tr("Untitled"));
    const words = kept.length
      ? sentences(
          // Translators: {titles} are the titles of other assignments.
          tr("Any work of theirs on this assignment is erased. That on {titles} is kept.", {
            titles: nameList().format(kept),
          }),
          tr(
            "If they are on the board twice, merge them instead, with the button beside this one.",
          ),
        )
      : tr("Their name and all their work are erased from this computer.");
    const answers = {
      remove: tr("Remove"),
      ...(kept.length > 0 && { erase: tr("Erase all their work") }),
    };
    const answer = await chosen(trNodes("Remove {name}?", { name: named(name) }), [words], answers);
    if (answer) this.#order({ remove: id, only: answer === "remove" && showing });
  }

  readonly #drawHead = whenChanged((head: Pick<State, "assignments" | "showing" | "tasks">) => {
    const options = [...head.assignments].reverse().map(({ id, title }, at) => {
      const shown = title || tr("Untitled");
      // Translators: marks the assignment that the class has been given now.
      const words = at ? shown : tr("{title} (set now)", { title: shown });
      return make("option", { value: id, selected: id === head.showing }, words);
    });
    fill(which, ...options);
    which.hidden = options.length < 2;
    say(
      part("board-title"),
      head.assignments.find(({ id }) => id === head.showing)?.title || tr("The class"),
    );
    const headings = [tr("Student"), tr("Now"), ...head.tasks].map((words) =>
      make("th", {}, words),
    );
    fill(part("board-head"), ...headings, make("td"));
  });

  /** Rows keep their places and their buttons, so that none moves from under a click. */
  #drawRows(students: Row[]): void {
    const body = part("board-rows");
    const sorted = [...students].sort((a, b) => a.name.localeCompare(b.name, locale()));
    const present = new Set(students.map(({ id }) => id));
    for (const [id, { root }] of this.#rows) {
      if (!present.has(id) && this.#rows.delete(id)) root.remove();
    }
    for (const [at, student] of sorted.entries()) {
      const row = this.#rows.get(student.id) ?? this.#newRow(student);
      row.draw(student);
      if (body.children[at] !== row.root) body.insertBefore(row.root, body.children[at] ?? null);
    }
    const counts = Object.entries(STATUSES).flatMap(([status, { counted }]) => {
      const count = students.filter((student) => student.status === status).length;
      return count ? counted(count) : [];
    });
    // Translators: a number of students.
    const joined = students.length
      ? trPlural("{count} joined", "{count} joined", students.length)
      : tr("Nobody has joined yet");
    say(part("board-summary"), [joined, ...counts].join(" · "));
    part("board-table").hidden = !students.length;
  }

  #newRow(first: Row) {
    let latest = first;
    const name = press("", () => this.on.review(latest.name), { class: "classroom-name" });
    const remove = press("✕", () => this.#remove(latest), { class: "classroom-sign" });
    const more = press("⋯", () => this.on.open(latest.name), { class: "classroom-sign" });
    const [code, was] = [make("small", { class: "classroom-code" }), make("small")];
    const head = make("th", { scope: "row" }, name, was, code);
    const tail = make("td", { class: "classroom-signs" }, more, remove);
    const root = make("tr", {}, head, tail);
    const draw = whenChanged((student: Row) => {
      if (!name.firstChild || student.name !== latest.name) fill(name, named(student.name));
      latest = student;
      remove.ariaLabel = tr("Remove {name}", { name: student.name });
      more.ariaLabel = more.title = tr("Code, name and work of {name}", { name: student.name });
      say(code, student.code);
      const names = nameList().format(student.formerly);
      // Translators: under a student's name, the names that they had before.
      say(was, names && tr("was {names}", { names }));
      root.dataset.status = student.status;
      const now = [
        make("strong", {}, STATUSES[student.status].word()),
        " ",
        make("small", {}, student.why),
      ];
      const marks = student.marks.map((one, at) =>
        make("td", { "aria-current": at === student.at && "step" }, mark(...one)),
      );
      while (head.nextSibling !== tail) head.nextSibling?.remove();
      head.after(make("td", { class: "classroom-now" }, ...now), ...marks);
    });
    this.#rows.set(first.id, { root, draw });
    return { root, draw };
  }
}
