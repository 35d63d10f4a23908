/** Reading the frames that `scenes/frames.py` writes. */

import { tr } from "../../words";
import { labelled } from "../bench/words";
import type { Board, Code, Frame, Note, PackedPile } from "../messages";

/** A frame, with all that those before it had said. */
export interface Place {
  frame: Frame;
  parent?: Place;
  /** The main way on comes first. */
  children: Place[];
  step: number;
  /** 0 on the main line, 1 in a variation of it, and so on. */
  level: number;
  /** Its place in reading order. */
  order: number;
  piles: PackedPile[];
  facts: string[];
  canTurn: boolean;
}

/** A line as it stands at one step. */
export interface Still {
  board: Board;
  facts: string[];
  note: Note;
}

export class Tree {
  readonly byId = new Map<number, Place>();
  readonly inOrder: Place[];

  constructor(frames: Frame[]) {
    this.inOrder = frames.map((frame, order) => {
      const parent = this.byId.get(frame.parent);
      const place: Place = {
        frame,
        parent,
        children: [],
        step: parent ? parent.step + 1 : 0,
        level: parent ? parent.level + Math.min(parent.children.length, 1) : 0,
        order,
        piles: Object.assign([...(parent?.piles ?? [])], frame.piles),
        facts: frame.facts ?? parent?.facts ?? [],
        canTurn: frame.canTurn ?? !!parent?.canTurn,
      };
      parent?.children.push(place);
      this.byId.set(frame.id, place);
      return place;
    });
  }

  /** From the start to that node, and on by the main way from there. Empty if there is none. */
  lineThrough(id: number): Place[] {
    const line: Place[] = [];
    for (let place = this.byId.get(id); place; place = place.parent) line.push(place);
    line.reverse();
    for (let next = line.at(-1)?.children[0]; next; next = next.children[0]) line.push(next);
    return line;
  }
}

/** A line that is over stays at its last step. */
export const placeAt = (line: Place[], step: number) =>
  line[Math.min(step, line.length - 1)] as Place;

export const stepName = (unit: string, number: number) =>
  unit === "Card" ? tr("Card {number}", { number }) : tr("Move {number}", { number });

/** `shown` takes the place of its piles. */
export function stillOf(place: Place, unit: string, base: Board, own?: Note, shown?: PackedPile[]) {
  const { frame, step, piles, facts, canTurn } = place;
  const heading = step ? stepName(unit, step) : frame.label;
  const note: Note = {
    ...{ tone: "plain", cards: [], places: [], odds: null, actions: [] },
    ...own,
    title: own?.title || (step && own?.text ? labelled(heading, frame.label) : heading),
    text: own?.text || frame.said,
  };
  const board = { ...base, ...unpacked(shown ?? piles), canTurn };
  return { board, facts, note } satisfies Still;
}

function unpacked(packed: PackedPile[]): Pick<Board, "piles" | "revealed"> {
  const revealed: Code[] = [];
  const piles = packed.map((pile) =>
    (pile.match(/../g) ?? []).map((letters) => {
      const card = letters.toUpperCase();
      if (card !== letters) revealed.push(card);
      return card === "--" ? null : card;
    }),
  );
  return { piles, revealed };
}
