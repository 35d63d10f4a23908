"""The four mistakes that show in the columns. Each detector answers None for a look-alike."""

from ...english import counted
from ...klondike import KING, Card, Move
from ..outlook import Outlook
from .kinds import Mistake, MistakeKind


def empty_column(outlook: Outlook, move: Move) -> Mistake | None:
    """A whole column moved onto another, though no King has a use for the gap."""
    card, position = move.card, outlook.position
    if (
        card is None
        or move.column is None
        or card.rank == KING
        or not outlook.position.stands_alone(card)
    ):
        return None
    kings = outlook.kings_ready()
    better = outlook.plain_move(instead_of=move)
    if len(kings) > outlook.gaps or better is None:
        return None
    covered = position.face_up[move.column - 1][-1]
    lack = "every King that is ready has a gap already" if kings else "no King is ready to fill it"
    fault = (
        f"Moving {card} onto {covered} empties column {position.column_of(card)}, but {lack}. "
        f"It also uses up {covered} as a place to land."
    )
    return mistake(MistakeKind.EMPTY_COLUMN, outlook, move, better, (card, covered), fault)


def rushed_home(outlook: Outlook, move: Move) -> Mistake | None:
    """A card sent home, for no gain, while a card in sight needed it to land on."""
    card = move.card
    if card is None or not move.is_home or outlook.position.is_safe(card):
        return None
    # From the waste, a card can serve as a landing place only by way of a column.
    to_column = next((other for other in outlook.moves_of(card) if other.column), None)
    from_waste = card is outlook.waste_top
    if (from_waste and to_column is None) or outlook.leads_to_uncovering(move):
        return None
    after = outlook.after(move)
    for needy, where in _needing_a_place(outlook):
        if needy.fits_on(card) and not after.has_a_place(needy):
            onto_it = outlook.moves_of(needy) or [outlook.plain_move(instead_of=move) or Move.TURN]
            better = to_column if from_waste and to_column else onto_it[0]
            fault = f"{card} goes home while {needy}, {where}, needs it to land on."
            return mistake(MistakeKind.RUSHED_HOME, outlook, move, better, (card, needy), fault)
    return None


def _needing_a_place(outlook: Outlook) -> list[tuple[Card, str]]:
    """The seen cards that a place in the columns would help, each with words on where it is."""
    needy = [(card, f"which covers {face_down(count)}") for card, count in outlook.covering.items()]
    for card in outlook.in_reach:
        if card is outlook.waste_top:
            needy.append((card, "on top of the waste"))
        elif foot := outlook.waiting_for(card):
            needy.append((card, f"seen in the stock and awaited by {foot}"))
    return needy


def early_turn(outlook: Outlook, move: Move) -> Mistake | None:
    """A turn of the stock, though a move on the table would turn up a card."""
    if not move.is_turn:
        return None
    for better in outlook.uncovering_moves:
        card = better.card
        assert card is not None
        # Holding back a card that another may need is the third habit, not this mistake.
        held_back = better.is_home and not outlook.position.is_safe(card)
        if not held_back and not _stock_digs_too(outlook, better, outlook.covering[card]):
            fault = (
                f"The stock is turned while moving {card} would turn up a card in column "
                f"{outlook.position.column_of(card)}, which has "
                f"{face_down(outlook.covering[card])}."
            )
            return mistake(MistakeKind.EARLY_TURN, outlook, move, better, (card,), fault)
    return None


def _stock_digs_too(outlook: Outlook, move: Move, depth: int) -> bool:
    """Whether a seen stock card offers another way to uncover, with a claim to go first.

    It has one if `move` would take its place. In Draw 3, where a card in reach may not stay so,
    it also has one if it leads to a deeper pile.
    """
    for card in outlook.in_reach:
        if outlook.can_land(card) and (foot := outlook.waiting_for(card)):
            deeper = outlook.position.rules.draw == 3 and outlook.covering[foot] > depth
            if deeper or not outlook.after(move).can_land(card):
                return True
    return False


def idle_shift(outlook: Outlook, move: Move) -> Mistake | None:
    """A run moved between columns that uncovers nothing, frees nothing and opens no gap."""
    card = move.card
    if card is None or move.column is None:
        return None
    cards: tuple[Card, ...]
    if card.rank == KING and outlook.position.stands_alone(card):
        cards, fault = (card,), f"Moving {card} to another empty column leaves the table as it was."
    elif (freed := outlook.position.card_under(card)) and not _soon_home(
        outlook.after(move), freed
    ):
        onto = outlook.position.face_up[move.column - 1][-1]
        cards = (card, freed, onto)
        fault = (
            f"Moving {card} from {freed} to {onto} turns up nothing. {freed} cannot go home "
            f"yet, and takes no card that {onto} would not have taken."
        )
    else:
        return None
    if (better := outlook.plain_move(instead_of=move)) is None:
        return None
    return mistake(MistakeKind.IDLE_SHIFT, outlook, move, better, cards, fault)


def _soon_home(outlook: Outlook, card: Card) -> bool:
    """Whether the cards of its suit that must go home before `card` are all there to be played."""
    position = outlook.position
    at_hand = {*(run[-1] for run in position.face_up if run), outlook.waste_top}
    ranks = range(position.foundations[card.suit] + 1, card.rank)
    return at_hand.issuperset(Card.of(rank, card.suit) for rank in ranks)


def face_down(count: int) -> str:
    return counted(count, "face-down card")


def mistake(
    kind: MistakeKind,
    outlook: Outlook,
    move: Move,
    better: Move,
    cards: tuple[Card, ...],
    fault: str,
) -> Mistake:
    return Mistake(kind, move, better, cards, fault, outlook.position.describe(better))
