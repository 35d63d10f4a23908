"""The report on the Class page, which js/classroom/report.ts calls. Nothing is stored."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...classroom.assessments import Assessment, help_in_words, result_of
from ...classroom.common_mistakes import CommonMistake
from ...classroom.reading.collection import Collection, collect
from ...classroom.reading.files import File
from ...classroom.report import ClassReport, title_of
from ...classroom.results import ClassResults
from ...classroom.roster import Piece
from ...classroom.student_codes import code_in
from ...classroom.students import Student
from ...classroom.term import Term, in_brief, term_title
from ...classroom.work import checked_name, read_work
from ...klondike import HelpUsed
from ...klondike.pictures import cards_html, picture_html
from ...klondike.record_reader import read_record
from ...solver.steps import Steps
from ...text import facts, labelled, tr, tr_plural, with_aside
from ...widgets.review import Review
from .json_values import Json

_TERM, _SINGLE_GAMES = "term", "games"


class Pile:
    """What a teacher has dropped and pasted, and the report on it that is showing."""

    def __init__(self) -> None:
        self.files: list[File] = []
        self.read: tuple[list[File], Collection] = [], Collection()
        self.results = ClassResults(Collection())
        self.corrections: dict[str, str] = {}
        """The teacher's corrections. A live class keeps those of its own students."""
        self.live: set[str] = set()
        """The keys of the pieces that are its students'."""
        self.computers: dict[str, str] = {}
        """Words for each of its browsers."""
        self.shown: ClassReport | Term | None = None
        self.review: Review | None = None
        self.assessments: dict[str, Assessment] = {}


_pile = Pile()


def add_file(name: str, data: bytes) -> None:
    if File(name, data) not in _pile.files:
        _pile.files.append(File(name, data))


def forget_files() -> None:
    _pile.files.clear()
    _pile.corrections.clear()


def gather(pasted: str, works: list[str], people: Json) -> None:
    """Work out who is who. `works` and `people` are a live class's, as its server gives them."""
    sources = [*_pile.files, *[File("", pasted.encode(errors="replace"))] * bool(pasted.strip())]
    if sources != _pile.read[0]:
        _pile.read = sources, collect(sources)
    found, live = _pile.read[1], [Piece(work, "", work.name) for work in map(read_work, works)]
    names = {browser: one["name"] for one in people["students"] for browser in one["browsers"]}
    _pile.computers = {
        browser: tr("computer {number}, as {name}", number=number, name=one["joinedAs"][browser])
        for one in people["students"]
        for number, browser in enumerate(one["browsers"], 1)
    }
    holders = {(one.work.assignment, one.work.student): one.owner for one in live}
    pieces, removed, _pile.live = live[:], 0, {piece.key for piece in live}
    for piece in found.pieces:
        # A student whose network failed may paste a later line than the board has.
        browser = piece.work.student
        if owner := holders.get((piece.work.assignment, browser)) or names.get(browser):
            pieces.append(replace(piece, owner=owner))
            _pile.live.add(piece.key)
        elif browser in people["removed"]:
            removed += 1
        else:
            pieces.append(piece)
    notes = [
        tr(
            "{name} did some work under another name: {names}.",
            name=one["name"],
            names=facts(*one["formerly"]),
        )
        for one in people["students"]
        if one["formerly"]
    ]
    if removed:
        notes.append(
            tr_plural(
                "Left out, as you removed the student: {count} line.",
                "Left out, as you removed the student: {count} lines.",
                removed,
            )
        )
    found = replace(found, pieces=pieces, notes=[*found.notes, *notes])
    _pile.results = ClassResults(found, _pile.corrections, _pile.assessments)


def report(which: str, heard: Callable[[Json], object]) -> Steps[Json | None]:
    """`heard` is given the rows at once, and then the progress. None if a later call takes over."""
    results = _pile.results
    groups = {one.id if one else _SINGLE_GAMES: (one, own) for one, own in results.groups.items()}
    choices: dict[str, str] = {
        key: with_aside(title_of(one), len(own)) for key, (one, own) in groups.items()
    }
    assignments = [key for key in groups if key != _SINGLE_GAMES]
    choices |= {_TERM: term_title()} if len(assignments) > 1 else {}
    if which not in choices:
        which = max(groups, key=lambda key: len(groups[key][1]), default="")
    frame = {
        "choices": list(choices.items()),
        "showing": which,
        "badRows": [row._asdict() for row in results.bad_rows],
        "notes": [*results.on_names(), *results.notes],
    }
    if not which:
        _pile.shown = None
        return {**frame, "report": None}
    keys = assignments if which == _TERM else [which]
    reports = [ClassReport(*groups[key], _pile.assessments) for key in keys]
    _pile.shown = shown = Term(reports, _pile.assessments) if which == _TERM else reports[0]
    heard({**frame, "report": _as_json(shown)})
    told = 0.0
    for _ in shown.assess_steps():
        if shown.progress != told:
            heard({"progress": (told := shown.progress)})
        yield None
        if _pile.shown is not shown:
            return None
    return {**frame, "report": _as_json(shown)}


