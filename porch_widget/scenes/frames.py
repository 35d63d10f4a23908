"""A study's boards, written out in full so that the page can step through them by itself.

`js/table/study/tree.ts` reads them. A frame holds only the piles that its move changed, each as
text of two letters a card: "--" for a hidden one, and small letters for one that is only revealed.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..klondike import Card, Game, Move, View
from ..protocol import Board, Frame, Question
from ..studies import Node, Study
from ..text import sentences, tr, tr_in
from .snapshot import FIRST_COLUMN, WASTE, board_showing
from .wording import game_facts, what_happened

_AT_THE_START = tr("The starting position. Move a card at any point to try a line of your own.")
_ALONG = tr("Make each move here too. You will be asked for each card that turns up.")


class Still(NamedTuple):
    """All that a frame and those before it come to."""

    piles: list[str]
    facts: list[str]
    can_turn: bool

    @staticmethod
    def of(board: Board, facts: list[str]) -> Still:
        return Still(packed(board), facts, board["canTurn"])

    def frame(self, before: Still | None, id: int, parent: int, label: str, said: str) -> Frame:
        piles = enumerate(self.piles)
        changed = {pile: text for pile, text in piles if not before or before.piles[pile] != text}
        frame: Frame = {"id": id, "parent": parent, "label": label, "said": said, "piles": changed}
        if not before or before.facts != self.facts:
            frame["facts"] = self.facts
        if not before or before.can_turn != self.can_turn:
            frame["canTurn"] = self.can_turn
        return frame


def packed(board: Board) -> list[str]:
    revealed = set(board.get("revealed", ()))
    return [
        "".join(code.lower() if code and code in revealed else code or "--" for code in pile)
        for pile in board["piles"]
    ]


class Frames:
    """Each is made once. They hold until the study's cards change, or those that are revealed."""

    def __init__(self, study: Study, revealed: Iterable[Card]) -> None:
        self._study, self._revealed = study, tuple(revealed)
        self._made: dict[int, tuple[Frame, Still, View]] = {}

    def in_order(self) -> list[Frame]:
        nodes, game, last = self._study.root.subtree(), self._study.root.game, None
        for id in sorted(self._study.nodes.keys() - self._made.keys()):
            node = self._study.nodes[id]
            if last and node.parent is last:
                game.play(node.move)
            else:
                game = node.game
            self._make(last := node, game)
        return [self._made[node.id][0] for node in nodes]

    def _make(self, node: Node, game: Game) -> None:
        unknown, view = self._study.unknown, game.view
        board = board_showing(game.position, self._revealed, unknown)
        still = Still.of(board, game_facts(game, moves=False))
        if node.parent:
            _, earlier, before = self._made[node.parent.id]
            said = what_happened(before, node.move, view, unknown)
            said = sentences(said, tr("The game is won.")) if game.won else said
            frame = still.frame(earlier, node.id, node.parent.id, in_brief(before, node.move), said)
        else:
            label = tr_in("the position before any move", "Start")
            frame = still.frame(None, node.id, -1, label, _ALONG if unknown else _AT_THE_START)
        if unnamed := self._study.unnamed(node):
            frame["asks"] = question(view, unnamed[0])
        self._made[node.id] = frame, still, view


def question(view: View, stand_in: Card) -> Question:
    if column := view.column_of(stand_in):
        text = tr("Which card has turned up in column {column}?", column=column)
        return {"text": text, "pile": FIRST_COLUMN + column - 1}
    text = tr("Which card is on top of the waste?")
    if above := view.waste[view.waste.index(stand_in) + 1 :]:
        text = tr("Which card is under {card} on the waste?", card=above[0])
    return {"text": text, "pile": WASTE}


def in_brief(view: View, move: Move) -> str:
    if move.is_turn and view.stock_size:
        return tr_in("short for turning the stock", "Turn")
    if move.is_turn:
        return tr_in("short for turning the waste over", "Turn over")
    if move.column is None:
        return tr("{card} home", card=move.card)
    if holder := view.holder_for(move):
        return tr("{card} onto {holder}", card=move.card, holder=holder)
    return tr("{card} to gap {column}", card=move.card, column=move.column)
