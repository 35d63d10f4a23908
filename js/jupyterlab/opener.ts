/** Runs the cell that shows the table when play.ipynb opens, and gives the table the keys. */

import {
  type Application,
  type Cell,
  type Notebook,
  offerExtension,
  type Panel,
} from "./extension";

// Opening a notebook must never run someone's code, so no other text is run.
const TABLE_CELL = "from porch_widget import Table\n\nTable()";
// A translated notebook has these lines before it.
const ASKING = /^import porch_widget\n\nporch_widget\.set_language\("[\w-]+"\)\n\n/;
const seen = new WeakSet();

async function layTable(app: Application): Promise<void> {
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
  // However the keys come to be the notebook's, D D must not take the table away.
  cell.model.setMetadata("deletable", false);
  focusEachTable(app, panel, cell);
  await app.commands.execute("notebook:run-cell");
  // The user has changed nothing, so there is nothing to save, or to warn of on leaving.
  panel.model.dirty = unsaved;
}

/** Also one that comes of running the cell again, which moves the focus on to the next cell. */
function focusEachTable(app: Application, panel: Panel, cell: Cell): void {
  const notebook = panel.content;
  const greeted = new WeakSet();
  const look = () => {
    const place = cell.node.querySelector<HTMLElement>(".porch-place[tabindex='0']");
    const table = place?.closest(".porch-table");
    if (!place || !table || greeted.has(table)) return;
    greeted.add(table);
    const below = notebook.activeCellIndex - notebook.widgets.indexOf(cell);
    const waiting = (below === 0 || below === 1) && notebook.mode === "command";
    if (waiting && app.shell.currentWidget === panel) place.focus({ preventScroll: true });
  };
  const changes = new MutationObserver(look);
  changes.observe(cell.node, { subtree: true, childList: true, attributeFilter: ["tabindex"] });
  cell.disposed.connect(() => changes.disconnect());
}

/** If the cell was deleted or edited, a new one goes on top, and all else stays as it is. */
function tableCellIn({ widgets, model }: Notebook): number {
  const isTable = ({ model }: Cell) =>
    model.type === "code" && model.sharedModel.getSource().replace(ASKING, "") === TABLE_CELL;
  if (widgets.some(isTable)) return widgets.findIndex(isTable);
  model.sharedModel.insertCell(0, { cell_type: "code", source: TABLE_CELL });
  return 0;
}

offerExtension("porch-opener", async (app) => {
  await app.restored;
  app.shell.currentChanged.connect(() => layTable(app));
  layTable(app);
});
