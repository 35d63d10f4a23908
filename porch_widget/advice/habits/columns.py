"""The habits of uncovering: do it first, dig where most cards lie, and shift no run for nothing."""

from ...klondike import KING, Card, Move
from ...text import sentences, spelled, tr, tr_plural
from ..deductions import Deductions
from .habit import Lapse, habit, takes_the_place_of


@habit(
    "dig-deep",
    label=tr("Digging the shallower pile"),
    rule=tr("When two runs want one place, give it to the one with more beneath it."),
    question=tr("Two runs want one place. Which should have it?"),
    precedence=4,
    counted="made",
)
def dig_deep(deductions: Deductions, move: Move) -> Lapse | None:
    """A card turned up, by taking the only place of a run that covers more."""
    card, covered = move.card, deductions.covering
    if card not in covered or (better := deductions.crowded_out_by(move)) is None:
        return None
    deep = better.card
    assert card is not None and deep is not None
    # A Queen that waits for this King adds her own pile to his.
    queen = deductions.queen_for(card)
    if covered[deep] <= covered[card] + (covered[queen] if queen else 0):
        return None
    fault = sentences(
        tr_plural(
            "Moving {card} turns up a card, but it leaves {other} on {count} face-down "
            "card with nowhere to go.",
            "Moving {card} turns up a card, but it leaves {other} on {count} face-down "
            "cards with nowhere to go.",
            covered[deep],
            count=spelled(covered[deep]),
            card=card,
            other=deep,
        ),
        tr_plural(
            "{card} comes off only {count} face-down card.",
            "{card} comes off only {count} face-down cards.",
            covered[card],
            count=spelled(covered[card]),
            card=card,
        ),
    )
    return Lapse((deep, card), fault, better, takes_the_place_of(better))


@habit(
    "columns-first",
    label=tr("Playing the waste before the columns"),
    rule=tr("A run in the columns comes before the waste card."),
    question=tr("The waste card fits. What is the best move?"),
    precedence=5,
    counted="made",
)
def columns_first(deductions: Deductions, move: Move) -> Lapse | None:
    """The waste card put in the only place of a run that covers face-down cards."""
    top = deductions.waste_top
    if top is None or move.card is not top or (better := deductions.crowded_out_by(move)) is None:
        return None
    assert better.card is not None
    # A King from the waste that takes a waiting Queen uncovers as well.
    if deductions.queen_for(top):
        return None
    hidden = deductions.covering[better.card]
    fault = tr_plural(
        "{card} takes the only place for {other}, which covers {count} face-down card.",
        "{card} takes the only place for {other}, which covers {count} face-down cards.",
        hidden,
        count=spelled(hidden),
        card=top,
        other=better.card,
    )
    return Lapse((better.card, top), fault, better, takes_the_place_of(better))


@habit(
    "early-turn",
    label=tr("Turning the stock too soon"),
    rule=tr("See what the columns hold before the stock moves on."),
    question=tr("Is it time to turn the stock? Find the best move."),
    precedence=7,
    counted="missed",
)
def early_turn(deductions: Deductions, move: Move) -> Lapse | None:
    """A turn of the stock, though a move on the table would turn up a card."""
    if not move.is_turn:
        return None
    for better in deductions.uncovering_moves:
        card = better.card
        assert card is not None
        # Holding back a card that another may need is a habit too.
        held_back = better.is_home and not deductions.position.is_safe(card)
        if not held_back and not _stock_digs_too(deductions, better, deductions.covering[card]):
            hidden = deductions.covering[card]
            fault = tr_plural(
                "The stock is turned while moving {card} would turn up a card in column "
                "{column}, which has {count} face-down card.",
                "The stock is turned while moving {card} would turn up a card in column "
                "{column}, which has {count} face-down cards.",
                hidden,
                count=spelled(hidden),
                card=card,
                column=deductions.position.column_of(card),
            )
            return Lapse((card,), fault, better)
    return None


def _stock_digs_too(deductions: Deductions, move: Move, depth: int) -> bool:
    """Whether a seen stock card offers another way to uncover, with a claim to go first.

    It has one if `move` would take its place. In Draw 3, where a card in reach may not stay so,
    it also has one if it leads to a deeper pile.
    """
    for card in deductions.in_reach:
        if deductions.can_land(card) and (foot := deductions.waiting_for(card)):
            deeper = deductions.position.rules.draw == 3 and deductions.covering[foot] > depth
            if deeper or not deductions.after(move).can_land(card):
                return True
    return False


@habit(
    "idle-shift",
    label=tr("Shifting a run for nothing"),
    rule=tr("Shift a run only to turn up a card, to free one, or to make room for a King."),
    question=tr("A run can change columns. Which move earns its place?"),
    precedence=2,
    costs_only_moves=True,
)
def idle_shift(deductions: Deductions, move: Move) -> Lapse | None:
    """A run moved between columns that uncovers nothing, frees nothing and opens no gap."""
    card, position = move.card, deductions.position
    if card is None or move.column is None:
        return None

    def is_idle_too(other: Move) -> bool:
        return idle_shift.test(deductions, other) is not None

    if card.rank == KING and position.stands_alone(card):
        fault = tr("Moving {card} to another empty column leaves the table as it was.", card=card)
        return Lapse((card,), fault, true_of=is_idle_too)
    freed = position.card_under(card)
    if freed is None or _soon_home(deductions.after(move), freed):
        return None
    onto = position.face_up[move.column - 1][-1]
    fault = tr(
        "Moving {card} from {freed} to {holder} turns up nothing. {freed} cannot go home "
        "yet, and takes no card that {holder} would not have taken.",
        card=card,
        freed=freed,
        holder=onto,
    )
    return Lapse((card, freed, onto), fault, true_of=is_idle_too)


def _soon_home(deductions: Deductions, card: Card) -> bool:
    """Whether the cards of its suit that must go home before `card` are all there to be played."""
    position = deductions.position
    at_hand = {*(run[-1] for run in position.face_up if run), deductions.waste_top}
    ranks = range(position.foundations[card.suit] + 1, card.rank)
    return at_hand.issuperset(Card.of(rank, card.suit) for rank in ranks)
