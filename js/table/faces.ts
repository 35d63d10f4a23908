/** The cards as inline SVG. porch_widget/art/deck.py explains the drawings' format. */

import drawings from "../../porch_widget/art/deck.json";

/** Which part stands in for `{rank}`, `{suit}` and the other roles on one card. */
type Roles = Record<string, string>;

const PARTS: Record<string, string[]> = drawings;
const INCLUDE = /\{([\w-]+)(?: (\S+ \S+) (\S+?))?\}/g;
const CARD_BOX = "0 0 100 140";

/** A card's face, inked in `currentColor`. The "distinct" deck has its red pips hollow. */
export function faceSvg(code: string, deck = "classic"): string {
  const rank = code.charAt(0);
  const suit = code.charAt(1);
  const roles = {
    rank: `rank-${rank}`,
    suit: `suit-${suit}`,
    pip: deck === "distinct" && "DH".includes(suit) ? "hollow" : `suit-${suit}`,
    body: "JQK".includes(rank) ? "court" : `body-${rank}`,
    figure: `figure-${rank}`,
  };
  return svg(CARD_BOX, draw(deck === "large" ? "face-large" : "face", roles));
}

export function backSvg(design = "porch"): string {
  return svg(CARD_BOX, draw(design === "porch" ? "back" : `back-${design}`));
}

/** A back as a CSS image. That is a document of its own, so its ids meet no other table's. */
export function backImage(design: string): string {
  const image = backSvg(design).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  return `url("data:image/svg+xml,${encodeURIComponent(image)}")`;
}

/** A lone pip in `currentColor`. */
export function suitSvg(suit: "C" | "D" | "H" | "S"): string {
  return svg("-11 -11 22 22", `<g fill='currentColor'>${draw(`suit-${suit}`)}</g>`);
}

function svg(box: string, content: string): string {
  return `<svg viewBox="${box}" aria-hidden="true">${content}</svg>`;
}

function draw(name: string, roles: Roles = {}): string {
  const part = PARTS[roles[name] ?? name];
  if (!part) throw new Error(`The deck has no drawing of ${roles[name] ?? name}.`);
  return part.join("").replace(INCLUDE, (_, inner: string, place?: string, scale?: string) => {
    const markup = draw(inner, roles);
    return place ? `<g transform='translate(${place}) scale(${scale})'>${markup}</g>` : markup;
  });
}
