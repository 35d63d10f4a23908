/** The dashboard's Review tab: the visitor's latest game, or one that is pasted in. */

import { button, element, flag } from "../../dom";
import { tr, trIn } from "../../words";
import type { Intent, LatestGame } from "../messages";
import { type DialogContext, field, type Page, pasteField, remarkLine, request } from "./page";

export function reviewPage(context: DialogContext): Page {
  const remark = remarkLine();
  const words = element("div", "", {}, trIn("your latest game", "Looking for it…"));
  const pasted = pasteField(remark);
  let latest: LatestGame["game"] = null;
  let asking = false;

  // The second half of a double click must not count a second peek.
  const review = async (intent: Intent) => {
    if (asking) return;
    asking = true;
    if ((await request(context, intent, remark)) !== undefined) context.close();
    asking = false;
  };
  const own = button(
    tr("Review my game"),
    () => latest?.mayReview && review({ type: "review-game", id: latest.id, name: latest.name }),
    "button primary",
  );
  // Not `disabled`, since it must take the focus before the answer has come.
  const offer = (on: boolean) => {
    own.ariaDisabled = `${!on}`;
    flag(own, "dim", !on);
  };
  offer(false);
  void request<LatestGame>(context, { type: "latest-game" }, remark).then((found) => {
    latest = found?.game ?? null;
    words.textContent = found?.words ?? "";
    offer(!!latest?.mayReview);
  });
  const other = button(tr("Review this record"), () => {
    if (pasted.fits()) void review({ type: "review-pasted", text: pasted.root.value });
  });

  const setUp = button(tr("Set up a position"), () =>
    context.act({ type: "dialog", name: "position" }),
  );

  const group = (label: string, ...parts: HTMLElement[]) =>
    element(
      "div",
      "stack",
      { role: "group", "aria-label": label },
      element("b", "", {}, label),
      ...parts,
    );
  return {
    title: tr("Review a game"),
    content: [
      element(
        "div",
        "",
        {},
        tr(
          "A review shows how your chances rose and fell, tells mistakes from bad luck, and lets you try each mistake again.",
        ),
      ),
      element(
        "div",
        "columns",
        {},
        group(tr("Your latest game"), words, own),
        group(
          tr("Any other game"),
          element(
            "div",
            "small",
            {},
            tr(
              "A table gives its game as one line of text: choose Menu, then Copy or load a game. If you have a game under way on the same cards, the review counts as a peek in it.",
            ),
          ),
          field(tr("Game record"), pasted.root),
          other,
        ),
        group(tr("A game with real cards, or in another app"), setUp),
      ),
    ],
    foot: [remark],
  };
}
