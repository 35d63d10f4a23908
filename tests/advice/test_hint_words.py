import re
from dataclasses import replace

import pytest

from porch_widget.advice import Reason, explain, hint, hinted_move, ranked_hints
from porch_widget.advice.deductions import Deductions
from porch_widget.advice.habits import Theme, lapse_in
from porch_widget.advice.hints.delays import DELAYS
from porch_widget.advice.hints.options import best_move, choices
from porch_widget.klondike import Card, Game, IllegalMove, Memory, Move
from porch_widget.text import sentences, spelled, tr
from tests.advice.claims import can_uncover, every_claim, read
from tests.advice.reaching import moments
from tests.support import position

UNWEIGHED = (Reason.SAFE_HOME, Reason.LONG_WAY)
LONGEST = 290


def check_all_words(seeds):
    readings = []
    for number, game in enumerate(moments(seeds)):
        view = game.view
        hints = [hint(view)]
        if number % 12 == 0:
            hints += ranked_hints(view)[1:] + [explain(view, move) for move in view.legal_moves()]
        for given in hints:
            assert len(given.text) <= LONGEST, given.text
            readings.append((given.reason, read(game, given).claims))
    return readings


def test_every_claim_of_every_hint_holds_in_its_position():
    assert {reason for reason, _ in check_all_words(range(1, 81))} == set(Reason)


@pytest.mark.slow
def test_every_claim_holds_in_many_more_games_which_use_every_claim():
    readings = check_all_words(range(1000, 1600))
    assert len(readings) > 50_000
    assert set().union(*(claims for _, claims in readings)) == every_claim()


def altered(words, changes):
    """The same sentences, with other values in their places."""
    if not words.message:
        return sentences(*(altered(part, changes) for part in words.parts))
    places = {name: changes.get(name, value) for name, value in words.places.items()}
    return tr(words.message, **places)


@pytest.mark.parametrize(
    "falsify",
    [
        lambda text: altered(text, {"count": spelled(4)}),
        lambda text: altered(text, {"column": 1}),
        lambda text: altered(text, {"holder": Card("9D")}),
        lambda text: sentences(text, tr("That is sad.")),
        lambda text: text.replace("That", "Sadly that"),
    ],
    ids=["count", "column", "card", "unknown message", "no message"],
)
def test_the_claim_checker_catches_a_false_word(falsify):
    game = Game.from_position(position("8S", "| 7H", "| 9D", "| KS", "| KC", "| KD", "4D"))
    given = hint(game.view)
    read(game, replace(given, text=altered(given.text, {})))
    with pytest.raises((AssertionError, IllegalMove)):
        read(game, replace(given, text=falsify(given.text)))


def test_the_reason_given_brings_the_same_move_with_every_other_reason_switched_off():
    decided = set()
    for game in moments(range(1, 81), every=3):
        view, never = game.view, 999
        ready = choices(view).ready
        delays = DELAYS[view.rules.draw]
        if not ready or ready[0].plan.dug or ready[0].merit.reason in UNWEIGHED:
            continue
        given = hint(view)
        alone = {
            case: never if isinstance(case, tuple) and case[0] is not given.reason else wait
            for case, wait in delays.items()
        }
        assert best_move(view, alone) is given.move
        decided.add(given.reason)
    assert len(decided) >= 8


def test_a_hint_that_pleads_idle_passes_would_not_be_given_without_them():
    pleas = 0
    for game in moments(range(1, 81), every=2):
        given = hint(game.view)
        if given.move and "with nothing played" in given.text:
            pleas += 1
            assert hinted_move(replace(game.view, idle_passes=0)) is not given.move, given.text
    assert pleas > 7


def test_a_turn_past_a_card_that_could_be_played_names_it_and_says_why():
    passed = 0
    for game in moments(range(1, 81), every=3):
        view = game.view
        moves = [m for m in view.legal_moves() if m.is_home or m.card in view.waste]
        if moves and (given := hint(view)).move is Move.TURN:
            passed += 1
            rival = read(game, given).rival
            room_for_the_waste = rival.column and view.stands_alone(rival.card) and view.waste
            assert rival in moves or (room_for_the_waste and view.waste[-1].rank == 13)
            assert given.reason in (Reason.LEAVE_WASTE, Reason.HOLD_BACK)
    assert passed > 160


def test_a_plan_that_the_hint_announces_is_not_dropped():
    plans = 0
    for game in moments(range(1, 81), every=3):
        given = hint(game.view)
        if given.move and len(read(game, given).moves) > 1:
            plans += 1
            game.play(given.move)
            following = hint(game.view)
            waits_for_a_better_king = "King" in following.text and "fill column" in following.text
            assert following.move.card or waits_for_a_better_king, (given.text, following.text)
    assert plans > 65


_WHAT_MAKES_IT_DIFFERENT = {
    Theme.EVEN_FOUNDATIONS: r"though a \w+ \w+ might need it\. \w+",
    Theme.NEEDLESS_WASTE: "needs only|is more use here|turns up|Be less choosy",
    Theme.NO_ROOM: "but K[♣♦♥♠] frees nothing yet|turns up",
    Theme.RIGHT_KING: "turns up|Be less choosy",
    Theme.EMPTY_COLUMN: r"[Tt]hen .*K[♣♦♥♠] (can fill|can come back|(back )?to empty)",
    Theme.RUSHED_HOME: r"though a \w+ \w+ might need it\. \w+",
    Theme.IDLE_SHIFT: r"\. Then ([^.]+ can go|you can play [^.]*) home",
}


def check_mistakes(games):
    flagged = 0
    for game in games:
        for given in ranked_hints(game.view):
            deductions = Deductions.of(Memory.of_view(game.view))
            if found := given.move and lapse_in(deductions, given.move):
                flagged += 1
                assert re.search(_WHAT_MAKES_IT_DIFFERENT[found[0]], given.text), (found, given)
    return flagged


def test_no_hint_makes_a_common_mistake_without_saying_what_is_different():
    assert check_mistakes(moments(range(1, 81), every=4)) > 5


@pytest.mark.slow
def test_no_hint_makes_an_unexplained_mistake_in_many_more_games():
    assert check_mistakes(moments(range(1000, 1800))) > 100


def test_no_hint_turns_the_stock_while_a_card_can_be_turned_up():
    chances = [game for game in moments(range(1, 81), every=3) if can_uncover(game.position)]
    assert len(chances) > 160
    for game in chances:
        assert Move.TURN not in [given.move for given in ranked_hints(game.view)]
