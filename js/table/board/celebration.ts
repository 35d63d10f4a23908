/** The win: the cards leave the foundations one by one and ring the table in a wreath. */

import type { Layout, Point } from "./layout";

const CARDS = 52;
const SCALE = 0.82;

export function celebrationPose(
  layout: Layout,
  order: number,
): { at: Point; pose: string; delay: number } {
  const { width, height, cardWidth, cardHeight } = layout;
  const angle = (2 * Math.PI * order) / CARDS;
  const inset = cardHeight * (SCALE / 2 + 0.1);
  const down = height / 2 - inset;
  const across = Math.min(width / 2 - inset, down * 1.5);
  // Each card stands square to the ellipse, and makes a whole turn on its way there.
  const square = Math.atan2(down * Math.sin(angle), across * Math.cos(angle));
  return {
    at: {
      x: (width - cardWidth) / 2 + across * Math.sin(angle),
      y: (height - cardHeight) / 2 - down * Math.cos(angle),
    },
    pose: ` rotate(${square + 2 * Math.PI}rad) scale(${SCALE})`,
    delay: 250 + (CARDS - order) * 35,
  };
}
