"""Mine the stored puzzles from numbered deals: `python -m scripts.mine_puzzles`.

The solver wins each deal in turn. Wherever a habit or a common mistake settles a decision, the
position is kept if the solver proves it, the reshuffles and the coach's playouts both favour the
answer, and no third move has as good a claim.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from porch_widget import puzzles
from porch_widget.advice.coaching import trials_steps
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.advice.outlook import Outlook
from porch_widget.klondike import KING, Deal, Game, Memory, Move, Position, Rules
from porch_widget.klondike.moves import alike
from porch_widget.puzzles import LEVELS, Problem, Theme
from porch_widget.puzzles.decisions import Decision, decisions_in
from porch_widget.puzzles.library import FILE_NAME, write_puzzles
from porch_widget.puzzles.maker import assembled, level_of
from porch_widget.puzzles.problem import shown_of
from porch_widget.puzzles.proof import Proof, Unproved, lead_over, prove
from porch_widget.solver import solve, verdict_of
from porch_widget.solver.steps import run_to_end

BUDGET = 20_000
"""Small, so that the tests prove every puzzle again in little time, and with room to spare."""
CLEAR_LEAD = 5
"""Of 100 reshuffles: a move that loses the real game must lose often, not by a fluke."""
CLEAR_GAP = 0.02
"""The solver has hindsight, so a player without it must gain by the answer too."""
FEWEST_FACE_DOWN = 5
PLAYOUTS = 256

# Turning the stock too soon rarely loses a game unless the passes are limited.
THEMES_BY_RULES = {
    Rules(draw=1): set(Theme) - {Theme.EARLY_TURN, Theme.STOCK_ORDER},
    Rules(draw=3): set(Theme),
    Rules(draw=1, passes=1): {Theme.EARLY_TURN},
    Rules(draw=3, passes=3): {Theme.EARLY_TURN},
}
# These moves can nearly always be taken straight back, so they seldom cost more than moves.
REVERSIBLE = {Theme.IDLE_SHIFT, Theme.RUSHED_HOME, Theme.EVEN_FOUNDATIONS}
# These teach more than one thing, so no one sort of answer may fill their shelf.
MANY_SIDED = {Theme.COLUMNS_FIRST, Theme.EVEN_FOUNDATIONS, Theme.RIGHT_KING}


def sort_of(decision: Decision | Problem) -> tuple[bool, bool, bool]:
    """Whether the answer turns the stock, sends a card home, or chooses a King for a Queen."""
    for_a_queen = decision.theme is Theme.RIGHT_KING and len(decision.cards) > 2
    return decision.answer.is_turn, decision.answer.is_home, for_a_queen


class Shelves:
    """The puzzles so far: a few for each theme and draw, not all of one level or one sort."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def has_room(self, theme: Theme | None, draw: int) -> bool:
        # The stock's order matters in one draw only, so it gets the other's share too.
        return len(self._shelf(theme, draw)) < (8 if theme is Theme.STOCK_ORDER else 4)

    def wants(self, choice: Decision, draw: int, level: str) -> bool:
        shelf = self._shelf(choice.theme, draw)
        of_level = sum(problem.level == level for problem in shelf)
        of_sort = sum(sort_of(problem) == sort_of(choice) for problem in shelf)
        if choice.theme is Theme.STOCK_ORDER:
            return of_level < 5 and of_sort < 5
        return of_level < 2 and (of_sort < 3 or choice.theme not in MANY_SIDED)

    def _shelf(self, theme: Theme | None, draw: int) -> list[Problem]:
        return [p for p in self.problems if p.theme is theme and p.start.rules.draw == draw]

    def named(self) -> Iterator[Problem]:
        for theme in Theme:
            own = [problem for problem in self.problems if problem.theme is theme]
            own.sort(key=lambda problem: (LEVELS.index(problem.level), problem.start.rules.draw))
            for number, problem in enumerate(own, 1):
                yield replace(problem, name=f"{theme}-{number}")


def puzzle_from(deal: Deal, rules: Rules, shelves: Shelves) -> Problem | None:
    """The first puzzle on the way to winning this deal for which there is room."""
    themes = {theme for theme in THEMES_BY_RULES[rules] if shelves.has_room(theme, rules.draw)}
    if not themes:
        return None
    tried = set()
    for game in stages(Game(deal, rules), Theme.RIGHT_KING in themes):
        position = game.position
        for choice, shows_stock in decisions(position, themes):
            # Turning the stock often leaves a decision as it was.
            if (choice, position.face_up) not in tried:
                tried.add((choice, position.face_up))
                level = level_of(position, choice.answer, shows_stock)
                wanted = shelves.wants(choice, rules.draw, level)
                if wanted and (problem := proved(game, choice, shows_stock)):
                    return problem
    return None


