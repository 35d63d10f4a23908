"""All that the trainer works out from one game. It is worked out once, and the rest is sums."""

from typing import NamedTuple

from ..advice.coaching import is_reduced, trials_steps
from ..advice.habits import Theme
from ..advice.judging.odds import coach_plays_steps
from ..advice.mistakes import spot_mistake
from ..analysis.skill import falls_steps
from ..klondike import Game, Rules
from ..klondike.record import HelpUsed
from ..solver.steps import Steps
from .tallies import Count, Tally, count_steps

GUESSES = 48
LARGEST_FALL = 0.25
"""Whether a deal offers the chance to throw a whole game away at once is luck too."""
_LAPSES_WEIGHED = 2
"""Of each theme, in the search for the game's best example."""


class Sample(NamedTuple):
    """The lapse of one theme that is most worth trying again."""

    move: int
    """An index into `game.moves`."""
    points: int
    """The chances that it gave away, out of 100; 0 if that was not weighed."""


class Analysis(NamedTuple):
    record: str
    deal: int | None
    rules: Rules
    moves: int
    won: bool
    advised: bool
    """Whether the player had a hint, the coach, a peek or the strip of seen cards."""
    undone: bool
    counts: Count
    samples: dict[Theme, Sample]
    given_away: float | None
    """The chances of winning that the moves gave away; None without playouts."""
    led: bool = False
    """Whether some of the moves may be Peek's, which keeps no habits."""

    @classmethod
    def of(cls, game: Game, counts: Count) -> "Analysis":
        """With nothing but the counts."""
        used, deal = game.help_used, game.deal.number if game.deal else None
        facts = game.rules, game.move_count, game.won, used != HelpUsed(undos=used.undos)
        return cls(game.record, deal, *facts, bool(used.undos), counts, {}, None, used.may_be_led)

    @property
    def tallies(self) -> dict[Theme, Tally]:
        return self.counts.tallies


def analysis_steps(game: Game, *, quick: bool = False) -> Steps[Analysis]:
    """Analyse a game as one that has ended.

    `quick` runs no playout, so it leaves out `given_away`, and takes samples as they come. An
    uncompiled install is always quick: it could afford too few playouts to measure anything.
    """
    quick = quick or is_reduced()
    counts, places = yield from count_steps(game)
    samples = {}
    for theme, indexes in places.items():
        if sample := (yield from _sample_steps(game, theme, indexes, quick)):
            samples[theme] = sample
    given_away = None if quick else round((yield from given_away_steps(game)), 3)
    return Analysis.of(game, counts)._replace(samples=samples, given_away=given_away)


def given_away_steps(game: Game) -> Steps[float]:
    """To stop is to give away whatever chance was left."""
    falls = yield from falls_steps(game, GUESSES, is_given_up=True)
    return sum(max(-LARGEST_FALL, min(fall, LARGEST_FALL)) for fall in falls)


def _sample_steps(
    game: Game, theme: Theme, indexes: list[int], quick: bool
) -> Steps[Sample | None]:
    """One that a review would name for this theme, and that neither playouts nor coach excuse."""
    weighed = []
    for index in indexes[:_LAPSES_WEIGHED]:
        yield None
        memory, move = next(game.decisions(index))
        mistake = spot_mistake(memory, move)
        if mistake is None or mistake.kind is not theme:
            continue
        if quick:
            return Sample(index, 0)
        trials = yield from trials_steps(memory, (move, mistake.better), GUESSES)
        if (fall := trials[mistake.better].prospect.worth - trials[move].prospect.worth) >= 0:
            weighed.append(Sample(index, round(100 * fall)))
    for sample in sorted(weighed, key=lambda sample: -sample.points):
        if not (yield from coach_plays_steps(*next(game.decisions(sample.move)))):
            return sample
    return None
