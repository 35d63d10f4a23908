"""A reason that is given against a move is false of the move that is offered in its place.

The sentences are read back here, and tried on that other move by the rules alone.
"""

import re
from itertools import permutations, product

import pytest

from porch_widget import Card, Move, Rules, puzzles, review
from porch_widget.advice.deductions import Deductions
from porch_widget.advice.drawbacks import fault_of
from porch_widget.advice.habits import Theme
from porch_widget.advice.judging.odds import compare_steps
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.advice.terms import can_be_undone
from porch_widget.analysis.effort import usual_effort
from porch_widget.course.habits import LAPSES
from porch_widget.experiments import play
from porch_widget.klondike.cards import twin
from porch_widget.klondike.reach import turns_to_reach
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.puzzles.plans import distinct_moves
from porch_widget.solver.steps import run_to_end
from tests.advice.coaching.support import needs_compiled
from tests.support import random_game

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
REASONS = {}


def reason(pattern):
    """The check is given the position, the other move, and the cards that the pattern names."""
    expression = re.compile(pattern.replace("CARD", f"({CARD})").replace("ANY", CARD))
    return lambda check: REASONS.setdefault(expression, check)


def places(position, card):
    """The columns that would take it, wherever it lies."""
    runs = enumerate(position.face_up, 1)
    return {n for n, run in runs if (card.fits_on(run[-1]) if run else card.rank == 13)}


@reason("leaves CARD on .* with nowhere to go")
@reason("takes the only place for CARD")
@reason("takes the place that CARD could have had")
@reason("though CARD(?:, which [^,]*,)? could have had it")
@reason("CARD onto ANY would empty .* takes that place")
def _takes_its_place(position, other, card):
    return other.card is not card and {other.column} == places(position, card)


@reason("takes the place on ANY that CARD may need")
@reason("uses up a place that CARD may need")
def _takes_a_place(position, other, card):
    return other.card is not card and other.column in places(position, card)


@reason("^CARD .* uses up a place that the other card of that rank and colour")
def _takes_its_twins_place(position, other, card):
    return _takes_a_place(position, other, twin(card))


@reason("^CARD .* takes away a place that a (?:red|black)")
def _takes_away_a_like_place(position, other, card):
    return other.is_home and other.card in (card, twin(card))


@reason("but CARD, which [^,]*, needs a (?:red|black) King")
def _leaves_the_queen_out(position, other, queen):
    return bool(other.column) and other.card.rank == 13 and other.card.red == queen.red


@reason("^CARD .* uses up a gap, which then suits only")
def _uses_up_a_gap(position, other, king):
    return bool(other.column) and (other.card.rank, other.card.red) == (13, king.red)


@reason("goes home while CARD, .* needs it")
@reason("takes away a place that CARD")
def _takes_away_a_place(position, other, card):
    return other.is_home and card.fits_on(other.card)


@reason("goes home more than two ranks ahead")
def _runs_ahead(position, other):
    if not other.is_home:
        return False
    riders = [Card.of(max(other.card.rank - 1, 1), suit) for suit in range(4)]
    riders = [card for card in riders if card.fits_on(other.card)]
    ahead = any(other.card.rank > position.foundations[card.suit] + 2 for card in riders)
    return ahead and not all(map(position.is_settled, riders))


@reason("empties column .*, but (?:no|every) King")
def _empties_a_column(position, other):
    return position.play(other).face_up.count(()) > position.face_up.count(())


@reason("buries CARD, (?!and there is no pass)")
@reason("so that CARD no longer comes to the top")
def _buries(position, other, card):
    return other.card not in (None, card) and card not in turns_to_reach(position.play(other))


@reason("takes CARD out of (?:the waste|play) too soon")
def _moves_it(position, other, card):
    return other.card is card


@reason("keeps CARD out of the columns")
@reason("leaves CARD where it is")
def _leaves_it(position, other, card):
    return other.card is not card


@reason("covers CARD, which cannot go home")
def _covers(position, other, card):
    return bool(other.column) and position.face_up[other.column - 1][-1:] == (card,)


