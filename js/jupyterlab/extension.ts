/** Being an extension of JupyterLab with none of its build tools, and what ours use of it. */

export interface Signal<Change = unknown> {
  connect(listener: (sender: unknown, change: Change) => void): void;
}

export interface Output {
  data: Record<string, unknown>;
  setData(options: { data: Record<string, unknown> }): void;
}

export interface CellModel {
  type: string;
  outputs?: { length: number; get(index: number): Output };
  sharedModel: { getSource(): string };
  setMetadata(key: string, value: unknown): void;
}

export interface Cell {
  model: CellModel;
  node: HTMLElement;
  outputHidden: boolean;
  disposed: Signal;
}

export interface NotebookModel {
  cells: Iterable<CellModel>;
  dirty: boolean;
  sharedModel: { insertCell(index: number, cell: object): void };
  getMetadata(key: "widgets"): Record<string, { state?: object }> | undefined;
}

export interface Notebook {
  model: NotebookModel;
  widgets: Cell[];
  activeCell: Cell;
  activeCellIndex: number;
  mode: string;
  deselectAll(): void;
}

interface Kernel {
  requestCommInfo(request: { target_name: string }): Promise<{ content: { comms?: object } }>;
}

/** A notebook's tab. A tab of another kind lacks most of this. */
export interface Panel {
  content: Notebook;
  model: NotebookModel;
  context: { path: string; ready: Promise<void> };
  sessionContext: { path: string; ready: Promise<void>; session?: { kernel?: Kernel } };
  isDisposed: boolean;
}

export interface Application {
  restored: Promise<void>;
  commands: { execute(command: string, options?: object): Promise<unknown> };
  shell: {
    currentWidget?: Panel;
    currentChanged: Signal;
    currentPathChanged: Signal<{ newValue: string }>;
  };
  docRegistry: { addWidgetExtension(kind: string, to: { createNew(panel: Panel): void }): void };
  serviceManager: { sessions: { findByPath(path: string): Promise<unknown> } };
}

declare global {
  var _JUPYTERLAB: Record<string, object> | undefined;
}

/** JupyterLab asks an extension's script only for `init` and `get`. */
export function offerExtension(name: string, activate: (application: Application) => unknown) {
  const plugin = {
    id: `${name}:plugin`,
    autoStart: true,
    // Nothing is restored until every plugin is active, so this must not be waited for.
    activate: (application: Application) => void activate(application),
  };
  globalThis._JUPYTERLAB ??= {};
  globalThis._JUPYTERLAB[name] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
