"""Reads a hint's words clause by clause, and checks each against the real position.

It shares no code with the hint: moves are played through the rules. A clause that it cannot
read is a failure, so no sentence goes unchecked.
"""

import re
from dataclasses import replace

from porch_widget.klondike import DECK, Card, Move
from porch_widget.klondike.scoring import score_after

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six"]
_RANKS = {"Ace": 1, "Jack": 11, "Queen": 12, "King": 13}
_SLOTS = {
    "CARD": r"((?:10|[2-9AJQK])[♣♦♥♠])",
    "KIND": r"((?:red|black) (?:\d+|Ace|Jack|Queen|King))",
    "COUNT": rf"({'|'.join(_NUMBERS)}|\d+)",
    "PLACE": r"(home|onto \S+?[♣♦♥♠]|(?:to empty |to )?column \d|it)",
}
_JOINTS = re.compile(r"(?:[:;,. ]|(?:and|then|but|though|which|that|It also)\b)+")
_CLAUSES = []


def clause(pattern, *reasons):
    """Registers the check for a clause, with the reasons that it is a ground for."""
    slots = re.findall("|".join(_SLOTS), pattern)
    regex = re.compile(re.sub("|".join(_SLOTS), lambda slot: _SLOTS[slot[0]], pattern))

    def register(check):
        _CLAUSES.append((regex, slots, check, reasons))
        return check

    return register


def _value(slot, text):
    if slot == "CARD":
        return Card(text)
    if slot == "COUNT":
        return int(text) if text.isdigit() else _NUMBERS.index(text)
    if slot == "KIND":
        colour, name = text.split()
        rank = _RANKS.get(name) or int(name)
        return [card for card in DECK if card.rank == rank and card.red == (colour == "red")]
    return text


class Reading:
    """The position, and where the moves named so far have led."""

    def __init__(self, game, hint):
        self.view, self.hint = game.view, hint
        self.start = self.now = game.position
        self.moves = []
        self.rival = None
        self.cost = 0
        self.reasons = set()
        self.clauses = set()

    def move(self, position, card, place):
        if place == "home":
            return Move.home(card)
        if place == "it":
            return Move.to_column(card, self.start.column_of(self.moves[0].card))
        if place.startswith("onto"):
            holder = Card(place.split()[1])
            assert is_bare(position, holder)
            return Move.to_column(card, position.column_of(holder))
        assert not position.face_up[int(place[-1]) - 1]
        return Move.to_column(card, int(place[-1]))

    def play(self, move):
        self.now = self.now.play(move)
        self.moves.append(move)

    def consider(self, card, place):
        self.rival = self.move(self.start, card, place)
        return self.rival in self.start.legal_moves() and self.rival is not self.hint.move

    @property
    def card(self):
        return self.moves[-1].card


def read(game, hint):
    """Check every claim of `hint`, given in `game`. Returns the `Reading`."""
    reading, rest = Reading(game, hint), hint.text
    while rest:
        if matches := [
            (found, *entry) for regex, *entry in _CLAUSES if (found := regex.match(rest))
        ]:
            found, slots, check, reasons = max(matches, key=lambda match: match[0].end())
            values = map(_value, slots, found.groups())
            assert check(reading, *values), f"{found[0]!r} in {hint.text!r}\n{game}"
            reading.reasons.update(reasons)
            reading.clauses.add(found.re.pattern)
        else:
            found = _JOINTS.match(rest)
            assert found, f"no check for {rest!r} in {hint.text!r}"
        rest = rest[found.end() :]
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


def every_clause():
    return {regex.pattern for regex, *_ in _CLAUSES}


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


@clause("(?:Move|Send|Bring) CARD (?:back )?PLACE")
@clause("CARD can (?:go|come back|fill) PLACE")
def _plays(r, card, place):
    r.play(r.move(r.now, card, place))
    return True


@clause("Turn the stock", "turn")
def _turns(r):
    r.moves.append(Move.TURN)
    return r.start.stock


@clause("Turn the waste over", "turn")
def _turns_over(r):
    r.moves.append(Move.TURN)
    return not r.start.stock and r.start.can_turn


