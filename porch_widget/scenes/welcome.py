"""A stranger's first minute on the site: one question, and then a guide or a line on the help."""

from __future__ import annotations

from dataclasses import replace
from typing import Protocol

from ..advice import hinted_move
from ..klondike import KING, Game, Move, View
from ..klondike.status import Status
from ..protocol import Action
from ..storage.coroutines import Pending
from ..text import capitalised, sentences, tr
from .messages import Message
from .snapshot import Note, action
from .table_games import TableGames, first_game
from .wording import move_sentence

QUESTION = Note(
    tr("This solitaire teaches you to win. Are you new to the game?"),
    tr("Welcome"),
    actions=[
        action(tr("I'm new"), "welcome", value="new"),
        action(tr("I'm not"), "welcome", value="old"),
    ],
)
_TOUR = Note(
    tr("Hint gives a move and its reason, Coach the odds, and Review shows where a game was lost."),
    tr("Help is at hand"),
    actions=[
        action(tr("Move with one tap"), "welcome", value="one-tap"),
        action(tr("OK"), "welcome"),
    ],
)
_SEEN_CARDS = Note(
    tr(
        "In Draw 3 it pays to remember the stock. Seen cards does that for you, and counts as help."
    ),
    tr("Your first game of Draw 3"),
    actions=[action(tr("Show them"), "welcome", value="seen"), action(tr("No thanks"), "welcome")],
)
_MOVES_THAT_SKIP = 4
"""A newcomer may well try a card or two before reading the question."""
_MOVES_OF_THE_TOUR = 3


class _Table(Protocol):
    """What this needs of the table's scene."""

    games: TableGames
    game: Game
    status: Status
    note: Note | None

    def tell(self, note: Note) -> None: ...
    def count_help(self, counter: str) -> None: ...
    def choose(self, changes: dict[str, object]) -> None: ...
    def switch(self, change: Pending[None]) -> None: ...


class Welcome:
    """It is silent at any table but the one that a visitor finds with no link."""

    def __init__(self, table: _Table) -> None:
        self._table = table
        self._lasting: tuple[Note, int] | None = None
        """A note that outlasts a few moves, and the move at which it goes."""

    @property
    def _is_first(self) -> bool:
        game = self._table.game
        return self._table.status == "playing" and game.start == first_game().start

    def offers(self) -> list[Action]:
        """For the menu."""
        games = self._table.games
        is_offered = games.request.welcomes and not games.settings.guided
        return [action(tr("Learn with a guide"), "welcome", value="new")] * is_offered

    def speak(self) -> None:
        """Called whenever a game has been laid out, or its cards have moved."""
        table, game, settings = self._table, self._table.game, self._table.games.settings
        if not table.games.request.welcomes:
            return
        is_first = self._is_first
        if settings.guided and not is_first:
            table.choose({"guided": False})
        elif settings.guided:
            if not game.help_used.hints:
                table.count_help("hints")
            table.tell(self._next_step())
        elif is_first and not settings.welcomed and game.move_count > _MOVES_THAT_SKIP:
            self._show_tour()
        elif is_first and not settings.welcomed:
            table.tell(QUESTION)
        elif self._lasting and game.move_count < self._lasting[1]:
            table.note = self._lasting[0]
        elif game.rules.draw == 3 and not (settings.seen_cards or settings.offered_seen_cards):
            table.choose({"offered_seen_cards": True})
            self._keep_showing(_SEEN_CARDS)
        else:
            self._lasting = None

    def with_the_way_on(self, refusal: Note) -> Note:
        """A refusal takes the guide's place on the bench, so it has to point again."""
        if not (self._table.games.request.welcomes and self._table.games.settings.guided):
            return refusal
        step = self._next_step()
        return replace(step, text=sentences(refusal.text, step.text), title="", tone="refusal")

    def answer(self, message: Message) -> None:
        table, value = self._table, message.get("value")
        self._lasting = table.note = None
        if value == "new" and self._is_first:
            table.choose({"welcomed": True, "guided": True})
            self.speak()
        elif value == "new":
            table.choose({"welcomed": True, "guided": True})
            table.switch(table.games.take_up(first_game()))
        elif value == "old":
            self._show_tour()
        elif value == "one-tap":
            table.choose({"one_tap": True})
            table.tell(
                Note(tr("A tap now sends a card to its best place. Settings can change that."))
            )
        elif value == "seen":
            table.choose({"seen_cards": True})

    def _show_tour(self) -> None:
        self._table.choose({"welcomed": True, "guided": False})
        self._keep_showing(_TOUR)

    def _keep_showing(self, note: Note) -> None:
        self._lasting = note, self._table.game.move_count + _MOVES_OF_THE_TOUR
        self._table.tell(note)

    def _next_step(self) -> Note:
        game, alone = self._table.game, [action(tr("Go on alone"), "welcome", value="old")]
        view = game.view
        if not (move := hinted_move(view)):
            return Note(tr("Nothing helps here, so press Undo and try another way."), actions=alone)
        kind = _kind_of(view, move)
        if any(_kind_of(before.view, made) == kind for before, made in game.decisions()):
            text = move_sentence(view, move)
            if move.card is not None and view.hidden_under(move.card):
                text = tr("{move}, which turns up a card.", move=capitalised(view.describe(move)))
        else:
            text = _rule_of(view, move)
        return Note(text, tr("Your guide"), move=move, actions=alone)


def _rule_of(view: View, move: Move) -> str:
    """What is said the first time that each kind of move comes up."""
    card, label = move.card, view.describe(move)
    follows = tr("Each suit goes home in order, so {card} follows the card below it.", card=card)
    if card and card.rank == 2:
        follows = tr("Each suit goes home in order, so {card} follows the Ace.", card=card)
    return {
        "ace": tr(
            "You win by sending every card home, and Aces go first: "
            "tap {card}, then the lit place.",
            card=card,
        ),
        "home": follows,
        # Translators: here and in the guide's other rules, the move is such as "7♥ onto 8♠".
        "build": tr(
            "In the columns a card goes on one higher, of the other colour: move {move}.",
            move=label,
        ),
        "run": tr("A card takes along those that lie on it: move {move}.", move=label),
        "king": tr("Only a King may fill an empty column: move {move}.", move=label),
        "waste": tr(
            "The card that you turned can be played like any other: move {move}.", move=label
        ),
        "turn": tr("When nothing useful can move, tap the stock to turn a card."),
        "refill": tr("The stock is empty, so tap its place to go through it again."),
    }[_kind_of(view, move)]


def _kind_of(view: View, move: Move) -> str:
    if (card := move.card) is None:
        return "turn" if view.stock_size else "refill"
    if move.is_home:
        return "ace" if card.rank == 1 else "home"
    if card.rank == KING:
        return "king"
    if not (column := view.column_of(card)):
        return "waste"
    return "build" if view.face_up[column - 1][-1] is card else "run"
