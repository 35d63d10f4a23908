"""What stands behind every widget: a stage that shows one scene at a time.

A scene keeps its own state, handles the page's messages and describes itself as a snapshot.
The stage does the rest: the lock, the order of messages, background searches, and sending.
"""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from ..klondike import IllegalMove
from ..protocol import (
    Done,
    FromPython,
    HostPart,
    Refused,
    Reply,
    Request,
    Said,
    ScenePart,
    Snapshot,
)
from ..solver.steps import Steps
from ..storage import Settings, Store, under_voila
from ..storage.backend import NotWritten
from ..storage.checks import compact_json
from ..storage.coroutines import Future, Pending, start
from ..text import in_language, sentences, tr
from . import runner
from .messages import BadMessage, Message, MessageOrder
from .snapshot import Note, look_of
from .speaker import Speaker

_log = logging.getLogger("porch_widget")
_Answer = TypeVar("_Answer")

# Messages may be handled on another thread than the cell's. One lock serves all widgets, so that
# two whose observers drive each other cannot deadlock.
_lock = threading.RLock()

Handlers = dict[Request, Callable[[Message], object]]


class Host(Protocol):
    """Whatever carries a stage's snapshots and messages to the page, such as a widget."""

    def send(self, content: FromPython) -> None: ...

    def _show(self, snapshot: str) -> None: ...

    def _heard(self, message: Message) -> None: ...


