"""The three kinds of help on a table, each labelled with what it has seen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Final, Protocol

from ..advice import Reason, ranked_hints
from ..english import capitalised, counted
from ..klondike import Game, IllegalMove, Move
from ..klondike.status import Status
from ..protocol import Action, Request
from .following import Course, Stretch, hint_turns_for_free, shows_nothing_to_play
from .messages import Message
from .runner import Job
from .snapshot import Note, action
from .stage import Handlers, Stage
from .wording import STUCK

if TYPE_CHECKING:
    from ..advice.coaching import Coaching
    from ..analysis.peeking import Peek

KINDS_OF_HELP: Final = ("hint", "coach", "peek")

_HINT = "Hint · sees only the table"
_COACH = "Coach · remembers the stock"
_PEEK = "Peek · looks at every card"
_REDUCED = " (Without its compiled kernel the coach works with fewer guesses.)"


def checked_names(argument: str, names: Iterable[str] | str, known: tuple[str, ...]) -> list[str]:
    """One name or several, each of which must be known."""
    if not isinstance(names, Iterable):
        raise ValueError(f"{argument} must be a list of names from {', '.join(known)}.")
    names = [names] if isinstance(names, str) else list(names)
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"{argument} may hold {', '.join(known)}; not {unknown[0]!r}.")
    return names


class _Helped(Protocol):
    """What the help needs of the scene in which a game is played."""

    game: Game
    note: Note | None
    stage: Stage
    status: Status
    stretch: Stretch | None

    def tell(self, note: Note) -> None: ...
    def play(self, move: Move) -> None: ...
    def undo_to(self, move_count: int) -> None: ...
    def count_help(self, counter: str) -> None: ...
    def show_line(self, moves: Sequence[Move]) -> None: ...


class Helper:
    """Answers for the position on the table. All of it is dropped when the cards move."""

    def __init__(self, scene: _Helped, allowed: Iterable[str]) -> None:
        self.allowed = tuple(allowed)
        self._scene = scene
        self._job: Job | None = None
        self._hints_given = 0
        self._peek: Peek | None = None
        self._course: Course | None = None
        self._followed_to = 0
        """The revision to which advice was last followed, until other advice is asked for."""

    def handlers(self) -> Handlers:
        return {
            "hint": lambda _: self._hint(),
            "coach": lambda _: self._coach(),
            "peek": lambda _: self._ask_peek(),
            "peek-move": lambda _: self._show_peeked_move(),
            "peek-line": lambda _: self._show_peeked_line(),
            "peek-back": lambda _: self._go_back_to_winnable(),
            "follow": self._follow,
        }

    def buttons(self) -> dict[str, Action]:
        return {kind: action(kind.title(), kind) for kind in KINDS_OF_HELP if kind in self.allowed}

    def offers(self) -> list[Action]:
        labels: dict[Request, str] = {"coach": "Ask the coach", "peek": "Peek: can it be won?"}
        return [action(label, kind) for kind, label in labels.items() if kind in self.allowed]

    def forget(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._peek = self._course = None
        self._hints_given = self._followed_to = 0

    def _begin(self, kind: str, counter: str, title: str) -> bool:
        """Whether there is advice to give. Under the banner of a stuck game there is none."""
        self._count(kind, counter)
        if self._scene.status == "stuck":
            self._scene.tell(Note(f"{STUCK} Undo, or try a new deal.", title, "help"))
        return self._scene.status != "stuck"

    def _count(self, kind: str, counter: str) -> None:
        if kind not in self.allowed:
            raise IllegalMove(f"This table is played without the {kind}.")
        self.forget()
        if not self._scene.game.won:
            self._scene.count_help(counter)

    def _hint(self) -> None:
        given = self._hints_given
        if not self._begin("hint", "hints", _HINT):
            return
        self._hints_given = given + 1
        hints = ranked_hints(self._scene.game.view)
        rank = given % len(hints)
        hint = hints[rank]
        title = f"Hint {rank + 1} of {len(hints)} · next best" if rank else _HINT
        actions = _play_it(hint.move)
        if "coach" in self.allowed and not self._scene.game.won:
            actions.append(action("Coach", "coach"))
        note = Note(hint.text, title, "help", hint.move, actions=actions)
        # The words of any other plan are a lesson in themselves, and it is taken a move at a time.
        plan = hint.plan if hint.reason is Reason.LONG_WAY else hint.plan[:1]
        self._advise(Course(note, plan, hint_turns_for_free, by_hint=True))

    def _advise(self, course: Course) -> None:
        self._course = course
        self._scene.tell(course.note)

    def _follow(self, message: Message) -> None:
        scene, course, note = self._scene, self._course, self._scene.note
        # The second of two presses was made before this note could be read.
        if not (note and note.move and note.tone == "help") or message.revision < self._followed_to:
            return
        if course is None or course.note is not note:
            if not message.get("onward"):
                scene.play(note.move)
            return
        if message.get("onward") and not course.played:
            return
        first = scene.game.move_count - course.played
        scene.play(note.move)
        if scene.status == "playing" and not scene.note:
            self._course = course.after_a_move(scene.game.view)
        if self._course:
            scene.note = self._course.note
        else:
            self._end(course, first)
        self._followed_to = scene.stage.revision

    def _end(self, course: Course, first: int) -> None:
        scene = self._scene
        if course.played:
            scene.stretch = Stretch.since(scene.game, first)
            scene.stage.say(f"That was {counted(course.played + 1, 'move')}.")
        if scene.note or scene.game.won:
            return
        if course.by_hint and course.plan[0].is_turn:
            self._hint()
        elif not course.by_hint and scene.status == "playing":
            # Not told, as it is no news to one who has just heard the moves.
            scene.note = Note("Your move.", _COACH, "help", actions=[action("Next plan", "coach")])

    def _coach(self) -> None:
        from ..advice.coaching import coach_steps

        if not self._begin("coach", "coach", _COACH):
            return
        self._scene.tell(Note("Playing out guesses at the unseen cards…", _COACH, "thinking"))
        self._job = self._scene.stage.think(coach_steps(self._scene.game.memory), self._coached)

    def _coached(self, coaching: Coaching) -> None:
        odds = [(capitalised(choice.label), choice.chance) for choice in coaching.choices]
        # A lone bar would only repeat the words.
        odds = [] if len(odds) == 1 and "%" in coaching.text else odds
        text = coaching.text + _REDUCED * coaching.reduced
        actions = _play_it(coaching.move)
        note = Note(text, _COACH, "help", coaching.move, (), odds, actions)
        self._advise(Course(note, coaching.plan, shows_nothing_to_play))

    def _ask_peek(self) -> None:
        from ..analysis.peeking import peek_steps

        self._count("peek", "peeks")
        self._scene.tell(Note("Searching for a way to win…", _PEEK, "thinking"))
        self._job = self._scene.stage.think(peek_steps(self._scene.game.copy()), self._peeked)

    def _peeked(self, peek: Peek) -> None:
        self._peek = peek
        actions = []
        if peek.verdict == "winnable" and not peek.moves:
            text = "This game is won."
        elif peek.verdict == "winnable":
            text = (
                f"Yes, this can still be won: there is a way in {counted(len(peek.moves), 'move')}."
            )
            actions = [action("Next move", "peek-move"), action("Whole line", "peek-line")]
        elif peek.verdict == "undecided":
            text = "Undecided: the search found no win, and no proof that there is none."
        else:
            text, actions = _when_it_was_lost(peek)
        self._scene.tell(Note(text, _PEEK, "help", actions=actions))

    def _show_peeked_move(self) -> None:
        if self._peek and self._peek.moves:
            move = self._peek.moves[0]
            text = f"The winning line begins: {self._scene.game.view.describe(move)}."
            actions = [*_play_it(move), action("Whole line", "peek-line")]
            self._scene.tell(Note(text, _PEEK, "help", move, actions=actions))

    def _show_peeked_line(self) -> None:
        if self._peek and self._peek.moves:
            self._scene.show_line(self._peek.moves)

    def _go_back_to_winnable(self) -> None:
        last = self._peek.last_winnable if self._peek else None
        if last and last.move_count is not None:
            self._scene.undo_to(last.move_count)
            self._scene.tell(Note("From here the game can be won.", _PEEK, "good"))


def _play_it(move: Move | None) -> list[Action]:
    return [action("Play it", "follow")] if move else []


def _when_it_was_lost(peek: Peek) -> tuple[str, list[Action]]:
    last = peek.last_winnable
    if last and last.lost_from == 0:
        return "No, and it is not your doing: this game could never be won.", []
    if last is None or last.move_count is None:
        return "No, this can no longer be won. Whether it ever could is undecided.", []
    when = f"after move {last.move_count}" if last.move_count else "at the start"
    unsure = "" if last.exact else " Some later positions are undecided."
    text = f"No, this can no longer be won. It still could be {when}.{unsure}"
    return text, [action("Go back there", "peek-back")]
