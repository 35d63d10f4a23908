/** The script of every page of the site. */

import { showDashboard } from "./dashboard";
import { runLesson } from "./lesson";
import { settings } from "./settings";

const dashboard = document.querySelector<HTMLElement>("[data-undealt]");
const lesson = document.querySelector<HTMLElement>("[data-lesson]");
if (dashboard) showDashboard(dashboard);
if (lesson) runLesson(lesson);

/** There is none on plain HTTP, and the site then works while there is a network. */
function keepForOffline(): void {
  navigator.serviceWorker?.register(`${settings.root}offline.js`).catch(() => {});
}

// Not for the readers of someone else's page, and not while the first download needs the line.
if (!document.body.matches(".site-embedded")) {
  if (document.querySelector(".site-waiting")) addEventListener("site-ready", keepForOffline);
  else keepForOffline();
}
