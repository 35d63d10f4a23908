/** Who is at this computer: naming them, letting them back in by their code, and making way. */

import { fill, make, onSubmit, part, say, whenChanged } from "../dom";
import { locale, sentences, tr, trIn, trNodes } from "../words";
import { chosen, named, wordsOf } from "./dialogs";
import { type Identity, randomHex, type SavedWork, thisTab } from "./saved-work";

/** In this tab: the secret of whoever is using it. */
const HERE = "here";

export interface Door {
  live: boolean;
  /** Lets in whoever has this code or line, if their work is not in this browser. Or else throws. */
  letIn(typed: string): Promise<void>;
  renamed(name: string): void;
  leaving(): void;
  /** Another tab may have saved something. */
  stirred(): void;
}

const field = part<HTMLInputElement>("name");
const tabs = new BroadcastChannel(thisTab.prefix + HERE);

export class SignIn {
  #identity: Identity | null = null;
  #signedIn = () => {};

  constructor(
    private readonly savedWork: SavedWork,
    private readonly door: Door,
  ) {
    onSubmit(part("naming"), () => this.#takeName(field.value.trim()));
    onSubmit(part("returning"), () => this.#takeCode(part<HTMLInputElement>("code").value));
    part("same").onclick = () => this.#settle();
    part("other").onclick = () => this.#makeWay(false);
    part("leave").onclick = () => this.#leave();
    part("my-code").onclick = () => chosen([tr("Your code")], this.#onCode(), {}, tr("Close"));
    part("rename").onclick = () => {
      [part("naming").hidden, field.value] = [false, this.#identity?.name ?? ""];
      field.select();
    };
    savedWork.watch(() => {
      if (this.#identity && savedWork.identity?.secret !== this.#identity.secret)
        return location.reload();
      if (this.#identity) this.draw();
      else this.#ask();
      door.stirred();
    });
    // A second tab need not ask who is here, if the first knows.
    tabs.onmessage = ({ data }) => {
      if (data === "who" && this.#identity) tabs.postMessage(this.#identity.secret);
      else if (!this.#identity && data === savedWork.identity?.secret) this.#settle();
    };
  }

  /** Ends once it is known who is here. */
  sitDown(): Promise<void> {
    return new Promise((signedIn) => {
      this.#signedIn = signedIn;
      this.#ask();
      if (!this.savedWork.identity) field.focus();
    });
  }

  draw(): void {
    this.#drawName({ name: this.savedWork.identity?.name ?? "", language: locale() });
  }

  readonly #drawName = whenChanged(({ name }: { name: string; language: string }) => {
    const whose = make("strong", { id: "whose" }, named(name));
    fill(part("you-are"), ...trNodes("You are {name}.", { name: whose }));
  });

  #ask(): void {
    const identity = this.savedWork.identity;
    part("asking").hidden = !identity;
    part("naming").hidden = part("returning").hidden = !!identity;
    say(
      part("code-help"),
      this.door.live
        ? tr("Your teacher can look it up.")
        : tr("If you began at another computer, paste the line that Hand in gave you there."),
    );
    if (!identity) return;
    const asked = make("strong", { id: "asked" }, named(identity.name));
    fill(part("are-you"), ...trNodes("Are you {name}?", { name: asked }));
    if (thisTab.get(HERE) === identity.secret) this.#settle();
    else tabs.postMessage("who");
  }

  #settle(): void {
    this.#identity = this.savedWork.identity;
    if (this.#identity) thisTab.set(HERE, this.#identity.secret);
    for (const id of ["asking", "naming", "returning"]) part(id).hidden = true;
    part("who").hidden = false;
    this.draw();
    this.#signedIn();
  }

  async #takeName(name: string): Promise<void> {
    // An invisible name would leave nothing after tidying.
    if (!/[\p{L}\p{N}\p{S}]/u.test(name)) return field.select();
    const [savedWork, old] = [this.savedWork, this.#identity && this.savedWork.identity];
    if (old && old.name.toLowerCase() !== name.toLowerCase() && savedWork.works().length) {
      const words = trNodes("It was done under the name {name}.", { name: named(old.name) });
      const answers = {
        mine: tr("Yes, only my name changes"),
        other: tr("No, I am somebody else"),
      };
      const question = trNodes("Is this your own work, {name}?", { name: named(name) });
      const answer = await chosen(question, words, answers);
      if (answer === "other") this.#makeWay(false, name);
      if (answer !== "mine") return;
    }
    const left = old ? undefined : savedWork.leftOpenBy(name);
    if (left) {
      const answers = { mine: tr("Yes, go on with it"), other: tr("No, start afresh") };
      const words = [tr("Somebody of that name began this work at this computer.")];
      const question = trNodes("Was that you, {name}?", { name: named(name) });
      const answer = await chosen(question, words, answers);
      if (!answer) return;
      if (answer === "mine" && savedWork.bringBack(left)) return this.#settle();
    }
    savedWork.identity = old ? { ...old, name, renamed: true } : newIdentity(name, this.door.live);
    this.#settle();
    this.door.renamed(name);
  }

  async #takeCode(typed: string): Promise<void> {
    if (part("returning").ariaBusy === "true") return;
    part("returning").ariaBusy = "true";
    try {
      if (!this.savedWork.mayGuess())
        throw new Error(tr("Too many wrong codes have been tried. Wait a minute."));
      if (!this.savedWork.bringBack(typed)) await this.door.letIn(typed);
      this.savedWork.forgetGuesses();
      this.#settle();
    } catch (error) {
      say(part("code-trouble"), wordsOf(error));
    }
    part("returning").ariaBusy = "false";
  }

  #onCode(more = ""): (string | HTMLElement)[] {
    const code = this.savedWork.identity?.code;
    if (!code) {
      return [
        sentences(
          tr("Your code comes once this page has loaded, and has reached your class."),
          more,
        ),
      ];
    }
    const advice = this.door.live
      ? tr(
          "Write it down, and keep it to yourself. With it you can go on at any computer. Your teacher can look it up.",
        )
      : tr(
          "Write it down, and keep it to yourself. With it you can go on at this computer. For another, take your line from Hand in.",
        );
    const shown = Object.assign(named(code), { className: "classroom-code" });
    return [shown, " ", sentences(advice, more)];
  }

  async #leave(): Promise<void> {
    const { savedWork, door } = this;
    const unsent = tr(
      "Some of your work has not reached your teacher. It will go by itself while this page is open.",
    );
    const words = this.#onCode(door.live && !savedWork.isAllSent ? unsent : "");
    const answers = {
      leave: trIn("this computer", "Leave"),
      ...(!door.live && { erase: tr("Erase my work here") }),
    };
    const answer = await chosen([tr("Leave this computer to somebody else?")], words, answers);
    if (answer === "erase") savedWork.clearIdentity();
    if (answer) this.#makeWay(true);
  }

  /** Whoever had no chance to note their code, and cannot ask for it, may come back by name. */
  #makeWay(toldOfCode: boolean, next?: string): void {
    const { savedWork, door } = this;
    const known =
      (toldOfCode && savedWork.identity?.code) || door.live || savedWork.identity?.handedIn;
    door.leaving();
    if (door.live && savedWork.isAllSent) savedWork.clearIdentity();
    else savedWork.putAway(!known || !savedWork.identity?.code);
    if (next) savedWork.identity = newIdentity(next, door.live);
    if (savedWork.identity) thisTab.set(HERE, savedWork.identity.secret);
    history.replaceState(null, "");
    location.reload();
  }
}

/** In a live class the server gives the browser its id. */
export function newIdentity(name: string, live: boolean): Identity {
  return { name, secret: randomHex(16), student: live ? undefined : randomHex(8) };
}
