import io
import json
import random
import re
import sys
from itertools import count, islice

import pytest

from porch_widget import Table
from porch_widget.formats import FORMATS, read_deal, read_deals, read_game, write_deal
from porch_widget.formats.entries import LIMIT
from porch_widget.klondike import Deal, Rules, Unreadable
from tests.support import known_files, random_game

pytestmark = pytest.mark.filterwarnings("ignore:52 cards are read by rows")

DEAL, OTHER = Deal.numbered(7), Deal.numbered(8)
CODES = str(DEAL).split()
DIGITS, PYSOL, JSON = (write_deal(DEAL, name) for name in ("digits", "pysol", "solvitaire"))


def wrapped(items, width, between=" "):
    return "\n".join(between.join(items[at : at + width]) for at in range(0, len(items), width))


def as_spreadsheet(text, separator):
    rows = [["A title"], [], *(line.split() for line in text.splitlines()), []]
    width = max(map(len, rows))
    cells = ([f'"{cell}"' for cell in row] + [""] * (width - len(row)) for row in rows)
    return "\r\n".join(map(separator.join, cells))


@pytest.mark.parametrize("name", FORMATS)
def test_what_is_written_reads_back(name):
    deals = [Deal.numbered(number) for number in range(1, 41)]
    assert [read_deal(write_deal(deal, name)) for deal in deals] == deals
    assert list(read_deals("\n".join(write_deal(deal, name) for deal in deals))) == deals


def test_each_format_puts_the_cards_where_its_program_expects_them():
    ordered = Deal(rank + suit for suit in "CDHS" for rank in "A23456789TJQK")
    assert write_deal(ordered, "digits").startswith("011021031")
    assert write_deal(ordered, "digits").endswith("124134")
    talon, first, second = write_deal(ordered, "pysol").splitlines()[:3]
    assert (talon[:12], first, second) == ("Talon: 3H 4H", "AC", "<2C> 8C")
    fields = json.loads(write_deal(ordered, "solvitaire"))
    assert fields["tableau piles"][3] == ["4c", "10c", "2d", "6D"]
    assert fields["stock"][-2:] == ["4H", "3H"]


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="'pysol' or 'solvitaire'"):
        write_deal(DEAL, "xml")


