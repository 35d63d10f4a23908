/** Saving all that the player has as a download. */

import type { Bridge } from "./bridge";
import { element } from "./dom";

/** Gives what to tell the player. */
export async function exportGames(bridge: Bridge): Promise<string> {
  type Outcome = { done: true; value: string[] } | { done: false; value: string };
  const outcome = await bridge.ask<Outcome>({ type: "export" });
  if (!outcome.done) return outcome.value;
  const files = outcome.value;
  files.forEach((text, index) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    const download = `porch-games${files.length > 1 ? `-${index + 1}` : ""}.json`;
    element("a", "", { href, download }).click();
    URL.revokeObjectURL(href);
  });
  return files.length > 1
    ? `Your games are in ${files.length} downloads. Keep them all, and import them together.`
    : "Your games are in the download, porch-games.json.";
}
