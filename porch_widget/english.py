"""The scraps of grammar that every part's words need."""


def counted(count: int, noun: str) -> str:
    """A number and its noun: "1 move", "1,200 moves"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def capitalised(words: str) -> str:
    """Words with a capital to start them. `str.capitalize` would make K♠ into k♠."""
    return words[:1].upper() + words[1:]
