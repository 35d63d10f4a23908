import random

import pytest

from porch_widget import Game, IllegalMove, Move, Rules
from porch_widget.experiments import WinRate, playouts
from tests.support import position, random_game


def test_every_legal_move_is_tried_unless_some_are_named():
    game = random_game(3, Rules(draw=3), moves=12)
    rates = playouts(game, guesses=20)
    assert list(rates) == game.legal_moves()
    assert playouts(game.memory, "d", 20) == {Move.TURN: rates[Move.TURN]}
    assert {rate.games for rate in rates.values()} == {20}


def test_a_position_gives_away_none_of_its_hidden_cards():
    game = random_game(5, moves=10)
    other = game.memory.guess(random.Random(1))
    rates = playouts(game.position, guesses=30)
    assert rates == playouts(other, guesses=30) == playouts(game.view, guesses=30)
    assert any(0 < rate.wins < 30 for rate in rates.values())


def test_a_sure_win_is_won_every_time():
    table = position("KC KD | QS", "KH", "KS", home="QC QD QH JS")
    assert playouts(Game.from_position(table), ["QS-f"], 8) == {Move("QS-f"): WinRate(8, 8)}


def test_bad_input_is_refused():
    with pytest.raises(TypeError, match="needs a Memory, View, Position or Game"):
        playouts(815)
    with pytest.raises(IllegalMove, match="K♠"):
        playouts(random_game(1, moves=0), ["KS-f"])
