"""Simulated students: the course's players, who each have one lapse, and now and then slip."""

import random

from porch_widget import Deal, Game
from porch_widget.classroom.assignment import read_assignment
from porch_widget.classroom.work import Answer, Try, Work
from porch_widget.course.habits import LAPSES, four_habits
from porch_widget.puzzles import puzzle

_PLAYERS = [*LAPSES.values(), four_habits]
_MOST_MOVES = 400


def assignment(tasks="14", more="help=undo"):
    return read_assignment(f"title=Monday&tasks={tasks}&{more}&v=1")


def game_by(player, deal, rules=None, slips=0.0, seed=0, moves=_MOST_MOVES):
    rng, game = random.Random(seed), Game(Deal.numbered(int(deal)), rules)
    while not game.won and game.move_count < moves and (move := player(game.view)):
        game.play(rng.choice(game.legal_moves()) if rng.random() < slips else move)
        game.finish()
    return game


def work_of(name, set_work, *games, number=1, revision=1, **more):
    """Games of one deal are its tries, in their order."""
    tries = {}
    for game in games:
        task = next(task for task in set_work.tasks if task.name == str(game.deal.number))
        tries[task] = (*tries.get(task, ()), Try(len(tries.get(task, ())) + 1, game.record))
    return Work(set_work, f"{number:016x}", name, revision, tries=tries, **more)


def whole_class(set_work, size, slips=0.03):
    """Each plays every deal twice, the second time with another's lapse, and tries each puzzle."""
    works = []
    for number in range(size):
        games = [
            game_by(_PLAYERS[(number + go) % len(_PLAYERS)], name, set_work.rules, slips, number)
            for kind, name in set_work.tasks
            for go in (0, 1)
            if kind == "deal"
        ]
        answers = {
            task: Answer(
                str(problem.tempting if number % 3 else problem.answer), number % 3, "solved"
            )
            for task in set_work.tasks
            if task.kind == "puzzle" and (problem := puzzle(task.name))
        }
        works.append(
            work_of(f"Pupil {number + 1}", set_work, *games, number=number, answers=answers)
        )
    return works
