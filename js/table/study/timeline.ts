/** What replays, reviews and puzzles add to a snapshot. `scenes/lines.py` writes the lines. */

import type { Board, Code, Note, Snapshot } from "../protocol";

/** Two letters a card: "--" for a hidden one, and small letters for one that is only revealed. */
type PackedPile = string;

/** One step of a line. Piles, facts and `canTurn` are there only if the step changed them. */
interface Frame {
  label: string;
  said: string;
  piles: Record<number, PackedPile>;
  facts?: string[];
  canTurn?: boolean;
}

export interface Line {
  title: string;
  frames: Frame[];
  notes: Record<number, Note>;
}

/** One line of play, or two to stand side by side. */
export interface Timeline {
  id: number;
  /** What a step is called: "Move" or "Card". */
  unit: string;
  /** Where Python last sent the page, and how often it has done so. */
  goal: { count: number; at: number };
  lines: [Line, Line?];
  /** Null where the face-down cards may not be shown. */
  faceDown: boolean | null;
}

export interface Finding {
  at: number;
  title: string;
  nature: "mistake" | "bad luck" | "unsettled";
  cost: string;
  /** Whether it is one of the most important few. */
  key: boolean;
  /** For bad luck, the piles with the card that did the harm revealed. */
  piles?: PackedPile[];
}

export interface Report {
  heading: string;
  summary: string;
  budget: string;
  progress: number;
  /** After each number of moves; null until it is worked out. */
  chances: (number | null)[];
  findings: Finding[];
}

export interface StudySnapshot extends Snapshot {
  timeline?: Timeline;
  report?: Report;
  /** Whether one move is being asked for, as in a puzzle. */
  trial?: boolean;
  showsStock?: boolean;
}

/** A line as it stands at one step. */
export interface Still {
  board: Board;
  facts: string[];
  note: Note;
}

export const linesOf = (timeline: Timeline) => timeline.lines as Line[];

export const lastStep = (timeline: Timeline) =>
  Math.max(...linesOf(timeline).map(({ frames }) => frames.length)) - 1;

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
    ...{ tone: "plain", cards: [], place: null, odds: [], actions: [] },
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
