/** The page on which a player chooses puzzles. `scenes/picker.py` writes what it needs. */

import { button, element, flag } from "../../dom";
import { choices, type DialogContext, DRAWS, type Page, remarkLine } from "../dialogs/page";
import type { Value } from "../messages";

interface Choice {
  theme: Value;
  draw: Value;
  level: Value;
}

const MISTAKES = "mistakes";
const SOURCE_OF_RATINGS =
  "A puzzle's rating comes from how often small programs solve it, not from people. " +
  "Yours rises and falls with your first try at each.";

export function pickerPage(context: DialogContext): Page {
  const { picker } = context.bridge.snapshot;
  const { theme = null, draw = null, level = null, themes = [], counts = [] } = picker ?? {};
  const choice: Choice = { theme, draw, level };
  const remark = remarkLine();
  const start = button(
    "Start",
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
  const themeList = control("theme", "Theme", [
    ["What suits me", null],
    ["My mistakes", MISTAKES],
    ...themes,
  ]);
  flag(themeList, "themes", true);
  const filters = element(
    "div",
    "filters",
    {},
    control("draw", "Draw", [["Any", null], ...DRAWS]),
    control("level", "Level", [
      ["Mine", null],
      ["Easy", "easy"],
      ["Medium", "medium"],
      ["Hard", "hard"],
    ]),
  );

  function describe(): void {
    const count = fitting();
    filters.inert = count === true;
    start.ariaDisabled = `${!count}`;
    flag(start, "dim", !count);
    remark.textContent =
      count === true
        ? "From your own games."
        : count
          ? `${count.toLocaleString("en")} puzzle${count > 1 ? "s" : ""}.`
          : "None: try another draw or level.";
  }
  describe();

  const about = element("div", "small-print", {}, `${picker?.record ?? ""} ${SOURCE_OF_RATINGS}`);
  return { title: "Choose puzzles", content: [filters, themeList, about], foot: [remark, start] };
}
