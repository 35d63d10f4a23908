"""A link as a QR code."""

import segno

LONGEST_LINK = 1_200
"""The code of a longer one is too fine to be read across a room."""


def qr_picture(link: str) -> str | None:
    """An image's address: black on white in any theme, as cameras expect."""
    if len(link.encode()) > LONGEST_LINK:
        return None
    return segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
