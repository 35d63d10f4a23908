"""What a strategy is, and the four that are built in."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial, wraps
from typing import Any

from ..advice import Hint, hinted_move, simple_habits
from ..advice.coaching import coach, coached_move
from ..klondike import Memory, Move, View
from ..klondike.errors import quoted
from .random_numbers import own_generator

Answer = Move | str | Hint | None
"""A move, its notation, or a hint to follow. None gives the game up."""

Strategy = Callable[[View], Answer]

AnyStrategy = Callable[[Any], Answer]
"""A `Strategy`, or a function of a `Memory` that `with_memory` has marked."""


class Unfit(ValueError):
    """A strategy that cannot be loaded or copied, and so cannot play at all."""


def with_memory(strategy: Callable[[Memory], Answer]) -> Callable[[Memory], Answer]:
    """Mark a strategy to be given a `Memory`: the view, and the stock cards seen so far."""

    @wraps(strategy)
    def marked(memory: Memory, /, **options: object) -> Answer:
        return strategy(memory, **options)

    vars(marked)["wants_memory"] = True
    return marked


def wants_memory(strategy: AnyStrategy) -> bool:
    return hasattr(_unwrapped(strategy), "wants_memory")


def _any_move(view: View) -> Move:
    return own_generator().choice(view.legal_moves())


@with_memory
def _coached(memory: Memory) -> Move | None:
    return coached_move(memory)


BUILT_IN: dict[str, AnyStrategy] = {
    "random": _any_move,
    "simple": simple_habits,
    "hint": hinted_move,
    "coach": _coached,
}


def strategy_of(given: str | AnyStrategy) -> AnyStrategy:
    """The built-in strategy of this name, or else the function itself."""
    if isinstance(given, str):
        if given not in BUILT_IN:
            raise ValueError(
                f"No strategy called {quoted(given)} is built in: there are {', '.join(BUILT_IN)}."
            )
        return BUILT_IN[given]
    if not callable(given):
        raise TypeError(f"A strategy is a function from a View to a move, not {quoted(given)}.")
    coaches: tuple[object, ...] = (coach, coached_move)
    return _coached if given in coaches else given


def by_name(
    given: Iterable[str | AnyStrategy | Mapping[str, str | AnyStrategy]],
) -> dict[str, AnyStrategy]:
    """Each strategy under a name of its own: a second `mine` becomes `mine 2`."""
    strategies: dict[str, AnyStrategy] = {}
    for item in given:
        pairs = item.items() if isinstance(item, Mapping) else [(name_of(item), item)]
        for wanted, strategy in pairs:
            name, number = str(wanted), 1
            while name in strategies:
                number += 1
                name = f"{wanted} {number}"
            strategies[name] = strategy_of(strategy)
    if not strategies:
        raise ValueError('Give at least one strategy, as in compare("simple", "hint").')
    return strategies


def name_of(given: object) -> str:
    if isinstance(given, str):
        return given
    function = _unwrapped(given)
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def _unwrapped(strategy: object) -> object:
    return strategy.func if isinstance(strategy, partial) else strategy