def sheet() -> Steps[tuple[str, str]]:
    """The title of the report that is showing, and the text of its CSV file, once it is whole."""
    shown = _pile.shown
    assert shown
    yield from shown.assess_steps()
    with TemporaryDirectory() as folder:
        shown.to_csv(path := Path(folder, "sheet.csv"))
        return shown.title, path.read_bytes().decode()


def about(name: str) -> Json:
    """What the teacher needs in order to look up, rename, merge or split a student."""
    roster = _pile.results.roster
    pieces = roster.get(name, [])
    lines = [one.work for one in pieces if not one.is_single and one.key not in _pile.live]
    return {
        "others": sorted(roster.keys() - {name}, key=str.casefold),
        "codes": [
            # Translators: a student's code, and the title of the work that it opens.
            tr("{code} for {assignment}", code=code, assignment=title_of(assignment))
            for code, assignment in dict.fromkeys((code_in(w), w.assignment) for w in lines)
        ],
        "parts": [
            {
                "key": piece.key,
                "live": not piece.place and f"{piece.work.assignment.id}:{piece.work.student}",
                "words": _in_words(piece),
            }
            for piece in pieces
            if piece.place or any(piece.work.results)
        ],
    }


def give(student: str, keys: list[str] | None, name: str) -> None:
    """Give these parts of a student's work, or all of it, to the student of this name."""
    results = _pile.results
    pieces = [one for one in results.roster.get(student, []) if keys is None or one.key in keys]
    results.give(pieces, checked_name(name))
    _pile.corrections = {
        key: owner for key, owner in results.corrections.items() if key not in _pile.live
    }


def _in_words(piece: Piece) -> str:
    work = piece.work
    begun = [task for task, one in zip(work.assignment.tasks, work.results, strict=True) if one]
    games = [result_of(read_record(record)) for record in piece.records]
    title = work.assignment.title_of(begun[0]) if piece.is_single else title_of(work.assignment)
    tasks = None if piece.is_single else tr_plural("{count} task", "{count} tasks", len(begun))
    if piece.place:
        source: str = facts(piece.sender or work.name, piece.place)
    else:
        source = _pile.computers.get(work.student) or tr("an earlier computer")
    return with_aside(labelled(title, facts(tasks, *games)), source)


def open_review(record: str) -> Review:
    close_review()
    _pile.review = Review(record, save=False)
    return _pile.review


def close_review() -> None:
    if _pile.review:
        _pile.review.close()
    _pile.review = None


def _as_json(shown: ClassReport | Term) -> Json:
    if isinstance(shown, Term):
        names = sorted(shown.students, key=lambda name: -len(shown.in_need(name)))
        students, common_mistakes = [_in_term(name, shown) for name in names], []
    else:
        students, common_mistakes = list(map(_student, shown.students)), shown.common_mistakes
    return {
        "title": shown.title,
        "summary": shown.summary,
        "students": students,
        "tables": [table._asdict() for table in shown.tables()],
        "commonMistakes": list(map(_common_mistake, common_mistakes)),
    }


def _in_term(name: str, term: Term) -> Json:
    in_need, own = term.in_need(name), term.students[name]
    tasks = [
        {"title": report.title, "state": _state_of(one), "words": in_brief(one), "games": []}
        for report, one in zip(term.reports, own, strict=True)
        if one
    ]
    return {
        "name": name,
        "needsHelp": bool(own[-1] and own[-1].needs_help),
        "reasons": [tr("May have needed help with: {assignments}.", assignments=facts(*in_need))]
        * bool(in_need),
        "tasks": tasks,
    }


def _state_of(student: Student) -> str:
    if all(mark.state == "done" for mark in student.marks.values()):
        return "done"
    return "tried" if student.needs_help else "open"


def _student(student: Student) -> Json:
    tasks = [
        {
            "title": student.work.assignment.title_of(task),
            "state": mark.state,
            "words": mark.words,
            "games": [
                {
                    "number": played.number,
                    "record": played.record,
                    "won": played.game.won,
                    "result": result_of(played.game),
                    "help": help_in_words(played.game.help_used),
                    "helped": played.game.help_used != HelpUsed(),
                }
                for played in student.games_of(task)
            ],
        }
        for task, mark in student.marks.items()
    ]
    return {
        "last": student.last_game and student.last_game.record,
        "name": student.name,
        "needsHelp": student.needs_help,
        "reasons": student.reasons,
        "tasks": tasks,
    }


def _common_mistake(mistake: CommonMistake) -> Json:
    caption = tr("The waste, and then the stock in the order of turning")
    stock = cards_html(mistake.stock, caption=caption) if mistake.stock else ""
    return {
        "title": mistake.title,
        "summary": tr_plural(
            "{count} of the {total} who came here went wrong.",
            "{count} of the {total} who came here went wrong.",
            mistake.erred,
            total=mistake.reached,
        ),
        "picture": picture_html(mistake.view) + stock,
        "plays": [play._asdict() for play in mistake.plays],
        "advice": mistake.advice,
    }