class Scene:
    """One thing that a widget can show: a game in play, a study, a puzzle."""

    timeless: tuple[Request, ...] = ()
    """The requests that are never stale."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.note: Note | None = None

    @property
    def is_showing(self) -> bool:
        return self.stage.scenes[-1:] == [self]

    def snapshot(self) -> ScenePart:
        raise NotImplementedError

    def picture(self) -> str:
        """HTML for where there is no live widget."""
        raise NotImplementedError

    def handlers(self) -> Handlers:
        """What to do with each type of message."""
        return {}

    def tell(self, note: Note) -> None:
        """Put a note on the bench, and read it out."""
        self.note = note
        self.stage.say(str(note))

    def uncovered(self) -> None:
        """Called when the scenes that lay over this one have closed."""

    def close(self) -> None:
        """Cancel searches, and let go of whatever else the scene holds."""


def checked_height(height: int | None) -> int | None:
    if height is not None and (type(height) is not int or not 300 <= height <= 4000):
        raise ValueError(f"height must be 300 to 4000 pixels, or None, not {height!r}.")
    return height


class Stage:
    """The scenes of one widget, of which the last opened is showing."""

    def __init__(self, host: Host, height: int | None = None, store: Store | None = None) -> None:
        self.height = checked_height(height)
        self.scenes: list[Scene] = []
        self.settings = Settings()
        self.store = store
        self.extras: HostPart = {
            "served": under_voila(),
            "browserStore": bool(store and store.backend.in_browser),
        }
        """Parts of the snapshot that hold for every scene."""
        self._host = host
        self._speaker = Speaker()
        self._insisted = ""
        self._order = MessageOrder()
        self._author: str | None = None
        self._depth = 0
        self._received = 0
        self._last_reply: Reply | None = None
        self._replaced_by: tuple[str, str, int] | None = None
        self._to_say: list[str] = []
        self._said: Said = {"count": 0, "text": ""}
        self._afterwards: list[Callable[[], object]] = []

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def dealing(self) -> str:
        """The name of the cards now laid out. A scene that keeps it is not dealt out afresh."""
        return str(getattr(self.scene, "dealing", "study")) if self.scenes else "study"

    @property
    def language(self) -> str:
        """Scenes need not know it: their words are put into it as they are sent."""
        return self._speaker.language

    @property
    def revision(self) -> int:
        """Counts the changes to the cards. A message says which its sender had seen."""
        return self._order.revision

    def insist_on(self, language: str) -> None:
        """In place of the setting, for a widget that has no Settings. "" goes back to that."""
        self._insisted = language

    def prepare_for(self, language: str) -> None:
        """Raises `ConnectionError` if that setting could not be followed, as when offline."""
        self._speaker.prepare_for(language)

    def open(self, scene: Scene) -> None:
        """Show a scene over the present one, which waits."""
        self.scenes.append(scene)
        self.cards_replaced()

    def go_back(self, to: Scene | None = None) -> None:
        """Close the scene that is showing, or all that lie over `to`."""
        keep = self.scenes.index(to) + 1 if to else max(1, len(self.scenes) - 1)
        if len(self.scenes) > keep:
            while len(self.scenes) > keep:
                self.scenes.pop().close()
                self.cards_replaced()
            self.scene.uncovered()

    def cards_moved(self) -> None:
        """Count a change that whoever asked for it can foresee, and so may build on at once."""
        self._order.advance(self._author)

    def cards_replaced(self) -> None:
        """Count a change that makes every message under way stale."""
        self._order.advance(None)

    def say(self, text: str) -> None:
        self._to_say.append(text)

    def afterwards(self, call: Callable[[], object]) -> None:
        """Call this once the change under way has been sent to the page."""
        self._afterwards.append(call)

    def reply(self, message: Message, data: object) -> None:
        """Answer a question from one view."""
        data = in_language(data, self.language)
        self._last_reply = Reply(
            type="reply", sender=message.sender, number=message.number, data=data
        )
        self._host.send(self._last_reply)

    def answering(self, work: Callable[[Message], Pending[object]]) -> Callable[[Message], None]:
        """A handler that tells a dialog what came of its request, once that is known."""

        async def answer(message: Message) -> None:
            outcome: Done[object] | Refused
            try:
                outcome = {"done": True, "value": await work(message)}
            except NotWritten as error:
                outcome = {"done": False, "value": sentences(tr("Nothing was changed."), error)}
            except ValueError as error:
                outcome = {"done": False, "value": str(error)}
            self.reply(message, outcome)

        return lambda message: start(answer(message))

    def serve_store(self, message: Message) -> None:
        """Take a browser's answer for the store, or a request to export, under any scene."""
        if self.store is None:
            return
        if message.type == "storage":
            self.store.backend.receive(message.get("body"))
        elif message.type == "export":
            from ..storage.transfer import export_games

            store = self.store
            self.answering(lambda _: export_games(store))(message)

    @contextmanager
    def changing(self) -> Iterator[bool]:
        """Hold the lock while scenes change, then send one snapshot.

        Gives whether this is a change of its own, and not part of one already under way.
        """
        with _lock:
            self._depth += 1
            try:
                yield self._depth == 1
            finally:
                self._depth -= 1
                if not self._depth and self.scenes:
                    self._author = None
                    self.publish()

    def think(
        self,
        steps: Steps[_Answer],
        done: Callable[[_Answer], None],
        progress: Callable[[Any], None] | None = None,
    ) -> runner.Job:
        """Run a search in the background. Once it is cancelled, nothing more is heard of it."""

        def report(job: runner.Job, kind: str, value: Any) -> None:
            listener = {"done": done, "progress": progress, "failed": self._fail}[kind]
            if listener is None:
                return
            # Catching outside the change as well keeps an observer's error from ending the thread.
            with _lock, self._catching():
                if not job.cancelled and self.scenes:
                    with self.changing(), self._catching():
                        listener(value)

        job = runner.Job(steps, report)
        runner.start(job)
        return job

    async def worked_out(self, steps: Steps[_Answer]) -> _Answer:
        """The answer of a search in the background, for a task. Its `ValueError` is raised here."""

        def caught() -> Steps[_Answer | ValueError]:
            try:
                return (yield from steps)
            except ValueError as error:
                return error

        outcome = Future[_Answer | ValueError]()
        self.think(caught(), outcome.give)
        if isinstance(answer := await outcome, ValueError):
            raise answer
        return answer

    def receive(self, content: object) -> None:
        try:
            message = Message(content)
        except BadMessage as error:
            _log.debug("Ignored a message: %s", error)
            return
        with self.changing(), self._catching():
            self._received += 1
            last, awaited = self._last_reply, (message.sender, message.get("awaiting"))
            if last and (last["sender"], last["number"]) == awaited:
                self._host.send(last)
            if self.scenes and self._order.admit(message):
                self._author = message.sender
                self._speaker.hear(message)
                self._host._heard(message)
                self._handle(message)

    def close(self) -> None:
        # Collecting a closed widget closes it again, on any thread and at any point, even one
        # that the lock's holder is waiting for. That must not wait for the lock in its turn.
        if not self.scenes:
            return
        with _lock:
            while self.scenes:
                self.scenes.pop().close()
            if self.store:
                self.store.backend.close()

    def _handle(self, message: Message) -> None:
        handlers: Handlers = {"back": lambda _: self.go_back(), **self.scene.handlers()}
        if message.type not in handlers:
            return
        press = (message.sender, message.type, message.revision)
        if message.type in self.scene.timeless:
            handlers[message.type](message)
        elif not self._order.is_stale(message):
            handlers[message.type](message)
            self._replaced_by = press if self._order.is_stale(message) else None
        # A button pressed twice before its answer came has done what was asked.
        elif press != self._replaced_by:
            text = tr("The table had changed before that arrived, so it was left out.")
            self.scene.tell(Note(text, tone="refusal"))

    @contextmanager
    def _catching(self) -> Iterator[None]:
        """An error in a handler would show nowhere, so it is shown on the bench."""
        try:
            yield
        except BadMessage as error:
            _log.debug("Ignored a message: %s", error)
        except IllegalMove as error:
            self.scene.tell(Note(str(error), tone="refusal"))
        except ValueError as error:
            self.scene.tell(Note(str(error), tone="warning"))
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        _log.error("The table met an error.", exc_info=error)
        if self.scenes and isinstance(error, ConnectionError):
            self.scene.tell(Note(str(error), tone="warning"))
        elif self.scenes:
            text = f"{type(error).__name__}: {error}"
            self.scene.tell(Note(text, tr("Something went wrong"), "warning"))

    def publish(self) -> None:
        scene = self.scene
        try:
            self._speaker.follow(self._insisted or self.settings.language)
        except ConnectionError as error:
            scene.tell(Note(str(error), tone="warning"))
        if self._to_say:
            self._said = {"count": self._said["count"] + 1, "text": sentences(*self._to_say)}
            self._to_say.clear()
        snapshot: Snapshot = {
            "received": self._received,
            "revision": self.revision,
            "answered": self._order.answered,
            "said": self._said,
            "look": look_of(self.settings, self.height),
            "note": scene.note.as_json() if scene.note else None,
            "unsaved": self.store.backend.unsaved if self.store else None,
            **self.extras,
            **scene.snapshot(),
        }
        self._host._show(compact_json(in_language(snapshot, self.language)))
        while self._afterwards:
            self._afterwards.pop(0)()
