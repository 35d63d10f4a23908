"""The charts of My progress: for each trend, its latest figure, a sentence and a line."""

from collections.abc import Callable
from math import ceil

from ..advice.coaching import is_reduced
from ..protocol import TrendChart
from ..text import number, percentage, sentences, tr, tr_in, tr_plural
from .trends import FEWEST_GAMES, Trend


def charts_of(wins: Trend, given_away: Trend, lost_to_habits: Trend) -> list[TrendChart]:
    return [
        _chart(tr("Wins without help or undo"), wins, ""),
        _skill_chart(given_away),
        _habits_chart(lost_to_habits),
    ]


def _habits_chart(lost: Trend) -> TrendChart:
    """In games, as each habit's own cost is, so that it cannot be taken for the chart of skill."""
    meaning = tr("You would win so many more games by dropping your bad habits.")
    return _chart(tr("Games lost to bad habits"), lost, meaning, _in_100)


def _in_100(count: int) -> str:
    return tr_in("games", "{count} in 100", count=count)


def _points(count: int) -> str:
    return tr_plural("{count} point", "{count} points", count)


def _skill_chart(given_away: Trend) -> TrendChart:
    title = tr("Chances given away")
    if is_reduced():
        return _no_chart(title, tr("This needs the compiled coach, which is not installed here."))
    if not given_away.values:
        return _no_chart(title, tr("This counts only games played without hint, coach or peek."))
    meaning = tr("This is how far all your moves in a game lower its chance, luck aside.")
    return _chart(title, given_away, meaning, _points)


def _chart(
    title: str, trend: Trend, meaning: str, unit: Callable[[int], str] | None = None
) -> TrendChart:
    """With no `unit`, it is of percentages."""

    def shown(share: float) -> str:
        return unit(_hundredths(share)) if unit else percentage(max(share, 0))

    line = trend.line
    if not line or trend.latest is None:
        starts = tr_plural(
            "The chart starts at {count} game.", "The chart starts at {count} games.", FEWEST_GAMES
        )
        return _no_chart(title, sentences(starts, meaning))
    text = sentences(
        tr_plural("In your latest {count} game.", "In your latest {count} games.", trend.span),
        _beside_the_first(trend, shown),
        meaning,
    )
    shares = [max(share, 0) for _, share in line]
    top = max(1, ceil(5 * max(shares))) / 5
    first, last = line[0][0], line[-1][0]
    points = [
        f"{100 * (game - first) / max(last - first, 1):.1f},{100 * (1 - share / top):.1f}"
        for (game, _), share in zip(line, shares, strict=True)
    ]
    path = f"M{'L'.join(points)}" + "H100" * (len(points) == 1)
    ends = (tr("game {number}", number=game) for game in (first, last))
    edges = [number(100 * top) if unit else percentage(top), "0", *ends]
    return TrendChart(title=title, figure=shown(trend.latest), text=text, path=path, edges=edges)


def _hundredths(share: float) -> int:
    """A player who beats the playouts gives away less than nothing."""
    return round(100 * max(share, 0))


def _beside_the_first(trend: Trend, shown: Callable[[float], str]) -> str | None:
    if trend.first is None or trend.latest is None:
        return None
    count, figure = trend.span, shown(trend.first)
    if _hundredths(trend.first) == _hundredths(trend.latest):
        # Translators: {count} is a number of games, and {figure} is such as "40%" or "5 points".
        return tr("In your first {count} it was {figure} too.", count=count, figure=figure)
    if trend.clear:
        return tr(
            "In your first {count} it was {figure}: more than luck.", count=count, figure=figure
        )
    return tr(
        "In your first {count} it was {figure}, and the change could be luck.",
        count=count,
        figure=figure,
    )


def _no_chart(title: str, why: str) -> TrendChart:
    return TrendChart(title=title, figure="–", text=why, path="", edges=[])
