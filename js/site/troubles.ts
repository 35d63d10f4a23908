/** Why a page cannot start, and saying so. */

import { tr } from "../words";

const TROUBLES = {
  download: () => tr("The game could not be downloaded. Check your connection."),
  missing: () =>
    tr(
      "The game's files are not at this address. Check the link. If the site is yours, upload the whole of its folder.",
    ),
  type: () =>
    tr(
      "This site's host sends scripts as the wrong type of file. Its owner must have .js files sent as text/javascript.",
    ),
  policy: () =>
    tr(
      "This site's host forbids what the game needs. Its owner must allow blob: and 'wasm-unsafe-eval' for scripts, and data: for pictures, in its Content-Security-Policy.",
    ),
  file: () => tr("The game cannot start from a file. Put its folder on a web host."),
  sandbox: () =>
    tr(
      "The page round this one keeps the game from starting. Its author must add allow-same-origin to the frame's sandbox.",
    ),
  old: () =>
    tr(
      "This browser is too old for the game. It needs Chrome or Edge 112, Firefox 121, Safari or iOS 16.4, or a later one.",
    ),
  locked: () =>
    tr(
      "The game needs WebAssembly, which is turned off in this browser. Lockdown Mode does that, and so do some security settings.",
    ),
  start: () => tr("The game could not start."),
  crash: () => tr("The game has stopped. Your moves are saved."),
};
const WORTH_A_RELOAD = ["download", "missing", "start", "crash"];

export type Trouble = keyof typeof TROUBLES;

/** Marked on the page, since several bundles hold a copy of this module. */
export const isTroubled = () => "trouble" in document.documentElement.dataset;

/** The first trouble stands, since the later ones follow from it. */
export function showTrouble(trouble: Trouble): void {
  if (isTroubled()) return;
  document.documentElement.dataset.trouble = trouble;
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => say(trouble));
  else say(trouble);
  if (trouble === "download") addEventListener("online", () => location.reload());
}

function say(trouble: Trouble): void {
  for (const place of Array.from(document.querySelectorAll<HTMLElement>(".site-waiting"))) {
    place.textContent = TROUBLES[trouble]();
    place.hidden = false;
    if (!WORTH_A_RELOAD.includes(trouble)) continue;
    const again = place.appendChild(document.createElement("button"));
    again.className = "site-button";
    again.textContent = tr("Try again");
    again.onclick = () => location.reload();
  }
}

/** A browser does not tell a page why a script failed to load, so this asks for it once more. */
export async function troubleWith(script: string): Promise<Trouble> {
  if (location.protocol === "file:") return "file";
  if (origin === "null") return "sandbox";
  const response = await fetch(script, { cache: "reload" }).catch(() => null);
  if (!response) return "download";
  if (isMissing(response)) return "missing";
  return !response.ok || /script/.test(typeOf(response)) ? "download" : "type";
}

/** For any file but a page. S3 says 403 for a missing one, and some hosts send their root page. */
export function isMissing(response: Response): boolean {
  return response.ok ? /html/.test(typeOf(response)) : [403, 404].includes(response.status);
}

const typeOf = (response: Response) => response.headers.get("Content-Type") ?? "";
