/** The front end of `dashboard/address.py`. Until `follow` is called, the tabs are plain links. */

import { tr } from "../words";
import { rememberLanguage, translatePage } from "./language";

export interface AddressModel {
  get(name: string): string;
  send(content: unknown): void;
  on(event: string, listener: (content: object) => void): void;
  widget_manager: { kernel?: unknown; restored?: { connect(listener: () => void): void } };
}

type Remember = "pushState" | "replaceState";

const tabs = [...document.querySelectorAll<HTMLElement>(".site-tabs a[data-tab]")];

/** Keeps the page's address and tabs in step with the model. */
export function follow(model: AddressModel): void {
  let shown = model.get("tab");
  let awaited: string | null = null;
  let unopened: string | null = null;
  // Python may be slow to make a tab: on the site it may first have to fetch the code.
  const sign = document.body.appendChild(document.createElement("p"));
  sign.className = "site-pill site-opening";
  sign.setAttribute("role", "status");

  function showOpening(tab: string | null): void {
    awaited = tab;
    const link = tabs.find((one) => one.dataset.tab === tab);
    if (!link) return void sign.replaceChildren();
    const bar = Object.assign(document.createElement("progress"), { ariaHidden: "true" });
    const name = link.getAttribute("aria-label") ?? link.textContent;
    sign.replaceChildren(tr("Opening {tab}…", { tab: name }), bar);
  }

  function show(tab: string, remember: Remember = "replaceState"): void {
    shown = tab;
    // A link that was refused is dropped, so that a reload keeps the tab and does not complain.
    const query = new URLSearchParams(model.get("usable") ? location.search : "");
    const leadsElsewhere =
      ["puzzle", "game", "study", "position", "challenge"].some((name) => query.has(name)) ||
      query.get("deal") === "today";
    if (tab === "play" && !leadsElsewhere) query.delete("tab");
    else query.set("tab", tab);
    if (model.get("language")) query.delete("lang");
    if (model.get("resume")) query.set("resume", "yes");
    if (model.get("moved_on")) query.set("moved_on", "yes");
    else query.delete("moved_on");
    const search = `${query}`.replaceAll("%2C", ",");
    history[remember]({ tab }, "", location.pathname + (search && `?${search}`));
    for (const link of tabs) link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
  }

  function goTo(tab: string, remember?: Remember): void {
    const now = new Date();
    model.send({ tab, day: [now.getFullYear(), now.getMonth() + 1, now.getDate()] });
    show(tab, remember);
    showOpening(tab);
  }

  function choose(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Following the link itself would start another Python.
    event.preventDefault();
    const { tab = shown } = (event.currentTarget as HTMLElement).dataset;
    goTo(tab, tab === shown ? "replaceState" : "pushState");
  }

  async function takeLanguage(): Promise<void> {
    if (!model.get("language")) return;
    rememberLanguage(model.get("language"));
    show(shown);
    await translatePage();
    dispatchEvent(new Event("site-language"));
  }

  for (const link of tabs) link.addEventListener("click", choose);
  model.on("change:language", takeLanguage);
  addEventListener("popstate", ({ state }) => state?.tab && goTo(state.tab));
  model.on(
    "msg:custom",
    (content) => "opened" in content && content.opened === awaited && showOpening(null),
  );
  // On the site, the code of the tab that was chosen may have had to wait for the network.
  addEventListener("site-missed", () => {
    unopened = awaited ?? unopened;
  });
  addEventListener("site-arrived", () => {
    if (unopened === shown) goTo(shown);
    unopened = null;
  });
  model.on("change:tab", () => show(model.get("tab")));
  for (const name of ["resume", "moved_on"]) model.on(`change:${name}`, () => show(shown));
  // The manager restores its widgets after each cut, which may have taken a choice with it.
  model.widget_manager.restored?.connect(() =>
    shown === model.get("tab") ? showOpening(null) : goTo(shown),
  );
  show(shown);
  takeLanguage();
}
