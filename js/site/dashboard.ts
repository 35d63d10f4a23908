/** The dashboard's page: a table at once, which gives way to Python's own. */

import { make } from "../dom";
import { follow } from "../pages/address";
import { catalogueAddress, translatePage, wantedLanguage } from "../pages/language";
import frontEnd from "../table/index";
import type { Snapshot } from "../table/messages";
import { stillModel } from "../table/still";
import { ENGLISH } from "../words";
import { EarlyModel, earlySnapshot, keepForNextVisit } from "./early-table";
import type { SiteModel } from "./models";
import { call, models, show } from "./python";
import { showTrouble } from "./troubles";

const isEmbedded = document.body.matches(".site-embedded");
/** Mail programs and chats add names of their own, which ask for no other game. */
const isUsualGame = () =>
  !isEmbedded &&
  [...new URLSearchParams(location.search)].every(([name]) =>
    /^(utm_|fbclid$|gclid$|lang$)/.test(name),
  );
const snapshotOf = (model: SiteModel): Snapshot => JSON.parse(model.get("_snapshot"));

export async function showDashboard(main: HTMLElement): Promise<void> {
  const name = "porch_widget.hosting.dashboard:Dashboard";
  const opening = call<string>(name, location.search.slice(1), isEmbedded);
  const [language, { undealt, first }] = await Promise.all([translatePage(), firstTables(main)]);
  const words = language === ENGLISH ? "" : JSON.stringify({ ...language, messages: undefined });
  const snapshot = isUsualGame() ? earlySnapshot(first) : null;
  const early = snapshot && new EarlyModel(snapshot, words);
  const el = main.appendChild(make("div", { class: "site-early", inert: !early && "" }));
  const takeAway = frontEnd.render({ model: early ?? stillModel(undealt, words), el });
  main.classList.toggle("site-playable", !!early);
  if (!isEmbedded) addEventListener("keydown", (event) => passToTable(event, main));
  try {
    const id = await opening;
    const dashboard = models.get(id) as SiteModel;
    const address = models.get(dashboard.get("address"));
    if (address) follow(address);
    const table = followTables(dashboard);
    if (early && table) {
      const leftForATab = new Promise((left) => dashboard.on("change:children", left));
      await Promise.race([handOver(early, table, el), leftForATab]);
    }
    const place = document.activeElement?.closest(".site-early .porch-place");
    const pile = place?.getAttribute("data-pile") ?? (el.contains(document.activeElement) && "0");
    takeAway();
    el.remove();
    show(main, id);
    main.querySelector<HTMLElement>(`.porch-place[data-pile="${pile}"]`)?.focus();
  } catch (error) {
    console.error(error);
    showTrouble("start");
  }
}

/** The page has them in English, and a file has them in each other language. */
async function firstTables(main: HTMLElement): Promise<Record<"undealt" | "first", Snapshot>> {
  const [code, english] = [wantedLanguage(), JSON.parse(main.dataset.tables ?? "")];
  if (code === ENGLISH.code) return english;
  return fetch(catalogueAddress(`${code}-tables`))
    .then((response) => response.json())
    .catch(() => english);
}

/** The table is all that this page has, so its keys work before it has been touched. */
function passToTable(event: KeyboardEvent, main: HTMLElement): void {
  const place = main.querySelector<HTMLElement>(".porch-place");
  if (!place || event.target !== document.body || !/^[a-z]$/i.test(event.key)) return;
  place.focus();
  if (!place.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
}

/** Keeps the usual game's cards for the next visit. Gives the table that is showing now. */
function followTables(dashboard: SiteModel): SiteModel | undefined {
  const followed = new Set<SiteModel>();
  const showing = () => {
    const table = models.get(dashboard.get<string[]>("children").at(-1) ?? "");
    if (!table || followed.has(table)) return table;
    followed.add(table);
    table.on("change:_snapshot", () => isUsualGame() && keepForNextVisit(snapshotOf(table)));
    return table;
  };
  dashboard.on("change:children", showing);
  return showing();
}

/** The early view plays the real game until the player's hands are free. */
async function handOver(early: EarlyModel, table: SiteModel, el: HTMLElement): Promise<void> {
  await new Promise<void>((loaded) => {
    const look = () => snapshotOf(table).dealing !== "none" && loaded();
    table.on("change:_snapshot", look);
    look();
  });
  early.connect(table);
  const isBusy = () =>
    el.querySelector(".porch-held, .porch-veil, :active, [data-pending]:not([data-pending='0'])");
  while (el.isConnected && isBusy()) await new Promise((again) => setTimeout(again, 100));
}
