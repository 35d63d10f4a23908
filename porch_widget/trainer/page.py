"""The page My progress in words and shapes, for the table to draw, or a notebook."""

from collections.abc import Sequence

from ..advice.habits import Theme
from ..protocol import HabitRow, Section, TrendChart
from ..text import afresh, full_stop, joined, labelled, sentences, tr, tr_plural
from .analysis import Analysis
from .costs import FEWEST_MOVES, HabitCost
from .lessons import lesson_for
from .tallies import THEMES
from .trends import FEWEST_GAMES

_EXAMPLES_SHOWN = 3


def in_words(section: Section) -> str:
    habits = [_line(row["label"], row["cost"], row["facts"]) for row in section["habits"]]
    charts = [_line(one["title"], one["figure"], one["text"]) for one in section["charts"]]
    lead = section["headline"], section["advice"], section["left_out"]
    if lesson := section["lesson"]:
        habits.append(tr("It is taught in lesson {title}.", title=lesson[1]))
    return joined("\n", [*lead, *charts, *habits])


def _line(label: str, figure: str, text: str) -> str:
    return sentences(full_stop(labelled(label, figure)), text)


def section_of(
    draw: int,
    judged: Sequence[Analysis],
    left_out: Sequence[Analysis],
    is_analysing: bool,
    habits: list[HabitCost],
    charts: list[TrendChart],
) -> Section:
    """The habits were `judged` on those games, and those `left_out` say nothing of them."""
    games = len(judged)
    widest = max((habit.high for habit in habits), default=1)
    basis = tr_plural(
        "What each habit costs you, from {count} game of Draw {draw}",
        "What each habit costs you, from {count} games of Draw {draw}",
        games,
        draw=draw,
    )
    rows = [_row(habit, widest) for habit in habits]
    headline, advice, theme = _lead(draw, games, is_analysing, habits)
    if 0 < games < FEWEST_GAMES and not is_analysing:
        headline, advice, theme = _so_far(draw, judged)
    return Section(
        draw=draw,
        headline=headline,
        advice=advice,
        theme=theme,
        lesson=lesson_for(theme) if theme else None,
        left_out=_left_out(left_out),
        basis=basis,
        habits=rows,
        charts=charts,
    )


def _left_out(games: Sequence[Analysis]) -> str:
    led = sum(game.led for game in games)
    short = tr_plural(
        "Left out as too short to show your habits: {count} game of under {moves} moves.",
        "Left out as too short to show your habits: {count} games of under {moves} moves.",
        len(games) - led,
        moves=FEWEST_MOVES,
    )
    peeked = tr_plural(
        "Left out because Peek may have chosen moves: {count} game.",
        "Left out because Peek may have chosen moves: {count} games.",
        led,
    )
    return sentences(short if len(games) > led else None, peeked if led else None)


def _lead(
    draw: int, games: int, is_analysing: bool, habits: list[HabitCost]
) -> tuple[str, str, Theme | None]:
    if habits:
        first = habits[0]
        # Translators: {habit} is a bad habit's name.
        headline = tr_plural(
            "{habit} costs you most: about {count} game in 100 of Draw {draw}.",
            "{habit} costs you most: about {count} games in 100 of Draw {draw}.",
            round(first.cost),
            habit=first.theme.label,
            draw=draw,
        )
        return headline, afresh(first.theme.habit.rule), first.theme
    if games < FEWEST_GAMES and is_analysing:
        return (
            tr("Your games are being analysed."),
            tr("You can close this and play meanwhile."),
            None,
        )
    if games < FEWEST_GAMES:
        advice = tr(
            "Play a game of Draw {draw} to the end, won or lost, and look again.", draw=draw
        )
        return tr("There are too few games yet to say what you should practise."), advice, None
    headline = tr_plural(
        "No bad habit stands out in {count} game of Draw {draw}.",
        "No bad habit stands out in {count} games of Draw {draw}.",
        games,
        draw=draw,
    )
    if draw == 3:
        advice = tr("The next thing to learn is the stock's order.")
        return headline, sentences(advice, Theme.STOCK_ORDER.habit.rule), Theme.STOCK_ORDER
    return headline, tr("What is left is finer judgement, which puzzles and reviews train."), None


def _so_far(draw: int, games: Sequence[Analysis]) -> tuple[str, str, Theme | None]:
    """Only counts, since so few games cannot say what a habit costs."""
    lapses = {theme: sum(game.tallies[theme].lapses for game in games) for theme in THEMES}
    theme = max(THEMES, key=lambda theme: lapses[theme])
    more = FEWEST_GAMES - len(games)
    if not lapses[theme]:
        headline = tr_plural(
            "You broke none of the habits that are counted in your {count} game "
            "of Draw {draw} so far.",
            "You broke none of the habits that are counted in your {count} games "
            "of Draw {draw} so far.",
            len(games),
            draw=draw,
        )
        advice = tr_plural(
            "After {count} more game this page can say more. Until then, a review shows the most.",
            "After {count} more games this page can say more. Until then, a review shows the most.",
            more,
        )
        return headline, advice, None
    chances = max(sum(game.tallies[theme].chances for game in games), lapses[theme])
    # Translators: {habit} is a bad habit's name.
    headline = tr_plural(
        "{habit} is your commonest slip in your {count} game of Draw {draw} so far.",
        "{habit} is your commonest slip in your {count} games of Draw {draw} so far.",
        len(games),
        habit=theme.label,
        draw=draw,
    )
    advice = tr_plural(
        "It takes {count} more game to tell what it costs you.",
        "It takes {count} more games to tell what it costs you.",
        more,
    )
    headline = sentences(headline, _how_often(lapses[theme], chances))
    return headline, sentences(theme.habit.rule, advice), theme


def _how_often(lapses: int, chances: int) -> str:
    return tr_plural(
        "You did this {count} time out of {total}.",
        "You did this {count} times out of {total}.",
        lapses,
        total=chances,
    )


def _row(habit: HabitCost, widest: float) -> HabitRow:
    low, high = round(habit.low), round(habit.high)
    facts = sentences(
        _how_often(habit.lapses, habit.chances),
        tr("The cost is likely between {low} and {high}.", low=low, high=high),
    )
    bar = [round(cost / widest, 3) for cost in (habit.low, habit.cost, habit.high)]
    titles = [example.title for example in habit.examples[:_EXAMPLES_SHOWN]]
    cost = tr_plural("{count} game in 100", "{count} games in 100", round(habit.cost))
    theme = habit.theme
    return HabitRow(
        theme=theme, label=afresh(theme.label), cost=cost, facts=facts, bar=bar, examples=titles
    )
