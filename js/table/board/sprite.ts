/** One of the 52 card elements. It knows its card only while that card is readable. */

import { element, flag } from "../../dom";
import { faceSvg } from "../faces";
import type { Code } from "../messages";
import type { Point } from "./layout";

const GLIDE_MS = 200;

export class Sprite {
  readonly #face = element("div", "face");
  readonly #leaf = element("div", "leaf", {}, this.#face, element("div", "back"));
  readonly root = element("div", "card", {}, this.#leaf);
  card: Code | null = null;
  pile = -1;
  layer = 0;
  #faceUp = false;
  #deck = "";
  #wiping = 0;

  /** `faceUp` without a card is a waste card that lies under the readable ones. */
  show(card: Code | null, faceUp: boolean, deck: string, animate: boolean): void {
    if (card !== this.card || deck !== this.#deck) {
      clearTimeout(this.#wiping);
      if (card) {
        this.root.dataset.card = card;
        this.#face.dataset.suit = card[1];
        this.#face.innerHTML = faceSvg(card, deck);
      } else {
        delete this.root.dataset.card;
        // A waste card keeps its face until the next one has glided over it.
        if (faceUp && animate) this.#wiping = setTimeout(() => this.#wipe(), GLIDE_MS);
        else this.#wipe();
      }
    }
    if (faceUp !== this.#faceUp && animate) {
      const edgeOn = { transform: "scale(0, 1.06)" };
      this.#leaf.animate([{}, edgeOn, {}], { duration: GLIDE_MS, easing: "ease-in-out" });
    }
    flag(this.root, "up", faceUp);
    this.card = card;
    this.#faceUp = faceUp;
    this.#deck = deck;
  }

  moveTo({ x, y }: Point, pose = "", delay = 0): void {
    this.root.style.transitionDelay = delay ? `${delay}ms` : "";
    this.root.style.transform = `translate(${x}px,${y}px)${pose}`;
  }

  #wipe(): void {
    delete this.#face.dataset.suit;
    this.#face.replaceChildren();
  }
}
