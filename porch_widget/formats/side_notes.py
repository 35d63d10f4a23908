"""What a list of numbers says besides its deals, and its writer may expect to count."""

import re
from collections.abc import Callable

from ..klondike.errors import quoted
from .words import WordLine

Remark = Callable[[str], None]
"""Takes a sentence that says what a reader assumed."""

_LONGEST = 200
_ANOTHER_DEAL = re.compile(r"(?:^\s*,|\b(?:or|and|then|also|deal))\s+#?\d", re.IGNORECASE)
_RULES = re.compile(
    r"\b(?:draw|turn)\W?(?:[13]|one|three)\b|\b(?:[13]|one|three)\W?pass"
    r"|(?:^|[,;|\t])[\s\"]*(?:draw|passes|rules)[\s\"]*(?:$|[,;|\t])",
    re.IGNORECASE,
)
_SIGNS = {
    _RULES: "gives rules, but only the deals are read. Set the draw and the passes yourself",
    re.compile(r"green ?felt", re.IGNORECASE): (
        "names Green Felt, but a bare number is read as our deal. Write theirs as greenfelt:815"
    ),
}


class SideNotes:
    """Remarks on each deal that is left out, and once on each other kind of aside."""

    def __init__(self, remark: Remark) -> None:
        self._remark = remark
        self._told: set[str] = set()
        self._headings: dict[str, WordLine] = {}

    def in_heading(self, line: WordLine) -> None:
        """A line with no number, which matters only if a deal's number comes after it."""
        for sign, words in _SIGNS.items():
            if sign.search(line.text[:_LONGEST]):
                self._headings.setdefault(words, line)

    def beside(self, number: str, line: WordLine) -> None:
        _, found, after = line.text[:_LONGEST].rpartition(number)
        if found and _ANOTHER_DEAL.search(after):
            self._say(line, f"is read as deal {number} alone. Give each deal a line of its own")
        self._on_signs(line)

    def in_list(self, line: WordLine) -> None:
        """Without brackets, or after a label, the numbers could be anything."""
        if not (line.text.startswith("[") or line.text.endswith("]")) or ":" in line.text:
            self._say_once(line, "is read as a deal for each number, as is any line like it")
        self._on_signs(line)

    def _on_signs(self, line: WordLine) -> None:
        self.in_heading(line)
        for words, first in self._headings.items():
            self._say_once(first, words)

    def _say_once(self, line: WordLine, words: str) -> None:
        if words not in self._told:
            self._told.add(words)
            self._say(line, words)

    def _say(self, line: WordLine, words: str) -> None:
        self._remark(f"line {line.number}, {quoted(line.text, 40)}, {words}")
