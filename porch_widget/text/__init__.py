"""All that is said to a player passes through here, and so can be said in any language."""

from .figures import day_of, dollars, number, percentage, spelled
from .languages import ENGLISH, language, set_language
from .lists import capitalised, facts, joined, listed, sentences
from .punctuation import full_stop, labelled, stated, unstopped, with_aside
from .words import Words, afresh, in_language, tr, tr_in, tr_plural

__all__ = [
    "ENGLISH",
    "Words",
    "afresh",
    "capitalised",
    "day_of",
    "dollars",
    "facts",
    "full_stop",
    "in_language",
    "joined",
    "labelled",
    "language",
    "listed",
    "number",
    "percentage",
    "sentences",
    "set_language",
    "spelled",
    "stated",
    "tr",
    "tr_in",
    "tr_plural",
    "unstopped",
    "with_aside",
]
