"""What the site's own table says to a stranger, and that no other table says it."""

import pytest

from porch_widget import Move, Table
from porch_widget.advice import hinted_move
from porch_widget.hosting.dashboard import Dashboard
from porch_widget.scenes.table_games import FIRST_DEAL
from porch_widget.scenes.welcome import QUESTION

from .remote import snapshot
from .study import make, send


def said(table):
    return (snapshot(table)["note"] or {}).get("text", "")


def test_a_newcomer_is_led_to_a_win_and_hears_each_rule_once():
    table = Dashboard().table
    assert (said(table), table.deal) == (QUESTION.text, FIRST_DEAL)
    send(table, "welcome", value="new")
    heard = []
    while table.status == "playing":
        move = hinted_move(table.game.view)
        assert not move.card or move.card.code in snapshot(table)["note"]["cards"]
        heard.append(said(table))
        make(table, move)
    assert table.status == "won" and table.game.help_used.hints == 1
    for rule in ("Aces go first", "of the other colour", "Only a King", "takes along", "in order"):
        assert sum(rule in words for words in heard) == 1, rule
    assert snapshot(table)["note"] is None
    send(table, "new")
    assert "guide" not in str(snapshot(table)["note"])


def test_the_guide_outlasts_a_reload_and_a_refusal_and_can_be_left():
    send(Dashboard().table, "welcome", value="new")
    table = Dashboard().table
    step = said(table)
    assert "Aces go first" in step
    make(table, Move("KC-f"))
    assert said(table).endswith(step) and said(table) != step
    send(table, "welcome", value="old")
    assert "Review shows" in said(table)
    assert said(Dashboard().table).startswith("This deal can be won")


def test_the_guide_can_be_had_later_from_the_menu():
    send(table := Dashboard().table, "new")
    assert "Learn with a guide" in str(snapshot(table)["menu"]["actions"])
    send(table, "welcome", value="new")
    assert "Aces go first" in said(table) and table.game.help_used.hints == 1


def test_playing_on_skips_the_question_for_good_and_one_tap_is_offered():
    table = Dashboard().table
    for _ in range(5):
        assert said(table) == QUESTION.text
        make(table, "d")
    assert "Hint gives a move" in said(table)
    send(table, "welcome", value="one-tap")
    assert Dashboard().table.one_tap
    assert said(Dashboard().table) == "Your game is just as you left it."


def test_seen_cards_is_offered_at_the_first_game_of_draw_3_only():
    send(table := Dashboard().table, "welcome", value="old")
    send(table, "welcome")
    send(table, "setting", name="draw", value=3)
    send(table, "new")
    assert "Seen cards" in said(table)
    send(table, "welcome", value="seen")
    assert snapshot(table)["seen"]
    send(table, "setting", name="seen_cards", value=False)
    send(table, "new")
    assert "Seen cards" not in said(table)


@pytest.mark.parametrize(
    "table",
    [
        Table,
        lambda: Table(deal=FIRST_DEAL),
        lambda: Table(draw=3),
        lambda: Dashboard(f"deal={FIRST_DEAL}").table,
        lambda: Dashboard("", is_embedded=True).table,
    ],
)
def test_a_table_that_somebody_has_set_up_asks_nothing(table):
    assert "welcome" not in str(snapshot(table())["note"]).lower()


def test_a_player_who_has_games_already_is_no_stranger():
    (table := Table()).play("d")
    assert Dashboard().table.game.record == table.game.record
    assert said(Dashboard().table) != QUESTION.text
