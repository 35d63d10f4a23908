"""What we write into a study. Its text keeps that in English, so it is known again when read."""

from ..text import ENGLISH, in_language, tr
from .tree import Node

THE_CHALLENGE, THE_ANSWER = tr("The challenge"), tr("The answer")
YOUR_GAME, YOUR_FRIENDS = tr("Your game"), tr("Your friend's")

_TITLES = {title.message: title for title in (THE_CHALLENGE, THE_ANSWER, YOUR_GAME, YOUR_FRIENDS)}


def parting_note(node: Node) -> str:
    assert node.parent
    move = node.parent.game.view.describe(node.move)
    return tr("Here the games part. The move in this one: {move}.", move=move)


def title_as_shown(stored: str) -> str:
    return _TITLES.get(stored, stored)


def note_as_shown(node: Node, stored: str) -> str:
    # Going back to a node's position is too slow to do for every note.
    if node.parent and stored.startswith("Here the games part."):
        note = parting_note(node)
        return note if in_language(note, ENGLISH) == stored else stored
    return stored
