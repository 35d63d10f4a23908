/** The menu, and the page that starts a new game. */

import { button, element, onSubmit } from "../../dom";
import { actionButton } from "../bench/words";
import type { Action, Value } from "../messages";
import { guideTitle } from "./guide";
import { choices, type DialogContext, DRAWS, field, type Page, remarkLine } from "./page";

const LAST_DEAL = 2 ** 31 - 1;

export function menuPage(context: DialogContext): Page {
  const page = (label: string, name: string): Action => ({
    label,
    intent: { type: "dialog", name },
  });
  const act = context.act.bind(context);
  const group = (actions: Action[], ...more: (HTMLElement | false)[]) =>
    element("div", "grid", {}, ...actions.map((action) => actionButton(action, act)), ...more);
  return {
    title: "Menu",
    content: [
      group([page("New game…", "new"), ...(context.bridge.snapshot.menu?.actions ?? [])]),
      group(
        [
          page("My games", "games"),
          page("My progress", "progress"),
          { label: "Puzzles", intent: { type: "puzzles" } },
          { label: "Today's puzzle", intent: { type: "daily-puzzle" } },
          page("Set up a position", "position"),
          page("Statistics", "statistics"),
          page("Settings", "settings"),
          page("Copy or load a game", "record"),
          page(guideTitle(), "guide"),
        ],
        document.fullscreenEnabled && fullScreenButton(context),
      ),
    ],
  };
}

function fullScreenButton(context: DialogContext): HTMLElement {
  const filling = context.root.matches(":fullscreen");
  return button(filling ? "Leave full screen" : "Full screen", () => {
    context.close();
    // A host may refuse, and then the table simply stays as it is.
    (filling ? document.exitFullscreen() : context.root.requestFullscreen()).catch(() => {});
  });
}

export function newGamePage(context: DialogContext): Page {
  // Unlike a setting, this takes effect only if the player goes on to deal.
  let draw = context.bridge.snapshot.menu?.settings.draw;
  const draws = choices("Draw", DRAWS, (value) => {
    draw = value;
  });
  draws.show(draw);
  let grade: Value = null;
  const grades = choices(
    "Grade",
    [
      ["Any", null],
      ["Gentle", "gentle"],
      ["Tricky", "tricky"],
      ["Hard", "hard"],
    ],
    (value) => {
      grade = value;
    },
  );
  grades.show(grade);
  const number = element("input", "input", { inputmode: "numeric", autocomplete: "off" });
  const remark = remarkLine();
  const form = element(
    "form",
    "stack",
    {},
    draws.root,
    grades.root,
    field("Or a deal number", number),
    remark,
    element("button", "button primary", {}, "Deal"),
  );
  onSubmit(form, () => {
    const deal = number.value.replace(/[\s,#]/g, "");
    if (!deal) context.act({ type: "new", draw, grade });
    else if (/^\d+$/.test(deal) && +deal >= 1 && +deal <= LAST_DEAL) {
      context.act({ type: "new", draw, deal: +deal });
    } else remark.textContent = `A deal number is a whole number from 1 to ${LAST_DEAL}.`;
  });
  return { title: "New game", content: [form] };
}
