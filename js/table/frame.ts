/** The table's outer box: its size, its shape and its theme. */

import { clamp, element, flag, onClose, scaleOf } from "../dom";
import { FELT_HEIGHT, FELT_WIDTH, LARGE_FELT_HEIGHT } from "./board/layout";
import type { Look } from "./messages";

/** What a notebook keeps of the window for its bars and the cell's code. */
const NOTEBOOK_CHROME_PX = 230;
const PAGE_CHROME_PX = 72;
const LEAST_HEIGHT_PX = 330;
const LOW_PAGE_CHROME_PX = 48;
const LEAST_LOW_HEIGHT_PX = 250;
const LEAST_CARD_PX = 50;
/** An embedded page cannot grow, and what lies below its frame's edge is easily missed. */
const LEAST_EMBEDDED_CARD_PX = 30;
/** A phone's address bar comes and goes by less than this, and must not resize the table. */
const WINDOW_JITTER_PX = 130;
const LOW_BENCH_EM = 12.5;
/** Where a narrow table has height to spare, the bench takes enough to show the coach's odds. */
const TALL_BENCH_EM = 18.5;
/** On a phone's page the felt has all the rest, and a long note rises over what is free of it. */
const SLIM_BENCH_EM = 10.2;
/** In card widths: the most height that the felt can put to use. */
const ROOMY_FELT = FELT_HEIGHT + 1.5;

export interface Shape {
  wide: boolean;
  /** The bench's width on a wide table, else its height. */
  bench: number;
  height: number;
}

export interface Space {
  width: number;
  room: number;
  em: number;
  /** The table grows past its room sooner than make its cards narrower than this. */
  leastCard: number;
}

export class Frame {
  readonly root = element("div", "table", {
    role: "group",
    "aria-label": "Porch Swing Solitaire",
    // A click on bare wood must not hand the keys back to the notebook.
    tabindex: -1,
    // Slides made with reveal.js would take a drag for a swipe.
    "data-prevent-swipe": "",
  });
  /** Holds the felt, and whatever floats over it. */
  readonly well = element("div", "well");
  /** Lets a scene ask for a taller bench, or for room for two felts. */
  reshape = (usual: Shape, _space: Space): Shape => usual;
  #fitted = "";
  #window = { width: 0, height: 0 };

  constructor(changed: () => void, signal: AbortSignal) {
    // Deferred to the next frame, since setting a height inside the observer would call it again.
    const sizes = new ResizeObserver(() => requestAnimationFrame(changed));
    sizes.observe(this.root);
    sizes.observe(this.well);
    onClose(signal, () => sizes.disconnect());
    addEventListener("resize", changed, { signal });
    this.root.addEventListener("fullscreenchange", changed, { signal });
    matchMedia(STILL).addEventListener("change", changed, { signal });
    followTheme(this.root, signal);
  }

  /** Sizes the table. Returns the felt's size if that has changed. Cards play no part in it. */
  fit(look: Look, served: boolean): { width: number; height: number } | null {
    const width = this.root.clientWidth;
    if (!width) return null;
    flag(this.root, "still", look.reducedMotion);
    flag(this.root, "left-handed", look.leftHanded);
    flag(this.root, "distinct", look.deck === "distinct");
    this.root.dataset.felt = look.felt;

    const filling = this.root.matches(":fullscreen");
    const isLow = served && isSideways();
    const usual = isLow ? LOW_PAGE_CHROME_PX : served ? PAGE_CHROME_PX : NOTEBOOK_CHROME_PX;
    const chrome = Number(document.body.dataset.porchChrome ?? usual);
    const room = filling
      ? innerHeight
      : (look.height ??
        Math.max(
          isLow ? LEAST_LOW_HEIGHT_PX : LEAST_HEIGHT_PX,
          (this.#windowHeight() - chrome) / scaleOf(this.root),
        ));
    const wide = width >= 560 && width > 1.05 * room;
    const em = Math.round(clamp(Math.min(room / 42, width / (wide ? 66 : 40)), 14, 44));
    // Large cards take what they can use of the bench's width.
    const spare = look.largeCards ? width - (room * FELT_WIDTH) / LARGE_FELT_HEIGHT : width;
    const spareHeight = room - (width / FELT_WIDTH) * ROOMY_FELT;
    const isSlim = served && !wide && look.height === null && chrome > 0;
    const low = isSlim
      ? SLIM_BENCH_EM * em
      : clamp(spareHeight, LOW_BENCH_EM * em, TALL_BENCH_EM * em);
    const leastWidth = (isLow ? 17 : 14) * em;
    const bench = wide ? clamp(Math.min(width * 0.27, spare), leastWidth, 21 * em) : low;
    const card = (wide ? width - bench : width) / FELT_WIDTH;
    const leastCard = chrome ? LEAST_CARD_PX : LEAST_EMBEDDED_CARD_PX;
    const height = wide
      ? Math.min(room, card * ROOMY_FELT)
      : clamp(
          room - bench,
          Math.min(card, leastCard) * (FELT_HEIGHT + 0.3),
          isSlim ? Infinity : card * ROOMY_FELT,
        ) + bench;
    const shape = this.reshape({ wide, bench, height }, { width, room, em, leastCard });
    flag(this.root, "wide", shape.wide);
    flag(this.root, "slim", isSlim && shape.bench === bench);
    flag(
      this.root,
      "tall",
      !shape.wide && shape.bench === bench && bench > (LOW_BENCH_EM + 2) * em,
    );
    this.root.style.fontSize = `${em}px`;
    this.root.style.height = `${Math.round(filling ? room : (look.height ?? shape.height))}px`;
    this.root.style.setProperty("--porch-bench", `${Math.round(shape.bench)}px`);

    const felt = { width: this.well.clientWidth, height: this.well.clientHeight };
    const fitted = `${felt.width} ${felt.height} ${look.leftHanded}`;
    if (fitted === this.#fitted) return null;
    this.#fitted = fitted;
    return felt;
  }

  #windowHeight(): number {
    // VS Code's notebook is one very tall frame, so the screen is the better guide there.
    const height = innerHeight > 1.5 * screen.height ? screen.height - 150 : innerHeight;
    if (
      innerWidth !== this.#window.width ||
      Math.abs(height - this.#window.height) > WINDOW_JITTER_PX
    ) {
      this.#window = { width: innerWidth, height };
    }
    return this.#window.height;
  }
}

export function followTheme(root: HTMLElement, signal: AbortSignal): void {
  const { body } = document;
  const takeTheme = () => {
    const dark =
      body.matches("[data-jp-theme-light=false],.vscode-dark,.dark") ||
      body.matches(".vscode-high-contrast:not(.vscode-high-contrast-light)") ||
      (!body.matches("[data-jp-theme-light],[class*=vscode-],.light") && matchMedia(DARK).matches);
    flag(root, "dark", dark);
  };
  const themes = new MutationObserver(takeTheme);
  themes.observe(body, { attributeFilter: ["class", "data-jp-theme-light"] });
  onClose(signal, () => themes.disconnect());
  matchMedia(DARK).addEventListener("change", takeTheme, { signal });
  takeTheme();
}

const DARK = "(prefers-color-scheme: dark)";
const STILL = "(prefers-reduced-motion: reduce)";

const isSideways = () => innerHeight <= 450 && innerWidth > innerHeight;

/** The look with the system's wish for less motion taken in, and large cards for a low screen. */
export function withSystemWishes(look: Look, served: boolean): Look {
  const largeCards = look.largeCards || (served && isSideways());
  return { ...look, largeCards, reducedMotion: look.reducedMotion || matchMedia(STILL).matches };
}
