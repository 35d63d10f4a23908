import gc
import threading
import time
import tracemalloc
import weakref

import ipywidgets
import psutil
import pytest

from porch_widget import Table


def use_and_close(count):
    tables = []
    for number in range(count):
        table = Table() if number % 2 else Table(deal=815 + number)
        table.observe(lambda _: None, "move_count")
        table.play("d")
        if number % 10 < 2:
            revision = table._stage._order.revision
            request = {"sender": "view", "number": 1, "revision": revision}
            table._stage.receive({**request, "type": "coach" if number % 2 else "peek"})
        table.close()
        tables.append(weakref.ref(table))
    return tables


def held():
    deadline = time.monotonic() + 20
    while any(one.name == "porch-runner" for one in threading.enumerate()):
        assert time.monotonic() < deadline, "a search outlived its table"
        time.sleep(0.01)
    gc.collect()
    widgets = sum(isinstance(one, ipywidgets.Widget) for one in gc.get_objects())
    return threading.active_count(), len(psutil.Process().open_files()), widgets


@pytest.mark.slow
def test_200_closed_tables_leave_no_thread_file_widget_or_memory():
    use_and_close(10)
    before = held()
    tracemalloc.start()
    try:
        tables = use_and_close(200)
        after = held()
        assert not any(table() for table in tables)
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert all(now <= then for now, then in zip(after, before, strict=True)), (before, after)
    assert kept < 1_000_000