SPELLINGS = {
    "lower case and tens": str(DEAL).lower().replace("t", "10"),
    "symbols": " ".join(f"{card}\ufe0f" for card in DEAL.cards),
    "outline symbols, spaced": " ".join(f"{c.code[0]} {'♧♢♡♤'[c.suit]}" for c in DEAL.cards),
    "a title with a card's name in it": "As dealt on Monday\n\n" + wrapped(CODES, 13, ", "),
    "a card a line": "\n".join(CODES),
    "old Mac line ends": "\r".join(CODES),
    "run together": "".join(CODES),
    "a Python list": repr(CODES),
    "its own repr": repr(Deal(CODES)),
    "a label": "Deal 7: " + wrapped(CODES, 10),
    "comments": "# mine\n" + wrapped(CODES, 26).replace("\n", "  # half\n"),
    "other cells": "id,cards,won\n12," + str(DEAL) + ",yes",
    "a terminal's colours": " ".join(f"\x1b[31m{code}\x1b[0m" for code in CODES),
    "no-break spaces": "\xa0".join(CODES),
    "digits, wrapped": wrapped(DIGITS, 76, ""),
    "digits, spaced": wrapped(DIGITS, 3, "").replace("\n", " "),
    "digits, kept as text in a cell": f'="{DIGITS}"',
    "a board with tens": PYSOL.replace("T", "10").replace("10alon", "Talon"),
    "a board with no marks": PYSOL.replace("<", "").replace(">", ""),
    "a board with colons": "Foundations: H-0 C-0 D-0 S-0\n" + PYSOL.replace("\n", "\n: "),
    "a board in a spreadsheet": as_spreadsheet(PYSOL, ";"),
    "cards in a spreadsheet": as_spreadsheet(wrapped(CODES, 13), "\t"),
    "indented JSON": json.dumps(json.loads(JSON), indent=2),
    "JSON in capitals": JSON.upper(),
    "JSON with empty piles": JSON[:-1] + ', "waste": [], "foundation": [[], [], [], []]}',
    "a number": " 7\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_deal_is_read_however_it_is_spelled(spelling):
    assert read_deal(SPELLINGS[spelling]) == DEAL


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_is_read_however_it_was_saved(tmp_path, name, encoding):
    path = tmp_path / "deal"
    mark = "\ufeff" * encoding.endswith(("-le", "-be"))
    text = f"{mark}Donne préférée\n{write_deal(DEAL, name)}\n"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_deal(path) == read_deal(path.read_bytes()) == DEAL


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_by_name(encoding):
    with pytest.raises(Unreadable, match="UTF-16 with no mark"):
        read_deal(write_deal(DEAL).encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("between", [" ", ",", "\N{NO-BREAK SPACE}"])
def test_suit_signs_are_not_taken_for_another_encoding(encoding, between):
    for deal in map(Deal.numbered, range(1, 20)):
        assert read_deal(between.join(map(str, deal.cards)).encode(encoding)) == deal


def test_digits_that_lost_their_leading_zero_are_read():
    deal = next(deal for deal in map(Deal.numbered, count(1)) if deal.cards[0].rank < 10)
    assert read_deal(str(int(write_deal(deal, "digits")))) == deal


def test_a_number_keeps_its_number():
    assert read_deal("815").number == read_deal(815).number == 815


def test_a_green_felt_number_gives_that_game():
    deal = read_deal("greenfelt:815")
    assert (str(deal)[:11], str(deal)[-5:], deal.number) == ("JD TD 8S 3S", "9C 6D", None)
    assert read_deal("Green Felt: 815") == deal


def test_a_string_is_never_taken_for_a_file_name(tmp_path):
    path = tmp_path / "deal.txt"
    path.write_text(str(DEAL), encoding="utf-8")
    with pytest.raises(Unreadable, match="there is no deal in"):
        read_deal(str(path))


def test_boards_from_pysol_cards_are_laid_out_as_printed():
    from pysol_cards.cards import CardRenderer
    from pysol_cards.deal_game import Game
    from pysol_cards.random_base import RandomBase

    for number in range(1, 20):
        boards = [
            Game("klondike", number, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(t))
            for t in (True, False)
        ]
        assert {write_deal(read_deal(board), "pysol") for board in boards} == {boards[0].strip()}


# Later Pythons may read this far down, and then the cause is the missing piles.
TOO_DEEP = "nested too deeply" if sys.version_info < (3, 12) else "JSON"
FAULTS = [
    ("", "the text is empty"),
    ("hello there", "no deal in 'hello there'"),
    (" ".join(CODES[:-1]), f"line 1: 51 cards, not 52; missing: {CODES[-1]}"),
    (f"{DEAL} AS", "53 cards, not 52; more than once: AS"),
    ("Title\n" + wrapped([*CODES[:14], "1X", *CODES[15:]], 13), "line 3, card 2: '1X' is not"),
    ("\n".join([*CODES[:9], "11H", *CODES[10:]]), "line 10, card 1: '11H'"),
    (DIGITS[:93], "31 cards, not 52; missing: "),
    (DIGITS[:100], "100 digits, not 156"),
    (DIGITS[:3] + "145" + DIGITS[6:], "card 2, 145, is not a rank"),
    (DIGITS[:9] + "O" + DIGITS[10:], "'O', at place 10, is not a digit"),
    (f"{DIGITS[:70]} is where it was torn\n2121", "lines 1 to 2: 'i', at place 71"),
    ("1.12102E+155", "a spreadsheet has rounded"),
    (PYSOL.rpartition("\n")[0], "lines 1 to 7: 6 columns, not 7"),
    (PYSOL + " AS", "column 7 has 8 cards"),
    (PYSOL.replace("<", "", 1).replace(">", "", 1), "line 3: in a new deal"),
    (PYSOL.replace("Talon: ", "").replace("<", "").replace(">", ""), "look like the seven columns"),
    (JSON[:90], "the JSON is cut short"),
    (JSON.replace(",", ";", 1), "line 1, character 26: the JSON is damaged"),
    ('{"deal": 1}', 'no "tableau piles"'),
    ('{"tableau piles": 7}', "must be a list"),
    ('{"tableau piles": [[1], [], [], [], [], [], []]}', "column 1: each card must be a string"),
    (JSON[:-1] + ', "stock": []}', "gives 'stock' twice"),
    ('{"a":' + "[" * 20_000 + "]" * 20_000 + "}", TOO_DEEP),
    ("0", "from 1 to 2147483647"),
    ("-5", "from 1 to 2147483647"),
    ("2147483648", "from 1 to 2147483647"),
    ("1 2 3", "a deal number is a whole number"),
    ("greenfelt:x", "not 'x'"),
    (f"{DEAL}\n{OTHER}", "a second is on line 2"),
    (b"PK\x03\x04\x14\x00", "save it as CSV"),
    (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "binary data"),
    (None, "expected text, bytes or a Path"),
    (True, "whole number"),
]


@pytest.mark.parametrize(("source", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_fault_is_refused_with_its_cause_and_place(source, cause):
    with pytest.raises(Unreadable) as refusal:
        read_deal(source)
    assert cause in str(refusal.value)


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(Unreadable, match=r"cannot read .*absent"):
        read_deal(tmp_path / "absent")


class Endless(io.RawIOBase):
    def __init__(self, text):
        self.text, self.served = text.encode(), 0

    def read(self, size):
        self.served += len(self.text)
        return self.text


@pytest.mark.parametrize("text", ["AS ", "\n", "a title\n", '{"a":\n'])
def test_input_past_the_limit_is_refused_without_being_read_on(text):
    stream = Endless(text * 100)
    with pytest.raises(Unreadable, match="limit of 65,536 characters"):
        read_deal(stream)
    assert stream.served < 2 * LIMIT


def test_deals_are_read_only_as_they_are_asked_for():
    stream = Endless(f"{DEAL}\n")
    assert list(islice(read_deals(stream), 1000)) == [DEAL] * 1000
    assert stream.served == 1000 * len(stream.text)


def test_a_file_may_mix_the_formats():
    parts = [
        "My deals",
        PYSOL,
        str(OTHER),
        "",
        "7",
        "And more",
        DIGITS,
        f"[{JSON},",
        f"{JSON}]",
        "8",
    ]
    assert list(read_deals("\n".join(parts))) == [DEAL, OTHER, DEAL, DEAL, DEAL, DEAL, OTHER]


def test_a_short_deal_does_not_borrow_cards_from_the_next():
    deals = read_deals(f"{DEAL}\n{str(DEAL)[3:]}\n{OTHER}")
    assert next(deals) == DEAL
    with pytest.raises(Unreadable, match="line 2: 51 cards"):
        next(deals)
    assert next(deals) == OTHER


def mutated(data, chance):
    scraps = [b"\n", b" ", b"{", b"}", b"[", b"]", b'"', b"0", b"<", b":", b"\xff", "²٣ß♥".encode()]
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        scrap = chance.choice([b"", b"", chance.randbytes(2), data[at : at + 9], *scraps])
        data = data[:at] + scrap + data[at + chance.choice([0, 0, 1, 3, 40]) :]
    return data


@pytest.mark.parametrize("rounds", [3000, pytest.param(100_000, marks=pytest.mark.slow)])
@pytest.mark.filterwarnings("ignore:line")
def test_any_input_gives_a_deal_or_the_one_kind_of_error(rounds):
    chance = random.Random(rounds)
    samples = [*SPELLINGS.values(), JSON, PYSOL, DIGITS, "greenfelt:815"]
    refused = 0
    for _ in range(rounds):
        text = chance.choice(samples)
        data = mutated(text.encode(chance.choice(["utf-8"] * 5 + ["utf-16"])), chance)
        try:
            deal = read_deal(chance.choice([data, data.decode("utf-8", "surrogateescape")]))
        except Unreadable as error:
            refused += 1
            assert str(error).isprintable()
        else:
            # Damage can leave a lone number, which is a deal. It must never give other cards.
            assert deal == DEAL or deal.number or "greenfelt" in text, data
    assert rounds / 2 < refused < rounds


def test_every_spelling_of_green_felts_815_gives_its_cards():
    deal = read_deal("greenfelt:815")
    spellings = [*(write_deal(deal, name) for name in FORMATS), *known_files("formats/good/*")]
    assert set(map(read_deal, spellings)) == {deal}


@pytest.mark.parametrize(
    ("text", "known", "cause"),
    [
        (" ".join(CODES[:31]), "31-cards.txt", "31 cards, not 52; missing: "),
        (" ".join(CODES).replace("JH", "JD"), "card-twice.txt", "more than once: JD"),
        (JSON[: len(JSON) // 2], "cut-short.json", "cut short"),
        (" ".join([*CODES[:9], "1X", *CODES[10:]]), "no-such-card.txt", "card 10: '1X'"),
        ("\n".join(PYSOL.splitlines()[:7]), "six-columns.txt", "6 columns, not 7"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_file_is_refused(text, known, cause):
    for source in (text, *known_files(f"formats/bad/{known}")):
        with pytest.raises(Unreadable, match=cause):
            read_deal(source)


def test_only_a_deal_is_written():
    with pytest.raises(TypeError, match="A Deal is needed"):
        write_deal(DEAL.position())


def test_a_board_may_give_its_stock_between_arrows():
    talon, rest = PYSOL.split("\n", 1)
    assert read_deal(f"{talon.replace(':', ': ==>')} <==\n{rest}") == DEAL
    with pytest.raises(Unreadable, match="before ==> are in the waste"):
        read_deal(f"{talon[:9]} ==>{talon[9:]} <==\n{rest}")


def test_solvitaire_may_number_every_rank_and_leave_a_pile_blank():
    text = JSON[:-1] + ', "waste": "", "foundations": ""}'
    for letter, number in zip("AJQK", (1, 11, 12, 13), strict=True):
        text = re.sub(f'(?i)"{letter}(?=[cdhs]")', f'"{number}', text)
    assert '"13' in text
    assert read_deal(text) == DEAL


def test_a_green_felt_address_gives_its_game():
    deal = read_deal("greenfelt:815")
    assert read_deal("try <https://greenfelt.net/klondike?game=815>") == deal
    game = read_game("www.greenfelt.net/klondike3?x=1&game=815", Rules(passes=3))
    assert (game.deal, game.rules) == (deal, Rules(3, 3))
    for address, cause in [("freecell?game=1", "not our Klondike"), ("klondike", "which game")]:
        with pytest.raises(Unreadable, match=cause):
            read_deal(f"https://greenfelt.net/{address}")


START = DEAL.position()
PILES = [
    [c.code for c in (*down, *up)] for down, up in zip(START.face_down, START.face_up, strict=True)
]
STOCK = CODES[28:]


@pytest.mark.parametrize("groups", [[*PILES, STOCK], [STOCK, *PILES]])
@pytest.mark.parametrize(
    "spell",
    [
        json.dumps,
        lambda groups: json.dumps(groups, indent=1),
        lambda groups: " ".join(f"({' '.join(group)})" for group in groups),
        *(
            lambda groups, gap=gap: gap.join(map(" ".join, groups))
            for gap in ("\n", " | ", "; ", ",", "\t", "  ")
        ),
        lambda groups: "\n\n".join(map("\n".join, groups)),
    ],
)
def test_cards_grouped_as_columns_are_read_only_when_that_format_is_named(groups, spell):
    with pytest.raises(Unreadable, match="look like the seven columns"):
        read_deal(spell(groups))
    assert read_deal(spell(groups), format="columns") == DEAL


def test_minimal_klondikes_order_is_read_when_it_is_named():
    text = " ".join(code for pile in [*PILES, STOCK[::-1]] for code in pile)
    for reader in (read_deal, read_game, lambda cards: Table(deal=cards)):
        with pytest.warns(UserWarning, match='format="minimalklondike"'):
            reader(text)
    remarks = []
    assert read_deal(text, format="cards", remark=remarks.append) != DEAL
    assert remarks == []
    assert list(read_deals(f"{text}\n8\n{DIGITS}", format="minimalklondike")) == [DEAL, OTHER, DEAL]
    with pytest.raises(ValueError, match="'minimalklondike'"):
        read_deal(text, format="xml")


def test_records_stand_for_their_deals_even_when_wrapped_or_cut_short():
    record = random_game(7, moves=200).record
    deals = read_deals(f"Ada: {record}\n{wrapped(record, 30, '')} thanks\n{record[:60]}\n8")
    assert [next(deals), next(deals)] == [DEAL, DEAL]
    with pytest.raises(Unreadable, match="cut short"):
        next(deals)
    assert list(deals) == [OTHER]


def test_a_pipe_that_cuts_a_suit_sign_in_two_is_read_whole():
    data = f"{' '.join(map(str, DEAL.cards))}\n".encode() * 3

    class Pipe(io.BytesIO):
        def read1(self, _):
            return super().read1(cut)

    for cut in range(1, 30):  # noqa: B007
        assert list(read_deals(Pipe(data))) == [DEAL] * 3
