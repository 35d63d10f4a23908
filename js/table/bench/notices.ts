/** What the page must say for itself, because Python is not answering. */

import type { Link } from "../bridge";
import type { Action, Note, Snapshot } from "../messages";

/** A served page reloads if its Python has gone, and only a saved game's moves outlast that. */
export const takesNoMoves = (link: Link, { served, line }: Snapshot) =>
  link === "cut" && served && !line;

export function linkNote(link: Link, snapshot: Snapshot): Note | null {
  if (link === "live") return null;
  const { served, line } = snapshot;
  // In a notebook the reader has a kernel to see to. On a page there is only a game.
  const it = served ? "The game" : "Python";
  const cure = served ? "Reload the page to resume your game." : "Run the cell again to play on.";
  const meanwhile = takesNoMoves(link, snapshot)
    ? "The cards can be moved again as soon as the connection is back."
    : line
      ? "Play on: your moves will be made as soon as the connection is back."
      : "Play on: your moves will be made when the connection is back, unless the game has stopped.";
  const [title, text] = {
    busy: served
      ? ["One moment", "Play on: your moves will be made as soon as the game is ready."]
      : ["Python is busy", "Play on: your moves will be made as soon as it is free."],
    cut: ["Reconnecting", meanwhile],
    silent: [`${it} is not answering`, `It may have been stopped or restarted. ${cure}`],
    dead: [`${it} has stopped`, cure],
  }[link] as [string, string];
  const passing = link === "busy" || link === "cut";
  const actions: Action[] =
    served && !passing ? [{ label: "Reload", intent: { type: "reload" } }] : [];
  const tone = passing ? "thinking" : "warning";
  return { tone, title, text, cards: [], places: [], odds: null, actions };
}
