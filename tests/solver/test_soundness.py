"""A winnable verdict is replayed, so only "lost" could be wrong. These tests hunt for that."""

import random
from collections import Counter

import pytest

from benchmarks.verdicts import HARDEST, verdicts_under
from porch_widget.formats import read_deal
from porch_widget.klondike import Deal, Position, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver import COMPILED, solve, verdict_of
from porch_widget.solver.searching import DEFAULT_MEMORY, staged_steps
from porch_widget.solver.steps import run_to_end
from tests.solver.exhaustive import can_be_won, small_position
from tests.support import cards, known_rows, known_shuffles

SCALES = [1 if COMPILED else 0.2, pytest.param(20, marks=pytest.mark.slow)]


def just_lost(start, chance, moves, budget):
    """The first position called lost in a random game: the likeliest place for a mistake."""
    while moves and (legal := start.legal_moves()):
        if verdict_of(start, budget) == "lost":
            return start
        start = start.play(chance.choices(legal, [1 if move.is_home else 3 for move in legal])[0])
        moves -= 1
    return None


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_what_is_called_lost_is_lost_to_an_exhaustive_search(rules, scale):
    answers = Counter()
    for seed in range(int(350 * scale)):
        if lost := just_lost(small_position(seed, rules), random.Random(seed), 8, 10_000):
            answer = can_be_won(lost, limit=500 if scale > 1 else 200)
            assert not answer, f"seed {seed}"
            answers[answer] += 1
    print(f"{rules}: {answers[False]} confirmed, {answers[None]} too large to search")
    assert answers[False] >= int(4 * scale)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_no_legal_move_leads_from_a_lost_position_to_a_winnable_one(rules, scale):
    # A wrong "lost" has a winning line, and somewhere along it the verdict would have to change.
    checked = 0
    for seed in range(1, int(40 * scale)):
        chance = random.Random(seed)
        start = small_position(seed, rules) if seed % 2 else Deal.numbered(seed).position(rules)
        lost = just_lost(start, chance, 60, 500)
        for _ in range(8):
            if not lost or not (following := [lost.play(move) for move in lost.legal_moves()]):
                break
            assert "winnable" not in [verdict_of(each, 1000) for each in following], f"seed {seed}"
            checked += 1
            lost = chance.choice(following)
    print(f"{rules}: every move from {checked} lost positions")
    assert checked >= 20 * scale


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_no_position_on_a_winning_line_is_called_lost(rules, scale):
    checked = 0
    for seed in range(int(60 * scale)):
        start = small_position(seed, rules) if seed % 4 else Deal.numbered(seed + 1).position(rules)
        for move in solve(start, 2000).moves:
            start = start.play(move)
            assert verdict_of(start, 1000) != "lost", f"seed {seed}"
            checked += 1
    print(f"{rules}: {checked} positions on winning lines")
    assert checked >= 500 * scale


@pytest.mark.parametrize("scale", SCALES)
def test_the_search_in_stages_agrees_with_the_plain_one_on_both_sides_of_a_losing_move(scale):
    verdicts = Counter()
    for seed in range(1, int(300 * scale)):
        chance, rules = random.Random(seed), Rules(draw=3)
        now = small_position(seed, rules) if seed % 2 else Deal.numbered(seed).position(rules)
        for _ in range(40):
            # On so small a budget the solver never gets to its stages.
            plain = verdict_of(now, 1000)
            if plain == "undecided":
                break
            staged = run_to_end(staged_steps(now, [], 3000, DEFAULT_MEMORY)).verdict
            assert staged in (plain, "undecided"), f"seed {seed}"
            verdicts[staged] += 1
            if plain == "lost" or now.won:
                break
            now = now.play(chance.choice(now.legal_moves()))
    print(f"in stages: {dict(verdicts)}")
    assert verdicts["winnable"] >= 1000 * scale and verdicts["lost"] >= 20 * scale


@pytest.mark.skipif(not COMPILED, reason="too hard for the plain source")
def test_deals_that_take_the_plain_search_millions_of_nodes_are_settled_in_stages():
    rules = Rules(draw=3)
    found = {number: solve(Deal.numbered(number).position(rules), 500_000) for number in HARDEST}
    settled = {number: one.verdict for number, one in found.items() if one.verdict != "undecided"}
    assert settled.items() <= verdicts_under(rules).items()
    assert len(settled) >= 10


def late(columns, stock, waste, home, rules, pass_number=1):
    piles = [column.rpartition("|") for column in (*columns.split(","), *[""] * 7)][:7]
    face_down, face_up = ([cards(pile[part]) for pile in piles] for part in (0, 2))
    return Position(face_up, face_down, cards(stock), cards(waste), home, rules, pass_number)


