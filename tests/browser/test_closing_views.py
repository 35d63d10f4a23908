import pytest

from .hosts import wait_until

_WATCH_TABLES = """() => {
  window.tablesSeen = [];
  window.watchTable = () => new Promise((resolve) => {
    const check = () => {
      const root = document.querySelector(".porch-table:not([data-seen]):has([data-card])");
      if (!root) return requestAnimationFrame(check);
      root.dataset.seen = "";
      tablesSeen.push(new WeakRef(root));
      resolve();
    };
    check();
  });
}"""
_LISTENERS = """[window, document, document.body]
  .flatMap((target) => Object.values(getEventListeners(target)).flat()).length"""


@pytest.mark.parametrize("count", [10, pytest.param(200, marks=pytest.mark.slow)])
def test_closed_tables_leave_no_listener_or_element_in_the_page(notebook, count):
    page = notebook.page
    devtools = notebook.context.new_cdp_session(page)
    page.evaluate(_WATCH_TABLES)
    notebook.run_cell("import ipywidgets; box = ipywidgets.VBox(); box")

    def show_and_close(tables):
        for _ in range(tables):
            notebook.run("table = Table(timer=True); table.play('d'); box.children = [table]")
            page.evaluate("watchTable()")
            notebook.run("box.children = []; table.close()")
        page.locator(".porch-table").wait_for(state="detached")

    def listeners():
        question = {"expression": _LISTENERS, "includeCommandLineAPI": True}
        return devtools.send("Runtime.evaluate", question)["result"]["value"]

    def all_collected():
        page.request_gc()
        # The browser itself may hold on to the last one, as what it drew last.
        return page.evaluate("tablesSeen.filter((table) => table.deref()).length") <= 1

    show_and_close(1)
    before = listeners()
    show_and_close(count)
    assert page.evaluate("tablesSeen.length") == count + 1
    # JupyterLab adds one or two of its own as time passes. A leak would add one for each table.
    assert listeners() <= before + 3
    wait_until(all_collected, "the closed tables to be collected", seconds=20)
    notebook.run("box.close()")
