"""The moves of a study, as a tree in which each node's first child is the main way on."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Literal

from ..klondike import Card, Game, IllegalMove, Move
from ..klondike.record import MOST_MOVES
from ..text import Words, sentences, tr, tr_plural
from .setups import Setup

MOST_NODES = 50_000
MOST_WORDS = 200_000
"""Characters, of all of a study's notes and titles."""

Undo = Callable[[], None]
Bracket = Literal["(", ")"]

_NOT_TEXT = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_ROOM_A_CARD, _ROOM_A_NOTE = 3, 8
_ids = itertools.count()


class Node:
    """A position, and the move that led to it. No two have one `id`, even in different studies."""

    __slots__ = ("_game", "children", "depth", "id", "lit", "move", "note", "parent", "title")

    def __init__(self, parent: Node | None, move: Move, game: Game) -> None:
        self.id, self.parent, self.move = next(_ids), parent, move
        self.depth: int = parent.depth + 1 if parent else 0
        self.children: list[Node] = []
        self.title = self.note = ""
        self.lit: tuple[Card, ...] = ()
        self._game = game
        """One that passes through here. A line's nodes share it, to spare memory."""

    @property
    def game(self) -> Game:
        """A separate game that stands here."""
        return self._game.after(self.depth)

    @property
    def path(self) -> list[Node]:
        """From the start to here."""
        nodes = [node := self]
        while node.parent:
            nodes.append(node := node.parent)
        return nodes[::-1]

    @property
    def end(self) -> Node:
        """Where the main way on from here ends."""
        node = self
        while node.children:
            node = node.children[0]
        return node

    def child(self, move: Move) -> Node | None:
        return next((child for child in self.children if child.move is move), None)

    def walk(self) -> Iterator[Node | Bracket]:
        """This node and all after it, as they are read: a move, its variations, and on."""
        waiting: list[Node | list[Node] | Bracket] = [self.children, self]
        while waiting:
            if not isinstance(item := waiting.pop(), list):
                yield item
            elif item:
                first, *others = item
                waiting.append(first.children)
                for other in reversed(others):
                    waiting += [")", other.children, other, "("]
                waiting.append(first)

    def subtree(self) -> list[Node]:
        return [item for item in self.walk() if isinstance(item, Node)]

    @property
    def room(self) -> int:
        """How much of `MOST_WORDS` it takes."""
        sizes = len(self.title), len(self.note), _ROOM_A_CARD * len(self.lit)
        return sum(size + _ROOM_A_NOTE for size in sizes if size)

    def _game_after(self, move: Move) -> Game:
        game = self._game if self._game.move_count == self.depth else self.game
        game.play(move)
        return game


