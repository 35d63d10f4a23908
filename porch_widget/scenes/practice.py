"""Puzzles for one player: chosen to suit, rated, and saved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from itertools import cycle

from ..protocol import Action, ScenePart
from ..puzzles import Problem, Theme, puzzles
from ..puzzles.listing import Listing
from ..storage import Entry, Store
from ..storage.coroutines import start
from ..text import afresh, joined, sentences, tr, tr_in, tr_plural
from ..trainer.own_mistakes import OwnMistakes
from ..trainer.practice import Practice
from ..trainer.puzzle_session import (
    RUN,
    Choice,
    PuzzleSession,
    chosen_draw,
    remember_draw,
    run_in_words,
)
from ..trainer.tries import Try
from .messages import Message
from .picker import choice_in, picker_of
from .puzzle import PuzzleScene
from .snapshot import UNDEALT, Note, action
from .stage import Handlers, Stage
from .wording import place_fact

_ANY_THEME = tr("What is the best move?")
_LOADING = Note(tr("Finding a puzzle for you…"), tone="thinking")


def open_puzzles(
    stage: Stage,
    store: Store,
    theme: Theme | None = None,
    draw: int | None = None,
    mistakes: bool = False,
    first: Problem | None = None,
) -> PracticeScene:
    """Show puzzles over whatever is showing. A draw that the theme has none of is left open."""
    choice = Choice(theme, draw if puzzles(theme, draw) else None, None, mistakes)
    stage.open(scene := PracticeScene(stage, store, choice, [first] if first else []))
    return scene


class PracticeScene(PuzzleScene):
    """Goes through the `given` puzzles, or else lets the trainer choose.

    `in_order` takes a player who has no rating yet through the choice from its easiest.
    """

    def __init__(
        self,
        stage: Stage,
        store: Store,
        choice: Choice,
        given: Sequence[Problem] = (),
        in_order: bool = False,
    ) -> None:
        self._store, self._choice, self._in_order = store, choice, in_order
        self._session = PuzzleSession()
        self._mistakes: OwnMistakes | None = None
        self._covers_a_scene = bool(stage.scenes)
        self._run: list[bool] | None = [] if choice.theme and self._covers_a_scene else None
        """The results so far, where a habit is being practised."""
        self._has_ended = False
        self.todays: Problem | None = None
        self._has_picker = all(problem.is_stored for problem in given)
        self._in_turn = len(given) > 1 or not self._has_picker
        self._loaded = self._closed = self._is_rating = False
        self.waiting: Note | None = None
        """Why no puzzle is on the table, if none is."""
        fitting = puzzles(choice.theme, choice.draw, choice.level)
        super().__init__(stage, given or fitting)
        self.on_result = self._record
        self._problems = cycle([*given[1:], given[0]] if given else fitting)
        self.has_others = len(given) > 1 or self._has_picker
        if given:
            self._session.shown(self.problem.name)
        else:
            self._wait(_LOADING)
        self.catch_up()

    def catch_up(self) -> None:
        """Read the store afresh: another tab or an import may have added to it."""
        start(self._load())

    def stop_waiting(self) -> None:
        """For a caller who needs a puzzle now, and cannot wait for a browser's storage."""
        if not self.waiting:
            return
        if self._choice.mistakes:
            raise ValueError(f"No puzzle is on the table. {self.waiting.text}")
        self._in_turn = self._in_order
        self.next()

    def next(self) -> None:
        if self._run and len(self._run) >= RUN and self._choice.theme:
            self._wait(Note(run_in_words(self._run, self._choice.theme), tr("The end of this run")))
            self._run, self._has_ended = [], True
        elif self._in_turn:
            self._show(next(self._problems))
        elif not self._choice.mistakes:
            self._show(self._session.next_puzzle(self._choice))
        elif self._mistakes:
            self._next_mistake(self._mistakes)
        else:
            self._wait(_LOADING)
            start(self._load_mistakes())

    def take_up(self, problem: Problem) -> None:
        self._change: int | None = None
        practice = self._session.practice
        self._is_return = practice.has_failed(problem.name)
        self._is_repeat = practice.last_tried(problem.name) is not None
        super().take_up(problem)

    def question_of(self, problem: Problem) -> str:
        """A theme's own question would tell a player who has not chosen it what to look for."""
        is_mixed = problem.is_stored and not (self._choice.theme or self._in_turn)
        return _ANY_THEME if is_mixed or self._choice.mistakes else problem.question

    def facts(self) -> list[str]:
        name, level, *rules = super().facts()
        facts = [
            name,
            *([tr("Second look")] if self._is_return else [tr("Seen before")] * self._is_repeat),
        ]
        facts += [tr("Today")] * (self.problem is self.todays)
        if self._run is not None:
            facts.append(place_fact(min(RUN, len(self._run) + (not self._decided)), RUN))
        if self._choice.mistakes and self._mistakes:
            return [*facts, self._mistakes.source_of(self.problem), *rules]
        if not self.problem.is_stored:
            return [*facts, level, *rules]
        # Translators: a puzzle's level and its rating, as in "Easy, rated 900".
        rated = tr("{level}, rated {rating}", level=level, rating=str(self.problem.rating))
        facts += [rated, *rules]
        if self._loaded and not self._is_rating:
            facts.append(_rating_in_words(self._session.practice, self._change))
        return facts

    def ways_on(self) -> dict[str, Action]:
        again = {"n": action(tr("Another run"), "next")} if self._has_ended else {}
        ways = again if self.waiting else super().ways_on()
        if self._has_picker:
            ways["c"] = action(tr("Choose"), "dialog", name="puzzles")
        return ways | (
            {"b": action(tr_in("button", "Back"), "back")} if self._covers_a_scene else {}
        )

    def handlers(self) -> Handlers:
        choosing: Handlers = {"choose": self._choose} if self._has_picker else {}
        choosing |= {"next": lambda _: self.next()} if self._has_ended else {}
        return choosing if self.waiting else {**super().handlers(), **choosing}

    def snapshot(self) -> ScenePart:
        picker = picker_of(self._choice, self._session.practice)
        if not self.waiting:
            snapshot = super().snapshot()
            return {**snapshot, "picker": picker} if self._has_picker else snapshot
        ways = self.ways_on()
        return {
            "dealing": "none",
            "board": UNDEALT,
            "facts": [tr("My mistakes")] * self._choice.mistakes,
            "buttons": list(ways.values()),
            "keys": {key: button["intent"] for key, button in ways.items()},
            "trial": True,
            "picker": picker,
        }

    def picture(self) -> str:
        return f"<p>{escape(afresh(self.waiting.text))}</p>" if self.waiting else super().picture()

    def close(self) -> None:
        super().close()
        self._closed = True

    async def _load(self) -> None:
        from ..trainer.history import costliest_habit

        store, session = self._store, self._session
        if not self._covers_a_scene:
            self.stage.settings = (await store.open()).settings
        if not self._has_picker:
            return
        # A browser may have read its rows before it was sent the latest try.
        session.practice = (await Practice.load(store)).joined_with(session.practice)
        if not self._loaded and self._choice.theme is None and not self._choice.mistakes:
            session.costliest_habit = await costliest_habit(store)
        if not self._loaded:
            self._begin(await chosen_draw(store))
        elif self._mistakes and not self._mistakes.unsearched and not self._closed:
            # More games may have been finished since.
            self._mistakes = None
            if self.waiting:
                self.next()

    def _begin(self, draw: int | None) -> None:
        """Once the store has answered. A slow browser may have been asked twice by then."""
        if self._loaded or self._closed:
            return
        self._loaded = True
        self._store.backend.try_writing()
        if self._choice == Choice():
            self._choice = Choice(draw=draw)
        if self._in_order and not self._session.practice.tried:
            self._in_turn = True
        if self.waiting:
            self.next()
        self._pass_on_notices()

    def _choose(self, message: Message) -> None:
        self._choice = choice_in(message)
        self._in_turn = self._in_order = False
        self._mistakes, self._run, self._has_ended = None, None, False
        if not self._choice.mistakes:
            remember_draw(self._store, self._choice.draw)
        self.next()

    def _show(self, problem: Problem) -> None:
        self.waiting, self._has_ended = None, False
        self._session.shown(problem.name)
        self.take_up(problem)

    def _wait(self, why: Note) -> None:
        self.stop_thinking()
        self.waiting, self.status, self.tries = why, "open", 0
        self.tell(why)
        self.stage.cards_replaced()

    def _record(self, problem: Problem, solved: bool) -> None:
        if self._run is not None:
            self._run.append(solved)
        if not (problem.is_stored or self._choice.mistakes):
            return
        rating = problem.rating if problem.is_stored else None
        tried = self._session.practice.add(problem.name, problem.theme, rating, solved)
        self._store.backend.write(tried.as_row())
        self._session.tried(problem.name)
        self._is_rating = True
        start(self._rate(tried))

    async def _rate(self, tried: Try) -> None:
        """From all that is stored, since another tab may have had the first try at this puzzle."""
        session = self._session
        session.practice = practice = (await Practice.load(self._store)).joined_with(
            session.practice
        )
        self._is_rating = False
        if self.problem.name == tried.puzzle and not self._closed:
            self._change = practice.change_by(tried)
            if self._change is not None:
                self.stage.say(tr("Your rating is now {rating}.", rating=str(practice.rating)))
        self._pass_on_notices()

    def _pass_on_notices(self) -> None:
        """After the note that is showing, which is the verdict or the question."""
        if self.note and (notices := self._store.backend.take_notices()):
            text = sentences(self.note.text, *(notice.text for notice in notices))
            self.tell(replace(self.note, text=text))

    async def _load_mistakes(self) -> None:
        mistakes = await OwnMistakes.load(self._store)
        # The player may have chosen something else, or left, while a browser was looking.
        if self._choice.mistakes and not self._mistakes and not self._closed:
            self._mistakes = mistakes
            self._next_mistake(mistakes)

    def _next_mistake(self, mistakes: OwnMistakes) -> None:
        unsearched = mistakes.unsearched
        if name := self._session.next_mistake(list(mistakes.listings), bool(unsearched)):
            if problem := mistakes.problem(name):
                self._show(problem)
            else:
                self._next_mistake(mistakes)
        elif unsearched:
            self._search(mistakes, unsearched[0])
        else:
            self._wait(Note(_nothing_left(mistakes), tr("My mistakes")))

    def _search(self, mistakes: OwnMistakes, entry: Entry) -> None:
        number, total = mistakes.games.index(entry) + 1, len(mistakes.games)
        text = tr("Looking through your games: {number} of {total}…", number=number, total=total)
        self._wait(Note(text, tone="thinking"))

        def found(listings: list[Listing]) -> None:
            mistakes.keep(entry, listings)
            self._next_mistake(mistakes)

        self._job = self.stage.think(mistakes.search_steps(entry), found)


def _rating_in_words(practice: Practice, change: int | None) -> str:
    rating = str(practice.rating)
    if not practice.tried:
        return tr("Your rating starts at {rating}", rating=rating)
    words = tr("Your rating {rating}", rating=rating)
    if practice.provisional:
        words = tr("Your rating about {rating}", rating=rating)
    return words if change is None else joined(" ", [words, f"({change:+})".replace("-", "−")])


def _nothing_left(mistakes: OwnMistakes) -> str:
    if mistakes.listings:
        return tr_plural(
            "You have put right every mistake found in your {count} finished game. Play some more!",
            "You have put right every mistake found in your {count} finished games. "
            "Play some more!",
            len(mistakes.games),
        )
    if mistakes.games:
        return tr_plural(
            "No move in your {count} finished game was clearly a mistake.",
            "No move in your {count} finished games was clearly a mistake.",
            len(mistakes.games),
        )
    return tr("Finish a game first. Any clear mistake in it will come back here as a puzzle.")
