"""A table in somebody's dashboard: what it is given can be read, set and followed."""

import inspect

import ipywidgets
import pytest
import traitlets

from porch_widget import (
    Deal,
    Game,
    Puzzle,
    Replay,
    Review,
    Rules,
    Table,
    coach,
    hint,
    history,
    judge,
    review,
    solve,
)
from porch_widget.advice.coaching import chance_steps
from porch_widget.solver.steps import run_to_end
from porch_widget.storage.settings import CHOICES

from .remote import Remote, snapshot, wait_for_searches
from .study import unlucky_game

NEW_VALUES = {
    **dict.fromkeys(["timer", "one_tap", "left_handed", "reduced_motion", "sound"], True),
    **dict.fromkeys(["large_cards", "seen_cards", "coach_me", "point_out_mistakes"], True),
    "draw": 3,
    "passes": 1,
    "scoring": "vegas",
    "winnable": False,
    "finish": "stock-empty",
    "deck": "distinct",
    "back": "stars",
    "felt": "blue",
    "language": "es",
    "deal": 7,
    "grade": "gentle",
    "help": ("hint",),
    "controls": ("redo",),
    "height": 500,
}


def shown(table):
    page = snapshot(table)
    menu, points_out = page["menu"], table._scene.watcher.points_out_mistakes
    return menu["settings"], menu["actions"], page["look"], page["buttons"], points_out


def test_every_argument_is_tried_here():
    arguments = {*inspect.signature(Table.__init__).parameters, *CHOICES}
    assert arguments - NEW_VALUES.keys() == {"self", "settings", "game", "save", "layout"}


@pytest.mark.parametrize(("name", "value"), NEW_VALUES.items())
def test_setting_an_argument_comes_to_the_same_as_giving_it(name, value):
    table, heard = Table(deal=815, save=False), []
    table.observe(lambda change: heard.append(change.new), name)
    setattr(table, name, value)
    given = Table(**({} if name == "grade" else {"deal": 815}) | {name: value}, save=False)
    assert heard == [value] == [getattr(table, name)] == [getattr(given, name)]
    assert shown(table) == shown(given) and table.game.rules == given.game.rules


@pytest.mark.parametrize("name", [*NEW_VALUES, "game"])
def test_a_bad_value_raises_and_changes_nothing(name):
    table = Table(deal=815)
    before = getattr(table, name), table._snapshot
    with pytest.raises((ValueError, TypeError)):
        setattr(table, name, "nonsense")
    assert (getattr(table, name), table._snapshot) == before


def test_what_cannot_be_set_says_so():
    fixed = [(Table(815), "save"), (Replay(815), "face_down"), (Puzzle("dig-deep-1"), "theme")]
    for widget, name in fixed:
        with pytest.raises(AttributeError, match=f"takes its {name} when it is made"):
            setattr(widget, name, False)
    with pytest.raises(ValueError, match="Today's deal is Draw 1"):
        Table(deal="today").draw = 3
    with pytest.raises(ValueError, match="starts from a position"):
        Table(game=unlucky_game()).draw = 3
    with pytest.raises(traitlets.TraitError, match="read-only"):
        Table(815).chance = 1


@pytest.mark.parametrize("given", [{}, {"deal": 815}, {"save": False}])
def test_a_change_of_rules_and_back_returns_to_the_game(given):
    table = Table(**given)
    table.play("d")
    game = table.game
    table.draw = 3
    table.play("d")
    table.passes = 3
    assert (table.game.rules, table.move_count) == (Rules(3, 3), 0)
    assert table.deal == 815 or table.game.selection == "winnable"
    table.passes = None
    assert table.move_count == 1
    table.draw = 1
    assert table.game is game


def test_no_game_is_given_up_or_counted_twice():
    table, mine = Table(), Game(Deal.numbered(5), Rules(draw=3))
    table.play("d")
    first = table.game
    table.game = mine
    mine.play("d")
    assert (table.draw, table.move_count) == (3, 1)
    table.deal = 7
    table.play("d")
    table.game = first
    table.play("d")
    replies = []
    table.send = replies.append
    Remote(table).send("games", limit=30)
    games = replies[-1]["data"]["value"]
    assert (len(games["underWay"]), games["finished"]) == (3, [])
    assert sorted(entry.moves for entry in history()) == [1, 1, 2]


def test_a_deal_that_is_set_again_is_taken_up_where_it_was_left():
    table = Table(deal=815, save="mine")
    table.rules = Rules(draw=3)
    table.play("d")
    table.deal = 7
    table.deal = 815
    assert table.game.summary.startswith("deal 815, Draw 3, 1 move")
    table.deal = 7
    table.close()
    later = Table(deal=815, save="mine")
    later.draw = 3
    assert later.move_count == 1


