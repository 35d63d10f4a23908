"""A player made of the four habits and nothing else, and the same player with one lapse each.

The hint weighs many things at once, so it cannot say what one habit is worth. This player can:
each lapse changes one of its rules. The sixth lesson builds it, a rule at a time.
"""

from collections.abc import Callable

from ..klondike import KING, Card, Move, Suit, View

Rule = Callable[[View, Move], bool]
"""Whether a legal move is one to play."""
Player = Callable[[View], Move | None]


def buried_under(view: View, card: Card | None) -> int:
    """How many face-down cards lie straight under `card`: 0 unless moving it turns one up."""
    for run, hidden in zip(view.face_up, view.face_down, strict=True):
        if run and run[0] is card:
            return hidden
    return 0


def covering(view: View) -> list[Card]:
    """The cards that lie straight on face-down ones."""
    return [run[0] for run, hidden in zip(view.face_up, view.face_down, strict=True) if hidden]


def goes_home(view: View, move: Move) -> bool:
    return move.is_home


def goes_home_evenly(view: View, move: Move) -> bool:
    """Home, but at most two ranks above both foundations of the other colour."""
    card = move.card
    if card is None or not move.is_home:
        return False
    return all(card.rank <= view.foundations[suit] + 2 for suit in Suit if suit.red != card.red)


def uncovers(view: View, move: Move) -> bool:
    return buried_under(view, move.card) > 0


def empties_a_column(view: View, move: Move) -> bool:
    card = move.card
    is_foot = any(run[0] is card for run in view.face_up if run)
    return card is not None and card.rank != KING and is_foot and not uncovers(view, move)


def makes_room(view: View, move: Move) -> bool:
    """Empties a column for a King that is ready and has no gap yet."""
    if not empties_a_column(view, move) or not all(view.face_up):
        return False
    return any(card.rank == KING for card in (*covering(view), *view.waste[-1:]))


def plays_waste(view: View, move: Move) -> bool:
    return move.card in view.waste


def helps_to_uncover(view: View, move: Move) -> bool:
    """Puts down a waste card on which a covering card could land, now or after one card more."""
    card = move.card
    if card is None or move.is_home or card not in view.waste:
        return False
    return any(
        foot.fits_on(card) or (foot.rank + 2 == card.rank and foot.red == card.red)
        for foot in covering(view)
    )


def last_resort(view: View, move: Move) -> bool:
    """Any waste card or move home, once waiting has stopped paying."""
    waited = view.idle_passes > 0 or view.on_last_pass or not view.can_turn
    return waited and (move.is_home or plays_waste(view, move))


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


def player(*rules: Rule, deepest_first: bool = True) -> Player:
    """The strategy that plays by the first of these rules that some legal move satisfies."""

    def strategy(view: View) -> Move | None:
        moves = view.legal_moves()
        moves.sort(key=lambda move: buried_under(view, move.card), reverse=deepest_first)
        return next((move for rule in rules for move in moves if rule(view, move)), None)

    return strategy


RULES: tuple[Rule, ...] = (
    goes_home_evenly,
    uncovers,
    makes_room,
    helps_to_uncover,
    last_resort,
    turns,
)


def _replacing(rule: Rule, *others: Rule) -> Player:
    place = RULES.index(rule)
    return player(*RULES[:place], *others, *RULES[place + 1 :])


four_habits = player(*RULES)

LAPSES: dict[str, Player] = {
    "digs the shallowest pile": player(*RULES, deepest_first=False),
    "plays the waste before the columns": _replacing(uncovers, helps_to_uncover, uncovers),
    "plays every waste card": _replacing(helps_to_uncover, plays_waste),
    "turns before looking": _replacing(goes_home_evenly, _turns_early, goes_home_evenly),
    "sends every card home": _replacing(goes_home_evenly, goes_home),
    "empties every column it can": _replacing(makes_room, empties_a_column),
    "never empties a column for a King": _replacing(makes_room),
    "takes the first King to come": _replacing(last_resort, _plays_any_king, last_resort),
}
"""Players that keep every habit but one, by what they do instead."""
