/** Draws a board: 13 places and 52 cards that glide to wherever the board has them. */

import { element, flag, whenChanged } from "../../dom";
import { backImage, suitSvg } from "../faces";
import type { Board, Code, Look } from "../messages";
import {
  FIRST_COLUMN,
  FIRST_FOUNDATION,
  isColumn,
  isFoundation,
  PILES,
  STOCK,
  WASTE,
} from "../protocol";
import { describePile } from "../speech";
import { celebrationPose } from "./celebration";
import { FELT_HEIGHT, Layout, largeFeltHeight, type Point } from "./layout";
import { pileAt } from "./piles";
import { Sprite } from "./sprite";

/** What is lit, lifted or chosen on a board. */
export interface Marks {
  held?: Code[];
  /** Where the first held card is, while it is being dragged. */
  draggedTo?: Point | null;
  glowing?: number[];
  hinted?: Code[];
  hintedPlaces?: number[];
  cursor?: { pile: number; cards: Code[] };
  won?: boolean;
}

const SUITS = ["C", "D", "H", "S"] as const;
const ABOVE_ALL = 2 ** 30;
const DEAL_STAGGER_MS = 14;

export class Felt {
  readonly places = Array.from({ length: PILES }, (_, pile) => makePlace(pile));
  readonly #sprites = Array.from({ length: 52 }, () => new Sprite());
  readonly #cards = element(
    "div",
    "cards",
    { "aria-hidden": "true" },
    ...this.#sprites.map(({ root }) => root),
  );
  readonly root = element("div", "felt", { role: "application" }, ...this.places, this.#cards);
  layout = new Layout(0, 0, false);

  #piles: Sprite[][] = [this.#sprites];
  #dealing: string | null = null;
  #topLayer = 0;

  /** Takes a new size. The next `draw` puts the cards there without gliding. */
  resize(width: number, height: number, leftHanded: boolean): void {
    this.#layOut(new Layout(width, height, leftHanded, this.layout.heightInCards));
    flag(this.root, "jumping", true);
  }

  draw(board: Board, dealing: string, look: Look, marks: Marks): void {
    this.#dress(board, look);
    const jumping = this.root.classList.contains("porch-jumping");
    const animate = !jumping && !look.reducedMotion;
    const dealt = dealing !== this.#dealing && animate;
    this.#dealing = dealing;
    if (dealt) this.#gather();

    this.#piles = matchSprites(this.#piles, board);
    const arrivalLayer = this.#topLayer + 1;
    this.#piles.forEach((sprites, pile) => {
      const corners = this.layout.corners(board, pile);
      let layer = 0;
      sprites.forEach((sprite, index) => {
        const card = pileAt(board, pile)[index] ?? null;
        // A card on its way to another pile must pass over everything that is lying still.
        layer = Math.max(layer + 1, sprite.pile === pile ? sprite.layer : arrivalLayer);
        this.#topLayer = Math.max(this.#topLayer, layer);
        sprite.pile = pile;
        sprite.layer = layer;
        sprite.root.dataset.pile = `${pile}`;
        sprite.show(card, !!card || pile === WASTE, look.deck, animate);
        const onTop = index === sprites.length - 1;
        this.#mark(sprite, board, marks, onTop, !onTop && isBuried(corners, index + 1));
        flag(sprite.root, "buried", !marks.won && isBuried(corners, index));

        const held = card ? (marks.held?.indexOf(card) ?? -1) : -1;
        const dragged = held >= 0 ? marks.draggedTo : null;
        flag(sprite.root, "dragged", !!dragged);
        sprite.root.style.zIndex = `${dragged ? ABOVE_ALL + held : layer}`;
        const corner = corners[index] ?? { x: 0, y: 0 };
        if (dragged) {
          const below = corner.y - (corners[index - held]?.y ?? 0);
          sprite.moveTo({ x: dragged.x, y: dragged.y + below });
          sprite.pile = -1;
        } else if (marks.won) {
          const order = (pile - FIRST_FOUNDATION) * sprites.length + index;
          const { at, pose, delay } = celebrationPose(this.layout, order);
          sprite.root.style.zIndex = `${order}`;
          sprite.moveTo(at, pose, animate ? delay : 0);
        } else {
          const turn = dealt && isColumn(pile) ? index * 5 + this.layout.lane(pile) : 0;
          sprite.moveTo(corner, "", turn * DEAL_STAGGER_MS);
        }
      });
      this.#markPlace(pile, board, marks);
    });
    flag(this.root, "won", !!marks.won);
    if (jumping) this.#settle();
  }

  #dress(board: Board, look: Look): void {
    this.#showBack(look.back);
    const { width, height, leftHanded, heightInCards } = this.layout;
    const wanted = look.largeCards ? largeFeltHeight(board) : FELT_HEIGHT;
    if (wanted !== heightInCards) this.#layOut(new Layout(width, height, leftHanded, wanted));
  }

  readonly #showBack = whenChanged((back: Look["back"]) => {
    this.root.style.setProperty("--porch-back", backImage(back));
  });

  #layOut(layout: Layout): void {
    this.layout = layout;
    this.root.style.setProperty("--porch-card", `${layout.cardWidth}px`);
    this.places.forEach((place, pile) => {
      const { x, y } = layout.place(pile);
      place.style.transform = `translate(${x}px,${y}px)`;
    });
  }

  #mark(sprite: Sprite, board: Board, marks: Marks, onTop: boolean, covered: boolean): void {
    const { root, card, pile } = sprite;
    const among = (cards?: Code[]) => !!card && !!cards?.includes(card);
    flag(root, "held", among(marks.held));
    // The light of a card that is out of sight would seem to be that of the card on top.
    flag(root, "hinted", among(marks.hinted) && !covered);
    flag(root, "revealed", among(board.revealed));
    flag(root, "glow", onTop && !!marks.glowing?.includes(pile));
    flag(root, "hinted-place", onTop && !!marks.hintedPlaces?.includes(pile));
    const cursor = !marks.won && marks.cursor?.pile === pile ? marks.cursor : null;
    flag(root, "cursor", !!cursor && (onTop || among(cursor.cards)));
  }

  #markPlace(pile: number, board: Board, marks: Marks): void {
    const place = this.places[pile];
    if (!place) return;
    const empty = !pileAt(board, pile).length;
    const here = marks.cursor?.pile === pile;
    flag(place, "glow", empty && !!marks.glowing?.includes(pile));
    flag(place, "hinted-place", empty && !!marks.hintedPlaces?.includes(pile));
    flag(place, "cursor", here && empty);
    flag(place, "spent", pile === STOCK && !board.canTurn);
    // Setting it on the focused place makes the browser work out the page's styles at once.
    const stop = here ? "0" : "-1";
    if (place.getAttribute("tabindex") !== stop) place.setAttribute("tabindex", stop);
    const label = describePile(board, pile, !!marks.glowing?.includes(pile));
    if (place.getAttribute("aria-label") !== label) place.setAttribute("aria-label", label);
  }

  /** Puts every card on the stock, face down, ready to be dealt. */
  #gather(): void {
    flag(this.root, "jumping", true);
    for (const sprite of this.#sprites) {
      sprite.show(null, false, "", false);
      sprite.moveTo(this.layout.place(STOCK));
      sprite.pile = -1;
    }
    this.#piles = [this.#sprites];
    this.#settle();
  }

  #settle(): void {
    // Reading a size makes the browser take the new places before gliding is turned back on.
    void this.root.offsetWidth;
    flag(this.root, "jumping", false);
  }
}

