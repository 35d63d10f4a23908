/** What a page says while it waits for a download. */

import { isTroubled } from "./troubles";

const STALLED = "The game could not be downloaded. It will go on when your connection is back.";
const MISSED =
  "Part of the game has not been downloaded. It will come when your connection is back.";

const places = () => document.querySelectorAll<HTMLElement>(".site-waiting");

export function showProgress(received: number, total: number): void {
  if (isTroubled()) return;
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  for (const place of places()) {
    if (!place.querySelector("progress")) {
      // The figures change too often to be read out.
      place.innerHTML = `<span></span> <span aria-hidden="true"></span>
        <progress aria-label="Download"></progress>`;
    }
    const [words, figures, bar] = place.children as unknown as [Element, Element, Element];
    const done = received >= total;
    const text = done ? "Almost ready…" : "Loading the game…";
    if (words.textContent !== text) words.textContent = text;
    figures.textContent = done ? "" : `${megabytes(received)} of ${megabytes(total)} MB`;
    Object.assign(bar, { max: total, value: received });
  }
}

/** The next progress takes its place. */
export function showStalled(): void {
  if (isTroubled()) return;
  for (const place of places()) if (place.textContent !== STALLED) place.textContent = STALLED;
}

export function showReady(): void {
  if (!isTroubled()) for (const place of places()) place.hidden = true;
}

export function showMissed(missed: boolean): void {
  document.querySelector(".site-missed")?.remove();
  if (!missed) return;
  const sign = { className: "site-pill site-missed", role: "alert", textContent: MISSED };
  document.body.append(Object.assign(document.createElement("p"), sign));
  // It lies over the stock, so it goes when the player plays on.
  for (const event of ["pointerdown", "keydown"]) {
    addEventListener(event, () => showMissed(false), { capture: true, once: true });
  }
}
