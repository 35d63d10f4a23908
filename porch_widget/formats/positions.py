"""Reading a table of which only some cards are known."""

import re
from dataclasses import replace
from textwrap import dedent
from typing import Any

from ..klondike import COLUMNS, DECK, Memory, Rules, Suit, Unreadable
from ..klondike.errors import quoted
from ..klondike.memory import A_CARD_WENT_BY, IDLE_PASSES, MOVED_THIS_PASS
from ..klondike.record_reader import MOST_CHARACTERS, has_record, read_record
from ..klondike.sketch import Cards, Sketch
from ..text import afresh, listed, tr, tr_plural, unstopped
from .columns import require_seven
from .tableau import UNKNOWN, WORD, Row, cards_in, columns_of
from .text import Source, whole_text
from .words import CARD, at, line_number, plain

_MOST_LINES = 200
_FACT = re.compile(
    r"\b(?:draw|turn)[ :=-]{0,3}(?P<draw>\d{1,9}|one|three)\b(?: cards?\b)?"
    r"|\b(?P<cards>[13]|one|three)[ -]card(?: draw)?\b"
    rf"|\b{IDLE_PASSES} (?P<idle>\d{{1,9}})"
    rf"|\b(?P<moved>a|no) {MOVED_THIS_PASS}"
    rf"|\b(?P<went_by>{A_CARD_WENT_BY})"
    r"|\bpass[ :=]{1,3}(?P<pass>\d{1,9})(?: of (?P<limit>\d{1,9}))?"
    r"|\b(?P<nth>first|second|third) pass\b"
    r"|\b(?P<passes>one|three|unlimited|[13]) pass(?:es)?\b(?! \d)"
    r"|\bpasses[ :=]{1,3}(?P<most>one|three|unlimited|\d{1,9})\b"
    r"|\b(?P<scoring>vegas|windows(?= scoring)|(?<=scoring: )windows)(?: scoring)?",
    re.IGNORECASE,
)
_SAME_FACTS = {"cards": "draw", "nth": "pass", "passes": "limit", "most": "limit"}
_NUMBERS = {"one": "1", "three": "3", "first": "1", "second": "2", "third": "3"}
_SETTING = re.compile(
    r"\b(draws?|turns?|pass(es)?|redeals?|deck|stock|talon|waste)\b", re.IGNORECASE
)
_AMOUNT = re.compile(r"\d|\b(one|two|three|once|twice|last)\b", re.IGNORECASE)
_PILE = re.compile(r"\b(stock|deck|waste|discards?|home|foundations?)\b", re.IGNORECASE)
_PILES = {"stock": "stock", "deck": "stock", "waste": "waste", "disca": "waste"}
_GIVEN_TWICE = {
    "stock": tr("the stock is given twice"),
    "waste": tr("the waste is given twice"),
    "home": tr("the home is given twice"),
}
_FILLERS = ("pile", "piles", "card", "cards", "left")
_COLUMN = re.compile(r"""[\s"|]*(?:col(?:umn)?\.? ?)?([1-7])(?:[\s:.),;|"]+|$)""", re.IGNORECASE)
_SO_MANY_DOWN = re.compile(r"\b(\d\d?) (?:(?:face[ -])?down|hidden)\b", re.IGNORECASE)
_COMMENT = re.compile(rf"\s*(# |#+ (?!(xx?|{CARD.pattern})\b)[a-z])", re.IGNORECASE)
_LIKE_A_CARD = re.compile(r"\b(?:\d\d?[A-Za-z]|[AJQKT][A-Z])\b")
_WHOLE_CARD = re.compile(rf"(?<![a-z])(?:{CARD.pattern})+(?![a-z])", CARD.flags)


def read_position(text: Source, rules: Rules | None = None) -> Memory:
    """The `Memory` of a table whose hidden cards are not known. Else raises `Unreadable`.

    Args:
        text: Or bytes, a `Path` or an open file: a printed game, view or memory; the seven cards
            of a new deal; or a table by rows or by columns, with ??, ## or xx for what is unknown.
        rules: They hold as far as the text does not give its own.
    """
    text = whole_text(text, MOST_CHARACTERS)
    return read_record(text).memory if has_record(text) else read_sketch(text, rules).memory()


