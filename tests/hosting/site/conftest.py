import pytest

from porch_widget.cli import main
from tests.site_folder import built_site


@pytest.fixture
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture
def refusal(capsys):
    def refused(*arguments):
        capsys.readouterr()
        assert main(["site", *map(str, arguments)]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refused
