"""Sentences about what has just happened on a table."""

from collections.abc import Collection

from ..advice.prospects import money
from ..english import counted
from ..klondike import Card, Game, Move, View
from ..text import capitalised
from .snapshot import Note

STUCK = "No move can turn up a card, play one from the waste, or get more cards home."


def what_happened(before: View, move: Move, after: View, unknown: Collection[Card] = ()) -> str:
    """A move and the cards that it brought to light, for a screen reader."""
    if unknown and any(card in unknown for card in sum(after.face_up, after.waste)):
        return f"{capitalised(before.describe(move))}."
    if move.is_turn:
        if not after.waste:
            return "Turned the waste over."
        turned = ", on ".join(map(str, reversed(after.waste)))
        return f"Turned {turned}." + " The stock is empty." * (not after.stock_size)
    words = [f"{capitalised(before.describe(move))}."]
    for column, (was, now) in enumerate(zip(before.face_down, after.face_down, strict=True), 1):
        if now < was:
            words.append(f"{after.face_up[column - 1][0]} turns up in column {column}.")
        elif before.face_up[column - 1] and not after.face_up[column - 1]:
            words.append(f"Column {column} is empty.")
    if 0 < after.waste_size < before.waste_size:
        words.append(f"The waste shows {after.waste[-1]}.")
    return " ".join(words)


def why_nowhere(view: View, card: Card) -> str:
    """Why a card that was sent to its best place has none."""
    if view.is_home(card):
        return f"{card} is home, and no column has a place for it."
    return f"{card} has nowhere to go: it fits on no column, and it cannot go home yet."


def winning_line_note(moves: int) -> Note:
    text = f"A way to win in {counted(moves, 'move')}, found by looking at every card."
    return Note(f"{text} Step forward to see it.", "The line that wins")


def score_of(game: Game) -> str:
    return money(game.score or 0) if game.rules.for_money else f"{game.score}"


def game_facts(game: Game, name: str | None = None, *, moves: bool = True) -> list[str]:
    """The line of facts on the bench. A replay leaves out the moves, as it counts its own steps."""
    number = game.deal.number if game.deal else None
    draw, *passes = rule_facts(game)
    facts = [fact for fact in (name, number and f"Deal {number}") if fact]
    facts += [draw, *[counted(game.move_count, "move")] * moves, *passes]
    if game.score is not None:
        facts.append(f"Score {score_of(game)}")
    return facts


def rule_facts(game: Game) -> list[str]:
    """The draw, and the pass where they are limited."""
    rules = game.rules
    passes = [f"Pass {game.position.pass_number} of {rules.passes}"] if rules.passes else []
    return [f"Draw {rules.draw}", *passes]
