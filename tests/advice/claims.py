"""Takes a hint's words apart, and checks the data of each sentence against the real position.

It shares no code with the hint: moves are played through the rules. A message that it does not
know is a failure, so no sentence goes unchecked.
"""

from dataclasses import replace

from porch_widget.klondike import DECK, Move
from porch_widget.klondike.scoring import score_after
from tests.advice.sentences import messages_in, move_of

_CLAIMS = {}


def claim(*messages, reasons=()):
    """Registers the check for some messages, with the reasons that they are a ground for.

    It is given every place by name, so none can go unread.
    """

    def register(check):
        assert _CLAIMS.keys().isdisjoint(messages)
        _CLAIMS.update(dict.fromkeys(messages, (check, reasons)))
        return check

    return register


class Reading:
    """The position, and where the moves named so far have led."""

    def __init__(self, game, hint):
        self.view, self.hint = game.view, hint
        self.start = self.now = game.position
        self.moves = []
        self.rival = None
        self.cost = 0
        self.message = ""
        self.reasons = set()
        self.claims = set()

    def play(self, move):
        self.now = self.now.play(move)
        self.moves.append(move)

    def consider(self, card, holder=None, column=None):
        self.rival = move_of(self.start, card, holder, column)
        return self.rival in self.start.legal_moves() and self.rival is not self.hint.move

    @property
    def card(self):
        return self.moves[-1].card


def read(game, hint):
    """Check every claim of `hint`, given in `game`. Returns the `Reading`."""
    reading = Reading(game, hint)
    for message, places in messages_in(hint.text):
        assert message in _CLAIMS, f"no check for {message!r} in {hint.text!r}"
        check, reasons = _CLAIMS[message]
        reading.message = message
        assert check(reading, **places), f"{message!r} in {hint.text!r}\n{game}"
        reading.reasons.update(reasons)
        reading.claims.add(check)
    assert reading.moves[:1] == [hint.move] * (hint.move is not None), hint.text
    assert reading.moves == list(hint.plan), hint.text
    assert reading.cost == points_lost(reading.start, reading.moves), hint.text
    assert hint.reason in reading.reasons, f"{hint.reason} is not what {hint.text!r} says"
    return reading


def points_lost(position, moves):
    lost = 0
    for move in moves if position.rules.scoring else ():
        after = position.play(move)
        lost += max(0, 1000 - score_after(1000, position, move, after))
        position = after
    return lost


def every_claim():
    return {check for check, _ in _CLAIMS.values()}


def is_bare(position, card):
    return any(run[-1:] == (card,) for run in position.face_up)


def covers(position, card):
    columns = zip(position.face_up, position.face_down, strict=True)
    return sum(len(hidden) for run, hidden in columns if run[:1] == (card,))


def has_a_place(position, card):
    return position.is_home(card) or any(card in run[1:] for run in position.face_up)


def can_uncover(position):
    return any(covers(position, move.card) for move in position.legal_moves())


def hidden(position):
    return sum(map(len, position.face_down))


def empties(position, move, column):
    return position.face_up[column - 1] and not position.play(move).face_up[column - 1]


def wanted_by(position, card, kind):
    return kind[0].fits_on(card) and not all(has_a_place(position, other) for other in kind)


# The moves.


@claim(
    "Send {card} home.",
    "Move {card} onto {holder}.",
    "Move {card} to empty column {column}.",
    "Bring {card} back onto {holder}.",
    "Bring {card} back to empty column {column}.",
)
def _plays(r, card, holder=None, column=None):
    comes_back = r.now.is_home(card)
    r.play(move_of(r.now, card, holder, column))
    return comes_back == (" back " in r.message)


@claim(
    "Then {card} can go home.",
    "Then {card} can go onto {holder}.",
    "Then {card} can fill column {column}.",
    "Then {card} can come back onto {holder}.",
    "Then {card} can come back to column {column}.",
)
def _plays_next(r, card, holder=None, column=None):
    return r.moves and _plays(r, card, holder, column)


@claim("Then {cards} can go home.")
def _sends_several(r, cards, count):
    return len(cards) == count > 1 and all(_plays_next(r, card) for card in cards)


