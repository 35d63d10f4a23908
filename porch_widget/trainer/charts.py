"""The charts of My progress: for each trend, its latest figure, a sentence and a line."""

from math import ceil

from ..advice.coaching import is_reduced
from ..protocol import TrendChart
from .trends import FEWEST_GAMES, Trend


def charts_of(wins: Trend, given_away: Trend, lost_to_habits: Trend) -> list[TrendChart]:
    return [
        _chart("Wins without help or undo", wins, ""),
        _skill_chart(given_away),
        _habits_chart(lost_to_habits),
    ]


def _habits_chart(lost: Trend) -> TrendChart:
    """In games, as each habit's own cost is, so that it cannot be taken for the chart of skill."""
    meaning = " You would win so many more games by dropping your bad habits."
    return _chart("Games lost to bad habits", lost, meaning, "{:.0f} in 100")


def _skill_chart(given_away: Trend) -> TrendChart:
    title = "Chances given away"
    if is_reduced():
        return _no_chart(title, "This needs the compiled coach, which is not installed here.")
    if not given_away.values:
        return _no_chart(title, "This counts only games played without hint, coach or peek.")
    meaning = " This is how far all your moves in a game lower its chance, luck aside."
    return _chart(title, given_away, meaning, "{:.0f} points")


def _chart(title: str, trend: Trend, meaning: str, unit: str = "{:.0f}%") -> TrendChart:
    def shown(share: float) -> str:
        """A player who beats the playouts gives away less than nothing."""
        return unit.format(100 * max(share, 0))

    line = trend.line
    if not line or trend.latest is None:
        return _no_chart(title, f"The chart starts at {FEWEST_GAMES} games.{meaning}")
    text = f"In your latest {trend.span} games."
    if trend.first is not None:
        text += f" In your first {trend.span} it was {shown(trend.first)}"
        if shown(trend.first) == shown(trend.latest):
            text += " too."
        else:
            text += ": more than luck." if trend.clear else ", and the change could be luck."
    shares = [max(share, 0) for _, share in line]
    top = max(1, ceil(5 * max(shares))) / 5
    first, last = line[0][0], line[-1][0]
    points = [
        f"{100 * (game - first) / max(last - first, 1):.1f},{100 * (1 - share / top):.1f}"
        for (game, _), share in zip(line, shares, strict=True)
    ]
    path = f"M{'L'.join(points)}" + "H100" * (len(points) == 1)
    edges = [f"{100 * top:.0f}{'%' * unit.endswith('%')}", "0", f"game {first:,}", f"game {last:,}"]
    figure = shown(trend.latest)
    return TrendChart(title=title, figure=figure, text=text + meaning, path=path, edges=edges)


def _no_chart(title: str, why: str) -> TrendChart:
    return TrendChart(title=title, figure="–", text=why, path="", edges=[])
