"""The one judge: fair, at one with the coach, and true in what it says of the cards."""

import re
from itertools import islice

import pytest

from porch_widget import Card, Deal, Game, IllegalMove, Move, Rules, coach, hint, judge, read_game
from porch_widget.advice.coaching import playouts
from porch_widget.advice.coaching.partings import parting_steps
from porch_widget.experiments import play
from porch_widget.klondike.moves import alike
from porch_widget.klondike.scoring import USUAL_VEGAS
from porch_widget.solver.steps import run_to_end
from tests.advice.coaching.support import DEAD_END, FEW, needs_compiled
from tests.support import position

HINT_LEFT_OUT = "porch1-77-d3-u0-mp7b70F20A000000R2q200N00m1y1Bab-bb0e4eff"
PASSES_UP_UNCOVERING = "porch1-2026-d3-u0-m000000000000000G1l30K3j3I3U3-2d68582a"
CARD = r"(\w+[♣♦♥♠])"


@pytest.fixture(scope="module")
def judged():
    """Every legal move, at some positions of the hint's games."""
    games = [play("hint", n, rules) for rules in (Rules(1), Rules(3), *USUAL_VEGAS) for n in (1, 2)]
    moments = [game.after(n) for game in games for n in range(0, min(game.move_count, 90), 6)]
    return [(then, move, judge(then, move, 96)) for then in moments for move in then.legal_moves()]


@needs_compiled
def test_no_move_is_put_above_the_coachs_own_and_that_is_always_right(judged):
    for game, move, found in judged:
        assert found.best is coach(game, 96).move
        assert found.accepted or not alike(move, found.best)
        if game.rules.for_money:
            assert found.dollars <= found.best_dollars
        else:
            assert found.chance <= found.best_chance and found.dollars is None
    assert {found.outcome for *_, found in judged} == {"right", "playable", "wrong"}


@needs_compiled
def test_a_wrong_move_is_told_with_both_figures_a_reason_in_cards_and_the_better_move(judged):
    for _, _, found in judged:
        if found.outcome == "wrong":
            assert f"from {found.odds.rival} to {found.odds.own}." in found.text
            assert re.search(CARD, found.fault) and found.text.startswith(found.fault)
            assert " Better: " in found.text


@needs_compiled
def test_it_names_and_points_at_no_card_that_the_player_has_not_seen(judged):
    for game, _, found in judged:
        named = {*map(Card, re.findall(CARD, found.text)), *found.cards}
        # A habit may name a card that needs a place from its rank alone, wherever it lies.
        assert found.breaks or named.isdisjoint(game.memory.unseen), found.text
        assert set(found.cards).isdisjoint(game.memory.unseen)


def test_where_the_unseen_cards_lie_makes_no_difference():
    one, other = (
        Game.from_position(position(f"{under} | QH", f"{beside} | QD", "KS", home="JC TD TH QS"))
        for under, beside in (("KC JH JD", "KD KH QC"), ("KD KH QC", "KC JH JD"))
    )
    for move in one.legal_moves():
        assert judge(one, move, FEW) == judge(other, move, FEW)


def test_judging_plays_nothing_and_counts_no_help():
    game = Game(Deal.numbered(815))
    record = game.record
    judge(game, "d", FEW)
    assert game.record == record


def test_what_cannot_be_judged_is_refused_with_the_reason():
    game = Game(Deal.numbered(815))
    with pytest.raises(IllegalMove, match="K♠"):
        judge(game, "KS-f")
    with pytest.raises(TypeError, match="needs a Game"):
        judge(815, "d")
    with pytest.raises(ValueError, match="guesses"):
        judge(game, "d", 0)


def test_where_nothing_helps_no_move_is_called_right_or_wrong():
    game = Game.from_position(DEAD_END)
    while not game.memory.has_seen_stock:
        game.play("d")
    found = judge(game, "d", FEW)
    assert (found.outcome, found.best, found.chance) == ("playable", None, 0)


@needs_compiled
def test_the_coach_lists_the_hints_move_with_the_figure_that_the_judge_gives(judged):
    for game in (read_game(HINT_LEFT_OUT), *{id(game): game for game, *_ in judged}.values()):
        choices, hinted = coach(game, 96).choices, hint(game.view).move
        if choices and hinted:
            (listed,) = (choice for choice in choices if choice.hinted)
            assert alike(listed.move, hinted)
            assert not hinted.card or listed.prospect == judge(game, hinted, 96).odds.own


@needs_compiled
def test_a_gap_that_no_habit_explains_is_put_down_to_a_card_that_gets_stuck():
    game = read_game(PASSES_UP_UNCOVERING)
    found = judge(game, "TS-7")
    assert (found.outcome, found.breaks) == ("wrong", None)
    assert "leaves 7♥ stuck in the stock" in found.text
    assert "leaves 7♥ stuck in the stock" in coach(game).text
    assert Card("7H") in found.cards


@needs_compiled
def test_the_card_that_is_blamed_is_stuck_more_often_on_fresh_guesses_too():
    def times_stuck(trial, card, rules):
        player = playouts.player_at(trial.start[0], rules)
        lost = (n for n in range(5000, 5600) if player.cards_home(trial.start[1], n) < 52)
        ends = (playouts.dead_end(trial.start[0], rules, trial.start[1], n) for n in lost)
        return sum(card in covering + unplayed for covering, unplayed in ends)

    excesses = []
    for game in (play("hint", number, Rules(3)) for number in range(1, 13)):
        for memory, move in islice(game.decisions(), 40):
            if (
                move.card
                and (found := judge(memory, move)).outcome == "wrong"
                and found.odds.trials
            ):
                worse, better = found.odds.trials
                parting = run_to_end(parting_steps(memory, better, worse))
                if parting and parting.place in ("column", "stock"):
                    counts = [times_stuck(one, parting.card, game.rules) for one in (worse, better)]
                    excesses.append(counts[0] - counts[1])
    assert len(excesses) >= 5
    assert min(excesses) > 0


@needs_compiled
def test_a_move_that_can_be_taken_straight_back_is_never_wrong():
    found = judge(read_game(HINT_LEFT_OUT), Move("2H-7"))
    assert (found.outcome, found.chance) == ("playable", found.best_chance)
