import json

import pytest

from porch_widget.course import Question, exercise
from porch_widget.trainer.lessons import course_exercises
from tests.widgets.remote import Remote, snapshot

COLOURS = {"8♦": "Both are red.", "8♣": "The other colour."}


def odds(**changes):
    given = {"answer": 6 / 45, "tolerance": 0.005, "right": "Yes.", "wrong": {"6/52": "Not 52."}}
    return Question("What is the chance?", **given | changes)


def test_a_choice_gets_its_own_reply_and_the_first_is_remembered():
    question = Question("Which?", COLOURS, answer="8♣")
    assert (question.respond("8♦"), question.status) == ("Both are red.", "wrong")
    assert (question.respond("8♣"), question.status) == ("The other colour.", "right")
    assert question.first_answer == ("8♦", False)
    assert snapshot(Question("Which?", COLOURS, answer="8♣"))["done"]


def test_the_page_is_sent_no_answer_or_reply_before_it_is_earned():
    assert "colour" not in json.dumps(snapshot(Question("Which?", COLOURS, answer="8♣")))
    page = Remote(odds())
    assert "0.13" not in json.dumps(page.send("answer")["quiz"])
    page.send("choose", text="0.5")
    assert page.send("answer")["quiz"]["verdict"]["title"] == "The answer is 0.1333."


@pytest.mark.parametrize(
    "typed", ["0.133", ".13", "0,133", "13%", "13.3 %", "6/45", "2 / 15", "1 in 7.5", "6 out of 45"]
)
def test_a_number_is_read_as_people_type_it(typed):
    assert odds().respond(typed) == "Yes."


@pytest.mark.parametrize(
    ("answer", "tolerance", "typed", "is_right"),
    [
        (2500, 0, "2,500", True),
        (2.5, 0, "2,500", True),
        (-22, 0, "−$22", True),
        (-22, 0, "22", False),
        (0.135, 0, "１３．５％", True),
        (13.3, 0.1, "13.3%", True),
        (0.133, 0.005, "0.133%", False),
        (0.133, 0.005, "13.3", False),
        (0.3, 0.1, "0.4", True),
        (0.3, 0.1, "0.401", False),
        (0, 0, "0", True),
        (0.001, 0, "1e-3", True),
        ("4/52", None, "7.7%", True),
        ("4/52", None, "8%", False),
        (2500, None, "2501", False),
    ],
)
def test_a_number_is_right_within_its_tolerance(answer, tolerance, typed, is_right):
    question = Question("How much?", answer=answer, tolerance=tolerance)
    question.respond(typed)
    assert (question.status == "right") is is_right


def test_a_foreseen_wrong_number_gets_its_reply():
    assert [odds().respond(typed) for typed in ("11.5%", "0.5")] == ["Not 52.", ""]


@pytest.mark.parametrize("typed", ["", "a lot", "1/0", "1.2.3", "1e999", "nan", "²", "9" * 41])
def test_what_is_no_number_is_no_try(typed):
    question = odds()
    assert Remote(question).send("choose", text=typed)["quiz"]["verdict"]["tone"] == "refusal"
    assert (question.status, question.first_answer) == ("open", None)


def test_words_stay_text_but_for_formulas():
    words = r"<b>Is</b> $\text{<i>} \frac12$ of $52 over $5?"
    html = snapshot(Question(words, ["<u>", "No"], answer="No"))["quiz"]["html"]
    assert "<mfrac>" in html and html.endswith("of $52 over $5?")
    assert "<b>" not in html and "<i>" not in html


@pytest.mark.parametrize(
    ("choices", "given", "cause"),
    [
        (["Yes", "No"], {"answer": "Maybe"}, "'Maybe' is not one of the choices"),
        (["Yes", "Yes"], {"answer": "Yes"}, "all different"),
        ("Yes No", {"answer": "Yes"}, "are a list"),
        (["1", "2"], {"answer": 1, "tolerance": 1}, "tolerance is for a number"),
        (None, {"answer": 1, "right": "$\frac12$"}, "Put r before the quotes"),
        (["$\theta$", "No"], {"answer": "No"}, "Put r before the quotes"),
        (None, {"answer": "Yes"}, "must be a number"),
        (None, {"answer": 1, "tolerance": -1}, "below 0"),
        (None, {"answer": 1, "tolerance": 1, "wrong": {2: "No."}}, "within the tolerance"),
        (None, {"answer": 1, "right": r"$\frak{1} \nosuch$"}, "is not known"),
    ],
)
def test_a_faulty_question_is_refused_when_it_is_made(choices, given, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        Question("Well?", choices, **given)


@pytest.mark.parametrize(
    "name", [n for n, given in course_exercises().items() if "answer" in given]
)
def test_each_of_the_courses_questions_has_words_for_its_answer(name):
    question = exercise(name)
    assert question.respond(course_exercises()[name]["answer"]) and question.status == "right"
