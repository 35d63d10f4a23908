/** What the loader hands over to: `initialize` runs once a widget, and `render` once a view. */

import { flag, onClose } from "../dom";
import { answer, opening } from "../storage";
import { Bridge } from "./bridge";
import type { FromPython, StorageReply } from "./messages";
import type { Model } from "./protocol";
import { QuizView } from "./quiz";
import { pictureOf } from "./still";
import { View } from "./view";

/** `alone` says that the widget has no kernel, and never had one on this page. */
interface Widget {
  model: Model;
  alone?: boolean;
}

function initialize({ model, alone }: Widget): () => void {
  const life = new AbortController();
  const { browserStore } = JSON.parse(model.get("_snapshot"));
  if (!alone && browserStore) keepSaves(model, life.signal);
  return () => life.abort();
}

function render({ model, alone, el }: Widget & { el: HTMLElement }): () => void {
  const life = new AbortController();
  flag(el, "host", true);
  const shown = alone ? pictureOf(model) : model;
  const { quiz } = JSON.parse(model.get("_snapshot"));
  el.append(quiz ? new QuizView(shown, life.signal).root : new View(shown, life.signal).frame.root);
  return () => {
    life.abort();
    // JupyterLab keeps the element of a closed view, and with it whatever is still inside.
    el.replaceChildren();
  };
}

/** Serves Python's store from this browser's storage. */
async function keepSaves(model: Model, signal: AbortSignal): Promise<void> {
  // The saved game changes the widgets that follow this one, and a widget that is still loading
  // would miss that. Asking for the state of them all is the public way to wait for them.
  await Promise.allSettled([model.widget_manager?.get_state?.()]);
  if (signal.aborted) return;
  const bridge = new Bridge(model, () => {}, signal);
  const report = (replies: StorageReply | StorageReply[] | undefined) => {
    for (const body of [replies ?? []].flat()) bridge.send({ type: "storage", body });
  };
  const serve = async (content: FromPython) => {
    if (content.type === "storage") report(await answer(content.body));
  };
  model.on("msg:custom", serve);
  onClose(signal, () => model.off("msg:custom", serve));
  // An opening also makes Python ask again for whatever it has had no answer to.
  bridge.reconnected = async () => report(await opening());
  report(await opening());
}

export default { initialize, render };
