/** Which language a table speaks. Those on one page may differ, though they share `words.ts`. */

import { ENGLISH, type Language } from "../words";

const LONGEST_WISHES = 200;
/** All that a table's parts listen for. */
const EVENTS = [
  ...["click", "change", "input", "keydown", "focus", "toggle", "mousedown"],
  ...["pointerdown", "pointermove", "pointerup", "pointercancel", "lostpointercapture"],
];
const CONTROLS = "a[href],button,input,select,summary,textarea,[tabindex]";

export const languageIn = (words?: string): Language => (words ? JSON.parse(words) : ENGLISH);

/** The languages that the page would like, the best first. */
export function wishes(): string {
  const { lang, dataset } = document.documentElement;
  // Many hosts say "en" without having asked anyone.
  const isMeant = "languageChosen" in dataset || !lang.startsWith("en");
  const codes = [isMeant && lang, ...navigator.languages].filter(Boolean);
  while (codes.join().length > LONGEST_WISHES) codes.pop();
  return codes.join();
}

/** Call it before anything else listens on `root`. */
export function speakAtEvents(root: HTMLElement, speak: () => void, signal: AbortSignal): void {
  for (const type of EVENTS) root.addEventListener(type, speak, { capture: true, signal });
}

/** Gives a way to find a control again, or the one in its place, once the words have changed. */
export function counterpart(root: HTMLElement, control: Element | null): () => HTMLElement | null {
  const all = () => [...root.querySelectorAll<HTMLElement>(CONTROLS)];
  const place = all().indexOf(control as HTMLElement);
  return () => (root.contains(control) ? (control as HTMLElement) : (all()[place] ?? null));
}
