"""Sentences about what has just happened on a table."""

from collections.abc import Collection

from ..advice.prospects import money
from ..klondike import Card, Game, Move, View
from ..text import sentences, stated, tr, tr_in, tr_plural
from .snapshot import Note

STUCK = tr("No move can turn up a card, play one from the waste, or get more cards home.")


def what_happened(before: View, move: Move, after: View, unknown: Collection[Card] = ()) -> str:
    """A move and the cards that it brought to light, for a screen reader."""
    if unknown and any(card in unknown for card in sum(after.face_up, after.waste)):
        return move_sentence(before, move)
    if move.is_turn:
        if not after.waste:
            return tr("Turned the waste over.")
        turned = _turned(*reversed(after.waste))
        return turned if after.stock_size else sentences(turned, tr("The stock is empty."))
    words = [move_sentence(before, move)]
    for column, (was, now) in enumerate(zip(before.face_down, after.face_down, strict=True), 1):
        if now < was:
            card = after.face_up[column - 1][0]
            words.append(tr("{card} turns up in column {column}.", card=card, column=column))
        elif before.face_up[column - 1] and not after.face_up[column - 1]:
            words.append(tr("Column {column} is empty.", column=column))
    if 0 < after.waste_size < before.waste_size:
        words.append(tr("The waste shows {card}.", card=after.waste[-1]))
    return sentences(*words)


def _turned(card: Card, second: Card | None = None, third: Card | None = None) -> str:
    if third:
        # Translators: the three cards that were turned from the stock, the top one first.
        return tr("Turned {card}, on {second}, on {third}.", card=card, second=second, third=third)
    if second:
        return tr("Turned {card}, on {second}.", card=card, second=second)
    return tr("Turned {card}.", card=card)


def move_sentence(view: View, move: Move) -> str:
    return stated(view.describe(move))


def took_back(move: object) -> str:
    # Translators: the place holds a move, such as "7♥ onto 8♠", or a card.
    return tr("Took back: {move}.", move=move)


def face_down_switched(are_shown: bool) -> str:
    if are_shown:
        return tr("The face-down cards are shown.")
    return tr("The face-down cards are hidden.")


def two_lines(first: str, second: str) -> str:
    # Translators: two ways to play, side by side. Each place holds whole sentences.
    return tr("Line A: {first} Line B: {second}", first=first, second=second)


def why_nowhere(view: View, card: Card) -> str:
    """Why a card that was sent to its best place has none."""
    if view.is_home(card):
        return tr("{card} is home, and no column has a place for it.", card=card)
    return tr(
        "{card} has nowhere to go: it fits on no column, and it cannot go home yet.", card=card
    )


def winning_line_note(moves: int) -> Note:
    text = tr_plural(
        "A way to win in {count} move, found by looking at every card.",
        "A way to win in {count} moves, found by looking at every card.",
        moves,
    )
    return Note(sentences(text, tr("Step forward to see it.")), tr("The line that wins"))


def games_missing(trouble: str | None) -> str:
    return sentences(tr("Some games may be missing here."), trouble) if trouble else ""


def score_of(game: Game) -> str:
    return money(game.score or 0) if game.rules.for_money else f"{game.score}"


def moves_fact(count: int) -> str:
    return tr_plural("{count} move", "{count} moves", count)


def deal_fact(number: int) -> str:
    return tr("Deal {number}", number=str(number))


def draw_fact(draw: int) -> str:
    # Translators: the rule by which the stock is turned, one card at a time or three.
    return tr("Draw {count}", count=draw)


def place_fact(place: int, total: int) -> str:
    # Translators: how far a run of puzzles has got, as in "3 of 10".
    return tr("{number} of {total}", number=place, total=total)


def grade_fact(grade: str) -> str:
    return {
        "gentle": tr_in("a deal's grade", "Gentle"),
        "tricky": tr_in("a deal's grade", "Tricky"),
        "hard": tr_in("a deal's grade", "Hard"),
    }.get(grade, grade.title())


def game_facts(game: Game, name: str | None = None, *, moves: bool = True) -> list[str]:
    """The line of facts on the bench. A replay leaves out the moves, as it counts its own steps."""
    number = game.deal.number if game.deal else None
    draw, *passes = rule_facts(game)
    facts = [fact for fact in (name, number and deal_fact(number)) if fact]
    facts += [draw, moves_fact(game.move_count), *passes] if moves else [draw, *passes]
    if game.score is not None:
        facts.append(tr("Score {score}", score=score_of(game)))
    return facts


def rule_facts(game: Game) -> list[str]:
    """The draw, and the pass where they are limited."""
    rules, number = game.rules, game.position.pass_number
    facts = [draw_fact(rules.draw)]
    if rules.passes:
        # Translators: a pass is one time through the stock.
        facts.append(tr("Pass {number} of {total}", number=number, total=rules.passes))
    return facts
