"""The coach as its callers meet it."""

import os
import random
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from porch_widget import read_game
from porch_widget.advice.coaching import (
    CoachReason,
    coach,
    coach_steps,
    coached_move,
    is_reduced,
    race,
)
from porch_widget.advice.coaching.chances import bent
from porch_widget.advice.coaching.playouts import forget_playouts
from porch_widget.experiments import play
from porch_widget.klondike import Deal, Game, Move, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver import verdict_of
from tests.advice.coaching.support import DEAD_END, FEW, coached_game, follow_coach, needs_compiled
from tests.advice.test_known_cards import GIVEN_UP_TOO_SOON
from tests.support import position, random_game

SEEDS = range(1, 3 if is_reduced() else 9)


def reshuffled(game, chance):
    """The same moves, on a deal whose never-seen cards have changed places."""
    unseen = game.memory.unseen
    swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    other = Game(Deal(swap.get(card, card) for card in game.deal.cards), game.rules)
    for move in game.moves:
        other.play(move)
    return other


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_reshuffling_the_unseen_cards_changes_nothing(rules):
    chance = random.Random(1)
    for seed in SEEDS:
        for moves in (0, 5, 20, 45):
            game = random_game(seed, rules, moves)
            other = reshuffled(game, chance)
            assert other.position != game.position
            advice = coach(game, FEW)
            forget_playouts()
            assert coach(other, FEW) == advice


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_following_it_from_any_position_ends_without_a_circle(rules):
    for seed in SEEDS:
        game = follow_coach(random_game(seed, rules, moves=10 * seed))
        assert coach(game, FEW).reason in (CoachReason.WON, CoachReason.NOTHING_HELPS)


@needs_compiled
@pytest.mark.slow
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_no_circle_in_many_games_on_very_few_guesses(rules):
    for seed in range(100, 220):
        game = follow_coach(random_game(seed, rules, moves=seed % 7 * 20), 1 + seed % 4)
        assert coach(game, 1 + seed % 4).move is None


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_game_joined_with_an_unseen_waste_is_played_to_its_end(rules):
    for seed in SEEDS[:4]:
        game = Game.from_position(random_game(seed, rules, moves=12).position)
        assert coach(follow_coach(game), FEW).move is None


def test_it_takes_a_card_back_from_home_and_then_uses_it():
    start = position(
        "9D KH JH | KD", "KC QH | TD", "JD", "QC", "QD", "QS", "KS", home="JC 8D TH JS"
    )
    game = follow_coach(Game.from_position(start))
    assert any(game.after(n).position.is_home(m.card) for n, m in enumerate(game.moves))
    assert game.won


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_the_move_has_the_best_chance_and_every_candidate_is_legal(rules):
    for seed in SEEDS:
        game = random_game(seed, rules, moves=3 * seed)
        advice = coach(game, FEW)
        assert advice.move is coached_move(game.memory, FEW)
        assert advice.move is max(advice.chances, key=advice.chances.get, default=None)
        assert set(advice.chances) <= set(game.legal_moves())
        assert all(0 <= chance <= 1 for chance in advice.chances.values())


@needs_compiled
@pytest.mark.parametrize(("draw", "lead"), [(1, 6), (3, 11)])
def test_it_beats_the_hint_even_on_few_guesses(draw, lead):
    deals, rules = range(1, 61), Rules(draw)
    by_hint = sum(play("hint", number, rules).won for number in deals)
    assert sum(coached_game(number, rules).won for number in deals) >= by_hint + lead


def test_it_searches_the_known_cards_before_it_gives_up():
    game = read_game(GIVEN_UP_TOO_SOON)
    assert coach(game, FEW).reason is CoachReason.WAY_ON
    assert follow_coach(game).won


@needs_compiled
@pytest.mark.parametrize("draw", [1, 3])
def test_it_gives_up_only_on_games_that_are_lost(draw):
    games = [coached_game(number, Rules(draw)) for number in range(1, 13)]
    assert {verdict_of(game.position) for game in games if not game.won} == {"lost"}


@needs_compiled
def test_a_price_on_moves_shortens_its_wins(monkeypatch):
    def moves_to_win():
        games = [follow_coach(Game(Deal.numbered(number))) for number in (1, 2, 3)]
        return statistics.mean(game.move_count for game in games if game.won)

    priced = moves_to_win()
    monkeypatch.setitem(race._TO_WIN, 1, race._Margins(move=0))
    assert priced < moves_to_win()