def is_position(text: str) -> bool:
    """Whether the text is meant for a table with hidden cards, and not for a whole deal."""
    if len(text) > MOST_CHARACTERS or has_record(text):
        return False
    words = WORD.findall(plain(text))
    cards = sum(bool(CARD.fullmatch(word)) for word in words)
    is_marked = any(word.lower() in ("??", "##", "xx", "down", "hidden", "home") for word in words)
    return cards == COLUMNS or (is_marked and 0 < cards < len(DECK))


def read_sketch(text: str, rules: Rules | None = None) -> Sketch:
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules must be Rules, such as Rules(draw=3), not {quoted(rules)}.")
    lines = dedent(whole_text(text, MOST_CHARACTERS)).split("\n")
    if len(lines) > _MOST_LINES:
        raise Unreadable(
            tr_plural(
                "a position has at most {count} line",
                "a position has at most {count} lines",
                _MOST_LINES,
            )
        )
    table = _Table()
    for number, line in enumerate(lines, 1):
        # A slash lets a table go on one line, as in a link. A bar keeps `plain` off the indent.
        for part in re.split(" ?/ ?", plain(f"|{line}")[1:]):
            with at(line_number(number)):
                table.read(number, part)
    return table.sketch(rules or Rules())


class _Table:
    def __init__(self) -> None:
        self._facts: dict[str, str] = {}
        self._piles: dict[str, tuple[int | None, Cards]] = {}
        """By name, a count if one is given, and the cards."""
        self._numbered: dict[int, Cards] = {}
        self._rows: list[Row] = []
        self._heading: Row | None = None

    def read(self, number: int, line: str) -> None:
        for fact in _FACT.finditer(line):
            for name, said in fact.groupdict().items():
                if said:
                    self._facts[_SAME_FACTS.get(name, name)] = _NUMBERS.get(
                        said.lower(), said.lower()
                    )
        if _COMMENT.match(line):
            return
        line = _SO_MANY_DOWN.sub(lambda down: "?? " * int(down[1]), _FACT.sub("", line))
        words = WORD.findall(line)
        has_cards = any(map(UNKNOWN.fullmatch, words)) or _WHOLE_CARD.search(" ".join(words))
        has_cards = has_cards or _LIKE_A_CARD.search(line)
        if words and _PILE.fullmatch(words[0]):
            _, *parts = _PILE.split(line)
            for name, contents in zip(parts[::2], parts[1::2], strict=True):
                self._read_pile(name.lower(), WORD.findall(contents))
        elif words == [str(column) for column in range(1, COLUMNS + 1)]:
            self._heading = Row(number, line)
        elif (label := _COLUMN.match(line)) and (has_cards or _is_nothing(line[label.end() :])):
            if int(label[1]) in self._numbered:
                raise Unreadable(tr("column {column} is given twice", column=label[1]))
            self._numbered[int(label[1])] = _cards(WORD.findall(line[label.end() :]))
        elif has_cards or (len(words) == 1 and len(words[0]) in (1, 5) and _is_nothing(line)):
            self._rows.append(Row(number, line))
        # To pass over it as a title would give advice on another game.
        elif _SETTING.search(line) and _AMOUNT.search(line):
            examples = listed(["draw 3", "pass 2 of 3", "stock 20"], "or")
            # Translators: {examples} lists words that must be typed in English.
            raise Unreadable(
                tr(
                    "{text} is not understood: write {examples}",
                    text=quoted(line.strip(" ,")),
                    examples=examples,
                )
            )

    def _read_pile(self, name: str, words: list[str]) -> None:
        name = _PILES.get(name[:5], "home")
        words = [word for word in words if word.lower() not in _FILLERS]
        if name in self._piles:
            raise Unreadable(afresh(_GIVEN_TWICE[name]))
        has_count = name != "home" and bool(words) and re.fullmatch("[0-9]{1,2}", words[0])
        count = int(words.pop(0)) if has_count else None
        self._piles[name] = count, _cards(words)

    def sketch(self, rules: Rules) -> Sketch:
        facts, columns = self._facts, self._columns()
        _, home = self._piles.get("home", (None, ()))
        if None in home:
            raise Unreadable(tr("the cards that are home must be named"))
        foundations = tuple(
            max((card.rank for card in home if card and card.suit == suit), default=0)
            for suit in Suit
        )
        # With no card face down or home, seven could only be those of a new deal.
        if not home and all(len(column) == 1 for column in columns):
            columns = [(None,) * hidden + column for hidden, column in enumerate(columns)]
        stock, waste = self._stock_and_waste(len(DECK) - sum(map(len, columns)) - sum(foundations))
        return Sketch(
            tuple(columns),
            stock,
            waste,
            foundations,
            self._rules(rules),
            int(facts.get("pass", 1)),
            int(facts.get("idle", 0)),
            facts["moved"] == "a" if "moved" in facts else bool(waste),
            "went_by" in facts,
        )

    def _columns(self) -> list[Cards]:
        if self._numbered and self._rows:
            raise Unreadable(
                tr("line {line} has cards, but no column's number", line=str(self._rows[0].number))
            )
        if self._numbered:
            if missing := set(range(1, COLUMNS + 1)) - self._numbered.keys():
                raise Unreadable(
                    tr("column {column} is missing: write - if it is empty", column=min(missing))
                )
            return [self._numbered[number] for number in sorted(self._numbered)]
        if not (self._rows or self._heading):
            raise Unreadable(
                tr("there are no columns: for a new deal, give its seven cards that show")
            )
        columns = columns_of(self._rows, self._heading)
        require_seven(columns)
        return columns

    def _stock_and_waste(self, left: int) -> tuple[Cards, Cards]:
        """Cards that are not accounted for are in the stock, or else under the waste's top."""
        stock_size, stock = self._piles.get("stock", (None, ()))
        waste_size, waste = self._piles.get("waste", (None, ()))
        if waste_size is None:
            is_open = waste and stock_size is not None
            waste_size = max(left - (stock_size or 0), len(waste)) if is_open else len(waste)
        if stock_size is None:
            stock_size = max(left - waste_size, len(stock))
        if len(stock) > stock_size:
            raise Unreadable(
                tr_plural(
                    "the stock is said to have {count} card, but lists {listed}",
                    "the stock is said to have {count} cards, but lists {listed}",
                    stock_size,
                    listed=len(stock),
                )
            )
        if len(waste) > waste_size:
            raise Unreadable(
                tr_plural(
                    "the waste is said to have {count} card, but lists {listed}",
                    "the waste is said to have {count} cards, but lists {listed}",
                    waste_size,
                    listed=len(waste),
                )
            )
        if stock_size + waste_size != left:
            total = len(DECK) - left + stock_size + waste_size
            raise Unreadable(
                tr_plural("this is {count} card, not 52", "these are {count} cards, not 52", total)
            )
        return (
            stock + (None,) * (stock_size - len(stock)),
            (None,) * (waste_size - len(waste)) + waste,
        )

    def _rules(self, usual: Rules) -> Rules:
        facts, own = self._facts, dict[str, Any]()
        if "draw" in facts:
            own["draw"] = int(facts["draw"])
        if "limit" in facts:
            own["passes"] = None if facts["limit"] == "unlimited" else int(facts["limit"])
        if "scoring" in facts:
            own["scoring"] = facts["scoring"]
        try:
            return replace(usual, **own)
        except ValueError as error:
            raise Unreadable(unstopped(error)) from None


def _cards(words: list[str]) -> Cards:
    return sum(map(cards_in, words), ())


def _is_nothing(text: str) -> bool:
    try:
        return not _cards(WORD.findall(text))
    except Unreadable:
        return False
