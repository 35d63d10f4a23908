/** Who is at this computer: naming them, letting them back in by their code, and making way. */

import { onSubmit } from "../dom";
import { chosen, named, part, say, wordsOf } from "./dom";
import { randomHex, type SavedWork, type Seat } from "./saved-work";

const HERE = "porch-desk:here";
const TOO_MANY = "Too many wrong codes have been tried. Wait a minute.";
const NOT_YET = "Your code comes once this page has loaded, and has reached your class.";

export interface Door {
  live: boolean;
  /** Seats whoever has this code or line, if their work is not in this browser. Or else throws. */
  letIn(typed: string): Promise<void>;
  renamed(name: string): void;
  leaving(): void;
  /** Another tab may have saved something. */
  stirred(): void;
}

const field = part<HTMLInputElement>("name");
const tabs = new BroadcastChannel(HERE);

export class Seating {
  #seat: Seat | null = null;
  #seated = () => {};

  constructor(
    private readonly savedWork: SavedWork,
    private readonly door: Door,
  ) {
    onSubmit(part("naming"), () => this.#takeName(field.value.trim()));
    onSubmit(part("returning"), () => this.#takeCode(part<HTMLInputElement>("code").value));
    part("same").onclick = () => this.#settle();
    part("other").onclick = () => this.#makeWay(false);
    part("leave").onclick = () => this.#leave();
    part("my-code").onclick = () => chosen(["Your code"], this.#onCode(), {}, "Close");
    part("rename").onclick = () => {
      [part("naming").hidden, field.value] = [false, this.#seat?.name ?? ""];
      field.select();
    };
    say(
      part("code-help"),
      door.live
        ? "Your teacher can look it up."
        : "If you began at another computer, paste the line that Hand in gave you there.",
    );
    savedWork.watch(() => {
      if (this.#seat && savedWork.seat?.secret !== this.#seat.secret) return location.reload();
      if (this.#seat) this.draw();
      else this.#ask();
      door.stirred();
    });
    // A second tab need not ask who is here, if the first knows.
    tabs.onmessage = ({ data }) => {
      if (data === "who" && this.#seat) tabs.postMessage(this.#seat.secret);
      else if (!this.#seat && data === savedWork.seat?.secret) this.#settle();
    };
  }

  /** Ends once it is known who is here. */
  sitDown(): Promise<void> {
    return new Promise((seated) => {
      this.#seated = seated;
      this.#ask();
      if (!this.savedWork.seat) field.focus();
    });
  }

  draw(): void {
    const name = this.savedWork.seat?.name ?? "";
    if (part("whose").textContent !== name) part("whose").replaceChildren(named(name));
  }

  #ask(): void {
    const seat = this.savedWork.seat;
    part("asking").hidden = !seat;
    part("naming").hidden = part("returning").hidden = !!seat;
    if (!seat) return;
    part("asked").replaceChildren(named(seat.name));
    if (inThisTab() === seat.secret) this.#settle();
    else tabs.postMessage("who");
  }

  #settle(): void {
    this.#seat = this.savedWork.seat;
    inThisTab(this.#seat?.secret);
    for (const id of ["asking", "naming", "returning"]) part(id).hidden = true;
    part("who").hidden = false;
    this.draw();
    this.#seated();
  }

  async #takeName(name: string): Promise<void> {
    // An invisible name would leave nothing after tidying.
    if (!/[\p{L}\p{N}\p{S}]/u.test(name)) return field.select();
    const [savedWork, old] = [this.savedWork, this.#seat && this.savedWork.seat];
    if (old && old.name.toLowerCase() !== name.toLowerCase() && savedWork.works().length) {
      const words = ["It was done under the name ", named(old.name), "."];
      const answers = { mine: "Yes, only my name changes", other: "No, I am somebody else" };
      const answer = await chosen(["Is this your own work, ", named(name), "?"], words, answers);
      if (answer === "other") this.#makeWay(false, name);
      if (answer !== "mine") return;
    }
    const left = old ? undefined : savedWork.leftOpenBy(name);
    if (left) {
      const answers = { mine: "Yes, go on with it", other: "No, start afresh" };
      const words = ["Somebody of that name began this work at this computer."];
      const answer = await chosen(["Was that you, ", named(name), "?"], words, answers);
      if (!answer) return;
      if (answer === "mine" && savedWork.bringBack(left)) return this.#settle();
    }
    savedWork.seat = old ? { ...old, name, renamed: true } : newSeat(name, this.door.live);
    this.#settle();
    this.door.renamed(name);
  }

  async #takeCode(typed: string): Promise<void> {
    if (part("returning").ariaBusy === "true") return;
    part("returning").ariaBusy = "true";
    try {
      if (!this.savedWork.mayGuess()) throw new Error(TOO_MANY);
      if (!this.savedWork.bringBack(typed)) await this.door.letIn(typed);
      this.savedWork.forgetGuesses();
      this.#settle();
    } catch (error) {
      say(part("code-trouble"), wordsOf(error));
    }
    part("returning").ariaBusy = "false";
  }

  #onCode(): (string | HTMLElement)[] {
    const code = this.savedWork.seat?.code;
    if (!code) return [NOT_YET];
    const where = this.door.live
      ? "With it you can go on at any computer. Your teacher can look it up."
      : "With it you can go on at this computer. For another, take your line from Hand in.";
    const shown = Object.assign(named(code), { className: "desk-code" });
    return [shown, ` Write it down, and keep it to yourself. ${where}`];
  }

  async #leave(): Promise<void> {
    const { savedWork, door } = this;
    const unsent =
      " Some of your work has not reached your teacher. It will go by itself while this page is open.";
    const words = [...this.#onCode(), door.live && !savedWork.isAllSent ? unsent : ""];
    const answers = { leave: "Leave", ...(!door.live && { erase: "Erase my work here" }) };
    const answer = await chosen(["Leave this computer to somebody else?"], words, answers);
    if (answer === "erase") savedWork.clearSeat();
    if (answer) this.#makeWay(true);
  }

  /** Whoever had no chance to note their code, and cannot ask for it, may come back by name. */
  #makeWay(toldOfCode: boolean, next?: string): void {
    const { savedWork, door } = this;
    const known = (toldOfCode && savedWork.seat?.code) || door.live || savedWork.seat?.handedIn;
    door.leaving();
    if (door.live && savedWork.isAllSent) savedWork.clearSeat();
    else savedWork.putAway(!known || !savedWork.seat?.code);
    if (next) savedWork.seat = newSeat(next, door.live);
    inThisTab(savedWork.seat?.secret);
    history.replaceState(null, "");
    location.reload();
  }
}

/** In a live class the server gives the sitting its id. */
export function newSeat(name: string, live: boolean): Seat {
  return { name, secret: randomHex(16), student: live ? undefined : randomHex(8) };
}

/** The secret of whoever has sat at this tab, which a reload keeps. */
function inThisTab(secret?: string): string | null {
  try {
    if (secret) sessionStorage.setItem(HERE, secret);
    return sessionStorage.getItem(HERE);
  } catch {
    return null;
  }
}
