import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_package_is_listed_for_the_build():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "porch_widget").rglob("*.py")}
    packages = {".".join(folder.parts) for folder in folders} | {"porch_widget.tutorials"}
    assert set(settings["tool"]["setuptools"]["packages"]) == packages
