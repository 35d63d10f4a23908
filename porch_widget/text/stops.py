"""For a refusal that is quoted inside a sentence, whether or not it is one itself."""

from .words import Words, spoken


def unstopped(words: object) -> Words:
    """Less any full stop at its end."""
    text = str(words)
    return Words(lambda catalogue: spoken(text, catalogue).rstrip(".。"), parts=[text])
