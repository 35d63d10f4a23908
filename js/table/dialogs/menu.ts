/** The menu, and the page that starts a new game. */

import { button, element, onSubmit } from "../../dom";
import { tr, trIn } from "../../words";
import { actionButton } from "../bench/words";
import type { Action, Value } from "../messages";
import { guideTitle } from "./guide";
import { choices, type DialogContext, drawOptions, field, type Page, remarkLine } from "./page";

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
    title: tr("Menu"),
    content: [
      group([page(tr("New game…"), "new"), ...(context.bridge.snapshot.menu?.actions ?? [])]),
      group(
        [
          page(tr("My games"), "games"),
          page(tr("My progress"), "progress"),
          { label: tr("Puzzles"), intent: { type: "puzzles" } },
          { label: tr("Today's puzzle"), intent: { type: "daily-puzzle" } },
          page(tr("Set up a position"), "position"),
          page(tr("Statistics"), "statistics"),
          page(tr("Settings"), "settings"),
          page(tr("Copy or load a game"), "record"),
          page(guideTitle(), "guide"),
        ],
        document.fullscreenEnabled && fullScreenButton(context),
      ),
    ],
  };
}

function fullScreenButton(context: DialogContext): HTMLElement {
  const filling = context.root.matches(":fullscreen");
  return button(filling ? tr("Leave full screen") : tr("Full screen"), () => {
    context.close();
    // A host may refuse, and then the table simply stays as it is.
    (filling ? document.exitFullscreen() : context.root.requestFullscreen()).catch(() => {});
  });
}

export function newGamePage(context: DialogContext): Page {
  // Unlike a setting, this takes effect only if the player goes on to deal.
  let draw = context.bridge.snapshot.menu?.settings.draw;
  const draws = choices(
    trIn("how many cards are turned at once", "Draw"),
    drawOptions(),
    (value) => {
      draw = value;
    },
  );
  draws.show(draw);
  let grade: Value = null;
  const grades = choices(
    trIn("how hard a deal is", "Grade"),
    [
      [trIn("a deal's grade", "Any"), null],
      [trIn("a deal's grade", "Gentle"), "gentle"],
      [trIn("a deal's grade", "Tricky"), "tricky"],
      [trIn("a deal's grade", "Hard"), "hard"],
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
    field(tr("Or a deal number"), number),
    remark,
    element("button", "button primary", {}, trIn("button: deal the cards", "Deal")),
  );
  onSubmit(form, () => {
    const deal = number.value.normalize("NFKC").replace(/[\s,#]/g, "");
    if (!deal) context.act({ type: "new", draw, grade });
    else if (/^\d+$/.test(deal) && +deal >= 1 && +deal <= LAST_DEAL) {
      context.act({ type: "new", draw, deal: +deal });
    } else {
      const last = `${LAST_DEAL}`;
      remark.textContent = tr("A deal number is a whole number from 1 to {last}.", { last });
    }
  });
  return { title: tr("New game"), content: [form] };
}
