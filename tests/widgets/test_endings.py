"""What a table does and says by itself near the end of a game."""

import random

import pytest

from porch_widget import Deal, Game, Rules, Table, hint, read_game
from porch_widget.advice import hinted_move
from porch_widget.dealer import winnable_deal
from tests.browser.layouts import STUCK_AFTER_A_PASS

from .remote import Remote

NEARLY_UNCOVERED = (
    "porch1-5-d1w-u0-mh3U2t2I7J3g1u4M1V3000000000G700a000noH3pA00000000NOf700000Y10000bc000T3000d00"
    "P00000x1j1s3k7q0000rst0Z3y3B0QR000efguG2hU1v-ec8726d2"
)


def score_by_hints(player, game):
    while move := hinted_move(game.view):
        player.play(move)
    return game.score


def test_the_finish_waits_while_the_stock_still_has_points_in_it():
    table = Table(game=read_game(NEARLY_UNCOVERED))
    table.play("TS-f")
    assert (table.status, score_by_hints(table, table.game)) == ("playing", 375)


@pytest.mark.parametrize(
    "rules", [Rules(1, None, "windows"), Rules(3, None, "windows"), Rules(1, 3, "vegas")], ids=str
)
def test_the_finish_never_scores_less_than_playing_on(rules):
    finished = 0
    for number in range(1, 16):
        by_hand, table = (
            Game(Deal.numbered(number), rules),
            Table(game=Game(Deal.numbered(number), rules), save=False),
        )
        assert score_by_hints(table, table.game) >= score_by_hints(by_hand, by_hand)
        finished += bool(table.game._finish_bounds())
    assert finished > 2


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("passes", [3, 4])
def test_the_hint_does_not_give_up_on_a_winnable_deal_that_was_only_turned_through(draw, passes):
    lot = random.Random(1)
    for _ in range(80):
        game = Game(winnable_deal(Rules(draw), lot), Rules(draw))
        while game.view.stock_size or game.view.pass_number < passes:
            game.play("d")
        while (move := hint(game.view).move) and move.is_turn:
            game.play(move)
        assert move, game.record


@pytest.mark.parametrize("help", ["hint", "coach"])
def test_under_the_stuck_banner_no_move_is_advised(help):
    table = Table(game=Game.from_position(STUCK_AFTER_A_PASS))
    for _ in range(3):
        table.play("d")
    shown = Remote(table).send(help)
    assert shown["note"]["text"] == f"{shown['banner']['text']} Undo, or try a new deal."
    assert (shown["note"]["actions"], shown["note"]["places"]) == ([], [])
