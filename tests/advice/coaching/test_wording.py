"""Every claim in the coach's words is checked by playing it out on the real cards."""

import re
from collections import Counter
from functools import reduce
from statistics import fmean

import pytest

from porch_widget import read_game
from porch_widget.advice.coaching import CoachReason, coach
from porch_widget.advice.coaching.plans import plans_for
from porch_widget.advice.coaching.race import worths_of_each_steps
from porch_widget.advice.coaching.stock_order import order_sentence
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.klondike import DECK, Card, Deal, Game, Move, Position, Rules
from porch_widget.solver.steps import run_to_end
from tests.advice.coaching.support import FEW, coached_game, needs_compiled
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


def arrives(found, game, before, move, after):
    passes, turns = when_on_top(game.position, Card(found[1]))
    far = turns - passes if found[3] == "card" else turns
    return far == int(found[2]) and found[4] == before.describe_place(move)


def is_next(found, game, before, move, after):
    return when_on_top(game.position, move.card)[1] == 1 and move.card is Card(found[1])


def is_freed(found, game, before, move, after):
    return move is Move.home(Card(found[1])) and move not in game.legal_moves()


def turns_up(found, game, before, move, after):
    hidden, column = int(found[1] or 1), int(found[2]) - 1
    return len(before.face_down[column]) == hidden == len(after.face_down[column]) + 1


def empties(found, game, before, move, after):
    return before.face_up[int(found[1]) - 1] and not after.face_up[int(found[1]) - 1]


def comes_next(found, game, before, move, after):
    """Each card that is named is the next that the coach moves, and goes where it was said to."""
    game = game.copy()
    for step in coach(game, FEW).plan:
        game.play(step)
    for card, place in re.findall(
        rf"{CARD} can (?:go )?(home|onto \S+?[♣♦♥♠]|fill column \d)", found[1]
    ):
        *turns, last = coach(game, FEW).plan
        plan = next(([one] for one in turns if one.card is Card(card)), [*turns, last])
        for step in plan[:-1]:
            game.play(step)
        went = game.view.describe_place(plan[-1]).replace("to empty", "fill")
        hidden = game.view.face_down
        game.play(plan[-1])
        if (plan[-1].card, went) != (Card(card), place):
            return False
    return (hidden != game.view.face_down) == found[1].endswith("turns up a card")


def makes_a_place(found, game, before, move, after):
    rank = {"Jack": 11, "Queen": 12}.get(found[2]) or int(found[2])
    fits = (move.card.rank, move.card.red) == (rank + 1, found[1] == "black")
    return fits and after.face_up[move.column - 1][-1] is move.card


def leaves_the_stock(found, game, before, move, after):
    return move.card is Card(found[1]) is before.waste[-1]


def frees(found, game, before, move, after):
    return not before.is_bare(Card(found[1])) and after.is_bare(Card(found[1]))


def would_bury(found, game, before, move, after):
    tempting = next(move for move in game.legal_moves() if move.card is Card(found[1]))
    wanted = Card(found[2])
    return move.card is wanted and not when_on_top(game.position.play(tempting), wanted)


def brings_up(found, game, before, move, after):
    passes, turns = when_on_top(after, Card(found[2]))
    when = "next pass" if passes == 1 else "later in this pass" if turns else "at once"
    is_news = not when_on_top(before, Card(found[2]))
    return move.card is Card(found[1]) and is_news and passes < 2 and found[3] == when


def sends_a_needless_card(position, move):
    landers = [card for card in DECK if card.fits_on(move.card) and card.rank > 1]
    return move.is_home and all(map(position.is_home, landers))


def is_needless(found, game, before, move, after):
    return move.card is Card(found[1]) and sends_a_needless_card(before, move)


def all_are_needless(found, game, before, move, after):
    now, cards = game.position, re.findall(CARD, found[1])
    plan = coach(game, FEW).plan
    for step in plan:
        if now.face_down != game.position.face_down or not sends_a_needless_card(now, step):
            return False
        now = now.play(step)
    sent = [str(step.card) for step in plan]
    if counted := re.match(r"(\d+) cards", found[1]):
        return (len(sent), [sent[0], sent[-1]]) == (int(counted[1]), cards)
    return sent == cards


def is_free_look(found, game, before, move, after):
    free = not game.rules.passes and game.rules.scoring != "windows"
    return free and not game.memory.has_seen_stock


CLAIMS = {
    rf"Turn to {CARD}, (\d+) (card|turn)s? on, and \w+ it ([^.]+)": arrives,
    rf"Turn once, to {CARD}": is_next,
    rf"so that {CARD} can go home": is_freed,
    r"turns up (?:the last|one of (\d)) face-down cards? in column (\d)": turns_up,
    r"empties column (\d)": empties,
    r"Then ([^.]+)\.": comes_next,
    r"makes a place for a (red|black) (\w+)": makes_a_place,
    rf"gets {CARD} out of the stock": leaves_the_stock,
    rf"frees {CARD}": frees,
    rf"Leave {CARD} for now: playing it would keep {CARD} from": would_bury,
    rf"With {CARD} played, {CARD} comes to the top ([a-z ]+)\.": brings_up,
    rf"No card needs {CARD}": is_needless,
    r"Send ([^.]+)\..* No card needs them": all_are_needless,
    r"Passes are free": is_free_look,
}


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
        for pattern, is_true in CLAIMS.items():
            if found := re.search(pattern, advice.text):
                assert is_true(found, game, *carried_out(game, advice)), f"{advice}\n{game}"
                checked[pattern] += 1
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
