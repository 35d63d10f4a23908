"""My progress at a table, with the background work taken a step at a time."""

import pytest

from porch_widget import Table
from porch_widget.scenes import runner
from porch_widget.trainer import history
from porch_widget.trainer.analysis import analysis_steps
from tests.trainer.players import games_of, save
from tests.widgets.remote import Remote, snapshot


@pytest.fixture
def jobs(monkeypatch):
    started = []
    monkeypatch.setattr(runner, "start", started.append)
    monkeypatch.setattr(history, "analysis_steps", lambda game: analysis_steps(game, quick=True))
    return started


def work(jobs, games=1000):
    for _ in range(games):
        job = jobs.pop(0) if jobs else None
        while job and job.step():
            pass


def ask(remote, kind, **details):
    replies = []
    remote.widget.send = replies.append
    remote.send(kind, **details)
    return replies[-1]["data"]


def headline(remote):
    return ask(remote, "progress")["value"]["sections"][0]["headline"]


def test_play_goes_on_while_games_are_analysed_and_a_second_look_starts_no_more(jobs):
    save(games_of("no-room"))
    remote = Remote(table := Table())
    assert jobs == []
    assert [headline(remote), headline(Remote(table))] == ["Your games are being analysed."] * 2
    work(jobs, games=3)
    assert (remote.send("turn")["menu"]["analysing"], table.move_count) == ([3, 10], 1)
    assert len(jobs) == 1
    work(jobs)
    assert snapshot(table)["menu"]["analysing"] is None
    assert headline(remote).startswith("Making no room for a King")


def test_a_table_that_is_closed_stops_and_the_next_goes_on_from_there(jobs):
    save(games_of(count=3))
    headline(Remote(table := Table()))
    work(jobs, games=1)
    table.close()
    work(jobs)
    headline(Remote(table := Table()))
    assert snapshot(table)["menu"]["analysing"] == [0, 2]


def test_a_fault_in_the_analysis_is_shown_and_ends_the_wait(jobs, monkeypatch):
    monkeypatch.setattr(history, "analysis_steps", lambda game: 1 / 0)
    save(games_of(count=2))
    headline(Remote(table := Table()))
    work(jobs)
    shown = snapshot(table)
    assert (shown["note"]["title"], shown["menu"]["analysing"]) == ("Something went wrong", None)


def test_retry_goes_through_the_examples_and_back_to_the_page(jobs):
    save(games_of("no-room"))
    remote = Remote(table := Table())
    headline(remote)
    work(jobs)
    titles = ask(remote, "progress")["value"]["sections"][0]["habits"][0]["examples"]
    for _ in range(2):  # A double click.
        assert ask(remote, "retry-example", theme="no-room", draw=1, example=0)["done"]
    assert titles[0].split(",")[0] in snapshot(table)["facts"]
    assert titles[1].split(",")[0] in remote.send("next")["facts"]
    assert remote.send("back")["menu"]["hostPage"] == "progress"
    refusal = ask(remote, "retry-example", theme="dig-deep", draw=3, example=0)
    assert (refusal["done"], "menu" in snapshot(table)) == (False, True)


def test_in_a_browser_which_answers_late_analyses_are_kept_there(jobs, monkeypatch):
    rows = {entry.key: entry.to_json() for entry in save(games_of("no-room"))}
    monkeypatch.setenv("VOILA_KERNEL_ID", "any")
    remote, sent, replies = Remote(table := Table()), [], []
    table.send = sent.append

    def serve():
        while sent:
            if (message := sent.pop(0))["type"] == "reply":
                replies.append(message["data"]["value"])
                continue
            request = message["body"]
            rows.update(request["changes"])
            wanted = tuple(request["prefixes"])
            found = {key: text for key, text in rows.items() if text and key.startswith(wanted)}
            answer = {"type": "answer", "ticket": request["ticket"], "rows": found}
            remote.send("storage", body=answer)

    remote.send("storage", body={"type": "opening"})
    for _ in range(2):
        serve()
        remote.send("progress")
        serve()
        work(jobs)
    assert [reply["sections"][0]["theme"] for reply in replies] == [None, "no-room"]
    assert sum(key.startswith("analysis:") for key in rows) == 10
    assert snapshot(table)["menu"]["analysing"] is None
