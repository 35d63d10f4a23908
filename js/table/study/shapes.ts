/** The proportions of a table that has more on it than a game. Lengths as numbers are in em. */

import { clamp } from "../../dom";
import { FELT_HEIGHT, FELT_WIDTH } from "../board/layout";
import type { Shape, Space } from "../frame";
import type { Snapshot } from "../messages";

/** Narrower than this, two felts lie one above the other. */
export const SIDE_BY_SIDE_PX = 560;
const SPREAD = 5.6;
const SEEN_CARDS = 8;
/** A caption takes fewer lines where it is at least this wide, as in the style sheet. */
const BROAD_CAPTION = 31;
const CONTROL_ROW = 3.6;
const CHART = 5;

/** On a phone the scrubber has a row of its own. */
const transportHeight = (width: number) => (width < 480 ? 2 : 1) * CONTROL_ROW;

export function shapeFor(snapshot: Snapshot, usual: Shape, space: Space): Shape {
  const { timeline, report, trial, showsStock } = snapshot;
  const { width, room, em, leastCard } = space;
  const spread = showsStock ? SPREAD : 0;
  if (!timeline && !trial) return usual;
  if (timeline?.sides) return pairShape(space, spread);

  const plans = typeof snapshot.study?.advising === "boolean" ? CONTROL_ROW : 0;
  const stepping = report ? CHART + CONTROL_ROW : timeline ? CONTROL_ROW : 0;
  const controls = (stepping + plans + (trial && snapshot.seen ? SEEN_CARDS : 0)) * em;
  if (usual.wide && width >= 50 * em) {
    const bench = clamp(width * (timeline ? 0.36 : 0.3), 19 * em, 26 * em);
    const felt = ((width - bench) / FELT_WIDTH) * (FELT_HEIGHT + 0.5);
    return { wide: true, bench, height: Math.min(room, felt + controls) };
  }
  const roomy = ((report ? 31 : timeline ? 18 + CONTROL_ROW : 15) + spread) * em;
  const card = width / FELT_WIDTH;
  const least = Math.min(card, leastCard) * FELT_HEIGHT;
  // A study's note gives up a few lines, if that is all it takes to fit a frame.
  const left = room - controls - least;
  const bench = timeline && left >= roomy - CONTROL_ROW * em ? Math.min(roomy, left) : roomy;
  const felt = clamp(room - bench - controls, least, card * FELT_HEIGHT);
  return { wide: false, bench, height: felt + controls + bench };
}

function pairShape({ width, room, em }: Space, spread: number): Shape {
  const stacked = width < SIDE_BY_SIDE_PX;
  const bench = (stacked ? 2 : 1) * (CONTROL_ROW + 0.5) * em;
  const around = bench + transportHeight(width) * em;
  const side = width / (stacked ? 1 : 2);
  const caption = (side < BROAD_CAPTION * em ? 8.6 : 7.3) + spread;
  const card = side / FELT_WIDTH;
  const least = Math.min(card, stacked ? 40 : 50) * FELT_HEIGHT;
  const felt = stacked ? least : clamp(room - around - caption * em, least, card * FELT_HEIGHT);
  return { wide: false, bench, height: (stacked ? 2 : 1) * (felt + caption * em) + around };
}
