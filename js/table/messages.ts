// Made from porch_widget/protocol.py, by python -m scripts.write_protocol.

/** A card's rank and suit: "7H", "TD". */
export type Code = string;

/** Deepest card first. A card that the player cannot read is null. */
export type Pile = Array<Code | null>;

/** Two letters a card: "--" for a hidden one, and small letters for one that is only revealed. */
export type PackedPile = string;

export type Value = string | number | boolean | null;

export type Tone = "plain" | "help" | "refusal" | "thinking" | "good" | "warning";

/** What Python deals with. */
export type Request = "hello" | "time" | "storage" | "front-end" | "page-closed" | "back" | "move" | "turn" | "nowhere" | "undo" | "redo" | "again" | "end-try" | "read-seen" | "switch-seen" | "hint" | "coach" | "follow" | "peek" | "peek-line" | "peek-back" | "safe-home" | "sum-up" | "review-moment" | "share" | "day" | "daily-puzzle" | "welcome" | "plan" | "why-not" | "judge-last" | "take-back" | "switch-coach-me" | "winning-line" | "new" | "today" | "back-to-waiting" | "back-to-last" | "setting" | "record" | "load" | "games" | "resume-game" | "review-game" | "replay-game" | "copied-game" | "delete-game" | "undelete-game" | "latest-game" | "review-pasted" | "statistics" | "export" | "import" | "reset" | "undo-reset" | "progress" | "retry-example" | "practise" | "puzzles" | "choose" | "answer" | "compare" | "next" | "review" | "review-last" | "retry" | "explain" | "play-on" | "face-down" | "study" | "set-up" | "open-study" | "delete-study" | "undelete-study" | "look" | "explore" | "promote" | "delete" | "name" | "unname" | "correct" | "fill" | "study-note" | "annotate" | "entitle" | "study-text" | "study-cell";

/** What the page deals with by itself. */
export type PageAct = "dialog" | "reload" | "stop-following" | "seek" | "step" | "note" | "play" | "variation";

export type Rows = Record<string, string>;

export type Fault = "blocked" | "full" | "newer";

/** The browser's first words to the store, an answer to a request, or a part of a long one. */
export interface StorageReply {
  type: "opening" | "part" | "answer";
  ticket?: number;
  rows?: Rows;
  count?: number;
  own?: Rows;
  old?: Rows;
  marks?: Rows;
  fault?: Fault;
}

/** All that a message may say beside its type. Python trusts none of it. */
export interface Details {
  card?: Code;
  to?: number;
  onward?: boolean;
  name?: string;
  value?: Value;
  deal?: number;
  grade?: Value;
  draw?: Value;
  theme?: Value;
  level?: Value;
  mistakes?: boolean;
  example?: number;
  id?: string;
  limit?: number;
  text?: string;
  part?: number;
  more?: boolean;
  /** With `at`, a place in a study: the node at the end of a line, and a step along it. */
  line?: number;
  at?: number;
  by?: number;
  silently?: boolean;
  index?: number;
  body?: StorageReply;
}

/** What the player meant. */
export interface Intent extends Details {
  type: Request | PageAct;
}

/** How things stood when the player acted, which holds however late the message arrives. */
export interface Stamp {
  revision: number;
  seconds: number;
  date: string;
  /** Those that the page wishes for, the best first, with commas between them. */
  languages?: string;
}

export interface Envelope extends Intent, Stamp {
  sender: string;
  number: number;
  /** The sender's previous message, if that was unanswered: this one must not overtake it. */
  after: number;
  /** A message whose reply has not come. */
  awaiting?: number;
}

export interface Board {
  piles: Array<Pile>;
  /** How many waste cards are fanned. */
  fan: number;
  canTurn: boolean;
  /** Cards that lie face down but are shown all the same, as in a replay. */
  revealed?: Array<Code>;
}

