from dataclasses import FrozenInstanceError, replace

import pytest

from porch_widget.klondike import Deal, Game, IllegalMove, Move, Position, Rules, Unreadable
from porch_widget.klondike.rules import EVERY_RULES
from tests.klondike.endgames import EVERY_MOVE, open_position
from tests.support import cards, position, random_game

TABLE = position(
    "| 9C 8D 7S",
    "4C | 9H",
    "| 8H",
    "",
    "| KD",
    "| 4S 3H",
    "| 8S",
    waste="6D 5C 7H QC",
    home="3S 2H",
    rules=Rules(3),
)
LATE = position(
    "KS QH JC TD",
    "KC QD",
    "9H | JS TH 9C",
    "",
    "9D | QS JH",
    "TC",
    waste="KH 9S",
    stock="KD QC JD TS",
    home="8C 8D 8H 8S",
)


def played(start, line):
    for move in line.split():
        start = start.play(move)
    return start


def test_part_of_a_run_may_move():
    after = TABLE.play("7S-3")
    assert after.face_up[0] == cards("9C 8D")
    assert after.face_up[2] == cards("8H 7S")


def test_a_card_takes_all_on_it_along():
    after = position("| 9C 8D 7S", "| 9S", "|  2C", "| 2S").play("8D-2")
    assert after.face_up[:2] == (cards("9C"), cards("9S 8D 7S"))


def test_an_uncovered_card_turns_up_by_itself():
    after = TABLE.play("KD-4")
    assert after.face_up[3] == cards("KD")
    assert after.face_up[4] == TABLE.face_down[4][-1:]
    assert after.face_down[4] == TABLE.face_down[4][:-1]


def test_a_card_goes_home_and_may_come_back():
    home = TABLE.play("3H-f")
    assert (home.foundations, home.face_up[5]) == ((0, 0, 3, 3), cards("4S"))
    assert home.play("3H-6") == TABLE


def test_playing_the_waste_uncovers_the_card_below():
    after = TABLE.play("QC-5")
    assert (after.waste, after.face_up[4]) == (cards("6D 5C 7H"), cards("KD QC"))


def test_draw_3_turns_three_cards_and_then_what_is_left():
    start = replace(LATE, rules=Rules(3))
    assert played(start, "d").waste == cards("KH 9S KD QC JD")
    assert played(start, "d d").waste == cards("KH 9S KD QC JD TS")


@pytest.mark.parametrize(("draw", "turns"), [(1, 24), (3, 8)])
def test_the_waste_turns_over_in_the_same_order(draw, turns):
    start = Deal.numbered(1).position(Rules(draw))
    assert played(start, "d " * (turns + 1)) == replace(start, pass_number=2)


@pytest.mark.parametrize(("passes", "allowed"), [(1, "one pass"), (3, "three passes")])
def test_a_pass_limit_ends_the_turning(passes, allowed):
    end = played(Deal.numbered(1).position(Rules(3, passes)), "d " * (9 * passes - 1))
    assert end.why_illegal(Move.TURN) == (
        f"The waste cannot be turned over: this game allows {allowed} through the stock."
    )


def test_there_is_nothing_to_turn_without_cards():
    with pytest.raises(IllegalMove, match="both empty: there is nothing to turn"):
        position("KS", home="KC KD KH QS").play("d")


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("8H-2", "8♥ cannot go on 9♥: the colours must alternate."),
        ("7S-2", "7♠ cannot go on 9♥: it needs a card one rank higher."),
        ("9H-4", "9♥ cannot go in an empty column: only a King may."),
        ("KD-2", "K♦ cannot go on 9♥: a King needs an empty column."),
        ("8D-1", "8♦ is already in column 1."),
        ("QC-f", "Q♣ cannot go home yet: a foundation starts with its Ace."),
        ("8H-f", "8♥ cannot go home yet: 3♥ is next."),
        ("4S-f", "4♠ cannot go home while 3♥ covers it: cards go home one at a time."),
        ("3S-f", "3♠ is already home."),
        ("2S-6", "2♠ is under 3♠: only a foundation's top card may come back."),
        ("7H-7", "7♥ is under Q♣: only the waste's top card may be played."),
        ("6D-1", "6♦ is not showing, so it cannot be moved."),
        ("4C-f", "4♣ is not showing, so it cannot be moved."),
        ("1H-f", "'1h' is not a card: write rank and suit, as in 7H or TD."),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, message):
    game = Game.from_position(TABLE)
    game.play("d")
    game.undo()
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert str(refusal.value) == message
    assert (game.position, game.moves, game.can_redo) == (TABLE, [], True)


