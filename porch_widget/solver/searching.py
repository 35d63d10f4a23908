"""Runs the search kernel in short steps, and within a cap on its memory."""

import mmap
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..klondike import Position, Rules
from .loading import is_compiled, load_kernel
from .masks import Layout, has_reserve
from .steps import Steps

if TYPE_CHECKING:
    from . import search_kernel
else:
    search_kernel = load_kernel(f"{__package__}.search_kernel")

Verdict = Literal["winnable", "lost", "undecided"]

COMPILED = is_compiled(search_kernel)
DEFAULT_MEMORY = 256 * 2**20
_NODES_A_STEP = 30_000 if COMPILED else 150
_WORDS_A_STEP = 2**17 if COMPILED else 2**14
_WORD = 8
_FIRST_WORDS = 2**11
_MAPPED_ABOVE = 2**20
_BYTES_BESIDES = 2**16
"""Ample for all that a search holds besides its table and its frames."""
_HEAD_START = 500


class Outcome(NamedTuple):
    verdict: Verdict
    moves: list[int]
    """The kernel's moves, if winnable."""
    nodes: int


def search_steps(position: Position, budget: int, memory: int = DEFAULT_MEMORY) -> Steps[Outcome]:
    """Settle a position within `budget` nodes and `memory` bytes."""
    search = _Search(position, memory)
    spent = 0
    if not has_reserve(position.rules):
        yield from search.run(min(budget, _HEAD_START))
        if search.verdict == "undecided" and (share := (budget - search.nodes) // 4):
            # What is lost with every talon card to hand is lost under any rules, and that is
            # often a thousand times quicker to prove.
            eased = _Search(replace(position, rules=Rules()), memory - search.bytes_held)
            yield from eased.run(share)
            spent = eased.nodes
            if eased.verdict == "lost":
                return Outcome("lost", [], search.nodes + spent)
            del eased
    yield from search.run(budget - spent)
    moves = search.kernel.moves() if search.verdict == "winnable" else []
    return Outcome(search.verdict, moves, search.nodes + spent)


class _Search:
    """A kernel, and the memory that it works in: little at first, and more as it fills."""

    def __init__(self, position: Position, memory: int) -> None:
        self._memory = memory
        self._table, self._frames = _zeros(_FIRST_WORDS), _zeros(_FIRST_WORDS)
        self.kernel = search_kernel.Search(Layout(position), self._table, self._frames)

    @property
    def verdict(self) -> Verdict:
        return "winnable" if self.kernel.won else "lost" if self.kernel.lost else "undecided"

    @property
    def nodes(self) -> int:
        return int(self.kernel.nodes)

    @property
    def bytes_held(self) -> int:
        return self._table.nbytes + self._frames.nbytes + _BYTES_BESIDES

    def run(self, budget: int) -> Steps[None]:
        """Search until settled, until `budget` nodes are spent in all, or until memory is."""
        kernel = self.kernel
        while True:
            # An entry takes two words, and a table more than three quarters full is slow.
            most_entries = len(self._table) * 3 // 8
            kernel.run(min(budget, kernel.nodes + _NODES_A_STEP), most_entries, len(self._frames))
            if self.verdict != "undecided" or kernel.nodes >= budget:
                return
            yield None
            if kernel.entries >= most_entries:
                old = self._table
                if (table := self._larger(old, 4) or self._larger(old, 2)) is None:
                    return
                self._table = table
                kernel.use(self._table, self._frames)
                for start in range(0, len(old), _WORDS_A_STEP):
                    kernel.refile(old[start : start + _WORDS_A_STEP])
                    yield None
                del old
            if kernel.top >= len(self._frames):
                if (frames := self._larger(self._frames, 2)) is None:
                    return
                frames[: len(self._frames)] = self._frames
                self._frames = frames
                kernel.use(self._table, self._frames)

    def _larger(self, words: memoryview, times: int) -> memoryview | None:
        fits = self.bytes_held + times * words.nbytes <= self._memory
        return _zeros(times * len(words)) if fits else None


def _zeros(words: int) -> memoryview:
    # Mapped pages are cleared as they are first used, so no one step pays for them all.
    size = words * _WORD
    return memoryview(mmap.mmap(-1, size) if size > _MAPPED_ABOVE else bytearray(size)).cast("Q")
