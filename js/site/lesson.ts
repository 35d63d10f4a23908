/** A lesson's page. Its saved outputs show at once, and give way to live ones as the cells run. */

import { tr } from "../words";
import { call, show } from "./python";

const PYTHON = "porch_widget.hosting.site.worker";

interface Outcome {
  outputs: { html?: string; widget?: string }[];
  error: string | null;
  missing?: string | null;
}

export async function runLesson(main: HTMLElement): Promise<void> {
  // An assignment opens it so, with the places of the exercises that its student has done.
  const done = new URLSearchParams(location.search).get("bare");
  if (done !== null) await call(`${PYTHON}.set_lessons:keep_apart`);
  const lacking = new Set<string>();
  for (const cell of main.querySelectorAll<HTMLElement>("[data-source]")) {
    const { source, pictures = "{}" } = cell.dataset;
    const { outputs, error, missing } = await call<Outcome>(
      `${PYTHON}.cells:run_cell`,
      source,
      JSON.parse(pictures),
    ).catch((error): Outcome => ({ outputs: [], error: `${error}` }));
    const saved = cell.querySelectorAll(":scope > .site-output");
    if (!(error && saved.length)) {
      for (const output of saved) output.remove();
      for (const { html, widget } of outputs) {
        const output = cell.appendChild(document.createElement("div"));
        output.className = "site-output";
        if (widget) show(output, widget);
        else output.innerHTML = html ?? "";
      }
    }
    if (missing && !lacking.has(missing)) {
      lacking.add(missing);
      const words = tr(
        "This lesson needs {module}, which this site does not have. Where a cell cannot run, its saved output is shown.",
        { module: missing },
      );
      cell.append(notice(words));
    } else if (error && !missing) cell.append(notice(tr("This cell failed. {error}", { error })));
  }
  if (done !== null) {
    const tell = (detail: unknown) => dispatchEvent(new CustomEvent("site-lesson", { detail }));
    await call(`${PYTHON}.set_lessons:follow`, done.split(",").filter(Boolean).map(Number), tell);
  }
  main.dataset.ran = "";
}

function notice(textContent: string): HTMLElement {
  return Object.assign(document.createElement("p"), { className: "site-notice", textContent });
}
