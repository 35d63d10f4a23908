/**
 * The list of lessons, served or on the site: it marks the exercises that this browser has done.
 */

import { exercisesDone } from "../exercises";
import { answer } from "../storage";
import { remarkIfInEnglish, translatePage } from "./language";

const EXERCISE = "exercise:";

const translated = translatePage().then(() => {
  for (const summary of document.querySelectorAll("span[data-in-english]")) {
    summary.after(...remarkIfInEnglish(summary));
  }
});

async function markLessons(): Promise<void> {
  await translated;
  const replies = await answer({ ticket: 0, changes: {}, prefixes: [EXERCISE], newest: 0 });
  const keys = replies.flatMap(({ rows }) => Object.keys(rows ?? {}));
  for (const mark of document.querySelectorAll<HTMLElement>("[data-exercises]")) {
    const names = mark.dataset.exercises?.split(" ") ?? [];
    const done = names.filter((name) => keys.includes(EXERCISE + name));
    mark.textContent = exercisesDone(done.length, names.length);
  }
}

// Back shows the page as it was left, without running this script again.
addEventListener("pageshow", markLessons);
