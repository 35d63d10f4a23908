import pytest

from tests.hosting.classroom.room import SET, Room


@pytest.fixture
def room(tmp_path):
    opened = Room(tmp_path / "class.sqlite3")
    opened.live_class.set_work(SET.query)
    yield opened
    opened.class_file.close()
