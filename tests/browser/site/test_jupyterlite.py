import shutil
import time
from functools import partial

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, coach
from porch_widget.cli import main
from porch_widget.hosting.site import notebooks
from tests.site_folder import Files, file_server, write_lesson
from tests.web_hosts import (
    CachesForLong,
    NoFolderIndex,
    RootPageForUnknown,
    StripsSlashes,
    npm_serve,
)

from ..commands import IPAD, Visitor
from ..hosts import wait_until
from ..lab import PATIENCE_MS
from ..player import Player

pytestmark = pytest.mark.slow

_PANEL = "window.jupyterapp?.shell.currentWidget"
_RUN_ALL = f"""async (added) => {{
  const {{ model, content }} = {_PANEL};
  for (const {{ sharedModel }} of model.cells) {{
    const fewer = sharedModel.getSource().replace(/deals=\\d+/, "deals=10").replace("5301", "5011");
    sharedModel.setSource(fewer);
  }}
  for (const source of added) model.sharedModel.addCell({{ cell_type: "code", source }});
  await jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
  await jupyterapp.commands.execute("notebook:run-all-cells");
  await content.scrollToItem(model.cells.length - 1, "end");
  return model.toJSON().cells.flatMap((cell) => cell.outputs ?? []);
}}"""
ADDED = [
    "from porch_widget import Table, review\nprint(review(play(baseline, 3)).summary)",
    "Table(deal=815, save='lite', controls=['coach'], height=400)",
]
_WORKERS = """async () => (await navigator.serviceWorker.getRegistrations())
  .map(({ scope }) => new URL(scope).pathname).sort()"""
_KEPT_TABS = """async () => {
  const { data } = await jupyterapp.serviceManager.workspaces.fetch("default");
  return data["layout-restorer:data"]?.main.current;
}"""
_COMPILES_WASM_GC = """WebAssembly.compile(new TextEncoder().encode("trampoline_call"))
  .catch((error) => error.message)"""
_KERNEL_MS = 240_000
_READS_A_FILE = (
    "import json; print('It has', len(json.load(open('table.ipynb'))['cells']), 'cells')"
)


def write_site(folder, *lessons):
    assert main(["site", str(folder), "--notebooks", *(f"--lesson={one}" for one in lessons)]) == 0
    config = folder / "notebooks" / "jupyter-lite.json"
    exposed = '"jupyter-config-data": {"exposeAppInBrowser": true,'
    config.write_text(config.read_text().replace('"jupyter-config-data": {', exposed))


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """A host's folder, with the site in `site`. Tests share it, and so must not change it."""
    folder, own = tmp_path_factory.mktemp("origin"), tmp_path_factory.mktemp("own")
    write_site(
        folder / "site",
        write_lesson(own / "files.ipynb", _READS_A_FILE),
        write_lesson(own / "table.ipynb", "from porch_widget import Table", "Table(deal=815)"),
    )
    (folder / "index.html").write_text("<title>The host's own page</title>")
    (folder / "neighbour").mkdir()
    (folder / "neighbour" / "worker.js").touch()
    return folder


def in_front(page, name):
    """The notebook's panel, once the last visit's tabs are back and it is the one that shows."""
    page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
    tab = page.locator(".lm-DockPanel-tabBar .lm-mod-current")
    expect(tab).to_have_text(f"{name}.ipynb", timeout=PATIENCE_MS)
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    return page.locator(".jp-NotebookPanel:visible")


def wait_for_kernel(page):
    idle = f"{_PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
    page.wait_for_function(idle, timeout=_KERNEL_MS)


def run_cells(panel, count):
    panel.page.wait_for_function(f"{_PANEL}.sessionContext.session?.kernel")
    panel.locator(".cm-content").first.click()
    for _ in range(count):
        panel.page.keyboard.press("Shift+Enter")


def check_that_python_reads_files(page):
    panel = in_front(page, "files")
    run_cells(panel, 1)
    expect(panel.locator(".jp-OutputArea-output")).to_have_text(
        "It has 2 cells", timeout=_KERNEL_MS
    )


def save(page):
    page.wait_for_function(f"{_PANEL}.model.dirty")
    page.keyboard.press("ControlOrMeta+s")
    page.wait_for_function(f"!{_PANEL}.model.dirty")


