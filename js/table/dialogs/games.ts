/** My games: those under way, the studies and those finished, and what can be done with each. */

import { button, type Child, element, fill } from "../../dom";
import { keepingRemark } from "../../keeping";
import { locale, tr, trIn } from "../../words";
import type { GameList, Intent, ListedGame, ListedStudy, Request } from "../messages";
import { copied, type DialogContext, type Page, remarkLine, request } from "./page";

const FIRST_PAGE = 30;

const statuses = () => ({
  playing: trIn("state of a game", "Playing"),
  stuck: trIn("state of a game", "Stuck"),
  won: trIn("state of a game", "Won"),
  lost: trIn("state of a game", "Lost"),
  study: trIn("noun: a tree of moves", "Study"),
});

export function gamesPage(context: DialogContext): Page {
  const list = element("div", "stack", {}, tr("Looking for your games…"));
  const remark = remarkLine();
  const offer = element("div", "actions");
  const group = `porch-${Math.random()}`;
  const when = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" });
  let limit = FIRST_PAGE;

  const refresh = async () => {
    const listing = await request<GameList>(context, { type: "games", limit }, remark);
    if (!listing) return;
    remark.textContent ||= listing.remark || keepingRemark();
    const { underWay, studies, finished, more } = listing;
    const hadFocus = list.matches(":focus-within");
    const shown = list.querySelectorAll("summary").length;
    fill(
      list,
      section(trIn("heading over games", "Under way"), underWay.map(gameRow)),
      section(tr("Studies"), studies.map(studyRow)),
      section(trIn("heading over games", "Finished"), finished.map(gameRow)),
      more && button(tr("Show more"), showMore),
      !(underWay.length + studies.length + finished.length) &&
        tr("No games yet. Each is kept from its first move."),
    );
    const rows = list.querySelectorAll("summary");
    if (!shown) rows[0]?.parentElement?.setAttribute("open", "");
    if (hadFocus || !shown) rows[Math.min(shown, rows.length - 1)]?.focus();
  };
  const showMore = () => {
    limit *= 2;
    void refresh();
  };
  const section = (heading: string, rows: HTMLElement[]): Child =>
    rows.length > 0 &&
    element(
      "div",
      "games",
      { role: "group", "aria-label": heading },
      element("div", "legend", { "aria-hidden": "true" }, heading),
      ...rows,
    );
  const gameRow = (game: ListedGame) => {
    const facts = [
      ...game.facts,
      ...(game.showing ? [trIn("said of a game", "on the table")] : []),
    ];
    return row({ ...game, facts }, game.status, group, when, () => actionsFor(game));
  };
  const studyRow = (study: ListedStudy) => {
    const { name } = study;
    const actions = (): Child[] => [
      leaveFor(trIn("button", "Open"), { type: "open-study", name }, "button primary"),
      remover(tr("Delete this study"), { type: "delete-study", name }, "undelete-study", actions),
    ];
    return row(study, "study", group, when, actions);
  };

  const change = async (intent: Intent, ...offers: HTMLElement[]) => {
    const said = await request<string>(context, intent, remark);
    if (said) remark.textContent = said;
    fill(offer, ...(said ? offers : []));
    (offer.querySelector("button") ?? list.querySelector("summary"))?.focus();
    await refresh();
  };
  const leaveFor = (label: string, intent: Intent, classes?: string) => {
    const press = async () => {
      if ((await request(context, intent, remark)) !== undefined) context.close();
      else await refresh();
    };
    return button(label, press, classes);
  };
  const remover = (label: string, intent: Intent, undoing: Request, actions: () => Child[]) => {
    const remove = button(tr("Delete…"), () => {
      const buttons = remove.parentElement as HTMLElement;
      const keep = button(trIn("button: do not delete the game or study", "Keep it"), () => {
        fill(buttons, ...actions());
        buttons.querySelector("button")?.focus();
      });
      const undo = button(tr("Undo"), () => change({ type: undoing }));
      // Keeping comes last, where Delete was, for a second tap to land on.
      fill(
        buttons,
        button(label, () => change(intent, undo)),
        keep,
      );
      keep.focus();
    });
    return remove;
  };

  const actionsFor = (game: ListedGame): Child[] => {
    const { id, name, record, status, mayReview } = game;
    const about = (type: Request): Intent => ({ type, id, name });
    const remove = remover(tr("Delete this game"), about("delete-game"), "undelete-game", () =>
      actionsFor(game),
    );
    if (!record) return [element("span", "legend", {}, tr("Only its result was kept.")), remove];
    const review = status === "playing" ? tr("Review (a peek)") : trIn("button", "Review");
    return [
      status !== "won" &&
        leaveFor(trIn("button", "Resume"), about("resume-game"), "button primary"),
      mayReview && leaveFor(review, about("review-game")),
      leaveFor(trIn("button", "Replay"), about("replay-game")),
      button(trIn("button", "Copy"), async () => {
        context.bridge.send(about("copied-game"));
        remark.textContent = (await copied(context, record, remark))
          ? tr("Copied its record.")
          : record;
      }),
      remove,
    ];
  };

  void refresh();
  return { title: tr("My games"), content: [list], foot: [remark, offer] };
}

/** A game's or a study's line, which opens to show its buttons. One of a group is open at a time. */
function row(
  game: ListedStudy,
  status: keyof ReturnType<typeof statuses>,
  group: string,
  when: Intl.DateTimeFormat,
  actions: () => Child[],
) {
  const facts = game.facts.join(" · ");
  const buttons = element("div", "actions");
  const made = element(
    "details",
    "game",
    { name: group },
    element(
      "summary",
      "",
      {},
      element("span", `status status-${status}`, {}, statuses()[status]),
      element("b", "", {}, game.title),
      element("span", "facts-of-game", {}, facts),
      element("span", "when", {}, when.format(Math.min(game.played * 1000, 8e15))),
    ),
    buttons,
  );
  made.addEventListener("toggle", () => {
    fill(buttons, ...(made.open ? actions() : []));
    if (made.open) made.scrollIntoView({ block: "nearest" });
  });
  return made;
}
