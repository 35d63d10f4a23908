"""The Python of the report on the Class page, which js/desk/report.ts calls. Nothing is stored."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from ...classroom.collection import Collection, Upload, collect
from ...classroom.pitfalls import Pitfall
from ...classroom.report import ClassReport, reports_on
from ...classroom.students import Student
from ...classroom.studies import Study, help_in_words, result_of
from ...classroom.work import Work, read_work
from ...experiments.sheets import write_csv
from ...klondike import HelpUsed
from ...klondike.pictures import cards_html, picture_html
from ...scenes.snapshot import Json
from ...solver.steps import Steps
from ...widgets.review import Review


class Pile:
    """What a teacher has dropped and pasted, and the report on it that is showing."""

    def __init__(self) -> None:
        self.files: list[Upload] = []
        self.report: ClassReport | None = None
        self.review: Review | None = None
        self.studies: dict[str, Study] = {}


_pile = Pile()


def add_file(name: str, data: bytes) -> None:
    if Upload(name, data) not in _pile.files:
        _pile.files.append(Upload(name, data))


def forget_files() -> None:
    _pile.files.clear()


def report(
    pasted: str, live: list[str], which: int, heard: Callable[[Json], object]
) -> Steps[Json | None]:
    """`heard` is given the rows at once, and then the progress. None if a later call takes over."""
    text = [Upload("", pasted.encode(errors="replace"))] * bool(pasted.strip())
    found = collect([*_pile.files, *text])
    reports = reports_on(_merged(list(map(read_work, live)), found), found.games, _pile.studies)
    _pile.report = shown = reports[min(which, len(reports) - 1)] if reports else None
    frame = {
        "titles": [f"{one.title} ({len(one.students)})" for one in reports],
        "badRows": [row._asdict() for row in found.bad_rows],
        "notes": found.notes,
    }
    if shown is None:
        return {**frame, "report": None}
    heard({**frame, "report": _as_json(shown)})
    told = 0.0
    for _ in shown.study_steps():
        if shown.progress != told:
            heard({"progress": (told := shown.progress)})
        yield None
        if _pile.report is not shown:
            return None
    return {**frame, "report": _as_json(shown)}


def sheet() -> str:
    """The report that is showing, as the text of a CSV file."""
    assert _pile.report
    with TemporaryDirectory() as folder:
        write_csv(path := Path(folder, "sheet.csv"), *_pile.report.sheet())
        return path.read_bytes().decode()


def open_review(record: str) -> Review:
    close_review()
    _pile.review = Review(record)
    return _pile.review


def close_review() -> None:
    if _pile.review:
        _pile.review.close()
    _pile.review = None


def _merged(live: list[Work], found: Collection) -> list[Work]:
    """A student whose network failed may paste a later line than the board has."""
    both = Collection()
    for work in (*live, *(work for work, _ in found.works.values())):
        both.add_work(work, "")
    return [work for work, _ in both.works.values()]


def _as_json(report: ClassReport) -> Json:
    return {
        "title": report.title,
        "summary": report.summary,
        "studied": report.studied,
        "students": list(map(_student, report.students)),
        "tables": [table._asdict() for table in report.tables()],
        "pitfalls": list(map(_pitfall, report.pitfalls)),
    }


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
        "id": student.work.student,
        "name": student.name,
        "needsHelp": student.needs_help,
        "reasons": student.reasons,
        "tasks": tasks,
    }


def _pitfall(pitfall: Pitfall) -> Json:
    caption = "The waste, and then the stock in the order of turning"
    stock = cards_html(pitfall.stock, caption=caption) if pitfall.stock else ""
    return {
        "title": pitfall.title,
        "summary": f"{pitfall.erred} of the {pitfall.reached} who came here went wrong.",
        "picture": picture_html(pitfall.view) + stock,
        "plays": [play._asdict() for play in pitfall.plays],
        "advice": pitfall.advice,
    }
