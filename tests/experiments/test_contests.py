import pickle
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from porch_widget import Deal, Rules
from porch_widget.cli import main
from porch_widget.experiments import compare, contest, contests, play, secret_deals, worker_process

KEY = "a long phrase for the tests"
SIMPLE = "from porch_widget.advice import simple_habits\n"
FILES = {
    "ada.py": f"{SIMPLE}def mine(view):\n    print('chatter')\n    return simple_habits(view)\n",
    "bo.py": "from porch_widget.experiments import with_memory\n"
    "def helper(): pass\n@with_memory\ndef strategy(memory):\n    memory.guess()\n",
    # It changes the library for whatever shares its process, and `ada` comes after it.
    "a meddler.py": "import porch_widget as p\np.View.legal_moves = list\ndef f(view): 1 / 0\n",
    "syntax.py": "def mine(view)\n",
    "exits.py": "import os\nos._exit(3)\n",
    "vague.py": "def one(view): pass\ndef two(view): pass\n",
    "quits.py": "def mine(view):\n    raise KeyboardInterrupt\n",
    "crashes.py": "import os\ndef mine(view):\n    os._exit(4)\n",
    "late.ipynb": "{}",
    "_shared.py": "",
}
CHEAT = """from porch_widget import Deal, solve
line = []
def strategy(view):
    for start in (Deal.numbered(number).position() for number in range(1, 5)):
        if start.view == view:
            line[:] = solve(start, shorten=False).moves
    return line.pop(0) if line else None
"""
SPY = """import os, pathlib, sys
def strategy(view):
    pathlib.Path(__file__).with_name("_seen").write_text(ascii([sys.orig_argv, os.environ]))
"""


def folder_of(place, files):
    (folder := Path(place, "entries")).mkdir()
    for name, source in files.items():
        (folder / name).write_text(source, encoding="utf-8")
    return folder


def test_a_key_gives_the_same_numberless_deals_for_ever():
    deals = secret_deals(KEY, 3)
    assert str(deals[0]).startswith("AH AS 5S 3C 4D QS JC 9S KC 7S")
    assert secret_deals(f" {KEY}\r\n", 2) == deals[:2]
    assert len({*deals, *secret_deals(KEY.title(), 3)}) == 6
    assert [deal.number for deal in deals] == [None] * 3


def test_secret_deals_put_a_card_anywhere_alike():
    ace = Deal.numbered(1).cards[0]
    counts = Counter(deal.cards.index(ace) for deal in secret_deals(KEY, 1040))
    chi_square = sum((counts[place] - 20) ** 2 / 20 for place in range(52))
    assert chi_square < 88, "which 51 degrees of freedom pass once in a thousand"


@pytest.mark.parametrize(("key", "count"), [(" ", 1), (1234, 1), (KEY, 0), (KEY, 10**9)])
def test_a_bad_key_or_count_is_refused(key, count):
    with pytest.raises(ValueError, match="key"):
        secret_deals(key, count)


def test_a_strategys_random_numbers_say_nothing_of_a_secret_deals_hidden_cards():
    (deal,) = secret_deals(KEY, 1)
    drawn = []
    for same_to_look_at in (deal, Deal((*deal.cards[:28], *deal.cards[:27:-1]))):
        play(lambda view: drawn.append(random.random()), same_to_look_at)
    assert drawn[0] == drawn[1]


def test_looking_deals_up_wins_only_when_their_numbers_were_asked_for(tmp_path):
    folder = folder_of(tmp_path, {"cheat.py": CHEAT})
    numbered = contest(folder, deals=range(1, 5), jobs=1, time_limit=60)
    assert (numbered["cheat"].wins > 0, numbered.key) == (True, None)
    secret = contest(folder, deals=4, jobs=1, time_limit=60)
    assert (secret["cheat"].wins, secret.deal_count, list(secret.faults())) == (0, 4, [])


def test_each_contest_has_a_new_key_which_no_entry_is_given(tmp_path, monkeypatch):
    sent, send = [], worker_process.send
    monkeypatch.setattr(
        worker_process, "send", lambda pipe, said: (sent.append(said), send(pipe, said))
    )
    folder, keys = folder_of(tmp_path, {"spy.py": SPY}), []
    for _ in range(2):
        random.seed(1)
        board = contest(folder, jobs=1, time_limit=60)
        keys.append(board.key)
    given = pickle.dumps(sent) + (folder / "_seen").read_bytes()
    assert str(secret_deals(board.key)[-1]).encode() in given
    assert b"PYTHONPATH" in given
    assert board.key.encode() not in given
    assert (keys[0] != keys[1], len(bytes.fromhex(board.key))) == (True, 16)


