/** A student's open assignment. student_page.py makes each state, and `SavedWork` keeps it. */

import { call } from "../site/python";
import type { Identity, SavedWork } from "./saved-work";

const PYTHON = "porch_widget.hosting.classroom.student_page";

export type Progress = "new" | "open" | "tried" | "done";

export interface Task {
  kind: "deal" | "puzzle" | "lesson";
  name: string;
  title: string;
  state: Progress;
  words: string;
  share: number;
  finished: boolean;
  /** In a lesson, the places of the exercises that are done. */
  right: number[];
}

export interface State {
  text: string;
  revision: number;
  handedIn: boolean;
  code: string;
  title: string;
  terms: string;
  tasks: Task[];
}

export const wakePython = () => call(`${PYTHON}:wake`);

export const describe = (query: string) =>
  call<{ id: string; title: string; language: string | null }>(`${PYTHON}:describe`, query);

export const describeLine = (line: string, query: string) =>
  call<{ name: string; code: string; text: string }>(`${PYTHON}:describe_line`, line, query);

export class Workbook {
  state!: State;

  private constructor(
    private readonly id: string,
    private readonly savedWork: SavedWork,
    private readonly identity: Identity,
    private readonly changed: () => void,
  ) {}

  static async open(query: string, savedWork: SavedWork, identity: Identity, changed: () => void) {
    const { id } = await describe(query);
    const book = new Workbook(id, savedWork, identity, changed);
    const [saved, keep] = [savedWork.work(id)?.text ?? null, (state: State) => book.#keep(state)];
    book.state = await call(`${PYTHON}:begin`, query, identity.student, identity.name, saved, keep);
    return book;
  }

  /** The id of the task's table, or null for a lesson. */
  openTask = (index: number) => this.#ask<string | null>("open_task", index);
  closeTask = () => this.#ask("close_task");
  read = (right: number[], of: number, ticked: boolean, responses: unknown[] = []) =>
    this.#ask("read", right, of, ticked, responses);
  takeIn = (others: string[]) => others.length && this.#ask("take_in", others);
  rename = (name: string) => this.#ask("rename", name);
  handIn = () => this.#ask<string>("hand_in");

  /** Takes up what another tab has saved. */
  async catchUp(): Promise<void> {
    const saved = this.savedWork.work(this.id);
    if (!saved || saved.text === this.state.text) return;
    this.state = await this.#ask("adopt", saved.text);
    this.changed();
  }

  #keep(state: State): void {
    // Another tab has erased this student, and a move on its way must not bring them back.
    if (this.savedWork.identity?.secret !== this.identity.secret) return;
    this.state = state;
    if (this.savedWork.keep({ id: this.id, ...state })) this.changed();
    else this.catchUp();
  }

  #ask<Result>(method: string, ...values: unknown[]): Promise<Result> {
    return call(`${PYTHON}:ask`, method, ...values);
  }
}
