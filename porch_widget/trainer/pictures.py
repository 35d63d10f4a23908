"""My progress for a notebook: plain HTML, which needs no widget and no plotting library."""

from collections.abc import Iterable
from html import escape

from ..art.scenes import Picture
from ..protocol import HabitRow, Section, TrendChart
from ..text import labelled, tr

# These read on a light page and on a dark one, since a picture cannot know which it is on.
_GREEN, _GOLD, _GREY = "#2f9e68", "#d9a520", "#808080"
_WIDTH = 330


def page_html(sections: Iterable[Section]) -> str:
    return f'<div style="max-width:76em">{"<hr>".join(map(_section_html, sections))}</div>'


def _section_html(section: Section) -> str:
    parts = [f"<p><b>{escape(section['headline'])}</b><br>{escape(section['advice'])}</p>"]
    if left_out := section["left_out"]:
        parts.append(f"<p>{escape(left_out)}</p>")
    if theme := section["theme"]:
        call = f'Puzzle(theme="{theme}", draw={section["draw"]})'
        lead = escape(tr("To practise it:"))
        parts.append(f"<p>{lead} <code>{call}</code></p>")
    charts = "".join(map(_chart_html, section["charts"]))
    parts.append(f'<div style="display:flex;flex-wrap:wrap;gap:0 2em">{charts}</div>')
    if habits := section["habits"]:
        parts += [f"<p>{escape(section['basis'])}:</p>", *map(_row_html, habits)]
    return "".join(parts)


def _chart_html(chart: TrendChart) -> str:
    heading = f"<b>{escape(labelled(chart['title'], chart['figure']))}</b><br>"
    picture = _plot(chart).html(chart["title"]) + "<br>" if chart["path"] else ""
    return f'<p style="width:{_WIDTH}px">{heading}{picture}{escape(chart["text"])}</p>'


def _plot(chart: TrendChart) -> Picture:
    places = ((34, 14, "end"), (34, 112, "end"), (40, 126, "start"), (326, 126, "end"))
    labels = "".join(
        f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(label)}</text>'
        for (x, y, anchor), label in zip(places, chart["edges"], strict=True)
    )
    return _picture(
        130,
        f'<g fill="{_GREY}" font-family="sans-serif" font-size="12">{labels}</g>'
        f'<path d="M40,10H326M40,60H326M40,110H326" stroke="{_GREY}" opacity=".4"/>'
        f'<path d="{chart["path"]}" transform="translate(40 10) scale(2.86 1)" fill="none" '
        f'stroke="{_GREEN}" stroke-width="2.5" stroke-linejoin="round" '
        'vector-effect="non-scaling-stroke"/>',
    )


def _row_html(row: HabitRow) -> str:
    low, cost, high = (round(_WIDTH * share) for share in row["bar"])
    bar = _picture(
        12,
        f'<rect width="{cost}" height="12" rx="2" fill="{_GOLD}"/>'
        f'<path d="M{low},6H{high}" stroke="{_GREY}" stroke-width="2"/>',
    )
    heading = f"<b>{escape(labelled(row['label'], row['cost']))}</b>"
    return f"<p>{heading}<br>{bar.html('')}<br>{escape(row['facts'])}</p>"


def _picture(height: int, content: str) -> Picture:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}">'
    return Picture(f"{opening}{content}</svg>", _WIDTH)
