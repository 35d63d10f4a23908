/** Mouse, pen and finger: drags, taps and double-taps. */

import { scaleOf } from "../../dom";
import type { Felt } from "../board/felt";
import { overlap, type Point } from "../board/layout";
import { cardAt, type Spot, topOf } from "../board/piles";
import type { Code } from "../messages";
import { isColumn, isFoundation, PILES, STOCK } from "../protocol";
import type { Hand, Reach } from "./hand";

const DRAG_STARTS_PX = 4;
const DOUBLE_TAP_MS = 400;
/** A card dropped this much over its own pile was not meant to leave it. */
const STILL_AT_SOURCE = 0.72;

interface Press {
  id: number;
  from: Point;
  spot: Spot | null;
  card: Code | null;
  /** Where on the card it was grabbed. */
  grip: Point;
  furthest: number;
  /** What an earlier tap had picked up, in case this press is only a shaky tap. */
  heldBefore: Code | null;
  dragging: boolean;
}

export class Pointer {
  oneTap = false;
  #press: Press | null = null;
  #lastTap: { at: Point; time: number; card: Code | null; moved: boolean } | null = null;

  constructor(
    private readonly table: Reach,
    private readonly hand: Hand,
    private readonly felt: Felt,
    private readonly touched: (pile: number | null) => void,
    signal: AbortSignal,
  ) {
    const { root } = felt;
    root.addEventListener("pointerdown", (event) => this.#down(event), { signal });
    root.addEventListener("pointermove", (event) => this.#moved(event), { signal });
    root.addEventListener("pointerup", (event) => this.#up(event), { signal });
    for (const type of ["pointercancel", "lostpointercapture"] as const) {
      const cancelled = (event: PointerEvent) => this.#owns(event) && this.cancel();
      root.addEventListener(type, cancelled, { signal });
    }
    // A screen reader presses a pile with a bare click, which no pointer event comes before.
    root.addEventListener("click", (event) => this.#clicked(event), { signal });
    // The host would move the focus to the cell, start a selection, or open its own menu.
    for (const type of ["mousedown", "contextmenu"]) {
      root.addEventListener(type, (event) => event.preventDefault(), { signal });
    }
    root.addEventListener("contextmenu", (event) => event.stopPropagation(), { signal });
  }

  /** Whether the last thing done on the felt was a tap, and not a drag or a key. */
  get isTapping(): boolean {
    return !!this.#lastTap && !this.felt.root.classList.contains("porch-by-key");
  }

  /** Ends a press without a move, as when the device is turned in mid-drag. */
  cancel(): void {
    const dragging = this.#press?.dragging;
    this.#press = null;
    if (dragging) this.hand.putBack();
  }

  #owns(event: PointerEvent): boolean {
    return event.pointerId === this.#press?.id;
  }

  #pointOf(event: PointerEvent): Point {
    const { left, top } = this.felt.root.getBoundingClientRect();
    const scale = scaleOf(this.felt.root);
    return { x: (event.clientX - left) / scale, y: (event.clientY - top) / scale };
  }

  #down(event: PointerEvent): void {
    if (event.button === 2 && !this.#press && this.table.landings) {
      this.hand.putBack();
      this.table.act({ type: "safe-home" });
    }
    if (event.button !== 0 || (this.#press && !event.isPrimary)) return;
    this.cancel();
    const { board } = this.table;
    const from = this.#pointOf(event);
    const spot = this.#withinReach(this.felt.layout.spotAt(board, from));
    const corner = (spot && this.felt.layout.corners(board, spot.pile)[spot.index]) || from;
    this.touched(spot?.pile ?? null);
    if (!this.table.landings) return;
    this.felt.root.setPointerCapture(event.pointerId);
    this.#press = {
      id: event.pointerId,
      from,
      spot,
      card: spot && cardAt(board, spot),
      grip: { x: from.x - corner.x, y: from.y - corner.y },
      furthest: 0,
      heldBefore: this.hand.card,
      dragging: false,
    };
  }

  /** Anywhere on the waste's fan means its top card. */
  #withinReach(spot: Spot | null): Spot | null {
    return spot && !isColumn(spot.pile) ? topOf(this.table.board, spot.pile) : spot;
  }

  #moved(event: PointerEvent): void {
    const press = this.#press;
    const { hand } = this;
    if (!press || !this.#owns(event)) return;
    const at = this.#pointOf(event);
    press.furthest = Math.max(press.furthest, distance(at, press.from));
    if (!press.dragging && press.furthest > DRAG_STARTS_PX && hand.canLift(press.card)) {
      press.dragging = true;
      hand.pickUp(press.card);
    }
    if (press.dragging && hand.card === press.card) {
      hand.draggedTo = { x: at.x - press.grip.x, y: at.y - press.grip.y };
      this.table.draw();
    }
  }

  #up(event: PointerEvent): void {
    const press = this.#press;
    const { hand } = this;
    if (!press || !this.#owns(event)) return;
    // A browser need not report the last of the way as a move.
    this.#moved(event);
    this.#press = null;
    if (press.dragging && !hand.draggedTo) return;
    const at = this.#pointOf(event);
    const backOnStock =
      press.spot?.pile === STOCK && this.felt.layout.spotAt(this.table.board, at)?.pile === STOCK;
    if (press.furthest <= this.#shake || backOnStock) {
      if (press.dragging) hand.card = press.heldBefore;
      hand.draggedTo = null;
      this.#tap(press.spot, at, event.timeStamp);
      this.table.draw();
    } else if (hand.draggedTo) {
      this.#lastTap = null;
      hand.putDown(this.#dropPile(hand.draggedTo));
    }
  }

  #clicked(event: MouseEvent): void {
    const pile = this.felt.places.indexOf(event.target as HTMLElement);
    if (event.detail || pile < 0 || !this.table.landings) return;
    this.#lastTap = null;
    this.#tap(topOf(this.table.board, pile), { x: 0, y: 0 }, event.timeStamp, true);
  }

  /** How far a tap may wander. */
  get #shake(): number {
    return Math.max(12, this.felt.layout.cardWidth / 6);
  }

