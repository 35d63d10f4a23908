"""Every claim in the coach's words is checked by playing it out on the real cards."""

import re
from collections import Counter
from functools import reduce
from statistics import fmean
from typing import NamedTuple

import pytest

from porch_widget import read_game
from porch_widget.advice.coaching import Coaching, CoachReason, coach
from porch_widget.advice.coaching.plans import plans_for
from porch_widget.advice.coaching.race import worths_of_each_steps
from porch_widget.advice.coaching.stock_order import order_sentence
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.klondike import DECK, Card, Deal, Game, Move, Position, Rules
from porch_widget.solver.steps import run_to_end
from tests.advice.coaching.support import FEW, coached_game, needs_compiled
from tests.advice.sentences import messages_in, move_of
from tests.support import position

CARD = r"(\w+[♣♦♥♠])"


def tops_to_come(now):
    """(card, passes from now, turns from now) for each top card in three passes of turning."""
    first_pass, turns = now.pass_number, 0
    while now.pass_number < first_pass + 3:
        if now.waste:
            yield now.waste[-1], now.pass_number - first_pass, turns
        if not now.can_turn:
            return
        now, turns = now.play(Move.TURN), turns + 1


def when_on_top(now, card):
    return next(((passes, turns) for top, passes, turns in tops_to_come(now) if top is card), None)


def carried_out(game, advice):
    """The position before the move that the words are about, that move, and the position after."""
    plan = advice.plan
    if advice.reason in (CoachReason.FINISH, CoachReason.WAY_ON):
        plan = plan[: next((n + 1 for n, move in enumerate(plan) if move.card), len(plan))]
    now = reduce(Position.play, plan[:-1], game.position)
    return now, plan[-1], now.play(plan[-1])


class Said(NamedTuple):
    """One sentence of some advice, and the move that the advice is about."""

    message: str
    game: Game
    advice: Coaching
    before: Position
    move: Move
    after: Position


def arrives(said, card, count, **place):
    passes, turns = when_on_top(said.game.position, card)
    far = turns - passes if "{count} cards" in said.message else turns
    return far == count and said.move is move_of(said.before, card, **place)


def is_next(said, card, **place):
    is_the_move = said.move is move_of(said.before, card, **place)
    return when_on_top(said.game.position, card)[1] == 1 and is_the_move


def is_freed(said, card, holder, freed):
    moves = move_of(said.game.position, card, holder), Move.home(freed)
    return said.advice.plan == moves and said.move not in said.game.legal_moves()


def turns_up(said, column, count=1):
    before, after = said.before.face_down[column - 1], said.after.face_down[column - 1]
    return len(before) == count == len(after) + 1


def empties(said, column):
    return said.before.face_up[column - 1] and not said.after.face_up[column - 1]


def comes_next(said, moves=(), cards=(), **move):
    """Each card that is named is the next that the coach moves, and goes where it was said to."""
    game = said.game.copy()
    for step in said.advice.plan:
        game.play(step)
    several = [places for _, places in moves] + [{"card": card} for card in cards]
    for named in several or [move]:
        *turns, last = coach(game, FEW).plan
        plan = next(([one] for one in turns if one.card is named["card"]), [*turns, last])
        for step in plan[:-1]:
            game.play(step)
        if plan[-1] is not move_of(game.position, **named):
            return False
        hidden = game.view.face_down
        game.play(plan[-1])
    said_to_dig = "That turns up a card." in dict(messages_in(said.advice.text))
    return (hidden != game.view.face_down) == said_to_dig


def makes_a_place(said, kind=None, card=None, count=0):
    move, rider = said.move, card or kind[0]
    is_bare = said.after.face_up[move.column - 1][-1] is move.card
    return rider.fits_on(move.card) and is_bare and said.before.covering.get(card, 0) == count


def leaves_the_stock(said, card):
    return said.move.card is card is said.before.waste[-1]


def frees(said, card):
    return not said.before.is_bare(card) and said.after.is_bare(card)


def would_bury(said, card, other):
    tempting = next(move for move in said.game.legal_moves() if move.card is card)
    return said.move.card is other and not when_on_top(said.game.position.play(tempting), other)


