/** The slider along a line. In a review it is also the chart of the chances. */

import { clamp, element, fill, flag, whenChanged } from "../../dom";
import { sentences, tr } from "../../words";
import { type Act, asSentence, labelled } from "../bench/words";
import type { Report } from "../messages";

/** A step to mark, and the kind of mark. */
export type Pin = [step: number, kind: string];

/** A press this near a pin means the pin, since in a long game a step is a pixel or two. */
const SNAP_PX = 9;

export class Scrubber {
  readonly #curve = element("div", "curve");
  readonly #pins = element("div", "pins");
  readonly #reading = element("div", "reading");
  readonly #rail = element("div", "rail", {}, this.#curve, element("div", "thumb"), this.#pins);
  readonly root = element(
    "div",
    "scrubber",
    { role: "slider", tabindex: 0, "aria-valuemin": 0 },
    this.#reading,
    this.#rail,
  );
  #last = 0;
  #pinned: number[] = [];

  constructor(private readonly act: Act) {
    const { root } = this;
    root.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      root.setPointerCapture(event.pointerId);
      this.#seek(event);
    });
    root.addEventListener("pointermove", (event) => {
      if (root.hasPointerCapture(event.pointerId) && event.movementX) this.#seek(event, 0);
    });
    // The host would move the focus to the cell.
    root.addEventListener("mousedown", (event) => event.preventDefault());
    root.addEventListener("keydown", (event) => {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      event.stopPropagation();
      act({ type: "step", by });
    });
  }

  show(at: number, last: number, where: string, pins: Pin[], report?: Report): void {
    const { root } = this;
    const heights = report?.heights;
    const [measure = "", figure = ""] = [report?.measure, report?.figures[at]];
    const reading = measure && figure ? labelled(measure, figure) : measure || figure;
    this.#last = last;
    this.#pinned = pins.map(([step]) => step);
    this.#drawChart({ last, pins, heights });
    flag(root, "chart", !!heights);
    fill(this.#reading, heights && reading);
    root.style.setProperty("--porch-share", `${(100 * at) / (last || 1)}%`);
    root.ariaLabel = heights ? tr("Chances along the game") : tr("Place in the game");
    root.ariaValueMax = `${last}`;
    root.ariaValueNow = `${at}`;
    root.ariaValueText = heights ? sentences(asSentence(where), reading) : where;
  }

  readonly #drawChart = whenChanged(
    ({ last, pins, heights }: { last: number; pins: Pin[]; heights?: (number | null)[] }) => {
      const known = (heights ?? []).flatMap((height, step) =>
        height === null ? [] : [[step, 1 - height]],
      );
      const points = known.join(" ");
      const floor = `${known.at(-1)?.[0]},1 ${known[0]?.[0]},1`;
      this.#curve.innerHTML =
        points &&
        `<svg viewBox="0 0 ${last || 1} 1" preserveAspectRatio="none" aria-hidden="true">` +
          `<polygon points="${points} ${floor}"/><polyline points="${points}"/></svg>`;
      const marks = pins.map(([step, kind]) => {
        const mark = element("span", "pin", { "data-kind": kind });
        mark.style.left = `${(100 * step) / (last || 1)}%`;
        mark.style.bottom = `${100 * (heights?.[step] ?? 0.5)}%`;
        return mark;
      });
      fill(this.#pins, ...marks);
    },
  );

  #seek(event: PointerEvent, snap = SNAP_PX): void {
    const { left, width } = this.#rail.getBoundingClientRect();
    const exact = clamp((event.clientX - left) / width, 0, 1) * this.#last;
    const away = (step: number) => (Math.abs(step - exact) * width) / this.#last;
    const pin = this.#pinned.filter((step) => away(step) < snap).sort((a, b) => away(a) - away(b));
    this.root.focus({ preventScroll: true });
    this.act({ type: "seek", at: pin[0] ?? Math.round(exact), silently: true });
  }
}
