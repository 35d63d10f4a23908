"""Stands in for another kernel: `python -m tests.storage.kernel JOB FOLDER`."""

import os
import sys
from importlib import import_module
from itertools import count
from pathlib import Path

from porch_widget.storage import Store
from porch_widget.storage.disk import Disk
from tests.storage.tries import begun, keep, notices, shown, won

NOBODY = 65534


def move(store):
    saved = begun(moves=0)
    for moves in count(1):
        saved.game.play("d")
        keep(store, saved)
        os.write(sys.stdout.fileno(), b"%d\n" % moves)


def win(store):
    for _ in range(25):
        keep(store, won())


def fill(store):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    keep(store, begun(moves=0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    win(store)
    print(*notices(store))
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def resume(store):
    if os.geteuid() == 0:  # Permissions do not bind root.
        # Python 3.15 imports this on first use, from a folder that may then be closed to us.
        import_module("glob")
        os.setuid(NOBODY)
    for _ in range(2):
        saved = shown(store)
        print(saved.game.move_count)
        saved.game.play("d")
        keep(store, saved)


if __name__ == "__main__":
    job, folder = sys.argv[1:]
    print("ready", flush=True)
    input()
    with Store(Disk(Path(folder))) as store:
        {"move": move, "win": win, "fill": fill, "resume": resume}[job](store)
    print(*notices(store))
