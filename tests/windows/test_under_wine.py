"""What only Windows does, tried with its own Python under Wine. Wine is not Windows itself."""

import sys
from contextlib import contextmanager

import pytest

from porch_widget import Deal
from tests.support import random_game

from .wine import Wine

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Wine is set up only on Linux"),
]

# Less, below, those that need a browser or git, and those that start many kernels.
STORAGE = [f"tests/storage/test_{name}.py" for name in ("disk", "every_store", "upgrade")]
PORCH = ["-c", "import sys; from porch_widget.cli import main; sys.exit(main())"]
# Excel lets others read the file that it has open, and not write it.
HOLD_AS_EXCEL_DOES = """
import _winapi, sys
_winapi.CreateFile(sys.argv[1], _winapi.GENERIC_READ, 1, 0, _winapi.OPEN_EXISTING, 0, 0)
print(flush=True)
sys.stdin.read()
"""
# A Linux pipe that Wine passes on does not fail as one of Windows' own does.
READ_ONE_LINE = """
import subprocess, sys
porch = subprocess.Popen([sys.executable, *sys.argv[1:]], stdout=-1, stderr=-1)
porch.stdout.readline()
porch.stdout.close()
print(porch.stderr.read(), porch.wait())
"""
MANY_CORES = """
import concurrent.futures as futures, os
from porch_widget.cli.workers import in_order
os.cpu_count = lambda: 128
class Pool(futures.ThreadPoolExecutor):
    def __init__(self, count, *others):
        futures.process.ProcessPoolExecutor(count).shutdown()
        print(count)
        super().__init__(1)
futures.ProcessPoolExecutor
futures.ProcessPoolExecutor = Pool
print(sum(in_order(abs, range(200), -1)))
"""


@pytest.fixture(scope="module")
def wine():
    return Wine()


@contextmanager
def held_open(wine, path):
    with wine.start("-c", HOLD_AS_EXCEL_DOES, path.name, cwd=path.parent) as excel:
        assert excel.stdout.readline()
        yield
        excel.communicate()


def test_piped_output_has_no_escapes(wine):
    out, _ = wine.python(*PORCH, "review", random_game(2, moves=4).record)
    assert b"deal 2" in out.lower()
    assert b"\\u" not in out


def test_a_closed_pipe_is_no_error(wine, tmp_path):
    (tmp_path / "deals.txt").write_text("1\n" * 5000, encoding="utf-8")
    out, _ = wine.python("-c", READ_ONE_LINE, *PORCH, "show", "deals.txt", cwd=tmp_path)
    assert out.split() == [b"b''", b"0"]


def test_a_pattern_is_expanded(wine, tmp_path):
    for number in (1, 2):
        (tmp_path / f"{number}.TXT").write_text(str(number), encoding="utf-8")
    out, _ = wine.python(*PORCH, "show", "*.txt", cwd=tmp_path)
    assert out.decode().splitlines() == [str(Deal.numbered(1)), str(Deal.numbered(2))]


def test_a_file_that_excel_holds_is_refused_before_the_run(wine, tmp_path):
    (held := tmp_path / "games.csv").write_bytes(b"yesterday's")
    with held_open(wine, held):
        arguments = ["lab", "coach", "--deals", "1e6", "--csv", held.name]
        _, err = wine.python(*PORCH, *arguments, cwd=tmp_path, status=2)
    assert b"If it is open in Excel, close it" in err
    assert held.read_bytes() == b"yesterday's"


def test_no_more_workers_are_asked_for_than_windows_allows(wine):
    assert wine.python("-c", MANY_CORES)[0].split() == [b"61", b"19900"]


@pytest.mark.parametrize(
    "chosen",
    [
        ["tests/cli", "tests/formats", "tests/solver/test_loading.py"],
        ["tests/classroom/test_names.py", "-k", "file or document"],
        ["tests/experiments/test_lab.py", "-k", "exit-2 or loop-1 or printed"],
        [*STORAGE, "-k", "not (browser or first_release or a_kill or eight_kernels)"],
    ],
    ids=lambda chosen: chosen[0].split("/")[1],
)
def test_the_tests_of_files_and_processes_pass(wine, chosen):
    wine.python("-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", *chosen)
