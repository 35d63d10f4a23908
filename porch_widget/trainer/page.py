"""The page My progress in words and shapes, for the table to draw, or a notebook."""

from collections.abc import Sequence

from ..advice.habits import Theme
from ..english import counted
from ..protocol import HabitRow, Section, TrendChart
from .analysis import Analysis
from .costs import FEWEST_MOVES, HabitCost
from .lessons import lesson_for
from .tallies import THEMES
from .trends import FEWEST_GAMES

_EXAMPLES_SHOWN = 3


def in_words(section: Section) -> str:
    habits = [f"{row['label']}: {row['cost']}. {row['facts']}" for row in section["habits"]]
    charts = [f"{one['title']}: {one['figure']}. {one['text']}" for one in section["charts"]]
    lead = section["headline"], section["advice"], section["left_out"]
    if lesson := section["lesson"]:
        habits.append(f"It is taught in lesson {lesson[1]}.")
    return "\n".join(filter(None, [*lead, *charts, *habits]))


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
    basis = f"What each habit costs you, from {counted(games, 'game')} of Draw {draw}"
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
    short = f"{counted(len(games) - led, 'game')} of under {FEWEST_MOVES} moves"
    sentences = [f"Left out as too short to show your habits: {short}."] * (len(games) > led)
    sentences += [f"Left out because Peek may have chosen moves: {counted(led, 'game')}."] * (
        led > 0
    )
    return " ".join(sentences)


def _lead(
    draw: int, games: int, is_analysing: bool, habits: list[HabitCost]
) -> tuple[str, str, Theme | None]:
    if habits:
        first = habits[0]
        cost = f"about {counted(round(first.cost), 'game')} in 100"
        headline = f"{first.theme.label} costs you most: {cost} of Draw {draw}."
        return headline, first.theme.habit.rule, first.theme
    if games < FEWEST_GAMES and is_analysing:
        return "Your games are being analysed.", "You can close this and play meanwhile.", None
    if games < FEWEST_GAMES:
        advice = f"Play a game of Draw {draw} to the end, won or lost, and look again."
        return "There are too few games yet to say what you should practise.", advice, None
    headline = f"No bad habit stands out in {counted(games, 'game')} of Draw {draw}."
    if draw == 3:
        rule = Theme.STOCK_ORDER.habit.rule
        return headline, f"The next thing to learn is the stock's order. {rule}", Theme.STOCK_ORDER
    return headline, "What is left is finer judgement, which puzzles and reviews train.", None


def _so_far(draw: int, games: Sequence[Analysis]) -> tuple[str, str, Theme | None]:
    """Only counts, since so few games cannot say what a habit costs."""
    lapses = {theme: sum(game.tallies[theme].lapses for game in games) for theme in THEMES}
    theme = max(THEMES, key=lambda theme: lapses[theme])
    basis = f"your {counted(len(games), 'game')} of Draw {draw} so far"
    more = counted(FEWEST_GAMES - len(games), "more game")
    if not lapses[theme]:
        advice = f"After {more} this page can say more. Until then, a review shows the most."
        return f"You broke none of the habits that are counted in {basis}.", advice, None
    chances = sum(game.tallies[theme].chances for game in games)
    times = f"{counted(lapses[theme], 'time')} in {counted(max(chances, lapses[theme]), 'chance')}"
    headline = f"{theme.label} is your commonest slip in {basis}: {times}."
    return headline, f"{theme.habit.rule} It takes {more} to tell what it costs you.", theme


def _row(habit: HabitCost, widest: float) -> HabitRow:
    facts = (
        f"You did this {counted(habit.chances - habit.kept, 'time')} out of {habit.chances:,}. "
        f"The cost is likely between {habit.low:.0f} and {habit.high:.0f}."
    )
    bar = [round(cost / widest, 3) for cost in (habit.low, habit.cost, habit.high)]
    titles = [example.title for example in habit.examples[:_EXAMPLES_SHOWN]]
    cost = f"{counted(round(habit.cost), 'game')} in 100"
    theme = habit.theme
    return HabitRow(
        theme=theme, label=theme.label, cost=cost, facts=facts, bar=bar, examples=titles
    )
