import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, coach
from porch_widget.cli import main
from tests.site_folder import file_server

from ..commands import Visitor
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


def test_lesson_6_runs_in_jupyterlite_with_a_table_the_coach_and_a_review(browser, tmp_path):
    """On ten deals for each comparison."""
    assert main(["site", str(tmp_path / "site"), "--notebooks"]) == 0
    config = tmp_path / "site" / "notebooks" / "jupyter-lite.json"
    exposed = '"jupyter-config-data": {"exposeAppInBrowser": true,'
    config.write_text(config.read_text().replace('"jupyter-config-data": {', exposed))
    with file_server(tmp_path) as url, Visitor(browser) as visitor:
        page = visitor.page
        page.goto(f"{url}/site/lessons/6-your-strategy/?deal=1")
        page.get_by_role("link", name="open it as a notebook").click()
        idle = f"{_PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
        page.wait_for_function(idle, timeout=240_000)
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
