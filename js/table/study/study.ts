/** The study board and puzzles: what they add to the table's front end. */

import { fill, flag, onClose, whenChanged } from "../../dom";
import { sentences, tr } from "../../words";
import { asSentence, labelled } from "../bench/words";
import type { Felt } from "../board/felt";
import type { Bridge } from "../bridge";
import type { Frame } from "../frame";
import type { Goal, Intent, Reading, Report, Snapshot, Timeline } from "../messages";
import { PlanStrip, withReading } from "./advice";
import { Findings } from "./findings";
import { MoveList } from "./moves";
import { Pair } from "./pair";
import { Playhead } from "./playhead";
import { Asker } from "./question";
import type { Pin } from "./scrubber";
import { SIDE_BY_SIDE_PX, shapeFor } from "./shapes";
import { Spread } from "./stock";
import { KEYS, Transport } from "./transport";
import { placeAt, type Still, stillOf } from "./tree";

/** What a study may use of its view. */
export interface Stand {
  bridge: Bridge;
  frame: Frame;
  felt: Felt;
  /** The place on the bench for its controls. */
  tray: HTMLElement;
  /** Where each timeline was left, which outlasts a change of language. */
  left: Map<number, Goal>;
  signal: AbortSignal;
  act(intent: Intent): void;
  say(text: string): void;
  redraw(): void;
}

/** A quick reader is on to the next move before Python would have anything to say. */
const AT_REST_MS = 120;

export class Study {
  #snapshot: Snapshot;
  #stills: Still[] = [];
  /** Whether the player's last act was one that Python must answer. */
  #asked = false;
  /** Whether the player has stepped since Python was last told the place. */
  #hasStepped = false;
  #told = "";
  #restTimer = 0;
  readonly #playhead: Playhead;
  readonly #transport = new Transport((intent) => this.stand.act(intent));
  readonly #moves = new MoveList((intent) => this.stand.act(intent));
  readonly #findings = new Findings((intent) => this.stand.act(intent));
  readonly #plans = new PlanStrip((intent) => this.stand.act(intent));
  readonly #asker: Asker;
  readonly #spread = new Spread();
  /** Made when first needed, since it has 52 cards of its own. */
  #pair?: Pair;