def stages(game: Game, with_kings: bool) -> Iterator[Game]:
    """The game before each move of a win, for as long as enough cards lie face down."""
    for move in solve(game.position, BUDGET).moves:
        if sum(map(len, game.position.face_down)) < FEWEST_FACE_DOWN:
            return
        yield game
        # The solver fills a gap at once, but a person may turn on and meet a second King.
        if with_kings and move.column and not game.position.face_up[move.column - 1]:
            dawdler = game.copy()
            while dawdler.position.stock:
                dawdler.play(Move.TURN)
                if dawdler.position.waste[-1].rank == KING:
                    yield dawdler
        game.play(move)


def decisions(position: Position, themes: set[Theme]) -> Iterator[tuple[Decision, bool]]:
    """The clear-cut decisions of these themes, each with whether it needs the stock shown."""
    for shows_stock in (False, True):
        wanted = {theme for theme in themes if shows_stock == (theme is Theme.STOCK_ORDER)}
        shown = shown_of(position, shows_stock)
        for choice in decisions_in(shown) if wanted else ():
            if choice.theme in wanted and is_clear_cut(shown, choice):
                yield choice, shows_stock


def is_clear_cut(shown: Memory, choice: Decision) -> bool:
    """Whether the answer is no mistake itself, and no third move uncovers or goes safely home."""
    outlook = Outlook.of(shown)
    rivals = (
        move
        for move in outlook.card_moves
        if not alike(move, choice.answer) and not alike(move, choice.tempting)
    )
    return not spot_mistake(shown, choice.answer) and not any(
        move.card in outlook.covering
        or (move.card and move.is_home and outlook.position.is_safe(move.card))
        for move in rivals
    )


def proved(game: Game, choice: Decision, shows_stock: bool) -> Problem | None:
    """The puzzle, if it passes every check. The cheap ones come first."""
    position, answer, tempting = game.position, choice.answer, choice.tempting
    loses = verdict_of(position.play(tempting), BUDGET) == "lost"
    if not loses and choice.theme not in REVERSIBLE:
        return None
    if verdict_of(position.play(answer), BUDGET) != "winnable":
        return None
    shown = shown_of(position, shows_stock)
    trials = run_to_end(trials_steps(shown, [answer, tempting], PLAYOUTS))
    if trials[answer].chance - trials[tempting].chance < (CLEAR_GAP if loses else 0):
        return None
    try:
        proof = prove(position, answer, tempting, BUDGET)
    except Unproved:
        return None
    if not loses and not is_plain_waste(choice, proof):
        return None
    wanted = CLEAR_LEAD if loses else 0
    if lead_over(shown, answer, tempting, wanted, BUDGET) < wanted:
        return None
    return assembled("", game, choice, proof, shows_stock)


def is_plain_waste(choice: Decision, proof: Proof) -> bool:
    """Whether the longer win is longer by just the tempting move, and its taking back."""
    extra = len(proof.tempting_line) - len(proof.answer_line)
    if choice.theme is Theme.IDLE_SHIFT:
        return extra == 1
    return proof.comes_back and extra <= 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1400, help="mine deals 1 to this number")
    parser.add_argument("--to", type=Path, default=Path(puzzles.__file__).with_name(FILE_NAME))
    options = parser.parse_args()
    shelves = Shelves()
    for number in tqdm(range(1, options.deals + 1), unit="deal", disable=None):
        found = (puzzle_from(Deal.numbered(number), rules, shelves) for rules in THEMES_BY_RULES)
        if problem := next(filter(None, found), None):
            shelves.problems.append(problem)
    options.to.write_text(write_puzzles(shelves.named()), encoding="utf-8", newline="\n")
    for theme in Theme:
        own = [problem for problem in shelves.problems if problem.theme is theme]
        kinds = Counter(f"Draw {problem.start.rules.draw} {problem.level}" for problem in own)
        print(f"{theme:17} {len(own):2}  {dict(sorted(kinds.items()))}")


if __name__ == "__main__":
    main()