@reason("turns up nothing. ANY cannot go home yet|leaves the table as it was")
def _shifts_idly(position, other):
    return bool(Theme.IDLE_SHIFT.habit.test(Deductions(position, frozenset()), other))


@reason("The stock is turned|that (?:covers|buries) ANY")
def _turns(position, other):
    return other.is_turn


def assert_false_of(other, text, position):
    """Gives the patterns that it found. There must be one."""
    found = [
        (check, match) for pattern, check in REASONS.items() if (match := pattern.search(text))
    ]
    assert found, f"no reason is known in: {text}"
    for check, match in found:
        named = map(Card, match.groups())
        assert not check(position, other, *named), f"{text}\nbut so does {other}\n{position}"
    return [match.re for _, match in found]


@pytest.mark.parametrize("theme", Theme)
def test_in_every_stored_puzzle(theme):
    for problem in puzzles.puzzles(theme):
        assert_false_of(problem.answer, problem.why_wrong, problem.position)
        for move, _ in problem.chances[1:]:
            assert not can_be_undone(problem.shown.view, move)
            if move is not problem.tempting:
                text = fault_of(problem.shown, move, problem.answer)
                assert_false_of(problem.answer, text, problem.position)


def test_for_any_two_moves_of_random_games():
    met = set()
    for rules, seed in product(EVERY_RULES, range(1, 13)):
        for memory, _ in random_game(seed, rules, moves=120).decisions():
            position = Deductions.of(memory).position
            for move, other in permutations(distinct_moves(memory.view), 2):
                met.update(assert_false_of(other, fault_of(memory, move, other), position))
    assert met == REASONS.keys()


@pytest.mark.parametrize("theme", Theme)
def test_in_the_mistake_that_a_table_points_out(theme):
    mistakes = [
        (problem.position, mistake)
        for problem in puzzles.puzzles(theme)[::3]
        if (mistake := spot_mistake(problem.game.memory, problem.tempting))
    ]
    assert theme in {mistake.kind for _, mistake in mistakes}
    for position, mistake in mistakes:
        assert_false_of(mistake.better, mistake.fault, position)


def test_a_king_of_the_same_colour_is_preferred_for_the_cards_under_him():
    problem = puzzles.puzzle("right-king-208")
    text = problem.judge(Move.to_column("KH", problem.answer.column)).text
    assert re.match("K♥ fills the only gap, though K♦, which covers .*, could have had it", text)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_move_can_be_undone_just_when_the_same_table_can_be_reached_again(rules):
    def table(position):
        return sorted(map(str, position.face_up)), position.stock, position.waste

    for seed in range(1, 7):
        game = random_game(seed, rules, moves=90)
        for count in range(game.move_count):
            start = game.after(count).position
            for move in start.legal_moves():
                after = start.play(move)
                back = [after.play(one) for one in after.legal_moves() if one.card is move.card]
                while move.is_turn and not rules.passes and len(back) < 60:
                    back.append(back[-1].play(Move.TURN))
                returns = any(
                    table(one) == table(start) and (move.card or not rules.passes) for one in back
                )
                assert can_be_undone(start.view, move) == returns, f"{move}\n{start}"


@needs_compiled
def test_a_card_that_can_come_straight_back_from_home_costs_no_chances():
    game = play(LAPSES["sends every card home"], 575765263, Rules())
    memory, home, better = game.after(76).memory, Move("7C-f"), Move("7C-1")
    assert game.moves[76] is home
    assert run_to_end(compare_steps(memory, home, better, usual_effort().scrutiny)).gap <= 0
    assert home not in [problem.tempting for problem in puzzles.find_puzzles(game)]
    assert not any(one.chances_lost for one in review(game).findings if one.index == 76)


def test_what_is_said_of_a_card_turned_up_is_still_true_after_the_move():
    problem = puzzles.puzzle("dig-deep-1")
    assert "turns up one of five face-down cards in column 6" in problem.judge(problem.answer).text
