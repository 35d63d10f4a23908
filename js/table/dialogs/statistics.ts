/** Statistics for each draw, with export, import and reset. */

import { button, element, fill } from "../../dom";
import { keepingRemark } from "../../keeping";
import { minutes } from "../bench/clock";
import { exportGames } from "../export";
import type { Figures, Intent, Statistics } from "../messages";
import { calendar } from "./calendar";
import { choices, type DialogContext, DRAWS, type Page, remarkLine, request } from "./page";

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
  const draws = choices("Games of", DRAWS, (value) => {
    draw = value as number;
    showDraw();
  });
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
    title: "Statistics",
    content: [
      element("div", "columns", {}, element("div", "stack", {}, draws.root, figures), days),
    ],
    foot: [actions.row, remark],
  };
}

function figureList(figures: Figures): HTMLElement {
  const { played, won, best_seconds, best_score } = figures;
  const rows = {
    Played: played,
    Won: won,
    "Win rate": played ? `${Math.round((100 * won) / played)}%` : null,
    Streak: figures.streak,
    "Best streak": figures.best_streak,
    "Fewest moves": figures.fewest_moves,
    "Best time": best_seconds && minutes(best_seconds),
    "Best Windows": best_score.windows,
    "Best Vegas": dollars(best_score.vegas),
    ...(figures.vegas_balance !== null && { "Vegas balance": dollars(figures.vegas_balance) }),
  };
  const cells = Object.entries(rows).map(([name, value]) =>
    element("div", "", {}, element("dt", "", {}, name), element("dd", "", {}, `${value ?? "–"}`)),
  );
  return element("dl", "figures", {}, ...cells);
}

function dollars(score?: number | null): string | null {
  if (typeof score !== "number") return null;
  return `${score > 0 ? "+" : score < 0 ? "−" : ""}$${Math.abs(score).toLocaleString("en")}`;
}

/** A bar a game, as tall as the cards that got home: a win reaches the top, and has a cap. */
function recentChart(recent: Figures["recent"]): HTMLElement {
  const wins = recent.filter(({ won }) => won).length;
  const label = recent.length
    ? `Cards home in recent games (${wins} of ${recent.length} won)`
    : "No games yet";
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
    remark.textContent = "Working…";
    const said = await request<string>(context, intent, remark);
    if (said) remark.textContent = said;
    await refresh();
  };
  const upload = async (file: File) => {
    if (file.size > LARGEST_FILE) {
      remark.textContent = "That file is over the 50 MB limit.";
      return;
    }
    const text = await file.text();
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
    remark.textContent = said.join(" ");
    picker.value = "";
  });
  const download = async () => {
    remark.textContent = await exportGames(context.bridge);
  };

  const row = element("div", "actions");
  const reset = button("Reset…", () => {
    remark.textContent = "Erase every result? The games stay in My games, and you can undo this.";
    const keep = button("Keep them", () => offer("Nothing was erased."));
    // Keeping comes where Reset was, for a second tap to land on.
    fill(row, button("Erase all results", erase), keep);
    keep.focus();
  });
  const undo = button("Undo reset", () => {
    reset.focus();
    void change({ type: "undo-reset" });
  });
  undo.hidden = true;
  const choose = button("Import", () => picker.click());
  const usual = [button("Export", download), choose, reset, undo, picker];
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
