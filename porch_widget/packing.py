"""Text packed to go in a link: letters, digits, hyphens and underscores, with a checksum."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode


def pack(text: str) -> str:
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str, most_bytes: int) -> str | None:
    """None if it is cut short or damaged, or would come to more than `most_bytes`."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(f"{packed}=="), most_bytes).decode()
    except (ValueError, zlib.error):
        return None
    return text if unpacker.eof else None