def test_a_legal_move_can_be_put_in_words():
    words = [TABLE.describe(Move(move)) for move in ("7S-3", "KD-4", "3H-f")]
    assert words == ["7♠ onto 8♥", "K♦ to empty column 4", "3♥ home"]
    assert TABLE.play("3H-f").describe(Move("3H-6")) == "3♥ back onto 4♠"
    assert LATE.describe(Move.TURN) == "turn the stock"
    assert played(LATE, "d d d d").describe(Move.TURN) == "turn the waste over"


def accepts(table, move):
    try:
        table.play(move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_legal_moves_are_exactly_those_that_play_accepts(rules):
    for seed in range(1, 26):
        for table in (random_game(seed, rules, 6 * seed).position, open_position(seed, rules)):
            accepted = [move for move in EVERY_MOVE if accepts(table, move)]
            assert sorted(table.legal_moves(), key=str) == sorted(accepted, key=str)


def lines_of_play(table, length):
    moves = table.legal_moves()
    if length == 1:
        return len(moves)
    return sum(lines_of_play(table.play(move), length - 1) for move in moves)


# The counts come from a second move generator that shares no code with these rules.
@pytest.mark.parametrize(
    ("start", "length", "count"),
    [
        (Deal.numbered(1).position(), 10, 28_066),
        (Deal.numbered(815).position(), 10, 3_316),
        (Deal.numbered(815).position(Rules(3)), 10, 40_725),
        (Deal.numbered(2).position(Rules(3, 1)), 10, 0),
        (LATE, 4, 40_821),
        (replace(LATE, rules=Rules(3, 1)), 4, 38_768),
    ],
)
def test_move_generation_matches_counted_positions(start, length, count):
    assert lines_of_play(start, length) == count


def test_a_position_never_changes():
    with pytest.raises(FrozenInstanceError):
        TABLE.stock = ()


def test_a_position_may_be_written_with_lists_and_codes():
    written = Position([["KS"], [], [], [], [], [], []], stock=["QS"], foundations=[13, 13, 13, 11])
    assert written == position("KS", stock="QS", home="KC KD KH JS")
    assert len({written, replace(written)}) == 1


START = Deal.numbered(1).position()


@pytest.mark.parametrize(
    ("start", "change", "message"),
    [
        (LATE, {"face_up": LATE.face_up[:6]}, "6 columns, not 7"),
        (LATE, {"face_down": (*LATE.face_down, ())}, "8 columns, not 7"),
        (LATE, {"foundations": (8, 8, 8)}, "four heights"),
        (LATE, {"foundations": (8, 8, 8, 14)}, "four heights"),
        (LATE, {"foundations": (8, 8, 8, 8.5)}, "four heights"),
        (LATE, {"foundations": (8, 8, 8, "8")}, "four heights"),
        (LATE, {"foundations": (8, 8, 8, 9)}, "more than once: 9S"),
        (LATE, {"waste": ["KH"]}, "missing: 9S"),
        (LATE, {"waste": ["KH", "9X"]}, "'9X' is not a card"),
        (LATE, {"pass_number": 0}, "no pass 0"),
        (LATE, {"pass_number": 1.5}, "no pass 1.5"),
        (LATE, {"pass_number": 4, "rules": Rules(1, 3)}, "no pass 4 in Draw 1, three passes"),
        (START, {"face_up": ((), *START.face_up[1:]), "waste": ["7D"]}, "25 cards in the stock"),
        (LATE, {"face_down": [[], [], [], ["9H", "9D"], [], [], []]}, "4 ends in a face-down card"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(start, change, message):
    with pytest.raises(Unreadable, match=message):
        replace(start, **change)


def test_a_column_must_be_a_run_on_at_most_six_cards():
    with pytest.raises(Unreadable, match="column 1 is no run: Q♠ cannot go on K♠"):
        position("KS QS", home="KC KD KH JS")
    with pytest.raises(Unreadable, match="column 1 has 7 cards face down"):
        position("6S 7S 8S 9S TS JS QS | KS", home="KC KD KH 5S")


@pytest.mark.parametrize("rules", [3, 0, "draw 3", {"draw": 3}])
def test_rules_must_be_rules(rules):
    with pytest.raises(TypeError, match=r"such as Rules\(draw=3\)"):
        Game(Deal.numbered(1), rules)


def test_a_position_prints_as_the_table():
    assert str(LATE).splitlines() == [
        "stock 4   waste 9♠   home 8♣ 8♦ 8♥ 8♠",
        "  1   2   3   4   5   6   7",
        " K♠  K♣  ##      ## 10♣",
        " Q♥  Q♦  J♠      Q♠",
        " J♣     10♥      J♥",
        "10♦      9♣",
    ]
    assert repr(LATE) == "<Position: Draw 1, 32 home, 2 face down>"


def test_is_safe_takes_a_card_as_text():
    start = Deal.numbered(815).position()
    assert (start.is_safe("AD"), start.view.is_safe("9D")) == (True, False)