@claim("Then you can play {moves}.")
def _plays_several(r, moves):
    for message, places in moves:
        r.message = message
        if not _plays_next(r, **places):
            return False
    return len(moves) > 1


@claim("Send {card} home, though {kind} might need it.")
def _concedes(r, card, kind):
    return _plays(r, card) and wanted_by(r.start, card, kind)


@claim("Turn the stock.", "Turn the stock: that shows what comes next.", reasons=["turn"])
def _turns(r):
    r.moves.append(Move.TURN)
    return r.start.stock


@claim("Turn the waste over.", "Turn the waste over: that starts a new pass.", reasons=["turn"])
def _turns_over(r):
    r.moves.append(Move.TURN)
    return not r.start.stock and r.start.can_turn


def _is_placeless(r, card):
    return card is r.start.waste[-1] and all(m.card is not card for m in r.start.legal_moves())


@claim("Turn the stock: {card} has no place.", reasons=["turn"])
def _turns_past(r, card):
    return _turns(r) and _is_placeless(r, card)


@claim("Turn the waste over: {card} has no place.", reasons=["turn"])
def _turns_over_past(r, card):
    return _turns_over(r) and _is_placeless(r, card)


@claim("Turn the waste over: a card that went by had a place.", reasons=["turn"])
def _passed_a_card(r):
    position, fitted = r.start.play("d"), False
    while position.stock:
        position = position.play("d")
        fitted |= any(move.card in position.waste for move in position.legal_moves())
    return fitted and _turns_over(r)


# What they do.


@claim(
    "That turns up the last face-down card in column {column}.",
    "It turns up the last face-down card in column {column}.",
    reasons=["uncover"],
)
def _turns_up_the_last(r, column):
    return _turns_up(r, 1, column)


@claim(
    "That turns up one of {count} face-down cards in column {column}.",
    "It turns up one of {count} face-down cards in column {column}.",
    reasons=["uncover"],
)
def _turns_up(r, count, column):
    if len(r.moves) > 1:
        r.reasons.add("lead-to-uncover")
    counts = [len(position.face_down[column - 1]) for position in (r.start, r.now)]
    return counts == [count, count - 1] and hidden(r.now) == hidden(r.start) - 1


@claim("That starts a line of {count} moves.", reasons=["long-way"])
def _long_way(r, count):
    for move in r.hint.plan[1:]:
        r.play(move)
    return len(r.moves) == count


@claim("That empties column {column}.", reasons=["column-for-king"])
def _empties(r, column):
    return empties(r.start, r.moves[0], column)


@claim("That empties column {column} for a King.", reasons=["no-gain"])
def _empties_for_any_king(r, column):
    return _empties(r, column)


@claim("That empties column {column}, and then {card} can fill it.", reasons=["column-for-king"])
def _empties_and_fills(r, column, card):
    return _empties(r, column) and _plays_next(r, card, column=column)


@claim("That frees the waste card beneath.")
def _frees_the_waste(r):
    return r.now.waste == r.start.waste[:-1] and r.now.waste and r.start.rules.draw == 3


@claim("An Ace is no use in the columns.", reasons=["safe-home"])
def _ace(r):
    return r.card.rank == 1 and r.moves[-1].is_home


@claim("Only an Ace could go on {card}, and Aces go straight home.", reasons=["safe-home"])
def _two(r, card):
    return card is r.card and card.rank == 2 and r.moves[-1].is_home


def _are_its_riders(r, card, one, other):
    return card is r.card and {one, other} == {rider for rider in DECK if rider.fits_on(card)}


@claim("Both {one} and {other} are home, so no card can need {card}.", reasons=["safe-home"])
def _safe(r, one, other, card):
    return _are_its_riders(r, card, one, other) and all(map(r.now.is_home, (one, other)))


@claim(
    "Both {one} and {other} have places already, so neither needs {card}.", reasons=["not-needed"]
)
def _not_needed(r, one, other, card):
    placed = has_a_place(r.now, one) and has_a_place(r.now, other)
    return _are_its_riders(r, card, one, other) and placed