  #tap(spot: Spot | null, at: Point, time: number, anyLength = false): void {
    const lastTap = this.#lastTap;
    const { hand } = this;
    const card = spot && cardAt(this.table.board, spot);
    const again =
      lastTap && time - lastTap.time < DOUBLE_TAP_MS && distance(at, lastTap.at) < 2 * this.#shake;
    this.#lastTap = null;
    if (spot?.pile === STOCK) {
      hand.putBack();
      this.table.act({ type: "turn" });
    } else if (again && lastTap.moved && (this.oneTap || lastTap.card === card)) {
      // The first tap made the move: a double-tap is one move, not two.
    } else if (again && lastTap.card === card && hand.canLift(card)) {
      hand.sendToBest(card);
    } else {
      this.#lastTap = { at, time, card, moved: this.#singleTap(spot, card, anyLength) };
    }
  }

  /** Returns whether the tap made a move. */
  #singleTap(spot: Spot | null, card: Code | null, anyLength: boolean): boolean {
    const { hand } = this;
    if (!spot || (card && card === hand.card)) {
      hand.putBack();
    } else if (hand.card) {
      const glowing = hand.marks().glowing ?? [];
      const fits = glowing.some((pile) => samePlace(pile, spot.pile));
      const sameColumn = spot.pile === hand.source;
      hand.putDown(spot.pile);
      // The tap may as well have been a change of mind, so a card that can move is taken up.
      if (!fits && hand.canLift(card) && (sameColumn || hand.placesFor(card).length)) {
        hand.pickUp(card);
      }
      return fits;
    } else if (hand.canLift(card)) {
      if (!this.oneTap) hand.pickUp(card, anyLength);
      else hand.sendToBest(card, true);
      return this.oneTap;
    }
    return false;
  }

  /**
   * Any overlap with a legal place counts. Failing that, the pile most covered gives the reason.
   */
  #dropPile(corner: Point): number {
    const { layout } = this.felt;
    const source = this.hand.source ?? STOCK;
    const cover = (pile: number) => overlap(layout.cardBox(corner), layout.zone(pile));
    if (cover(source) > STILL_AT_SOURCE) return source;
    const glowing = this.hand.marks().glowing ?? [];
    const touched = Array.from({ length: PILES }, (_, pile) => pile)
      .filter((pile) => cover(pile) > 0)
      .sort((a, b) => cover(b) - cover(a));
    const legal = touched.find((pile) => glowing.some((place) => samePlace(place, pile)));
    return legal ?? touched[0] ?? source;
  }
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** A card put on any foundation finds its own. */
const samePlace = (a: number, b: number) => a === b || (isFoundation(a) && isFoundation(b));