function makePlace(pile: number): HTMLElement {
  const place = element("div", "place", { role: "button", "data-pile": pile });
  if (isColumn(pile)) place.dataset.column = `${pile - FIRST_COLUMN + 1}`;
  const suit = SUITS[pile - FIRST_FOUNDATION];
  const sign = element("span", "sign", { "aria-hidden": "true" });
  if (isFoundation(pile) && suit) sign.innerHTML = `A${suitSvg(suit)}`;
  if (pile === STOCK) {
    sign.innerHTML =
      '<svg viewBox="0 0 24 24" class="porch-icon"><path d="M19 12a7 7 0 1 1-2.6-5.4M17 2.5V7h-4.5"/></svg>';
  }
  place.append(sign);
  return place;
}

/** Whether a card is wholly covered, so that its shadow would only blacken the pile's edge. */
function isBuried(corners: Point[], index: number): boolean {
  const [here, under] = [corners[index], corners[index - 1]];
  return here?.x === under?.x && here?.y === under?.y;
}

/**
 * Gives each card of `board` an element: the one that already shows it, else the one that lies
 * in its place, else any that is left. Gliding and flipping follow from this alone, whether the
 * change was a move, an undo or a jump in a replay.
 */
function matchSprites(before: Sprite[][], board: Board): Sprite[][] {
  const free = new Set(before.flat());
  const showing = new Map([...free].map((sprite) => [sprite.card, sprite]));
  const take = (sprite?: Sprite) => (sprite && free.delete(sprite) ? sprite : undefined);
  const kept = board.piles
    .map((cards) => cards.map((card) => (card ? take(showing.get(card)) : undefined)))
    .map((sprites, pile) => sprites.map((sprite, index) => sprite ?? take(before[pile]?.[index])));
  const left = [...free];
  return kept.map((sprites) => sprites.flatMap((sprite) => sprite ?? left.pop() ?? []));
}
