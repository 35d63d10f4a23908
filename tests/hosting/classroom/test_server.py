import json
from dataclasses import replace

import pytest

from porch_widget.course.habits import four_habits
from porch_widget.hosting.classroom.api import LARGEST_MESSAGE
from tests.classroom.pupils import assignment, game_by, work_of
from tests.hosting.classroom.live import porch_class
from tests.site_folder import built_site

SET, WON = assignment("14"), game_by(four_habits, 14)
ADA, BO = "a" * 32, "b" * 32


def send(live, secret, name, game=None):
    message = {"class": live.ask("/api/class")[1]["class"], "name": name, "work": None}
    status, answer = live.ask("/api/class", secret, message)
    if game:
        work = replace(work_of(name, SET, game), student=answer["student"])
        status, answer = live.ask("/api/class", secret, {**message, "work": work.to_json()})
    return status, answer


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """A class whose server was killed the moment that it had acknowledged Ada's work."""
    built_site(tmp_path_factory)  # Fills the cache, however long that takes.
    folder = tmp_path_factory.mktemp("class")
    with porch_class(folder) as first:
        first.ask("/api/board", first.key, {"set": SET.query})
        assert send(first, ADA, "Ada", WON)[0] == 200
        first.process.kill()
    with porch_class(folder, first.port) as second:
        assert (second.students, second.teachers) == (first.students, first.teachers)
        yield second


def test_what_was_acknowledged_outlives_a_kill(live):
    assert WON.record in live.ask("/api/works", live.key)[1][0]


@pytest.mark.parametrize("secret", [None, ADA, "0" * 32, "x"])
def test_only_the_teachers_secret_opens_the_board(live, secret):
    requests = [("board", None), ("works", None), ("invitation", None), ("board", {"lock": True})]
    assert {live.ask(f"/api/{route}", secret, body)[0] for route, body in requests} == {403}
    assert not live.ask("/api/board", live.key)[1]["locked"]


def test_a_student_is_told_nothing_of_the_others(live):
    told = json.dumps([send(live, BO, "Bo"), live.ask("/api/class")])
    assert not [word for word in ("Ada", "porch1", live.key) if word in told]
    assert live.ask("/class.sqlite3")[0] == 404


@pytest.mark.parametrize(
    "body", [b"", b"\xff", b"[" * 100_000, b"[]", b'{"class": 1}'], ids=range(5)
)
def test_a_bad_message_is_refused_with_its_cause(live, body):
    status, answer = live.ask("/api/class", BO, body)
    assert (status, answer["cause"]) == (400, "unreadable")


def test_a_large_message_is_refused_before_it_is_sent(live):
    length = {"Content-Length": str(LARGEST_MESSAGE + 1)}
    assert live.ask("/api/class", BO, b"", **length)[0] == 413


def test_the_site_is_served_beside_the_board(live):
    assert {live.ask(page)[0] for page in ("/?deal=815", "/work/", "/class/", "/lessons/")} == {200}
