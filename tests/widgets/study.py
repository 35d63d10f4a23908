"""Games for replays and reviews, and a stand-in for the page that studies them."""

import threading

from porch_widget import Game
from tests.support import position

from .remote import Remote, snapshot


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


def piles_at(widget, step, line=0):
    """The packed piles of a replay's line after this many steps."""
    piles = {}
    for frame in snapshot(widget)["timeline"]["lines"][line]["frames"][: step + 1]:
        piles |= frame["piles"]
    return [piles[str(pile)] for pile in range(13)]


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
    from_page = {"card": move.card.code, "to": 5 + (move.column or -3)} if move.card else {}
    send(widget, "move" if move.card else "turn", **from_page)
    return once(widget, lambda latest: latest["note"]["tone"] != "thinking")["note"]
