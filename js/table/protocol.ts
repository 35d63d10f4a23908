/** What passes between Python and the page. `scenes/snapshot.py` writes the other end. */

/** A card's rank and suit: "7H", "TD". */
export type Code = string;

/** Deepest card first. A card that the player cannot read is null. */
export type Pile = (Code | null)[];

/** The 13 piles are known by their index: stock, waste, four foundations, seven columns. */
export const STOCK = 0;
export const WASTE = 1;
export const FIRST_FOUNDATION = 2;
export const FIRST_COLUMN = 6;
export const PILES = 13;

export const isColumn = (pile: number) => pile >= FIRST_COLUMN;
export const isFoundation = (pile: number) => pile >= FIRST_FOUNDATION && pile < FIRST_COLUMN;

export interface Board {
  piles: Pile[];
  /** How many waste cards are fanned. */
  fan: number;
  canTurn: boolean;
  /** Cards that lie face down but are shown all the same, as in a replay. */
  revealed?: Code[];
}

/** Where a card may go, named by what it would land on, so that it holds after further moves. */
export interface Landing {
  /** Top cards of columns; "gap" stands for an empty one. */
  on?: string[];
  /** Its foundation, and how many cards must be there first. */
  home: [pile: number, size: number];
  /** The best column, where there is a choice. */
  best?: number;
}

/** What the player meant. */
export interface Intent {
  type: string;
  [detail: string]: unknown;
}

export interface Action {
  label: string;
  /** Handled by the page if its type is "dialog", else sent to Python. */
  intent: Intent;
  /** Looks unavailable, but is still sent: moves on their way may have made it available. */
  dim?: boolean;
}

export interface Note {
  tone: "plain" | "help" | "refusal" | "thinking" | "good" | "warning";
  title: string;
  text: string;
  cards: Code[];
  /** The pile to light as the place. */
  place: number | null;
  /** Moves in words, each with its chance of winning. */
  odds: [string, number][];
  actions: Action[];
}

export interface Banner {
  kind: "won" | "stuck";
  title: string;
  text: string;
  actions: Action[];
}

/** The strip of seen cards. The lists of numbers are places in `cards`. */
export interface Seen {
  /** The waste from its bottom card, then the stock from its next. */
  cards: Pile;
  /** How many of them are the waste. */
  waste: number;
  draw: number;
  /** In reach before the waste is turned over, and only after. */
  thisPass: number[];
  nextPass: number[];
  /** What playing the waste's top card would bring into reach and put out, if it has a move. */
  gained: number[];
  lost: number[];
  /** All of that, for a screen reader. */
  words: string;
}

export interface Look {
  oneTap: boolean;
  leftHanded: boolean;
  reducedMotion: boolean;
  deck: "classic" | "distinct";
  back: "porch" | "lattice" | "waves" | "stars";
  felt: "green" | "blue" | "red" | "slate";
  largeCards: boolean;
  sound: boolean;
  height: number | null;
}

export type Settings = Record<string, string | number | boolean | null>;

export interface Menu {
  settings: Settings;
  /** Games and help on offer at this table. */
  actions: Action[];
  /** Why the settings and the game under way differ, if they do. */
  remark: string;
}

export interface Snapshot {
  /** Counts messages, so that even a repeated one changes the snapshot and gets it in answer. */
  received: number;
  revision: number;
  /** For each view, the number of its last message that Python has dealt with. */
  answered: Record<string, number>;
  /** Changes when other cards are laid out. */
  dealing: string;
  board: Board;
  /** Boards to pass through on the way to `board`, when a game finishes by itself. */
  leadIn?: Board[];
  /** Absent where the cards cannot be moved. */
  landings?: Record<Code, Landing>;
  seen?: Seen | null;
  facts: string[];
  note: Note | null;
  banner?: Banner | null;
  /** What last happened, for a screen reader. */
  said: { count: number; text: string };
  buttons: Action[];
  keys: Record<string, Intent>;
  look: Look;
  clock?: { seconds: number; running: boolean; shown: boolean };
  menu?: Menu;
  /** Whether the page is served by Voila, where there is no cell to run again. */
  served: boolean;
  /** Whether games are saved in this browser. */
  browserStore?: boolean;
  /** Why nothing is being saved, for as long as that is so. */
  unsaved?: string | null;
  /** The saved game on the table, and how many changes it has had. */
  line?: { id: string; changes: number } | null;
  /** Whether this is one of the lessons' exercises, and the player has done it. */
  done?: boolean;
}

/** The part of anywidget's model that is used here. */
export interface Model {
  /** The snapshot, as JSON. */
  get(name: "_snapshot"): string;
  send(content: unknown): void;
  on(event: string, listener: (content: Intent) => void): void;
  off(event: string, listener: (content: Intent) => void): void;
  /** Not part of anywidget's contract: only Jupyter's own front ends have it. */
  widget_manager?: { kernel?: Kernel | null; get_state?(): Promise<unknown> };
}

export interface Kernel {
  status?: string;
  connectionStatus?: string;
  connectionStatusChanged?: Record<"connect" | "disconnect", (listener: () => void) => void>;
}
