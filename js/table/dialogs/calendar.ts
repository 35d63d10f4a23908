/** A month of daily deals, with the best try of each. */

import { button, element, fill } from "../../dom";
import type { Act } from "../bench/words";
import { localDate } from "../bridge";
import type { BestTry } from "../messages";

/** The first in `dealer/daily.py`. */
const FIRST_DAY = "2024-01-01";
const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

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
    { role: "group", "aria-label": "Daily deals" },
    element(
      "div",
      "months",
      {},
      stepper("‹", "Month before", -1),
      name,
      stepper("›", "Month after", 1),
    ),
    element(
      "div",
      "days",
      { "aria-hidden": "true" },
      ...WEEKDAYS.map((day) => element("div", "legend", {}, day)),
    ),
    days,
    element("div", "legend", {}, "Press a day to play it. ★ moves to win, or cards home; ( ) late"),
  );
}

function dayCell(day: Date, best: Record<string, BestTry>, act: Act): HTMLElement {
  const date = day.toISOString().slice(0, 10);
  const tried = best[date];
  const isLate = tried && localDate(new Date(1000 * tried.first)) > date;
  const home = tried?.home === 1 ? "1 card home" : `${tried?.home} cards home`;
  const result = tried?.won ? `won in ${tried.moves} moves` : tried && home;
  const words = `${result ?? "not played"}${isLate ? ", late" : ""}`;
  const label = `${inWords(day, { day: "numeric", month: "long" })}: ${words}`;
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
    fill(cell, Object.assign(play, { ariaLabel: `Play ${label}` }));
  }
  return cell;
}

function inWords(day: Date, parts: Intl.DateTimeFormatOptions): string {
  return day.toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}
