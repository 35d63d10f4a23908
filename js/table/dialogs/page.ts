/** What a dialog's page is, and the controls that pages share. */

import { copyText } from "../../clipboard";
import { type Child, element } from "../../dom";
import { tr } from "../../words";
import type { Bridge } from "../bridge";
import type { Done, Intent, Refused, Value } from "../messages";

export interface Page {
  title: string;
  content: Child[];
  /** Stays in sight below the content, however that is scrolled. */
  foot?: Child[];
  /** A page with no controls needs a tab stop of its own, or keys could not scroll it. */
  readOnly?: boolean;
  /** Called when a snapshot arrives. */
  update?(): void;
  /** What takes the focus, if not the first control. */
  first?: HTMLElement;
  /** The page that Back leads to, if that is not the menu; null for none. */
  within?: string | null;
  /** Called when the player closes it, by whatever way. */
  closed?(): unknown;
}

/** What a page may ask for. */
export interface DialogContext {
  readonly bridge: Bridge;
  readonly root: HTMLElement;
  /** Opens another page, or closes the dialog and sends the intent. */
  act(intent: Intent): void;
  close(): void;
}

/**
 * Asks Python to do something, and gives the outcome. If it fails, `remark` says why.
 * The remark counts its own wait: Python takes a request at once, but may answer it much later.
 */
export async function request<Result>(context: DialogContext, intent: Intent, remark: HTMLElement) {
  const count = (change: number) => {
    remark.dataset.pending = `${Number(remark.dataset.pending ?? 0) + change}`;
  };
  count(1);
  const outcome = await context.bridge.ask<Done<Result> | Refused>(intent);
  count(-1);
  if (outcome.done) return outcome.value;
  remark.textContent = outcome.value;
  return undefined;
}

/** Puts text on the clipboard, and gives whether that worked. */
export async function copied(context: DialogContext, text: string, remark: HTMLElement) {
  const isCopied = await copyText(text, remark);
  context.bridge.speak();
  return isCopied;
}

export type Options = [label: string, value: Value][];

export const drawOptions = (): Options => [
  [tr("Draw 1"), 1],
  [tr("Draw 3"), 3],
];

/** A row of radio buttons drawn as one switch. `caveat` is what to know before choosing. */
export function choices(
  legend: string,
  options: Options,
  chosen: (value: Value) => void,
  caveat?: string,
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
      { role: "radiogroup", "aria-label": legend, "aria-description": caveat },
      element(
        "div",
        "legend",
        { "aria-hidden": "true" },
        legend,
        caveat && element("span", "caveat", {}, ` · ${caveat}`),
      ),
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

const LONGEST_PASTE = 1_000_000;

/** A place for a record or a study. `fits` tells `remark` if what is in it is too long to send. */
export function pasteField(remark: HTMLElement) {
  const root = element("textarea", "input", { rows: 2, spellcheck: "false" });
  const fits = () => {
    if (root.value.length <= LONGEST_PASTE) return true;
    remark.textContent = tr("That is too long: over 1,000,000 characters.");
    return false;
  };
  return { root, fits };
}

/** A line whose changes a screen reader reads out. */
export function remarkLine(): HTMLElement {
  return element("div", "remark", { role: "status" });
}
