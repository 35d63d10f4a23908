/** Saving all that the player has as a download. */

import { download } from "../download";
import { tr, trPlural } from "../words";
import type { Bridge } from "./bridge";
import type { Done, Refused } from "./messages";

/** Gives what to tell the player. */
export async function exportGames(bridge: Bridge): Promise<string> {
  const outcome = await bridge.ask<Done<string[]> | Refused>({ type: "export" });
  if (!outcome.done) return outcome.value;
  const files = outcome.value;
  const [begun] = files.map((text, index) => {
    const number = files.length > 1 ? `-${index + 1}` : "";
    return download(`porch-games${number}.json`, "application/json", text);
  });
  if (begun === "forbidden") {
    return tr(
      "Nothing was exported: the page round this table forbids downloads. Copy each game from My games.",
    );
  }
  if (begun === "unknown") {
    return tr(
      "Look for porch-games among your downloads. If it is not there, the page round this table forbids downloads. Copy each game from My games.",
    );
  }
  return files.length > 1
    ? trPlural(
        "Your games are in {count} download. Keep them all, and import them together.",
        "Your games are in {count} downloads. Keep them all, and import them together.",
        files.length,
      )
    : tr("Your games are in the download, porch-games.json.");
}
