// Runs the cell that shows the table when play.ipynb opens, and gives the table the keys.
// It imports nothing, so it needs no build: JupyterLab asks only for `init` and `get`.

{
  // Opening a notebook must never run someone's code, so no other text is run.
  const TABLE_CELL = "from porch_widget import Table\n\nTable()";
  const seen = new WeakSet();

  async function layTable(app) {
    const panel = app.shell.currentWidget;
    if (panel?.context?.path !== "play.ipynb" || !panel.sessionContext || seen.has(panel)) return;
    seen.add(panel);
    await Promise.all([panel.context.ready, panel.sessionContext.ready]);
    // The command below acts on whichever notebook is in front by now.
    if (app.shell.currentWidget !== panel) return void seen.delete(panel);
    const notebook = panel.content;
    const unsaved = panel.model.dirty;
    notebook.deselectAll();
    notebook.activeCellIndex = tableCellIn(notebook);
    const cell = notebook.activeCell;
    cell.outputHidden = false;
    await app.commands.execute("notebook:run-cell");
    // The user has changed nothing, so there is nothing to save, or to warn of on leaving.
    panel.model.dirty = unsaved;

    const place = await arrival(cell.node, ".porch-place[tabindex='0']");
    const waiting = notebook.activeCell === cell && notebook.mode === "command";
    if (waiting && app.shell.currentWidget === panel) place.focus({ preventScroll: true });
  }

  /** If the cell was deleted or edited, a new one goes on top, and all else stays as it is. */
  function tableCellIn({ widgets, model }) {
    const isTable = ({ model }) =>
      model.type === "code" && model.sharedModel.getSource() === TABLE_CELL;
    if (widgets.some(isTable)) return widgets.findIndex(isTable);
    model.sharedModel.insertCell(0, { cell_type: "code", source: TABLE_CELL });
    return 0;
  }

  function arrival(within, selector) {
    return new Promise((resolve) => {
      const look = () => {
        const found = within.querySelector(selector);
        if (!found) return;
        changes.disconnect();
        resolve(found);
      };
      const changes = new MutationObserver(look);
      changes.observe(within, { subtree: true, childList: true, attributeFilter: ["tabindex"] });
      look();
    });
  }

  const plugin = {
    id: "porch-opener:plugin",
    autoStart: true,
    activate(app) {
      app.restored.then(() => {
        app.shell.currentChanged.connect(() => layTable(app));
        layTable(app);
      });
    },
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["porch-opener"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
