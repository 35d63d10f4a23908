"""Python's end of one press that plays several moves. tests/browser has the page's end."""

import pytest

from porch_widget import Deal, Game, Move, Rules, Table, coach, hint, read_game
from porch_widget.advice import hinted_move
from tests.advice.test_known_cards import GIVEN_UP_TOO_SOON
from tests.support import position
from tests.widgets.remote import Remote, snapshot, wait_for_searches


def before_turns(count):
    """A game in which the hint is about to turn at least this many times, and those turns."""
    game = Game(Deal.numbered(815))
    while move := hinted_move(game.view):
        game.play(move)
    line = "".join("d" if move.is_turn else "-" for move in game.moves)
    start = line.index("d" * count)
    return game.after(start), line.index("-", start) - start


def onward(table):
    note = snapshot(table)["note"]
    intents = [action["intent"] for action in note["actions"]] if note else []
    return next((intent for intent in intents if intent.get("onward")), None)


def play_it(remote):
    remote.send("follow")
    while intent := onward(remote.widget):
        remote.send(**intent)


def seated(game):
    table = Table(game=game.copy(), save=False)
    return table, Remote(table)


def test_turning_goes_on_to_the_next_decision_and_is_one_undo_and_one_redo():
    game, turns = before_turns(3)
    table, remote = seated(game)
    remote.send("hint")
    play_it(remote)
    assert table.game.moves == game.moves + [Move.TURN] * turns
    assert snapshot(table)["note"]["text"] == hint(table.game.view).text
    remote.send("undo")
    assert (table.game.moves, table.game.help_used.undos) == (game.moves, 1)
    remote.send("redo")
    assert table.game.move_count == game.move_count + turns


def test_after_a_stop_undo_takes_back_one_turn_and_ends_the_advice():
    game, _ = before_turns(3)
    table, remote = seated(game)
    remote.send("hint")
    remote.send("follow")
    remote.send(**(late := onward(table)))
    remote.send("undo")
    remote.send("hint")
    remote.send(**late)
    assert table.game.move_count == game.move_count + 1


def test_a_second_press_made_before_the_answer_came_plays_nothing():
    game, _ = before_turns(3)
    table, remote = seated(game)
    remote.send("hint")
    remote.send("follow")
    remote.send_blind("follow")
    assert table.game.move_count == game.move_count + 1


def test_a_move_in_another_view_ends_the_advice():
    game, _ = before_turns(4)
    table, remote = seated(game)
    remote.send("hint")
    remote.send("follow")
    intent = onward(table)
    Remote(table).send("turn")
    remote.send(**intent)
    assert table.game.move_count == game.move_count + 2


@pytest.mark.parametrize("scoring", [None, "windows"])
def test_turning_stops_before_a_new_pass_only_if_that_costs_points(scoring):
    columns = [f"| {card}" for card in ["5S", "5C", "9S", "9C", "KS", "KC", "7S"]]
    start = position(*columns, waste="AH 3S 3C", stock="7C", rules=Rules(scoring=scoring))
    table, remote = seated(Game.from_position(start))
    remote.send("hint")
    play_it(remote)
    assert table.game.view.pass_number == (1 if scoring else 2)
    assert ("costs up to 100 points" in snapshot(table)["note"]["text"]) == bool(scoring)


def test_one_press_plays_the_whole_of_a_long_way():
    game = read_game(GIVEN_UP_TOO_SOON)
    table, remote = seated(game)
    remote.send("hint")
    play_it(remote)
    assert table.game.moves == game.moves + list(hint(game.view).plan)


def test_one_press_plays_the_whole_of_the_coachs_plan():
    game = Game(Deal.numbered(815))
    while len(plan := coach(game).plan) < 3:
        game.play(plan[0])
    table, remote = seated(game)
    remote.send("coach")
    wait_for_searches()
    play_it(remote)
    assert table.game.moves == game.moves + list(plan)
    (again,) = snapshot(table)["note"]["actions"]
    assert table.game.help_used.coach == 1
    remote.send(**again["intent"])
    wait_for_searches()
    assert snapshot(table)["note"]["text"].startswith(coach(table.game).text)


def test_one_press_looks_through_the_stock_as_far_as_a_card_that_fits():
    game = Game(Deal.numbered(815))
    while coach(game).plan != (Move.TURN,):
        game.play(coach(game).move)
    table, remote = seated(game)
    remote.send("coach")
    wait_for_searches()
    play_it(remote)
    turned = [table.game.after(n) for n in range(game.move_count + 1, table.game.move_count + 1)]
    fits = [any(move.card in then.view.waste for move in then.legal_moves()) for then in turned]
    assert fits == [False, False, False, True]
