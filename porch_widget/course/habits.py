"""A player made of the four habits and nothing else, and the same player with one lapse each.

The hint weighs many things at once, so it cannot say what one habit is worth. This player can:
each lapse changes one of its rules. The sixth lesson builds it, a rule at a time.
"""

from collections.abc import Callable

from ..advice import terms
from ..advice.habits import Theme
from ..klondike import KING, Move, View

Rule = Callable[[View, Move], bool]
"""Whether a legal move is one to play."""
Player = Callable[[View], Move | None]


def goes_home(view: View, move: Move) -> bool:
    return move.is_home


def goes_home_evenly(view: View, move: Move) -> bool:
    return move.card is not None and move.is_home and terms.keeps_level(view, move.card)


def uncovers(view: View, move: Move) -> bool:
    return view.hidden_under(move.card) > 0


def makes_room(view: View, move: Move) -> bool:
    """Empties a column for a King that is ready and has no gap yet."""
    if not terms.empties_a_column(view, move) or not all(view.face_up):
        return False
    return any(card.rank == KING for card in (*view.covering, *view.waste[-1:]))


def plays_waste(view: View, move: Move) -> bool:
    return move.card in view.waste


def helps_to_uncover(view: View, move: Move) -> bool:
    card = move.card
    if card is None or move.is_home or not plays_waste(view, move):
        return False
    return terms.helps_to_uncover(view, card)


def last_resort(view: View, move: Move) -> bool:
    """Any waste card or move home, once waiting has stopped paying."""
    return terms.has_waited(view) and (move.is_home or plays_waste(view, move))


def turns(view: View, move: Move) -> bool:
    return move.is_turn and view.idle_passes < 2


def _turns_early(view: View, move: Move) -> bool:
    """Turns to the end of the stock, stopping only for the waste cards that are wanted."""
    wanted = (goes_home_evenly, helps_to_uncover, last_resort)
    offers = (offer for offer in view.legal_moves() if plays_waste(view, offer))
    if not (move.is_turn and view.stock_size):
        return False
    return not any(rule(view, offer) for offer in offers for rule in wanted)


def _plays_any_king(view: View, move: Move) -> bool:
    return move.card is not None and move.card.rank == KING and plays_waste(view, move)


def player(*rules: Rule, deepest_first: bool = True, name: str = "player") -> Player:
    """The strategy that plays by the first of these rules that some legal move satisfies."""

    def strategy(view: View) -> Move | None:
        moves = view.legal_moves()
        moves.sort(key=lambda move: view.hidden_under(move.card), reverse=deepest_first)
        return next((move for rule in rules for move in moves if rule(view, move)), None)

    strategy.__name__ = name
    return strategy


RULES: tuple[Rule, ...] = (
    goes_home_evenly,
    uncovers,
    makes_room,
    helps_to_uncover,
    last_resort,
    turns,
)


def _replacing(rule: Rule, *others: Rule) -> tuple[Rule, ...]:
    place = RULES.index(rule)
    return *RULES[:place], *others, *RULES[place + 1 :]


four_habits = player(*RULES, name="four habits")

_LAPSING = {
    Theme.DIG_DEEP: ("digs the shallowest pile", RULES),
    Theme.COLUMNS_FIRST: (
        "plays the waste before the columns",
        _replacing(uncovers, helps_to_uncover, uncovers),
    ),
    Theme.NEEDLESS_WASTE: ("plays every waste card", _replacing(helps_to_uncover, plays_waste)),
    Theme.EARLY_TURN: (
        "turns before looking",
        _replacing(goes_home_evenly, _turns_early, goes_home_evenly),
    ),
    Theme.EVEN_FOUNDATIONS: ("sends every card home", _replacing(goes_home_evenly, goes_home)),
    Theme.EMPTY_COLUMN: (
        "empties every column it can",
        _replacing(makes_room, terms.empties_a_column),
    ),
    Theme.NO_ROOM: ("never empties a column for a King", _replacing(makes_room)),
    Theme.RIGHT_KING: (
        "takes the first King to come",
        _replacing(last_resort, _plays_any_king, last_resort),
    ),
}
BREAKERS: dict[str, Player] = {
    theme: player(*rules, deepest_first=theme is not Theme.DIG_DEEP, name=name)
    for theme, (name, rules) in _LAPSING.items()
}
"""Players that keep every habit but one, by the theme that they break."""
LAPSES = {breaker.__name__: breaker for breaker in BREAKERS.values()}
"""The same, by what they do instead."""
