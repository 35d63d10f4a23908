/** Replays, reviews and puzzles: what they add to the table's front end. */

import { fill, flag, whenChanged } from "../../dom";
import type { Felt } from "../board/felt";
import type { Bridge } from "../bridge";
import type { Frame } from "../frame";
import type { Intent, Snapshot, Timeline } from "../messages";
import { Findings } from "./findings";
import { Pair } from "./pair";
import { Playhead } from "./playhead";
import type { Pin } from "./scrubber";
import { SIDE_BY_SIDE_PX, shapeFor } from "./shapes";
import { MoveList } from "./steps";
import { Spread } from "./stock";
import { type Still, stillOf } from "./timeline";
import { KEYS, Transport } from "./transport";

/** What a study may use of its view. */
export interface Stand {
  bridge: Bridge;
  frame: Frame;
  felt: Felt;
  /** The place on the bench for its controls. */
  tray: HTMLElement;
  signal: AbortSignal;
  act(intent: Intent): void;
  say(text: string): void;
  update(): void;
}

const TIMELINE_LABEL =
  "Card table. Left and Right arrows step, Space plays and pauses, N and B go to the next and " +
  "the last note, S shows the face-down cards, 1 to 7 read a column.";
const TRIAL_LABEL =
  "Card table. Arrow keys go from pile to pile, Enter picks up and puts down, " +
  "D turns the stock, F sends a card home, U tries again, A shows the answer.";

export class Study {
  #snapshot: Snapshot;
  #stills: Still[] = [];
  /** Whether the player's last act was one that Python must answer. */
  #asked = false;
  readonly #playhead: Playhead;
  readonly #transport = new Transport((intent) => this.stand.act(intent));
  readonly #moves = new MoveList((intent) => this.stand.act(intent));
  readonly #findings = new Findings((intent) => this.stand.act(intent));
  readonly #spread = new Spread();
  readonly #gameLabel: string | null;
  /** Made when first needed, since it has 52 cards of its own. */
  #pair?: Pair;

