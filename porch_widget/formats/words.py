"""Lines as words and cards, however people and spreadsheets spell them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..klondike import Card, Unreadable
from ..text import facts, labelled, tr, tr_in

CARD = re.compile("(?:10|[2-9TJQKA])[CDHS♣♦♥♠]", re.IGNORECASE | re.ASCII)

_WORD = re.compile(r"""[^\s,;:|"'`“”‘’„«»\[\]()、]+""")
_RUN_TOGETHER = re.compile(f"(?:{CARD.pattern}){{4,}}", CARD.flags)
_GAP_BEFORE_SUIT = re.compile(r"(?<=[0-9TJQKAtjqka]) (?=[♣♦♥♠](?!\w))")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# Outline suits become solid ones. Emoji selectors and other marks of no width go, as does the
# Ctrl+Z that ends a DOS file.
_PLAIN = str.maketrans("♧♢♡♤", "♣♦♥♠", "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff\xad\x1a")


class WordLine(NamedTuple):
    """A line of input, and its number for error messages."""

    number: int
    text: str
    words: list[str]

    @classmethod
    def of(cls, number: int, text: str) -> "WordLine":
        text = plain(text)
        words = []
        for word in _WORD.findall(text):
            word = word.removesuffix(".")
            words += CARD.findall(word) if _RUN_TOGETHER.fullmatch(word) else [word]
        return cls(number, text, words)

    def cards(self) -> list[Card]:
        cards = []
        for count, word in enumerate(self.words, 1):
            try:
                cards.append(Card(word))
            except Unreadable as error:
                with at(line_number(self.number), facts):
                    raise Unreadable(
                        tr("card {number}: {cause}", number=count, cause=str(error))
                    ) from None
        return cards


def plain(text: str) -> str:
    """The text with one spelling for each letter, digit, space and suit."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _TERMINAL_COLOUR.sub("", text)).translate(_PLAIN)
        text = _GAP_BEFORE_SUIT.sub("", text)
    # A tab may stand for an empty cell.
    return text.rstrip().lstrip(" ")


def codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def line_number(number: int) -> str:
    return tr_in("of a text", "line {line}", line=str(number))


def span(lines: Sequence[WordLine]) -> str:
    """Where these lines are: "line 3" or "lines 3 to 6"."""
    first = lines[0].number
    last = next((line.number for line in reversed(lines) if line.words), first)
    if first == last:
        return line_number(first)
    return tr_in("of a text", "lines {first} to {last}", first=str(first), last=str(last))


@contextmanager
def at(place: str, join: Callable[[str, str], str] = labelled) -> Iterator[None]:
    """Put `place` before the message of any `Unreadable` raised inside."""
    try:
        yield
    except Unreadable as error:
        with_place = type(error)(join(place, str(error)))
        with_place._unplaced = str(error)
        raise with_place from None
