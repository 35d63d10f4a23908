/** The settings page. Each change goes to Python at once, which checks and saves it. */

import { element } from "../../dom";
import { ENGLISH, tr, trIn } from "../../words";
import { backImage } from "../faces";
import type { Value } from "../messages";
import {
  choices,
  type DialogContext,
  drawOptions,
  field,
  type Options,
  type Page,
  remarkLine,
} from "./page";

const AUTOMATIC = "auto";

const offOrOn = (): Options => [
  [trIn("setting", "Off"), false],
  [trIn("setting", "On"), true],
];

// biome-ignore format: a setting's options read best in a row
export const SETTINGS = {
  draw: () => [trIn("how many cards are turned at once", "Draw"), drawOptions()],
  winnable: () => [trIn("setting", "Deals"), [
    [trIn("setting: deals", "Winnable"), true], [trIn("setting: deals", "Any shuffle"), false],
  ]],
  passes: () => [trIn("setting: times through the stock", "Passes"), [
    [trIn("setting: passes", "Unlimited"), null], [trIn("setting: passes", "Three"), 3],
    [trIn("setting: passes", "One"), 1],
  ]],
  scoring: () => [trIn("setting", "Scoring"), [
    [trIn("setting: scoring", "None"), null], [trIn("setting: scoring", "Windows"), "windows"],
    [trIn("setting: scoring", "Vegas"), "vegas"],
  ]],
  timer: () => [trIn("setting", "Timer"), offOrOn()],
  seen_cards: () => [tr("Seen cards"), offOrOn(), tr("counts as help, like a hint")],
  coach_me: () => [tr("Coach me as I play"), offOrOn(), tr("counts as help")],
  one_tap: () => [trIn("setting", "Tapping"), [
    [trIn("setting: tapping", "Tap, then tap"), false], [trIn("setting: tapping", "One tap"), true],
  ]],
  finish: () => [trIn("setting", "Finish by itself"), [
    [trIn("setting: when a game finishes by itself", "All uncovered"), "uncovered"],
    [trIn("setting: when a game finishes by itself", "Stock empty too"), "stock-empty"],
  ]],
  left_handed: () => [trIn("setting", "Layout"), [
    [trIn("setting: layout", "Standard"), false], [trIn("setting: layout", "Left-handed"), true],
  ]],
  reduced_motion: () => [trIn("setting", "Motion"), [
    [trIn("setting: motion", "Full"), false], [trIn("setting: motion", "Reduced"), true],
  ]],
  deck: () => [trIn("setting", "Deck"), [
    [trIn("setting: deck", "Classic"), "classic"],
    [trIn("setting: deck", "Outlined reds"), "distinct"],
    [trIn("setting: deck", "Large indices"), "large"],
  ]],
  large_cards: () => [trIn("setting", "Card size"), [
    [trIn("setting: card size", "Standard"), false], [trIn("setting: card size", "Large"), true],
  ]],
  sound: () => [trIn("setting", "Sound"), offOrOn()],
  back: () => [trIn("setting", "Card backs"), [
    [trIn("setting: backs", "Porch"), "porch"], [trIn("setting: backs", "Lattice"), "lattice"],
    [trIn("setting: backs", "Waves"), "waves"], [trIn("setting: backs", "Stars"), "stars"],
  ]],
  felt: () => [trIn("setting: the table's cloth", "Felt"), [
    [trIn("setting: felt", "Green"), "green"], [trIn("setting: felt", "Blue"), "blue"],
    [trIn("setting: felt", "Red"), "red"], [trIn("setting: felt", "Slate"), "slate"],
  ]],
} satisfies Record<string, () => [legend: string, options: Options, caveat?: string]>;

function settingControl({ bridge }: DialogContext, name: keyof typeof SETTINGS) {
  const [legend, options, caveat]: [string, Options, string?] = SETTINGS[name]();
  const send = (value: Value) => bridge.send({ type: "setting", name, value });
  const { root, show } = choices(legend, options, send, caveat);
  if (name === "back" || name === "felt") {
    root.querySelectorAll("label > span").forEach((label, index) => {
      label.prepend(sample(name, `${options[index]?.[1]}`));
    });
  }
  const update = () => show(bridge.snapshot.menu?.settings[name]);
  update();
  return { root, update };
}

function languageControl({ bridge }: DialogContext) {
  const options = Object.entries(bridge.snapshot.menu?.languages ?? {}).map(([code, name]) =>
    element("option", "", { value: code, lang: code }, name),
  );
  const automatic = element("option", "", { value: AUTOMATIC }, tr("Same as the browser"));
  const list = element("select", "input", {}, automatic, ...options);
  list.addEventListener("change", () =>
    bridge.send({ type: "setting", name: "language", value: list.value }),
  );
  const update = () => {
    const chosen = bridge.snapshot.menu?.settings.language;
    const option = options.find(({ value }) => value === chosen) ?? automatic;
    if (!option.selected) option.selected = true;
  };
  update();
  const { code } = bridge.language;
  const origin =
    code !== ENGLISH.code &&
    tr(
      "This translation is by a model, and has not been checked by a native speaker. It can be corrected in the project's file {file}.",
      { file: `translations/${code}.po` },
    );
  const remark = origin && element("div", "legend caveat", {}, origin);
  return { root: element("div", "language", {}, field(tr("Language"), list), remark), update };
}

function sample(name: "back" | "felt", value: string): HTMLElement {
  const made = element("i", "sample", { "data-felt": name === "felt" && value });
  if (name === "back") made.style.backgroundImage = backImage(value);
  return made;
}

export function settingsPage(context: DialogContext): Page {
  const names = Object.keys(SETTINGS) as (keyof typeof SETTINGS)[];
  const controls = names.map((name) => settingControl(context, name));
  const language = languageControl(context);
  const remark = remarkLine();
  return {
    title: tr("Settings"),
    content: [
      language.root,
      remark,
      element("div", "columns", {}, ...controls.map(({ root }) => root)),
    ],
    // A phone would open the list of languages if that took the focus.
    first: controls[0]?.root.querySelector<HTMLElement>(":checked") ?? undefined,
    update() {
      for (const { update } of [language, ...controls]) update();
      const text =
        context.bridge.snapshot.menu?.remark || tr("A change of rules starts with the next deal.");
      if (remark.textContent !== text) remark.textContent = text;
    },
  };
}