@claim(
    "That keeps the foundations even, with both red suits within two ranks.",
    "That keeps the foundations even, with both black suits within two ranks.",
    reasons=["even-foundations"],
)
def _even(r):
    others = [card for card in DECK if card.rank == r.card.rank - 2 and card.red != r.card.red]
    named = "black suits" if r.card.red else "red suits"
    return all(map(r.now.is_home, others)) and named in r.message


@claim(
    "That is a step towards sending {card} home, off {count} face-down cards.",
    reasons=["home-towards"],
)
def _home_towards(r, card, count):
    same_suit_above = card.suit == r.card.suit and card.rank > r.card.rank
    return r.moves[-1].is_home and same_suit_above and covers(r.now, card) == count


@claim(
    "{other}, which covers {count} face-down cards, needs only {kinds} to join {card}.",
    reasons=["build-towards", "fill-column", "column-for-king", "bring-back"],
)
def _builds_towards(r, other, count, kinds, card):
    run = [card, *(kind[0] for kind in kinds), other]
    to_come = all(
        any(not r.now.is_home(c) and not r.now.column_of(c) for c in kind) for kind in kinds
    )
    fits = all(run[n + 1].fits_on(run[n]) for n in range(len(run) - 1))
    return fits and to_come and is_bare(r.now, card) and covers(r.now, other) == count


def _is_the_wrong_king(r, king, queen, count, kind):
    is_wrong = king.rank == 13 and king not in kind and queen.fits_on(kind[0])
    return king is r.start.waste[-1] and is_wrong and covers(r.start, queen) == count


@claim(
    "That gets {king} out of the waste, though {queen}, which covers {count} face-down cards, "
    "needs {kind}.",
    reasons=["last-resort"],
)
def _plays_the_wrong_king(r, king, **need):
    return _out_of_the_waste(r, king) and _is_the_wrong_king(r, king, **need)


@claim("{holder} could go home, but is more use here, holding {card}.", reasons=["use-before-home"])
def _used_before_home(r, holder, card):
    return Move.home(holder) in r.start.legal_moves() and card is r.moves[0].card


def _is_its_twin(r, card):
    return card is not r.card and (card.rank, card.red) == (r.card.rank, r.card.red)


@claim("The place is spare, since {card} has one already.", reasons=["spare-place"])
def _twin_has_a_place(r, card):
    return _is_its_twin(r, card) and has_a_place(r.now, card) and has_a_place(r.now, r.card)


@claim("The place is spare, since {holder} is still open for {card}.", reasons=["spare-place"])
def _twin_has_an_offer(r, holder, card):
    return is_bare(r.now, holder) and card.fits_on(holder) and _is_its_twin(r, card)


@claim("That starts a new run, with room for {kind}.", reasons=["fill-column", "column-for-king"])
def _new_run(r, kind):
    return (r.card,) in r.now.face_up and kind[0].fits_on(r.card)


@claim(
    "That gets {card} out of the waste.",
    "It gets {card} out of the waste.",
    reasons=["last-resort", "bring-back"],
)
def _out_of_the_waste(r, card):
    return card in r.start.waste and not r.now.is_to_come(card)


@claim("That is one more card home.", reasons=["last-resort"])
def _one_more_home(r):
    return r.now.cards_home > r.start.cards_home


@claim("That frees {card}, but turns up nothing.", reasons=["no-gain"])
def _frees(r, card):
    return is_bare(r.now, card) and not is_bare(r.start, card) and _turns_up_nothing(r)


@claim("That turns up nothing.", reasons=["no-gain"])
def _turns_up_nothing(r):
    return hidden(r.now) == hidden(r.start)


@claim("That changes nothing.", reasons=["no-gain"])
def _changes_nothing(r):
    return set(r.now.face_up) == set(r.start.face_up)


@claim("That makes a place for {kind}.", reasons=["no-gain"])
def _makes_a_place(r, kind):
    return is_bare(r.now, r.card) and kind[0].fits_on(r.card)


# Why now.


@claim("Be less choosy now.", "But there is no hurry.")
def _turns_up_nothing_yet(r):
    return _turns_up_nothing(r)


@claim("The stock has nothing more to show.")
def _nothing_more(r):
    again = r.start.can_turn and r.start.play("d").play("d")
    return not again or (not r.start.stock and again.waste == r.start.waste)


