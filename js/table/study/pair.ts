/** Two lines side by side: a second felt, and a caption for each. */

import { element, fill, onClose, whenChanged } from "../../dom";
import { tr } from "../../words";
import { withCards } from "../bench/words";
import { Felt } from "../board/felt";
import { withSystemWishes } from "../frame";
import type { Note, Snapshot } from "../messages";
import { Spread } from "./stock";
import type { Still } from "./tree";

class Caption {
  readonly #words = element("div", "words", { tabindex: 0, role: "note" });
  readonly #spread = new Spread();
  readonly root: HTMLElement;

  constructor(private readonly letter: string) {
    this.root = element("div", `caption caption-${letter}`, {}, this.#words, this.#spread.root);
  }

  show(title: string, { board, note }: Still, showsStock?: boolean): void {
    this.#write([title, note]);
    this.#spread.show(board, showsStock, note.cards);
  }

  readonly #write = whenChanged(([title, note]: [string, Note]) => {
    this.root.dataset.tone = note.tone;
    fill(
      this.#words,
      element("b", "letter", {}, this.letter),
      element("b", "", {}, title),
      element("span", "title", {}, ...withCards(note.title === title ? "" : note.title)),
      element("div", "", {}, ...withCards(note.text)),
    );
  });
}

export class Pair {
  readonly captions = [new Caption("A"), new Caption("B")] as const;
  readonly #felt = new Felt();
  readonly well = element("div", "well twin", { tabindex: -1 }, this.#felt.root);
  #draw = () => {};

  constructor(speak: () => void, signal: AbortSignal) {
    this.#felt.root.ariaLabel = tr("Card table of line B.");
    const sizes = new ResizeObserver(() => {
      speak();
      this.#draw();
    });
    sizes.observe(this.well);
    onClose(signal, () => sizes.disconnect());
  }

  show(snapshot: Snapshot, { board, note }: Still): void {
    const look = withSystemWishes(snapshot.look, snapshot.served);
    this.#draw = () => {
      this.#fit([this.well.clientWidth, this.well.clientHeight, look.leftHanded]);
      const marks = { hinted: note.cards, hintedPlaces: note.places };
      this.#felt.draw(board, snapshot.dealing, look, marks);
    };
    this.#draw();
  }

  readonly #fit = whenChanged((size: [number, number, boolean]) => this.#felt.resize(...size));
}
