/** What the page must say for itself, because Python is not answering. */

import type { Link } from "../bridge";
import type { Note } from "../protocol";

export function linkNote(link: Link, served: boolean): Note | null {
  if (link === "live") return null;
  const cure = served ? "Reload the page to resume your game." : "Run the cell again to play on.";
  const [title, text] = {
    busy: ["Python is busy", "Play on: your moves will be made as soon as it is free."],
    cut: ["Reconnecting", "Play on: your moves will be made as soon as the connection is back."],
    silent: ["Python is not answering", `It may have been stopped or restarted. ${cure}`],
    dead: ["Python has stopped", cure],
  }[link] as [string, string];
  const passing = link === "busy" || link === "cut";
  const actions = served && !passing ? [{ label: "Reload", intent: { type: "reload" } }] : [];
  const tone = passing ? "thinking" : "warning";
  return { tone, title, text, cards: [], place: null, odds: [], actions };
}
