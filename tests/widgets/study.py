"""Games for replays and reviews, and a stand-in for the page that studies them."""

import threading

from porch_widget import Game, Move
from porch_widget.scenes.frames import packed
from porch_widget.scenes.snapshot import board_of
from tests.support import position

from .remote import Remote, snapshot, wait_for_searches


def game_from(start, moves):
    game = Game.from_position(start)
    for move in moves.split():
        game.play(move)
    return game


# Nothing that shows tells the two red Queens apart, but only Q♥ onto K♠ wins.
TWO_QUEENS = position("KC JH JD | QH", "KD KH QC | QD", "KS", home="JC TD TH QS")
WINNING_MOVES = "QH-3 JD-f JH-f QH-f QD-f QC-f KC-f KH-f KD-f KS-f"
LAST_CARD = position("JH | QH", "KH", "KS", home="KC KD TH QS")


def unlucky_game():
    """Move 1 shifts a King for nothing, and move 2 picks the wrong Queen."""
    return game_from(TWO_QUEENS, "KS-4 QD-4 QC-f")


def send(widget, kind, **details):
    return Remote(widget).send(kind, **details)


def labels(widget):
    return [button["label"] for button in snapshot(widget)["buttons"]]


def frames_of(widget, side=None):
    """Those of one of two lines, or else of the line that Python knows the page to be on."""
    timeline = snapshot(widget)["timeline"]
    by_id = {frame["id"]: frame for frame in timeline["frames"]}
    line = [by_id[(timeline["goal"] if side is None else timeline["sides"][side])["line"]]]
    while line[-1]["parent"] in by_id:
        line.append(by_id[line[-1]["parent"]])
    return line[::-1]


def piles_at(widget, step=None, side=None):
    """The packed piles after this many steps, or where Python last sent the page."""
    step = snapshot(widget)["timeline"]["goal"]["at"] if step is None else step
    piles = {}
    for frame in frames_of(widget, side)[: step + 1]:
        piles |= frame["piles"]
    return [piles[str(pile)] for pile in range(13)]


def shows(widget, game):
    return piles_at(widget) == packed(board_of(game.view))


def notes_of(widget, side=None):
    """A line's notes, by their steps."""
    notes = snapshot(widget)["timeline"]["notes"]
    ids = (str(frame["id"]) for frame in frames_of(widget, side))
    return {step: notes[id] for step, id in enumerate(ids) if id in notes}


def place(widget, step):
    """A step of the present line, as a message names it."""
    return {"line": snapshot(widget)["timeline"]["goal"]["line"], "at": step}


def make(widget, move, **details):
    """Make a move as the page would."""
    move = Move(move)
    from_page = {"card": move.card.code, "to": 5 + (move.column or -3)} if move.card else {}
    return send(widget, "move" if move.card else "turn", **from_page, **details)


def ask(widget, kind, **details):
    """A dialog's request, and the answer to it."""
    send(widget, kind, **details)
    if kind == "import":
        wait_for_searches()
    return widget._stage._last_reply["data"]


def once(widget, condition):
    """The first snapshot, this one or a later one, that meets the condition."""
    met = threading.Event()

    def check(_=None):
        if condition(snapshot(widget)):
            met.set()

    widget.observe(check, "_snapshot")
    check()
    assert met.wait(60)
    widget.unobserve(check, "_snapshot")
    return snapshot(widget)


def judged(widget, move):
    """Try a move as the page would, and return the note that judges it."""
    make(widget, move)
    return once(widget, lambda latest: latest["note"]["tone"] != "thinking")["note"]
