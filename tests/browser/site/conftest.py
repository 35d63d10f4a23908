import pytest

from tests.site_folder import built_site, file_server

from ..commands import Visitor


@pytest.fixture(scope="package")
def url(tmp_path_factory):
    """The site, in a subfolder of a plain file server."""
    site = built_site(tmp_path_factory)
    with file_server(site.parent) as address:
        yield f"{address}/{site.name}"


@pytest.fixture
def visitor(browser):
    """Held to an internet that is not needed, and to pages with no error."""
    with Visitor(browser, reduced_motion="reduce") as visitor:
        yield visitor
    assert (visitor.elsewhere, visitor.errors) == ([], [])
