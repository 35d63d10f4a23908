"""Advice of several moves, one for each message. js/table/input/following.ts sets the pace."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..advice import hinted_move
from ..advice.costs import cost_sentence
from ..klondike import Game, Move, Position, View
from ..text import tr
from .snapshot import Note, action

_TURNING = tr("Nothing to decide yet: keep turning.")


class Course(NamedTuple):
    """The advice that a note gives, and how far it has been followed."""

    note: Note
    plan: tuple[Move, ...]
    """The moves still to play, the note's own first."""
    keeps_turning: Callable[[View], bool]
    """Whether advice that ends with a turn goes on to another, given what that turn showed."""
    by_hint: bool = False
    played: int = 0

    def after_a_move(self, view: View) -> Course | None:
        """What is left once the next move has led to `view`; None if the advice ends there."""
        plan, text = self.plan[1:], self.note.text
        if self.plan == (Move.TURN,) and self.keeps_turning(view):
            plan, text = self.plan, _TURNING
        elif not plan:
            return None
        elif not self.played:
            text = _how_it_ends(plan)
        go_on = [action(tr("Go on"), "follow", onward=True)]
        note = Note(text, self.note.title, "help", plan[0], actions=go_on)
        return self._replace(note=note, plan=plan, played=self.played + 1)


def hint_turns_for_free(view: View) -> bool:
    """Whether the hint says to turn again. A turn that costs points is something to decide."""
    return not cost_sentence(view, [Move.TURN]) and hinted_move(view) is Move.TURN


def shows_nothing_to_play(view: View) -> bool:
    """Whether there is more stock to see, and the waste card has no place."""
    return bool(view.stock_size) and not any(move.card in view.waste for move in view.legal_moves())


def _how_it_ends(plan: tuple[Move, ...]) -> str:
    card, column = plan[-1].card, plan[-1].column
    if card is None:
        return tr("The plan ends with a turn of the stock.")
    if column is None:
        return tr("The plan ends with {card} going home.", card=card)
    return tr("The plan ends with {card} going to column {column}.", card=card, column=column)


class Stretch(NamedTuple):
    """The moves that one press played to their end, which undo and redo then treat as one."""

    start: Position
    end: Position
    first: int
    last: int
    """The move counts at the start and the end."""

    @staticmethod
    def since(game: Game, move_count: int) -> Stretch:
        return Stretch(game.after(move_count).position, game.position, move_count, game.move_count)

    def undo(self, game: Game) -> bool:
        """Take it back, as one undo, if the game stands at its end."""
        if game.position is not self.end:
            return False
        undos = game.help_used.undos
        while game.move_count > self.first:
            game.undo()
        game.help_used = replace(game.help_used, undos=undos + 1)
        return True

    def redo(self, game: Game) -> bool:
        """Play it again, if the game stands at its start."""
        if game.position is not self.start or not game.can_redo:
            return False
        while game.can_redo and game.move_count < self.last:
            game.redo()
        return True
