/**
 * An extension of JupyterLite, by which `?path=` names the notebook that is in front.
 *
 * JupyterLite's own opens it while the last visit's tabs are coming back, and either may win.
 */

interface Application {
  restored: Promise<void>;
  commands: { execute(command: string, options: object): Promise<unknown> };
  shell: {
    currentPathChanged: {
      connect(listener: (shell: unknown, change: { newValue: string }) => void): void;
    };
  };
}

declare global {
  var _JUPYTERLAB: Record<string, object> | undefined;
}

const NAME = "porch-address";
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

const plugin = {
  id: `${NAME}:plugin`,
  autoStart: true,
  // Nothing is restored until every plugin is active, so this must not be waited for.
  activate: (application: Application) => void openNamed(application),
};

globalThis._JUPYTERLAB ??= {};
globalThis._JUPYTERLAB[NAME] = {
  init() {},
  get: async () => () => ({ __esModule: true, default: plugin }),
};

export {};
