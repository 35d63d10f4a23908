/** The moves that Python never answered, kept so that the next table on that game makes them. */

import { onClose } from "../dom";
import { parsed, WebStorage } from "../web-storage";
import type { Bridge } from "./bridge";
import type { Intent } from "./messages";

const VERSION = 1;
const storage = new WebStorage("localStorage", "porch-unanswered:");
const MOVES = ["move", "turn", "undo"];
const MOVE_NO_CARD = ["hello", "time", "nowhere", "hint", "coach", "peek", "sum-up", "welcome"];

interface Kept {
  version: number;
  /** How many changes the game had had before the first of them. */
  changes: number;
  moves: Intent[];
}

export class Unanswered {
  #game: string | undefined;
  #keptUnder: string | null = null;

  constructor(
    private readonly bridge: Bridge,
    signal: AbortSignal,
  ) {
    addEventListener("pagehide", () => this.#keep(), { signal });
    onClose(signal, () => this.#keep());
  }

  /** Call it whenever the snapshot, the link or the pending messages have changed. */
  keepUp(): void {
    const { snapshot, link, pending } = this.bridge;
    const { line } = snapshot;
    if (link !== "live" || (this.#keptUnder && pending.length)) this.#keep();
    else if (this.#keptUnder) this.#store(this.#keptUnder, null);
    if (!line || line.id === this.#game || link !== "live") return;
    this.#game = line.id;
    // What this view has kept itself is still on its way.
    const kept = this.#keptUnder === line.id ? null : this.#take(line.id);
    // Python may have made the first few, and been cut off before it could say so.
    const made = line.changes - (kept?.changes ?? 0);
    for (const move of (made >= 0 && kept?.moves.slice(made)) || []) this.bridge.send(move);
  }

  #keep(): void {
    const { snapshot, link, pending } = this.bridge;
    // The page has put back the cards of a dead Python, and takes no more moves.
    if (!snapshot.line || link === "dead") return;
    const intents = pending
      .map(({ intent }) => intent)
      .filter(({ type }) => !MOVE_NO_CARD.includes(type));
    // After anything else, such as a new game, the moves would be meant for other cards.
    const end = intents.findIndex(({ type }) => !MOVES.includes(type));
    const moves = end < 0 ? intents : intents.slice(0, end);
    const { id, changes } = snapshot.line;
    if (moves.length) this.#store(id, { version: VERSION, changes, moves });
    else if (this.#keptUnder) this.#store(this.#keptUnder, null);
  }

  #take(game: string): Kept | null {
    const kept: Kept | null = parsed(storage.get(game));
    if (kept?.version !== VERSION || !Array.isArray(kept.moves)) return null;
    storage.set(game, null);
    return { ...kept, moves: kept.moves.filter((move) => MOVES.includes(move?.type)) };
  }

  /** Where storage is blocked, the table says that nothing is being saved. */
  #store(game: string, kept: Kept | null): void {
    if (this.#keptUnder) storage.set(this.#keptUnder, null);
    this.#keptUnder = kept && game;
    storage.set(game, kept && JSON.stringify(kept));
  }
}