def test_help_that_is_set_is_not_saved_and_observers_hear_that_the_chance_has_gone():
    table, heard = Table(save="mine"), []
    table.observe(lambda change: heard.append(change.new), "chance")
    wait_for_searches()
    table.help = ["peek"]
    table.play("d")
    assert heard[1:] == [None] and Table(save="mine").help == ("hint", "coach", "peek")


def test_a_setting_holds_at_that_table_only():
    Table().felt = "red"
    assert Table().felt == "green"


def test_a_linked_control_follows_the_menu_and_drives_the_table():
    table, felt = Table(815), ipywidgets.Dropdown(options=["green", "blue", "red"])
    ipywidgets.link((table, "felt"), (felt, "value"))
    felt.value = "blue"
    assert snapshot(table)["look"]["felt"] == "blue"
    Remote(table).send("setting", name="felt", value="red")
    assert felt.value == "red"


def test_several_traits_can_be_set_with_their_notices_held():
    table = Table(815)
    with table.hold_trait_notifications():
        table.draw, table.felt, table.deal = 3, "blue", 7
    assert (table.game.summary[:14], table.felt) == ("deal 7, Draw 3", "blue")


def test_what_is_set_while_a_table_is_loading_holds_once_it_has_loaded(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    table = Table()
    table.draw, table.felt, table.deal = 3, "blue", 7
    assert (table.status, table.draw, table.deal, table.chance) == ("loading", 3, 7, None)
    page = Remote(table)
    page.send("storage", body={"type": "opening"})
    for ticket in range(1, 9):
        page.send("storage", body={"type": "answer", "ticket": ticket})
    assert (table.game.summary[:14], table.felt) == ("deal 7, Draw 3", "blue")


def test_the_chance_is_worked_out_only_while_it_is_watched_and_counts_as_help():
    table, heard = Table(815), []
    table.observe(lambda _: None)
    table.play("d")
    wait_for_searches()
    assert table.game.help_used.coach == 0

    def hear(change):
        heard.append((table.move_count, change.new))

    table.observe(hear, "chance")
    wait_for_searches()
    table.play("AD-f")
    wait_for_searches()
    assert heard[1] == (2, run_to_end(chance_steps(table.game.memory))) and heard[0][0] == 1
    assert (table.chance, table.game.help_used.coach) == (heard[1][1], 2)
    table.unobserve(hear, "chance")
    table.play("d")
    wait_for_searches()
    assert (len(heard), table.game.help_used.coach) == (2, 2)
    assert 0 < table.chance < 1 and table.game.help_used.coach == 3


def test_a_table_without_the_coach_tells_no_chance():
    table = Table(815, help=["hint"])
    assert (table.chance, table.game.help_used.coach) == (None, 0)


def test_the_advice_is_what_is_showing():
    table = Table(815)
    Remote(table).send("hint")
    assert table.advice == hint(table.game).text
    table.help = []
    assert table.advice == ""
    table.help = ["coach"]
    table.play("d")
    Remote(table).send("judge-last")
    wait_for_searches()
    assert table.advice == judge(table.game.after(0), "d").text
    Remote(table).send("nowhere", card="KD")
    assert table.advice == ""


@pytest.mark.parametrize("make", [Replay, Review, lambda _: Replay(815)])
def test_a_replay_tells_of_the_readers_steps_and_can_be_sent_to_a_move(make):
    replay, slider = make(unlucky_game()), ipywidgets.IntSlider()
    ipywidgets.link((replay, "at"), (slider, "value"))
    assert snapshot(replay).get("study", {"listens": True})["listens"]
    Remote(replay).send("look", line=snapshot(replay)["timeline"]["goal"]["line"], at=2)
    assert (replay.at, slider.value) == (2, 2)
    slider.value = 1
    assert snapshot(replay)["timeline"]["goal"]["at"] == 1
    with pytest.raises(ValueError, match="from 0 to"):
        replay.at = 99


@pytest.mark.parametrize("make", [Replay, Review])
def test_a_widget_opens_with_its_snapshot_which_says_where_to_save(make, monkeypatch):
    opened, usual = [], ipywidgets.Widget.open
    monkeypatch.setattr(make, "open", lambda self: (opened.append(self._snapshot), usual(self)))
    make(unlucky_game())
    assert '"browserStore"' in opened[0]


def test_every_adviser_takes_a_game():
    game = unlucky_game().after(1)
    assert hint(game) == hint(game.view)
    assert solve(game) == solve(game.position)
    assert coach(game).text == coach(game.memory).text
    assert judge(game, "QH-4").text == judge(game.memory, "QH-4").text
    assert review(game).summary == review(game.record).summary