def test_lesson_6_runs_in_jupyterlite_with_a_table_the_coach_and_a_review(browser, origin):
    """On ten deals for each comparison."""
    with file_server(origin) as url, Visitor(browser) as visitor:
        page = visitor.page
        page.goto(f"{url}/site/lessons/6-your-strategy/?deal=1")
        page.get_by_role("link", name="open it as a notebook").click()
        wait_for_kernel(page)
        outputs = page.evaluate(_RUN_ALL, ADDED)

        faults = [one for one in outputs if "ename" in one or one.get("name") == "stderr"]
        assert faults == []
        texts = ["".join(one.get("text") or one["data"].get("text/plain", "")) for one in outputs]
        assert sum("win rate" in text for text in texts) == 4
        assert "<Chart: Games won: 10 deals, Draw 1>" in texts
        assert not [text for text in texts if "raising an error" in text]

        player = Player(page.locator(".porch-table", has_text="Deal 815")).settled()
        player.root.scroll_into_view_if_needed()
        expect(player.press_button("Coach").note).to_contain_text(
            coach(Game(Deal.numbered(815))).text
        )
        player.place(0).focus()
        expect(player.keys("d", "d").settled().facts).to_contain_text("2 moves")
        expect(visitor.open(f"{url}/site/?tab=games").dialog).to_contain_text("Deal 815")
    assert visitor.elsewhere == []


def test_the_notebooks_leave_the_service_workers_of_the_site_and_its_neighbours(browser, origin):
    scopes = ["/neighbour/", "/site/", "/site/notebooks/"]
    with Visitor(browser) as visitor:
        page = visitor.page
        with file_server(origin) as url:
            page.goto(f"{url}/site/lessons/files/")
            page.evaluate("navigator.serviceWorker.register('/neighbour/worker.js')")
            page.wait_for_function("navigator.serviceWorker.controller", timeout=_KERNEL_MS)
            page.get_by_role("link", name="open it as a notebook").click()
            check_that_python_reads_files(page)
            # On a second visit JupyterLite finds its own worker in charge.
            page.reload()
            in_front(page, "files")
            page.goto(f"{url}/")
            assert page.evaluate(_WORKERS) == scopes
        page.goto(f"{url}/site/lessons/")
        expect(page.get_by_role("heading", level=1)).to_have_text("Lessons")


def test_an_update_shows_on_a_host_that_lets_all_be_cached(browser, origin, tmp_path, monkeypatch):
    site = shutil.copytree(origin / "site", tmp_path / "site")
    endings = {
        "lab/bundle.js": b"\nwindow.newBundle = true",
        "pictures.js": b"\nwindow.newExtension = true",
        "theme-light-extension/index.css": b"\nbody { --new-theme: 1 }",
    }

    def upgraded(folder, read_files=notebooks.read_files):
        return {
            name: data + b"".join(more for end, more in endings.items() if name.endswith(end))
            for name, data in read_files(folder).items()
        }

    with file_server(site, CachesForLong) as url, Visitor(browser) as visitor:
        visitor.context.unroute_all()  # Playwright turns the cache off while it has a route.
        page = visitor.page
        page.goto(f"{url}/notebooks/lab/?path=table.ipynb")
        expect(in_front(page, "table")).to_contain_text("deal=815")
        page.goto("about:blank")

        monkeypatch.setattr(notebooks, "read_files", upgraded)
        monkeypatch.setattr(notebooks, "_runtime", lambda _: {"release": b"2"})
        changed = write_lesson(tmp_path / "table.ipynb", "# Changed since")
        write_site(site, changed, write_lesson(tmp_path / "added.ipynb", "# Added since"))
        (runtime,) = site.glob("notebooks/runtime-*/release")

        page.goto(f"{url}/notebooks/lab/?path=table.ipynb")
        expect(in_front(page, "table")).to_contain_text("Changed since")
        assert runtime.parent.name in page.locator("#jupyter-config-data").text_content()
        assert page.evaluate("[window.newBundle, window.newExtension]") == [True, True]
        expect(page.locator("body")).to_have_css("--new-theme", "1")
        page.goto(f"{url}/notebooks/lab/?path=added.ipynb")
        expect(in_front(page, "added")).to_contain_text("Added since")


