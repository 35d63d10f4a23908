import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from porch_widget.art.deck import Sheet
from porch_widget.klondike import DECK

ROOT = Path(__file__).resolve().parents[2]
CODES = [card.code for card in DECK]
DRAW_EVERYTHING = """
const bundle = require("esbuild").buildSync({
  entryPoints: ["js/table/faces.ts"], bundle: true, write: false, globalName: "faces",
});
const faces = new Function(bundle.outputFiles[0].text + "return faces")();
const each = (names, draw) => Object.fromEntries(names.map((name) => [name, draw(name)]));
const codes = process.argv.slice(1);
console.log(JSON.stringify({
  plain: each(codes, (code) => faces.faceSvg(code)),
  outlined: each(codes, (code) => faces.faceSvg(code, "distinct")),
  suits: each([..."CDHS"], faces.suitSvg),
  back: faces.backSvg(),
}));
"""


@pytest.fixture(scope="module")
def front_end():
    """What js/table/faces.ts draws."""
    node = shutil.which("node")
    if not node or not (ROOT / "node_modules" / "esbuild").is_dir():
        pytest.skip("running js/table/faces.ts needs Node, and `npm ci`")
    command = [node, "-e", DRAW_EVERYTHING, *CODES]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def spelled_out(sheet, markup):
    """The shape that `markup` uses, with each <use> within it replaced by its own shape."""
    pieces = re.split(r"<g id='(\w+)'>", sheet.definitions().removesuffix("</defs>"))
    shapes = dict(zip(pieces[1::2], pieces[2::2], strict=True))

    def spell(name):
        return re.sub(r"<use href='#(\w+)'(.*?)/>", place, shapes[name].removesuffix("</g>"))

    def place(use):
        return f"<g{use[2]}>{spell(use[1])}</g>" if use[2] else spell(use[1])

    return spell(re.search(r"href='#(\w+)'", markup)[1])


def as_card(markup):
    return f'<svg viewBox="0 0 100 140" aria-hidden="true">{markup}</svg>'


def test_python_and_the_front_end_draw_the_same_cards(front_end):
    sheet = Sheet()
    for code in CODES:
        assert as_card(spelled_out(sheet, sheet.face(code, 0, 0))) == front_end["plain"][code]
    assert as_card(spelled_out(sheet, sheet.part("back", 0, 0))) == front_end["back"]


def test_the_front_ends_cards_need_no_id_and_no_font(front_end):
    assert not re.search(r" id=|<use|<text|url\(", json.dumps(front_end))


def test_only_red_suits_are_outlined(front_end):
    changed = [code for code in CODES if front_end["outlined"][code] != front_end["plain"][code]]
    assert changed == [card.code for card in DECK if card.red]


def test_a_lone_pip_is_the_one_on_its_suits_cards_and_no_others(front_end):
    for suit, svg in front_end["suits"].items():
        pip = re.search("<path.*?/>", svg)[0]
        with_pip = [code for code in CODES if pip in front_end["plain"][code]]
        assert with_pip == [code for code in CODES if code[1] == suit]


@pytest.mark.parametrize("card", DECK[:10], ids=lambda card: card.code)
def test_a_number_card_has_that_many_pips_besides_its_indexes(card):
    sheet = Sheet()
    pip = spelled_out(sheet, sheet.part("suit-C", 0, 0))
    # Cards up to 3 have no pip near the left edge, so they get a second index for the fan.
    indexes = 2 if card.rank <= 3 else 1
    assert spelled_out(sheet, sheet.face(card.code, 0, 0)).count(pip) == card.rank + indexes


def test_no_two_cards_look_alike():
    sheet = Sheet()
    assert len({sheet.face(code, 0, 0) for code in CODES}) == 52


@pytest.mark.parametrize("code", ["", "1H", "7X", "7h", "10D", "7H'/>"])
def test_what_is_no_code_is_refused(code):
    with pytest.raises(ValueError, match="is not a card's code"):
        Sheet().face(code, 0, 0)
