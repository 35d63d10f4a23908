"""A made-up language, longer than German, in which any English that is left stands out."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from porch_widget.text import catalogue
from porch_widget.text.catalogue import CONTEXT_END, Catalogue

CODE = "xx"
_PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ODD = "àḃçđéḟĝĥíĵķĺṁñöṗǫŕšţüṽŵẋýžÀḂÇĐÉḞĜĤÍĴĶĹṀÑÖṖǪŔŠŢÜṼŴẊÝŽ"
_LETTERS = str.maketrans(_PLAIN, _ODD)
_NAMES = re.compile(r"Porch Swing( Solitaire)?|porch[\w-]*|http:\S+|translations/\w+\.po")
"""These are the same in every language."""


def made_up(english):
    """Each word gains two fifths, and the places stay as they are."""

    def odd(found):
        word = found[0]
        return word if word[0] == "{" else (word + word.lower()[: round(0.4 * len(word))])

    longer = re.sub(r"\{\w+\}|[A-Za-z]+", odd, english)
    parts = re.split(r"(\{\w+\})", longer)
    return "".join(
        part if index % 2 else part.translate(_LETTERS) for index, part in enumerate(parts)
    )


class _EveryMessage(dict):
    def get(self, key, default=None):
        return [made_up(key.rpartition(CONTEXT_END)[2])]


CUSTOMS = {
    "lists": {word: [", ", f" {made_up(word)} "] for word in ("and", "or")},
    "months": list(map(made_up, Catalogue().months)),
}


@contextmanager
def made_up_language():
    """Python speaks it as "xx". Its plurals all have the form for one."""
    spoken = Catalogue(CODE, _EveryMessage(), plural=lambda _: 0, **CUSTOMS)
    with (
        patch.dict(catalogue.loaded, {CODE: spoken}),
        patch.dict(catalogue.language_names(), {CODE: made_up("Made up")}),
    ):
        yield CODE


def english_in(text):
    """The words of plain letters. Cards, records and notation have none."""
    return re.findall(r"(?<![\w-])[A-Za-z][a-z]+(?![\w-])", _NAMES.sub("", text))
