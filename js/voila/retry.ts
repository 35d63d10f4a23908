/**
 * Loads the page again if a bad network cut it short, or kept a script or the widgets from it.
 * The page has this written into it, since it must work when nothing more can be fetched.
 */

import { tr } from "../words";
import "./departure";

const MOST_TRIES = 4;
const CHECK_EVERY_MS = 2000;
const MOST_SILENT_CHECKS = 15;
const tries = history.state?.tries ?? 0;
let failed = false;
let elements = 0;
let silentChecks = 0;

/** A browser tells nothing of a cut. But until the page is whole, Voila keeps adding to it. */
function isCutShort(): boolean {
  const before = elements;
  elements = document.querySelectorAll("*").length;
  silentChecks = elements === before ? silentChecks + 1 : 0;
  return !document.querySelector("#site-end") && silentChecks >= MOST_SILENT_CHECKS;
}

const timer = setInterval(async () => {
  if (!failed && !isCutShort()) return;
  if (tries >= MOST_TRIES) {
    document
      .querySelector(".site-waiting")
      ?.replaceChildren(tr("This page could not start. Reload it."));
    return stop();
  }
  if (!(await fetch("/porch/icon.svg", { cache: "no-store" }).catch(() => false))) return;
  if ("departing" in document.documentElement.dataset) return;
  clearInterval(timer);
  history.replaceState({ tries: tries + 1 }, "");
  location.reload();
}, CHECK_EVERY_MS);

function stop(): void {
  clearInterval(timer);
  history.replaceState({ ...history.state, tries: 0 }, "");
}

function notice({ target }: Event): void {
  failed ||= target instanceof HTMLScriptElement && target.src.startsWith(location.origin);
}

addEventListener("error", notice, true);
addEventListener("site-failed", () => {
  failed = true;
});
// A widget whose script never came starts all the same, as a picture of an error.
addEventListener("site-started", () => failed || stop());
