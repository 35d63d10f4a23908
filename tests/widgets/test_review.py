import threading
from dataclasses import replace

import pytest

from porch_widget import Deal, Game, Move, Review, Table, review
from porch_widget.advice.habits import Theme
from porch_widget.analysis.findings import Finding
from porch_widget.scenes import review as reviewing
from porch_widget.scenes.snapshot import board_of

from .remote import snapshot, wait_for_searches
from .study import (
    TWO_QUEENS,
    WINNING_MOVES,
    game_from,
    judged,
    labels,
    notes_of,
    once,
    piles_at,
    place,
    send,
    shows,
    unlucky_game,
)


def finished(widget):
    return once(widget, lambda latest: latest["report"]["progress"] == 1)["report"]


@pytest.fixture
def reviewed():
    widget = Review(unlucky_game().record)
    finished(widget)
    return widget


@pytest.fixture
def held_back(monkeypatch):
    """A review that gives its verdict, and the rest only when `go` is set."""
    whole, go, closed = review(unlucky_game()), threading.Event(), threading.Event()

    def steps(_):
        try:
            yield replace(whole, prospects=(None,) * 4, findings=whole.findings[1:], progress=0.1)
            while not go.wait(0.005):
                yield None
            return whole
        finally:
            closed.set()

    monkeypatch.setattr(reviewing, "review_steps", steps)
    yield go, closed
    go.set()


@pytest.mark.parametrize(
    ("cost", "kind", "words"),
    [
        ("chances", None, "Cost about 12 wins in 100 games"),
        ("moves", Theme.NO_ROOM, "Did no clear harm this time"),
        ("unsettled", None, "May or may not have mattered"),
    ],
)
def test_a_finding_says_in_plain_words_what_it_cost(cost, kind, words):
    finding = Finding(0, Move("d"), "mistake", cost, "", kind, chances_lost=0.12)
    assert reviewing._entry(unlucky_game(), finding, True)["cost"] == words


def test_it_gives_the_verdict_the_chart_and_the_findings_in_order_of_importance(reviewed):
    report = snapshot(reviewed)["report"]
    assert report["heading"] == "Lost at move 2"
    assert [(one["at"], one["nature"]) for one in report["findings"]] == [(1, "bad luck")]
    assert [(one["label"], one["steps"]) for one in report["habits"]] == [
        ("Shifting a run for nothing", [0])
    ]
    assert report["heights"] == pytest.approx(reviewed.result.chances, abs=0.001)
    assert reviewed.wait() is reviewed.result and reviewed.done


def test_bad_luck_shows_its_card_and_no_other_and_has_no_retry(reviewed):
    card = reviewed.result.findings[0].hidden_card.code
    piles = "".join(snapshot(reviewed)["report"]["findings"][0]["piles"])
    assert piles.replace(card.lower(), "--") == "".join(piles_at(reviewed, 1)) != piles
    note = notes_of(reviewed)[1]
    assert card in note["cards"] and [one["label"] for one in note["actions"]] == [
        "The line that wins"
    ]
    assert "report" in send(reviewed, "retry", index=1)


def test_the_page_is_not_sent_a_mistakes_answer_until_a_retry_has_found_it(reviewed):
    def note():
        return notes_of(reviewed)[0]

    finding = reviewed.result.findings[1]
    assert "Better" not in note()["text"] and note()["cards"] == [finding.move.card.code]
    send(reviewed, "retry", index=0)
    send(reviewed, "answer")
    send(reviewed, "back")
    assert note()["text"] == finding.text


def test_retry_refuses_the_same_mistake_and_accepts_either_good_move(reviewed):
    assert send(reviewed, "retry", index=0)["board"]["piles"] == board_of(TWO_QUEENS.view)["piles"]
    assert judged(reviewed, Move("KS-5"))["tone"] == "warning"
    assert labels(reviewed) == ["Try again", "Answer", "Back"]
    for move in ("QD-3", "QH-3"):
        send(reviewed, "again")
        assert judged(reviewed, Move(move))["tone"] == "good"
    assert "report" in send(reviewed, "explore")
    assert shows(reviewed, game_from(TWO_QUEENS, "QH-3"))


