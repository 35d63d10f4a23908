/** Setting up a position whose hidden cards are not known. Python reads it as text, and checks it. */

import { button, element, flag } from "../../dom";
import { parsed, WebStorage } from "../../web-storage";
import { tr, trIn } from "../../words";
import type { Value } from "../messages";
import { CardFields } from "./card-fields";
import { choices, type DialogContext, type Page, remarkLine, request } from "./page";
import { SETTINGS } from "./settings";

const VERSION = 1;
/** What has been entered, and what was last set up, outlast the dialog and a reload. */
const drafts = new WebStorage("sessionStorage", "porch-position:");
const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
const RULES = ["draw", "passes", "scoring"] as const;

export function positionPage(context: DialogContext): Page {
  const remark = remarkLine();
  const rules: Record<string, Value> = {};
  const keep = (name = "draft") => {
    const values = inputs.map(({ value }) => value);
    drafts.set(name, JSON.stringify({ version: VERSION, values, rules }));
  };
  const cards = new CardFields(COLUMNS.length, false, remark, keep);
  const count = (label: string, usual: number) => {
    const made = element("input", "input", { "aria-label": label, inputmode: "numeric" });
    Object.assign(made, { defaultValue: `${usual}`, maxLength: 2, autocomplete: "off" });
    made.addEventListener("focus", () => made.select());
    made.addEventListener("input", () => keep());
    return made;
  };
  const columns = COLUMNS.map((number) => ({
    up: cards.field(tr("Cards showing in column {number}", { number })),
    down: count(tr("Face down in column {number}", { number }), number - 1),
  }));
  const home = cards.field(tr("Top cards of the foundations"));
  const waste = cards.field(tr("Cards of the waste, the top one last"));
  const under = count(tr("Unknown cards under those of the waste"), 0);
  const stock = cards.field(tr("Any cards of the stock that you know, the next one first"));
  home.placeholder = tr("the top card of each suit");
  waste.placeholder = tr("the top card last");
  stock.placeholder = trIn("cards of the stock", "any that you know, in order");
  const pass = count(trIn("which pass the game is on", "Pass through the stock"), 1);
  const inputs = [
    ...columns.flatMap(({ up, down }) => [up, down]),
    home,
    waste,
    under,
    stock,
    pass,
  ];
  const switches = RULES.map((name) => {
    const [legend, options] = SETTINGS[name]();
    const control = choices(legend, options, (value) => {
      rules[name] = value;
      keep();
    });
    return { name, ...control };
  });

  const restore = (name: string | null) => {
    const kept = name && parsed(drafts.get(name));
    const draft = kept?.version === VERSION ? kept : null;
    inputs.forEach((input, place) => {
      input.value = draft?.values?.[place] ?? input.defaultValue;
    });
    for (const { name, show } of switches) {
      rules[name] = (draft?.rules ?? context.bridge.snapshot.menu?.settings)?.[name] ?? null;
      show(rules[name]);
    }
    cards.restart();
  };

  const setUp = async () => {
    const miscounted = inputs.find((one) => one.defaultValue && !/^\d*$/.test(one.value));
    if (miscounted) {
      const field = miscounted.ariaLabel ?? "";
      // Translators: the field is named by its label, such as "Face down in column 3".
      remark.textContent = tr("{field}: that must be a number.", { field });
      return;
    }
    const hidden = ({ value }: HTMLInputElement) => "?? ".repeat(+value);
    const passes = rules.passes ? ` of ${rules.passes}` : "";
    const text = [
      `draw ${rules.draw}, pass ${pass.value || 1}${passes}`,
      rules.scoring ? `${rules.scoring} scoring` : "",
      `home: ${home.value}`,
      `waste: ${hidden(under)}${waste.value}`,
      `stock: ${stock.value}`,
      ...columns.map(({ up, down }, place) => `${place + 1}: ${hidden(down)}${up.value}`),
    ].join("\n");
    if (isAsking) return;
    isAsking = true;
    const outcome = await request(context, { type: "set-up", text }, remark);
    isAsking = false;
    if (outcome === undefined) return;
    keep("last");
    drafts.set("draft", null);
    context.close();
  };
  let isAsking = false;

  const legend = (text: string) => element("span", "legend", { "aria-hidden": "true" }, text);
  const row = (name: string, ...fields: HTMLElement[]) => [legend(name), ...fields];
  const grid = element(
    "div",
    "piles-entered",
    {},
    ...row(
      "",
      legend(trIn("heading over cards", "Showing")),
      legend(trIn("heading over cards", "Face down")),
    ),
    ...columns.flatMap(({ up, down }, place) =>
      row(tr("Column {number}", { number: place + 1 }), up, down),
    ),
    ...row(trIn("pile", "Home"), home),
    ...row(trIn("pile", "Waste"), waste),
    ...row("", legend(tr("Unknown cards under those")), under),
    ...row(trIn("pile", "Stock"), stock),
    ...row("", legend(trIn("which pass the game is on", "Pass through the stock")), pass),
  );
  grid.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.defaultPrevented) void setUp();
  });
  const last = button(tr("The last position again"), () => restore("last"));
  flag(last, "absent", !drafts.get("last"));
  const again = element(
    "div",
    "actions",
    {},
    button(trIn("button: empty the fields", "Clear"), () => restore(null)),
    last,
  );
  const [draw, ...otherRules] = switches.map(({ root }) => root);
  const entering = element("div", "stack", {}, draw, grid);
  const choosing = element(
    "div",
    "stack",
    {},
    element(
      "div",
      "small-print",
      {},
      tr(
        "For a game with real cards, or in another app. Give the cards that show in each column, from the deepest. A new deal needs nothing else.",
      ),
    ),
    ...otherRules,
    again,
  );
  restore("draft");
  return {
    title: tr("Set up a position"),
    content: [element("div", "columns", {}, entering, choosing)],
    first: cards.current,
    foot: [
      cards.keypad.root,
      remark,
      button(
        trIn("button: follow a game that is played elsewhere", "Play along"),
        setUp,
        "button primary",
      ),
    ],
  };
}