class Study:
    def __init__(self, start: Game | Setup) -> None:
        """The moves of a `Game` become the main line."""
        self.setup = start if isinstance(start, Setup) else None
        game = start.game if isinstance(start, Setup) else start.copy()
        self.root = self.at = Node(None, Move.TURN, game)
        self.reviewed: Node | None = None
        """The end of the line that has a review."""
        self.pair: tuple[Node, Node] | None = None
        """The ends of two lines, if it is to open with them side by side."""
        self.nodes = {self.root.id: self.root}
        self._room = 0
        node = self.root
        for move in game.moves:
            node = self._attach(Node(node, move, game))

    @staticmethod
    def from_here(game: Game) -> Study:
        """One that starts where a game stands."""
        return Study(Setup.where(game) if game.move_count else game)

    @property
    def unknown(self) -> frozenset[Card]:
        return self.setup.unknown if self.setup else frozenset()

    def unnamed(self, node: Node) -> list[Card]:
        """The stand-ins that have turned up there, for which the player must name cards."""
        if not self.unknown:
            return []
        view = node.game.view
        showing = (*(run[-1] for run in view.face_up if run), *reversed(view.waste))
        return [card for card in showing if card in self.unknown]

    def play(self, node: Node, move: Move, apart: bool = False) -> Node:
        """The node after a move. It is new if there is none yet, or if it is to stand `apart`."""
        if not apart and (child := node.child(move)):
            return child
        if self.unnamed(node):
            raise IllegalMove(tr("First say which card has turned up."))
        if node.depth >= MOST_MOVES or len(self.nodes) > MOST_NODES:
            raise IllegalMove(
                sentences(
                    tr_plural(
                        "A study holds at most {count} move.",
                        "A study holds at most {count} moves.",
                        MOST_NODES,
                    ),
                    tr_plural(
                        "A line holds at most {count} move.",
                        "A line holds at most {count} moves.",
                        MOST_MOVES,
                    ),
                )
            )
        return self._attach(Node(node, move, node._game_after(move)))

    def play_line(self, node: Node, moves: Iterable[Move]) -> Node:
        for move in moves:
            node = self.play(node, move)
        return node

    def annotate(
        self,
        node: Node,
        note: str | None = None,
        lit: Iterable[Card] | None = None,
        title: str | None = None,
    ) -> None:
        """Change what is given. Words become one paragraph."""
        before, room = (node.note, node.lit, node.title), self._room - node.room
        node.note = node.note if note is None else _paragraph(note)
        node.title = node.title if title is None else _paragraph(title)
        node.lit = node.lit if lit is None else tuple(dict.fromkeys(lit))
        if room + node.room > MOST_WORDS:
            node.note, node.lit, node.title = before
            raise ValueError(
                tr_plural(
                    "A study's notes hold at most {count} character in all.",
                    "A study's notes hold at most {count} characters in all.",
                    MOST_WORDS,
                )
            )
        self._room = room + node.room

    def promote(self, node: Node) -> None:
        """Make the line through here the main one."""
        for parent, child in itertools.pairwise(node.path):
            parent.children.sort(key=lambda one: one is not child)

    def delete(self, node: Node) -> Undo:
        """Take out a move and all that follows it."""
        assert node.parent
        parent, at, reviewed, gone = node.parent, self.at, self.reviewed, node.subtree()
        place = parent.children.index(node)
        del parent.children[place]
        for one in gone:
            del self.nodes[one.id]
            self._room -= one.room
        self.at = at if at.id in self.nodes else parent
        self.reviewed = reviewed if reviewed and reviewed.id in self.nodes else None

        def undo() -> None:
            parent.children.insert(place, node)
            self.nodes |= {one.id: one for one in gone}
            self._room += sum(one.room for one in gone)
            self.at, self.reviewed = at, self.reviewed or reviewed

        return undo

    def name(self, stand_in: Card, card: Card) -> None:
        """Say which card lies where a stand-in does."""
        assert self.setup
        self.restart(self.setup.naming(stand_in, card))

    def unname_last(self, node: Node) -> Card | None:
        """Of a turn whose cards are being named, forget the last, unless another line has it."""
        if not (self.setup and self.unnamed(node)):
            return None
        others = (one for one in self.nodes.values() if not one.children and one is not node)
        seen_in = [*others, *filter(None, [node.parent])]
        for card in node.game.view.waste:
            if card in self.setup.hidden and all(card in n.game.memory.unseen for n in seen_in):
                hidden = tuple(None if one is card else one for one in self.setup.hidden)
                self.restart(replace(self.setup, hidden=hidden))
                return card
        return None

    def correct(self, wrong: Card, right: Card) -> tuple[list[Node], Undo]:
        """Put one card in the place of another. Gives the first moves of the lines that must go."""
        assert self.setup
        before, setup = self.setup, self.setup.swapping(wrong, right)
        self._swap(wrong, right)
        cut = self.restart(setup)
        undos = [self.delete(node) for node in cut]
        for node in cut:
            self._swap(wrong, right, node)

        def undo() -> None:
            self._swap(wrong, right)
            for each in reversed(undos):
                each()
            self.restart(before)

        return cut, undo

    def restart(self, setup: Setup) -> list[Node]:
        """Play every line again on other cards. Gives the moves that cannot be played on them."""
        self.setup, self.root._game = setup, setup.game
        illegal, waiting = [], [self.root]
        while waiting:
            for child in (node := waiting.pop()).children:
                try:
                    child._game = node._game_after(child.move)
                except IllegalMove:
                    illegal.append(child)
                else:
                    waiting.append(child)
        return illegal

    def _swap(self, one: Card, other: Card, top: Node | None = None) -> None:
        swaps = {one: other, other: one}
        for node in (top or self.root).subtree():
            node.lit = tuple(swaps.get(card, card) for card in node.lit)
            if node.move.card and (card := swaps.get(node.move.card)):
                column = node.move.column
                node.move = Move.to_column(card, column) if column else Move.home(card)

    def _attach(self, node: Node) -> Node:
        assert node.parent
        node.parent.children.append(node)
        self.nodes[node.id] = node
        return node


def _paragraph(text: str) -> str:
    """Our own words can still be said in any language."""
    if isinstance(text, Words):
        return Words(lambda spoken: _NOT_TEXT.sub(" ", text.say(spoken)).strip(), parts=[text])
    return _NOT_TEXT.sub(" ", text).strip()
