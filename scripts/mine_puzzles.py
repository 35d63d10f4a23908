"""Mine the stored puzzles from numbered deals: `python -m scripts.mine_puzzles`.

The hint plays each deal in turn. Wherever a habit or a common mistake settles a decision, the
position is kept if the solver proves it, the reshuffles and the coach's playouts both favour the
answer, and no third move has as good a claim.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from porch_widget import lessons
from porch_widget.advice.coaching import trials_steps
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.advice.mistakes.outlook import Outlook
from porch_widget.analysis.comparing import alike
from porch_widget.klondike import Deal, Game, Memory, Position, Rules
from porch_widget.lessons import LEVELS, Problem, Theme
from porch_widget.lessons.choices import Choice, choices_in
from porch_widget.lessons.library import FILE_NAME, write_puzzles
from porch_widget.lessons.making import assembled, level_of
from porch_widget.lessons.problem import shown_of
from porch_widget.lessons.proving import Unproved, lead_over, played_out, prove
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end

BUDGET = 20_000
"""Small, so that the tests prove every puzzle again in little time, and with room to spare."""
CLEAR_LEAD = 5
"""Of 100 reshuffles: a move that loses the real game must lose often, not by a fluke."""
FEWEST_FACE_DOWN = 5
PLAYOUTS = 400

# Turning the stock too soon rarely loses a game unless the passes are limited.
THEMES_BY_RULES = {
    Rules(draw=1): set(Theme) - {Theme.EARLY_TURN, Theme.STOCK_ORDER},
    Rules(draw=3): set(Theme),
    Rules(draw=1, passes=1): {Theme.EARLY_TURN},
    Rules(draw=3, passes=3): {Theme.EARLY_TURN},
}


class Shelves:
    """The puzzles so far: a few for each theme, draw and level, and one at most from a deal."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._counts: Counter[tuple[Theme | None, int, str]] = Counter()

    def has_room(self, theme: Theme | None, draw: int, level: str) -> bool:
        return self._counts[theme, draw, level] < (4 if theme is Theme.STOCK_ORDER else 2)

    def add(self, problem: Problem) -> None:
        self.problems.append(problem)
        self._counts[problem.theme, problem.start.rules.draw, problem.level] += 1

    def named(self) -> Iterator[Problem]:
        for theme in Theme:
            own = [problem for problem in self.problems if problem.theme is theme]
            own.sort(key=lambda problem: (LEVELS.index(problem.level), problem.start.rules.draw))
            for number, problem in enumerate(own, 1):
                yield replace(problem, name=f"{theme}-{number}")


def puzzle_from(deal: Deal, rules: Rules, shelves: Shelves) -> Problem | None:
    """The first puzzle in the hint's game of this deal for which there is room."""
    game = Game(deal, rules)
    if verdict_of(game.position, BUDGET) != "winnable":
        return None
    for move in played_out(game.position):
        position = game.position
        if sum(map(len, position.face_down)) < FEWEST_FACE_DOWN:
            return None
        for choice, shows_stock in decisions(position):
            level = level_of(position, choice.answer, shows_stock)
            if shelves.has_room(choice.theme, rules.draw, level):
                if problem := proved(game, choice, shows_stock):
                    return problem
                if verdict_of(position, BUDGET) != "winnable":
                    return None
        game.play(move)
    return None


def decisions(position: Position) -> Iterator[tuple[Choice, bool]]:
    """The clear-cut decisions here, each with whether it needs the stock shown."""
    for shows_stock in (False, True) if position.rules.draw == 3 else (False,):
        shown = shown_of(position, shows_stock)
        for choice in choices_in(shown):
            wanted = choice.theme in THEMES_BY_RULES[position.rules]
            needs_stock = choice.theme is Theme.STOCK_ORDER
            if wanted and shows_stock == needs_stock and is_clear_cut(shown, choice):
                yield choice, shows_stock


def is_clear_cut(shown: Memory, choice: Choice) -> bool:
    """Whether the answer is no mistake itself, and no third move uncovers or goes safely home."""
    outlook = Outlook.of(shown)
    rivals = (
        move
        for move in outlook.card_moves
        if not alike(move, choice.answer) and not alike(move, choice.tempting)
    )
    return not spot_mistake(shown, choice.answer) and not any(
        move.card in outlook.covering
        or (move.card and move.is_home and outlook.is_spare(move.card))
        for move in rivals
    )


def proved(game: Game, choice: Choice, shows_stock: bool) -> Problem | None:
    position, answer, tempting = game.position, choice.answer, choice.tempting
    # An idle shift can be taken straight back, so it costs a move and never the game.
    idle = choice.theme is Theme.IDLE_SHIFT
    if verdict_of(position.play(tempting), BUDGET) != ("winnable" if idle else "lost"):
        return None
    if verdict_of(position.play(answer), BUDGET) != "winnable":
        return None
    shown, wanted = shown_of(position, shows_stock), 0 if idle else CLEAR_LEAD
    trials = run_to_end(trials_steps(shown, [answer, tempting], PLAYOUTS))
    if not idle and trials[answer].chance <= trials[tempting].chance:
        return None
    if lead_over(shown, answer, tempting, wanted, BUDGET) < wanted:
        return None
    try:
        proof = prove(position, answer, tempting, BUDGET)
    except Unproved:
        return None
    if idle and len(proof.tempting_line) != len(proof.answer_line) + 1:
        return None
    return assembled("", game, choice, proof, shows_stock)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1500, help="mine deals 1 to this number")
    parser.add_argument("--to", type=Path, default=Path(lessons.__file__).with_name(FILE_NAME))
    options = parser.parse_args()
    shelves = Shelves()
    for number in tqdm(range(1, options.deals + 1), unit="deal", disable=None):
        found = (puzzle_from(Deal.numbered(number), rules, shelves) for rules in THEMES_BY_RULES)
        if problem := next(filter(None, found), None):
            shelves.add(problem)
    options.to.write_text(write_puzzles(shelves.named()), encoding="utf-8", newline="\n")
    for theme in Theme:
        own = [problem for problem in shelves.problems if problem.theme is theme]
        kinds = Counter(f"Draw {problem.start.rules.draw} {problem.level}" for problem in own)
        print(f"{theme:17} {len(own):2}  {dict(sorted(kinds.items()))}")


if __name__ == "__main__":
    main()