  constructor(readonly stand: Stand) {
    this.#snapshot = stand.bridge.snapshot;
    this.#playhead = new Playhead(stand.left, () => this.#stepped(!this.#hasNote()), stand.signal);
    this.#asker = new Asker(stand.act, stand.frame.root, stand.say, stand.signal);
    this.#transport.root.append(this.#plans.root);
    onClose(stand.signal, () => {
      clearTimeout(this.#restTimer);
      this.#furnish("");
    });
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
      : timeline?.sides
        ? "pair"
        : timeline
          ? "replay"
          : trial
            ? "trial"
            : "";
    this.#furnish(kind);
    if (!timeline) this.#asker.show(undefined, -1, []);
    const shown = timeline ? this.#atPlayhead(snapshot, timeline) : snapshot;
    if (kind && kind !== "pair") {
      this.#spread.show(shown.board, snapshot.showsStock, shown.note?.cards);
    }
    // The lists scroll to their present step, so they wait until the bench has its size.
    if (timeline) queueMicrotask(() => this.#showList());
    return shown;
  }

  /** Whether the intent was dealt with here. */
  handles(intent: Intent): boolean {
    const playhead = this.#playhead;
    const by = intent.by as number;
    if (!this.#snapshot.timeline) return false;
    this.#asked = false;
    if (intent.type === "seek") playhead.goTo(intent.at as number, intent.line);
    else if (intent.type === "step") playhead.goTo(playhead.at + by);
    else if (intent.type === "note") playhead.goTo(playhead.nextNote(by));
    else if (intent.type === "variation") playhead.switchVariation();
    else if (intent.type === "play") playhead[playhead.playing ? "pause" : "play"]();
    else {
      this.#asked = true;
      if (intent.type !== "face-down") playhead.pause();
      this.#send(intent);
      return true;
    }
    this.#stepped(!!intent.silently);
    return true;
  }

  /** For a dialog, whose requests are about the place that Python knows of. */
  tellPlace(): void {
    this.#playhead.pause();
    if (this.#snapshot.study) this.#send({ type: "look" });
  }

  /** Called after each redraw. Once the playhead has come to rest, Python is told where. */
  keepUp(): void {
    const { timeline, study } = this.#snapshot;
    clearTimeout(this.#restTimer);
    if (!timeline || study?.listens === false || this.#playhead.playing) return;
    const { line, at } = this.#playhead.where;
    const lacksAdvice = study?.advising && !timeline.sides && !this.#reading();
    const isKnown = line === timeline.goal.line && at === timeline.goal.at && !lacksAdvice;
    if (isKnown || this.#told === this.#placeName() || this.stand.bridge.pending.length) return;
    this.#restTimer = setTimeout(() => this.#send({ type: "look" }), AT_REST_MS);
  }

  /** A move that follows one still on its way is made from wherever that leads. */
  #send(intent: Intent): void {
    const { bridge } = this.stand;
    const goesOn = !this.#hasStepped && bridge.pending.length > 0;
    this.#hasStepped = false;
    this.#told = this.#placeName();
    bridge.send(goesOn ? intent : { ...intent, ...this.#playhead.where });
  }

  #placeName(): string {
    const { timeline } = this.#snapshot;
    return JSON.stringify([timeline?.goal.count, this.#playhead.where]);
  }

  #reading(): Reading | null {
    const reading = this.#snapshot.study?.reading;
    return reading?.node === this.#playhead.place.frame.id ? reading : null;
  }

  #hasNote(): boolean {
    return this.#playhead.notedSteps().includes(this.#playhead.at);
  }

  #stepped(silently: boolean): void {
    this.#hasStepped = true;
    this.stand.redraw();
    if (silently) return;
    const { frame, level, parent } = this.#playhead.place;
    const isFork = (parent?.children.length ?? 0) > 1;
    this.#stills.forEach(({ note }, line, { length }) => {
      // Translators: one of two lines of play, A and B.
      const side = length > 1 && tr("Line {letter}.", { letter: "AB".charAt(line) });
      const where = side || (isFork && level > 0 && tr("Variation."));
      const otherWays = isFork && !level && tr("This move has a variation.");
      const more = !side && (frame.asks?.text ?? otherWays);
      this.stand.say(sentences(where, asSentence(note.title), note.text, more));
    });
  }

  /** How many steps of the line that is showing, with the start, are also on the reviewed one. */
  #reviewedSteps(report: Report): number {
    const { tree, line } = this.#playhead;
    let place = tree.byId.get(report.line);
    while (place && line[place.step] !== place) place = place.parent;
    return place ? place.step + 1 : 0;
  }

  #atPlayhead(snapshot: Snapshot, timeline: Timeline): Snapshot {
    const { study } = snapshot;
    const { unit, notes, sides, goal } = timeline;
    const { at, last, lines, place, line } = this.#playhead;
    const report = snapshot.report && cutTo(snapshot.report, this.#reviewedSteps(snapshot.report));
    const here = report?.findings.filter((finding) => finding.at === at) ?? [];
    const piles = timeline.faceDown ? undefined : here.find((finding) => finding.piles)?.piles;
    this.#stills = lines.map((each, side) => {
      const { frame, step } = placeAt(each, at);
      const own = sides && !step ? sides[side]?.opening : notes[frame.id];
      return stillOf(placeAt(each, at), unit, snapshot.board, own, piles);
    });
    const [{ board, facts, note }, second] = this.#stills as [Still, Still?];

    const where = here.length
      ? tr("Before move {number} of {total}", { number: at + 1, total: last })
      : unit === "Card"
        ? tr("Card {number} of {total}", { number: at, total: last })
        : tr("Move {number} of {total}", { number: at, total: last });
    const pins: Pin[] = report
      ? report.findings.map(({ at, nature }): Pin => [at, nature]).reverse()
      : this.#playhead.notedSteps().map((step) => [step, "note"]);
    this.#transport.scrubber.show(at, last, where, pins, report);
    this.#transport.show(this.#playhead, timeline.faceDown);
    if (second) this.#pair?.show(snapshot, second);
    sides?.forEach(({ title }, side) => {
      this.#pair?.captions[side]?.show(
        title,
        this.#stills[side] ?? (this.#stills[0] as Still),
        snapshot.showsStock,
      );
    });

    const { asks, id } = place.frame;
    const reading = sides ? null : this.#reading();
    this.#plans.show(
      sides ? null : (study?.advising ?? null),
      reading,
      asks ? tr("The coach is waiting for that card.") : "…",
    );
    this.#asker.show(study && asks, id, study?.unknown ?? []);
    // After a reload nothing has the keys, and a card that was typed would be lost unnoticed.
    if (
      asks &&
      snapshot.served &&
      document.activeElement === document.body &&
      document.hasFocus()
    ) {
      queueMicrotask(() => this.stand.felt.places[asks.pile]?.focus({ preventScroll: true }));
    }
    this.#sayReading(reading?.isWhole ? reading : null);
    const isPythonHere = goal.at === at && goal.line === line.at(-1)?.frame.id;
    const answer = isPythonHere || (this.#asked && !study) ? snapshot.note : null;
    const waiting = this.#asked && this.stand.bridge.link !== "live";
    flag(this.stand.frame.root, "troubled", waiting || !!answer);
    flag(this.stand.frame.root, "branched", this.#playhead.tree.inOrder.length > line.length);
    const isAlong = !!study?.unknown.length && !place.children.length;
    const wording = notes[id]?.text ? "own" : isAlong ? "along" : "plain";
    const told = reading ? withReading(note, place, wording, reading) : note;
    const shown = answer ?? told;
    const retry = note.actions.find(({ intent }) => intent.type === "retry")?.intent ?? {
      type: "step",
      by: 0,
    };
    return {
      ...snapshot,
      board,
      landings: asks ? null : snapshot.landings,
      facts: [timeline.title, ...facts, where].filter((fact) => fact),
      note: asks ? { ...shown, places: [asks.pile] } : shown,
      keys: { ...KEYS, r: retry, ...snapshot.keys },
    };
  }

  readonly #sayReading = whenChanged((reading: Reading | null) => {
    for (const note of [reading?.verdict, reading?.advice]) {
      if (note) this.stand.say(labelled(note.title, note.text));
    }
  });

  #showList(): void {
    const { timeline, report } = this.#snapshot;
    const { at } = this.#playhead;
    this.stand.bridge.speak();
    if (report) this.#findings.show(report, at < this.#reviewedSteps(report) ? at : -1);
    if (timeline) this.#moves.show(timeline, this.#playhead);
  }

  /** Puts in the parts that this kind of scene has, and takes out the others. */
  readonly #furnish = whenChanged((kind: string) => {
    const { bridge, frame, felt, tray, signal } = this.stand;
    const steps = !!kind && kind !== "trial";
    if (kind === "pair") this.#pair ??= new Pair(bridge.speak, signal);
    const [first, second] = this.#pair?.captions ?? [];
    for (const part of [this.#transport.root, this.#pair?.well, first?.root, second?.root])
      part?.remove();
    if (steps) frame.well.after(this.#transport.root);
    if (kind === "pair" && this.#pair && first && second) {
      frame.well.before(first.root);
      frame.well.after(second.root, this.#pair.well);
    }
    if (steps) frame.well.append(this.#asker.root);
    else this.#asker.root.remove();
    const lists = [kind === "review" && this.#findings.root, steps && this.#moves.root];
    fill(tray, ...lists, !!kind && kind !== "pair" && this.#spread.root);
    frame.root.dataset.study = kind;
    flag(frame.root, "timeline", steps);
    felt.root.ariaLabel = feltLabel(kind);
    this.#asked = false;
  });
}

function feltLabel(kind: string): string {
  if (!kind) {
    // Translators: the letters are keys, and are the same in every language.
    return tr(
      "Card table. Arrow keys go from pile to pile, Enter picks up and puts down, D turns the stock, F sends a card home, U undoes, H gives a hint.",
    );
  }
  return kind === "trial"
    ? tr(
        "Card table. Arrow keys go from pile to pile, Enter picks up and puts down, D turns the stock, F sends a card home, U tries again, A shows the answer.",
      )
    : tr(
        "Study board. Left and Right arrows step, and V goes to a variation. With Shift, arrows go from pile to pile. Enter picks up and puts down, D turns the stock, M lists all else.",
      );
}

/** As much of a review as is about a line's first so many steps. */
function cutTo(report: Report, steps: number): Report {
  if (steps >= report.heights.length) return report;
  return {
    ...report,
    heights: report.heights.slice(0, steps),
    figures: report.figures.slice(0, steps),
    findings: report.findings.filter(({ at }) => at < steps),
  };
}
