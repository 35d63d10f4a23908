/** A lesson's page. Its saved outputs show at once, and give way to live ones as the cells run. */

import { call, show } from "./python";
import { Score } from "./score";

interface Outcome {
  outputs: { html?: string; widget?: string }[];
  error?: string;
  missing?: string | null;
}

export async function runLesson(main: HTMLElement): Promise<void> {
  const done = new URLSearchParams(location.search).get("bare");
  const score = done === null ? null : new Score(done.split(","));
  let missing: string | null | undefined;
  for (const cell of main.querySelectorAll<HTMLElement>("[data-source]")) {
    const name = "porch_widget.hosting.site.worker.cells:run_cell";
    const outcome = await call<Outcome>(name, cell.dataset.source).catch(
      (error): Outcome => ({ outputs: [], error: `${error}` }),
    );
    if (outcome.missing && !missing) {
      missing = outcome.missing;
      const words = `This lesson needs ${missing}, which this site does not have.`;
      cell.append(notice(`${words} Where a cell cannot run, its saved output is shown.`));
    }
    // A cell that wants what an earlier one could not make is no new fault.
    if (outcome.error && missing) continue;
    for (const saved of cell.querySelectorAll(":scope > .site-output")) saved.remove();
    for (const { html, widget } of outcome.outputs) {
      const output = cell.appendChild(document.createElement("div"));
      output.className = "site-output";
      if (widget) {
        show(output, widget);
        score?.watch(widget);
      } else output.innerHTML = html ?? "";
    }
    if (outcome.error) cell.append(notice(`This cell failed. ${outcome.error}`));
  }
  score?.complete();
  main.dataset.ran = "";
}

function notice(textContent: string): HTMLElement {
  return Object.assign(document.createElement("p"), { className: "site-notice", textContent });
}
