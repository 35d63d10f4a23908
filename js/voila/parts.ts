/**
 * All that our scripts take from Voila's, which documents none of it.
 * tests/hosting/test_private_parts.py fails when a part moves.
 */

import type { Signal } from "../jupyterlab/extension";
import type { AddressModel } from "../pages/address";

interface Manager {
  kernel: { connectionStatus: string; connectionStatusChanged: Signal; reconnect(): Promise<void> };
  restoredStatus: boolean;
  get_model(id: string): Promise<AddressModel>;
  create_view(model: AddressModel): Promise<{ luminoWidget: LuminoWidget }>;
}

interface LuminoWidget {
  constructor: { attach(widget: LuminoWidget, place: HTMLElement): void };
}

const { kernelId, baseUrl } = JSON.parse(
  document.getElementById("jupyter-config-data")?.textContent ?? "",
);

declare global {
  interface Window {
    jupyterapp?: { widgetManager?: Manager };
  }
}

/** Undefined until Voila has started. */
const findManager = () => window.jupyterapp?.widgetManager;

async function until<Found>(find: () => Found | undefined): Promise<Found> {
  for (;;) {
    const found = find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** The widget manager once it has the widgets' state, however long that takes. */
export async function restoredManager(): Promise<Manager> {
  const manager = await until(findManager);
  const { kernel } = manager;
  await until(() => kernel.connectionStatus === "connected" || manager.restoredStatus);
  // A request for state that is lost with the connection may never be made again.
  await new Promise((resolve, reject) => {
    kernel.connectionStatusChanged.connect(() => reject(new Error("The connection was cut.")));
    until(() => manager.restoredStatus).then(resolve);
  });
  return manager;
}

/** The HTTP status of this page's kernel, or 0 if the server cannot be reached. */
export function kernelStatus(): Promise<number> {
  return fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" }).then(
    (answer) => answer.status,
    () => 0,
  );
}

export function reconnectIfCut(): void {
  const kernel = findManager()?.kernel;
  if (kernel?.connectionStatus !== "connected") kernel?.reconnect().catch(() => {});
}

export function sayGoodbye(): void {
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`);
}
