"""Picking deals for a class, by how hard they are or by what they teach."""

import random
from itertools import islice

from ..advice import hinted_move
from ..advice.habits import Theme
from ..advice.mistakes import breaks_habit
from ..dealer import any_deal, winnable_deal
from ..dealer.grades import graded_deal
from ..experiments.games import play, play_on
from ..klondike import Deal, Game, Rules
from ..klondike.errors import quoted
from ..klondike.moves import alike
from ..klondike.rules import EVERY_RULES, require_choice
from ..solver.steps import Steps, run_to_end
from ..text import tr

MOST_DEALS = 100

# Later than this, a student's game has too little in common with the hint's.
_EARLY_MOVES = 60
_TRIES_FOR_A_DEAL = 3000


def pick_deals(
    count: int = 5,
    *,
    grade: str | None = None,
    theme: str | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
) -> list[int]:
    """The numbers of `count` deals that can be won under `rules`.

    Args:
        grade: "gentle", "tricky" or "hard".
        theme: A habit's name. The hint wins such a deal, and loses it after one such lapse in its
            first 60 moves, unless later moves can mend that lapse. Each can take a minute to find.
        seed: Repeats the choice, within one release.
    """
    return run_to_end(picking_steps(count, grade, theme, rules or Rules(), random.Random(seed)))


def picking_steps(
    count: int, grade: str | None, theme: str | None, rules: Rules, rng: random.Random
) -> Steps[list[int]]:
    """`pick_deals`, a deal at a time."""
    if type(count) is not int or not 1 <= count <= MOST_DEALS:
        raise ValueError(f"count must be from 1 to {MOST_DEALS}, not {quoted(count)}.")
    if grade is not None and theme is not None:
        raise ValueError("Pick by grade or by theme, not both: the hint can win every themed deal.")
    numbers: list[int] = []
    while len(numbers) < count:
        if theme is not None:
            deal = yield from _themed_deal(str(theme), rules, rng)
        elif grade is not None:
            deal = graded_deal(grade, rules, rng)
        else:
            deal = winnable_deal(rules, rng)
        if deal.number and deal.number not in numbers:
            numbers.append(deal.number)
        yield None
    return numbers


def _themed_deal(name: str, rules: Rules, rng: random.Random) -> Steps[Deal]:
    require_choice("theme", name, tuple(theme.value for theme in Theme))
    theme = Theme(name)
    if not theme.habit.arises(rules):
        arises = next(filter(theme.habit.arises, EVERY_RULES))
        raise ValueError(
            f"{theme} is no theme in {rules}. Give rules in which it arises, such as "
            f"rules=Rules(draw={arises.draw})."
        )
    for _ in range(_TRIES_FOR_A_DEAL):
        if game_with_lapse(deal := any_deal(rng), theme, rules):
            return deal
        yield None
    raise ValueError(
        tr(
            "No deal in {count} shows “{habit}” ({rules}).",
            count=_TRIES_FOR_A_DEAL,
            habit=theme.label,
            rules=rules.words,
        )
    )


def game_with_lapse(deal: Deal, theme: Theme, rules: Rules) -> Game | None:
    """The hint's winning game, up to and with a lapse that shows the theme; or None.

    Played on by the hint, the game is then lost, unless the lapse is mendable: then it is won.
    """
    won = play("hint", deal, rules)
    if not won.won:
        return None
    for index, (memory, sound) in enumerate(islice(won.decisions(), _EARLY_MOVES)):
        for move in memory.view.legal_moves():
            if not alike(move, sound) and breaks_habit(memory, move, theme):
                lapsed = won.after(index)
                lapsed.play(move)
                if play_on(lapsed.copy(), hinted_move).game.won == is_mendable(theme, rules):
                    return lapsed
    return None


def is_mendable(theme: Theme, rules: Rules) -> bool:
    """Whether later moves can take such a lapse back, so that it seldom costs a game."""
    if theme.habit.counted == "missed":
        return rules.passes is None
    return theme in (Theme.IDLE_SHIFT, Theme.RUSHED_HOME)
