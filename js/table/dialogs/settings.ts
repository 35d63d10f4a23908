/** The settings page. Each change goes to Python at once, which checks and saves it. */

import { element } from "../../dom";
import { backImage } from "../faces";
import type { Value } from "../messages";
import { choices, type DialogContext, type Page, remarkLine } from "./page";

// biome-ignore format: one setting a line reads as a table
const SETTINGS = {
  draw: ["Draw", [["Draw 1", 1], ["Draw 3", 3]]],
  winnable: ["Deals", [["Winnable", true], ["Any shuffle", false]]],
  passes: ["Passes", [["Unlimited", null], ["Three", 3], ["One", 1]]],
  scoring: ["Scoring", [["None", null], ["Windows", "windows"], ["Vegas", "vegas"]]],
  timer: ["Timer", [["Off", false], ["On", true]]],
  seen_cards: ["Seen cards", [["Off", false], ["On", true]]],
  coach_me: ["Coach me as I play", [["Off", false], ["On", true]]],
  one_tap: ["Tapping", [["Tap, then tap", false], ["One tap", true]]],
  finish: ["Finish by itself", [["All uncovered", "uncovered"], ["Stock empty too", "stock-empty"]]],
  left_handed: ["Layout", [["Standard", false], ["Left-handed", true]]],
  reduced_motion: ["Motion", [["Full", false], ["Reduced", true]]],
  deck: ["Deck", [["Classic", "classic"], ["Outlined reds", "distinct"], ["Large indices", "large"]]],
  large_cards: ["Card size", [["Standard", false], ["Large", true]]],
  sound: ["Sound", [["Off", false], ["On", true]]],
  back: ["Card backs", [["Porch", "porch"], ["Lattice", "lattice"], ["Waves", "waves"], ["Stars", "stars"]]],
  felt: ["Felt", [["Green", "green"], ["Blue", "blue"], ["Red", "red"], ["Slate", "slate"]]],
} satisfies Record<string, [string, [string, Value][]]>;

const CAVEATS: Partial<Record<keyof typeof SETTINGS, string>> = {
  seen_cards: "counts as help, like a hint",
  coach_me: "counts as help",
};

export function settingControl(context: DialogContext, name: keyof typeof SETTINGS) {
  const [legend, options] = SETTINGS[name];
  const send = (value: Value) => context.bridge.send({ type: "setting", name, value });
  const { root, show } = choices(legend, options, send, CAVEATS[name]);
  if (name === "back" || name === "felt") {
    root.querySelectorAll("label > span").forEach((label, index) => {
      label.prepend(sample(name, `${options[index]?.[1]}`));
    });
  }
  const update = () => show(context.bridge.snapshot.menu?.settings[name]);
  update();
  return { root, update };
}

function sample(name: "back" | "felt", value: string): HTMLElement {
  const made = element("i", "sample", { "data-felt": name === "felt" && value });
  if (name === "back") made.style.backgroundImage = backImage(value);
  return made;
}

export function settingsPage(context: DialogContext): Page {
  const names = Object.keys(SETTINGS) as (keyof typeof SETTINGS)[];
  const controls = names.map((name) => settingControl(context, name));
  const remark = remarkLine();
  return {
    title: "Settings",
    content: [remark, element("div", "columns", {}, ...controls.map(({ root }) => root))],
    update() {
      for (const { update } of controls) update();
      const text =
        context.bridge.snapshot.menu?.remark || "A change of rules starts with the next deal.";
      if (remark.textContent !== text) remark.textContent = text;
    },
  };
}
