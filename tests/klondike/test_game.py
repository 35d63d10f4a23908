import pickle
import random
from dataclasses import replace

import pytest

from porch_widget.klondike import DECK, Deal, Game, HelpUsed, IllegalMove, Move, Rules
from porch_widget.klondike.rules import EVERY_RULES
from tests.support import position, random_game


def everything(game):
    return game.position, game.score, game.moves, game.move_count, game.view, game.memory


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_52_distinct_cards_remain_after_any_play(rules):
    for seed in range(1, 9):
        game = random_game(seed, rules, moves=150)
        for count in range(game.move_count + 1):
            table = game.after(count).position
            home = tuple(filter(table.is_home, DECK))
            held = sum(table.face_up + table.face_down, home + table.stock + table.waste)
            assert sorted(card.index for card in held) == list(range(52))
            # `play` skips the constructor's checks, which `replace` runs.
            assert replace(table) == table


@pytest.mark.parametrize("scoring", ["windows", "vegas"])
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_undo_and_redo_restore_everything(rules, scoring):
    for seed in range(1, 5):
        chance = random.Random(seed)
        game = Game(Deal.numbered(seed), replace(rules, scoring=scoring))
        past, future = [], []
        for _ in range(250):
            now, roll = everything(game), chance.random()
            if past and (roll < 0.3 or not game.legal_moves()):
                game.undo()
                assert everything(game) == past.pop()
                future.append(now)
            elif future and roll < 0.6:
                game.redo()
                assert everything(game) == future.pop()
                past.append(now)
            else:
                game.play(chance.choice(game.legal_moves()))
                past.append(now)
                future.clear()
            assert game.can_redo == bool(future)


def test_undo_and_redo_have_no_limit():
    game = random_game(3, Rules(3), moves=3000)
    end = everything(game)
    for _ in range(3000):
        game.undo()
    assert game.position == game.start
    for _ in range(3000):
        game.redo()
    assert everything(game) == end
    assert game.help_used == HelpUsed(undos=3000)


def test_a_new_game_has_nothing_to_undo_or_redo():
    game = Game(Deal.numbered(1))
    with pytest.raises(IllegalMove, match="no move to undo"):
        game.undo()
    with pytest.raises(IllegalMove, match="no move to redo"):
        game.redo()
    assert game.help_used == HelpUsed()


def test_a_card_that_turns_up_by_itself_is_no_move():
    game = Game(Deal.numbered(815))
    game.play("AD-f")
    assert (game.moves, game.view.face_down[1]) == ([Move("AD-f")], 0)


def test_an_earlier_game_is_separate():
    game = random_game(5, moves=20)
    before, earlier = everything(game), game.after(12)
    assert (earlier.moves, earlier.deal) == (game.moves[:12], game.deal)
    earlier.play("d")
    game.copy().undo()
    game.moves.clear()
    assert everything(game) == before
    with pytest.raises(ValueError, match="moves 0 to 20, not 21"):
        game.after(21)


def test_a_game_can_be_sent_to_another_process():
    game = random_game(5, Rules(3, scoring="windows"))
    sent = pickle.loads(pickle.dumps(game))
    assert (everything(sent), sent.deal.number) == (everything(game), 5)


def test_a_game_from_a_position_has_no_deal_and_can_be_won():
    game = Game.from_position(position("KS", home="KC KD KH QS"))
    assert (game.deal, game.won) == (None, False)
    game.play("KS-f")
    assert game.won
    assert repr(game) == "<Game: Draw 1, 1 move, won>"


def test_a_game_needs_a_deal():
    with pytest.raises(TypeError, match=r"such as Deal.numbered\(815\), not 815"):
        Game(815)


def test_a_game_prints_its_standing_above_the_table():
    game = Game(Deal.numbered(815), Rules(3, scoring="vegas"))
    standing = "deal 815, Draw 3, Vegas scoring, 0 moves, score -52, 0 home"
    assert str(game) == f"{standing}\n{game.position}"


@pytest.mark.parametrize("count", [0.0, "0", None])
def test_after_takes_only_a_whole_number(count):
    with pytest.raises(ValueError, match="moves 0 to 0"):
        Game(Deal.numbered(815)).after(count)
