"""Mend the stored puzzles: `python -m scripts.mine_puzzles`.

Each stored puzzle is proved again, and takes the words of today's habits. A name whose puzzle
fails, and any that a theme still lacks, gets a new one from games on numbered deals.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle, product, takewhile
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from porch_widget import coach, puzzles
from porch_widget.advice import hinted_move, simple_habits
from porch_widget.advice.coaching import trials_steps
from porch_widget.advice.mistakes import breaks_habit, spot_mistake
from porch_widget.advice.outlook import Outlook
from porch_widget.klondike import KING, Deal, Game, Memory, Move, Rules
from porch_widget.klondike.moves import alike
from porch_widget.puzzles import LEVELS, Problem, Theme
from porch_widget.puzzles.library import FILE_NAME, write_puzzles
from porch_widget.puzzles.maker import assembled
from porch_widget.puzzles.problem import shown_of
from porch_widget.puzzles.proof import Unproved, lead_over, prove
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end

BUDGET = 20_000
"""Small, so that the tests prove every puzzle again in little time, and with room to spare."""
CLEAR_LEAD = 5
"""Of 100 reshuffles: a move that loses the real game must lose often, not by a fluke."""
CLEAR_GAP = 0.04
"""In chances, by fair playouts. It is more than a judge asks, so that no verdict is a close one."""
GAP_FOR_A_TURN = 0.02
"""A turn past a good move plainly gains nothing, so it need lose less."""
GLANCE, SCRUTINY = 128, 4096
FEWEST_FACE_DOWN = 5
FEWEST_OF_A_THEME = 6
OF_GOING_HOME = {Theme.EVEN_FOUNDATIONS, Theme.RUSHED_HOME}
"""These are clearly costly once in hundreds of deals, so quick games are searched for them."""


def gap(shown: Memory, best: Move, other: Move, guesses: int) -> float:
    trials = run_to_end(trials_steps(shown, [best, other], guesses))
    return trials[best].chance - trials[other].chance


def proved(game: Game, theme: Theme, answer: Move, tempting: Move) -> Problem | None:
    """The puzzle, if it passes every check. The cheap ones come first."""
    position, shows_stock = game.position, theme is Theme.STOCK_ORDER
    shown, costly = shown_of(position, shows_stock), not theme.habit.costs_only_moves
    for memory in (shown, game.memory):
        if not breaks_habit(memory, tempting, theme) or spot_mistake(memory, answer):
            return None
    if verdict_of(position.play(answer), BUDGET) != "winnable":
        return None
    wanted = GAP_FOR_A_TURN if tempting.is_turn and not shows_stock else CLEAR_GAP
    if costly and any(gap(shown, answer, tempting, n) < wanted for n in (GLANCE, SCRUTINY)):
        return None
    try:
        proof = prove(position, shown, answer, tempting, BUDGET)
    except Unproved:
        return None
    problem = assembled("", game, theme, proof, shows_stock)
    if not is_clear_cut(problem):
        return None
    if costly and proof.cost == "moves":
        return None
    lead = CLEAR_LEAD if proof.cost == "game" else 0
    return problem if lead_over(shown, answer, tempting, lead, BUDGET) >= lead else None


def is_clear_cut(problem: Problem) -> bool:
    """Whether no verdict on a third move is a close one, and the hint and the coach are right."""
    game, shown = problem.game, problem.shown
    for move in game.legal_moves():
        if alike(move, problem.answer) or alike(move, problem.tempting):
            continue
        match problem.judge(move).outcome:
            case "wrong":
                plain = gap(shown, problem.answer, move, SCRUTINY) >= CLEAR_GAP
            case "playable":
                plain = (
                    undoable(game, move) or gap(shown, problem.answer, move, SCRUTINY) >= CLEAR_GAP
                )
            case _:
                keeps_the_win = verdict_of(game.position.play(move), BUDGET) == "winnable"
                plain = keeps_the_win and not spot_mistake(shown, move)
        if not plain:
            return False
    # The hint cannot see the stock that such a puzzle shows.
    hinted = [] if problem.shows_stock else [hinted_move(game.view), hinted_move(shown.view)]
    return all(move and problem.judge(move).accepted for move in (*hinted, coach(game).move))


def has_one_answer(problem: Problem) -> bool:
    """Whether no other card's move is as good. A new puzzle must ask a real question."""
    others = (m for m in problem.game.legal_moves() if m.card and not alike(m, problem.answer))
    return not any(problem.judge(move).accepted for move in others)


