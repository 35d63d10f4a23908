/** The script of every page of the site. */

import { respelt, setEnding } from "../addresses";
import { translatePage, wantedLanguage } from "../pages/language";
import { showDashboard } from "./dashboard";
import { runLesson } from "./lesson";
import { IDLE_MS } from "./python";
import { keepTrying } from "./retry";
import { settings } from "./settings";
import { isTroubled } from "./troubles";

/** An install fetches the whole site, so one that keeps failing must not be tried often. */
const LONGEST_WAIT_MS = 600_000;

const dashboard = document.querySelector<HTMLElement>("[data-tables]");
const lesson = document.querySelector<HTMLElement>("[data-lesson]");
if (dashboard && !isTroubled()) showDashboard(dashboard);
const translation = document.querySelector<HTMLLinkElement>(`link[hreflang="${wantedLanguage()}"]`);
if (translation) openIfToBeHad(translation);
else runThisLesson();
// An assignment shows a lesson inside a page of its own.
document.body.classList.toggle("site-bare", new URLSearchParams(location.search).has("bare"));

function runThisLesson(): void {
  if (lesson && !isTroubled()) runLesson(lesson);
}

/** Offline, a visitor has a language's lessons only if they have its catalogue. */
async function openIfToBeHad({ href, hreflang }: HTMLLinkElement): Promise<void> {
  if ((await translatePage()).code !== hreflang) return runThisLesson();
  location.replace(respelt(new URL(href)) + location.search + location.hash);
}

/** Asks the host for one folder's page, to see how it spells them all. */
async function learnEnding(): Promise<void> {
  const response = await fetch(`${settings.root}lessons/`);
  const isThatPage = (await response.text()).includes('class="site-contents"');
  if (!isThatPage || response.url.endsWith(".html")) setEnding("/index.html");
  else setEnding(response.url.endsWith("/") ? "/" : "");
}

// With no network the service worker answers, and an address with no slash may lie outside it.
learnEnding().catch(() => document.querySelector("base") && setEnding("/"));

async function isKeptForOffline(): Promise<boolean> {
  const script = `${settings.root}offline.js?lang=${wantedLanguage()}`;
  const registration = await navigator.serviceWorker.register(script);
  const { installing } = registration;
  if (installing) await new Promise((ended) => installing.addEventListener("statechange", ended));
  return !!(registration.active ?? registration.waiting);
}

// There is no service worker on plain HTTP, and none is wanted by the readers of another's page.
if ("serviceWorker" in navigator && !document.body.matches(".site-embedded")) {
  // Not while the first download needs the line.
  new Promise((lineIsFree) => {
    addEventListener("site-settled", lineIsFree);
    setTimeout(() => "python" in document.body.dataset || lineIsFree(null), IDLE_MS);
  }).then(() => {
    const keep = () => isTroubled() || keepTrying(isKeptForOffline, LONGEST_WAIT_MS);
    addEventListener("site-language", keep);
    keep();
  });
}
