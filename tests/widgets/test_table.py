import gc
import pickle
import threading
import weakref

import ipywidgets
import pytest
import traitlets

from porch_widget import Deal, Game, IllegalMove, Rules, Table, solve
from tests.browser.layouts import ONE_TO_UNCOVER, STUCK_AFTER_A_PASS
from tests.widgets.remote import Remote, snapshot


def test_a_table_that_saves_its_given_deal_casts_no_doubt_on_it():
    table = Table(deal=18, save="lesson")
    assert "saved as you play" in table._scene.note.text
    table.deal = 19
    assert "has not been checked" in table._scene.note.text


def test_the_default_deal_is_one_that_the_solver_wins():
    table = Table(draw=3)
    assert solve(table.game.position).verdict == "winnable"
    assert table.game.deal == Deal.numbered(table.deal)


def test_traits_follow_the_game_and_link_like_any_widgets():
    table, bar, seen = Table(deal=815, scoring="windows"), ipywidgets.IntProgress(), []
    ipywidgets.link((table, "move_count"), (bar, "value"))
    table.observe(lambda change: seen.append(change.new), "score")
    table.play("AD-f")
    assert (bar.value, table.status, table.deal) == (1, "playing", 815)
    table.undo()
    table.redo()
    assert seen == [15, 0, 15]
    with pytest.raises(traitlets.TraitError):
        table.move_count = 5


def test_setting_the_deal_starts_it():
    table, seen = Table(deal=815), []
    table.play("d")
    table.observe(lambda change: seen.append(change.new), "deal")
    table.deal = 7
    assert (table.game.deal, table.move_count, seen) == (Deal.numbered(7), 0, [7])
    for no_number in (0, None):
        with pytest.raises(ValueError, match="deal number"):
            table.deal = no_number
    assert table.deal == 7


def test_an_illegal_move_from_python_raises_and_changes_nothing():
    table = Table(deal=815)
    with pytest.raises(IllegalMove, match="cannot go home"):
        table.play("KD-f")
    assert table.move_count == 0


def test_the_table_follows_moves_made_on_its_game():
    game = Game(Deal.numbered(815))
    table = Table(game=game)
    game.play("AD-f")
    assert (table.move_count, snapshot(table)["board"]["piles"][3]) == (1, ["AD"])
    table.play("d")
    assert pickle.loads(pickle.dumps(game)).moves == game.moves
    game.undo()
    assert table.move_count == 1


@pytest.mark.parametrize(
    ("start", "moves", "status"),
    [(ONE_TO_UNCOVER, ["KH-3"], "won"), (STUCK_AFTER_A_PASS, ["d", "d", "d", "d"], "stuck")],
)
def test_callbacks_hear_of_each_move_and_once_of_the_end(start, moves, status):
    table, heard, ends = Table(game=Game.from_position(start)), [], []
    table.on_move(lambda move: heard.append(str(move)))
    table.on_finish(ends.append)
    for move in moves:
        table.play(move)
    table.undo()
    table.play(moves[-1])
    assert (heard, ends, table.status) == ([*moves, moves[-1]], [table.game], status)


def test_the_finish_may_wait_for_an_empty_stock_and_waste():
    table = Table(game=Game.from_position(ONE_TO_UNCOVER), finish="stock-empty")
    for move in ["KH-3", "d", "KD-f", "d"]:
        table.play(move)
    assert table.status == "playing"
    table.play("KC-f")
    assert table.status == "won"


def test_without_a_live_widget_the_output_is_a_picture():
    bundle, _ = Table(deal=815)._repr_mimebundle_()
    assert '<img src="data:image/svg+xml' in bundle["text/html"]
    assert bundle["text/plain"] == "<Table: deal 815, Draw 1, 0 moves, 0 home>"


@pytest.mark.parametrize("deal", [815, "815", str(Deal.numbered(815)), Deal.numbered(815)])
def test_a_deal_is_a_number_a_deal_or_its_text(deal):
    assert Table(deal=deal).game.deal == Deal.numbered(815)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"draw": 2}, "draw must be 1 or 3"),
        ({"deal": "today", "draw": 3}, "Today's deal is Draw 1"),
        ({"deal": "AS 2S"}, "2 cards, not 52"),
        ({"deal": 1, "grade": "hard"}, "only one of"),
        ({"game": Game(Deal.numbered(1), Rules(draw=3)), "draw": 1}, "its own rules"),
        ({"grade": "easy"}, "grade must be"),
        ({"help": ["cheat"]}, "help may hold"),
        ({"controls": ["quit"]}, "controls may hold"),
        ({"save": ""}, "slot's name"),
        ({"timer": "yes"}, "timer must be"),
        ({"height": 10}, "height must be"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Table(**arguments)


def test_controls_choose_the_buttons_and_disallowed_help_has_none():
    table = Table(deal=1, controls=["hint", "coach", "new"], help=["coach"])
    assert [button["label"] for button in snapshot(table)["buttons"]] == ["Coach", "New"]


def test_a_closed_table_is_let_go_even_by_its_game():
    game = Game(Deal.numbered(815))
    table = Table(game=game)
    Remote(table).send("hint")
    table.close()
    with pytest.raises(IllegalMove, match="closed"):
        table.play("d")
    alive = weakref.ref(table)
    del table
    gc.collect()
    assert alive() is None


def test_collecting_a_closed_table_on_another_thread_never_waits_for_an_open_one():
    closed, busy = Table(deal=1), Table(deal=2)
    closed.close()
    collector = threading.Thread(target=closed.__del__)
    with busy._stage.changing():
        collector.start()
        collector.join(10)
        assert not collector.is_alive()


def test_a_record_given_as_the_deal_is_played_on():
    game = Game(Deal.numbered(815), Rules(draw=3))
    game.play("AD-f")
    assert Table(deal=f"Zoë: {game.record}").game.record == game.record
    with pytest.raises(ValueError, match="its own rules"):
        Table(deal=game.record, draw=1)


def test_a_record_in_a_file_is_played_on_as_its_text_is(tmp_path):
    game = Game(Deal.numbered(815), Rules(3))
    game.play("d")
    (path := tmp_path / "game.txt").write_text(game.record, encoding="utf-16")
    for source in (path, path.read_bytes()):
        assert Table(deal=source).game.record == game.record


def test_an_argument_that_a_table_does_not_take_is_named():
    with pytest.raises(TypeError, match=r"no 'rules'\. Its settings are draw, "):
        Table(rules=Rules())
