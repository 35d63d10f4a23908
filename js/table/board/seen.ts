/** Seen cards: the strip over the felt. Python says what is in reach, in `scenes/seen.py`. */

import { type Child, element, fill, flag, whenChanged } from "../../dom";
import { sentences, tr, trIn } from "../../words";
import { suitSvg } from "../faces";
import type { Code, Seen } from "../messages";
import { spoken } from "../speech";

export class SeenStrip {
  readonly root = element("div", "seen", { role: "img" });

  /** Marks the cards that the note is about. */
  light(cards: Code[] = []): void {
    if (this.root.hidden) return;
    for (const chip of this.root.querySelectorAll<HTMLElement>("[data-seen]")) {
      flag(chip, "named-card", cards.includes(chip.dataset.seen ?? ""));
    }
  }

  readonly show = whenChanged((seen: Seen | null) => {
    this.root.hidden = !seen;
    this.root.ariaLabel =
      seen && sentences(tr("Seen cards, which S reads out."), spoken(seen.words));
    if (!seen) return fill(this.root);
    const { cards, waste } = seen;
    const piles = [
      pile(trIn("pile", "Waste"), seen, 0, waste),
      pile(trIn("pile", "Stock"), seen, waste, cards.length),
    ];
    fill(this.root, legend(seen), element("div", "seen-cards", {}, ...piles));
  });
}

/** The waste falls into the turns of the next pass, and the stock into those of this one. */
function pile(name: string, seen: Seen, first: number, end: number): Child {
  const size = seen.draw > 1 ? seen.draw : end - first;
  const turns = [];
  for (let start = first; start < end; start += size) {
    const length = Math.min(size, end - start);
    const chips = Array.from({ length }, (_, depth) => chip(seen, start + depth));
    turns.push(element("div", "seen-turn", {}, ...chips));
  }
  const label = element("div", "seen-name", {}, name);
  const row = element("div", "seen-turns", {}, ...turns);
  return turns.length > 0 && element("div", "seen-pile", {}, label, row);
}

function chip(seen: Seen, place: number): HTMLElement {
  const card = seen.cards[place];
  if (!card) return element("div", "seen-card seen-back");
  const among = (name: "thisPass" | "nextPass" | "gained" | "lost") => seen[name].includes(place);
  const made = element("div", "seen-card", {
    "data-seen": card,
    "data-reach": among("thisPass") ? "this" : among("nextPass") && "next",
    "data-change": among("gained") ? "gained" : among("lost") && "lost",
    "data-top": place === seen.waste - 1,
  });
  made.append(element("span", "", {}, rankOf(card)));
  made.insertAdjacentHTML("beforeend", suitSvg(suitOf(card)));
  return made;
}

function legend({ cards, waste, thisPass, nextPass, gained, lost }: Seen): HTMLElement {
  const key = (mark: Record<string, string>, words: string) =>
    element("span", "", {}, element("i", "seen-key", mark), words);
  const phrase = (...parts: Child[]) => element("div", "seen-phrase", {}, ...parts);
  const anySeen = (places: number[]) => places.some((place) => cards[place]);
  const isBuried = (card: Code | null, place: number) =>
    card && !thisPass.includes(place) && !nextPass.includes(place);
  const title = element("b", "", {}, tr("Seen cards"));
  const reach = cards.some(Boolean)
    ? [
        key(
          { "data-reach": "this" },
          trIn("key to the seen cards, very short", "in reach this pass"),
        ),
        anySeen(nextPass) &&
          key({ "data-reach": "next" }, trIn("key to the seen cards, very short", "next pass")),
        cards.some(isBuried) &&
          key({ "data-reach": "none" }, trIn("key to the seen cards, very short", "buried")),
      ]
    : [cards.length ? tr("They show here as you turn the stock") : tr("None is left in the stock")];
  const top = cards[waste - 1];
  const changes =
    top &&
    anySeen([...gained, ...lost]) &&
    phrase(
      element("b", "seen-if", {}, tr("If you play {card}:", { card: nameOf(top) })),
      anySeen(gained) &&
        key({ "data-change": "gained" }, trIn("key to the seen cards, very short", "into reach")),
      anySeen(lost) &&
        key({ "data-change": "lost" }, trIn("key to the seen cards, very short", "out of reach")),
    );
  return element("div", "seen-legend", {}, phrase(title, ...reach), changes);
}

const rankOf = (card: Code) => card.charAt(0).replace("T", "10");
const suitOf = (card: Code) => card.charAt(1) as "C" | "D" | "H" | "S";
const nameOf = (card: Code) => rankOf(card) + "♣♦♥♠"["CDHS".indexOf(suitOf(card))];