# What they do.


@clause("turns up the last face-down card in column COUNT", "uncover")
def _turns_up_the_last(r, column):
    return _turns_up(r, 1, column)


@clause("turns up one of COUNT face-down cards in column COUNT", "uncover")
def _turns_up(r, count, column):
    if len(r.moves) > 1:
        r.reasons.add("lead-to-uncover")
        r.reasons.discard("uncover")
    counts = [len(position.face_down[column - 1]) for position in (r.start, r.now)]
    return counts == [count, count - 1] and hidden(r.now) == hidden(r.start) - 1


@clause("starts a line of COUNT moves", "long-way")
def _long_way(r, count):
    for move in r.hint.plan[1:]:
        r.play(move)
    return len(r.moves) == count


@clause("empties column COUNT for a King", "no-gain")
@clause("empties column COUNT", "column-for-king")
def _empties(r, column):
    return empties(r.start, r.moves[0], column)


@clause("frees the waste card beneath")
def _frees_the_waste(r):
    return r.now.waste == r.start.waste[:-1] and r.now.waste and r.start.rules.draw == 3


@clause("an Ace is no use in the columns", "safe-home")
def _ace(r):
    return r.card.rank == 1 and r.moves[-1].is_home


@clause("only an Ace could go on it, and Aces go straight home", "safe-home")
def _two(r):
    return r.card.rank == 2 and r.moves[-1].is_home


@clause("both KINDs are home, so no card can need CARD", "safe-home")
def _safe(r, kind, card):
    return card is r.card and kind[0].fits_on(card) and all(map(r.now.is_home, kind))


@clause("both KINDs have places already, so neither needs CARD", "not-needed")
def _not_needed(r, kind, card):
    return card is r.card and kind[0].fits_on(card) and all(has_a_place(r.now, c) for c in kind)


@clause("a KIND might need it")
def _concedes(r, kind):
    return wanted_by(r.start, r.moves[0].card, kind)


@clause(
    "keeps the foundations even, with both (?:red|black) suits within two ranks", "even-foundations"
)
def _even(r):
    others = [card for card in DECK if card.rank == r.card.rank - 2 and card.red != r.card.red]
    named = "black suits" if r.card.red else "red suits"
    return all(map(r.now.is_home, others)) and named in r.hint.text


@clause("is a step towards sending CARD home, off COUNT face-down cards?", "home-towards")
def _home_towards(r, target, count):
    same_suit_above = target.suit == r.card.suit and target.rank > r.card.rank
    return r.moves[-1].is_home and same_suit_above and covers(r.now, target) == count


_TOWARDS = ("build-towards", "fill-column", "column-for-king", "bring-back")


@clause("CARD, which covers COUNT face-down cards?, needs only a KIND to join CARD", *_TOWARDS)
@clause(
    "CARD, which covers COUNT face-down cards?, needs only a KIND and a KIND to join CARD",
    *_TOWARDS,
)
def _builds_towards(r, target, count, *rest):
    *links, card = rest
    run = [card, *(kind[0] for kind in links), target]
    to_come = all(
        any(not r.now.is_home(c) and not r.now.column_of(c) for c in kind) for kind in links
    )
    fits = all(run[n + 1].fits_on(run[n]) for n in range(len(run) - 1))
    return fits and to_come and is_bare(r.now, card) and covers(r.now, target) == count


@clause("CARD, which covers COUNT face-down cards?, needs a KIND", "leave-waste")
def _queen_needs(r, queen, count, kings):
    king = r.start.waste[-1]
    wrong_king = king.rank == 13 and king not in kings and queen.fits_on(kings[0])
    return wrong_king and covers(r.start, queen) == count


@clause("CARD could go home, but is more use here, holding CARD", "use-before-home")
def _used_before_home(r, holder, card):
    return Move.home(holder) in r.start.legal_moves() and card is r.moves[0].card


@clause("the place is spare, since the other KIND has one already", "spare-place")
def _twin_has_a_place(r, kind):
    return r.card in kind and all(has_a_place(r.now, card) for card in kind)


