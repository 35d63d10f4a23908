"""What many games' analyses add up to."""

from collections.abc import Sequence
from functools import cached_property

from ..protocol import Section
from ..text import ENGLISH, in_language, joined
from .analysis import Analysis
from .charts import charts_of
from .costs import HabitCost, costly_habits, lapse_costs, telling
from .page import in_words, section_of
from .pictures import page_html
from .trends import FEWEST_GAMES, Trend


class Insights:
    """What to practise, and how play has gone. Draw 1 and Draw 3 are never mixed.

    Attributes:
        habits: A `HabitCost` for each that clearly costs games, the costliest first.
        summary, enough, games: One sentence; whether either draw has ten games; and how many in
            all.
        wins, given_away, lost_to_habits: A `Trend` for each draw, as in `wins[1]`.
    """

    def __init__(self, analyses: Sequence[Analysis], recent: int | None = None) -> None:
        """`analyses` come oldest first. Habits are judged on the `recent` latest of each draw."""
        self.games = len(analyses)
        self._by_draw = {
            draw: [analysis for analysis in analyses if analysis.rules.draw == draw]
            for draw in sorted({analysis.rules.draw for analysis in analyses})
        }
        self._judged = {
            draw: telling(games)[-(recent or 0) :] for draw, games in self._by_draw.items()
        }

    @property
    def enough(self) -> bool:
        """Whether either draw has enough games for its habits to be judged."""
        return any(len(games) >= FEWEST_GAMES for games in self._judged.values())

    @cached_property
    def habits(self) -> list[HabitCost]:
        """The habits that clearly cost games, the costliest first. It may well be empty."""
        return costly_habits([game for games in self._judged.values() for game in games])

    @cached_property
    def wins(self) -> dict[int, Trend]:
        """For each draw played: 1 for each game won with no help and no undo, else 0."""
        return {
            draw: Trend(tuple(float(g.won and not (g.advised or g.undone)) for g in games))
            for draw, games in self._by_draw.items()
        }

    @cached_property
    def given_away(self) -> dict[int, Trend]:
        """For each draw played: the chances given away in each game that had no help."""
        return {
            draw: Trend(
                tuple(g.given_away for g in games if g.given_away is not None and not g.advised)
            )
            for draw, games in self._by_draw.items()
        }

    @cached_property
    def lost_to_habits(self) -> dict[int, Trend]:
        """For each draw played: what the lapses in each game cost, as a share of games."""
        return {
            draw: Trend(tuple(lapse_costs(telling(games)))) for draw, games in self._by_draw.items()
        }

    @property
    def summary(self) -> str:
        """One sentence on what to practise."""
        return self._sections()[0]["headline"]

    def section(self, draw: int, is_analysing: bool = False) -> Section:
        """The page for one draw."""
        habits = [habit for habit in self.habits if habit.draw == draw]
        trends = self.wins, self.given_away, self.lost_to_habits
        charts = charts_of(*(trend[draw] for trend in trends)) if draw in self.wins else []
        games = self._by_draw.get(draw, [])
        judged, left_out = self._judged.get(draw, []), [one for one in games if not telling([one])]
        return section_of(draw, judged, left_out, is_analysing, habits, charts)

    def __str__(self) -> str:
        return joined("\n\n", map(in_words, self._sections()))

    def __repr__(self) -> str:
        return f"<Insights: {in_language(self.summary, ENGLISH)}>"

    def _repr_html_(self) -> str:
        return page_html(self._sections())

    def _sections(self) -> list[Section]:
        """First the draw of the costliest habit, or else the one that is played most."""
        draws = sorted(self._judged, key=lambda draw: -len(self._judged[draw])) or [1]
        draws = list(dict.fromkeys([habit.draw for habit in self.habits] + draws))
        return [self.section(draw) for draw in draws]
