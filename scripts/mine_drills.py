"""Fill each habit's drills, where it has too few puzzles: python -m scripts.mine_drills

A move to wait with breaks that habit, and the judge says so. A move to play is of the same kind,
and is the hint's own, which the judge accepts. Drills that are still sound keep their names.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count

from porch_widget import judge
from porch_widget.advice import hinted_move
from porch_widget.advice.habits import Theme
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.advice.terms import empties_a_column
from porch_widget.klondike import KING, Deal, Game, Memory, Move, Rules, View
from porch_widget.puzzles.drills import HEADING, STORED, Drill, has_enough_puzzles
from porch_widget.puzzles.proof import shown_of
from porch_widget.trainer.tallies import THEMES

from .puzzle_sources import FEWEST_FACE_DOWN, useful_moves

FIRST_DEAL = 3_000_001
OF_EACH_ANSWER = {True: 20, False: 40}
"""By whether they are easy."""
_SLIPS, _MOST_MOVES = 0.2, 150


def _king_waits(view: View) -> bool:
    return all(view.face_up) and any(c.rank == KING for c in (*view.covering, *view.waste[-1:]))


KINDS: dict[Theme, Callable[[View, Move], object]] = {
    Theme.EVEN_FOUNDATIONS: lambda _, move: move.is_home and move.card.rank > 2,
    Theme.EMPTY_COLUMN: lambda view, move: move.column and empties_a_column(view, move),
    Theme.EARLY_TURN: lambda view, move: move.is_turn and view.stock_size and view.waste,
    Theme.NO_ROOM: lambda view, move: move.is_turn and view.waste and _king_waits(view),
    Theme.NEEDLESS_WASTE: lambda view, move: (
        move.column and move.card in view.waste and move.card.rank != KING
    ),
    Theme.RIGHT_KING: lambda view, move: (
        move.column and move.card.rank == KING and view.face_up.count(()) == 1
    ),
}
"""The moves about which each habit has something to say."""


def wanted(draw: int) -> list[Theme]:
    named = (theme for theme in THEMES if theme.habit.applies(Rules(draw)))
    return [theme for theme in named if not has_enough_puzzles(theme, draw)]


def answer_to(shown: Memory, move: Move, theme: Theme) -> bool | None:
    """Whether it looks like a move to play; None if it makes no drill."""
    if mistake := spot_mistake(shown, move):
        return False if mistake.kind is theme else None
    return hinted_move(shown.view) is move or None


def is_borne_out(drill: Drill) -> bool:
    shown = drill.shown
    if answer_to(shown, drill.move, drill.theme) is not drill.is_sound:
        return False
    verdict = judge(shown, drill.move)
    return verdict.accepted if drill.is_sound else verdict.breaks is drill.theme


def positions(number: int, rules: Rules) -> Iterator[Game]:
    """Of the hint's game, with slips that let other habits' decisions come about."""
    game, lot = Game(Deal.numbered(number), rules), random.Random(number)
    while game.move_count < _MOST_MOVES and sum(game.view.face_down) >= FEWEST_FACE_DOWN:
        yield game
        if not (move := hinted_move(game.view)):
            return
        others = useful_moves(game.position) + [Move.TURN] * game.position.can_turn
        game.play(lot.choice(others) if others and lot.random() < _SLIPS else move)


def mined(draw: int, kept: list[Drill]) -> Iterator[Drill]:
    """At most one of each habit from a deal."""
    themes = wanted(draw)
    lacking = Counter(
        {
            (theme, is_easy, is_sound): size
            for theme in themes
            for is_easy, size in OF_EACH_ANSWER.items()
            for is_sound in (True, False)
        }
    )
    lacking -= Counter((one.theme, one.is_easy, one.is_sound) for one in kept if one.draw == draw)
    for number in count(max((one.game.deal.number + 1 for one in kept), default=FIRST_DEAL)):
        if not (lacking := +lacking):
            return
        open_themes, start = {theme for theme, *_ in lacking}, random.Random(number).randrange(50)
        for game in positions(number, Rules(draw)):
            if game.move_count < start:
                continue
            position = game.position
            shown = shown_of(position, shows_stock=False)
            choices = {move.card for move in useful_moves(position)}
            for theme in sorted(open_themes):
                for move in (m for m in position.legal_moves() if KINDS[theme](shown.view, m)):
                    is_sound = answer_to(shown, move, theme)
                    # No other card can move, unless it is the one that the habit is about.
                    is_easy = len(choices - {move.card}) <= (move.is_turn and not is_sound)
                    name = f"drill-{theme}-{draw}-{number}"
                    drill = Drill(name, theme, draw, is_easy, bool(is_sound), move, game.record)
                    if lacking[theme, is_easy, is_sound] > 0 and is_borne_out(drill):
                        lacking[theme, is_easy, is_sound] -= 1
                        open_themes.remove(theme)
                        yield drill
                        break


def main() -> None:
    lines = STORED.read_text(encoding="ascii").splitlines()[1:] if STORED.exists() else []
    kept = list(filter(is_borne_out, map(Drill.read, lines)))
    drills = [*kept, *mined(1, kept), *mined(3, kept)]
    drills.sort(key=lambda drill: (drill.theme, drill.draw))
    STORED.write_text("\n".join([HEADING, *map(str, drills), ""]), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
