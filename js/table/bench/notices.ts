/** What the page must say for itself, because Python is not answering. */

import { sentences, tr, trIn } from "../../words";
import type { Link } from "../bridge";
import type { Action, Note, Snapshot } from "../messages";

/** A served page reloads if its Python has gone, and only a saved game's moves outlast that. */
export const takesNoMoves = (link: Link, { served, line }: Snapshot) =>
  link === "cut" && served && !line;

export function linkNote(link: Link, snapshot: Snapshot): Note | null {
  if (link === "live") return null;
  const { served } = snapshot;
  const [title, text] = wordsFor(link, snapshot);
  const passing = link === "busy" || link === "cut";
  const actions: Action[] =
    served && !passing
      ? [{ label: trIn("button: load the page again", "Reload"), intent: { type: "reload" } }]
      : [];
  const tone = passing ? "thinking" : "warning";
  return { tone, title, text, cards: [], places: [], odds: null, actions };
}

/** In a notebook the reader has a kernel to see to. On a page there is only a game. */
function wordsFor(link: Link, snapshot: Snapshot): [title: string, text: string] {
  const { served, line } = snapshot;
  if (link === "busy") {
    return served
      ? [tr("One moment"), tr("Play on: your moves will be made as soon as the game is ready.")]
      : [tr("Python is busy"), tr("Play on: your moves will be made as soon as it is free.")];
  }
  if (link === "cut") {
    const meanwhile = takesNoMoves(link, snapshot)
      ? tr("The cards can be moved again as soon as the connection is back.")
      : line
        ? tr("Play on: your moves will be made as soon as the connection is back.")
        : tr(
            "Play on: your moves will be made when the connection is back, unless the game has stopped.",
          );
    return [tr("Reconnecting"), meanwhile];
  }
  const cure = served
    ? tr("Reload the page to resume your game.")
    : tr("Run the cell again to play on.");
  if (link === "dead")
    return [served ? tr("The game has stopped") : tr("Python has stopped"), cure];
  const title = served ? tr("The game is not answering") : tr("Python is not answering");
  // Translators: "it" is the game, or Python.
  return [title, sentences(tr("It may have been stopped or restarted."), cure)];
}
