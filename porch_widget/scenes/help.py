"""The three kinds of help on a table, each labelled with what it has seen."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Final

from ..advice import Hint, Reason, ranked_hints
from ..klondike import IllegalMove, Move
from ..klondike.moves import alike
from ..protocol import Action
from ..text import ENGLISH, afresh, in_language, sentences, tr, tr_in, tr_plural
from .following import Course, Stretch, hint_turns_for_free, shows_nothing_to_play
from .messages import Message
from .peek import Peeker
from .played import Played
from .runner import Job
from .snapshot import Note, action
from .stage import Handlers
from .verdicts import odds_of, play_button
from .wording import STUCK

if TYPE_CHECKING:
    from ..advice.coaching import Coaching
    from ..advice.judging import Judgement

KINDS_OF_HELP: Final = ("hint", "coach", "peek")

_HINT = tr("Hint · sees only the table")
_COACH = tr("Coach · remembers the stock")
_REDUCED = tr("(Without its compiled kernel the coach works with fewer guesses.)")
_LABELS = {"hint": tr("Hint"), "coach": tr_in("button", "Coach"), "peek": tr_in("button", "Peek")}
_REFUSALS = {
    "hint": tr("This table is played without the hint."),
    "coach": tr("This table is played without the coach."),
    "peek": tr("This table is played without the peek."),
}


def checked_names(argument: str, names: Iterable[str] | str, known: tuple[str, ...]) -> list[str]:
    """One name or several, each of which must be known."""
    if not isinstance(names, Iterable):
        raise ValueError(f"{argument} must be a list of names from {', '.join(known)}.")
    names = [names] if isinstance(names, str) else list(names)
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"{argument} may hold {', '.join(known)}; not {unknown[0]!r}.")
    return names


class Helper:
    """Answers for the position on the table. All of it is dropped when the cards move."""

    def __init__(self, scene: Played, allowed: Iterable[str]) -> None:
        self.allowed = tuple(allowed)
        self._scene = scene
        self._job: Job | None = None
        self._hints_given = 0
        self._peeker = Peeker(scene)
        self._course: Course | None = None
        self._coaching: Coaching | None = None
        self._remarks: dict[tuple[str, int], int] = {}
        """By each of the hint's remarks and a pass, the move at which it was first made."""
        self._followed_to = 0
        """The revision to which advice was last followed, until other advice is asked for."""

    def handlers(self) -> Handlers:
        return {
            "hint": lambda _: self._hint(),
            "coach": lambda _: self._coach(),
            "peek": lambda _: self._ask_peek(),
            "follow": self._follow,
            "plan": self._show_plan,
            **self._peeker.handlers(),
        }

    def buttons(self) -> dict[str, Action]:
        return {kind: action(_LABELS[kind], kind) for kind in KINDS_OF_HELP if kind in self.allowed}

    def offers(self) -> list[Action]:
        coach = [
            action(tr("Ask the coach"), "coach"),
            action(tr("Ask about a move"), "why-not"),
            action(tr("Judge my last move"), "judge-last", dim=not self._scene.game.move_count),
        ]
        peek = [action(tr("Peek: can it be won?"), "peek")]
        return coach * ("coach" in self.allowed) + peek * ("peek" in self.allowed)

    def has_weighed(self, move: Move) -> bool:
        """Whether the coach or Peek is showing this move. The hint's may yet be a poor one."""
        note, course = self._scene.note, self._course
        by_hint = course is not None and course.by_hint and course.note is note
        return bool(note and note.tone == "help" and alike(move, note.move) and not by_hint)

    def forget_remarks(self) -> None:
        self._remarks.clear()

    def require(self, kind: str) -> None:
        if kind not in self.allowed:
            raise IllegalMove(afresh(_REFUSALS[kind]))

    def forget(self) -> None:
        if self._job:
            self._job.cancel()
        self._peeker.forget()
        self._job = self._course = self._coaching = None
        self._hints_given = self._followed_to = 0

    def _begin(self, kind: str, counter: str, title: str) -> bool:
        """Whether there is advice to give. Under the banner of a stuck game there is none."""
        self.count(kind, counter)
        if self._scene.status == "stuck":
            text = sentences(STUCK, tr("Undo, or try a new deal."))
            self._scene.tell(Note(text, title, "help"))
        return self._scene.status != "stuck"

    def count(self, kind: str, counter: str) -> None:
        self.require(kind)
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
        title = _HINT
        if rank:
            title = tr("Hint {number} of {total} · next best", number=rank + 1, total=len(hints))
        actions = [play_button()] * bool(hint.move)
        if "coach" in self.allowed and not self._scene.game.won:
            actions.append(action(tr_in("button", "Coach"), "coach"))
        note = Note(self._once(hint), title, "help", hint.move, actions=actions)
        # The words of any other plan are a lesson in themselves, and it is taken a move at a time.
        plan = hint.plan if hint.reason is Reason.LONG_WAY else hint.plan[:1]
        self._advise(Course(note, plan, hint_turns_for_free, by_hint=True))

    def _once(self, hint: Hint) -> str:
        """Its words, less a remark that has been made already in this pass."""
        game = self._scene.game
        if hint.remark is None:
            return hint.text
        key = in_language(hint.remark, ENGLISH), game.position.pass_number
        first = self._remarks.setdefault(key, game.move_count)
        return hint.brief if first < game.move_count else hint.text

    def _advise(self, course: Course) -> None:
        self._course = course
        self._scene.tell(course.note)

    def _follow(self, message: Message) -> None:
        scene, course, note = self._scene, self._course, self._scene.note
        if (
            not message.get("onward")
            and message.revision >= self._followed_to
            and self._peeker.plays_on()
        ):
            self._followed_to = scene.stage.revision
            return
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
            count = course.played + 1
            scene.stage.say(tr_plural("That was {count} move.", "That was {count} moves.", count))
        if scene.note or scene.game.won:
            return
        if course.by_hint and course.plan[0].is_turn:
            self._hint()
        elif not course.by_hint and scene.status == "playing":
            # Not told, as it is no news to one who has just heard the moves.
            scene.note = Note(
                tr("Your move."), _COACH, "help", actions=[action(tr("Next plan"), "coach")]
            )

    def _coach(self) -> None:
        from ..advice.coaching import coach_steps

        if not self._begin("coach", "coach", _COACH):
            return
        self._scene.tell(Note(tr("Weighing the moves…"), _COACH, "thinking"))
        self._job = self._scene.stage.think(coach_steps(self._scene.game.memory), self._coached)

    def _coached(self, coaching: Coaching) -> None:
        self._coaching = coaching
        text = sentences(coaching.text, _REDUCED if coaching.reduced else None)
        self._show(coaching, 0, text, coaching.plan)

    def _show_plan(self, message: Message) -> None:
        from ..advice.judging.judgement import plan_judgement_steps

        scene, coaching = self._scene, self._coaching
        if coaching is None or not coaching.choices:
            return
        row = message.integer("index", 0, len(coaching.choices) - 1)
        if self._job:
            self._job.cancel()
        if not row:
            self._coached(coaching)
            return
        plan = coaching.choices[row].plan

        def show(judged: Judgement) -> None:
            self._show(coaching, row, judged.text, plan, judged)

        steps = plan_judgement_steps(scene.game.memory, plan, coaching.guesses or 1)
        self._job = scene.stage.think(steps, show)

    def _show(
        self,
        coaching: Coaching,
        row: int,
        text: str,
        plan: tuple[Move, ...],
        judged: Judgement | None = None,
    ) -> None:
        """One plan of the coach's list, on the cards and ready to be played."""
        choices, move = coaching.choices, plan[0] if plan else None
        is_news = len(choices) > 1 or any(not _gives(text, only.prospect) for only in choices)
        odds = odds_of(choices, self._scene.game.rules, row) if is_news else None
        goal = choices[row].plan[-1] if choices else None
        actions = [play_button(judged), action(tr("Why not…?"), "why-not")] if move else []
        note = Note(text, _COACH, "help", move, judged.cards if judged else (), odds, actions, goal)
        self._advise(Course(note, plan, shows_nothing_to_play))

    def _ask_peek(self) -> None:
        self.count("peek", "peeks")
        self._peeker.ask()


def _gives(text: str, figure: object) -> bool:
    """Judged in one language, so that the list is shown in all or in none."""
    return in_language(str(figure), ENGLISH) in in_language(text, ENGLISH)
