import io
import json
import os
import re
import signal
import subprocess
import sys
import tomllib
from datetime import date
from pathlib import Path

import psutil
import pytest

from porch_widget import (
    Deal,
    Game,
    Rules,
    coach,
    extras,
    judge,
    read_deal,
    read_game,
    review,
    solve,
)
from porch_widget.classroom import read_class
from porch_widget.cli import main, output
from porch_widget.cli.workers import in_order
from porch_widget.dealer import daily_deal
from porch_widget.experiments import play
from porch_widget.formats import FORMATS, write_deal
from porch_widget.solver import COMPILED
from tests.browser.hosts import wait_until
from tests.support import random_game


@pytest.fixture
def porch(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder, and give its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def save(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def in_a_process(*arguments, **environment):
    code = "import sys; from porch_widget.cli import main; sys.exit(main())"
    return subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def test_the_version_says_which_kernel_runs(porch):
    assert ("(compiled kernel)" in porch("--version")[1]) == COMPILED
    assert (
        b"(uncompiled kernel)" in in_a_process("--version", PORCH_UNCOMPILED="1").communicate()[0]
    )


@pytest.mark.parametrize("name", FORMATS)
def test_show_converts_a_file_of_many_deals(porch, name):
    status, out, _ = porch("show", save("deals", "1\n2\n"), "--format", name)
    assert status == 0
    assert porch("show", "-", stdin=out)[1] == f"{Deal.numbered(1)}\n{Deal.numbered(2)}\n"


def test_a_deal_is_a_number_today_or_a_green_felt_game(porch):
    save("815", "7")
    assert read_deal(porch("show", 815)[1]) == Deal.numbered(815)
    assert read_deal(porch("show", "today")[1]) == daily_deal(date.today())
    assert porch("show", "greenfelt:815")[1].startswith("JD TD 8S")


def test_the_table_format_shows_only_what_a_player_sees(porch):
    assert porch("show", 815, "--format", "table")[1] == f"{Deal.numbered(815).position()}\n"


def test_solve_prints_json_with_a_line_that_wins(porch):
    status, out, err = porch("solve", 2, "--json", "--budget", "1e5")
    answer, game = json.loads(out), Game(Deal.numbered(2))
    for move in answer["moves"]:
        game.play(move)
    assert (status, err, answer["verdict"], game.won) == (0, "", "winnable", True)
    assert answer["nodes"] > 0 < answer["seconds"]


def test_solve_prints_the_line_in_words(porch):
    start = Deal.numbered(2).position()
    line = solve(start).moves
    heading, first, *_, last = porch("solve", 2)[1].splitlines()
    assert heading.startswith(f"Deal 2, Draw 1: winnable in {len(line)} moves")
    assert first.startswith(f"    1. {start.describe(line[0])}")
    assert last == f"{len(line):>5}. {line[-1].card} home"


def test_solve_obeys_the_rules_and_the_budget(porch):
    position = Deal.numbered(5).position(Rules(draw=3, passes=1))
    answer = json.loads(porch("solve", 5, "--draw", 3, "--passes", 1, "--json")[1])
    assert answer["nodes"] == solve(position).nodes
    assert "undecided" in porch("solve", 2, "--budget", 1)[1]


def test_solve_takes_a_game_under_way(porch):
    fields = json.loads(write_deal(Deal.numbered(2), "solvitaire"))
    fields["waste"] = [fields["stock"].pop()]
    game = read_game(json.dumps(fields))
    for move in json.loads(porch("solve", "-", "--json", stdin=json.dumps(fields))[1])["moves"]:
        game.play(move)
    assert game.won


def test_a_bad_deal_in_a_file_is_reported_and_the_rest_are_solved_in_order(porch):
    deals = save("deals.txt", f"1\n{str(Deal.numbered(2))[3:]}\n3\n4\n")
    runs = [porch("solve", deals, "--json", "--budget", 500, *jobs) for jobs in ([], ["--jobs"])]
    answers = [
        [json.loads(line) | {"seconds": 0} for line in out.splitlines()] for _, out, _ in runs
    ]
    assert answers[0] == answers[1]
    assert [answer["index"] for answer in answers[0]] == [1, 3, 4]
    assert runs[1][0] == 2
    assert runs[1][2].startswith("porch: deals.txt: line 2: 51 cards, not 52")


def test_a_record_gives_its_deal_and_its_rules_and_says_so(porch):
    record = random_game(5, Rules(draw=3), moves=9).record
    status, out, err = porch("solve", record, "--budget", 1)
    assert (status, out[:15], "this is a game record" in err) == (0, "Deal 5, Draw 3:", True)
    assert porch("solve", record, "--budget", 1, "--draw", 1)[1].startswith("Deal 5, Draw 1:")
    assert porch("show", save("game.txt", f"Ada: {record}"))[1] == f"{Deal.numbered(5)}\n"


def test_what_is_assumed_of_a_file_is_said_once(porch):
    cards = f"{Deal.numbered(1)}\n"
    assert porch("show", "-", stdin=cards * 3)[2].count("--from minimalklondike") == 1
    assert porch("show", "-", "--from", "cards", stdin=cards) == (0, cards, "")
    assert porch("show", "-", "--from", "minimalklondike", stdin=cards)[1] != cards
    status, out, err = porch("show", "-", stdin="1\ntry 12 next")
    assert (status, out, "line 2, 'try 12 next', is taken for a title" in err) == (0, cards, True)


def test_a_pattern_that_the_shell_left_alone_is_expanded(porch):
    for number in (1, 2):
        save(f"S[{number}].txt", random_game(number, moves=3).record)
    assert porch("show", "S[*.txt")[1] == f"{Deal.numbered(1)}\n{Deal.numbered(2)}\n"
    assert porch("review", "*.txt")[1].startswith("2 games from 2 students")


def test_closed_streams_give_no_traceback(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert [main([command, "-"]) for command in ("solve", "show", "review")] == [2, 2, 2]
    assert capsys.readouterr().err.count("standard input is closed") == 3
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
        assert main(["solve", "2", "--budget", "1"]) == 0


def test_results_are_saved_under_another_name_if_their_file_was_opened_meanwhile(tmp_path, capsys):
    held = tmp_path / "games.csv"
    held.touch()

    def write(path):
        if path == held:
            raise PermissionError(13, "Permission denied")
        path.write_bytes(b"rows")

    output.save(held, write)
    assert (tmp_path / "games (2).csv").read_bytes() == b"rows"
    assert "games (2).csv" in capsys.readouterr().err


def test_a_reviews_signs_are_plain_in_an_old_code_page():
    record = random_game(2, moves=4).record
    out, _ = in_a_process("review", record, PYTHONIOENCODING="ascii").communicate()
    assert out.count(b"\n") == str(review(read_game(record))).count("\n") + 1
    assert b"\\" not in out


STALLS_ON_DEAL_2 = """
from pathlib import Path
from porch_widget import Deal
def stalls(view):
    while view == Deal.numbered(2).position().view:
        pass
    if view == Deal.numbered(51).position().view:
        Path("reached").touch()
        while True:
            pass
"""


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_keeps_the_deals_after_an_endless_one_and_names_it(porch):
    # A shell's background job ignores Ctrl+C, and would pass that on to the command.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    options = ["--deals", "51", "--jobs", "2", "--csv", "games.csv", "--time-limit", "none"]
    with in_a_process("lab", save("mine.py", STALLS_ON_DEAL_2), *options) as process:
        try:
            wait_until(Path("reached").exists, "the last deal")
            # Python may have started a process of its own beside them, which stays idle.
            workers = [
                c for c in psutil.Process(process.pid).children() if "worker" in str(c.cmdline())
            ]
            wait_until(lambda: min(w.cpu_times().user for w in workers) > 2, "both to be stuck")
        finally:
            process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, err) == (130, b"")
    assert out.startswith(b"49 deals, Draw 1 (interrupted)")
    assert re.search(rb"stalls, on deal (2|51) at move 1, had taken", out)
    assert Path("games.csv").read_text(encoding="utf-8").count("porch1-") == 49
    assert not any(worker.is_running() for worker in workers)


def test_a_terminal_gets_a_progress_bar(porch, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = porch("solve", save("deals", "1\n2\n3"), "--budget", 1)
    assert "0/3" in err
    assert out.endswith("3 deals, Draw 1: 0 winnable, 0 lost, 3 undecided.\n")


def test_workers_read_only_a_bounded_way_ahead():
    tasks = iter(range(10**9))
    results = in_order(abs, tasks, jobs=2)
    assert [next(results) for _ in range(3)] == [0, 1, 2]
    results.close()
    assert next(tasks) < 1000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "absent.txt"], "no such file as 'absent.txt'"),
        (["show", "0"], "from 1 to 2147483647"),
        (["show", "."], "cannot read"),
        (["show", "-"], "standard input: there is no deal"),
        (["show", "1", "--format", "xml"], "invalid choice"),
        (["solve"], "required: DEAL"),
        (["solve", "1", "--draw", "2"], "--draw"),
        (["solve", "1", "--budget", "-3"], "whole number from 1 up"),
        (["solve", "1", "--jobs", "many"], "whole number from 1 up"),
        (["lab", "best"], "there are random, simple, hint, coach"),
        (["lab", "absent.py"], "cannot load absent.py"),
        (["lab", "json:nothing"], "no function called nothing"),
        (["lab", "simple", "--plot", "chart.doc"], "must end in .png"),
        (["lab", "simple", "--csv", "absent/games.csv"], "no folder absent"),
        (["review", "absent"], "cannot read 'absent'"),
        (["review", "."], "there are no records"),
        (["review", random_game(1).record[:30]], "cut short"),
        (["review", "form.csv", "--csv", "form.csv"], "would overwrite"),
        (["lab", "simple", "--deals", "absent.txt"], "nor is that a file"),
        (["--port", "9000", "serve"], "put the options after the command"),
        (["lab", "simple", "--time-limit", "0"], "seconds above 0"),
        (["show", "*.absent"], "no such file as '*.absent'"),
        (["shuffle"], "invalid choice"),
    ],
)
def test_bad_input_gives_status_2_and_one_line_with_the_cause(porch, arguments, cause):
    status, out, err = porch(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_the_lab_does_not_write_its_games_over_its_deals(porch):
    status, _, err = porch("lab", "simple", "--deals", save("deals.csv", "7"), "--csv", "deals.csv")
    assert status == 2
    assert "would overwrite" in err
    assert Path("deals.csv").read_text(encoding="utf-8") == "7"


def test_output_survives_a_locale_without_suit_symbols():
    process = in_a_process("show", "greenfelt:815", "--format", "table", PYTHONIOENCODING="ascii")
    assert b" JD  ##" in process.communicate()[0]


def test_a_reader_that_stops_early_causes_no_error(porch):
    with in_a_process("show", save("deals", "1\n" * 5000)) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_lab_plays_a_strategy_from_a_file_and_saves_the_results(porch):
    save("mine.py", "from random import choice\ndef timid(view):\n    return None\n")
    options = ["--deals", 3, "--jobs", 1, "--csv", "games.csv", "--plot", "chart.svg"]
    status, out, _ = porch("lab", "mine.py", "simple", *options)
    assert status == 0
    assert "simple against timid  1 to 0" in out
    assert f"simple: {play('simple', 2).record}" in out
    assert Path("games.csv").read_text(encoding="utf-8").count("porch1-") == 6
    assert "<svg" in Path("chart.svg").read_text(encoding="utf-8")


def test_lab_reports_a_faulty_strategy_with_status_1(porch):
    save("mine.py", "def good(view): pass\ndef bad(view):\n    return 1 / 0\n")
    assert "one of good, bad" in porch("lab", "mine.py")[2]
    status, out, _ = porch("lab", "mine.py:bad", "--deals", save("deals", "9"), "--jobs", 1)
    assert status == 1
    assert "on deal 9 at move 1, raised ZeroDivisionError: division by zero (in bad, line 3)" in out


@pytest.mark.parametrize(
    ("arguments", "package"),
    [([], "jupyterlab"), (["serve"], "voila"), (["lab", "hint"], "joblib")],
)
def test_a_missing_extra_gives_the_command_that_installs_it(porch, monkeypatch, arguments, package):
    monkeypatch.setattr(extras, "find_spec", lambda name: None if name == package else name)
    status, _, err = porch(*arguments)
    assert status == 2
    assert err.endswith(f" -m pip install {package}\n")


def test_the_extras_are_those_of_the_project():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    declared = project["project"]["optional-dependencies"]
    for extra, packages in extras.PACKAGES.items():
        assert sorted(packages) == sorted(line.partition(">=")[0] for line in declared[extra])


def test_review_prints_one_games_review_or_a_classs_summary(porch):
    ada, bo = random_game(2, moves=4), random_game(2, moves=2)
    expected = (0, f"{review(ada)}\n", "")
    assert porch("review", ada.record) == expected
    form = save("form.csv", f"Name;Record\nAda;{ada.record}\nBo;{bo.record}\nCy;oops\n")
    assert porch("review", form, "--open", "Ada") == expected
    status, out, _ = porch("review", form, "--csv", "class.csv", "--plot", "class.png")
    assert (status, out.splitlines()[0]) == (0, "2 games from 2 students, 0 won")
    assert "form.csv, row 4  Cy" in out
    assert Path("class.csv").is_file()
    assert Path("class.png").is_file()


def test_lab_saves_its_games_and_keeps_its_status_when_nobody_reads_its_output(porch):
    save("loud.py", "def loud(view):\n    print('x' * 20_000)\n    return 'nonsense'\n")
    options = ["--deals", "3", "--jobs", "1", "--csv", "games.csv"]
    with in_a_process("lab", "loud.py", *options, PYTHONUNBUFFERED="1") as process:
        process.stdout.close()
        assert (b"Traceback" in process.stderr.read(), process.wait()) == (False, 1)
    assert Path("games.csv").read_text(encoding="utf-8").count("porch1-") == 3


def test_lab_tells_of_a_records_other_rules_and_of_repeated_deals(porch):
    save("deals.txt", f"2\n{Game(Deal.numbered(2), Rules(draw=3)).record}")
    status, out, errors = porch("lab", "simple", "--deals", "deals.txt", "--jobs", 1)
    assert (status, "only 1 different deal" in out) == (0, True)
    assert "has games of Draw 3, but every deal is played as Draw 1" in errors


def test_review_splits_merges_and_renames_and_the_csv_keeps_that(porch, tmp_path):
    records = [random_game(seed, moves=5).record for seed in (2, 3, 4)]
    lines = "\n".join(map("{}: {}".format, ["Ada", "Ada", "Bo"], records))
    corrections = ["--split", "2", "Cy", "--merge", "Ada", "Bo", "--rename", "Ada", "Di", "--csv"]
    assert porch("review", "-", *corrections, str(tmp_path / "all.csv"), stdin=lines)[0] == 0
    assert [game.name for game in read_class(tmp_path / "all.csv")] == ["Di", "Cy", "Di"]
    status, _, said = porch("review", "-", "--merge", "Ada", "Zed", stdin=lines)
    assert (status, "no student called 'Zed'" in said) == (2, True)


class TestCoach:
    GAME = random_game(815, Rules(3), 12)

    def test_it_advises_on_a_printed_memory_as_on_its_game(self, porch, tmp_path):
        (tmp_path / "table.txt").write_text(str(self.GAME.memory), encoding="utf-16")
        status, out, _ = porch("coach", "table.txt")
        assert status == 0 and str(self.GAME.view) in out and coach(self.GAME).text in out

    def test_it_judges_a_move_on_the_seven_cards_of_a_new_deal(self, porch):
        game = Game(Deal.numbered(815), Rules(3))
        seven = [run[0].code for run in game.view.face_up]
        assert porch("coach", *seven, "--draw", 3, "--move", "d")[1] == f"{judge(game, 'd')}\n"

    @pytest.mark.parametrize(
        ("arguments", "cause"),
        [
            (["missing.txt"], "cannot read missing.txt"),
            (["7H 7H KD 2C 10H AS QD"], "7♥ is given twice"),
            (["-", "--draw", 1], "its own rules, Draw 3"),
            (["-", "--move", "KS-f"], "K♠"),
        ],
    )
    def test_bad_input_is_one_line_and_status_2(self, porch, arguments, cause):
        status, out, errors = porch("coach", *arguments, stdin=str(self.GAME.memory))
        assert (status, out, errors.count("\n")) == (2, "", 1) and cause in errors
