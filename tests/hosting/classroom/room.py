"""A live class with no server, spoken to as pages speak."""

import asyncio
from dataclasses import replace

import pytest

from porch_widget.course.habits import four_habits
from porch_widget.hosting.classroom.class_file import ClassFile
from porch_widget.hosting.classroom.live_class import LiveClass, Refused
from porch_widget.solver.steps import run_to_end
from tests.classroom.pupils import assignment, game_by, work_of

SET = assignment("14")
WON, BEGUN = game_by(four_habits, 14), game_by(four_habits, 14, moves=20)


class Room:
    """A class with a clock that moves only when it is told to."""

    def __init__(self, path):
        self.path, self.now = path, 0.0
        self.class_file = ClassFile(path)
        self.live_class = LiveClass(self.class_file, lambda: self.now)

    def say(self, secret, name, work=None, address="here", **more):
        message = {
            "class": self.live_class.id,
            "name": name,
            "work": work and work.to_json(),
            **more,
        }
        self.answer = run_to_end(self.live_class.hear_steps(secret, message, address))
        return self.answer["student"]

    def play(self, secret, name, game, revision=1, set_work=SET, **more):
        work = work_of(name, set_work, game, revision=revision, **more)
        return self.say(secret, name, replace(work, student=self.say(secret, name)))

    def rows(self, *fields):
        return [
            tuple(row[field] for field in fields) for row in self.live_class.board()["students"]
        ]

    def enter(self, secret, code, address="here"):
        message = {"class": self.live_class.id, "code": code}
        self.answer = run_to_end(self.live_class.hear_steps(secret, message, address))
        return self.answer["student"]

    def member(self, name):
        return next(
            member for member, shown in self.live_class.register.names().items() if shown == name
        )

    def records(self, set_work=None):
        works = [
            w
            for w in self.live_class.works()
            if w.assignment == (set_work or self.live_class.assignment)
        ]
        return [[one.record for tries in work.tries.values() for one in tries] for work in works]

    def restart(self):
        asyncio.run(self.class_file.flush())
        self.class_file.close()
        self.__init__(self.path)


def refusal(act, *arguments, **more):
    with pytest.raises(Refused) as caught:
        act(*arguments, **more)
    return caught.value.cause
