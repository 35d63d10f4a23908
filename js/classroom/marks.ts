/** A task's progress, drawn the same for the student, on the board and in the report. */

import { make } from "../dom";
import type { Progress } from "./workbook";

/** The words say it all, so the colour and the bar are only a help to the eye. */
export function mark(state: Progress, words: string, share = 0): HTMLElement {
  const style = `--share: ${Math.round(100 * share)}%`;
  return make("span", { class: "classroom-mark", "data-state": state, style }, words);
}
