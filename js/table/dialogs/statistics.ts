/** Statistics for each draw, with export, import and reset. */

import { button, element, fill } from "../../dom";
import { keepingRemark } from "../../keeping";
import { locale, number, percentage, sentences, tr, trIn, trPlural } from "../../words";
import { minutes } from "../bench/clock";
import { exportGames } from "../export";
import type { Figures, Intent, Statistics } from "../messages";
import { calendar } from "./calendar";
import { choices, type DialogContext, drawOptions, type Page, remarkLine, request } from "./page";

const LARGEST_FILE = 50_000_000;
/** In characters. Jupyter's server drops a connection whose message is over 10 MiB. */
const PART = 1_000_000;

export function statisticsPage(context: DialogContext): Page {
  const figures = element("div", "stack");
  const days = element("div");
  const remark = remarkLine();
  let statistics: Statistics | undefined;
  let draw = context.bridge.snapshot.board.fan;
  const showDraw = () => {
    const shown = statistics?.draws[draw];
    if (shown) fill(figures, figureList(shown), recentChart(shown.recent));
  };
  const draws = choices(
    trIn("heading over the choice of Draw 1 or Draw 3", "Games of"),
    drawOptions(),
    (value) => {
      draw = value as number;
      showDraw();
    },
  );
  draws.show(draw);
  const refresh = async () => {
    statistics = await request<Statistics>(context, { type: "statistics" }, remark);
    if (!statistics) return;
    remark.textContent ||= statistics.remark || keepingRemark();
    showDraw();
    fill(
      days,
      calendar(statistics.daily, (intent) => context.act(intent)),
    );
    actions.offerUndo(!!statistics.can_undo_reset);
  };
  const actions = fileActions(context, remark, refresh);
  void refresh();
  return {
    title: tr("Statistics"),
    content: [
      element("div", "columns", {}, element("div", "stack", {}, draws.root, figures), days),
    ],
    foot: [actions.row, remark],
  };
}

function figureList(figures: Figures): HTMLElement {
  const { played, won, best_seconds, best_score } = figures;
  const { vegas_balance } = figures;
  const rows: [string, string | number | null | undefined][] = [
    [trIn("how many games", "Played"), played],
    [trIn("how many games", "Won"), won],
    [tr("Win rate"), played ? percentage(won / played) : null],
    [trIn("wins in a row", "Streak"), figures.streak],
    [tr("Best streak"), figures.best_streak],
    [tr("Fewest moves"), figures.fewest_moves],
    [tr("Best time"), best_seconds && minutes(best_seconds)],
    [trIn("score", "Best Windows"), best_score.windows],
    [trIn("score", "Best Vegas"), dollars(best_score.vegas)],
  ];
  if (vegas_balance !== null) rows.push([tr("Vegas balance"), dollars(vegas_balance)]);
  const cells = rows.map(([name, value]) => {
    const figure = typeof value === "number" ? number(value) : (value ?? "–");
    return element("div", "", {}, element("dt", "", {}, name), element("dd", "", {}, figure));
  });
  return element("dl", "figures", {}, ...cells);
}

function dollars(score?: number | null): string | null {
  if (typeof score !== "number") return null;
  const amount = Math.abs(score).toLocaleString(locale(), {
    style: "currency",
    currency: "USD",
    currencyDisplay: "narrowSymbol",
    maximumFractionDigits: 0,
  });
  return `${score > 0 ? "+" : score < 0 ? "−" : ""}${amount}`;
}

/** A bar a game, as tall as the cards that got home: a win reaches the top, and has a cap. */
function recentChart(recent: Figures["recent"]): HTMLElement {
  const wins = recent.filter(({ won }) => won).length;
  const label = recent.length
    ? trPlural(
        "Cards home in recent games ({count} of {games} won)",
        "Cards home in recent games ({count} of {games} won)",
        wins,
        { games: recent.length },
      )
    : tr("No games yet");
  const bars = recent.map(({ won, home }) => {
    const bar = element("div", won ? "bar bar-won" : "bar");
    bar.style.height = `${Math.max(3, (100 * home) / 52)}%`;
    return bar;
  });
  return element(
    "div",
    "",
    { role: "img", "aria-label": label },
    element("div", "legend", {}, label),
    element("div", "bars", {}, ...bars),
  );
}

function fileActions(context: DialogContext, remark: HTMLElement, refresh: () => Promise<void>) {
  /** Says what Python reports, and nothing before it does. */
  const change = async (intent: Intent) => {
    remark.textContent = tr("Working…");
    const said = await request<string>(context, intent, remark);
    if (said) remark.textContent = said;
    await refresh();
  };
  const upload = async (file: File) => {
    if (file.size > LARGEST_FILE) {
      remark.textContent = tr("That file is over the 50 MB limit.");
      return;
    }
    const text = await file.text();
    context.bridge.speak();
    const last = Math.floor(text.length / PART);
    for (let part = 0; part <= last; part++) {
      const intent: Intent = {
        type: "import",
        part,
        text: text.slice(part * PART, (part + 1) * PART),
      };
      await (part < last ? context.bridge.ask({ ...intent, more: true }) : change(intent));
    }
  };
  const picker = element("input", "", {
    type: "file",
    accept: ".json",
    multiple: true,
    hidden: true,
  });
  picker.addEventListener("change", async () => {
    const said = [];
    for (const file of picker.files ?? []) {
      await upload(file);
      said.push(remark.textContent);
    }
    remark.textContent = sentences(...said);
    picker.value = "";
  });
  const download = async () => {
    remark.textContent = await exportGames(context.bridge);
  };

  const row = element("div", "actions");
  const reset = button(trIn("button: erase the statistics", "Reset…"), () => {
    remark.textContent = tr(
      "Erase every result? The games stay in My games, and you can undo this.",
    );
    const keep = button(trIn("button: do not erase the results", "Keep them"), () =>
      offer(tr("Nothing was erased.")),
    );
    // Keeping comes where Reset was, for a second tap to land on.
    fill(row, button(tr("Erase all results"), erase), keep);
    keep.focus();
  });
  const undo = button(tr("Undo reset"), () => {
    reset.focus();
    void change({ type: "undo-reset" });
  });
  undo.hidden = true;
  const choose = button(trIn("button", "Import"), () => picker.click());
  const usual = [button(trIn("button", "Export"), download), choose, reset, undo, picker];
  const offer = (text: string) => {
    remark.textContent = text;
    fill(row, ...usual);
    reset.focus();
  };
  const erase = () => {
    offer("");
    void change({ type: "reset" });
  };
  fill(row, ...usual);
  return {
    row,
    offerUndo(possible: boolean): void {
      undo.hidden = !possible;
    },
  };
}
