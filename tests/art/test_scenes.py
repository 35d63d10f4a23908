import re
from base64 import b64decode
from xml.etree import ElementTree

from porch_widget.art import row_picture, table_picture

SVG = "{http://www.w3.org/2000/svg}"
LONGEST_RUN = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]


def table(**changes):
    empty = {
        "stock_size": 0,
        "waste": [],
        "foundations": [None] * 4,
        "face_down": [0] * 7,
        "face_up": [[]] * 7,
    }
    return ElementTree.fromstring(table_picture(**empty | changes).svg)


def corners(uses):
    return [tuple(map(int, re.findall(r"\d+", use.get("transform"))[:2])) for use in uses]


def faces(svg):
    return corners(svg.findall(f"{SVG}g[@color]/{SVG}use"))


def backs(svg):
    return corners(svg.findall(f"{SVG}use"))


def test_the_longest_column_fits_and_shows_every_index():
    svg = table(face_down=[0] * 6 + [6], face_up=[[]] * 6 + [LONGEST_RUN])
    width, height = map(int, svg.get("viewBox").split()[2:])
    tops = [y for _, y in faces(svg)]
    assert (len(backs(svg)), len(tops)) == (6, 13)
    assert min(tops[depth + 1] - tops[depth] for depth in range(12)) >= 27
    assert all(x + 100 < width and y + 140 < height for x, y in faces(svg))


def test_the_fan_lies_between_the_stock_and_the_foundations():
    svg = table(stock_size=21, waste=["2C", "3C", "4C"], foundations=["AC", None, None, None])
    [(stock, _)] = backs(svg)
    first, second, top, foundation = (x for x, _ in faces(svg))
    assert second - first == top - second == 40
    assert stock + 100 < first and top + 100 < foundation


def test_the_stock_shows_its_size_and_the_columns_their_numbers():
    assert " ".join(table(stock_size=21).itertext()) == "21 1 2 3 4 5 6 7"
    assert backs(table(stock_size=0)) == []


def test_only_the_named_card_is_lit():
    svg = ElementTree.fromstring(row_picture(["2C", "3C", "4C"], highlight=["3C"]).svg)
    [glow] = svg.findall(f"{SVG}rect")
    assert 0 <= int(glow.get("x")) - faces(svg)[1][0] < 5


def test_red_and_black_suits_have_their_own_inks():
    svg = ElementTree.fromstring(row_picture(["AC", "AS", "AD", "AH"]).svg)
    clubs, spades, diamonds, hearts = (card.get("color") for card in svg.findall(f"{SVG}g"))
    assert clubs == spades != diamonds == hearts


def test_a_figure_is_spelled_out_once_however_many_cards_carry_it():
    assert len(row_picture(["KC", "KD", "KH", "KS"]).svg) < 2.5 * len(row_picture(["KC"]).svg)


def test_html_is_an_image_that_holds_the_svg_and_keeps_text_as_text():
    picture = row_picture(["7H"])
    words = '"><script>7♥ & 8♠</script>'
    image, caption = ElementTree.fromstring(picture.html(words, words).replace("><p>", "/><p>"))
    kind, _, data = image.get("src").partition(",")
    assert (kind, b64decode(data).decode()) == ("data:image/svg+xml;base64", picture.svg)
    assert image.get("alt") == caption.text == words
