import random

import pytest

from porch_widget.formats import read_deal, read_deals, read_paste, write_deal
from porch_widget.formats.entries import entries_of
from porch_widget.klondike import Deal, Rules, Unreadable
from tests.support import random_game

pytestmark = pytest.mark.filterwarnings("ignore:52 cards are read by rows")

NUMBERS = [4321, 7, 90]
CARDS = str(Deal.numbered(5))
LINES = [
    "{}",
    "{} (hard one)",
    "{} [won in 112]",
    "{},tricky",
    '"{}";"tricky, long"',
    "{}\tgentle",
    "{} hard",
    "{} - for Monday",
    "{}: the long one",
    "{}  # again",
    "Deal {n}: {}",
    "Game {n}: {}",
    "Week {n} - {} (hard)",
    "Deal {n} (hard): {}",
    "Deal: {}",
    "Monday's deal: {}",
    "Tricky: {}",
    "Deal {}",
    "deal #{}, tricky",
    "{n}. {}",
    "{n}) Deal {}",
    "{n}: {}",
    "- {}",
    "• {} (hard)",
    '"Deal {n}: {}",,',
]


def read(text):
    remarks = []
    return [deal.number for deal in read_deals(text, remark=remarks.append)], remarks


def listed(line):
    return "\n".join(line.format(number, n=n) for n, number in enumerate(NUMBERS, 1))


@pytest.mark.parametrize("line", LINES)
def test_a_number_is_read_with_its_label_or_note(line):
    assert read(f"Homework\n\n{listed(line)}") == (NUMBERS, [])


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("deal,grade,moves", "{},hard,112"),
        ("number;Deal;who", "{n};{};Ada"),
        ('"name","deal number"', '"Lovelace, Ada","{}"'),
        ("note\tdeal", "\t{}"),
        ("id,deal", "{n},{}"),
        ("id,deal", "{n},{}.0"),
        ("id,deal", "{n},Deal {}"),
    ],
)
def test_a_heading_says_which_cell_is_the_deal(headings, row):
    assert read(f"{headings}\n{listed(row)}") == (NUMBERS, [])


@pytest.mark.parametrize("row", ["Total,3,", '"Grand total:",4418,', ",3,count", "Average,1472,"])
def test_a_row_that_sums_up_the_others_is_no_deal(row):
    numbers, (remark,) = read(f"student,deal,grade\n{listed('Sumi,{},Average')}\n{row}")
    assert (numbers, remark[:6]) == (NUMBERS, "line 5")


def test_a_row_with_no_number_under_the_heading_is_not_passed_by():
    assert "line 2" in read("deal,moves\n,112\n7,90")[1][0]
    with pytest.raises(Unreadable, match=r"line 2: .* not 'n/a'"):
        read("deal,grade\nn/a,hard\n7,hard")


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "#VALUE!"])
def test_a_spreadsheets_error_is_no_comment(error):
    with pytest.raises(Unreadable, match="line 2: a deal number"):
        read(f"deal,grade\n{error},hard\n7,hard")
    assert read(f"note,deal\n{error},7") == ([7], [])
    numbers, (remark,) = read(f"7\n{error}\n90")
    assert (numbers, error in remark) == ([7, 90], True)


def test_labelled_numbers_are_deals_only_where_there_are_no_others():
    numbers, (remark,) = read(listed("Ada: {}"))
    assert (numbers, "is read as a deal" in remark) == (NUMBERS, True)
    numbers, (remark,) = read("Draw: 3\n815")
    assert (numbers, "line 1, 'Draw: 3', is taken for a title" in remark) == ([815], True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Game: 77", "Klondike-Solver's own"),
        ("12 is the worst", "may be a deal or a title"),
        ("12,hard,99", "whole number"),
        ("Deal 2 (77)", "either number"),
        ("2 [77]", "either number"),
    ],
)
def test_a_line_that_cannot_be_told_is_refused_and_the_next_is_read(line, cause):
    deals = read_deals(f"1\n{line}\n3")
    assert next(deals).number == 1
    with pytest.raises(Unreadable, match=f"line 2: .*{cause}"):
        next(deals)
    assert next(deals).number == 3


