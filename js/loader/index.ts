/**
 * The module that anywidget loads, which it does anew for every widget. So this one is small: it
 * finds the front end, which the widgets of one kernel share, and hands over to that.
 */

import { languageIn } from "../table/language";
import { speak, tr } from "../words";
import { hasNoKernel, type Model, restoreHearing } from "./model";
import { frontEndFor } from "./source";

type Stop = () => void;

/** anywidget holds back every message until `initialize` returns, so it must wait for nothing. */
function initialize({ model }: { model: Model }): Stop {
  return whenLoaded(model, ({ module }, alone) => module.initialize({ model, alone }));
}

function render({ model, el }: { model: Model; el: HTMLElement }): Stop {
  speak(languageIn(model.get("_words")));
  el.textContent = tr("Setting the table…");
  return whenLoaded(model, ({ module, styles }, alone) => {
    el.replaceChildren();
    addStyles(document.head, styles);
    const tree = el.getRootNode();
    if (tree instanceof ShadowRoot) addStyles(tree, styles);
    return module.render({ model, alone, el });
  });
}

function whenLoaded(
  model: Model,
  start: (frontEnd: Awaited<ReturnType<typeof frontEndFor>>, alone: boolean) => Stop,
): Stop {
  const life = new AbortController();
  const { signal } = life;
  Promise.all([frontEndFor(model, signal), hasNoKernel(model), restoreHearing(model)]).then(
    ([frontEnd, alone]) => {
      if (!signal.aborted) signal.addEventListener("abort", start(frontEnd, alone));
    },
  );
  return () => life.abort();
}

function addStyles(parent: ParentNode, styles: string): void {
  const sheet =
    parent.querySelector("#porch-styles") ??
    parent.appendChild(Object.assign(document.createElement("style"), { id: "porch-styles" }));
  if (sheet.textContent !== styles) sheet.textContent = styles;
}

export default { initialize, render };
