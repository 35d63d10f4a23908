// Runs the cell that shows the table when play.ipynb opens, so that there is nothing to run.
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
    const sources = notebook.widgets.map((cell) => cell.model.sharedModel.getSource());
    if (!sources.includes(TABLE_CELL)) return;
    const unsaved = panel.model.dirty;
    notebook.deselectAll();
    notebook.activeCellIndex = sources.indexOf(TABLE_CELL);
    await app.commands.execute("notebook:run-cell");
    // The user has changed nothing, so there is nothing to save, or to warn of on leaving.
    panel.model.dirty = unsaved;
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