/** Where a card may go, named by what it would land on, so that it holds after further moves. */
export interface Landing {
  /** Top cards of columns; "gap" stands for an empty one. */
  on: Array<string>;
  /** Its foundation, and how many cards must be there first. */
  home: [number, number];
  /** The best column, where there is a choice. */
  best?: number;
}

export interface Action {
  label: string;
  intent: Intent;
  /** Looks unavailable, but is still sent: moves on their way may have made it available. */
  dim?: boolean;
}

/** A plan in words, and what it can expect. */
export interface OddsRow {
  label: string;
  figure: string;
  /** The length of its bar, from 0 to 1. */
  share: number;
  intent: Intent;
  /** Whether it is the plan that the note and the cards are showing. */
  current: boolean;
}

export interface Odds {
  title: string;
  rows: Array<OddsRow>;
}

export interface Aside {
  title: string;
  text: string;
}

export interface Note {
  tone: Tone;
  title: string;
  text: string;
  cards: Array<Code>;
  /** The piles to light. */
  places: Array<number>;
  odds: Odds | null;
  actions: Array<Action>;
  /** More words, which a study's page adds for the position that it is on. */
  asides?: Array<Aside>;
}

export interface Comparison {
  label: string;
  words: string;
  intent?: Intent;
}

export interface Banner {
  kind: "won" | "stuck";
  title: string;
  text: string;
  actions: Array<Action>;
  comparisons?: Array<Comparison>;
  /** False until a page has asked for the comparisons to be worked out. */
  isSummedUp?: boolean;
}

/** The strip of seen cards. The lists of numbers are places in `cards`. */
export interface Seen {
  /** The waste from its bottom card, then the stock from its next. */
  cards: Pile;
  /** How many of them are the waste. */
  waste: number;
  draw: number;
  /** In reach before the waste is turned over. */
  thisPass: Array<number>;
  nextPass: Array<number>;
  /** What playing the waste's top card would bring into reach, if it has a move. */
  gained: Array<number>;
  lost: Array<number>;
  /** All of that, for a screen reader. */
  words: string;
}

export interface Look {
  oneTap: boolean;
  leftHanded: boolean;
  reducedMotion: boolean;
  deck: string;
  back: string;
  felt: string;
  largeCards: boolean;
  sound: boolean;
  height: number | null;
}

export interface Clock {
  seconds: number;
  running: boolean;
  shown: boolean;
}

export interface Menu {
  settings: Record<string, Value>;
  /** By code, each as its speakers write it. */
  languages: Record<string, string>;
  /** Games and help on offer at this table. */
  actions: Array<Action>;
  /** Why the settings and the game under way differ, if they do. */
  remark: string;
  /** How many games have been analysed, out of how many, while that goes on. */
  analysing: [number, number] | null;
  /** The page that the host wants open, as the dashboard does on its My games tab. */
  hostPage: string | null;
}

/** The saved game on the table, and how many changes it has had. */
export interface SavedLine {
  id: string;
  changes: number;
}

/** About a card that has turned up, and that only the player can see. */
export interface Question {
  text: string;
  pile: number;
}

/** One node of a tree. Piles, facts and `canTurn` are there only if its move changed them. */
export interface Frame {
  id: number;
  parent: number;
  label: string;
  said: string;
  piles: Record<number, PackedPile>;
  facts?: Array<string>;
  canTurn?: boolean;
  asks?: Question;
}

/** The place that Python knows of, and how often it has sent the page to one. */
export interface Goal {
  count: number;
  at: number;
  line: number;
}

export interface Side {
  title: string;
  line: number;
  /** Its own note for the start. */
  opening: Note;
}

/** Boards that the page steps through by itself. */
export interface Timeline {
  id: number;
  /** Changes whenever the frames do. */
  version: number;
  title: string;
  /** What a step is called: "Move" or "Card". */
  unit: string;
  goal: Goal;
  /** As they are read: a move, the lines that branch off in its place, and then the next. */
  frames: Array<Frame>;
  /** By a frame's `id`. */
  notes: Record<number, Note>;
  /** Null where the face-down cards may not be shown. */
  faceDown: boolean | null;
  /** Two lines to stand side by side. */
  sides?: Array<Side>;
}

