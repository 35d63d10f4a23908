/**
 * An output of ours holds a widget and a picture. Jupyter always prefers the widget, and says
 * "model not found" if its kernel has gone. This takes such a widget out, so the picture shows.
 */

import {
  type Application,
  type NotebookModel,
  type Output,
  offerExtension,
  type Panel,
} from "./extension";

const VIEW = "application/vnd.jupyter.widget-view+json";
const STATE = "application/vnd.jupyter.widget-state+json";

function ourOutputs(notebook: NotebookModel): Output[] {
  return [...notebook.cells]
    .flatMap(({ outputs }) =>
      outputs ? Array.from({ length: outputs.length }, (_, at) => outputs.get(at)) : [],
    )
    .filter(({ data }) => data[VIEW] && `${data["text/html"]}`.includes('class="porch-picture"'));
}

async function liveWidgets({ sessionContext }: Panel): Promise<object | undefined> {
  await sessionContext.ready;
  const { kernel } = sessionContext.session ?? {};
  const reply = await kernel?.requestCommInfo({ target_name: "jupyter.widget" });
  return reply?.content.comms;
}

async function showPictures(panel: Panel, { serviceManager }: Application): Promise<void> {
  // Asked before the notebook starts a kernel: a new one has no widgets, and is slow to say so.
  const hadKernel = serviceManager.sessions.findByPath(panel.sessionContext.path);
  await panel.context.ready;
  const outputs = ourOutputs(panel.model);
  if (!outputs.length) return;
  const live = (await hadKernel) ? await liveWidgets(panel) : {};
  if (panel.isDisposed) return;
  const known = { ...live, ...panel.model.getMetadata("widgets")?.[STATE]?.state };
  const unsaved = panel.model.dirty;
  for (const output of outputs) {
    const { [VIEW]: view, ...data } = output.data;
    if (!((view as { model_id: string }).model_id in known)) output.setData({ data });
  }
  // The user has changed nothing, so there is nothing to save, or to warn of on leaving.
  panel.model.dirty = unsaved;
}

offerExtension("porch-pictures", (app) =>
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew: (panel) => void showPictures(panel, app),
  }),
);
