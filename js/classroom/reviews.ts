/** The students' games one after another, each in a full review. */

import { fill, make } from "../dom";
import { call, show } from "../site/python";
import { trIn } from "../words";
import { named, press, wordsOf } from "./dialogs";
import { screen } from "./projector";

const PYTHON = "porch_widget.hosting.classroom.report_page";

export interface Listed {
  name: string;
  /** The deal, the try, the result and the help used. */
  facts: string;
  record: string;
}

export function openReviews(games: Listed[], first: number): void {
  let [at, opening, takeAway] = [first, 0, () => {}];
  const { bar, body } = screen(trIn("of a game", "Review"), () => {
    opening++;
    takeAway();
    call(`${PYTHON}:close_review`);
  });
  const title = make("h2", { "aria-live": "polite" });
  const previous = press(trIn("game", "Previous"), () => open(at - 1));
  const next = press(trIn("game", "Next"), () => open(at + 1), {
    class: "classroom-button classroom-ready",
  });
  fill(bar, title, previous, next);

  async function open(index: number): Promise<void> {
    const game = games[index];
    if (!game) return;
    const mine = ++opening;
    at = index;
    const place = trIn("place in a list", "{number} of {total}", {
      number: at + 1,
      total: games.length,
    });
    const facts = `${game.facts} · ${place}`;
    fill(title, named(game.name), " ", make("small", {}, facts));
    [previous.ariaDisabled, next.ariaDisabled] = [`${at === 0}`, `${at === games.length - 1}`];
    takeAway();
    fill(body);
    try {
      const review = await call<string>(`${PYTHON}:open_review`, game.record);
      if (mine === opening) takeAway = show(body, review);
    } catch (error) {
      fill(body, make("p", { class: "site-notice" }, wordsOf(error)));
    }
  }
  open(first);
}
