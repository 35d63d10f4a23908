import pytest

from ..commands import Visitor, porch_serve


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("serve")


@pytest.fixture(scope="package")
def url(folder):
    with porch_serve(folder) as address:
        yield address


@pytest.fixture
def visit(browser):
    """Makes visitors, and holds each to an internet that is not needed and a page with no error."""
    visitors = []

    def make(**options):
        visitors.append(Visitor(browser, **options))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.leave()
    assert not [address for visitor in visitors for address in visitor.elsewhere]
    assert not [error for visitor in visitors for error in visitor.errors if ours(error)]


def ours(error):
    return "blob:" in error or "/porch/" in error
