/**
 * The list of lessons, served or on the site: it marks the exercises that this browser has done.
 */

import { doneOf } from "../exercises";
import { answer } from "../storage";

const EXERCISE = "exercise:";

async function markLessons(): Promise<void> {
  const replies = await answer({ ticket: 0, changes: {}, prefixes: [EXERCISE], newest: 0 });
  const keys = replies.flatMap(({ rows }) => Object.keys(rows ?? {}));
  for (const mark of document.querySelectorAll<HTMLElement>("[data-exercises]")) {
    const names = mark.dataset.exercises?.split(" ") ?? [];
    const done = names.filter((name) => keys.includes(EXERCISE + name));
    mark.textContent = `${doneOf(done.length, names.length)} exercises done`;
  }
}

// Back shows the page as it was left, without running this script again.
addEventListener("pageshow", markLessons);
