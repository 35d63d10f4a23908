"""Stops, colons and brackets, which each language writes in its own way."""

from .lists import capitalised
from .words import Words, spoken, tr_in


def full_stop(label: object) -> Words:
    return tr_in("a label that stands as a sentence", "{label}.", label=label)


def stated(label: str) -> Words:
    """As a sentence of its own: "Turn the stock."."""
    return full_stop(capitalised(label))


def unstopped(words: object) -> Words:
    """Less any full stop, for a refusal that is quoted inside a sentence."""
    text = str(words)
    return Words(lambda catalogue: spoken(text, catalogue).rstrip(".。"), parts=[text])


def labelled(label: object, text: object) -> Words:
    # Translators: only the colon is yours, as in "Deal 14: no moves left".
    return tr_in("a colon", "{label}: {text}", label=label, text=text)


def with_aside(text: object, aside: object) -> Words:
    # Translators: only the brackets are yours.
    return tr_in("brackets", "{text} ({aside})", text=text, aside=aside)
