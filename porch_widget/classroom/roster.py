"""Who is who: the student to whom each thing that came in belongs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from ..klondike import Game, Rules
from ..text import ENGLISH, facts, language, listed, tr, tr_plural, with_aside
from .assignment import AssignedTask, Assignment
from .combining import latest_of
from .names import told_apart
from .work import Try, Work


@dataclass(frozen=True, eq=False)
class Piece:
    """One thing that came in: a hand-in, a live student's work, or a single game."""

    work: Work
    place: str
    owner: str = ""
    """The student's name, where that is settled: by the teacher, or by a live class."""
    sender: str = ""
    """A fuller form of its name that a form or a chat gave, which may tell namesakes apart."""

    @classmethod
    def of_game(cls, name: str, game: Game, place: str) -> "Piece":
        """A single game stands as work of its own, from no browser."""
        record = game.record
        start = sha256(record.split("-")[1].encode()).hexdigest()[:4]
        # The name is an id, so it reads as English. A title still says it in any language.
        with language(ENGLISH):
            number = game.deal and game.deal.number
            # Translators: in place of a deal's number. {code} is a few letters that tell it apart.
            deal = str(number) if number else tr("unnumbered {code}", code=start)
            if game.rules != Rules():
                deal = with_aside(deal, game.rules.words)
        task = AssignedTask("deal", deal)
        work = Work(Assignment("", (task,), game.rules), "", name, tries={task: (Try(1, record),)})
        return cls(work, place)

    @property
    def is_single(self) -> bool:
        return not self.work.student

    @property
    def records(self) -> list[str]:
        return [one.record for tries in self.work.tries.values() for one in tries if one.begun]

    @cached_property
    def key(self) -> str:
        """The same wherever the piece is read from."""
        work = self.work
        facts = work.student, work.assignment.id, work.revision, work.name.casefold(), work.results
        return sha256(repr(facts).encode()).hexdigest()[:16]


Roster = dict[str, list[Piece]]
"""Each student's pieces, in the order in which they came."""


def roster_of(pieces: Sequence[Piece], corrections: Mapping[str, str]) -> Roster:
    """`corrections` are the teacher's: a student's name, by a piece's key."""
    shown: dict[str, str] = {}
    names: dict[Piece, str] = {}
    for piece in pieces:
        if owner := corrections.get(piece.key) or piece.owner:
            names[piece] = shown.setdefault(owner.casefold(), owner)
    settled, groups = dict(names), _by_browser(pieces)
    typed = [group[0].work.name for group in groups]
    shared = _shared(groups, typed, settled)
    fuller = [next((one.sender for one in group if one.sender), "") for group in groups]
    wanted = [
        full if full and name.casefold() in shared else name
        for name, full in zip(typed, fuller, strict=True)
    ]
    shared = _shared(groups, wanted, settled)
    for group, name in zip(groups, wanted, strict=True):
        known = [piece for piece in group if piece in settled]
        # A name is one student's from week to week, unless two are known to have it.
        if name.casefold() in shared and not group[0].is_single:
            name = told_apart(name, shown)
        for piece in group:
            beside = [one for one in known if one.work.assignment == piece.work.assignment]
            own = settled.get(piece) or (settled[(beside or known)[-1]] if known else name)
            names[piece] = shown.setdefault(own.casefold(), own)
    roster: Roster = {}
    for piece in pieces:
        roster.setdefault(names[piece], []).append(piece)
    return roster


def corrections_with(roster: Roster, moved: Iterable[Piece], name: str) -> dict[str, str]:
    """Corrections that give these pieces to `name`, and leave everyone else as they are."""
    corrections = {piece.key: student for student, pieces in roster.items() for piece in pieces}
    return corrections | {piece.key: name for piece in moved}


def notes_on(roster: Roster, corrections: Mapping[str, str]) -> Iterator[str]:
    """What was decided for the teacher, and what to do if that is wrong."""
    if again := [name for name, pieces in roster.items() if _handed_in_again(pieces)]:
        yield tr_plural(
            "{count} student handed in again, and the latest counts: {names}.",
            "{count} students handed in again, and the latest counts: {names}.",
            len(again),
            names=facts(*again),
        )
    sharing: dict[str, dict[str, None]] = defaultdict(dict)
    guessed, numbered = set[str](), dict[str, None]()
    for name, pieces in roster.items():
        for piece in pieces:
            for browser in piece.work.browsers.keys() - {""}:
                sharing[browser][name] = None
            if not (piece.owner or piece.key in corrections):
                guessed.add(name)
                if name.casefold().startswith(f"{piece.work.name} (".casefold()):
                    numbered[name] = None
    for names in dict.fromkeys(map(tuple, sharing.values())):
        if len(names) > 1 and guessed.intersection(names):
            yield tr(
                "{names} handed in work that is partly the same: one went on from "
                "the other's, at a shared computer or from a borrowed line. If they are one "
                "student, merge them.",
                names=listed(names),
            )
    if numbered:
        yield tr(
            "Some work came under a name that another student has: {names}. "
            "Merge any that are one student, at another computer or in another week.",
            names=facts(*numbered),
        )


def _shared(groups: list[list[Piece]], names: list[str], settled: Mapping[Piece, str]) -> set[str]:
    """In folded case, the names under which two students have work on one assignment."""
    students: dict[tuple[str, Assignment], set[object]] = defaultdict(set)
    for group, name in zip(groups, names, strict=True):
        student = next((settled[piece] for piece in group if piece in settled), group[0])
        for piece in group:
            for called in {name, settled.get(piece, name)} if not piece.is_single else ():
                students[called.casefold(), piece.work.assignment].add(student)
    return {name for (name, _), those in students.items() if len(those) > 1}


def _by_browser(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Those of one name that go on from one another. Another name may be another child."""
    leaders: dict[tuple[str, str], tuple[str, str]] = {}

    def leader(seat: tuple[str, str]) -> tuple[str, str]:
        while leaders.setdefault(seat, seat) != seat:
            seat = leaders[seat]
        return seat

    seats = {one: [(one.work.name.casefold(), s) for s in one.work.browsers] for one in pieces}
    for first, *others in seats.values():
        for other in others:
            leaders[leader(other)] = leader(first)
    groups = defaultdict(list)
    for piece, (first, *_) in seats.items():
        groups[leader(first)].append(piece)
    return list(groups.values())


def _handed_in_again(pieces: list[Piece]) -> bool:
    lines = defaultdict(list)
    for piece in pieces:
        if piece.place and not piece.is_single:
            lines[piece.work.assignment].append(piece.work)
    return any(len(latest_of(works)) < len(works) for works in lines.values())
