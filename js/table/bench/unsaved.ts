/** The strip that stays over the felt for as long as nothing is being saved. */

import { button, element, whenChanged } from "../../dom";
import { sentences, tr, trIn } from "../../words";
import type { Bridge } from "../bridge";
import { exportGames } from "../export";

export class UnsavedStrip {
  readonly #words = element("span", "", { role: "alert", tabindex: 0 });
  readonly root = element("div", "unsaved", { hidden: true }, this.#words);

  constructor(bridge: Bridge) {
    const press = async () => {
      const outcome = await exportGames(bridge);
      this.#words.textContent = sentences(tr("Your games are not being saved."), outcome);
    };
    this.root.append(button(trIn("button", "Export"), press));
  }

  readonly show = whenChanged((cause: string | null) => {
    this.root.hidden = !cause;
    this.#words.textContent = cause ? sentences(tr("Your games are not being saved."), cause) : "";
  });
}
