import copy
import datetime
import pickle

import pytest

from porch_widget import language, set_language
from porch_widget.text import (
    afresh,
    capitalised,
    day_of,
    dollars,
    in_language,
    listed,
    number,
    percentage,
    sentences,
    tr,
    tr_plural,
)
from porch_widget.text.catalogue import Catalogue
from porch_widget.text.languages import best_language
from tests.made_up import english_in, made_up_language

DAY = datetime.date(2026, 3, 1)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["1,234.5", "43%", "1 March 2026", "A♠, 2♠ and 3♠"]),
        ("es", ["1.234,5", "43\xa0%", "1 de marzo de 2026", "A♠, 2♠ y 3♠"]),
        ("fr", ["1\u202f234,5", "43\xa0%", "1 mars 2026", "A♠, 2♠ et 3♠"]),
        ("de", ["1.234,5", "43\xa0%", "1. März 2026", "A♠, 2♠ und 3♠"]),
        ("zh", ["1,234.5", "43%", "2026年3月1日", "A♠、2♠和3♠"]),
    ],
)
def test_figures_dates_and_lists_follow_the_language(code, expected):
    words = [number(1234.5, 1), percentage(0.43), day_of(DAY, True), listed(["A♠", "2♠", "3♠"])]
    assert in_language(words, code) == expected


def test_a_plural_goes_by_the_languages_own_rule():
    def moves(code):
        return in_language([tr_plural("{count} move", "{count} moves", n) for n in (0, 1, 2)], code)

    assert moves("en") == ["0 moves", "1 move", "2 moves"]
    assert moves("fr") == ["0 coup", "1 coup", "2 coups"]


def test_a_loss_has_its_sign_before_the_dollar():
    assert [dollars(-27), dollars(12, signed=True), dollars(-0.2)] == ["−$27", "+$12", "$0"]


def test_words_are_said_again_through_errors_copies_and_nesting():
    error = ValueError(tr("It is too long."))
    words = copy.deepcopy(sentences(capitalised(tr("no: {cause}", cause=error)), None, str(error)))
    assert words == "No: It is too long. It is too long."
    with made_up_language() as code:
        assert english_in(in_language({"rows": [(words,)]}, code)["rows"][0][0]) == []
    assert pickle.loads(pickle.dumps(words)) == words


def test_english_comes_back_after_another_language():
    with made_up_language() as code:
        with language(code):
            words = tr("Well played.")
        assert english_in(words) == []
        assert afresh(words) == in_language(words, "en") == "Well played."


def test_a_language_can_be_set_for_good_and_taken_back():
    set_language("de")
    try:
        assert number(0.5, 1) == "0,5"
    finally:
        set_language(None)
    assert number(0.5, 1) == "0.5"


def test_neither_a_translation_nor_a_users_text_is_a_template():
    prying = Catalogue(messages={"Hello, {name}.": ["{name.__class__} {name}"]})
    assert tr("Hello, {name}.", name="{name}").say(prying) == "{name.__class__} {name}"


def test_the_first_language_that_is_spoken_here_is_taken():
    assert best_language(["nl-BE", " FR-ca", "en"]) == "fr"
    assert best_language(["zh_CN"]) == "zh"
    assert best_language(["nl", ""]) is None
    with pytest.raises(ValueError, match="one of en, de, es, fr, zh, not 'nl'"), language("nl"):
        pass