def test_on_an_ipad_the_kernel_runs_with_no_wasm_gc(browser, origin):
    with file_server(origin) as url, Visitor(browser, user_agent=IPAD) as visitor:
        visitor.page.goto(f"{url}/site/notebooks/lab/?path=files.ipynb")
        check_that_python_reads_files(visitor.page)
        refusals = [worker.evaluate(_COMPILES_WASM_GC) for worker in visitor.page.workers]
    assert "wasm-gc is not safe in this browser." in refusals


class SlowToList(Files):
    """The last visit's tabs wait for the list of notebooks, and so come back late."""

    def send_head(self):
        if self.path.endswith("contents/all.json"):
            time.sleep(2)
        return super().send_head()


def test_a_link_puts_its_notebook_in_front_of_the_last_visits_and_edits_stay(browser, origin):
    with file_server(origin, SlowToList) as url, Visitor(browser) as visitor:
        page = visitor.page

        def follow_link(name):
            page.goto(f"{url}/site/notebooks/lab/index.html?path={name}.ipynb")
            panel = in_front(page, name)
            kept = f"notebook:{name}.ipynb"
            wait_until(lambda: page.evaluate(_KEPT_TABS) == kept, f"{name} to be kept in front")
            return panel

        follow_link("files").locator(".cm-content").click()
        page.keyboard.type("  # mine")
        save(page)
        follow_link("table")
        expect(follow_link("files")).to_contain_text("# mine")

        page.get_by_role("tab", name="table.ipynb").click()
        in_front(page, "table")
        page.reload()
        in_front(page, "table")
        page.goto(f"{url}/site/notebooks/lab/index.html?path=missing.ipynb")
        expect(page.get_by_role("dialog")).to_contain_text("missing.ipynb", timeout=PATIENCE_MS)


def test_a_saved_table_reopens_alive_with_its_kernel_and_as_a_picture_without(browser, origin):
    with file_server(origin) as url, Visitor(browser) as visitor:
        page = visitor.page
        picture = page.get_by_role("img", name="A Klondike table")

        def reopen():
            page.get_by_role("tab", name="table.ipynb").locator(".lm-TabBar-tabCloseIcon").click()
            expect(page.locator(".jp-NotebookPanel")).to_have_count(0)
            page.locator(".jp-DirListing-item", has_text="table.ipynb").dblclick()
            in_front(page, "table")

        page.goto(f"{url}/site/notebooks/lab/?path=table.ipynb")
        run_cells(in_front(page, "table"), 2)
        page.locator(".porch-table").wait_for(timeout=_KERNEL_MS)
        visitor.player()
        save(page)
        reopen()
        expect(visitor.player().sit_down().keys("d").settled().facts).to_contain_text("1 move")
        expect(picture).to_have_count(0)

        page.reload()
        in_front(page, "table")
        expect(picture).to_be_visible()
        assert page.evaluate(f"{_PANEL}.sessionContext.session?.kernel.status") != "idle"
        # Now the notebook has a kernel, but not the one that made the table.
        wait_for_kernel(page)
        reopen()
        expect(picture).to_be_visible()


@pytest.mark.parametrize(
    ("host", "address", "runs_python"),
    [
        pytest.param(npm_serve, "lab", True, id="serve"),
        pytest.param(partial(npm_serve, trailingSlash=False), "lab", False, id="serve-no-slash"),
        pytest.param(partial(file_server, handler=StripsSlashes), "lab/", False, id="redirects"),
        pytest.param(
            partial(file_server, handler=NoFolderIndex), "lab/index.html", False, id="no-index"
        ),
        pytest.param(partial(file_server, handler=RootPageForUnknown), "lab/", True, id="no-404"),
    ],
)
def test_the_notebooks_open_and_reload_on_other_hosts(browser, origin, host, address, runs_python):
    with host(origin) as url, Visitor(browser) as visitor:
        page, missing = visitor.page, []
        page.on("response", lambda one: one.status == 404 and missing.append(one.url))
        page.goto(f"{url}/site/notebooks/{address}?path=files.ipynb")
        in_front(page, "files")
        page.reload()
        expect(in_front(page, "files")).to_contain_text("import json")
        if runs_python:
            check_that_python_reads_files(page)
        page.goto(f"{url}/site/notebooks/index.html")
        expect(page.get_by_role("menubar")).to_be_visible(timeout=PATIENCE_MS)
    assert ([one for one in missing if one != f"{url}/favicon.ico"], visitor.errors) == ([], [])
