"""The short code by which a student goes on with their work."""

from .work import Work

_SIGNS = "23456789BCDFGHJKMNPQRSTVWXZ"
"""None is easily taken for another, and with no vowels they spell no word."""
_LENGTH = 6


def code_of(hex_digits: str) -> str:
    """One of 387 million, such as "BKT-4R7"."""
    number = int(hex_digits, 16)
    signs = "".join(_SIGNS[number // len(_SIGNS) ** at % len(_SIGNS)] for at in range(_LENGTH))
    return as_written(signs)


def code_in(work: Work) -> str:
    """With no server: that which opens this work again in the browser that keeps it."""
    return code_of(next(iter(work.browsers)))


def as_written(typed: str) -> str:
    """A code, whatever its case and spacing."""
    signs = "".join(filter(str.isalnum, typed[:100].upper()))
    return f"{signs[:3]}-{signs[3:]}"
