"""A plain search of every legal move, and positions small enough for it to finish."""

import random

from porch_widget.klondike import DECK, Position


def can_be_won(start, limit):
    """True or False, or None if that takes more than `limit` positions. It knows no shortcut."""
    seen, waiting = {_key(start)}, [start]
    while waiting:
        position = waiting.pop()
        if position.won:
            return True
        for move in reversed(position.legal_moves()):
            after = position.play(move)
            if (key := _key(after)) not in seen:
                seen.add(key)
                waiting.append(after)
        if len(seen) > limit:
            return None
    return False


def _key(position):
    columns = frozenset(zip(position.face_down, position.face_up, strict=True))
    pass_number = position.rules.passes and position.pass_number
    return columns, position.foundations, position.waste, position.stock, pass_number


def small_position(seed, rules):
    """A late, crowded position, with uneven foundations, part of the way through a pass."""
    chance = random.Random(seed)
    level = chance.randint(5, 10)
    heights = [min(13, level + chance.randint(-3, 3)) for _ in range(4)]
    cards = [card for card in DECK if card.rank > heights[card.suit]]
    chance.shuffle(cards)
    talon = [cards.pop() for _ in range(chance.randint(0, len(cards) // 2))]
    # Low cards lie deep more often than not, which is what makes a position hard.
    cards.sort(key=lambda card: card.rank + chance.uniform(0, 9))
    columns = [[] for _ in range(7)]
    used = chance.choice([4, 5, 6, 7, 7, 7])
    for index, card in enumerate(cards):
        roomy = [column for column in columns[:used] if len(column) < 7]
        column = columns[index] if index < used else chance.choice(roomy or [min(columns, key=len)])
        column.append(card)
    turned = chance.randint(0, len(talon))
    position = Position(
        face_up=[column[-1:] for column in columns],
        face_down=[column[:-1] for column in columns],
        stock=talon[turned:],
        waste=talon[:turned],
        foundations=heights,
        rules=rules,
        pass_number=chance.randint(1, rules.passes or 4),
    )
    for _ in range(chance.randint(0, 8)):
        if moves := position.legal_moves():
            position = position.play(chance.choice(moves))
    return position
