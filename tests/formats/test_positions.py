"""Tables whose hidden cards are not known, as they are printed and as people type them."""

from dataclasses import replace

import pytest

from porch_widget import Deal, Game, Rules, coach, hint, judge, read_position
from porch_widget.klondike import Card, Memory, Unreadable
from porch_widget.klondike.rules import EVERY_RULES
from tests.support import cards, random_game

NEW = "7H 8S KD 2C 10H AS QD"
NEW_COLUMNS = [["??"] * hidden + [card] for hidden, card in enumerate(NEW.split())]
NEW_ROWS = [
    [column[row] if row < len(column) else "" for column in NEW_COLUMNS] for row in range(7)
]
UNDER_WAY = """Draw 3
stock 17
waste 4C 9D 3H
home AS 2D
1: -
2: ?? 8S 7H
3: ?? ?? KD
4: 3 down 2C
5: ## ## ## ## 10H
6: xx xx xx xx 5S
7: ?? ?? ?? ?? ?? ?? QD
"""


def games():
    every = [*EVERY_RULES, Rules(1, None, "windows"), Rules(3, 3, "vegas")]
    return [random_game(seed, rules, 7 * seed) for rules in every for seed in range(1, 25)]


def as_a_photograph(view):
    return replace(view, idle_passes=0, passed_a_card=False, played_this_pass=bool(view.waste))


def test_a_printed_memory_reads_back_as_itself():
    played = games()
    assert all(read_position(str(game.memory)) == game.memory for game in played)
    assert {bool(game.view.idle_passes) for game in played} == {True, False}


def test_a_printed_game_or_view_gives_all_that_shows():
    for game in games():
        shown = Memory.of_view(as_a_photograph(game.view))
        assert read_position(str(game)) == shown
        view = shown.view if game.rules.passes else replace(shown.view, pass_number=1)
        assert read_position(str(game.view), Rules(scoring=game.rules.scoring)).view == view


@pytest.mark.parametrize(
    "text",
    [
        "7♥, 8♠, K♦, 2♣, 10♥, A♠, Q♦.",
        "7h8skd2cthasqd",
        f"## My deal of today\n\n{NEW.lower()}\n\nThank you",
        NEW.replace(" ", "\r\n").encode("utf-16"),
        "\n".join(map(" ".join, NEW_COLUMNS)),
        "/".join(map(",".join, NEW_COLUMNS)).replace("??", "xx"),
        "\n".join(f"Column {n}: {' '.join(one)}" for n, one in enumerate(NEW_COLUMNS, 1)),
        "\n".join(" ".join(filter(None, row)) for row in NEW_ROWS),
        "\n".join(" ".join(f"{cell:<3}" for cell in row) for row in NEW_ROWS),
        "\n".join(" ".join(cell or "-" for cell in row) for row in NEW_ROWS),
        "\n".join(map("\t".join, NEW_ROWS)),
        "\n".join(map(";".join, [list("1234567"), *NEW_ROWS])),
        "\n".join(f"| {' | '.join(row)} |" for row in [list("1234567"), ["---"] * 7, *NEW_ROWS]),
    ],
)
def test_a_new_deal_is_the_same_however_it_is_typed(text):
    memory = read_position(text)
    assert memory.view.face_up == tuple((card,) for card in cards(NEW))
    assert (memory.view.face_down, memory.stock) == (tuple(range(7)), (None,) * 24)
    assert memory == read_position(NEW)


def test_a_game_under_way_has_its_piles_and_what_is_not_listed_is_under_the_waste():
    memory = read_position(UNDER_WAY.replace("stock 17", "stock 16"))
    assert (memory.view.rules, memory.view.foundations) == (Rules(3), (0, 2, 0, 1))
    assert memory.view.face_down == (0, 1, 2, 3, 4, 4, 6)
    assert memory.waste == (None, None, None, *cards("4C 9D 3H"))
    known = read_position(UNDER_WAY.replace("stock 17", "stock: ?? JC"))
    assert known.stock == (None, Card("JC"), *[None] * 17)


@pytest.mark.parametrize(
    ("line", "rules", "pass_number"),
    [
        *((line, Rules(3), 1) for line in ("Draw: 3", "Draw three", "# turn 3", "3 card draw")),
        *((line, Rules(), 2) for line in ("pass: 2", "Second pass")),
        ("Passes: 3; scoring: Windows", Rules(1, 3, "windows"), 1),
        ("Deck: 24 cards left\nDiscard pile: -", Rules(), 1),
    ],
)
def test_the_rules_are_read_as_people_say_them(line, rules, pass_number):
    view = read_position(f"{NEW}\n{line}").view
    assert (view.rules, view.pass_number) == (rules, pass_number)


@pytest.mark.parametrize("line", ["redeals: 2", "talon: 20", "I draw by 3", "last pass"])
def test_a_rule_that_is_not_understood_is_never_passed_over(line):
    with pytest.raises(Unreadable, match=r"line 2: .* is not understood"):
        read_position(f"{NEW}\n{line}")


def test_given_rules_hold_as_far_as_the_text_has_none():
    assert read_position(UNDER_WAY, Rules(1, 3, "vegas")).view.rules == Rules(3, 3, "vegas")


def test_a_row_that_is_not_lined_up_goes_where_its_cards_fit():
    rows = "\n".join(" ".join(filter(None, row)) for row in NEW_ROWS)
    memory = read_position(rows.replace("KD ??", "7D KD ??"))
    assert memory.view.face_up[1] == cards("8S 7D")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("KD", "8S", "8♠ is given twice"),
        ("KD", "AD", "A♦ is on the table, but its suit is home up to 2♦"),
        ("KD", "KX", "line 7: 'KX' is not a card"),
        ("7H", "7C", "column 2 is no run: 7♣ cannot go on 8♠: the colours must alternate"),
        ("?? KD", "?? ??", "the top card of column 3 is not named"),
        ("?? ?? KD", "?? 6D ?? KD", "column 3 has an unknown card on a named one"),
        ("?? 8S 7H", "?? ?? ?? 8S", "22 cards are face down"),
        ("1: -\n", "", "column 1 is missing"),
        ("1: -", "2: -", "line 6: column 2 is given twice"),
        ("stock 17", "stock 24", "these are 57 cards, not 52"),
        ("3H", "??", "the top card of the waste is not named"),
        ("Draw 3", "Draw 2", "draw must be 1 or 3"),
        ("Draw 3", "pass 4 of 3", "there is no pass 4"),
        ("home AS 2D", "home AS\nhome 2D", "the home is given twice"),
        ("home AS 2D", "", "hold 24 at most"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(Unreadable, match=cause):
        read_position(UNDER_WAY.replace(old, new))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "there are no columns"),
        ("7H 8S KD", "line 1: a table has 7 columns"),
        ("?? " * 40_000, "longer than the limit"),
        ("7H\n" * 300, "at most 200 lines"),
    ],
)
def test_what_is_no_table_is_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_position(text)


@pytest.mark.parametrize("draw", [1, 3])
def test_a_typed_position_gets_the_advice_of_its_game(draw):
    game = random_game(815, Rules(draw), 30)
    memory, move = read_position(str(game.memory)), game.legal_moves()[0]
    assert hint(memory) == hint(game.view)
    assert coach(memory, 16) == coach(game, 16)
    assert judge(memory, move, 16).text == judge(game, move, 16).text


def test_a_record_gives_no_hidden_card():
    game = Game(Deal.numbered(815))
    assert read_position(game.record) == game.memory
