/** What a dialog's page is, and the controls that pages share. */

import type { Bridge } from "../bridge";
import { type Child, element } from "../dom";
import type { Intent } from "../protocol";

export interface Page {
  title: string;
  content: Child[];
  /** A page with no controls needs a tab stop of its own, or keys could not scroll it. */
  readOnly?: boolean;
  /** Called when a snapshot arrives. */
  update?(): void;
}

/** What a page may ask for. */
export interface Desk {
  readonly bridge: Bridge;
  readonly root: HTMLElement;
  /** Opens another page, or closes the dialog and sends the intent. */
  act(intent: Intent): void;
  close(): void;
}

/** Python's answer to text that was pasted or uploaded. */
export interface Outcome {
  done: boolean;
  text: string;
}

export type Value = string | number | boolean | null;

/** A row of radio buttons drawn as one switch. */
export function choices(
  legend: string,
  options: [string, Value][],
  chosen: (value: Value) => void,
) {
  // Radio buttons are grouped by name across the whole page, which may hold many tables.
  const name = `porch-${Math.random()}`;
  const inputs = options.map(([label, value]) => {
    const input = element("input", "", { type: "radio", name });
    input.addEventListener("change", () => chosen(value));
    return { input, value, label: element("label", "", {}, input, element("span", "", {}, label)) };
  });
  return {
    root: element(
      "div",
      "choices",
      { role: "radiogroup", "aria-label": legend },
      element("div", "legend", { "aria-hidden": "true" }, legend),
      element("div", "switch", {}, ...inputs.map(({ label }) => label)),
    ),
    show(current: Value | undefined): void {
      for (const { input, value } of inputs) input.checked = value === current;
    },
  };
}

export function field(label: string, input: HTMLElement): HTMLElement {
  return element("label", "field", {}, element("span", "legend", {}, label), input);
}

/** A line whose changes a screen reader reads out. */
export function remarkLine(): HTMLElement {
  return element("div", "remark", { role: "status" });
}
