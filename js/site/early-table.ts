/**
 * A table that can be played before Python has come: a stranger's first deal, or the game that was
 * last showing. It knows no rules, and only holds back what the player does until there is an ear.
 */

import type { Envelope, Snapshot } from "../table/messages";
import type { Model } from "../table/protocol";
import { parsed, WebStorage } from "../web-storage";
import { tr } from "../words";
import type { SiteModel } from "./models";
import { models } from "./python";

const VERSION = 1;
const KEY = "table";
/** A tab resumes its own game, if it has had one. */
const places = (["sessionStorage", "localStorage"] as const).map(
  (kind) => new WebStorage(kind, "porch-site:"),
);
const saves = new WebStorage("localStorage", "porch-widget:");

/** `first` is that of a stranger. Null if there is no telling which cards Python will lay out. */
export function earlySnapshot(first: Snapshot): Snapshot | null {
  const snapshot = lastShown(first);
  // Moves that a reload would lose are kept under this name, and made again on the same cards.
  return snapshot && { ...snapshot, line: { id: `early:${snapshot.board.piles}`, changes: 0 } };
}

function lastShown(first: Snapshot): Snapshot | null {
  const kept = places.map((place) => parsed(place.get(KEY))).find(Boolean);
  if (!kept) return saves.get("version") ? null : first;
  if (kept.version !== VERSION || !Array.isArray(kept.table?.board?.piles)) return null;
  const text = tr("Your game is just as you left it.");
  const note = first.note && { ...first.note, title: "", text, actions: [] };
  return { ...first, ...kept.table, look: { ...first.look, ...kept.table.look }, note };
}

export function keepForNextVisit(snapshot: Snapshot): void {
  const { board, landings, facts, look, seen, banner, menu } = snapshot;
  if (!menu) return;
  const table = banner ? null : { board, landings, facts, look, seen };
  for (const place of places) place.set(KEY, JSON.stringify({ version: VERSION, table }));
}

export class EarlyModel implements Model {
  readonly widget_manager = { kernel: models.kernel };
  readonly #listeners: [string, Parameters<Model["on"]>[1]][] = [];
  readonly #held: Envelope[] = [];
  #real?: SiteModel;
  #opening?: Snapshot;
  #isSameGame = false;

  /** `words` are the page's own, until Python's table has some. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly words: string,
  ) {}

  get(name: string): string {
    if (name === "_words") return this.#real?.get(name) ?? this.words;
    if (!this.#real) return JSON.stringify(this.snapshot);
    const now: Snapshot = JSON.parse(this.#real.get("_snapshot"));
    // Or the same cards would be dealt out again.
    if (this.#isSameGame && now.dealing === this.#opening?.dealing) {
      now.dealing = this.snapshot.dealing;
    }
    return JSON.stringify(now);
  }

  on(event: string, listener: Parameters<Model["on"]>[1]): void {
    this.#listeners.push([event, listener]);
    this.#real?.on(event, listener);
  }

  off(event: string, listener: Parameters<Model["on"]>[1]): void {
    this.#real?.off(event, listener);
  }

  send(content: unknown): void {
    const envelope = content as Envelope;
    if (this.#real) this.#pass(envelope);
    else if (!this.#held.some(({ number }) => number === envelope.number)) this.#hold(envelope);
  }

  /** A greeting is held too, since Python takes no message before those that it follows. */
  #hold(envelope: Envelope): void {
    this.#held.push(envelope);
    if (this.#held.some(({ type }) => type !== "hello")) return;
    // Or the view would say that it is waiting, before the player had done anything.
    this.snapshot.answered[envelope.sender] = envelope.number;
    queueMicrotask(() => this.#changed());
  }

  /** Once the real table has its cards. */
  connect(real: SiteModel): void {
    const opening: Snapshot = JSON.parse(real.get("_snapshot"));
    const cards = ({ board }: Snapshot) => JSON.stringify(board.piles);
    [this.#real, this.#opening] = [real, opening];
    this.#isSameGame = cards(opening) === cards(this.snapshot);
    for (const [event, listener] of this.#listeners) real.on(event, listener);
    for (const envelope of this.#held.splice(0)) this.#pass(envelope);
    this.#changed();
  }

  /** What was meant for other cards must not be done, but must still be answered. */
  #pass(envelope: Envelope): void {
    if (envelope.revision !== this.snapshot.revision) this.#real?.send(envelope);
    else {
      const type = this.#isSameGame ? envelope.type : "hello";
      this.#real?.send({ ...envelope, type, revision: this.#opening?.revision });
    }
  }

  #changed(): void {
    for (const [event, listener] of this.#listeners) {
      if (event.startsWith("change:")) (listener as () => void)();
    }
  }
}
