"""The languages that a browser asks for."""

import re

_ITEM = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?", re.ASCII | re.IGNORECASE)


def tags_in(header: str) -> list[str]:
    """The most wanted first."""
    items = filter(None, map(_ITEM.fullmatch, header.split(",")))
    weights = {item[1]: float(item[2] or 1) for item in items}
    return sorted(filter(weights.get, weights), key=lambda tag: -weights[tag])
