// An output of ours holds a widget and a picture. Jupyter always prefers the widget, and says "model
// not found" if its kernel has gone. This takes such a widget out, which lets the picture show.
// It imports nothing, so it needs no build: JupyterLab asks only for `init` and `get`.

{
  const VIEW = "application/vnd.jupyter.widget-view+json";
  const STATE = "application/vnd.jupyter.widget-state+json";
  const seen = new WeakSet();

  function ourOutputs(notebook) {
    return [...notebook.cells]
      .flatMap(({ outputs }) => Array.from({ length: outputs?.length }, (_, at) => outputs.get(at)))
      .filter(({ data }) => data[VIEW] && `${data["text/html"]}`.includes('class="porch-picture"'));
  }

  async function showPictures(panel) {
    if (!panel?.sessionContext || !panel.model?.cells || seen.has(panel)) return;
    seen.add(panel);
    await panel.context.ready;
    const outputs = ourOutputs(panel.model);
    if (!outputs.length) return;
    await panel.sessionContext.ready;
    const { kernel } = panel.sessionContext.session ?? {};
    const reply = await kernel?.requestCommInfo({ target_name: "jupyter.widget" });
    if (panel.isDisposed) return;
    const known = { ...reply?.content.comms, ...panel.model.getMetadata("widgets")?.[STATE]?.state };
    const unsaved = panel.model.dirty;
    for (const output of outputs) {
      const { [VIEW]: view, ...data } = output.data;
      if (!known[view.model_id]) output.setData({ data });
    }
    // The user has changed nothing, so there is nothing to save, or to warn of on leaving.
    panel.model.dirty = unsaved;
  }

  const plugin = {
    id: "porch-pictures:plugin",
    autoStart: true,
    activate({ restored, shell }) {
      restored.then(() => {
        // Voila loads this too, and its shell has no notebooks.
        shell.currentChanged?.connect(() => showPictures(shell.currentWidget));
        showPictures(shell.currentWidget);
        if (shell.currentChanged) for (const panel of shell.widgets("main")) showPictures(panel);
      });
    },
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["porch-pictures"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
