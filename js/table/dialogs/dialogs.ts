/** The sheet that covers the table for the menu and its pages. It takes focus and gives it back. */

import { button, element, fill, focused } from "../../dom";
import { trIn } from "../../words";
import { linkNote } from "../bench/notices";
import { asSentence } from "../bench/words";
import type { Bridge } from "../bridge";
import { counterpart } from "../language";
import type { Intent } from "../messages";
import { pickerPage } from "../study/picker";
import { gamesPage } from "./games";
import { guidePage } from "./guide";
import { menuPage, newGamePage } from "./menu";
import { type DialogContext, type Page, remarkLine } from "./page";
import { positionPage } from "./position";
import { progressPage } from "./progress";
import { recordPage } from "./record";
import { reviewPage } from "./review";
import { settingsPage } from "./settings";
import { sharePage } from "./share";
import { statisticsPage } from "./statistics";
import { correctionPage, notePage, studyPage } from "./study";

const PAGES: Record<string, (context: DialogContext) => Page> = {
  menu: menuPage,
  new: newGamePage,
  settings: settingsPage,
  games: gamesPage,
  progress: progressPage,
  statistics: statisticsPage,
  record: recordPage,
  review: reviewPage,
  guide: guidePage,
  share: sharePage,
  puzzles: pickerPage,
  position: positionPage,
  study: studyPage,
  note: notePage,
  correct: correctionPage,
};
const FOCUSABLE =
  "a[href],button:not([hidden]),summary,select,input:not([type=radio]:not(:checked),[hidden]),textarea:not([hidden]),[tabindex='0']";

export class Dialogs implements DialogContext {
  readonly #veil = element("div", "veil");
  readonly #trouble = remarkLine();
  #openedByHost = false;
  #hostWish: string | null = null;
  #page: Page | null = null;
  #opener: Element | null = null;
  #showAgain = () => {};

  constructor(
    readonly bridge: Bridge,
    readonly root: HTMLElement,
    private readonly focusTable: () => void,
  ) {
    this.#veil.addEventListener("keydown", (event) => this.#pressed(event));
    this.#veil.addEventListener("click", ({ target }) => target === this.#veil && this.close());
  }

  get isOpen(): boolean {
    return this.#page !== null;
  }

  open(name: string): void {
    const page = PAGES[name]?.(this);
    if (!page) return;
    const { within: back = "menu" } = page;
    const within = this.isOpen && name !== back && name !== this.#hostWish && back;
    if (!this.isOpen) {
      this.#opener = focused(this.root);
      this.#coverTable(true);
      this.root.append(this.#veil);
    }
    const sheet = this.#show(name, page, within || null);
    const first = sheet.querySelector(".porch-sheet-body")?.querySelector<HTMLElement>(FOCUSABLE);
    (page.first ?? first ?? sheet).focus({ preventScroll: true });
  }

  /** Makes the open page again, once `redraw` has put the table in another language. */
  reopenAfter(redraw: () => void): void {
    const page = this.#page;
    const opener = counterpart(this.root, this.#opener);
    redraw();
    if (!page || page !== this.#page) return;
    this.#opener = opener();
    this.#coverTable(true);
    // One that saves as it closes would lose what is being typed.
    if (!page.closed) this.#showAgain();
  }

  #show(name: string, page: Page, within: string | null): HTMLElement {
    this.#page = page;
    this.#showAgain = () => this.#show(name, PAGES[name]?.(this) ?? page, within);
    const sheet = element(
      "div",
      `sheet sheet-${name}`,
      { role: "dialog", "aria-modal": "true", "aria-label": page.title, tabindex: -1 },
      element(
        "div",
        "sheet-top",
        {},
        element("div", "heading", {}, page.title),
        within && button(trIn("button", "Back"), () => this.open(within)),
        button(trIn("button", "Close"), () => this.close()),
      ),
      element("div", "sheet-body", { tabindex: page.readOnly ? 0 : undefined }, ...page.content),
      element("div", "sheet-foot", {}, ...(page.foot ?? []), this.#trouble),
    );
    fill(this.#veil, sheet);
    this.update();
    return sheet;
  }

  close(): void {
    if (!this.isOpen) return;
    this.#page?.closed?.();
    this.#page = null;
    this.#veil.remove();
    this.#coverTable(false);
    const opener = this.#opener;
    if (opener instanceof HTMLElement && this.root.contains(opener)) opener.focus();
    else this.focusTable();
    if (this.#openedByHost) {
      this.#openedByHost = false;
      this.bridge.send({ type: "page-closed" });
    }
  }

  act(intent: Intent): void {
    if (intent.type === "dialog") {
      this.open(intent.name as string);
    } else {
      this.close();
      this.bridge.send(intent);
    }
  }

  update(): void {
    // Between a change and its answer the snapshot is behind the controls.
    if (!this.bridge.pending.length) this.#page?.update?.();
    const { link, snapshot } = this.bridge;
    const trouble = linkNote(link, snapshot);
    const words = trouble ? asSentence(trouble.title) : "";
    if (this.#trouble.textContent !== words) this.#trouble.textContent = words;
    if (link === "dead") this.close();
    else if (snapshot.menu) this.#followHost(snapshot.menu.hostPage);
    // Another scene has covered the table, so the same wish will be a new one.
    else if (!this.isOpen) this.#hostWish = null;
  }

  #followHost(page: string | null): void {
    if (page === this.#hostWish) return;
    const wasOpen = this.#openedByHost;
    this.#hostWish = page;
    this.#openedByHost = page !== null;
    if (page) this.open(page);
    else if (wasOpen) this.close();
  }

  #coverTable(covered: boolean): void {
    const parts = ".porch-unsaved,.porch-well,.porch-transport,.porch-bench";
    for (const part of this.root.querySelectorAll<HTMLElement>(parts)) part.inert = covered;
  }

  #pressed(event: KeyboardEvent): void {
    const typing = event.target instanceof HTMLTextAreaElement;
    if (event.key === "Enter" && event.shiftKey && !typing) return;
    event.stopPropagation();
    if (event.key === "Escape") this.close();
    if (event.key !== "Tab") return;
    const stops = [...this.#veil.querySelectorAll<HTMLElement>(FOCUSABLE)];
    if (event.shiftKey) stops.reverse();
    const here = focused(this.root);
    if (here === stops.at(-1) || here === this.#veil.firstChild) {
      event.preventDefault();
      stops[0]?.focus();
    }
  }
}
