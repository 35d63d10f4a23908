// All that our scripts take from Voila's, which documents none of it.
// tests/hosting/test_private_parts.py fails when a part moves.

const { kernelId, baseUrl } = JSON.parse(document.querySelector("#jupyter-config-data").text);

/** Undefined until Voila has started. */
const findManager = () => window.jupyterapp?.widgetManager;

const until = async (find) => {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 50));
  return find();
};

/** The widget manager once it has the widgets' state, however long that takes. */
export async function restoredManager() {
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
export function kernelStatus() {
  return fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" }).then(
    (answer) => answer.status,
    () => 0,
  );
}

export function reconnectIfCut() {
  const kernel = findManager()?.kernel;
  if (kernel?.connectionStatus !== "connected") kernel?.reconnect().catch(() => {});
}

export function sayGoodbye() {
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`);
}