/** What the coach and the judge make of one position, as far as they have got. */
export interface Reading {
  node: number;
  /** What stands in for the plans while there are none. */
  chance: string;
  odds: Odds | null;
  advice: Note | null;
  /** On the move that led here. */
  verdict: Note | null;
  isWhole: boolean;
}

export interface StudyPart {
  /** Null where the coach is not allowed. */
  advising: boolean | null;
  /** Whether Python wants to hear of each place at which the page comes to rest. */
  listens: boolean;
  reading: Reading | null;
  /** The cards whose places nobody has told. */
  unknown: Array<Code>;
  offers: Array<Action>;
}

export interface Finding {
  at: number;
  title: string;
  nature: "mistake" | "bad luck" | "unsettled" | "good move" | "good luck";
  cost: string;
  /** Whether it is one of the moments that mattered most. */
  key: boolean;
  /** For bad luck, the piles with the card that did the harm revealed. */
  piles?: Array<PackedPile>;
}

/** The moves that broke one habit, and did no clear harm. */
export interface Lapses {
  label: string;
  price: string;
  steps: Array<number>;
}

export interface Report {
  /** The node at the end of the line that is reviewed. */
  line: number;
  heading: string;
  summary: string;
  /** How well the game was played, luck left out. */
  skill: string;
  remark: string;
  progress: number;
  /** What the chart shows. */
  measure: string;
  /** From 0 to 1, after each number of moves; null until it is worked out. */
  heights: Array<number | null>;
  /** The same, as they are read out. */
  figures: Array<string>;
  /** Each has a mark in the chart. */
  findings: Array<Finding>;
  habits: Array<Lapses>;
}

export interface Picker {
  theme: string | null;
  draw: number | null;
  level: string | null;
  /** Each label, and its theme. */
  themes: Array<[string, string]>;
  /** How many puzzles there are of each theme, draw and level. */
  counts: Array<[string, number, string, number]>;
  /** The player's rating and results, in words. */
  record: string;
}

export interface Verdict {
  title: string;
  tone: Tone;
  html: string;
}

/** A lesson's question. Its markup is escaped text, and formulas. */
export interface Quiz {
  html: string;
  /** The markup of each, and once it is tried whether it was right. A number has none. */
  choices: Array<[string, boolean | null]>;
  verdict: Verdict | null;
  canShow: boolean;
}

/** What the scene on top says of itself. */
export interface ScenePart {
  /** Changes when other cards are laid out. */
  dealing: string;
  board: Board;
  facts: Array<string>;
  buttons: Array<Action>;
  keys: Record<string, Intent>;
  note?: Note | null;
  /** Boards to pass through on the way to `board`, when a game finishes by itself. */
  leadIn?: Array<Board>;
  /** Absent where the cards cannot be moved. */
  landings?: Record<Code, Landing> | null;
  seen?: Seen | null;
  banner?: Banner | null;
  clock?: Clock;
  menu?: Menu;
  line?: SavedLine | null;
  timeline?: Timeline;
  study?: StudyPart;
  report?: Report;
  /** Whether one move is being asked for, as in a puzzle. */
  trial?: boolean;
  showsStock?: boolean;
  picker?: Picker;
  quiz?: Quiz;
}

/** What holds for every scene of a widget. */
export interface HostPart {
  /** Whether the page is served, so that there is no cell to run again. */
  served: boolean;
  /** Whether games are saved in this browser. */
  browserStore: boolean;
  /** Whether this is one of the lessons' exercises, and the player has done it. */
  done?: boolean;
}

/** What last happened, for a screen reader. */
export interface Said {
  count: number;
  text: string;
}

export interface Snapshot extends ScenePart, HostPart {
  /** Counts messages, so that even a repeated one changes the snapshot and gets it in answer. */
  received: number;
  revision: number;
  /** For each view, the number of its last message that Python has dealt with. */
  answered: Record<string, number>;
  said: Said;
  look: Look;
  /** Why nothing is being saved, for as long as that is so. */
  unsaved: string | null;
}

