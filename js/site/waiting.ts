/** What a page says while it waits for a download. */

import { number, tr } from "../words";
import { isTroubled } from "./troubles";

const places = () => document.querySelectorAll<HTMLElement>(".site-waiting");

export function showProgress(received: number, total: number): void {
  if (isTroubled()) return;
  const megabytes = (bytes: number) => number(bytes / 1e6, 1);
  for (const place of places()) {
    if (!place.querySelector("progress")) {
      // The figures change too often to be read out.
      place.innerHTML = `<span></span> <span aria-hidden="true"></span>
        <progress></progress>`;
    }
    const [words, figures, bar] = place.children as unknown as [Element, Element, Element];
    const done = received >= total;
    const text = done ? tr("Almost ready…") : tr("Loading the game…");
    if (words.textContent !== text) words.textContent = text;
    const sizes = { received: megabytes(received), total: megabytes(total) };
    figures.textContent = done ? "" : tr("{received} of {total} MB", sizes);
    Object.assign(bar, { max: total, value: received, ariaLabel: tr("Download progress") });
  }
}

/** The next progress takes its place. */
export function showStalled(): void {
  if (isTroubled()) return;
  const text = tr("The game could not be downloaded. It will go on when your connection is back.");
  for (const place of places()) if (place.textContent !== text) place.textContent = text;
}

export function showReady(): void {
  if (!isTroubled()) for (const place of places()) place.hidden = true;
}

export function showMissed(missed: boolean): void {
  document.querySelector(".site-missed")?.remove();
  if (!missed) return;
  const textContent = tr(
    "Part of the game has not been downloaded. It will come when your connection is back.",
  );
  const sign = { className: "site-pill site-missed", role: "alert", textContent };
  document.body.append(Object.assign(document.createElement("p"), sign));
  // It lies over the stock, so it goes when the player plays on.
  for (const event of ["pointerdown", "keydown"]) {
    addEventListener(event, () => showMissed(false), { capture: true, once: true });
  }
}
