/** The controls under the felt: the scrubber, stepping and playing, and the face-down switch. */

import { button, element, flag, whenChanged } from "../../dom";
import { tr, trIn } from "../../words";
import type { Act } from "../bench/words";
import type { Intent } from "../messages";
import type { Playhead } from "./playhead";
import { Scrubber } from "./scrubber";

const PLAY = "M7 4v16l13-8z";
const PAUSE = "M7 5v14h2V5zm8 0v14h2V5z";
const EYE = "M2 12q10-14 20 0q-10 14-20 0m7 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";

/** The keys with which a study steps. */
export const KEYS = {
  Home: { type: "seek", at: 0 },
  ArrowLeft: { type: "step", by: -1 },
  " ": { type: "play" },
  ArrowRight: { type: "step", by: 1 },
  End: { type: "seek", at: Infinity },
  b: { type: "note", by: -1 },
  n: { type: "note", by: 1 },
  s: { type: "face-down" },
  u: { type: "step", by: -1 },
  v: { type: "variation" },
} satisfies Record<string, Intent>;

export class Transport {
  readonly scrubber: Scrubber;
  readonly root: HTMLElement;
  readonly #earlier: HTMLElement[];
  readonly #later: HTMLElement[];
  readonly #play: HTMLElement;
  readonly #faceDown: HTMLElement;

  constructor(act: Act) {
    const key = (label: string, path: string, intent: Intent, classes = "") => {
      const made = button("", () => act(intent), `plank ${classes}`);
      made.innerHTML = `<svg viewBox="0 0 24 24" class="porch-icon" aria-hidden="true"><path d="${path}"/></svg>`;
      made.title = made.ariaLabel = label;
      return made;
    };
    this.scrubber = new Scrubber(act);
    this.#earlier = [
      key(tr("To the start"), "M6 5v14M18 5l-7 7 7 7", KEYS.Home),
      key(tr("Step back"), "m15 5-7 7 7 7", KEYS.ArrowLeft, "repeats"),
    ];
    this.#play = key(trIn("button: run a replay", "Play"), PLAY, KEYS[" "], "solid");
    this.#later = [
      key(tr("Step forward"), "m9 5 7 7-7 7", KEYS.ArrowRight, "repeats"),
      key(tr("To the end"), "M18 5v14M6 5l7 7-7 7", KEYS.End),
    ];
    this.#faceDown = key(tr("Show face-down cards"), EYE, KEYS.s, "eye");
    this.#faceDown.append(
      element("span", "", {}, trIn("button: show the face-down cards", "Face-down")),
    );
    const keys = element(
      "div",
      "keys",
      {},
      ...this.#earlier,
      this.#play,
      ...this.#later,
      this.#faceDown,
    );
    this.root = element("div", "transport", {}, this.scrubber.root, keys);
  }

  show({ at, last, playing }: Playhead, faceDown: boolean | null): void {
    for (const made of this.#earlier) flag(made, "dim", !at);
    for (const made of this.#later) flag(made, "dim", at === last);
    this.#showPlaying(playing);
    this.#faceDown.ariaPressed = `${!!faceDown}`;
    flag(this.#faceDown, "absent", faceDown === null);
  }

  readonly #showPlaying = whenChanged((playing: boolean) => {
    this.#play.title = this.#play.ariaLabel = playing
      ? trIn("button: halt a replay", "Pause")
      : trIn("button: run a replay", "Play");
    this.#play.querySelector("path")?.setAttribute("d", playing ? PAUSE : PLAY);
  });
}
