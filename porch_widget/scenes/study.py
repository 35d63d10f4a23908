"""The study board: a tree of moves to step through, add to and ask about.

The page steps by itself, and names its place whenever Python needs to know it: a line, by the
node at its end, and a step along that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ..klondike import DECK, Card, Game, IllegalMove, Move
from ..klondike.status import status_of
from ..protocol import Action, Goal, Intent, ScenePart, StudyPart
from ..storage.studies import StoredStudy
from ..studies import Node, Study
from ..text import sentences, tr, tr_in, tr_plural
from .following import Stretch
from .frames import question
from .help import Helper
from .messages import BadMessage, Message
from .own_game import OwnGameScene
from .review import LineReview
from .snapshot import EVERY_LANDING, Note, action, board_showing, move_in
from .stage import Handlers, Scene, Stage
from .study_advice import Adviser
from .study_display import Display, picture_of
from .study_edits import Editor
from .study_keeping import Keeper
from .studying import GameUnderWay, Side
from .wording import face_down_switched, what_happened, why_nowhere, winning_line_note

_LETTERS = "AB"
_PEEK_WAITS = tr("Peek waits until every card is known.")
_SHOWING_WAITS = tr("Showing the face-down cards waits until every card is known.")
_KEYS: dict[str, Intent] = {
    "h": {"type": "hint"},
    "c": {"type": "coach"},
    "p": {"type": "follow"},
    "e": {"type": "dialog", "name": "note"},
    "m": {"type": "dialog", "name": "study"},
    "Delete": {"type": "delete"},
}


class StudyScene(Scene):
    may_undo = True
    # Each names its place, so no change to the cards can make it mean something else.
    timeless = ("look", "study-note", "study-text", "study-cell", "annotate", "entitle", "correct")

    def __init__(
        self,
        stage: Stage,
        study: Study,
        help: Iterable[str],
        under_way: GameUnderWay | None = None,
        stored: StoredStudy | None = None,
        sides: tuple[Side, Side] | None = None,
        id: str | None = None,
    ) -> None:
        """What the player has made of this study before takes its place, if the store has any.

        That is found by `id`, or else by the study's own moves and notes.
        """
        super().__init__(stage)
        self.help, self.dealing, self.sides = tuple(help), stage.dealing, sides
        self.display = Display()
        self.keeper = Keeper(stage.store, study, stored, id)
        self.stretch: Stretch | None = None
        self.review: LineReview | None = None
        self.play_on: Callable[[Game], None] = self._play_own_game
        self._under_way, self._covers_a_scene = under_way, bool(stage.scenes)
        self._helper, self._editor = Helper(self, self.help), Editor(self)
        self._adviser = Adviser(
            stage, "coach" in self.help and not under_way, partial(self.count_help, "coach")
        )
        self.is_followed = False
        """Whether a program wants to know of each step that the reader takes."""
        self.step = self._goals = 0
        self._has_tried = self._is_closed = False
        self._take(study)
        if not (stored or sides):
            self.keeper.look_for_saved(self._take_saved)

    # Where it stands

    def go_to(self, node: Node, end: Node | None = None) -> None:
        """Send the page to a node, on the line that goes on to `end` or else on its present one."""
        self._stand_at(node, end or self.end)
        self._goals += 1

    def go_to_step(self, step: int) -> None:
        path = (self.sides[0].end if self.sides else self.study.root.end).path
        self.go_to(path[min(step, len(path) - 1)], path[-1])
        self.step = step if self.sides else self.step

    def compare(self, sides: tuple[Side, Side] | None, step: int) -> None:
        self.sides = sides
        self.go_to_step(step)

    def _stand_at(self, node: Node, end: Node) -> None:
        passes = end.id in self.study.nodes and node in end.path[node.depth : node.depth + 1]
        self.end, self.step = (end if passes else node).end, node.depth
        self.study.at, self.game, self.note = node, node.game, None
        self.status = status_of(self.game)
        self._helper.forget()

    def _take_place_from(self, message: Message) -> None:
        end = self.study.nodes.get(message.integer("line", 0, 2**53))
        if end is None:
            raise BadMessage("its line is no longer in the study")
        step = message.integer("at", 0, 2**31)
        node = end.path[min(step, end.depth)]
        if (node, end.end) != (self.study.at, self.end):
            self._stand_at(node, end)
            self.keeper.save_place()
        self.step = step if self.sides else node.depth

    # Moves

    def play(self, move: Move, is_advised: bool = False) -> None:
        study, before = self.study, self.game
        is_new = study.at.child(move) is None
        if is_new and self._under_way:
            self._count_trying(move, self._under_way)
        node, self.sides = study.play(study.at, move), None
        self.go_to(node)
        self.stage.say(what_happened(before.view, move, self.game.view, study.unknown))
        self.stage.cards_moved()
        if is_new:
            self.changed()
        else:
            self.keeper.save_place()
            self._ask()

    def play_plan(self, moves: tuple[Move, ...]) -> None:
        """As far as a card that must be named."""
        for move in moves:
            if not self.study.unnamed(self.study.at):
                self.play(move)

    def undo_to(self, move_count: int) -> None:
        self.go_to(self.study.at.path[move_count])

    def show_line(self, moves: Sequence[Move]) -> None:
        """Put a solver's line in the study, ready to be stepped through from here."""
        self.go_to(self.study.at, self.study.play_line(self.study.at, moves))
        self._editor.forget()
        self.display.redraw()
        self.tell(winning_line_note(len(moves)))

    def count_help(self, counter: str) -> None:
        if self._under_way:
            self._under_way.count_help(counter)

    def _count_trying(self, move: Move, under_way: GameUnderWay) -> None:
        """To try a line is to undo it, and to see a card that the game has not shown is a peek."""
        tried = self.game.copy()
        tried.play(move)
        if under_way.unseen & set(self.game.memory.unseen) - set(tried.memory.unseen):
            if "peek" not in self.help:
                raise IllegalMove(
                    tr("That would show a card that your game has not, which is a peek.")
                )
            self.count_help("peeks")
        elif self.study.at.children or not self._has_tried:
            self.count_help("undos")
        self._has_tried = True

    def _play_own_game(self, game: Game) -> None:
        def back(played: Game, line: Sequence[Move]) -> None:
            self.stage.go_back(to=self)
            count = len(self.study.nodes)
            self.go_to(self.study.play_line(self.study.root, played.moves))
            if len(self.study.nodes) > count:
                self.changed()
            if line:
                self.show_line(line)

        assert self.stage.store
        self.stage.open(OwnGameScene(self.stage, self.stage.store, game, self.help, back))

    # Changes

    def changed(self) -> None:
        """Called after each change to the study."""
        self._editor.forget()
        if self.review and self.review.end is not self.study.reviewed:
            self._review()
        self.display.redraw()
        self.keeper.save()
        self._ask()

    def cards_changed(self, *, moves_too: bool = False) -> None:
        """The same, for a change to the cards that the study starts from."""
        self.display.redraw(cards_too=True)
        if moves_too:
            self.go_to(self.study.at)
            self._adviser.forget()
        else:
            self._stand_at(self.study.at, self.end)
        if moves_too or not self.study.unknown:
            self._review()
        self.changed()

    def _take(self, study: Study) -> None:
        self.study = study
        self.display.redraw(cards_too=True)
        self._stand_at(study.at, study.reviewed or study.at)
        self._review()

    def _take_saved(self, saved: Study) -> bool:
        # It may have been made before the game got under way, and show more than that has.
        is_a_peek = self._under_way is not None and shows_unseen(saved, self._under_way.unseen)
        # A solver's line that was put in meanwhile would be lost.
        if self._is_closed or self._goals or (is_a_peek and "peek" not in self.help):
            return False
        if is_a_peek:
            self.count_help("peeks")
        self._take(saved)
        return True

    def _review(self) -> None:
        if self.review:
            self.review.close()
        self.review = LineReview(self, self.study.reviewed) if self.study.reviewed else None

    def _ask(self) -> None:
        if unnamed := self.study.unnamed(self.study.at):
            self.tell(Note(question(self.game.view, unnamed[0])["text"]))

    # Messages

    def handlers(self) -> Handlers:
        helping = self._helper.handlers()
        handlers: Handlers = {
            **helping,
            **self._editor.handlers(),
            **(self.review.handlers() if self.review else {}),
            "look": lambda _: None,
            "move": lambda message: self.play(move_in(message)),
            "turn": lambda _: self.play(Move.TURN),
            "nowhere": self._refuse_card,
            "hint": partial(self._once_named, helping["hint"]),
            "peek": partial(self._once_known, _PEEK_WAITS, helping["peek"]),
            "face-down": partial(self._once_known, _SHOWING_WAITS, self._switch),
            "coach": lambda _: self._switch_advice(True),
            "switch-coach-me": lambda _: self._switch_advice(False),
            "plan": lambda asked: self._play_row(asked.integer("index", 0, 9)),
            "follow": lambda asked: self._follow(helping["follow"], asked),
            "review": lambda _: self._review_this_line(),
            "explore": self._explore,
            "play-on": lambda _: self.play_on(self.game.copy()) if self._may_play_on else None,
        }
        return {name: partial(self._handle, handler) for name, handler in handlers.items()}

    def _handle(self, handler: Callable[[Message], object], message: Message) -> None:
        if message.get("line") is not None:
            self._take_place_from(message)
        try:
            handler(message)
        finally:
            is_quiet = self.sides or self._is_closed or self.study.unnamed(self.study.at)
            self._adviser.follow(None if is_quiet else self.study.at)

    def _refuse_card(self, message: Message) -> None:
        self.tell(Note(why_nowhere(self.game.view, message.card()), tone="refusal"))

    def _once_named(self, handler: Callable[[Message], object], message: Message) -> None:
        self._ask()
        if not self.study.unnamed(self.study.at):
            handler(message)

    def _once_known(
        self, refusal: str, handler: Callable[[Message], object], message: Message
    ) -> None:
        self._helper.require("peek")
        if unknown := len(self.study.unknown):
            left = tr_plural(
                "{count} card is not known yet.", "{count} cards are not known yet.", unknown
            )
            self.tell(Note(sentences(refusal, left)))
        else:
            handler(message)

    def _switch(self, _: Message) -> None:
        display, self.note = self.display, None
        display.face_down = not display.face_down
        if display.face_down:
            self.count_help("peeks")
        display.redraw(cards_too=True)
        self.stage.say(face_down_switched(display.face_down))

    def _switch_advice(self, on: bool) -> None:
        self._helper.require("coach")
        self._adviser.is_on, self.note = on, None

    def _follow(self, follow_help: Callable[[Message], object], message: Message) -> None:
        if self.note and (self.note.move or self.note.tone == "help"):
            follow_help(message)
        elif not message.get("onward") and message.revision == self.stage.revision:
            self._play_row(0)

    def _play_row(self, row: int) -> None:
        self.play_plan(self._adviser.plan(self.study.at, row))

    def _review_this_line(self) -> None:
        if self._may_review:
            self.count_help("peeks")
            end = self.end
            self.study.reviewed = end.parent if self.study.unnamed(end) else end
            self._review()
            self.keeper.save_place()

    def _explore(self, message: Message) -> None:
        if sides := self.sides:
            path = sides[message.integer("index", 0, 1)].end.path
            self.sides = None
            self.go_to(path[min(self.step, len(path) - 1)], path[-1])

    @property
    def _may_play_on(self) -> bool:
        return bool(self.stage.store) and not (self.study.unknown or self._under_way)

    @property
    def _may_review(self) -> bool:
        """Its verdict looks at every card, if they are all known."""
        return self.end.depth > 0 and ("peek" in self.help or bool(self.study.unknown))

    # What the page is shown

    def snapshot(self) -> ScenePart:
        study, review, display = self.study, self.review, self.display
        goal: Goal = {"count": self._goals, "at": self.step, "line": self.end.id}
        findings = review.notes() if review else {}
        buttons = self._buttons()
        keys = {} if self.sides else dict(_KEYS)
        if self._covers_a_scene or self.sides:
            keys["Escape"] = buttons[-1 if self._covers_a_scene else 0]["intent"]
        snapshot: ScenePart = {
            "dealing": self.dealing,
            "board": board_showing(study.root.game.position, (), study.unknown),
            "landings": EVERY_LANDING,
            "facts": [],
            "buttons": buttons,
            "keys": keys,
            "timeline": display.timeline(study, goal, findings, self.sides, "peek" in self.help),
            "study": self._study_part(),
            "showsStock": bool(display.face_down or display.always_shown),
        }
        return {**snapshot, "report": review.report()} if review and not self.sides else snapshot

    def _study_part(self) -> StudyPart:
        at, review, is_on = self.study.at, self.review, self._adviser.is_on
        plans = not (review and review.keeps_back_answer(at))
        verdict = not (review and review.keeps_back_verdict(at))
        is_charted = bool(review and review.covers(at))
        is_kept = bool(self.keeper.saver.row) or self.stage.extras["browserStore"]
        return {
            "advising": is_on if "coach" in self.help else None,
            "listens": is_on or is_kept or self.is_followed,
            "reading": self._adviser.as_json(self.game, is_charted, plans, verdict),
            "unknown": [card.code for card in DECK if card in self.study.unknown],
            "offers": self._offers(),
        }

    def _buttons(self) -> list[Action]:
        back = [action(tr_in("button", "Back"), "back")] * self._covers_a_scene
        if self.sides:
            # Translators: the letter, A or B, names one of two lines of play.
            labels = [tr("Explore {letter}", letter=letter) for letter in _LETTERS]
            ways = [action(label, "explore", index=side) for side, label in enumerate(labels)]
            return ways + back
        first = [action(tr("Hint"), "hint")] * ("hint" in self.help)
        first = [action(tr("Play on"), "play-on")] if self._may_play_on else first
        pages = [
            action(tr_in("button", "Note"), "dialog", name="note"),
            action(tr("More"), "dialog", name="study"),
        ]
        return first + pages + back

    def _offers(self) -> list[Action]:
        offers = [action(tr("Hint"), "hint")] * ("hint" in self.help)
        if self._adviser.is_on:
            offers.append(action(tr("Hide the coach"), "switch-coach-me"))
        offers += [action(tr("Peek: can it be won?"), "peek")] * ("peek" in self.help)
        if self._may_review and self.end is not self.study.reviewed:
            offers.append(action(tr("Review this line"), "review"))
        return offers + self._editor.offers()

    def picture(self) -> str:
        sides = self.sides or (Side(self.study.root.title, self.end),)
        return picture_of(self.study, sides, self.step)

    def close(self) -> None:
        self._is_closed = True
        self._helper.forget()
        self._adviser.forget()
        self._editor.forget()
        if self.review:
            self.review.close()


def study_of(game: Game, *, reviewed: bool = False) -> Study:
    """One that stands at the game's end."""
    study = Study(game)
    study.at = study.root.end
    study.reviewed = study.at if reviewed else None
    return study


def shows_unseen(study: Study, unseen: frozenset[Card]) -> bool:
    """Whether any of its lines turns up one of these cards."""
    ends = (node for node in study.nodes.values() if not node.children)
    return any(unseen - set(end.game.memory.unseen) for end in ends)
