/** Every page's script: it puts the page into its language, and each link right before it is used. */

import { homeAddress, respelt } from "../addresses";
import { translatePage } from "./language";

translatePage();
document.addEventListener("readystatechange", () => translatePage(), { once: true });

function mend({ target }: Event): void {
  const link = target instanceof Element && target.closest<HTMLAnchorElement>("a[href]");
  const home = homeAddress();
  if (!link || !home) return;
  if (link.getAttribute("href")?.startsWith("#")) {
    // Under a <base> it would lead away from the page.
    if (document.querySelector("base")) link.href = new URL(link.hash, location.href).href;
    return;
  }
  const page = `${link.origin}${link.pathname}/`;
  if (!page.startsWith(home) || (link.hash && link.pathname === location.pathname)) return;
  if (link.dataset.tab || page.startsWith(`${home}lessons/`)) carryQuery(link);
  else if (link.matches(".site-tabs a")) carryLanguage(link);
  link.href = respelt(new URL(link.href));
}

/** So that Lessons and then Play leads back to the game of a class's link, with the link's help. */
function carryQuery(link: HTMLAnchorElement): void {
  const query = new URLSearchParams(location.search);
  query.delete("moved_on");
  if (link.dataset.tab) query.set("tab", link.dataset.tab);
  else query.delete("tab");
  link.search = `${query}`.replaceAll("%2C", ",");
}

function carryLanguage(link: HTMLAnchorElement): void {
  const lang = new URLSearchParams(location.search).get("lang");
  link.search = lang ? `${new URLSearchParams({ lang })}` : "";
}

// A pointer is over a link before it drags it, holds it or asks for its menu.
for (const event of ["pointerover", "focusin", "click", "auxclick", "contextmenu"]) {
  addEventListener(event, mend, true);
}
