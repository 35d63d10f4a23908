"""The odds are those of the deal on the table, however it was chosen."""

import datetime
import random
import statistics

import pytest

from porch_widget import Deal, Game, Rules, Table, coach, history, read_game, review
from porch_widget.advice.coaching import playouts
from porch_widget.advice.coaching.selected_deals import Screened, forget_verdicts
from porch_widget.dealer import daily_deal, winnable_deal
from porch_widget.dealer.grades import graded_deal
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end
from tests.advice.coaching.support import FEW, follow_coach, needs_compiled
from tests.advice.coaching.test_coach import reshuffled
from tests.klondike.test_view import cards_within
from tests.support import random_game
from tests.widgets.remote import Remote, snapshot, wait_for_searches


def selected(game, selection="winnable"):
    twin = Game(game.deal.selected(selection, game.rules), game.rules)
    for move in game.moves:
        twin.play(move)
    return twin


def chance_of(game, guesses=None):
    return coach(game, guesses).choices[0].chance


def test_each_dealer_says_how_it_picked_and_only_for_its_own_rules():
    rules, lot = Rules(3, 3, "vegas"), random.Random(1)
    deals = winnable_deal(rules, lot), graded_deal("hard", rules, lot), Deal.numbered(5)
    assert [Game(deal, Rules(3, 3)).selection for deal in deals] == ["winnable", "hard", None]
    assert [Game(deal, Rules(3)).selection for deal in deals] == [None] * 3
    assert Game(daily_deal(datetime.date(2031, 2, 3))).selection == "daily"


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_it_holds_no_unseen_card_and_a_reshuffle_of_those_changes_nothing(rules):
    for seed in range(1, 4):
        game = selected(random_game(seed, rules, moves=15 * seed))
        assert cards_within(game.memory).isdisjoint(game.memory.unseen)
        advice = coach(game, FEW)
        playouts.forget_playouts()
        forget_verdicts()
        assert coach(selected(reshuffled(game, random.Random(seed))), FEW) == advice
        assert advice.plan == coach(random_game(seed, rules, moves=15 * seed), FEW).plan


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_guess_is_wound_back_to_a_deal_in_which_the_game_went_as_it_did(rules):
    for seed in range(1, 9):
        game = selected(random_game(seed, rules, moves=6 * seed))
        unseen = playouts.guessed_cards(playouts.table_of(game.memory), rules, seed)
        other = Game.from_position(game.memory.origin.start_with(unseen))
        for move in game.moves:
            other.play(move)
        now = other.position
        hidden = [card for pile in now.face_down for card in reversed(pile)]
        hidden += [card for card in now.waste + now.stock if card in unseen]
        assert (other.memory, tuple(hidden)) == (game.memory, unseen)


@needs_compiled
def test_the_kernel_plays_the_very_guesses_that_are_screened():
    """Nearly every such deal is lost, so another one in a won guess's place would show."""
    rules = Rules(3, 1)
    memory = selected(Game(Deal.numbered(245), rules)).memory
    table = playouts.table_of(memory)
    wins = playouts.wins_in(run_to_end(playouts.endings_steps(table, rules, playouts.STAY, 3000)))
    won = [guess for guess in range(3000) if wins >> guess & 1]
    starts = (memory.origin.start_with(playouts.guessed_cards(table, rules, n)) for n in won)
    assert len(won) > 3
    assert set(map(verdict_of, starts)) == {"winnable"}


def test_guesses_that_could_not_have_been_dealt_do_not_count():
    half_of_the_lost = Screened(200, int("01" * 50 + "1" * 100, 2))
    assert half_of_the_lost.share_won((1 << 100) - 1, 200) == pytest.approx(2 / 3, abs=0.01)
    assert [half_of_the_lost.share_won(wins, 200) for wins in (0, (1 << 200) - 1)] == [0, 1]


@needs_compiled
@pytest.mark.parametrize(("draw", "low", "high"), [(1, 0.22, 0.42), (3, 0.05, 0.16)])
def test_with_one_pass_it_says_about_what_it_wins_of_winnable_deals(draw, low, high):
    rules, lot = Rules(draw, 1), random.Random(4)
    games = [Game(winnable_deal(rules, lot), rules) for _ in range(24)]
    assert low < statistics.mean(chance_of(game, 256) for game in games) < high


@needs_compiled
def test_a_deal_that_can_be_won_has_a_chance_though_few_shuffles_can():
    rules, lot = Rules(3, 1), random.Random(6)
    assert all(chance_of(Game(winnable_deal(rules, lot), rules), 256) > 0 for _ in range(16))


@needs_compiled
@pytest.mark.slow
@pytest.mark.parametrize("selection", ["winnable", "gentle", "hard"])
@pytest.mark.parametrize("rules", [Rules(1, 1), Rules(3, 1), Rules(3, 3)], ids=str)
def test_what_it_says_at_the_start_is_what_it_goes_on_to_win(rules, selection):
    lot, count = random.Random(5), 80
    deals = [
        winnable_deal(rules, lot) if selection == "winnable" else graded_deal(selection, rules, lot)
        for _ in range(count)
    ]
    said = statistics.mean(chance_of(Game(deal, rules), 256) for deal in deals)
    won = statistics.mean(follow_coach(Game(deal, rules), 256).won for deal in deals)
    assert abs(said - won) < 3 * (said * (1 - said) / count) ** 0.5


@needs_compiled
def test_a_table_a_reload_a_record_and_a_review_all_have_the_same_odds():
    table = Table(draw=1, passes=1)
    table.play("d")
    Remote(table).send("coach")
    wait_for_searches()
    advice = coach(table.game)
    assert snapshot(table)["note"]["text"] == advice.text
    again = Table(draw=1, passes=1).game, read_game(table.game.record), history()[0].game
    assert [coach(game).choices for game in again] == [advice.choices] * 3
    typed = Game(Deal.numbered(table.deal), table.game.rules)
    typed.play("d")
    assert review(again[1]).chances == review(table.game).chances != review(typed).chances


def test_the_same_deal_again_keeps_its_odds_and_a_typed_number_is_any_shuffle():
    table = Table()
    Remote(table).send("again")
    assert table.game.selection == "winnable"
    Remote(table).send("new", deal=table.deal)
    assert table.game.selection is None
