/** The moves that Python never answered, kept so that the next table on that game makes them. */

import { onClose } from "../dom";
import type { Bridge } from "./bridge";
import type { Intent } from "./protocol";

const VERSION = 1;
const PREFIX = "porch-unanswered:";
const MOVES = ["move", "turn", "undo"];
const ASIDES = ["hello", "time", "nowhere", "hint", "coach", "peek"];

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
    const kept = this.#take(PREFIX + line.id);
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
      .filter(({ type }) => !ASIDES.includes(type));
    // After anything else, such as a new game, the moves would be meant for other cards.
    const end = intents.findIndex(({ type }) => !MOVES.includes(type));
    const moves = end < 0 ? intents : intents.slice(0, end);
    const { id, changes } = snapshot.line;
    if (moves.length) this.#store(PREFIX + id, { version: VERSION, changes, moves });
    else if (this.#keptUnder) this.#store(this.#keptUnder, null);
  }

  #take(key: string): Kept | null {
    try {
      const kept: Kept | null = JSON.parse(localStorage.getItem(key) ?? "null");
      if (kept?.version !== VERSION) return null;
      localStorage.removeItem(key);
      return { ...kept, moves: kept.moves.filter(({ type }) => MOVES.includes(type)) };
    } catch {
      return null;
    }
  }

  #store(key: string, kept: Kept | null): void {
    this.#keptUnder = kept && key;
    try {
      if (kept) localStorage.setItem(key, JSON.stringify(kept));
      else localStorage.removeItem(key);
    } catch {
      // Where storage is blocked, the table says that nothing is being saved.
    }
  }
}
