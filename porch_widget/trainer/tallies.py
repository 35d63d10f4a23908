"""How often, in one game, the player had the chance to keep each habit, and let it go.

A chance is a card, not a move. The same waste card comes round on every pass, and the same King
waits through twenty turns; counting each of those would say more of the game's length than of the
player. What is a lapse is left to the habits' own tests, so the trainer agrees with the review.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..advice.deductions import Deductions
from ..advice.habits import Theme
from ..advice.hints import hinted_move
from ..klondike import KING, Card, Game, Memory, Move, View
from ..klondike.moves import alike
from ..solver.steps import Steps

WRONG_MOVES = tuple(theme for theme in Theme if theme.habit.counted == "made")
MISSED_MOVES = tuple(theme for theme in Theme if theme.habit.counted == "missed")
THEMES = WRONG_MOVES + MISSED_MOVES
"""The habits whose cost to whole games has been measured."""


class Tally(NamedTuple):
    chances: int = 0
    lapses: int = 0
    lasting: int = 0
    """Of the lapses that could have been made good, those that never were, in a game not won."""


class Count(NamedTuple):
    """All that is counted in one game."""

    tallies: dict[Theme, Tally]
    haste: Tally
    """Turns past a card that could safely go home: the mark of a player who does not look."""
    neglect: Tally
    """Room for a King passed up at the end of the stock, where even a hasty player has looked."""


def count_steps(
    game: Game, themes: Sequence[Theme] = THEMES
) -> Steps[tuple[Count, dict[Theme, list[int]]]]:
    """The count, and for each theme the indexes in `game.moves` of its lapses, the worst first."""
    counter = _Counter(game, themes)
    for index, memory, move in _decisions(game):
        counter.look_at(index, memory, move)
        yield None
    return counter.totals()


class _Counter:
    def __init__(self, game: Game, themes: Sequence[Theme]) -> None:
        self._game, self._counted = game, themes
        self._tests = {one: one.habit.test for one in themes if one.habit.applies(game.rules)}
        self._chances: dict[Theme, set[Card]] = defaultdict(set)
        self._lapses: dict[Theme, dict[Card, int]] = defaultdict(dict)
        """For each card, the index of the latest lapse over it."""
        self._passed_at_end: set[Card] = set()
        """The covering cards that could have moved when the waste was turned over."""
        self._haste: list[bool] = []
        self._neglect: list[bool] = []

    def look_at(self, index: int, memory: Memory, played: Move) -> None:
        view, deductions = memory.view, Deductions.of(memory)
        for theme, test in self._tests.items():
            for move in self._worth_testing(theme, deductions, played):
                if lapse := test(deductions, move):
                    card = lapse.cards[0] if theme in MISSED_MOVES or not move.card else move.card
                    self._chances[theme].add(card)
                    if alike(move, played):
                        self._note_lapse(theme, card, index, view, played)
                    if theme is Theme.NO_ROOM and move.is_turn and not view.stock_size:
                        self._neglect.append(played.is_turn)
        if view.stock_size and any(_is_safe_home(view, move) for move in deductions.card_moves):
            self._haste.append(played.is_turn)

    def totals(self) -> tuple[Count, dict[Theme, list[int]]]:
        tallies, places = {}, {}
        for theme in self._counted:
            lapses = self._lapses[theme]
            lasting = [
                index for card, index in lapses.items() if self._is_lasting(theme, card, index)
            ]
            # Room that is made a few turns late has cost nothing, and the coach often does so.
            counted = lasting if theme is Theme.NO_ROOM else list(lapses.values())
            tallies[theme] = Tally(
                len(self._chances[theme]), len(counted), 0 if self._game.won else len(lasting)
            )
            places[theme] = sorted(counted, key=lambda index: index not in lasting)
        haste, neglect = (Tally(len(seen), sum(seen)) for seen in (self._haste, self._neglect))
        return Count(tallies, haste, neglect), places

    def _worth_testing(self, theme: Theme, deductions: Deductions, played: Move) -> list[Move]:
        if theme in MISSED_MOVES:
            return [Move.TURN] * (deductions.position.can_turn and not played.is_turn) + [played]
        if theme not in WRONG_MOVES:
            return [played]
        known = self._chances[theme]
        return [m for m in deductions.card_moves if m is played or m.card not in known]

    def _note_lapse(self, theme: Theme, card: Card, index: int, view: View, move: Move) -> None:
        # The hint plans further than a habit's test, so a move of its own is no lapse.
        if card in self._lapses[theme] or not alike(move, hinted_move(view)):
            self._lapses[theme][card] = index
            if theme is Theme.EARLY_TURN and not view.stock_size:
                self._passed_at_end.add(card)

    def _is_lasting(self, theme: Theme, card: Card, index: int) -> bool:
        later = [move for move in self._game.moves[index:] if move.card is card]
        if theme is Theme.EARLY_TURN:
            return card in self._passed_at_end and not later
        return theme is Theme.NO_ROOM and not any(move.column for move in later)


def _decisions(game: Game) -> Iterator[tuple[int, Memory, Move]]:
    """The moves at which there was something new to decide, until no card is face down."""
    has_turned_past, columns, on_table = False, None, False
    for index, (memory, move) in enumerate(game.decisions()):
        view = memory.view
        if not any(view.face_down):
            return
        top = view.waste[-1] if view.waste else None
        if (view.face_up, view.foundations) != columns:  # A turn leaves these moves as they were.
            columns = view.face_up, view.foundations
            on_table = any(
                way.card is not top and _is_serious(view, way) for way in view.legal_moves()
            )
        top_fits = top is not None and view.has_a_place(top)
        movable, waste_matters = on_table or top_fits, top_fits or bool(top and top.rank == KING)
        only_the_columns = move.is_turn and view.stock_size > 0 and not waste_matters
        if movable and not (only_the_columns and has_turned_past):
            yield index, memory, move
        has_turned_past = move.is_turn and (has_turned_past or only_the_columns)


def _is_serious(view: View, move: Move) -> bool:
    """Whether it is a card's move, and neither a shift between twins nor one back from home."""
    card = move.card
    return card is not None and (move.is_home or not view.is_settled(card))


def _is_safe_home(view: View, move: Move) -> bool:
    card = move.card
    if card is None or not move.is_home or card in view.waste:
        return False
    return view.is_safe(card) and not view.hidden_under(card)
