import pytest
from playwright.sync_api import expect

from tests.site_folder import built_site

from ..lab import EXPECT_MS
from .people import PATIENCE_MS


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=PATIENCE_MS)
    yield
    expect.set_options(timeout=EXPECT_MS)


@pytest.fixture
def site(tmp_path_factory):
    """Writing it also fills the cache, from which `porch class` then starts quickly."""
    return built_site(tmp_path_factory)
