"""How long a class's summary takes, beside only replaying the same records.

    python -m benchmarks.classes

The students are simulated: each follows the hint, but plays one move in ten at random.
"""

import random
import time

from porch_widget import Move, View, read_game
from porch_widget.advice import hinted_move
from porch_widget.classroom import read_class
from porch_widget.experiments import play
from porch_widget.solver import COMPILED

STUDENTS = 100


def student(view: View) -> Move | None:
    return random.choice(view.legal_moves()) if random.random() < 0.1 else hinted_move(view)


def main() -> None:
    games = [play(student, number) for number in range(1, STUDENTS + 1)]
    rows = [f"Student {number};{game.record}" for number, game in enumerate(games, 1)]
    form = "\r\n".join(["Name;Record", *rows]).encode("utf-16")

    began = time.process_time()
    for row in rows:
        read_game(row)
    replayed = time.process_time()
    results = read_class(form, progress=False)
    results._repr_html_()
    summed = time.process_time()

    moves = sum(game.moves for game in results) / len(results)
    kernel = "compiled" if COMPILED else "uncompiled"
    print(f"{len(results)} students, {moves:.0f} moves each on average, kernel {kernel}")
    print(f"replaying the records: {replayed - began:.2f} s")
    print(f"the whole summary:     {summed - replayed:.2f} s")


if __name__ == "__main__":
    main()
