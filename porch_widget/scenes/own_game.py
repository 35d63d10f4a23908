"""Playing on from a study in a widget that has no table. The game is kept with the others."""

from collections.abc import Callable, Iterable, Sequence

from ..klondike import Game, Move
from ..protocol import Action
from ..storage import SavedGame, Store
from ..storage.coroutines import start
from ..text import tr, tr_in
from .play import PlayScene
from .snapshot import Note, action
from .stage import Handlers, Stage


class OwnGameScene(PlayScene):
    def __init__(
        self,
        stage: Stage,
        store: Store,
        game: Game,
        help: Iterable[str],
        back: Callable[[Game, Sequence[Move]], None],
    ) -> None:
        """`back` takes the game to the study, with any line that is to follow it there."""
        dealing = stage.dealing
        super().__init__(stage, game, help)
        self.dealing, self._store, self._back = dealing, store, back
        self._saved = SavedGame(game, counted=False)
        if self.status == "playing":
            self.tell(Note(tr("This game is your own. Back puts its moves in the study.")))

    def changed(self) -> None:
        super().changed()
        self._store.save(self._saved, {})

    def count_help(self, counter: str) -> None:
        super().count_help(counter)
        start(self._store.save_in_passing(self._saved))

    def show_line(self, moves: Sequence[Move]) -> None:
        self._back(self.game, moves)

    def buttons(self) -> list[Action]:
        undo = action(tr("Undo"), "undo", dim=not self.game.move_count)
        hint = [action(tr("Hint"), "hint")] * ("hint" in self.helper.allowed)
        return [undo, *hint, *self.seen.buttons(), action(tr_in("button", "Back"), "back")]

    def offers_at_end(self) -> list[Action]:
        return [action(tr_in("button", "Back"), "back")]

    def handlers(self) -> Handlers:
        return {**super().handlers(), "back": lambda _: self._back(self.game, ())}
