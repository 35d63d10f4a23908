"""A notebook exported to HTML has its widgets' state, and no kernel."""

import json

from playwright.sync_api import expect

from porch_widget import Deal, Game, Replay, Table, hint
from porch_widget.widgets.front_end import built
from tests.site_folder import file_server

from ..player import STOCK, Player

# As Jupyter's HTML manager gives it: a model that has no comm, and whose messages go nowhere.
_SHOW = """async ([loader, state]) => {
  const script = new Blob([loader], { type: "text/javascript" });
  const { default: widget } = await import(URL.createObjectURL(script));
  const model = { get: (name) => state[name], on() {}, off() {}, send() {} };
  model._handle_comm_msg = async () => {};
  model.widget_manager = { get_model: async () => model };
  widget.initialize({ model });
  widget.render({ model, el: document.body.appendChild(document.createElement("div")) });
}"""


def test_a_table_says_that_it_is_a_picture_and_a_replay_still_steps(visitor, tmp_path):
    game, page = Game(Deal.numbered(11)), visitor.page
    game.play(hint(game.view).move)
    page.clock.install()
    with file_server(tmp_path) as url:
        page.goto(url)
    for widget in (Table(deal=815, height=320), Replay(game, height=320)):
        state = {**widget.get_state(), "script": built("porch.js"), "styles": built("porch.css")}
        page.evaluate(_SHOW, [built("loader.js"), json.loads(json.dumps(state))])
        widget.close()
    table, replay = (Player(page.locator(".porch-table").nth(place)) for place in range(2))
    piles = table.settled().piles()
    table.click(STOCK)
    table.keys("d", "h")
    page.clock.run_for(12_000)
    expect(table.note).to_contain_text("This is only a picture")
    assert table.settled().piles() == piles
    replay.root.scroll_into_view_if_needed()
    replay.sit_down().keys("End")
    expect(replay.root.get_by_role("slider")).to_have_attribute("aria-valuenow", "1")