def brings_up(said, played, card):
    passes, turns = when_on_top(said.after, card)
    when = "next pass." if passes == 1 else "later in this pass." if turns else "at once."
    is_news = not when_on_top(said.before, card)
    return said.move.card is played and is_news and passes < 2 and said.message.endswith(when)


def sends_a_needless_card(position, move):
    landers = [card for card in DECK if card.fits_on(move.card) and card.rank > 1]
    return move.is_home and all(map(position.is_home, landers))


def is_needless(said, card):
    return said.move.card is card and sends_a_needless_card(said.before, said.move)


def all_are_needless(said, cards=None, count=None, first=None, last=None):
    now = start = said.game.position
    for step in said.advice.plan:
        if now.face_down != start.face_down or not sends_a_needless_card(now, step):
            return False
        now = now.play(step)
    sent = [step.card for step in said.advice.plan]
    return sent == cards if cards else (len(sent), sent[0], sent[-1]) == (count, first, last)


def is_free_look(said):
    free = not said.game.rules.passes and said.game.rules.scoring != "windows"
    return free and not said.game.memory.has_seen_stock


CLAIMS = {
    "Turn to {card}, ": arrives,
    "Turn once, ": is_next,
    "Move {card} onto {holder}, so that ": is_freed,
    ("That turns up the last ", "That turns up one of "): turns_up,
    "That empties column ": empties,
    "Then ": comes_next,
    "That makes a place for ": makes_a_place,
    "That gets {card} out of the stock": leaves_the_stock,
    "That frees {card}.": frees,
    "Leave {card} for now: ": would_bury,
    "With {played} played, ": brings_up,
    "No card needs {card} ": is_needless,
    ("Send {cards} home.", "Send {count} cards home, "): all_are_needless,
    "Passes are free.": is_free_look,
}
"""By how their messages begin."""


@pytest.fixture(scope="module")
def advised():
    plays = [(Rules(3), 8), (Rules(1), 2), (Rules(3, 3), 2), (Rules(1, 3), 1), (Rules(1, 1), 1)]
    games = [coached_game(n, rules) for rules, count in plays for n in range(1, count + 1)]
    moments = [game.after(index) for game in games for index in range(game.move_count)]
    return [(moment, coach(moment, FEW)) for moment in moments]


@pytest.fixture(scope="module")
def advised_in_full(advised):
    """Few guesses are never enough to be sure of a lead."""
    return advised + [(moment, coach(moment)) for moment, _ in advised[:600:2]]


@needs_compiled
def test_every_claim_is_true_of_the_position(advised):
    checked = Counter()
    for game, advice in advised:
        for message, places in messages_in(advice.text):
            for opening, is_true in CLAIMS.items():
                if message.startswith(opening):
                    said = Said(message, game, advice, *carried_out(game, advice))
                    assert is_true(said, **places), f"{message}\n{advice}\n{game}"
                    checked[opening] += 1
    assert set(checked) == set(CLAIMS)


@needs_compiled
def test_its_words_and_its_first_label_give_one_distance(advised):
    said = [(re.match(r"Turn to \S+( \d+ \w+ on),", one.text), one) for _, one in advised]
    said = [(far[1], one) for far, one in said if far and len(one.choices) > 1]
    assert said
    assert all(one.choices[0].label.endswith(far) for far, one in said)


@needs_compiled
def test_it_names_no_card_that_the_player_has_not_seen(advised):
    for game, advice in advised:
        words = " ".join([advice.text, *(choice.label for choice in advice.choices)])
        assert set(map(Card, re.findall(CARD, words))).isdisjoint(game.memory.unseen)


@needs_compiled
def test_the_reason_and_the_figures_agree_with_the_chances(advised_in_full):
    for _, advice in advised_in_full:
        chances = [choice.chance for choice in advice.choices]
        if advice.reason is CoachReason.BEST_ODDS:
            assert chances[0] > chances[1]
        if advice.reason is CoachReason.ONLY_PLAN:
            assert all(choice.hinted for choice in advice.choices[1:])
        if advice.reason is CoachReason.LONG_SHOT:
            assert not any(chances)
        said = re.findall(r"(about|under|over) (\d+)%", advice.text.partition("The usual habit")[0])
        for (how, percent), chance in zip(said, chances, strict=False):
            assert abs(int(percent) - 100 * chance) <= (0.5 if how == "about" else 1)
    unused = set(CoachReason) - {advice.reason for _, advice in advised_in_full}
    assert unused <= {"won", "nothing-helps", "uncover-first", "way-on"}