  constructor(readonly stand: Stand) {
    this.#snapshot = stand.bridge.snapshot;
    this.#gameLabel = stand.felt.root.ariaLabel;
    this.#playhead = new Playhead(() => this.#stepped(!this.#hasNote()), stand.signal);
    stand.frame.reshape = (usual, space) => {
      flag(stand.frame.root, "stacked", space.width < SIDE_BY_SIDE_PX);
      return shapeFor(this.#snapshot, usual, space);
    };
  }

  /** Whether what is showing works without Python, so that its silence is no news. */
  get standsAlone(): boolean {
    const { timeline, report } = this.#snapshot;
    return !!timeline && !this.#asked && (report?.progress ?? 1) === 1;
  }

  /** The snapshot as it is to be drawn. */
  present(snapshot: Snapshot): Snapshot {
    const { timeline, report, trial } = snapshot;
    this.#snapshot = snapshot;
    this.#playhead.follow(timeline);
    const kind = report
      ? "review"
      : timeline?.lines[1]
        ? "pair"
        : timeline
          ? "replay"
          : trial
            ? "trial"
            : "";
    this.#furnish(kind);
    const shown = timeline ? this.#atPlayhead(snapshot, timeline) : snapshot;
    if (kind && kind !== "pair") {
      this.#spread.show(shown.board, snapshot.showsStock, shown.note?.cards);
    }
    // The lists scroll to their present step, so they wait until the bench has its size.
    if (timeline) queueMicrotask(() => this.#showList());
    return shown;
  }

  /** Whether the intent was dealt with here, with no need of Python. */
  handles(intent: Intent): boolean {
    const playhead = this.#playhead;
    const by = intent.by as number;
    if (!this.#snapshot.timeline) return false;
    this.#asked = false;
    if (intent.type === "seek") playhead.goTo(intent.at as number);
    else if (intent.type === "step") playhead.goTo(playhead.at + by);
    else if (intent.type === "note") playhead.goTo(playhead.nextNote(by));
    else if (intent.type === "play") playhead[playhead.playing ? "pause" : "play"]();
    else {
      this.#asked = true;
      if (intent.type !== "face-down") playhead.pause();
      this.stand.bridge.send({ ...intent, at: playhead.at });
      return true;
    }
    this.#stepped(!!intent.silently);
    return true;
  }

  #hasNote(): boolean {
    return this.#playhead.notedSteps().includes(this.#playhead.at);
  }

  #stepped(silently: boolean): void {
    this.stand.update();
    if (silently) return;
    this.#stills.forEach(({ note }, line, { length }) => {
      this.stand.say(`${length > 1 ? `Line ${"AB"[line]}. ` : ""}${note.title}. ${note.text}`);
    });
  }

  #atPlayhead(snapshot: Snapshot, timeline: Timeline): Snapshot {
    const { report } = snapshot;
    const { at, last } = this.#playhead;
    const lines = timeline.lines;
    const findings = report?.findings ?? [];
    const here = findings.filter((finding) => finding.at === at);
    const piles = timeline.faceDown ? undefined : here.find((finding) => finding.piles)?.piles;
    this.#stills = lines.map((line) => stillOf(line, timeline.unit, at, snapshot.board, piles));
    const [{ board, facts, note }, second] = this.#stills as [Still, Still?];

    const isNoted = !!report && !!lines[0]?.notes[at];
    const where = `${isNoted ? `Before move ${at + 1}` : `${timeline.unit} ${at}`} of ${last}`;
    const pins: Pin[] = report
      ? findings.map(({ at, nature }): Pin => [at, nature]).reverse()
      : this.#playhead.notedSteps().map((step) => [step, "note"]);
    this.#transport.scrubber.show(at, last, where, pins, report);
    this.#transport.show(this.#playhead, timeline.faceDown);
    if (second) {
      this.#pair?.show(snapshot, second);
      lines.forEach((line, side) => {
        this.#pair?.captions[side]?.show(line, this.#stills[side] ?? second, snapshot.showsStock);
      });
    }
    const answer = this.#asked ? snapshot.note : null;
    const waiting = this.#asked && this.stand.bridge.link !== "live";
    flag(this.stand.frame.root, "troubled", waiting || !!answer);
    const retry = note.actions.find(({ intent }) => intent.type === "retry")?.intent ?? {
      type: "step",
      by: 0,
    };
    return {
      ...snapshot,
      board,
      facts: [lines[0]?.title ?? "", ...facts, where].filter((fact) => fact),
      note: answer ?? note,
      keys: { ...KEYS, r: retry, ...snapshot.keys },
    };
  }

  #showList(): void {
    const { timeline, report } = this.#snapshot;
    if (report) this.#findings.show(report, this.#playhead.at);
    else if (timeline) this.#moves.show(timeline, this.#playhead.at);
  }

  /** Puts in the parts that this kind of scene has, and takes out the others. */
  readonly #furnish = whenChanged((kind: string) => {
    const { frame, felt, tray, signal } = this.stand;
    const steps = !!kind && kind !== "trial";
    if (kind === "pair") this.#pair ??= new Pair(signal);
    const [first, second] = this.#pair?.captions ?? [];
    for (const part of [this.#transport.root, this.#pair?.well, first?.root, second?.root])
      part?.remove();
    if (steps) frame.well.after(this.#transport.root);
    if (kind === "pair" && this.#pair && first && second) {
      frame.well.before(first.root);
      frame.well.after(second.root, this.#pair.well);
    }
    const list = kind === "review" ? this.#findings : this.#moves;
    fill(tray, steps && list.root, !!kind && kind !== "pair" && this.#spread.root);
    frame.root.dataset.study = kind;
    flag(frame.root, "timeline", steps);
    felt.root.ariaLabel = steps ? TIMELINE_LABEL : kind ? TRIAL_LABEL : this.#gameLabel;
    this.#asked = false;
  });
}
