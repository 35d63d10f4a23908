from contextlib import closing

import pytest

from porch_widget.storage import Store
from porch_widget.storage.backend import InMemory
from tests.storage.places import Chromium, Folder, Profile


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with closing(Chromium(tmp_path_factory.mktemp("page"))) as running:
        yield running


@pytest.fixture
def browser(chromium):
    return Profile(chromium)


@pytest.fixture
def disk(tmp_path):
    return Folder(tmp_path / "Zoë's #1 100% data")


@pytest.fixture(params=["disk", "browser"])
def place(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["memory", "disk", "browser"])
def store(request):
    if request.param == "memory":
        return Store(InMemory())
    return request.getfixturevalue(request.param).open()
