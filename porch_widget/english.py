"""For what stays in English: the command line, the lab and programmers' errors."""


def counted(count: int, noun: str) -> str:
    """A number and its noun: "1 move", "1,200 moves"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
