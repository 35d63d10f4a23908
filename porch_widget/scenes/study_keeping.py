"""Saving a study as it is made, and finding what the player made of it before."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from ..storage import Store
from ..storage.backend import InMemory
from ..storage.coroutines import start
from ..storage.studies import StoredStudy, StudySaver
from ..studies import Study, read_study, write_study
from ..studies.text import identity_of
from ..text import ENGLISH, in_language
from .study_labels import facts_to_store, title_to_store


class Keeper:
    def __init__(
        self, store: Store | None, study: Study, stored: StoredStudy | None, id: str | None
    ) -> None:
        backend = store.backend if store else InMemory()
        self.saver = StudySaver(backend, stored.id if stored else id or identity_of(study), stored)
        self.study = study
        self.on_change: Callable[[], None] = lambda: None
        """Called when the study changes, or the place in it."""
        self._is_looking = self._is_to_be_kept = False

    def look_for_saved(self, take: Callable[[Study], bool]) -> None:
        """`take` is offered it, unless this one has been changed by then. It may refuse."""

        def found(stored: StoredStudy | None) -> None:
            self._is_looking = False
            if self.saver.row:
                return
            saved = None
            # One that cannot be read stays in My games, where opening it gives the cause.
            with suppress(ValueError):
                saved = _as_asked_for(read_study(stored.text), self.study) if stored else None
            if saved and take(saved):
                self.saver.row, self.study = stored, saved
                self.on_change()
            elif self._is_to_be_kept:
                self.save()

        self._is_looking = True
        start(self.saver.find(), found)

    def keep(self) -> None:
        """Save it even if it is never changed."""
        self._is_to_be_kept = True
        if not (self._is_looking or self.saver.row):
            self.save()

    def save(self) -> None:
        study = self.study
        title = in_language(study.root.title, ENGLISH) or title_to_store(study)
        self.saver.save(title, facts_to_store(study), write_study(study))
        self.on_change()

    def save_place(self) -> None:
        if self.saver.row:
            self.saver.save_place(write_study(self.study))
        self.on_change()


def _as_asked_for(saved: Study, given: Study) -> Study:
    """At the move, and with the review, that were asked for. A bare position goes on as it was."""
    if given.root.children and given.setup == saved.setup:
        count, end = len(saved.nodes), saved.play_line(saved.root, given.root.end.game.moves)
        if len(saved.nodes) > count:  # The game has been played on since.
            saved.promote(end)
        saved.at = saved.play_line(saved.root, given.at.game.moves)
        saved.reviewed = given.reviewed and saved.play_line(saved.root, given.reviewed.game.moves)
    return saved
