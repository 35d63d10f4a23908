/** Where things lie on the felt, in pixels. Lengths written as numbers are in card widths. */

import { clamp } from "../../dom";
import type { Board } from "../messages";
import { FIRST_COLUMN, isColumn, PILES, STOCK, WASTE } from "../protocol";
import { pileAt, type Spot } from "./piles";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

const CARD_HEIGHT = 1.4;
const MARGIN = 0.08;
/** Holds the columns' numbers. */
const ROW_GAP = 0.26;
const FAN_STEP = 0.4;
/** The strip of a covered card that holds its index. */
const INDEX_STRIP = 0.27;
/** Large cards can still be read by this much of it. */
const SQUEEZED_STRIP = 0.21;
const THINNEST_BACK = 0.05;

/** The least felt that holds a column, with this much of each covered face showing. */
const heightFor = (backs: number, faces: number, strip: number) =>
  2 * (MARGIN + CARD_HEIGHT) + ROW_GAP + backs * THINNEST_BACK + (faces - 1) * strip;

/** The longest column is 6 face down and 13 face up. */
export const FELT_HEIGHT = heightFor(6, 13, INDEX_STRIP);
export const FELT_WIDTH = 7.5;
export const LARGE_FELT_HEIGHT = heightFor(0, 11, SQUEEZED_STRIP);

/** The felt's height for large cards, which give way only to a column too long to squeeze. */
export function largeFeltHeight({ piles }: Board): number {
  const fits = piles.slice(FIRST_COLUMN).every((cards) => {
    const faces = cards.filter((card) => card).length;
    return heightFor(cards.length - faces, faces, SQUEEZED_STRIP) <= LARGE_FELT_HEIGHT;
  });
  return fits ? LARGE_FELT_HEIGHT : heightFor(6, 13, SQUEEZED_STRIP);
}

export class Layout {
  readonly cardWidth: number;
  readonly cardHeight: number;
  readonly #pitch: number;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly leftHanded: boolean,
    readonly heightInCards = FELT_HEIGHT,
  ) {
    this.cardWidth = Math.floor(Math.min(width / FELT_WIDTH, height / heightInCards));
    this.cardHeight = this.cardWidth * CARD_HEIGHT;
    this.#pitch = Math.min(width / 7.1, this.cardWidth * 1.3);
  }

  /** Which of the seven lanes a pile lies in, from the left. */
  lane(pile: number): number {
    if (isColumn(pile)) return pile - FIRST_COLUMN;
    if (pile > WASTE) return this.leftHanded ? pile - 2 : pile + 1;
    return this.leftHanded ? 6 - pile : pile;
  }

  place(pile: number): Box {
    const below = isColumn(pile) ? CARD_HEIGHT + ROW_GAP : 0;
    return this.cardBox({
      x: Math.round((this.width - this.cardWidth) / 2 + (this.lane(pile) - 3) * this.#pitch),
      y: Math.round((MARGIN + below) * this.cardWidth),
    });
  }

  cardBox(corner: Point): Box {
    return { x: corner.x, y: corner.y, width: this.cardWidth, height: this.cardHeight };
  }

  /** The area that counts as a pile for a tap or a drop: a column's runs to the felt's edge. */
  zone(pile: number): Box {
    const { x, y, width, height } = this.place(pile);
    const slack = (this.#pitch - width) / 2;
    return {
      x: x - slack,
      y,
      width: this.#pitch,
      height: isColumn(pile) ? this.height - y : height,
    };
  }

  /** The corner of each card of a pile. */
  corners(board: Board, pile: number): Point[] {
    const cards = pileAt(board, pile);
    const { x, y } = this.place(pile);
    if (isColumn(pile)) return this.#spread(board, pile).map((drop) => ({ x, y: y + drop }));
    const fanned = pile === WASTE ? Math.min(board.fan, cards.length) : 1;
    const step = Math.round(FAN_STEP * this.cardWidth);
    // The fan always opens to the right, where it leaves the indices showing.
    const start = this.leftHanded ? x - (fanned - 1) * step : x;
    return cards.map((_, index) => {
      const thickness = pile === STOCK ? Math.floor(index / 6) : 0;
      const along = Math.max(0, index - cards.length + fanned);
      return { x: start + along * step - thickness / 2, y: y - thickness };
    });
  }

  /** The height of the felt that lies below every card. */
  freeBelow(board: Board): number {
    const ends = board.piles.map(
      (_, pile) => (this.corners(board, pile).at(-1) ?? this.place(pile)).y,
    );
    return Math.round(this.height - Math.max(...ends) - this.cardHeight);
  }

  /** What lies under a point. Cards count where they belong, not where they are gliding. */
  spotAt(board: Board, point: Point): Spot | null {
    let place: Spot | null = null;
    for (let pile = 0; pile < PILES; pile++) {
      const index = this.corners(board, pile).findLastIndex((corner) =>
        holds(this.cardBox(corner), point),
      );
      if (index >= 0) return { pile, index };
      if (holds(this.zone(pile), point)) place = { pile, index: -1 };
    }
    return place;
  }

  /** How far down each card of a column lies. Backs are squeezed first, then faces. */
  #spread(board: Board, pile: number): number[] {
    const covered = pileAt(board, pile).slice(0, -1);
    const backs = covered.filter((card) => !card).length;
    const faces = covered.length - backs;
    const room = (this.height - this.place(pile).y) / this.cardWidth - CARD_HEIGHT - MARGIN;
    const roomy = this.cardWidth < 60 ? 0.42 : 0.33;
    const back = clamp((room - faces * roomy) / (backs || 1), THINNEST_BACK, 0.14);
    const face = Math.min(roomy, (room - backs * back) / (faces || 1));
    let drop = 0;
    return pileAt(board, pile).map((card) => {
      const here = Math.round(drop * this.cardWidth);
      drop += card ? face : back;
      return here;
    });
  }
}

function holds(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

/** The share of `box` that lies over `other`. */
export function overlap(box: Box, other: Box): number {
  const across = Math.min(box.x + box.width, other.x + other.width) - Math.max(box.x, other.x);
  const down = Math.min(box.y + box.height, other.y + other.height) - Math.max(box.y, other.y);
  return (Math.max(0, across) * Math.max(0, down)) / (box.width * box.height);
}
