/** Statistics for each draw, with export, import and reset. */

import { minutes } from "../bench/clock";
import { button, element, fill } from "../dom";
import { calendar, type DailyBest } from "./calendar";
import { choices, type Desk, type Outcome, type Page, remarkLine } from "./page";

interface Figures {
  played: number;
  won: number;
  streak: number;
  best_streak: number;
  fewest_moves: number | null;
  best_seconds: number | null;
  best_score: { windows: number | null; vegas: number | null };
  recent: { won: boolean; moves: number; home: number }[];
}

interface Statistics {
  draws: Record<string, Figures>;
  daily: Record<string, DailyBest>;
}

/** Jupyter's server drops a connection whose message is over 10 MiB. */
const LARGEST_FILE = 8_000_000;

export function statisticsPage(desk: Desk): Page {
  const figures = element("div", "stack");
  const days = element("div");
  const remark = remarkLine();
  let statistics: Statistics | undefined;
  let draw = desk.bridge.snapshot.board.fan;
  const showDraw = () => {
    const shown = statistics?.draws[draw];
    if (shown) fill(figures, figureList(shown), recentChart(shown.recent));
  };
  const draws = choices(
    "Games of",
    [
      ["Draw 1", 1],
      ["Draw 3", 3],
    ],
    (value) => {
      draw = value as number;
      showDraw();
    },
  );
  draws.show(draw);
  const refresh = async () => {
    statistics = await desk.bridge.ask<Statistics>({ type: "statistics" });
    showDraw();
    fill(days, calendar(statistics.daily));
  };
  void refresh();
  return {
    title: "Statistics",
    content: [
      element("div", "columns", {}, element("div", "stack", {}, draws.root, figures), days),
      fileActions(desk, remark, refresh),
      remark,
    ],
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
    "Best Vegas": best_score.vegas,
  };
  const cells = Object.entries(rows).map(([name, value]) =>
    element("div", "", {}, element("dt", "", {}, name), element("dd", "", {}, `${value ?? "–"}`)),
  );
  return element("dl", "figures", {}, ...cells);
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

function fileActions(desk: Desk, remark: HTMLElement, refresh: () => Promise<void>): HTMLElement {
  const picker = element("input", "", { type: "file", accept: ".json", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    remark.textContent =
      file.size > LARGEST_FILE
        ? "That file is over the 8 MB limit."
        : (await desk.bridge.ask<Outcome>({ type: "import", text: await file.text() })).text;
    picker.value = "";
    await refresh();
  });
  const download = async () => {
    const text = await desk.bridge.ask<string>({ type: "export" });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", "", { href, download: "porch-results.json" }).click();
    URL.revokeObjectURL(href);
  };

  const row = element("div", "actions");
  const reset = button("Reset…", () => {
    remark.textContent = "Erase every result, in both draws? There is no undo.";
    const keep = button("Keep them", () => offer("Nothing was erased."));
    fill(row, keep, button("Erase all results", erase));
    keep.focus();
  });
  const usual = [button("Export", download), button("Import", () => picker.click()), reset, picker];
  const offer = (text: string) => {
    remark.textContent = text;
    fill(row, ...usual);
    reset.focus();
  };
  const erase = () => {
    desk.bridge.send({ type: "reset" });
    offer("All results were erased.");
    void refresh();
  };
  fill(row, ...usual);
  return row;
}
