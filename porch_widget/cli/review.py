"""Review one game, or sum up a class's."""

import argparse

from ..klondike import Unreadable
from ..klondike.record_reader import has_record
from .inputs import expanded, standard_input
from .options import chart_file, new_file, refuse_to_overwrite
from .output import save

_CORRECTIONS = {
    "split": (("N", "NAME"), "give the hand-in that holds game N to another student"),
    "merge": (("NAME", "OTHER"), "count all of OTHER's work as NAME's"),
    "rename": (("NAME", "NEW"), "call a student by another name"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "records",
        nargs="+",
        metavar="RECORD",
        help="a game record, a file, folder or zip of them, or a form's export "
        "(- for standard input)",
    )
    parser.add_argument("--open", metavar="NAME|N", help="review this one game of a class in full")
    parser.add_argument("--csv", type=new_file, metavar="FILE", help="save a row for each game")
    parser.add_argument(
        "--plot",
        type=chart_file,
        metavar="FILE",
        help="save the chart of mistakes: .png, .svg or .pdf",
    )
    parser.add_argument(
        "--names-from",
        action="append",
        default=[],
        metavar="COLUMN",
        help="a column's heading or letter (repeat it to join several), file or folder",
    )
    for option, (names, words) in _CORRECTIONS.items():
        parser.add_argument(
            f"--{option}", nargs=2, action="append", default=[], metavar=names, help=words
        )
    parser.add_argument("--encoding", help="of files that are not Unicode, such as cp1251")


def run(arguments: argparse.Namespace) -> int:
    from ..classroom import read_class
    from ..classroom.reading.files import LARGEST_ARCHIVE

    records = expanded(arguments.records)
    refuse_to_overwrite(arguments.csv, records)
    sources = [
        standard_input().read(LARGEST_ARCHIVE + 1) if given == "-" else given for given in records
    ]
    results = read_class(*sources, names_from=arguments.names_from, encoding=arguments.encoding)
    if not (results.games or results.works):
        causes = [
            row.cause
            if len(records) == 1 and has_record(records[0])
            else f"{row.place}: {row.cause}"
            for row in results.bad_rows
        ]
        if len(causes) > 1:
            print(results)
        raise Unreadable(causes[0] if causes else "there are no records")
    # Numbers are those of the table as it was first printed, and a split would change them.
    splits = [(results[int(n)] if n.isdecimal() else n, name) for n, name in arguments.split]
    for which, name in splits:
        results.split(which, name)
    for names in arguments.merge:
        results.merge(*names)
    for names in arguments.rename:
        results.rename(*names)
    save(arguments.csv, results.to_csv)
    save(arguments.plot, lambda path: results.plot().savefig(path, dpi=200))
    if arguments.open:
        print(results[int(arguments.open) if arguments.open.isdecimal() else arguments.open].review)
    elif len(results) == 1 and not (results.bad_rows or results.works):
        print(results[1].review)
    else:
        print(results)
    return 0
