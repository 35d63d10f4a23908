/** My games: those under way and those finished, and what can be done with each. */

import { copyText } from "../../clipboard";
import { button, type Child, element, fill } from "../../dom";
import { keepingRemark } from "../../keeping";
import type { GameList, Intent, ListedGame, Request } from "../messages";
import { type DialogContext, type Page, remarkLine, request } from "./page";

const STATUSES = { playing: "Playing", stuck: "Stuck", won: "Won", lost: "Lost" };
const FIRST_PAGE = 30;
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function gamesPage(context: DialogContext): Page {
  const list = element("div", "stack", {}, "Looking for your games…");
  const remark = remarkLine();
  const offer = element("div", "actions");
  const group = `porch-${Math.random()}`;
  let limit = FIRST_PAGE;

  const refresh = async () => {
    const listing = await request<GameList>(context, { type: "games", limit }, remark);
    if (!listing) return;
    remark.textContent ||= listing.remark || keepingRemark();
    const { underWay, finished, more } = listing;
    const hadFocus = list.matches(":focus-within");
    const shown = list.querySelectorAll("summary").length;
    fill(
      list,
      section("Under way", underWay),
      section("Finished", finished),
      more && button("Show more", showMore),
      !underWay.length && !finished.length && "No games yet. Each is kept from its first move.",
    );
    const rows = list.querySelectorAll("summary");
    if (!shown) rows[0]?.parentElement?.setAttribute("open", "");
    if (hadFocus || !shown) rows[Math.min(shown, rows.length - 1)]?.focus();
  };
  const showMore = () => {
    limit *= 2;
    void refresh();
  };
  const section = (heading: string, games: ListedGame[]): Child =>
    games.length > 0 &&
    element(
      "div",
      "games",
      { role: "group", "aria-label": heading },
      element("div", "legend", { "aria-hidden": "true" }, heading),
      ...games.map((game) => row(game, group, () => actionsFor(game))),
    );

  const change = async (intent: Intent, ...offers: HTMLElement[]) => {
    const said = await request<string>(context, intent, remark);
    if (said) remark.textContent = said;
    fill(offer, ...(said ? offers : []));
    (offer.querySelector("button") ?? list.querySelector("summary"))?.focus();
    await refresh();
  };
  const undo = button("Undo", () => change({ type: "undelete-game" }));

  const actionsFor = (game: ListedGame): Child[] => {
    const { id, name, record, status, mayReview } = game;
    const leaveFor = (label: string, type: Request, classes?: string) => {
      const press = async () => {
        if ((await request(context, { type, id, name }, remark)) !== undefined) context.close();
        else await refresh();
      };
      return button(label, press, classes);
    };
    const remove = button("Delete…", () => {
      const buttons = remove.parentElement as HTMLElement;
      const keep = button("Keep it", () => {
        fill(buttons, ...actionsFor(game));
        buttons.querySelector("button")?.focus();
      });
      const confirm = () => change({ type: "delete-game", id, name }, undo);
      // Keeping comes last, where Delete was, for a second tap to land on.
      fill(buttons, button("Delete this game", confirm), keep);
      keep.focus();
    });
    if (!record) return [element("span", "legend", {}, "Only its result was kept."), remove];
    const review = status === "playing" ? "Review (a peek)" : "Review";
    return [
      status !== "won" && leaveFor("Resume", "resume-game", "button primary"),
      mayReview && leaveFor(review, "review-game"),
      leaveFor("Replay", "replay-game"),
      button("Copy", async () => {
        context.bridge.send({ type: "copied-game", id, name });
        remark.textContent = (await copyText(record, remark)) ? "Copied its record." : record;
      }),
      remove,
    ];
  };

  void refresh();
  return { title: "My games", content: [list], foot: [remark, offer] };
}

/** A game's line, which opens to show its buttons. One of a group is open at a time. */
function row(game: ListedGame, group: string, actions: () => Child[]): HTMLElement {
  const facts = [...game.facts, game.showing && "on the table"].filter(Boolean).join(" · ");
  const buttons = element("div", "actions");
  const made = element(
    "details",
    "game",
    { name: group },
    element(
      "summary",
      "",
      {},
      element("span", `status status-${game.status}`, {}, STATUSES[game.status]),
      element("b", "", {}, game.title),
      element("span", "facts-of-game", {}, facts),
      element("span", "when", {}, WHEN.format(Math.min(game.played * 1000, 8e15))),
    ),
    buttons,
  );
  made.addEventListener("toggle", () => {
    fill(buttons, ...(made.open ? actions() : []));
    if (made.open) made.scrollIntoView({ block: "nearest" });
  });
  return made;
}