# Each was found by breaking one rule of the kernel, which then called the position lost.
NARROW_WINS = {
    "a card must come back from its foundation": late(
        "8D, 9D, KD, KH", "", "TD QD JD", (13, 7, 12, 13), Rules(3)
    ),
    "a card is not safe while its own colour lags": late(
        "9D, 8D JD | KS QH, KH QS, KD | TD", "", "QD", (13, 7, 11, 11), Rules()
    ),
    "a lone card must give up its column": late(
        "JC | KD, 7H | 8H, 9C JD JH | 9H, TC | KS, QH | TH, KC, QC KH | QD",
        "", "", (8, 10, 6, 12), Rules(),
    ),
    "a stock card is laid for a card that comes back": late(
        "8C, 6C KC | 9C, JH TC, TS QD | KD, KS QH, KH",
        "QS JS QC", "7C JC", (5, 11, 10, 9), Rules(),
    ),
    "stock cards are laid in a chain": late(
        "TD, QC, QD TC JC | JH, JD", "QH", "KS KH KC KD", (9, 9, 10, 12), Rules()
    ),
    "a stock card is laid to take the run off its twin": late(
        "5C, JD | 8D 7C 6H 5S 4H, KC QH JS TD, JC 6D QC 9S | 9D 8S 7H 6S 5H 4S 3H, JH | 8C,"
        "9H AH 9C KH | 8H",
        "QS 3S 6C 7S 5D 7D TH", "KD KS QD 4D 2H TS TC", (4, 3, 0, 2), Rules(),
    ),
    "the same columns come again with other cards in the stock": late(
        "7H TD 6D TS 9D 8H | JC, TH 8D | 7C, 9S 7D KD QC TC JD | QS, 9H | 8C, KH, KC, KS QD JS",
        "9C", "QH JH", (6, 5, 6, 8), Rules(),
    ),
    "two cards must leave the stock to bring a third to the top": late(
        "5S 7H KH JS | QD, 7S JC | 6C, 6S | TD 9C, KC QH, 9S 9H | TC, TS | QC, 5C KD 9D | QS",
        "8S KS JD JH 7C 8D 8H 8C TH", "", (4, 7, 6, 4), Rules(3),
    ),
    "a card is reached only under another": late(
        "JC, QC, KC", "TC KD", "", (9, 12, 13, 13), Rules(3)
    ),
    "a safe card must wait in the stock": late(
        "JD, QC | TH, KD, JC | JH TC 9H, 9C",
        "TD KS KH KC QD 8D", "9D QH", (8, 7, 8, 12), Rules(1, 1),
    ),
    "the same table comes again in an earlier pass": late(
        "9D 8S, 8H, TC QS | 8D 7S, 5D 2H 2S | 4C 3H, KD QC AC | JC, JS 9H 7C 9C TD | 4S,"
        "KC KH 8C 2C | JH TS",
        "QD 3C 4D 2D 4H QH 6C KS 6D 6S 6H 5H 5C 3D TH JD 5S", "7D 7H 3S 9S", (0, 1, 1, 1),
        Rules(3, 3), 2,
    ),
    "two unrelated moves prepare a third": late(
        "6H | 8H, 7H | KS QD, QS JH, KH, KC QH JC", "", "QC TH KD 9H", (10, 11, 5, 11), Rules()
    ),
}  # fmt: skip


@pytest.mark.parametrize("need", NARROW_WINS)
def test_a_win_is_found_where(need):
    assert solve(NARROW_WINS[need], shorten=False).verdict == "winnable"


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_no_verdict_contradicts_the_known_ones(rules):
    shipped = list(verdicts_under(rules).items())[: 300 if COMPILED else 100]
    sample = [(Deal.numbered(number), verdict) for number, verdict in shipped]
    if not rules.passes:
        outside = (row["verdict"] for row in known_rows(f"random-draw{rules.draw}.tsv"))
        sample += zip(known_shuffles(), outside, strict=True)
    found = Counter()
    for deal, known in sample:
        verdict = verdict_of(deal.position(rules), 20_000 if COMPILED else 100)
        assert verdict in (known, "undecided"), deal
        found[verdict] += 1
    settled = 0.6 if rules.passes else 0.95
    assert found["winnable"] + found["lost"] >= (len(sample) * settled if COMPILED else 1)
    known_lost = sum(known == "lost" for _, known in sample)
    proved = 0.8 if rules.draw == 1 else 0.5
    assert rules.passes or not COMPILED or found["lost"] >= proved * known_lost > 0


@pytest.mark.skipif(not COMPILED, reason="some of these deals are too hard for the plain source")
def test_hard_deals_get_their_verdicts():
    hard = [(Deal.numbered(n), Rules(3), verdicts_under(Rules(3))[n]) for n in HARDEST[:3]]
    for row in known_rows("shortest.tsv"):
        rules = Rules(int(row["draw"]), 1 if row["passes"] == "1" else None)
        hard.append((read_deal(row["digits"]), rules, row["verdict"]))
    for deal, rules, verdict in hard:
        assert verdict_of(deal.position(rules)) == verdict