@needs_compiled
def test_in_draw_1_a_plan_holds_at_every_turn_on_the_way():
    game, turned = Game(Deal.numbered(815)), 0
    while plan := coach(game, FEW).plan:
        for move in plan:
            assert coached_move(game.memory, FEW) is move
            game.play(move)
        turned += len(plan) > 3
    assert turned > 5


def test_it_finishes_a_game_that_is_as_good_as_won():
    game = Game.from_position(position("KS QH", "KH QS", home="KC KD JH JS"))
    advice = coach(game)
    assert (advice.reason, advice.chances) == (CoachReason.FINISH, {advice.move: 1.0})
    assert coach(follow_coach(game)).reason is CoachReason.WON


def test_it_says_when_nothing_helps():
    advice = coach(follow_coach(Game.from_position(DEAD_END)))
    assert (advice.move, advice.reason, advice.chances) == (None, CoachReason.NOTHING_HELPS, {})


def test_it_does_not_turn_past_the_last_pass():
    game = Game(Deal.numbered(3), Rules(3, 1))
    while game.position.can_turn:
        game.play(Move.TURN)
    assert Move.TURN not in coach(game, FEW).chances


def test_searches_that_take_turns_or_share_threads_give_the_same_answers():
    memories = [random_game(seed, Rules(3), moves=30).memory for seed in SEEDS[:4]]
    guesses = FEW if is_reduced() else 600
    alone = [coach(memory, guesses) for memory in memories]
    forget_playouts()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda memory: coach(memory, guesses), memories)) == alone
    forget_playouts()
    waiting, answers = {n: coach_steps(memory, guesses) for n, memory in enumerate(memories)}, {}
    while len(answers) < len(waiting):
        for n in waiting.keys() - answers.keys():
            try:
                next(waiting[n])
            except StopIteration as done:
                answers[n] = done.value
    assert [answers[n] for n in sorted(answers)] == alone


def test_uncompiled_it_makes_fewer_guesses_and_says_so():
    script = (
        "from porch_widget.advice.coaching import coach;"
        "from porch_widget.klondike import Deal, Game;"
        "advice = coach(Game(Deal.numbered(5)));"
        "print(advice.reduced, advice.guesses, advice.move, list(advice.chances.values()))"
    )
    environment = {**os.environ, "PORCH_UNCOMPILED": "1"}
    said = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    same = coach(Game(Deal.numbered(5)), guesses=48)
    assert said.strip() == f"True 48 {same.move} {list(same.chances.values())}"
    assert not same.reduced


@pytest.mark.parametrize("guesses", [0, -1, 2.0, True, "9", 10**9])
def test_a_bad_number_of_guesses_is_refused(guesses):
    with pytest.raises(ValueError, match="guesses must be a whole number"):
        coach(Game(Deal.numbered(1)), guesses)


def test_a_position_is_refused_since_it_holds_the_hidden_cards():
    with pytest.raises(TypeError, match="a Game or its"):
        coach(Deal.numbered(1).position())


def test_idle_passes_do_not_change_its_mind():
    memory = random_game(4, Rules(3), moves=30).memory
    later = replace(memory, view=replace(memory.view, idle_passes=5))
    assert coach(later, FEW) == coach(memory, FEW)


def test_calibration_moves_the_odds_and_keeps_both_ends():
    assert bent(0.5, 1.0, 0.6931) == pytest.approx(2 / 3, abs=1e-4)
    assert bent(0.75, 2.0, 0.0) == pytest.approx(0.9)
    assert (bent(0.0, 1.1, 0.5), bent(1.0, 1.1, 0.5)) == (0, 1)


@needs_compiled
def test_it_does_not_give_up_where_a_card_back_from_home_would_only_be_sent_home_again():
    game = read_game(
        "porch1-2347-d3-u0-my3000000000000N000000000ab00000c000d0000V1000000e0000000fghH1R6000000X30T"
        "10OPis1U500000K2Y4M20W2I2QRjSJ3Z10t2L3S200000r2R1q1l6z7Q20000p2-e8589703"
    )
    hidden = sum(game.view.face_down)
    assert sum(follow_coach(game, None).view.face_down) < hidden