@clause("the place is spare, since CARD is still open for CARD", "spare-place")
def _twin_has_an_offer(r, holder, twin):
    return is_bare(r.now, holder) and twin.fits_on(holder) and r.card.fits_on(holder)


@clause("starts a new run, with room for a KIND", "fill-column", "column-for-king")
def _new_run(r, queens):
    return (r.card,) in r.now.face_up and queens[0].fits_on(r.card)


@clause("gets CARD out of the waste", "last-resort", "bring-back")
def _out_of_the_waste(r, card):
    return card in r.start.waste and not r.now.is_to_come(card)


@clause("is one more card home", "last-resort")
def _one_more_home(r):
    return r.now.cards_home > r.start.cards_home


@clause("frees CARD, but turns up nothing", "no-gain")
def _frees(r, card):
    return is_bare(r.now, card) and not is_bare(r.start, card) and _turns_up_nothing(r)


@clause("turns up nothing", "no-gain")
def _turns_up_nothing(r):
    return hidden(r.now) == hidden(r.start)


@clause("changes nothing", "no-gain")
def _changes_nothing(r):
    return set(r.now.face_up) == set(r.start.face_up)


@clause("makes a place for a KIND", "no-gain")
def _makes_a_place(r, kind):
    return is_bare(r.now, r.card) and kind[0].fits_on(r.card)


@clause("shows what comes next")
@clause("starts a new pass")
def _is_a_turn(r):
    return r.hint.move.is_turn


# Why now.


@clause("Be less choosy now")
@clause("But there is no hurry")
def _turns_up_nothing_yet(r):
    return _turns_up_nothing(r)


@clause("the stock has nothing more to show")
def _nothing_more(r):
    again = r.start.can_turn and r.start.play("d").play("d")
    return not again or (not r.start.stock and again.waste == r.start.waste)


@clause("there is no pass after this one")
def _last_pass(r):
    return r.start.pass_number == r.start.rules.passes


@clause("a whole pass has gone by with nothing played")
@clause("COUNT whole passes have gone by with nothing played")
def _idle(r, passes=1):
    just_ended = r.hint.move is None and not r.start.stock and not r.view.played_this_pass
    return passes == r.view.idle_passes + just_ended


@clause("this pass has brought nothing yet")
def _quiet(r):
    return not r.view.played_this_pass


@clause("this is pass COUNT already")
def _many_passes(r, number):
    return number == r.start.pass_number > 2


@clause("the columns hold (?:only )?COUNT face-down cards?")
def _few_left(r, count):
    return hidden(r.start) == count


@clause("this is pass COUNT of only COUNT")
def _few_passes(r, number, passes):
    return (number, passes) == (r.start.pass_number, r.start.rules.passes)


def _tops_next_pass(position):
    number, tops = position.pass_number + 1, set()
    while position.pass_number < number or position.stock:
        position = position.play("d")
        if position.pass_number == number:
            tops.update(position.waste[-1:])
    return tops


@clause("as the stock lies, CARD will be covered on the next pass")
def _will_be_covered(r, card):
    return card is r.start.waste[-1] and card not in _tops_next_pass(r.start)


@clause("at least half of the stock has been turned")
def _late(r):
    return len(r.start.waste) >= len(r.start.stock)


# What it costs.


@clause("[Bb]ringing CARD back")
def _brought_back(r, card):
    return any(move.card is card and move.column for move in r.moves)


@clause("Turning the waste over")
def _turned_over(r):
    return r.hint.move.is_turn and not r.start.stock


@clause("costs? up to COUNT points")
def _costs(r, points):
    r.cost = points
    return r.start.rules.scoring == "windows"


@clause(r"costs? \$COUNT")
def _costs_dollars(r, dollars):
    r.cost = dollars
    return r.start.rules.for_money


@clause("a pass costs up to COUNT points")
def _pass_costs(r, points):
    return points == points_lost(
        replace(r.start, stock=(), waste=r.start.waste + r.start.stock), [Move.TURN]
    )


# The moves passed over.


@clause("CARD could (?:go|fill) PLACE(?: instead)?")
def _could(r, card, place):
    return r.consider(card, place)