@needs_compiled
def test_it_owns_up_to_a_small_gain_that_it_passes_over_to_uncover_first(advised):
    moments = (game for game, advice in advised if "turns up" in advice.text)
    game = next(game for game in moments if coach(game).reason is CoachReason.UNCOVER_FIRST)
    advice, plans = coach(game), plans_for(game.memory, game.position)
    worths = run_to_end(worths_of_each_steps(plans, game.rules, advice.guesses))
    shares = dict(zip(plans, map(fmean, worths), strict=True))
    taken = next(share for plan, share in shares.items() if plan.moves[0] is advice.move)
    passed_over = max(share for plan, share in shares.items() if plan.puts_off_habit)
    assert 0 < passed_over - taken < 0.05


@needs_compiled
def test_it_says_so_when_it_breaks_a_habit_and_only_then(advised):
    broken = [(spot_mistake(game.memory, one.move), one) for game, one in advised if one.move]
    assert sum(bool(mistake) for mistake, _ in broken) > 5
    for mistake, advice in broken:
        assert advice.breaks == (mistake and mistake.kind)
        assert ("The usual habit says" in advice.text) == bool(mistake)
        assert not mistake or f"says {mistake.remedy}," in advice.text


@needs_compiled
def test_it_sets_a_rival_beside_its_plan_only_where_they_differ(advised_in_full):
    texts = [advice.text for _, advice in advised_in_full]
    compared = [re.search(r"(\d+)% of the time, against \w+ (\d+)%", text) for text in texts]
    gaps = [int(found[1]) - int(found[2]) for found in compared if found]
    assert len(gaps) > 3
    assert min(gaps) >= 2


@needs_compiled
@pytest.mark.parametrize("rules", [Rules(1, None, "windows"), Rules(3, 3, "vegas")], ids=str)
def test_it_names_the_points_that_a_plan_costs(rules):
    game = Game(Deal.numbered(815), rules)
    while (advice := coach(game, FEW)).move:
        assert "are free" not in advice.text
        lost = 0
        for move in advice.plan:
            score = game.score
            game.play(move)
            lost += max(score - game.score, 0)
        named = re.findall(r"costs? (?:up to |\$)(\d+)", advice.text)
        assert lost <= sum(map(int, named)), advice.text


@needs_compiled
def test_it_sends_an_ace_home_and_not_to_a_column():
    game = read_game(
        "porch1-34-d3-u0-mU1b2c6g4q3B3H50000000000000000t1f1000000F5e5p3E1Z2h60000000000Y4K4d1000"
        "0000000s30R3D30000000l70000000W4I40000000NOv6z1n0G4000x1j1000000-4e209415"
    )
    assert any(move.card is Card("AH") and move.column for move in game.legal_moves())
    assert coach(game).move is Move("AH-f")


@needs_compiled
def test_a_stock_card_goes_straight_to_its_column_and_not_by_way_of_home():
    game = Game(Deal.numbered(11), Rules(3, 3))
    while (plan := coach(game).plan)[-1].card is not Card("4S"):
        for move in plan:
            game.play(move)
    assert plan[-1].column


def test_in_draw_3_it_explains_how_a_card_played_now_brings_up_another():
    # As the stock lies, 3♠ begins the second group of three. Without 5♦, it ends the first.
    columns = ["8S 7S TS JS QS | 7D", "9D TD JD QD KD 6D | 8D"]
    start = position(*columns, stock="5S 4S 5D 3S 6S 9S KS", home="KC 4D KH 2S", rules=Rules(3))
    game = Game.from_position(start)
    for _ in range(5):
        game.play(Move.TURN)
    memory = game.memory
    plan = next(plan for plan in plans_for(memory, game.position) if plan.card is Card("5D"))
    sentence = order_sentence(memory, game.position, plan)
    assert sentence == "With 5♦ played, 3♠ comes to the top next pass."