@claim("There is no pass after this one.")
def _last_pass(r):
    return r.start.pass_number == r.start.rules.passes


@claim("{count} whole passes have gone by with nothing played.")
def _idle(r, count):
    just_ended = r.hint.move is None and not r.start.stock and not r.view.played_this_pass
    return count == r.view.idle_passes + just_ended


@claim("This pass has brought nothing yet.")
def _quiet(r):
    return not r.view.played_this_pass


@claim("This is pass {number} already.")
def _many_passes(r, number):
    return number == r.start.pass_number > 2


@claim("The columns hold only {count} face-down cards.", "The columns hold no face-down cards.")
def _few_left(r, count=0):
    return hidden(r.start) == count


@claim("This is pass {number} of only {last}.")
def _few_passes(r, number, last):
    return (number, last) == (r.start.pass_number, r.start.rules.passes)


def _tops_next_pass(position):
    number, tops = position.pass_number + 1, set()
    while position.pass_number < number or position.stock:
        position = position.play("d")
        if position.pass_number == number:
            tops.update(position.waste[-1:])
    return tops


@claim("As the stock lies, {card} will be covered on the next pass.")
def _will_be_covered(r, card):
    return card is r.start.waste[-1] and card not in _tops_next_pass(r.start)


@claim("At least half of the stock has been turned.")
def _late(r):
    return len(r.start.waste) >= len(r.start.stock)


# What it costs.


def _brings_back(r, cards):
    return all(any(move.card is card and move.column for move in r.moves) for card in cards)


@claim("Bringing {cards} back costs up to {count} points.")
def _back_costs(r, cards, count):
    r.cost = count
    return _brings_back(r, cards) and r.start.rules.scoring == "windows"


@claim("Bringing {cards} back costs {amount}.")
def _back_costs_dollars(r, cards, amount):
    r.cost = amount
    return _brings_back(r, cards) and r.start.rules.for_money


@claim("Turning the waste over costs up to {count} points.")
def _turning_over_costs(r, count):
    r.cost = count
    return r.hint.move.is_turn and not r.start.stock and r.start.rules.scoring == "windows"


# The moves passed over.


@claim("{card} could go home, but {kind} may need it to land on.", reasons=["hold-back"])
def _held_back(r, card, kind):
    return r.consider(card) and wanted_by(r.start, card, kind)


@claim("{card} could go home instead, but {kind} may need it to land on.")
def _held_back_for_a_column(r, card, kind):
    return card is r.hint.move.card and _held_back(r, card, kind)


@claim("{card} could go home too, but {kind} may need one of the two to land on.")
def _one_twin_held_back(r, card, kind):
    return r.hint.move.is_home and kind[0].fits_on(r.hint.move.card) and _held_back(r, card, kind)


@claim(
    "{card} could go home, but uncovering comes first.",
    "{card} could go onto {holder}, but uncovering comes first.",
    "{card} could fill column {column}, but uncovering comes first.",
)
def _uncovering_first(r, card, **place):
    uncovers = hidden(r.now) < hidden(r.start)
    return r.consider(card, **place) and uncovers and not covers(r.start, card)


@claim(
    "{card} could go onto {holder} instead, but would only take up a place there.",
    "{card} could fill column {column} instead, but would only take up a place there.",
)
def _only_takes_a_place(r, card, **place):
    return r.consider(card, **place) and r.hint.move is Move.home(card)


@claim(
    "{king} could fill column {column}, but {queen}, which covers {count} face-down cards, "
    "needs {kind}.",
    reasons=["leave-waste"],
)
def _leaves_the_wrong_king(r, king, column, **need):
    return r.consider(king, column=column) and _is_the_wrong_king(r, king, **need)


def _would_uncover(r, card):
    r.rival = next(move for move in r.start.legal_moves() if move.card is card)
    return covers(r.start, card)


@claim("{card} would turn one up too, but covers only {count} face-down cards.")
def _covers_fewer(r, card, count):
    return _would_uncover(r, card) and covers(r.start, card) == count < covers(r.start, r.card)


