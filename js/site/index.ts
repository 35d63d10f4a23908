/** The script of every page of the site. */

import { showDashboard } from "./dashboard";
import { runLesson } from "./lesson";
import { IDLE_MS } from "./python";
import { settings } from "./settings";

const dashboard = document.querySelector<HTMLElement>("[data-undealt]");
const lesson = document.querySelector<HTMLElement>("[data-lesson]");
if (dashboard) showDashboard(dashboard);
if (lesson) runLesson(lesson);
// An assignment shows a lesson inside a page of its own.
document.body.classList.toggle("site-bare", new URLSearchParams(location.search).has("bare"));

/** There is none on plain HTTP, and the site then works while there is a network. */
function keepForOffline(): void {
  navigator.serviceWorker?.register(`${settings.root}offline.js`).catch(() => {});
}

// Not for the readers of someone else's page, and not while the first download needs the line.
if (!document.body.matches(".site-embedded")) {
  addEventListener("site-settled", keepForOffline);
  setTimeout(() => "python" in document.body.dataset || keepForOffline(), IDLE_MS);
}
