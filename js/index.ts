/** The module that anywidget loads: `initialize` runs once a widget, and `render` once a view. */

import { Bridge } from "./bridge";
import { onClose } from "./dom";
import type { Intent, Model } from "./protocol";
import { answer, opening, type StorageRequest } from "./storage";
import { View } from "./view";

function initialize({ model }: { model: Model }): () => void {
  const life = new AbortController();
  whenReady(model, life.signal, () => {
    if (JSON.parse(model.get("_snapshot")).browserStore) keepSaves(model, life.signal);
  });
  return () => life.abort();
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  whenReady(model, life.signal, () => el.append(new View(model, life.signal).frame.root));
  return () => {
    life.abort();
    // JupyterLab keeps the element of a closed view, and with it whatever is still inside.
    el.replaceChildren();
  };
}

/** A widget opens a moment before its first snapshot is sent. */
function whenReady(model: Model, signal: AbortSignal, start: () => void): void {
  const check = () => {
    if (!model.get("_snapshot")) return;
    model.off("change:_snapshot", check);
    if (!signal.aborted) start();
  };
  model.on("change:_snapshot", check);
  check();
}

/** Serves Python's store from this browser's storage. */
async function keepSaves(model: Model, signal: AbortSignal): Promise<void> {
  // The saved game changes the widgets that follow this one, and a widget that is still loading
  // would miss that. Asking for the state of them all is the public way to wait for them.
  await Promise.allSettled([model.widget_manager?.get_state?.()]);
  if (signal.aborted) return;
  const bridge = new Bridge(model, () => {}, signal);
  const serve = ({ type, body }: Intent) => {
    const reply = type === "storage" && answer(body as StorageRequest);
    if (reply) bridge.send({ type, body: reply });
  };
  model.on("msg:custom", serve);
  onClose(signal, () => model.off("msg:custom", serve));
  bridge.send({ type: "storage", body: opening() });
}

export default { initialize, render };
