/**
 * Reloads the page once its kernel has gone: culled, crashed, or lost with a restarted server.
 * The game is in this browser's storage, so the new page takes it up where it was.
 */

import { tr } from "../words";
import { kernelStatus, reconnectIfCut, sayGoodbye } from "./parts";

const idleSeconds = Number(document.getElementById("site-end")?.dataset.idleSeconds);

const CHECK_EVERY_MS = 4000;
/**
 * A page that nobody has touched for this long waits for a touch, and takes no kernel till then.
 */
const ATTENDED_MS = 1000 * Math.min(120, idleSeconds);

const banner = document.querySelector(".site-banner") as HTMLElement;
let touched = Date.now();
let checked = Date.now();
let gone = false;
let reloading = false;

function say(words: string): void {
  if (banner.textContent !== words) banner.textContent = words;
}

async function check(): Promise<void> {
  if (document.hidden || reloading) return;
  checked = Date.now();
  const status = await kernelStatus();
  gone = status === 404;
  // Left to itself, Jupyter may wait longer before its next try than the server keeps the kernel.
  if (status === 200 && banner.textContent) reconnectIfCut();
  if (status === 200) say("");
  else if (!gone) say(tr("The server cannot be reached. This page will go on as soon as it can."));
  else if ("departing" in document.documentElement.dataset) {
    say(tr("Waiting for the next page. Tap to go on with this one."));
  } else if (Date.now() - touched > ATTENDED_MS)
    say(tr("Paused while you were away. Tap to go on."));
  else if (!reloading) {
    reloading = true;
    say(tr("Picking up where you left off…"));
    location.reload();
  }
}

function attend(): void {
  touched = Date.now();
  // Timers stop while a tablet sleeps, so the last check may be a long way back.
  if (gone || touched - checked > CHECK_EVERY_MS) check();
}

for (const event of ["pointerdown", "keydown", "visibilitychange", "pageshow", "online"]) {
  addEventListener(event, attend, { capture: true, passive: true });
}
// Voila says goodbye too, but not before it has started, and never on an iPad.
addEventListener("pagehide", sayGoodbye);
setInterval(check, CHECK_EVERY_MS);
