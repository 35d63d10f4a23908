"""The scene in which a game is played: moves, undo, help, finishing, and the end."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..klondike import Game, Move, View
from ..klondike.pictures import picture_html
from ..klondike.status import status_of
from ..protocol import Action, Banner, Board, Intent, ScenePart
from ..text import joined, sentences, tr, tr_plural
from .following import Stretch
from .help import KINDS_OF_HELP, Helper
from .messages import Message
from .seen import SeenCards
from .snapshot import (
    Note,
    action,
    board_of,
    landings_of,
    move_in,
)
from .stage import Handlers, Scene, Stage
from .watching import Watcher
from .wording import STUCK, game_facts, score_of, took_back, what_happened, why_nowhere

_KEYS: dict[str, Intent] = {
    "u": {"type": "undo"},
    "r": {"type": "redo"},
    "s": {"type": "read-seen"},
    "h": {"type": "hint"},
    "c": {"type": "coach"},
    "p": {"type": "follow"},
    "w": {"type": "why-not"},
    "j": {"type": "judge-last"},
    "k": {"type": "peek"},
    "a": {"type": "safe-home"},
}
_dealings = itertools.count()


class PlayScene(Scene):
    """A game that can be played. Subclasses give it buttons, and save it."""

    may_undo = True

    def __init__(
        self,
        stage: Stage,
        game: Game,
        help: Iterable[str] = KINDS_OF_HELP,
        point_out_mistakes: bool = False,
    ) -> None:
        super().__init__(stage)
        self.helper = Helper(self, help)
        self.seen = SeenCards(self)
        self.watcher = Watcher(self, self.helper, point_out_mistakes)
        self._lead_in: list[Board] = []
        self._take(game)

    def _take(self, game: Game) -> None:
        self.game = game
        self.stretch: Stretch | None = None
        game._watchers.append(self._follow_game)
        self.dealing = f"game {next(_dealings)}"
        self._forget_position()

    def lay_out(self, game: Game) -> None:
        """Put another game on the table."""
        self.game._watchers.remove(self._follow_game)
        self.watcher.forget()
        self.helper.forget_remarks()
        self._take(game)
        self.stage.cards_replaced()

    def play(self, move: Move | str, is_advised: bool = False) -> None:
        """Play a move, and then the finish if it makes one possible."""
        move, before = Move(move), self.game.view
        is_advised = is_advised or self.helper.has_weighed(move)
        self.game.play(move)
        self.stage.say(what_happened(before, move, self.game.view))
        played = self.game.move_count
        if self._may_finish():
            self.game.finish()
        self.changed()
        if played < self.game.move_count:
            self.stage.say(tr("The game finishes by itself."))
            steps = range(played, self.game.move_count)
            self._lead_in = [board_of(self.game.after(count).view) for count in steps]
        elif not self.game.won:
            self.watcher.watch(is_advised)

    def undo(self) -> None:
        moves = self.game.moves
        if self.stretch and self.stretch.undo(self.game):
            count = len(moves) - self.game.move_count
            said: str = tr_plural("Took back: {count} move.", "Took back: {count} moves.", count)
        else:
            self.game.undo()
            said = took_back(self.game.view.describe(moves[self.game.move_count]))
        self.stage.say(said)
        self.changed()

    def undo_to(self, move_count: int) -> None:
        while self.game.move_count > move_count:
            self.game.undo()
        self.changed()

    def redo(self) -> None:
        before, count = self.game.view, self.game.move_count
        if self.stretch and self.stretch.redo(self.game):
            played = self.game.move_count - count
            self.stage.say(
                tr_plural("Played again: {count} move.", "Played again: {count} moves.", played)
            )
        else:
            self.game.redo()
            after = self.game.after(count + 1).view
            self.stage.say(what_happened(before, self.game.moves[count], after))
        self.changed()

    def changed(self) -> None:
        """Called whenever the position has changed."""
        self._forget_position()
        self.stage.cards_moved()
        if banner := self._banner():
            self.stage.say(sentences(banner["title"], banner["text"]))

    def count_help(self, counter: str) -> None:
        """Add one to a field of the game's `HelpUsed`."""
        used = self.game.help_used
        self.game.help_used = replace(used, **{counter: getattr(used, counter) + 1})

    def show_line(self, moves: Sequence[Move]) -> None:
        """Open the study board on these moves from the present position."""
        raise NotImplementedError

    def name(self) -> str | None:
        """What the bench calls this game, beside its number."""
        return None

    def buttons(self) -> list[Action]:
        raise NotImplementedError

    def offers_at_end(self) -> list[Action]:
        raise NotImplementedError

    def handlers(self) -> Handlers:
        return {
            "move": self._move,
            "turn": lambda _: self.play(Move.TURN),
            "nowhere": self._refuse_card,
            "undo": lambda _: self.undo(),
            "redo": lambda _: self.redo(),
            "safe-home": lambda _: self._send_safe_cards_home(),
            **self.helper.handlers(),
            **self.seen.handlers(),
            **self.watcher.handlers(),
            "why-not": lambda _: self._ask_why_not(),
        }

    def snapshot(self) -> ScenePart:
        view = self.game.view
        board = board_of(view)
        return {
            "dealing": self.dealing,
            "board": board,
            "leadIn": self._lead_in,
            "landings": None if view.won else landings_of(view, board),
            "seen": self.seen.show(),
            "facts": game_facts(self.game, self.name()),
            "banner": self._banner(),
            "buttons": self.buttons(),
            "keys": _KEYS,
        }

    def picture(self) -> str:
        caption = joined(" · ", game_facts(self.game, self.name()))
        return picture_html(self.game.view, caption=caption)

    def close(self) -> None:
        self.helper.forget()
        self.watcher.forget()
        self.game._watchers.remove(self._follow_game)

    def _follow_game(self) -> None:
        """Keep up with moves made on the game itself, as in `table.game.play("d")`."""
        with self.stage.changing() as from_outside:
            if from_outside:
                self.changed()

    def _forget_position(self) -> None:
        self.note = None
        self._lead_in = []
        self.helper.forget()
        self.watcher.forget(self.game.move_count)
        self.status = status_of(self.game)

    def _move(self, message: Message) -> None:
        self.play(move_in(message))

    def _send_safe_cards_home(self) -> None:
        first = self.game.move_count
        while not self.game.won and (move := _safe_move_home(self.game.view)):
            self.play(move, is_advised=True)
        if self.game.move_count > first:
            self.stretch = Stretch.since(self.game, first)
        elif not self.game.won:
            self.tell(Note(tr("No card is safe to send home yet."), tone="refusal"))

    def _refuse_card(self, message: Message) -> None:
        self.tell(Note(why_nowhere(self.game.view, message.card()), tone="refusal"))

    def _may_finish(self) -> bool:
        position = self.game.position
        # Windows pays for a stock card that goes by way of a column, and charges for each pass.
        early = self.stage.settings.finish == "uncovered" and position.rules.scoring != "windows"
        return early or not (position.stock or position.waste)

    def _ask_why_not(self) -> None:
        from .why_not import WhyNotScene

        self.helper.require("coach")
        if self.status == "playing":
            self.helper.forget()
            self.note = None
            self.stage.open(WhyNotScene(self))

    def _banner(self) -> Banner | None:
        if self.status == "won":
            title, text = tr("You won!"), _how_it_was_won(self.game)
            offers = self.offers_at_end()
        elif self.status == "stuck":
            title, text = tr("This game is stuck."), STUCK
            way_back = [action(tr("Peek for a way back"), "peek")] * ("peek" in self.helper.allowed)
            offers = [action(tr("Undo"), "undo"), *way_back, *self.offers_at_end()]
        else:
            return None
        return {"kind": self.status, "title": title, "text": text, "actions": offers}


def _how_it_was_won(game: Game) -> str:
    moves = game.move_count
    if game.score is None:
        return tr_plural("All 52 home in {count} move.", "All 52 home in {count} moves.", moves)
    return tr_plural(
        "All 52 home in {count} move, with a score of {score}.",
        "All 52 home in {count} moves, with a score of {score}.",
        moves,
        score=score_of(game),
    )


def _safe_move_home(view: View) -> Move | None:
    """In Draw 3 a waste card is never safe, since to take it shifts the cards after it."""
    tops = [run[-1] for run in view.face_up if run] + [*view.waste[-1:]] * (view.rules.draw == 1)
    safe = (card for card in tops if view.is_next_home(card) and view.is_safe(card))
    return next(map(Move.home, safe), None)
