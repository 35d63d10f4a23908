"""Runs the search kernel in short steps, and within a cap on its memory."""

import mmap
from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..klondike import Position
from .loading import is_compiled, load_kernel
from .masks import Layout, has_reserve, table_by_card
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
_BEFORE_STAGES = 20_000
"""No less than the dealer's budget, so that the stages change no seed's winnable deal."""
_CARDS_A_STAGE = 3
_MORE_THAN_ANY_SCORE = 3_000


class Outcome(NamedTuple):
    verdict: Verdict
    moves: list[int]
    """The kernel's moves, if winnable."""
    nodes: int

    def after(self, nodes: int) -> "Outcome":
        """The same, counting these nodes of earlier searches."""
        return self._replace(nodes=self.nodes + nodes)


def search_steps(position: Position, budget: int, memory: int = DEFAULT_MEMORY) -> Steps[Outcome]:
    """Settle a position within `budget` nodes and `memory` bytes."""
    if has_reserve(position.rules):
        return (yield from _Search(Layout(position, kept=0), memory).run(budget))
    search = _Search(Layout(position), memory)
    found = yield from search.run(min(budget, _HEAD_START))
    if found.verdict != "undecided":
        return found
    eased = Outcome("undecided", [], 0)
    if share := (budget - found.nodes) // 4:
        # What is lost with every talon card to hand is lost under any rules, and that is often a
        # thousand times quicker to prove.
        eased = yield from _Search(Layout(position, kept=0), memory - search.bytes_held).run(share)
        if eased.verdict == "lost":
            return eased.after(found.nodes)
    left = budget - eased.nodes
    if position.rules.passes:
        # A limit on passes keeps the search narrow, and easier games would only widen it.
        return (yield from search.run(left)).after(eased.nodes)
    found = (yield from search.run(min(left, _BEFORE_STAGES))).after(eased.nodes)
    if found.verdict != "undecided":
        return found
    del search
    staged = yield from staged_steps(position, eased.moves, budget - found.nodes, memory)
    return staged.after(found.nodes)


def staged_steps(position: Position, guide: list[int], budget: int, memory: int) -> Steps[Outcome]:
    """Search ever harder games, with more and more of the talon kept in order, and last the real.

    The loss of any one proves the loss of the real game, and each win guides the next search.
    """
    size, spent = len(position.waste + position.stock), 0
    for kept in (*range(_CARDS_A_STAGE, size, _CARDS_A_STAGE), size):
        if spent == budget:
            return Outcome("undecided", [], spent)
        found = yield from _Search(Layout(position, kept), memory, guide).run(budget - spent)
        guide, spent = found.moves, spent + found.nodes
        if found.verdict != "winnable":
            break
    return found._replace(nodes=spent)


def _urgency(guide: Sequence[int]) -> "array[int]":
    """By move, a bonus for moving each card as the guide first does, and in the guide's order."""
    firsts: dict[int, int] = {}
    for move in guide:
        firsts.setdefault(move >> 1, move)
    urgency = table_by_card() * 2
    for rank, move in enumerate(reversed(firsts.values()), 1):
        urgency[move] = rank * _MORE_THAN_ANY_SCORE
    return urgency


class _Search:
    """A kernel, and the memory that it works in: little at first, and more as it fills."""

    def __init__(self, layout: Layout, memory: int, guide: Sequence[int] = ()) -> None:
        self._memory = memory
        self._table, self._frames = _zeros(_FIRST_WORDS), _zeros(_FIRST_WORDS)
        self._kernel = search_kernel.Search(layout, _urgency(guide), self._table, self._frames)

    @property
    def bytes_held(self) -> int:
        return self._table.nbytes + self._frames.nbytes + _BYTES_BESIDES

    def run(self, budget: int) -> Steps[Outcome]:
        """Search until settled, until `budget` nodes are spent in all, or until memory is."""
        kernel = self._kernel
        yield from self._run(budget)
        if kernel.won:
            return Outcome("winnable", kernel.moves(), kernel.nodes)
        return Outcome("lost" if kernel.lost else "undecided", [], kernel.nodes)

    def _run(self, budget: int) -> Steps[None]:
        kernel = self._kernel
        while True:
            # An entry takes two words, and a table more than three quarters full is slow.
            most_entries = len(self._table) * 3 // 8
            kernel.run(min(budget, kernel.nodes + _NODES_A_STEP), most_entries, len(self._frames))
            if kernel.won or kernel.lost or kernel.nodes >= budget:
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
