/**
 * anywidget gives a model two seconds to load its module, and if a busy page takes longer, it
 * rejects that model's messages for good. It has no setting for this, and no way back.
 */

import { findModel, type Model } from "./model";

const EMPTY_MESSAGE = { content: { data: {} } };

/** If messages are being rejected, sends them straight to the class that anywidget's extends. */
export async function restoreHearing(model: Model): Promise<void> {
  const own = await findModel(model, model.get("_own_id")).catch(() => null);
  await own?._handle_comm_msg?.(EMPTY_MESSAGE).catch(() => {
    const inherited = Object.getPrototypeOf(Object.getPrototypeOf(own));
    own.comm?.on_msg(inherited._handle_comm_msg.bind(own));
  });
}
