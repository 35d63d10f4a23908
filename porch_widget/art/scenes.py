"""A row of cards and a whole table, laid out as SVG."""

from base64 import b64encode
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape

from .deck import CARD_HEIGHT, CARD_WIDTH, Sheet

_GAP = 14
_PITCH = CARD_WIDTH + _GAP
_MARGIN = 22
_COLUMNS_TOP = _MARGIN + CARD_HEIGHT + 42
_FACE_DOWN_STEP, _FACE_UP_STEP, _FAN_STEP = 12, 30, 40
_PIXELS_PER_UNIT = 0.6
_CHALK, _GLOW = "#bfe0cb", "#ffc933"


@dataclass(frozen=True, slots=True, repr=False)
class Picture:
    """An SVG document, and the width in pixels at which it reads well."""

    svg: str
    width: int

    def html(self, alt: str, caption: str = "") -> str:
        """An `<img>`: a notebook that is not trusted strips inline SVG, but shows this."""
        source = f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}"
        image = (
            f'<img src="{source}" alt="{escape(alt)}" width="{self.width}" style="max-width:100%">'
        )
        return f"<div>{image}<p>{escape(caption)}</p></div>" if caption else image


def row_picture(codes: Sequence[str], highlight: Collection[str] = ()) -> Picture:
    """One card, or several side by side."""
    scene = _Scene(highlight)
    edge = _GAP // 2
    for place, code in enumerate(codes):
        scene.face(code, edge + place * _PITCH, edge)
    return scene.picture(len(codes) * _PITCH, CARD_HEIGHT + _GAP)


def table_picture(
    *,
    stock_size: int,
    waste: Sequence[str],
    foundations: Sequence[str | None],
    face_down: Sequence[int],
    face_up: Sequence[Sequence[str]],
    highlight: Collection[str] = (),
) -> Picture:
    """A table. `waste` is the fan, top card last; `foundations` has each one's top card or None."""
    scene = _Scene(highlight)
    lefts = [_MARGIN + column * _PITCH for column in range(len(face_up))]

    scene.stock(stock_size, lefts[0], _MARGIN)
    scene.place(lefts[1], _MARGIN)
    for depth, code in enumerate(waste):
        scene.face(code, lefts[1] + depth * _FAN_STEP, _MARGIN)
    for x, top in zip(lefts[-len(foundations) :], foundations, strict=True):
        if top:
            scene.face(top, x, _MARGIN)
        else:
            scene.empty_foundation(x, _MARGIN)

    bottom = 0
    for number, (x, hidden, run) in enumerate(zip(lefts, face_down, face_up, strict=True), 1):
        scene.label(number, x + CARD_WIDTH // 2, _COLUMNS_TOP - 9)
        bottom = max(bottom, scene.column(hidden, run, x, _COLUMNS_TOP))
    return scene.picture(lefts[-1] + CARD_WIDTH + _MARGIN, bottom + _MARGIN, on_felt=True)


class _Scene:
    """A picture in the making. What is drawn later lies on top."""

    def __init__(self, highlight: Collection[str]) -> None:
        self._highlight = highlight
        self._sheet = Sheet()
        self._drawn: list[str] = []

    def face(self, code: str, x: int, y: int) -> None:
        self._drawn.append(self._sheet.face(code, x, y))
        if code in self._highlight:
            # Inside the card's edge, or the outline would show beside the cards that cover it.
            paint = f"fill='{_GLOW}' fill-opacity='.3' stroke='{_GLOW}' stroke-width='4'"
            self._outline(x, y, paint, inset=2)

    def place(self, x: int, y: int) -> None:
        self._outline(x, y, f"fill-opacity='.14' stroke='{_CHALK}' stroke-opacity='.4'")

    def empty_foundation(self, x: int, y: int) -> None:
        self.place(x, y)
        ace = self._sheet.part("rank-A", x + 32, y + 48, scale=2.4)
        self._drawn.append(
            f"<g fill='none' stroke='{_CHALK}' opacity='.45' stroke-width='3' "
            f"stroke-linecap='round' stroke-linejoin='round'>{ace}</g>"
        )

    def stock(self, size: int, x: int, y: int) -> None:
        self.place(x, y)
        if size:
            middle, low = x + CARD_WIDTH // 2, y + CARD_HEIGHT - 22
            self._drawn.append(self._sheet.part("back", x, y))
            self._drawn.append(f"<circle cx='{middle}' cy='{low}' r='17' fill='#54261f'/>")
            self.label(size, middle, low + 7, colour="#fbe7bd")

    def column(self, hidden: int, run: Sequence[str], x: int, y: int) -> int:
        """Draw a column, and return how far down it reaches."""
        self.place(x, y)
        for _ in range(hidden):
            self._drawn.append(self._sheet.part("back", x, y))
            y += _FACE_DOWN_STEP
        for depth, code in enumerate(run):
            self.face(code, x, y + depth * _FACE_UP_STEP)
        return y + max(len(run) - 1, 0) * _FACE_UP_STEP + CARD_HEIGHT

    def label(self, number: int, x: int, y: int, colour: str = _CHALK) -> None:
        self._drawn.append(f"<text x='{x}' y='{y}' fill='{colour}'>{number:d}</text>")

    def picture(self, width: int, height: int, on_felt: bool = False) -> Picture:
        felt = (
            f"<rect x='3' y='3' width='{width - 6}' height='{height - 6}' rx='14' "
            "fill='#1f6647' stroke='#7a4e2b' stroke-width='6'/>"
        )
        return Picture(
            f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' "
            "font-family='sans-serif' font-size='20' font-weight='600' text-anchor='middle'>"
            f"{self._sheet.definitions()}{felt if on_felt else ''}{''.join(self._drawn)}</svg>",
            round(width * _PIXELS_PER_UNIT),
        )

    def _outline(self, x: int, y: int, paint: str, inset: int = 0) -> None:
        self._drawn.append(
            f"<rect x='{x + inset}' y='{y + inset}' width='{CARD_WIDTH - 2 * inset}' "
            f"height='{CARD_HEIGHT - 2 * inset}' rx='{8 - inset}' {paint}/>"
        )
