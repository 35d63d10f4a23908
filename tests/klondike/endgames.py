"""Random late positions, which random play from a deal seldom reaches, and tools to search them."""

import random

from porch_widget.klondike import COLUMNS, DECK, Move, Position, Unreadable

EVERY_MOVE = [Move.TURN, *(Move(f"{card.code}-{place}") for card in DECK for place in "f1234567")]


def quiet_position(seed, rules):
    """A position in which no single move gets anywhere, though a run of moves may."""
    chance = random.Random(seed)
    while True:
        position = _scattered(chance, rules, stock_size=chance.randint(0, 6), face_down=True)
        while moves := [move for move in position.legal_moves() if gets_on(position, move)]:
            position = position.play(chance.choice(moves))
        if not position.won:
            return position


def open_position(seed, rules):
    """A position with no face-down card."""
    chance = random.Random(seed)
    return _scattered(chance, rules, chance.randint(1, 12), face_down=False)


def gets_on(position, move, cards_home=None):
    """Whether the move turns a card up, plays from the waste or gets over `cards_home` home."""
    after = position.play(move)
    return (
        after.face_down != position.face_down
        or move.card in position.waste
        or after.cards_home > (position.cards_home if cards_home is None else cards_home)
    )


def layout(position):
    """All that decides what can still happen: not the columns' order, nor a pass without limit."""
    columns = frozenset(zip(position.face_down, position.face_up, strict=True))
    pass_number = position.pass_number if position.rules.passes else None
    return columns, position.stock, position.waste, pass_number


def _scattered(chance, rules, stock_size, face_down):
    while True:
        lowest = chance.randint(0, 8)
        heights = [min(13, lowest + chance.randint(0, 5)) for _ in range(4)]
        loose = [card for card in DECK if card.rank > heights[card.suit]]
        chance.shuffle(loose)
        talon, loose = loose[:stock_size], loose[stock_size:]
        runs = [[] for _ in range(COLUMNS)]
        hidden = [[] for _ in range(COLUMNS)]
        buried = []
        share_buried = chance.uniform(0.05, 0.5) if face_down else 0
        for card in sorted(loose, key=lambda card: -card.rank):
            fitting = [run for run in runs if run and card.fits_on(run[-1])]
            places = fitting or [run for run in runs if not run]
            if places and chance.random() >= share_buried:
                chance.choice(places).append(card)
            else:
                (buried if face_down else talon).append(card)
        covered = [pile for pile, run in zip(hidden, runs, strict=True) if run] or hidden
        for card in buried:
            chance.choice(covered).append(card)
        chance.shuffle(talon)
        cut = chance.randint(0, len(talon))
        pass_number = chance.randint(1, rules.passes or 2)
        try:
            return Position(runs, hidden, talon[:cut], talon[cut:], heights, rules, pass_number)
        except Unreadable:
            continue  # A pile came out too deep.
