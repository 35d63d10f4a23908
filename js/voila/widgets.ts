/**
 * Shows the page's widgets once their state has come, however long that takes. Voila's own way
 * looks for each for two seconds, and says "model not found" for good if it comes just too late.
 */

import { follow } from "../pages/address";
import { restoredManager } from "./parts";
import "./resume";

async function showWidgets(): Promise<void> {
  const manager = await restoredManager();
  for (const place of document.querySelectorAll<HTMLElement>(".site-widget")) {
    const model = await manager.get_model(place.dataset.model ?? "");
    const address = model.get("address")?.replace("IPY_MODEL_", "");
    if (address) follow(await manager.get_model(address));
    const { luminoWidget } = await manager.create_view(model);
    luminoWidget.constructor.attach(luminoWidget, place);
  }
}

// These are for retry.ts.
try {
  await showWidgets();
  dispatchEvent(new Event("site-started"));
} catch (error) {
  console.error(error);
  dispatchEvent(new Event("site-failed"));
}
