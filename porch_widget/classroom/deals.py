"""Picking deals for a class, by how hard they are or by what they teach."""

import random
from collections.abc import Callable
from functools import partial

from ..advice import hinted_move
from ..advice.mistakes import MistakeKind, spot_mistake
from ..dealer import any_deal, winnable_deal
from ..dealer.grades import graded_deal
from ..experiments.games import play, play_on
from ..klondike import KING, Deal, Game, Memory, Move, Rules, View
from ..klondike.errors import quoted
from ..klondike.rules import require_choice

MOST_DEALS = 100

# Later than this, a student's game has too little in common with the hint's.
_EARLY_MOVES = 60
_TRIES_FOR_A_DEAL = 3000

_Lapse = Callable[[Memory, Move, Move], bool]
"""Whether, where the hint plays the first move, playing the second goes against a theme."""


def pick_deals(
    count: int = 5,
    *,
    grade: str | None = None,
    theme: str | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
) -> list[int]:
    """The numbers of deals that can be won under `rules`, to hand out for `Table(deal=...)`.

    `grade` is "gentle", "tricky" or "hard". A `theme` is one of the puzzles' themes, such as
    "dig-deep": the hint wins such a deal, and loses it after one early lapse of that kind
    (or only passes the lapse up, if `is_mendable`). A `seed` gives the same numbers again.
    """
    if type(count) is not int or not 1 <= count <= MOST_DEALS:
        raise ValueError(f"count must be from 1 to {MOST_DEALS}, not {quoted(count)}.")
    if grade is not None and theme is not None:
        raise ValueError("Pick by grade or by theme, not both: the hint can win every themed deal.")
    rules, rng = rules or Rules(), random.Random(seed)
    numbers: list[int] = []
    while len(numbers) < count:
        if theme is not None:
            deal = _themed_deal(str(theme), rules, rng)
        elif grade is not None:
            deal = graded_deal(grade, rules, rng)
        else:
            deal = winnable_deal(rules, rng)
        if deal.number and deal.number not in numbers:
            numbers.append(deal.number)
    return numbers


def _themed_deal(theme: str, rules: Rules, rng: random.Random) -> Deal:
    require_choice("theme", theme, tuple(THEMES))
    if theme == MistakeKind.STOCK_ORDER and (rules.draw == 1 or rules.passes == 1):
        raise ValueError("The stock's order is a theme only in Draw 3, with more than one pass.")
    for _ in range(_TRIES_FOR_A_DEAL):
        if lapse_in(deal := any_deal(rng), theme, rules):
            return deal
    raise ValueError(f"No deal in {_TRIES_FOR_A_DEAL:,} shows {theme} under {rules}.")


def lapse_in(deal: Deal, theme: str, rules: Rules) -> Game | None:
    """The hint's winning game, up to and with a lapse that shows the theme; or None."""
    won = play("hint", deal, rules)
    if not won.won:
        return None
    for index, sound in enumerate(won.moves[:_EARLY_MOVES]):
        memory = won.after(index).memory
        for move in memory.view.legal_moves():
            if move is not sound and THEMES[theme](memory, sound, move):
                lapsed = won.after(index)
                lapsed.play(move)
                if is_mendable(theme, rules) or not play_on(lapsed.copy(), hinted_move).game.won:
                    return lapsed
    return None


def is_mendable(theme: str, rules: Rules) -> bool:
    """Whether later moves can take such a lapse back, so that it seldom costs a game."""
    if theme == MistakeKind.EARLY_TURN:
        return rules.passes is None
    return theme in (MistakeKind.IDLE_SHIFT, MistakeKind.RUSHED_HOME)


def _uncovers(view: View, move: Move) -> int:
    """How many cards lie face down under the run that this move lifts off them; else 0."""
    column = view.column_of(move.card) if move.card else None
    lifts_all = column is not None and view.face_up[column - 1][0] is move.card
    return view.face_down[column - 1] if column and lifts_all else 0


def _digs_shallower(memory: Memory, sound: Move, move: Move) -> bool:
    return _uncovers(memory.view, sound) > _uncovers(memory.view, move) > 0


def _prefers_the_waste(memory: Memory, sound: Move, move: Move) -> bool:
    from_waste = move.card in memory.view.waste[-1:] and not move.is_home
    return from_waste and _uncovers(memory.view, sound) > 0


def _races_ahead(memory: Memory, sound: Move, move: Move) -> bool:
    lead = move.card.rank - min(memory.view.foundations) if move.card and move.is_home else 0
    return lead > 2 and not sound.is_home


def _takes_the_other_king(memory: Memory, sound: Move, move: Move) -> bool:
    kings = {m.card for m in (sound, move) if m.card and m.card.rank == KING and not m.is_home}
    return len(kings) == 2 and (move.card in memory.view.waste or _uncovers(memory.view, move) > 0)


def _makes(kind: MistakeKind, memory: Memory, sound: Move, move: Move) -> bool:
    mistake = spot_mistake(memory, move)
    return mistake is not None and mistake.kind == kind


THEMES: dict[str, _Lapse] = {
    "dig-deep": _digs_shallower,
    "columns-first": _prefers_the_waste,
    "even-foundations": _races_ahead,
    "right-king": _takes_the_other_king,
    **{kind.value: partial(_makes, kind) for kind in MistakeKind},
}