@claim("{card} would turn one up too, and is about as good.")
def _covers_as_many(r, card):
    return _would_uncover(r, card) and covers(r.start, card) == covers(r.start, r.card)


@claim("{card} would turn one up too, but {other} needs it to land on.")
def _lands_on_the_rival(r, card, other):
    lands_on_it = other is r.card and r.moves[0].column == r.start.column_of(card)
    return _would_uncover(r, card) and r.rival.is_home and lands_on_it


@claim("{card} would turn one up too, and can go onto {king} next.")
def _goes_next(r, card, king):
    return _would_uncover(r, card) and move_of(r.now, card, king) in r.now.legal_moves()


@claim(
    "{card} would turn one up too, but {king} also makes a place for {queen}, "
    "which covers {count} face-down cards."
)
def _also_frees(r, card, king, queen, count):
    makes_a_place = is_bare(r.now, king) and queen.fits_on(king)
    return _would_uncover(r, card) and makes_a_place and covers(r.start, queen) == count


@claim(
    "{card} fits on {holder} but frees nothing yet; it can wait for a later pass.",
    "{card} fits on {holder} but frees nothing yet; it can wait for a later pass, "
    "though a pass costs up to {count} points.",
    reasons=["leave-waste"],
)
def _can_wait(r, card, holder, count=None):
    from_waste = card is r.start.waste[-1] and r.consider(card, holder)
    after = r.start.play(r.rival)
    frees_nothing = not any(c.fits_on(card) and covers(after, c) for c in DECK)
    spent = replace(r.start, stock=(), waste=r.start.waste + r.start.stock)
    can_wait = not r.start.on_last_pass and count in (None, points_lost(spent, [Move.TURN]))
    return from_waste and frees_nothing and can_wait


@claim(
    "{card} fits on {holder} but frees nothing yet; it will come round again.",
    "{card} fits on {holder} but frees nothing yet; it will come round again, "
    "though a pass costs up to {count} points.",
    reasons=["leave-waste"],
)
def _comes_round(r, card, **places):
    names_a_cost = any("{count} points" in message for message, _ in messages_in(r.hint.text))
    is_frank = names_a_cost or r.start.rules.scoring != "windows"
    return is_frank and _can_wait(r, card, **places) and card in _tops_next_pass(r.start)


def _would_empty(r, card, holder, column):
    return r.consider(card, holder) and empties(r.start, r.rival, column)


@claim(
    "Moving {card} onto {holder} would empty column {column}, but {king} frees nothing yet.",
    reasons=["leave-waste"],
)
def _king_frees_nothing(r, king, **move):
    frees = any(covers(r.start, queen) for queen in DECK if queen.fits_on(king))
    return _would_empty(r, **move) and king is r.start.waste[-1] and not frees


@claim(
    "Moving {card} onto {holder} would empty column {column}, but one is empty already.",
    reasons=["no-king-ready"],
)
def _has_a_gap(r, **move):
    return _would_empty(r, **move) and () in r.start.face_up


@claim(
    "Moving {card} onto {holder} would empty column {column}, but no King is ready to fill it.",
    reasons=["no-king-ready"],
)
def _no_king(r, **move):
    if not _would_empty(r, **move):
        return False
    moves = r.start.play(r.rival).legal_moves()
    kings = [move.card for move in moves if move.column and move.card.rank == 13]
    return not any(covers(r.start, king) or king in r.start.waste for king in kings)


# The end.


def _nothing_helps(r):
    from_table = [move for move in r.start.legal_moves() if move.card in r.start.waste]
    any_home = any(move.is_home for move in r.start.legal_moves())
    return not (from_table or any_home or can_uncover(r.start))


@claim("No move helps, and the stock has nothing more to show.", reasons=["nothing-helps"])
def _stock_is_spent(r):
    return _nothing_helps(r) and _nothing_more(r)


@claim(
    "No move helps, and {count} whole passes have gone by with nothing played.",
    reasons=["nothing-helps"],
)
def _passes_were_idle(r, count):
    return _nothing_helps(r) and _idle(r, count)


@claim("Undo, or try a new deal.")
def _gives_up(r):
    return r.hint.move is None


@claim("Every card is home: you have won.", reasons=["won"])
def _won(r):
    return r.start.won
