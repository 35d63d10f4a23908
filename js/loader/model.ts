/**
 * What the loader uses of a widget's model. `widgets/base.py` writes the other end.
 * Whatever reaches behind anywidget's wrapping is here, and in tests/hosting/test_private_parts.py.
 */

import type { Model as PlainModel } from "../table/protocol";

export type Model = PlainModel & {
  /** The widget's own model id, and a reference to the model that holds the front end. */
  get(name: "_own_id" | "_front_end"): string;
  widget_manager?: { get_model?(id: string): Promise<JupyterModel> };
};

const EMPTY_MESSAGE = { content: { data: {} } };

type Receiver = (message: unknown) => Promise<void>;

/** A model as Jupyter's widget manager holds it, without anywidget's wrapping. */
interface JupyterModel {
  get(name: string): string;
  comm?: { on_msg(receiver: Receiver): void };
  _handle_comm_msg?: Receiver;
}

/** Fails where the host has no widget manager, or the manager no such model. */
export async function findModel(near: Model, id: string): Promise<JupyterModel> {
  const found = await near.widget_manager?.get_model?.(id);
  if (!found) throw new Error(`There is no widget model ${id}.`);
  return found;
}

/** A widget that was made from saved state, as in a notebook exported to HTML, has no comm. */
export async function hasNoKernel(model: Model): Promise<boolean> {
  const own = await unwrapped(model);
  return !!own?._handle_comm_msg && !own.comm;
}

/**
 * anywidget gives a model two seconds to load its module, and if a busy page takes longer, it
 * rejects that model's messages for good. It has no setting for this, and no way back. So if
 * messages are being rejected, this sends them straight to the class that anywidget's extends.
 */
export async function restoreHearing(model: Model): Promise<void> {
  const own = await unwrapped(model);
  await own?._handle_comm_msg?.(EMPTY_MESSAGE).catch(() => {
    const inherited = Object.getPrototypeOf(Object.getPrototypeOf(own));
    own.comm?.on_msg(inherited._handle_comm_msg.bind(own));
  });
}

function unwrapped(model: Model): Promise<JupyterModel | null> {
  return findModel(model, model.get("_own_id")).catch(() => null);
}
