/** Reading the lines that `scenes/lines.py` writes. */

import type { Board, Code, Frame, Line, Note, PackedPile, Timeline } from "../messages";

/** A line as it stands at one step. */
export interface Still {
  board: Board;
  facts: string[];
  note: Note;
}

export const lastStep = (timeline: Timeline) =>
  Math.max(...timeline.lines.map(({ frames }) => frames.length)) - 1;

/** A line that is over stays at its last step. `shown` takes the place of its piles. */
export function stillOf(line: Line, unit: string, step: number, base: Board, shown?: PackedPile[]) {
  const at = Math.min(step, line.frames.length - 1);
  const piles: PackedPile[] = [];
  const frame: Frame = { label: "", said: "", piles };
  for (const each of line.frames.slice(0, at + 1)) {
    Object.assign(piles, each.piles);
    Object.assign(frame, each);
  }
  const own = line.notes[at];
  const heading = at ? `${unit} ${at}` : frame.label;
  const note: Note = {
    ...{ tone: "plain", cards: [], places: [], odds: null, actions: [] },
    ...own,
    title: own?.title || (at && own?.text ? `${heading}: ${frame.label}` : heading),
    text: own?.text || frame.said,
  };
  const board = { ...base, ...unpacked(shown ?? piles), canTurn: !!frame.canTurn };
  return { board, facts: frame.facts ?? [], note } satisfies Still;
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