def test_back_from_a_retry_leads_to_its_mistake(reviewed):
    send(reviewed, "retry", index=0)
    assert send(reviewed, "back")["timeline"]["goal"]["at"] == 0


def test_the_coach_and_the_judge_keep_a_mistakes_answer_back_too(reviewed):
    def reading(step):
        send(reviewed, "look", **place(reviewed, step))
        wait_for_searches()
        return snapshot(reviewed)["study"]["reading"]

    assert (reading(0)["odds"], reading(0)["advice"], reading(1)["verdict"]) == (None,) * 3
    assert reading(1)["odds"] and reading(2)["verdict"]
    send(reviewed, "explain", index=0)
    assert reading(0)["odds"] and reading(1)["verdict"]


def test_next_leads_from_one_mistake_to_the_next():
    widget = Review(game_from(TWO_QUEENS, "KS-4 QH-4 JD-f JH-f KC-5"))
    first, second = widget.wait().findings
    send(widget, "retry", index=first.index)
    assert send(widget, "next")["note"]["title"] == second.title
    assert "Next" not in labels(widget)


def test_it_fills_in_as_it_goes_without_upsetting_a_game_played_meanwhile(held_back):
    widget = Review(unlucky_game(), help=[])
    early = once(widget, lambda latest: latest["report"]["progress"])["report"]
    assert (early["heading"], early["heights"], widget.done) == (
        "Lost at move 2",
        [None] * 4,
        False,
    )
    before = send(widget, "play-on", **place(widget, 0))
    ended = threading.Event()
    widget.observe(lambda _: ended.set(), "done")
    held_back[0].set()
    assert ended.wait(60)
    assert snapshot(widget) == before
    report = send(widget, "back")["report"]
    assert (len(report["findings"]), len(report["habits"])) == (1, 1)


def test_a_burst_of_progress_is_not_sent_to_the_page_piece_by_piece(monkeypatch):
    whole = review(unlucky_game())

    def steps(_):
        yield from (replace(whole, progress=step / 1000) for step in range(1, 1000))
        return whole

    monkeypatch.setattr(reviewing, "review_steps", steps)
    monkeypatch.setattr(reviewing, "_SECONDS_BETWEEN_REPORTS", 3600)
    table, sent = Table(game=unlucky_game(), save=False), []
    table.observe(lambda _: sent.append(snapshot(table)["report"]["progress"]), "_snapshot")
    send(table, "review")
    wait_for_searches()
    assert sent == [0, 0.001, 1]


def test_wait_finishes_the_review(held_back):
    widget = Review(unlucky_game())
    assert widget.wait().lost_at == 1
    assert widget.done and snapshot(widget)["report"]["progress"] == 1


def test_going_back_to_the_table_stops_the_review(held_back):
    table = Table(game=unlucky_game(), save=False)
    send(table, "review")
    once(table, lambda latest: latest["report"]["progress"])
    assert "report" not in send(table, "back")
    assert held_back[1].wait(60)


@pytest.mark.parametrize(
    ("game", "heading"),
    [(game_from(TWO_QUEENS, WINNING_MOVES), "Won"), (game_from(TWO_QUEENS, ""), "Still winnable")],
)
def test_a_game_that_was_not_lost_has_its_own_verdict(game, heading):
    assert finished(Review(game))["heading"] == heading


def test_the_repr_and_the_picture_do_not_depend_on_how_far_it_has_got():
    widget = Review(Game(Deal.numbered(815)))
    early = widget._repr_mimebundle_()[0]["text/html"]
    widget.wait()
    assert "<img" in early and early == widget._repr_mimebundle_()[0]["text/html"]
    assert repr(widget) == "<Review: deal 815, Draw 1, 0 moves, 0 home>"


def test_only_a_game_or_a_record_can_be_reviewed():
    with pytest.raises(TypeError, match="A review needs a Game or its record"):
        Review(TWO_QUEENS)
