// An output of ours holds a widget and a picture. Jupyter always prefers the widget, and says "model
// not found" if its kernel has gone. This takes such a widget out, which lets the picture show.
// It imports nothing, so it needs no build: JupyterLab asks only for `init` and `get`.

{
  const VIEW = "application/vnd.jupyter.widget-view+json";
  const STATE = "application/vnd.jupyter.widget-state+json";

  function ourOutputs(notebook) {
    return [...notebook.cells]
      .flatMap(({ outputs }) => Array.from({ length: outputs?.length }, (_, at) => outputs.get(at)))
      .filter(({ data }) => data[VIEW] && `${data["text/html"]}`.includes('class="porch-picture"'));
  }

  async function liveWidgets(sessionContext) {
    await sessionContext.ready;
    const { kernel } = sessionContext.session ?? {};
    const reply = await kernel?.requestCommInfo({ target_name: "jupyter.widget" });
    return reply?.content.comms;
  }

  async function showPictures(panel, sessions) {
    // Asked before the notebook starts a kernel: a new one has no widgets, and is slow to say so.
    const hadKernel = sessions.findByPath(panel.sessionContext.path);
    await panel.context.ready;
    const outputs = ourOutputs(panel.model);
    if (!outputs.length) return;
    const live = (await hadKernel) && (await liveWidgets(panel.sessionContext));
    if (panel.isDisposed) return;
    const known = { ...live, ...panel.model.getMetadata("widgets")?.[STATE]?.state };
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
    activate({ docRegistry, serviceManager }) {
      docRegistry.addWidgetExtension("Notebook", {
        createNew: (panel) => void showPictures(panel, serviceManager.sessions),
      });
    },
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["porch-pictures"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
