"""Deals that have no number to look up, and that only the holder of a key can make again."""

import hmac
import secrets
import unicodedata

from ..klondike import DECK, Deal
from ..klondike.errors import is_whole, quoted

MOST_SECRET_DEALS = 100_000


def new_key() -> str:
    """128 bits from the system, which no seed of `random` or NumPy has a say in."""
    return secrets.token_hex(16)


def secret_deals(key: str, count: int = 200) -> list[Deal]:
    """The first so many shuffles of this key: the same everywhere and for ever.

    Deal n, counted from 1, has the cards in the order of the HMAC-SHA256 of "n 7H" and so on.
    So no card says anything of the others, nor one deal of the next. Spaces round the key are
    dropped.
    """
    if not isinstance(key, str) or not key.strip():
        # The key is not quoted, since an error may end up on a projector.
        raise ValueError(
            "The key must be text, and not empty: a long phrase that nobody can guess."
        )
    if not is_whole(count, 1, MOST_SECRET_DEALS):
        raise ValueError(
            f"A key gives 1 to {MOST_SECRET_DEALS:,} secret deals, not {quoted(count)}."
        )
    secret = unicodedata.normalize("NFC", key.strip()).encode()
    return [_shuffled(secret, number) for number in range(1, count + 1)]


def _shuffled(secret: bytes, number: int) -> Deal:
    lots = {card: hmac.digest(secret, f"{number} {card.code}".encode(), "sha256") for card in DECK}
    return Deal(sorted(DECK, key=lots.__getitem__))
