"""What lesson 7 says of its stored outputs."""

import re

from tests.course.notebooks import output, read


def page_of(code):
    (cell,) = (cell for cell in read("7")["cells"] if code in "".join(cell["source"]))
    return re.sub("<[^>]*>", "", "".join(cell["outputs"][-1]["data"]["text/html"]))


def test_the_pupils_fault_is_named_first_and_its_side_effect_second():
    assert "Playing a waste card that frees nothing" in output("7", "insights(before)")
    assert "Letting a foundation run ahead" in page_of("insights(before)")


def test_only_the_last_chart_is_sure_of_the_cure():
    others, _, last = page_of("before + after").partition("Games lost to bad habits")
    assert "more than luck" in last and "more than luck" not in others
