/** The strip that stays over the felt for as long as nothing is being saved. */

import { button, element, whenChanged } from "../../dom";
import type { Bridge } from "../bridge";
import { exportGames } from "../export";

const WARNING = "Your games are not being saved";

export class UnsavedStrip {
  readonly #words = element("span", "", { role: "alert", tabindex: 0 });
  readonly root = element("div", "unsaved", { hidden: true }, this.#words);

  constructor(bridge: Bridge) {
    const press = async () => {
      this.#words.textContent = `${WARNING}. ${await exportGames(bridge)}`;
    };
    this.root.append(button("Export", press));
  }

  readonly show = whenChanged((cause: string | null) => {
    this.root.hidden = !cause;
    this.#words.textContent = cause ? `${WARNING}: ${cause}.` : "";
  });
}