def undoable(game: Game, move: Move) -> bool:
    """Whether `move` is a turn, a card back from home, or the shift of a run."""
    view, card = game.view, move.card
    if card is None or view.is_home(card) or view.card_under(card):
        return True
    return card.rank == KING and view.stands_alone(card)


def stages(deal: Deal, rules: Rules, careful: bool) -> Iterator[Game]:
    """A game before each move, and with the stock turned on to a rival for that move's place."""
    game, player = Game(deal, rules), hinted_move if careful else simple_habits
    while sum(game.view.face_down) >= FEWEST_FACE_DOWN and (move := player(game.view)):
        yield game
        dawdler = game.copy()
        while careful and move.column and dawdler.position.stock:
            dawdler.play(Move.TURN)
            if Move.to_column(dawdler.position.waste[-1], move.column) in dawdler.legal_moves():
                yield dawdler
        game.play(move)


def lapses_on_the_way(
    deal: Deal, rules: Rules, themes: set[Theme]
) -> Iterator[tuple[Game, Theme, Move, Move]]:
    """Each lapse that could be made in this deal, with its better move."""
    tried = set()
    for game in stages(deal, rules, careful=not themes <= OF_GOING_HOME):
        moves = game.legal_moves()
        outlook = Outlook.of(game.memory) if len(moves) > 1 else None
        for move, theme in product(moves, sorted(themes)) if outlook else ():
            # Turning the stock often leaves a decision as it was.
            key = move, theme, game.position.face_up
            if key not in tried and (lapse := theme.habit.test(outlook, move)):
                tried.add(key)
                if better := lapse.better or hinted_move(game.view):
                    yield game, theme, better, move


class Vacancy(NamedTuple):
    """A name with no sound puzzle. Its rules and level stay, so that a filter finds as much."""

    name: str
    theme: Theme
    rules: Rules
    level: str | None


def mended(stored: list[Problem]) -> tuple[list[Problem], list[Vacancy]]:
    """The stored puzzles that are sound, in today's words; and the names that need one."""
    sound, vacant = [], []
    for old in stored:
        assert old.theme is not None
        if problem := proved(old.game, old.theme, old.answer, old.tempting):
            sound.append(replace(problem, name=old.name))
        else:
            vacant.append(Vacancy(old.name, old.theme, old.start.rules, old.level))
    for theme in Theme:
        rules = cycle(filter(theme.habit.applies, (Rules(draw=1), Rules(draw=3))))
        numbers = range(sum(old.theme is theme for old in stored) + 1, FEWEST_OF_A_THEME + 1)
        vacant += [Vacancy(f"{theme}-{n}", theme, next(rules), None) for n in numbers]
    return sound, vacant


def puzzle_from(deal: Deal, vacant: list[Vacancy], choosy: bool) -> Problem | None:
    """The first puzzle in this deal that suits one of the names."""
    for rules in dict.fromkeys(vacancy.rules for vacancy in vacant):
        names = [vacancy for vacancy in vacant if vacancy.rules == rules]
        for game, theme, answer, tempting in lapses_on_the_way(
            deal, rules, {v.theme for v in names}
        ):
            problem = proved(game, theme, answer, tempting)
            for vacancy in names if problem and has_one_answer(problem) else ():
                if vacancy.theme is theme and (
                    vacancy.level in (problem.level, None) or not choosy
                ):
                    return replace(problem, name=vacancy.name)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="how long to hold out for a level")
    parser.add_argument("--to", type=Path, default=Path(puzzles.__file__).with_name(FILE_NAME))
    options = parser.parse_args()

    problems, vacant = mended(puzzles.puzzles())
    progress = tqdm(count(1), unit="deal")
    for number in takewhile(lambda _: vacant, progress):
        progress.set_postfix_str(" ".join(vacancy.name for vacancy in vacant), refresh=False)
        deal = Deal.numbered(number)
        fresh = all(problem.deal != deal for problem in problems)
        if fresh and (problem := puzzle_from(deal, vacant, choosy=number <= options.deals)):
            problems.append(problem)
            vacant[:] = [vacancy for vacancy in vacant if vacancy.name != problem.name]
    problems.sort(key=lambda p: (list(Theme).index(p.theme), len(p.name), p.name))
    options.to.write_text(write_puzzles(problems), encoding="utf-8", newline="\n")
    for theme in Theme:
        own = [problem for problem in problems if problem.theme is theme]
        draws = Counter(problem.start.rules.draw for problem in own)
        levels = Counter(problem.level for problem in own)
        print(theme, draws[1], draws[3], *(levels[level] for level in LEVELS), sep=" | ")


if __name__ == "__main__":
    main()
