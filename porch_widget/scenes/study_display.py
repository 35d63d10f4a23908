"""A study as the page is shown it, and as a still picture."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ..klondike import DECK, Card
from ..klondike.pictures import picture_html
from ..protocol import Frame, Goal, Timeline
from ..studies import Node, Study
from ..text import full_stop, joined, sentences, tr
from .frames import Frames
from .snapshot import Note
from .studying import Side
from .wording import game_facts, moves_fact


class Display:
    def __init__(self) -> None:
        self.face_down = False
        self.always_shown: tuple[Card, ...] = ()
        self.remarks: Mapping[int, Note] = {}
        """By node, what the scene adds to the study's own notes."""
        self._frames: Frames | None = None
        self._in_order: list[Frame] | None = None
        self._version = 0

    def redraw(self, *, cards_too: bool = False) -> None:
        """After a change to the tree, or to the cards that its boards show."""
        self._frames = None if cards_too else self._frames
        self._in_order = None
        self._version += 1

    def timeline(
        self,
        study: Study,
        goal: Goal,
        findings: Mapping[int, Note],
        sides: tuple[Side, Side] | None,
        may_peek: bool,
    ) -> Timeline:
        self._frames = self._frames or Frames(study, DECK if self.face_down else self.always_shown)
        self._in_order = self._in_order or self._frames.in_order()
        remarks = {**self.remarks, **findings}
        noted = (n for n in study.nodes.values() if n.note or n.lit or n.id in remarks)
        timeline: Timeline = {
            "id": study.root.id,
            "version": self._version,
            "title": study.root.title,
            "unit": "Move",
            "goal": goal,
            "frames": self._in_order,
            "notes": {node.id: _note_on(node, remarks.get(node.id)).as_json() for node in noted},
            "faceDown": self.face_down if may_peek else None,
        }
        if sides:
            timeline["sides"] = [
                {"title": title, "line": end.id, "opening": opening.as_json()}
                for title, end, opening in sides
            ]
        return timeline


def picture_of(study: Study, sides: tuple[Side, ...], step: int) -> str:
    pictures = [_picture(study, side, step) for side in sides]
    # A table, since notebook viewers strip styles.
    cells = "".join(f'<td width="50%" valign="top">{picture}</td>' for picture in pictures)
    return f"<table><tr>{cells}</tr></table>" if len(sides) > 1 else pictures[0]


def _picture(study: Study, side: Side, step: int) -> str:
    node = side.end.path[min(step, side.end.depth)]
    node = node.parent if node.parent and study.unnamed(node) else node
    game, last = node.game, side.end.depth
    note = side.opening if side.opening.text and not node.parent else _note_on(node, None)
    where = moves_fact(last)
    if node.depth:
        where = tr("Move {number} of {total}", number=node.depth, total=last)
    facts = joined(" · ", [side.title, *game_facts(game, moves=False), where])
    known = tuple(card for card in game.view.waste if card not in study.unknown)
    view = replace(game.view, waste=known)
    return picture_html(view, note.cards, sentences(full_stop(facts), note.text))


def _note_on(node: Node, remark: Note | None) -> Note:
    remark = remark or Note("")
    title = remark.title or (node.title if node.parent else "")
    text = sentences(node.note, remark.text)
    return replace(remark, text=text, title=title, cards=(*node.lit, *remark.cards))