export interface Done<Answer> {
  done: true;
  value: Answer;
}

export interface Refused {
  done: false;
  value: string;
}

export interface ListedGame {
  id: string;
  name: string;
  title: string;
  facts: Array<string>;
  status: "playing" | "stuck" | "won" | "lost";
  /** Seconds since 1970. */
  played: number;
  showing: boolean;
  /** Null for a result that was saved before games were kept. */
  record: string | null;
  mayReview: boolean;
}

export interface ListedStudy {
  name: string;
  title: string;
  facts: Array<string>;
  played: number;
}

/** A move's note, as it is to be edited. */
export interface Annotation {
  at: number;
  line: number;
  heading: string;
  text: string;
  /** Those that can be lit. */
  cards: Array<Code>;
  lit: Array<Code>;
}

export interface StudyText {
  text: string;
  code: string;
}

export interface StudyCell {
  source: string;
  /** What it makes. */
  words: string;
}

export interface Sharing {
  words: string;
  code: string;
  /** Whether it goes back to the friend who set the deal. */
  isAnswer: boolean;
  /** Lines for a chat, if this is a day's deal. */
  daily: string | null;
}

export interface GameList {
  underWay: Array<ListedGame>;
  studies: Array<ListedStudy>;
  finished: Array<ListedGame>;
  more: boolean;
  remark: string;
}

export interface LatestGame {
  game: ListedGame | null;
  words: string;
}

export interface Outline {
  won: boolean;
  moves: number;
  home: number;
}

export interface BestTry extends Outline {
  seconds: number;
  tries: number;
  /** When the earliest try was last played, in seconds since 1970. */
  first: number;
}

export interface Figures {
  played: number;
  won: number;
  streak: number;
  best_streak: number;
  fewest_moves: number | null;
  best_seconds: number | null;
  best_score: Record<string, number | null>;
  /** The scores of all games under Vegas, added up; null with no such game. */
  vegas_balance: number | null;
  recent: Array<Outline>;
}

export interface Statistics {
  draws: Record<string, Figures>;
  daily: Record<string, BestTry>;
  can_undo_reset?: boolean;
  remark?: string;
}

export interface HabitRow {
  theme: string;
  label: string;
  cost: string;
  facts: string;
  /** The interval's low end, the cost and the high end, as shares of the bar's width. */
  bar: Array<number>;
  examples: Array<string>;
}

export interface TrendChart {
  title: string;
  figure: string;
  text: string;
  /** An SVG path in a square of 100; empty with too few games. */
  path: string;
  /** The labels of the top, bottom, left and right. */
  edges: Array<string>;
}

/** My progress, for one draw. */
export interface Section {
  draw: number;
  headline: string;
  advice: string;
  /** What to practise. */
  theme: string | null;
  /** The name and the title of the lesson that teaches it. */
  lesson: [string, string] | null;
  /** Which games the habits were not judged on, if any. */
  left_out: string;
  basis: string;
  habits: Array<HabitRow>;
  charts: Array<TrendChart>;
}

export interface Progress {
  draw: number;
  sections: Array<Section>;
  /** Whether there is a game in which to look for mistakes. */
  finishedAny: boolean;
  /** Each title, with the exercises done and, if it is known, how many there are. */
  lessons: Array<[string, number, number | null]>;
  remark: string;
}

export interface StorageRequest {
  ticket: number;
  /** Made after the reading: all of them or none. Null removes a row. */
  changes: Record<string, string | null>;
  prefixes: Array<string>;
  newest: number;
}

export interface Reply {
  type: "reply";
  sender: string;
  number: number;
  data: unknown;
}

export interface StorageCall {
  type: "storage";
  body: StorageRequest;
}

export interface Source {
  type: "front-end";
  script: string;
  styles: string;
}

export type FromPython = Reply | StorageCall | Source;
