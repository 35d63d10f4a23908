// Reloads the page once its kernel has gone: culled, crashed, or lost with a restarted server.
// The game is in this browser's storage, so the new page takes it up where it was.

const CHECK_EVERY_MS = 4000;
/** A page that nobody has touched for this long waits for a touch, and takes no kernel till then. */
const ATTENDED_MS = 120_000;

const { kernelId, baseUrl } = JSON.parse(document.querySelector("#jupyter-config-data").text);
const banner = document.querySelector(".site-banner");
let touched = Date.now();
let checked = Date.now();
let gone = false;
let leaving = false;

function say(words) {
  if (banner.textContent !== words) banner.textContent = words;
}

async function check() {
  if (document.hidden || leaving) return;
  checked = Date.now();
  const status = await fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" }).then(
    (answer) => answer.status,
    () => 0,
  );
  gone = status === 404;
  if (status === 200) say("");
  else if (!gone) say("The server cannot be reached. This page will go on as soon as it can.");
  else if (Date.now() - touched > ATTENDED_MS) say("Paused while you were away. Tap to go on.");
  else if (!leaving) {
    leaving = true;
    say("Picking up where you left off…");
    location.reload();
  }
}

function attend() {
  touched = Date.now();
  // Timers stop while a tablet sleeps, so the last check may be a long way back.
  if (gone || touched - checked > CHECK_EVERY_MS) check();
}

for (const event of ["pointerdown", "keydown", "visibilitychange", "pageshow", "online"]) {
  addEventListener(event, attend, { capture: true, passive: true });
}
setInterval(check, CHECK_EVERY_MS);
