/** The page on which a player chooses puzzles. `scenes/picker.py` writes what it needs. */

import { button, element, flag } from "../../dom";
import { sentences, tr, trIn, trPlural } from "../../words";
import { choices, type DialogContext, drawOptions, type Page, remarkLine } from "../dialogs/page";
import type { Value } from "../messages";

interface Choice {
  theme: Value;
  draw: Value;
  level: Value;
}

const MISTAKES = "mistakes";

export function pickerPage(context: DialogContext): Page {
  const { picker } = context.bridge.snapshot;
  const { theme = null, draw = null, level = null, themes = [], counts = [] } = picker ?? {};
  const choice: Choice = { theme, draw, level };
  const remark = remarkLine();
  const start = button(
    trIn("button", "Start"),
    () => fitting() && context.act({ type: "choose", ...choice }),
    "button primary",
  );

  const fits = (wanted: Value, value: Value) => wanted === null || wanted === value;
  const fitting = () =>
    choice.theme === MISTAKES ||
    counts
      .filter((kind) => Object.values(choice).every((wanted, at) => fits(wanted, kind[at] ?? null)))
      .reduce((sum, kind) => sum + kind[3], 0);

  const control = (name: keyof Choice, legend: string, options: [string, Value][]) => {
    const { root, show } = choices(legend, options, (value) => {
      choice[name] = value;
      describe();
    });
    show(choice[name]);
    return root;
  };
  const themeList = control("theme", trIn("of a puzzle", "Theme"), [
    [tr("What suits me"), null],
    [tr("My mistakes"), MISTAKES],
    ...themes,
  ]);
  flag(themeList, "themes", true);
  const filters = element(
    "div",
    "filters",
    {},
    control("draw", trIn("how many cards are turned at once", "Draw"), [
      [trIn("either draw", "Any"), null],
      ...drawOptions(),
    ]),
    control("level", trIn("of a puzzle", "Level"), [
      [trIn("a puzzle's level", "Mine"), null],
      [trIn("a puzzle's level", "Easy"), "easy"],
      [trIn("a puzzle's level", "Medium"), "medium"],
      [trIn("a puzzle's level", "Hard"), "hard"],
    ]),
  );

  function describe(): void {
    const count = fitting();
    filters.inert = count === true;
    start.ariaDisabled = `${!count}`;
    flag(start, "dim", !count);
    remark.textContent =
      count === true
        ? tr("From your own games.")
        : count
          ? trPlural("{count} puzzle.", "{count} puzzles.", count)
          : tr("None: try another draw or level.");
  }
  describe();

  const source = tr(
    "A puzzle's rating comes from how often small programs solve it, not from people. Yours rises and falls with your first try at each.",
  );
  const about = element("div", "small-print", {}, sentences(picker?.record, source));
  return {
    title: tr("Choose puzzles"),
    content: [filters, themeList, about],
    foot: [remark, start],
  };
}