def test_a_title_with_a_number_is_no_second_deal():
    assert read_deal(f"My 3rd try at game 815\n{CARDS}") == Deal.numbered(5)
    with pytest.warns(UserWarning, match="'Deal 5', is taken for a title"):
        assert read_deal(f"Deal 5\n{CARDS}") == Deal.numbered(5)
    on_titles, on_order = read(f"Deal 5\n{CARDS}\n" * 30)[1]
    assert ("for a title" in on_titles, "by rows" in on_order) == (True, True)


def test_among_numbers_no_line_with_one_is_dropped_without_a_word():
    chance = random.Random(1)
    shapes = [*LINES, "#{}", "Ada: {}", "{} or so", "try {} next", "Game: {}", "{} {n}"]
    for _ in range(500):
        lines = [chance.choice(shapes).format(100 + n, n=n) for n in range(1, 6)]
        said = []
        for entry in entries_of("\n".join([*lines, "9"]), said.append):
            try:
                said.append(f"line {entry.read().number - 100}:")
            except Unreadable as error:
                said.append(str(error))
        assert {f"line {n}" for n in range(1, 6)} <= {words[:6] for words in said}, lines


def test_a_paste_may_be_a_record_or_a_deal():
    game = random_game(3)
    assert read_paste(f"Ada: {game.record}, thanks").moves == game.moves
    for text in (" 815\n", "#815", "Deal 815"):
        pasted = read_paste(text, Rules(draw=3))
        assert (pasted.deal.number, pasted.rules.draw) == (815, 3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "The box is empty. Paste a game record"),
        ("hello", "That is not a game or a deal. Paste"),
        ("1\n2", "There is more than one deal here."),
        ("0", "That deal cannot be read. A deal number is a whole number"),
        (CARDS[3:], "That deal cannot be read. 51 cards, not 52"),
        ("http://127.0.0.1:8866/?deal=815", "That is a link"),
        ("x" * 200_000, "That is too long"),
        (random_game(3).record[:40], "This record is cut short"),
    ],
    ids=range(8),
)
def test_a_paste_is_refused_in_a_players_words(text, words):
    with pytest.raises(Unreadable) as refusal:
        read_paste(text)
    assert str(refusal.value).startswith(words)
    assert not any(jargon in str(refusal.value) for jargon in ("read_", "PySol", "line 1"))


@pytest.mark.parametrize("numbers", [NUMBERS, [2_000_000_001, 1_999_999_999, 123_456_789]])
def test_a_printed_list_is_read(numbers):
    assert read(str(numbers)) == (numbers, [])
    for text in (str(numbers)[1:-1], f"gentle: {numbers}"):
        found, (remark,) = read(text)
        assert (found, "a deal for each number" in remark) == (numbers, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("7 (or 8)\n90", "line 1, '7 (or 8)', is read as deal 7 alone"),
        ("7\n90, 91 if you can", "is read as deal 90 alone"),
        ("7 (Draw 3)\n90 (Draw 3)", "gives rules"),
        ("deal;passes\n7;1\n90;1", "gives rules"),
        ("7\n90 (Green Felt)", "greenfelt:815"),
        ("From Green Felt\n7\n90", "greenfelt:815"),
        ("7\ntoday\n90", "'today', is taken for a title"),
        ("8F\n7\n90", "'8F', is taken for a title"),
    ],
)
def test_what_a_list_says_besides_its_deals_gets_a_remark(text, words):
    numbers, (remark,) = read(text)
    assert (numbers, words in remark) == ([7, 90], True)


def test_a_markdown_table_is_read():
    assert read("| Deal | Who |\n| :-- | --- |\n" + listed("| {} | Ada |")) == (NUMBERS, [])


def test_a_boards_talon_may_come_last():
    talon, columns = write_deal(Deal.numbered(5), "pysol").split("\n", 1)
    assert list(read_deals(f"{columns}\n\n{talon}\n" * 2)) == [Deal.numbered(5)] * 2