@clause("a KIND may need it to land on", "hold-back")
def _held_back(r, kind):
    return r.rival.is_home and wanted_by(r.start, r.rival.card, kind)


@clause("too, but a KIND may need one of the two to land on")
def _one_twin_held_back(r, kind):
    return r.hint.move.is_home and kind[0].fits_on(r.hint.move.card) and _held_back(r, kind)


@clause("uncovering comes first")
def _uncovering_first(r):
    return hidden(r.now) < hidden(r.start) and not covers(r.start, r.rival.card)


@clause("would only take up a place there")
def _only_takes_a_place(r):
    return r.hint.move.is_home and r.rival.card is r.hint.move.card


@clause("CARD would turn one up too")
def _would_uncover(r, card):
    r.rival = next(move for move in r.start.legal_moves() if move.card is card)
    return covers(r.start, card)


@clause("covers only COUNT face-down cards?")
def _covers_fewer(r, count):
    return covers(r.start, r.rival.card) == count < covers(r.start, r.card)


@clause("is about as good")
def _covers_as_many(r):
    return covers(r.start, r.rival.card) == covers(r.start, r.card)


@clause("CARD needs it to land on")
def _lands_on_the_rival(r, card):
    return (
        card is r.card and r.rival.is_home and r.moves[0].column == r.start.column_of(r.rival.card)
    )


@clause("can go onto CARD next")
def _goes_next(r, king):
    return r.move(r.now, r.rival.card, f"onto {king}") in r.now.legal_moves()


@clause("CARD also makes a place for CARD, which covers COUNT face-down cards?")
def _also_frees(r, king, queen, count):
    return is_bare(r.now, king) and queen.fits_on(king) and covers(r.start, queen) == count


@clause("CARD fits on CARD but frees nothing yet", "leave-waste")
def _frees_nothing(r, card, holder):
    from_waste = card is r.start.waste[-1] and r.consider(card, f"onto {holder}")
    after = r.start.play(r.rival)
    return from_waste and not any(c.fits_on(card) and covers(after, c) for c in DECK)


@clause("CARD frees nothing yet", "leave-waste")
def _king_frees_nothing(r, king):
    queens = [card for card in DECK if card.fits_on(king)]
    return king is r.start.waste[-1] and not any(covers(r.start, queen) for queen in queens)


@clause("it will come round again")
def _comes_round(r):
    names_any_cost = r.start.rules.scoring != "windows" or "points" in r.hint.text
    return names_any_cost and _later_pass(r) and r.rival.card in _tops_next_pass(r.start)


@clause("it can wait for a later pass")
def _later_pass(r):
    return not r.start.on_last_pass


@clause("Moving CARD PLACE would empty column COUNT")
def _would_empty(r, card, place, column):
    return r.consider(card, place) and empties(r.start, r.rival, column)


@clause("one is empty already", "no-king-ready")
def _has_a_gap(r):
    return () in r.start.face_up


@clause("no King is ready to fill it", "no-king-ready")
def _no_king(r):
    moves = r.start.play(r.rival).legal_moves()
    kings = [move.card for move in moves if move.column and move.card.rank == 13]
    return not any(covers(r.start, king) or king in r.start.waste for king in kings)


@clause("CARD has no place")
def _placeless(r, card):
    return card is r.start.waste[-1] and all(m.card is not card for m in r.start.legal_moves())


@clause("a card that went by had a place")
def _passed_a_card(r):
    position, fitted = r.start.play("d"), False
    while position.stock:
        position = position.play("d")
        fitted |= any(move.card in position.waste for move in position.legal_moves())
    return fitted and not r.start.stock


@clause("No move helps", "nothing-helps")
def _nothing_helps(r):
    from_table = [move for move in r.start.legal_moves() if move.card in r.start.waste]
    any_home = any(move.is_home for move in r.start.legal_moves())
    return not (from_table or any_home or can_uncover(r.start))


@clause("Undo, or try a new deal")
def _gives_up(r):
    return r.hint.move is None


@clause("Every card is home: you have won", "won")
def _won(r):
    return r.start.won
