"""Changing a study by other ways than a move: its notes, its lines, and its unknown cards."""

from __future__ import annotations

from ..klondike import Card, IllegalMove
from ..protocol import Action, Annotation, StudyCell, StudyText
from ..solver.steps import Steps
from ..studies import Node, Setup, cells, code_of, write_study
from ..studies.filling import winnable_filling_steps
from ..studies.tree import Undo
from ..text import full_stop, sentences, tr, tr_plural
from .frames import in_brief
from .messages import Message
from .runner import Job
from .snapshot import Note, action
from .stage import Handlers
from .studying import Side, Studying
from .wording import took_back, two_lines

LONGEST_NOTE, LONGEST_TITLE = 2_000, 80
_UNDO = [action(tr("Undo that"), "undo")]


class Editor:
    def __init__(self, scene: Studying) -> None:
        self._scene = scene
        self._job: Job | None = None
        self._deletions: list[Undo] = []
        self._undo_cards: Undo | None = None
        """Good only until the next change."""

    def handlers(self) -> Handlers:
        answering = self._scene.stage.answering
        return {
            "study-note": answering(self._give_note),
            "study-text": answering(self._give_text),
            "study-cell": answering(self._give_cell),
            "annotate": answering(self._annotate),
            "entitle": answering(self._entitle),
            "correct": answering(self._correct),
            "name": self._name,
            "fill": lambda _: self._fill(),
            "promote": lambda _: self._promote(),
            "delete": lambda _: self._delete(),
            "take-back": lambda _: self._bring_back(),
            "unname": lambda _: self._unname(),
            "undo": lambda _: self._undo(),
            "compare": self._compare,
        }

    def offers(self) -> list[Action]:
        study, end = self._scene.study, self._scene.end
        offers = [action(tr("Make this the main line"), "promote")] * (end is not study.root.end)
        offers += [action(tr("Delete from this move"), "delete")] * bool(study.at.parent)
        offers += [action(tr("Bring back what was deleted"), "take-back")] * bool(self._deletions)
        for row, other in enumerate(self._other_lines()):
            label = tr("Compare with move {number} ({move})", **_places_of(other))
            offers.append(action(label, "compare", index=row))
        offers += [action(tr("Put a card right…"), "dialog", name="correct")] * bool(study.setup)
        return offers + [action(tr("Fill in the unknown cards"), "fill")] * bool(study.unknown)

    def forget(self) -> None:
        """Drop what would not hold after a change."""
        self._undo_cards = None
        if self._job:
            self._job.cancel()

    async def _give_note(self, _: Message) -> Annotation:
        study = self._scene.study
        node, view = study.at, self._scene.game.view
        showing = (*view.waste, *filter(None, view.foundation_tops), *sum(view.face_up, ()))
        cards = [card for card in dict.fromkeys(showing + node.lit) if card not in study.unknown]
        heading = tr("Note on the start")
        if node.parent:
            heading = tr("Note on move {number} ({move})", **_places_of(node))
        return {
            "at": node.depth,
            "line": self._scene.end.id,
            "heading": heading,
            "text": node.note,
            "cards": [card.code for card in cards],
            "lit": [card.code for card in node.lit],
        }

    async def _give_text(self, _: Message) -> StudyText:
        study = self._scene.study
        return {"text": write_study(study), "code": code_of(study)}

    async def _give_cell(self, message: Message) -> StudyCell:
        study, end = self._scene.study, self._scene.end
        kind = message.choice("name", ("replay", "task", "puzzle"))
        if kind == "puzzle":
            cell = await self._scene.stage.worked_out(_proved(cells.decision_in(study, end)))
        else:
            cell = cells.task_cell(study, end) if kind == "task" else cells.replay_cell(study)
        return {"source": cell.source, "words": cell.words}

    async def _annotate(self, message: Message) -> None:
        study, lit = self._scene.study, map(Card, message.text("value", 200).split())
        # A note that a program wrote may be longer than one that is typed.
        text = message.text("text", max(LONGEST_NOTE, len(study.at.note)))
        study.annotate(study.at, text, lit)
        self._scene.changed()

    async def _entitle(self, message: Message) -> None:
        study = self._scene.study
        title = message.text("text", max(LONGEST_TITLE, len(study.root.title)))
        study.annotate(study.root, title=title)
        self._scene.changed()

    def _name(self, message: Message) -> None:
        study = self._scene.study
        # The second of two presses may find nothing left to name.
        if unnamed := study.unnamed(study.at):
            study.name(unnamed[0], card := message.card())
            self._scene.stage.say(full_stop(card))
            self._scene.cards_changed()

    async def _correct(self, message: Message) -> None:
        study, wrong, right = self._scene.study, message.card(), message.card("text")
        if study.setup is None or wrong is right:
            raise ValueError(tr("Give the card that was entered, and the other card that it is."))
        count, was_entered = len(study.nodes), right not in study.unknown
        cut, undo = study.correct(wrong, right)
        self._scene.cards_changed(moves_too=True)
        self._undo_cards, self._deletions = undo, []
        text = tr("{card} is now {other}.", card=wrong, other=right)
        if was_entered:
            text = tr("{card} and {other} have changed places.", card=wrong, other=right)
        if cut:
            gone = tr_plural(
                "That rules out {count} move, from move {number} on.",
                "That rules out {count} moves, from move {number} on.",
                count - len(study.nodes),
                number=min(node.depth for node in cut),
            )
            text = sentences(text, gone)
        self._scene.tell(Note(text, actions=_UNDO))

    def _undo(self) -> None:
        if self._undo_cards:
            self._undo_cards()
            self._scene.cards_changed(moves_too=True)
            self._scene.stage.say(tr("It is as it was."))

    def _unname(self) -> None:
        """The last card that was named for this move, or else the move."""
        study = self._scene.study
        if card := study.unname_last(study.at):
            self._deletions = []
            self._scene.stage.say(took_back(card))
            self._scene.cards_changed()
        elif study.unnamed(study.at):
            self._delete()

    def _fill(self) -> None:
        scene, study = self._scene, self._scene.study
        if not (study.unknown and (before := study.setup)):
            return

        def undo() -> None:
            study.restart(before)

        def filled(found: tuple[Setup, bool]) -> None:
            study.restart(found[0])
            scene.cards_changed()
            self._undo_cards = undo
            way = (
                tr("The game can be won from here.") if found[1] else tr("No way to win was found.")
            )
            text = sentences(tr("Every card now has a place, and keeps it."), way)
            scene.tell(Note(text, actions=_UNDO))

        self.forget()
        scene.tell(Note(tr("Finding places for the unknown cards…"), tone="thinking"))
        self._job = scene.stage.think(winnable_filling_steps(before, study.at), filled)

    def _promote(self) -> None:
        self._scene.study.promote(self._scene.end)
        self._scene.changed()
        self._scene.stage.say(tr("This is now the main line."))

    def _delete(self) -> None:
        study = self._scene.study
        if not (node := study.at).parent:
            raise IllegalMove(tr("The start has no move to delete."))
        places, after = _places_of(node), len(node.subtree()) - 1
        self._deletions.append(study.delete(node))
        self._scene.go_to(study.at)
        self._scene.changed()
        text = tr("Deleted move {number} ({move}).", **places)
        if after:
            text = tr_plural(
                "Deleted move {number} ({move}), and {count} move after it.",
                "Deleted move {number} ({move}), and {count} moves after it.",
                after,
                **places,
            )
        back = [action(tr("Bring it back"), "take-back")]
        self._scene.tell(Note(text, actions=back))

    def _bring_back(self) -> None:
        if self._deletions:
            self._deletions.pop()()
            # Cards may have been named since.
            if setup := self._scene.study.setup:
                self._scene.study.restart(setup)
            self._scene.cards_changed(moves_too=True)
            self._scene.stage.say(tr("The deleted moves are back."))

    def _other_lines(self) -> list[Node]:
        """Their first moves, at the nearest fork behind the move that is showing, or else ahead."""
        at, path = self._scene.study.at, self._scene.end.path
        for node in (*path[at.depth : 0 : -1], *path[at.depth + 1 :]):
            if node.parent and len(node.parent.children) > 1:
                return [other for other in node.parent.children if other is not node]
        return []

    def _compare(self, message: Message) -> None:
        others, end = self._other_lines(), self._scene.end
        other = others[message.integer("index", 0, len(others) - 1)]
        own = end.path[other.depth]
        one, two = (
            node.title or tr("From move {number} ({move})", **_places_of(node))
            for node in (own, other)
        )
        self._scene.compare((Side(one, end), Side(two, other.end)), other.depth)
        self._scene.stage.say(two_lines(full_stop(one), full_stop(two)))


def _proved(decision: cells.Decision) -> Steps[cells.Cell]:
    """A cell that could only fail is not given."""
    from ..puzzles import make_puzzle
    from ..puzzles.proof import Unproved

    yield None
    try:
        make_puzzle(decision.at, decision.answer, decision.tempting)
    except ValueError as error:
        cause = error.reason if isinstance(error, Unproved) else error
        text = sentences(tr("That makes no puzzle."), cause, tr("A task needs no proof."))
        raise ValueError(text) from None
    return cells.puzzle_cell(decision)


def _places_of(node: Node) -> dict[str, object]:
    assert node.parent
    return {"number": node.depth, "move": in_brief(node.parent.game.view, node.move)}