def test_the_commands_contest_is_secret_and_can_be_repeated_as_it_says(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    folder_of(".", {"ada.py": FILES["ada.py"]})
    command = ["lab", "entries", "--jobs", "1", "--time-limit", "60", "--csv"]
    assert main([*command, "first.csv", "--deals", "2"]) == 0
    advice = r"look them up: (\w+)\n.*same command with (--key-file FILE)"
    key, options = re.search(advice, capsys.readouterr().out, re.DOTALL).groups()
    assert main([*command, "slip.csv", "--key-file", key]) == 2
    assert "Save that key in a file" in capsys.readouterr().err and not Path(key).exists()
    Path("FILE").write_text(key, encoding="utf-8")
    assert main([*command, "second.csv", "--deals", "2", *options.split()]) == 0
    assert key not in capsys.readouterr().out
    assert Path("first.csv").read_bytes() == Path("second.csv").read_bytes()
    Path("numbers.txt").write_text("1\n2\n", encoding="utf-8")
    assert main([*command, "third.csv", "--deals", "numbers.txt"]) == 0
    assert "look up a numbered deal" in capsys.readouterr().out


def test_broken_files_spoil_nothing_else(tmp_path, capfd):
    deals = [*secret_deals(KEY, 3), Deal(Deal.numbered(2).cards)]
    board = contest(folder_of(tmp_path, FILES), deals=deals, jobs=1, time_limit=60)
    alone = compare("simple", deals=deals, jobs=1, time_limit=None)
    assert board["ada"].wins == alone["simple"].wins > 0
    assert all(board.record("ada", deal) == alone.record("simple", deal) for deal in deals)
    assert (board.names, board.interrupted) == (("ada", "a meddler", "bo", "quits"), False)
    assert {fault.strategy for fault in board.faults()} == {"a meddler", "quits"}
    assert list(board.unranked) == ["crashes", "exits", "syntax", "vague"]
    causes = ["first 3 games", "exit status 3", "syntax.py, line 1", "one of one, two"]
    assert all(map(str.__contains__, board.unranked.values(), causes))
    page = repr(board)
    assert [line.split()[0] for line in page.splitlines()[2:6]] == ["1", "2", "2", "2"]
    assert ("late.ipynb" in page, "_shared" in page, "look up" in page) == (True, False, False)
    assert "chatter" not in capfd.readouterr().out


@pytest.mark.slow
def test_files_that_hang_are_withdrawn(tmp_path, monkeypatch):
    monkeypatch.setattr(contests, "SECONDS_TO_LOAD", 5)
    files = {"loads.py": "while True: pass", "thinks.py": "def f(view):\n    while True: pass"}
    board = contest(folder_of(tmp_path, files), "simple", deals=50, jobs=2, time_limit=2)
    assert (board.names, board.deal_count) == (("simple",), 50)
    assert board.unranked["loads"] == "was still loading after 5 s."
    assert "time limit of 2 s" in board.unranked["thinks"]


def test_an_interrupt_ranks_those_who_had_finished(tmp_path):
    def impatient(view):
        raise KeyboardInterrupt

    board = contest(folder_of(tmp_path, {"ada.py": ""}), "simple", impatient, deals=[1, 2], jobs=1)
    assert (board.names, list(board.unranked)) == (("simple",), ["impatient", "ada"])
    assert (board.interrupted, "look up a numbered deal" in repr(board)) == (True, True)


def test_a_contest_that_cannot_be_held_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no folder"):
        contest(tmp_path / "nowhere")
    with pytest.raises(ValueError, match=r"no \.py file"):
        contest(tmp_path)
    with pytest.raises(ValueError, match="needs a time limit"):
        contest(folder_of(tmp_path, {"ada.py": ""}), time_limit=None)
    for count in (0, True, 10**6):
        with pytest.raises(ValueError, match="1 to 100,000 secret deals"):
            contest(tmp_path / "entries", deals=count)


def test_the_command_makes_a_key_and_then_keeps_to_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    folder_of(".", {"ada.py": FILES["ada.py"]})
    options = ["--key-file", "key.txt", "--deals", "2", "--draw", "3", "--jobs", "1", "--csv"]
    assert main(["lab", "entries", *options, "first.csv"]) == 0
    out, err = capsys.readouterr()
    assert ("lead over the next" in out, "wrote a new key to key.txt" in err) == (True, True)
    key = Path("key.txt").read_text(encoding="utf-8")
    Path("key.txt").write_text(key, encoding="utf-16")
    assert main(["lab", "simple", *options, "second.csv"]) == 0
    record = play("simple", secret_deals(key, 2)[1], Rules(draw=3)).record
    assert all(record in Path(name).read_text("utf-8") for name in ("first.csv", "second.csv"))
    assert main(["lab", "simple", *options, "key.txt"]) == 2
    assert "would overwrite key.txt" in capsys.readouterr().err
