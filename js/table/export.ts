/** Saving all that the player has as a download. */

import { download } from "../download";
import type { Bridge } from "./bridge";
import type { Done, Refused } from "./messages";

const FORBIDDEN = "the page round this table forbids downloads. Copy each game from My games.";

/** Gives what to tell the player. */
export async function exportGames(bridge: Bridge): Promise<string> {
  const outcome = await bridge.ask<Done<string[]> | Refused>({ type: "export" });
  if (!outcome.done) return outcome.value;
  const files = outcome.value;
  const [begun] = files.map((text, index) => {
    const number = files.length > 1 ? `-${index + 1}` : "";
    return download(`porch-games${number}.json`, "application/json", text);
  });
  if (begun === "forbidden") return `Nothing was exported: ${FORBIDDEN}`;
  if (begun === "unknown")
    return `Look for porch-games among your downloads. If it is not there, ${FORBIDDEN}`;
  return files.length > 1
    ? `Your games are in ${files.length} downloads. Keep them all, and import them together.`
    : "Your games are in the download, porch-games.json.";
}
