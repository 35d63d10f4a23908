"""A table as pixels, for videos. The cards are plainer than `art`'s, which Pillow cannot read."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ..klondike import Card, View

WIDTH, HEIGHT = 528, 560
"""Room for the longest column, in the multiples of 16 that video encoders ask for."""
_CARD_WIDTH, _CARD_HEIGHT = 64, 88
_MARGIN, _PITCH, _COLUMNS_TOP = 16, 72, 128
_FACE_DOWN_STEP, _FACE_UP_STEP, _FAN_STEP = 8, 23, 28
_FELT, _PLACE, _PAPER, _EDGE, _BACK = "#1f6647", "#1a573c", "#fffdf7", "#8f8777", "#a9442c"
_RED, _BLACK = "#c4222c", "#1d2330"
_FINE = 4
"""Pillow's shapes have jagged edges, so a card is drawn so many times larger, and then shrunk."""

# Pillow's own font has no suits. Each is polygons and discs (x, y, radius) in a square of side 20.
_STEM: list[tuple[float, float]] = [(0, 0), (-3.5, 10), (3.5, 10)]
_POLYGONS: dict[str, list[list[tuple[float, float]]]] = {
    "C": [_STEM, [(0, -4), (-4, 2), (4, 2)]],
    "D": [[(0, -10), (8, 0), (0, 10), (-8, 0)]],
    "H": [[(0, -4), (8.6, -1), (0, 10), (-8.6, -1)]],
    "S": [_STEM, [(0, -10), (7.8, -0.8), (0, 3), (-7.8, -0.8)]],
}
_DISCS: dict[str, list[tuple[float, float, float]]] = {
    "C": [(0, -5.5, 4.4), (-5.2, 2, 4.4), (5.2, 2, 4.4)],
    "H": [(-4.6, -4, 5), (4.6, -4, 5)],
    "S": [(-4.4, 2.2, 4.6), (4.4, 2.2, 4.6)],
}


def frame(view: View) -> NDArray[np.uint8]:
    """Red, green and blue for each pixel, row by row."""
    table = Image.new("RGB", (WIDTH, HEIGHT), _FELT)

    def lay(card: Image.Image, column: int, y: int = _MARGIN, shift: int = 0) -> None:
        table.paste(card, (_MARGIN + column * _PITCH + shift, y), card)

    lay(_back(str(view.stock_size)) if view.stock_size else _place(), 0)
    lay(_place(), 1)
    for depth, card in enumerate(view.waste):
        lay(_face(card), 1, shift=depth * _FAN_STEP)
    for column, top in enumerate(view.foundation_tops, 3):
        lay(_face(top) if top else _place(), column)
    for column, (hidden, run) in enumerate(zip(view.face_down, view.face_up, strict=True)):
        lay(_place(), column, _COLUMNS_TOP)
        for depth in range(hidden):
            lay(_back(), column, _COLUMNS_TOP + depth * _FACE_DOWN_STEP)
        for depth, card in enumerate(run):
            lay(
                _face(card), column, _COLUMNS_TOP + hidden * _FACE_DOWN_STEP + depth * _FACE_UP_STEP
            )
    return np.array(table)


@cache
def _face(card: Card) -> Image.Image:
    rank, suit = card.code[0].replace("T", "10"), card.code[1]
    sketch, ink = _Sketch(_PAPER, _EDGE), _RED if suit in "DH" else _BLACK
    sketch.text(rank, 15, 12.5, 20, ink)
    # The top edge is all that shows in a column, and the left edge in the waste.
    for x, y, scale in ((51, 12.5, 0.8), (13, 33, 0.7), (41, 63, 1.7)):
        sketch.suit(suit, x, y, scale, ink)
    return sketch.finished()


@cache
def _back(count: str = "") -> Image.Image:
    sketch = _Sketch(_BACK, _PAPER)
    sketch.text(count, _CARD_WIDTH / 2, _CARD_HEIGHT / 2, 26, _PAPER)
    return sketch.finished()


@cache
def _place() -> Image.Image:
    return _Sketch(_PLACE, _PLACE).finished()


class _Sketch:
    """One card in the making. Places and sizes are in the pixels of the finished card."""

    def __init__(self, colour: str, edge: str) -> None:
        self._image = Image.new("RGBA", (_CARD_WIDTH * _FINE, _CARD_HEIGHT * _FINE))
        self._pen = ImageDraw.Draw(self._image)
        whole = 0, 0, self._image.width - 1, self._image.height - 1
        self._pen.rounded_rectangle(whole, 5 * _FINE, colour, edge, _FINE)

    def text(self, text: str, x: float, y: float, size: int, ink: str) -> None:
        font = ImageFont.load_default(size * _FINE)
        self._pen.text((x * _FINE, y * _FINE), text, ink, font, anchor="mm", stroke_width=2)

    def suit(self, suit: str, x: float, y: float, scale: float, ink: str) -> None:
        def at(across: float, down: float) -> tuple[float, float]:
            return (x + across * scale) * _FINE, (y + down * scale) * _FINE

        for corners in _POLYGONS[suit]:
            self._pen.polygon([at(*corner) for corner in corners], ink)
        for across, down, radius in _DISCS.get(suit, ()):
            box = [at(across - radius, down - radius), at(across + radius, down + radius)]
            self._pen.ellipse(box, ink)

    def finished(self) -> Image.Image:
        return self._image.reduce(_FINE)
