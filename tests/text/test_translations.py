"""The catalogues, and what holds in every language."""

import json
import random

import pytest
from babel.messages import Catalog

from porch_widget import Deal, Game, Rules, coach, hint, judge, language
from porch_widget.text import in_language
from porch_widget.text.catalogue import language_names
from scripts import translate

CODES = sorted(language_names().keys() - {"en"})


def test_every_catalogue_is_complete_and_compiled():
    files, wrong = translate.every_file()
    stale = [path.name for path, data in files.items() if path.read_bytes() != data]
    assert (wrong[:5], stale) == ([], []), "Run python -m scripts.translate."
    assert CODES == ["de", "es", "fr", "zh"]
    assert list(filter(translate.is_stale, CODES)) == []


def test_a_message_that_changes_has_to_be_translated_again():
    template = Catalog()
    template.add("{card} is already home.")
    template.add("{card} is home already.")
    (fault,) = translate.faults(translate.updated("es", template))
    assert "is home already.' is not translated" in fault


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("Ya está.", "has the places"),
        ("{carta} ya está.", "has the places"),
        ("<b>{card}</b> ya está.", "has markup"),
        ("[{card}](//example.org)", "has markup"),
    ],
)
def test_a_faulty_translation_is_named_and_never_shown(translation, fault):
    catalog = Catalog("es")
    catalog.add("{card} is already home.", translation, [("legality.py", None)])
    assert fault in next(translate.faults(catalog))
    compiled = translate.files_of("es", catalog)[translate.FOLDER / "es.json"]
    assert json.loads(compiled)["messages"] == {}


def test_a_new_language_gets_its_file_its_customs_and_its_place_in_the_menu():
    files, wrong = translate.every_file("pl")
    assert b"nplurals=3" in files[translate.TRANSLATIONS / "pl.po"]
    assert json.loads(files[translate.NAMES])["pl"] == "Polski"
    assert all(fault.startswith("pl:") and fault.endswith("is not translated") for fault in wrong)
    assert json.loads(files[translate.FOLDER / "pl.json"])["months"][0] == "stycznia"


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("draw", [1, 3])
def test_advice_has_the_same_moves_and_cards_in_every_language(code, draw):
    def cards(text):
        return {text[at - 1 : at + 1] for at, sign in enumerate(text) if sign in "♣♦♥♠"}

    def advice():
        move = game.legal_moves()[0]
        return hint(game), coach(game, guesses=24), judge(game, move, guesses=24)

    game = Game(Deal.numbered(random.Random(code).randrange(1, 10**6)), Rules(draw))
    while (move := hint(game).move) and game.move_count < 25:
        with language(code):
            foreign = advice()
        english = advice()
        assert [one.plan for one in foreign[:2]] == [one.plan for one in english[:2]]
        assert (foreign[2].best, foreign[2].outcome) == (english[2].best, english[2].outcome)
        for theirs, ours in zip(foreign, english, strict=True):
            assert ours.text == in_language(theirs.text, "en") != theirs.text
            # German names both cards where English says "a red 8".
            assert cards(ours.text) <= cards(theirs.text)
        game.play(move)
