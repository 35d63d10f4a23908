/**
 * An extension of JupyterLite, by which `?path=` names the notebook that is in front.
 *
 * JupyterLite's own opens it while the last visit's tabs are coming back, and either may win.
 */

import { type Application, offerExtension } from "../jupyterlab/extension";

const named = new URLSearchParams(location.search).getAll("path");

/** Otherwise a reload would go back to the notebook that the link named. */
function nameInAddress(path: string): void {
  const address = new URL(location.href);
  if (path) address.searchParams.set("path", path);
  else address.searchParams.delete("path");
  history.replaceState(history.state, "", address);
}

async function openNamed({ restored, commands, shell }: Application): Promise<void> {
  await restored;
  shell.currentPathChanged.connect((_, { newValue }) => nameInAddress(newValue));
  for (const path of named) {
    // The file browser's way is slower, but it says when a file is missing.
    const slowly = () => commands.execute("filebrowser:open-path", { path });
    await commands.execute("docmanager:open", { path }).catch(slowly);
  }
}

offerExtension("porch-address", openNamed);
