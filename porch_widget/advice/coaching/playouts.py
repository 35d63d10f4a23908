"""The way from a `Memory` and its moves to the playout kernel's table and steps, and back."""

import threading
from functools import cache, lru_cache
from types import ModuleType
from typing import Any, NamedTuple

from ...klondike import DECK, Card, Memory, Move, Pile, Rules, Suit, View
from ...solver.loading import is_compiled, load_kernel
from ...solver.steps import Steps
from .weights import weights_for

TURN, STAY = 0, 1
"""The two steps that move no card, as the kernel numbers them."""

ALL_HOME = len(DECK)

MOST_BACKTRACKING, MOST_BACKTRACKING_FOR_MONEY = 100, 1000
"""How many positions a playout tries after a dead end, before it gives the game up."""

_NUMBER = {
    card: 4 * card.rank + 2 * (card.red ^ card.rank & 1) + (card.suit >= Suit.HEARTS)
    for card in DECK
}
_CARD = {number: card for card, number in _NUMBER.items()}
_BELOW_THE_ACES = 0b1111
_AS_DIGITS = (b"0" * ALL_HOME + b"1").ljust(256)
_players = threading.local()


class KernelTable(NamedTuple):
    """A `Memory` in the kernel's terms, and all that the kernel is told."""

    masks: tuple[int, ...]
    """The cards face up, on top of a column, home and unseen."""
    layout: tuple[int, ...]
    """Each column's base and face-down count, then the talon; 0 for no card or an unseen one."""
    talon_size: int
    waste_size: int
    refills: int
    """How often the waste may yet be turned over; always 1 where there is no limit."""


@cache
def kernel() -> ModuleType:
    return load_kernel("porch_widget.advice.coaching.playout_kernel")


def is_reduced() -> bool:
    """Whether the kernel runs uncompiled, so that the coach must make do with fewer guesses."""
    return not is_compiled(kernel())


def table_of(memory: Memory) -> KernelTable:
    view = memory.view
    talon = memory.waste + memory.stock
    masks = (
        _mask(*sum(view.face_up, ())),
        _mask(*(run[-1] for run in view.face_up if run)),
        _mask(*filter(view.is_home, DECK)) | _BELOW_THE_ACES,
        _mask(*memory.unseen),
    )
    layout = []
    for run, hidden in zip(view.face_up, view.face_down, strict=True):
        layout += [_NUMBER[run[0]] if run else 0, hidden]
    layout += [_NUMBER[card] if card else 0 for card in talon]
    # Wherever turning leads to the same cards as from the start, it is the same table.
    in_step = not memory.stock or view.waste_size % view.rules.draw == 0
    as_at_start = in_step and not view.rules.passes and None not in talon
    waste_size = 0 if as_at_start else view.waste_size
    return KernelTable(masks, tuple(layout), len(talon), waste_size, _refills(view))


def turned_to(table: KernelTable, view: View) -> KernelTable:
    """The same table, with the stock turned exactly as far as in `view`."""
    return table._replace(waste_size=view.waste_size, refills=_refills(view))


def _refills(view: View) -> int:
    return view.rules.passes - view.pass_number if view.rules.passes else 1


def endings_steps(table: KernelTable, rules: Rules, step: int, guesses: int) -> Steps[bytes]:
    """Play out the first so many guesses after `step`, and give the cards home in each.

    Unless the game is for money, a loss counts as none.
    """
    played = _played(table, rules, step)
    endings = played[0]
    while len(endings) < guesses:
        yield None
        player = player_at(table, rules)
        stop = min(guesses, len(endings) + (1 if is_reduced() else 128))
        endings += bytes([player.cards_home(step, guess) for guess in range(len(endings), stop)])
        played[0] = endings
    return endings[:guesses]


def wins_in(endings: bytes) -> int:
    """Bit n says whether guess n was won."""
    return int(endings.translate(_AS_DIGITS)[::-1], 2)


def dead_end(table: KernelTable, rules: Rules, step: int, guess: int) -> tuple[Pile, Pile]:
    """Of a lost guess: the cards left on face-down ones, and those never played from the stock."""
    covering, unplayed = player_at(table, rules).dead_end(step, guess)
    return _cards(covering), _cards(unplayed)


def guessed_cards(table: KernelTable, rules: Rules, guess: int) -> tuple[Card, ...]:
    """The unseen cards of this guess, in the order that `Origin.start_with` takes them."""
    return tuple(_CARD[number] for number in player_at(table, rules).guessed(guess))


@lru_cache(maxsize=256)
def _played(table: KernelTable, rules: Rules, step: int) -> list[bytes]:
    """A box for the endings of the guesses that have been played.

    Each turn on the way to a stock card asks the same questions again. What is kept here
    changes no answer, only how soon it comes.
    """
    return [b""]


def forget_playouts() -> None:
    _played.cache_clear()


def player_at(table: KernelTable, rules: Rules) -> Any:
    """This thread's player for these rules, seated at `table` until the next call."""
    name = f"{rules.key} {rules.for_money}"
    if (player := getattr(_players, name, None)) is None:
        player = new_player(weights_for(rules), rules)
        setattr(_players, name, player)
    player.sit_at(table)
    return player


def new_player(weights: object, rules: Rules, backtracking: int | None = None) -> Any:
    usual = MOST_BACKTRACKING_FOR_MONEY if rules.for_money else MOST_BACKTRACKING
    limited = bool(rules.passes)
    return kernel().Player(weights, rules.draw, limited, rules.for_money, backtracking or usual)


def step_of(view: View, move: Move) -> int:
    """The kernel's step for a legal move."""
    card = move.card
    if card is None:
        return TURN
    if move.column and (source := view.column_of(card)):
        is_base = view.face_up[source - 1][0] is card
        idle_king = not view.face_up[move.column - 1] and not view.face_down[source - 1]
        if not is_base or idle_king:
            return STAY
    return 2 * _NUMBER[card] + move.is_home


def read_step(step: int) -> tuple[Card | None, bool]:
    """The card that a step moves, None for a turn, and whether it goes home."""
    return _CARD.get(step // 2), bool(step % 2)


def _mask(*cards: Card) -> int:
    return sum(1 << _NUMBER[card] for card in cards)


def _cards(mask: int) -> Pile:
    return tuple(card for number, card in _CARD.items() if mask >> number & 1)
