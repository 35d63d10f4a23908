/** A month of daily deals, with the best try of each. */

import { button, element, fill } from "../../dom";
import { facts, locale, tr, trIn, trPlural } from "../../words";
import { type Act, labelled } from "../bench/words";
import { localDate } from "../bridge";
import type { BestTry } from "../messages";

/** The first in `dealer/daily.py`. */
const FIRST_DAY = "2024-01-01";

export function calendar(best: Record<string, BestTry>, act: Act): HTMLElement {
  const first = new Date(`${localDate().slice(0, 8)}01T00:00Z`);
  const name = element("div", "month", { role: "status" });
  const days = element("div", "days", { role: "list" });
  const show = (step: number) => {
    first.setUTCMonth(first.getUTCMonth() + step);
    name.textContent = inWords(first, { month: "long", year: "numeric" });
    const cells = [];
    for (const day = new Date(first); day.getUTCMonth() === first.getUTCMonth(); ) {
      cells.push(dayCell(day, best, act));
      day.setUTCDate(day.getUTCDate() + 1);
    }
    cells[0]?.style.setProperty("grid-column", `${first.getUTCDay() || 7}`);
    fill(days, ...cells);
  };
  const stepper = (sign: string, label: string, step: number) => {
    const made = button(sign, () => show(step), "button repeats");
    made.setAttribute("aria-label", label);
    return made;
  };
  show(0);
  return element(
    "div",
    "calendar",
    { role: "group", "aria-label": tr("Daily deals") },
    element(
      "div",
      "months",
      {},
      stepper("‹", tr("Month before"), -1),
      name,
      stepper("›", tr("Month after"), 1),
    ),
    element(
      "div",
      "days",
      { "aria-hidden": "true" },
      ...weekdays().map((day) => element("div", "legend", {}, day)),
    ),
    days,
    element(
      "div",
      "legend",
      {},
      tr("Press a day to play it. ★ moves to win, or cards home; ( ) late"),
    ),
  );
}

function dayCell(day: Date, best: Record<string, BestTry>, act: Act): HTMLElement {
  const date = day.toISOString().slice(0, 10);
  const tried = best[date];
  const isLate = tried && localDate(new Date(1000 * tried.first)) > date;
  const result = !tried
    ? trIn("a day's deal", "not played")
    : tried.won
      ? trPlural("won in {count} move", "won in {count} moves", tried.moves)
      : trPlural("{count} card home", "{count} cards home", tried.home);
  const words = facts(result, isLate && trIn("a day's deal, played after its day", "late"));
  const label = labelled(inWords(day, { day: "numeric", month: "long" }), words);
  const figure = tried && (tried.won ? `★${tried.moves}` : `${tried.home}`);
  const parts = [`${day.getUTCDate()}`, element("b", "", {}, isLate ? `(${figure})` : figure)];
  const cell = element("div", `day${tried ? (tried.won ? " day-won" : " day-tried") : ""}`, {
    role: "listitem",
    "aria-label": label,
    "aria-current": date === localDate() && "date",
  });
  if (date < FIRST_DAY || date > localDate()) fill(cell, ...parts);
  else {
    const play = button("", () => act({ type: "day", text: date }), "day-key");
    fill(play, ...parts);
    fill(
      cell,
      Object.assign(play, {
        ariaLabel: trIn("button: a day, and how it went", "Play {day}", { day: label }),
      }),
    );
  }
  return cell;
}

/** From Monday, which 2024 began with. */
function weekdays(): string[] {
  return [1, 2, 3, 4, 5, 6, 7].map((day) => {
    const name = inWords(new Date(Date.UTC(2024, 0, day)), { weekday: "short" });
    // `Intl` has nothing between "Mon" and "M".
    return locale().startsWith("en") ? name.slice(0, 2) : name;
  });
}

function inWords(day: Date, parts: Intl.DateTimeFormatOptions): string {
  return day.toLocaleDateString(locale(), { ...parts, timeZone: "UTC" });
}
