"""The Python packages of JupyterLite's kernel, as wheels, with the list that Pyodide reads.

They are packed from what is installed here, so that a widget's Python matches its script.
"""

import hashlib
from collections.abc import Iterator
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .archives import read_files, zipped
from .cache import cached
from .downloads import by_pip
from .sources import Files, installed_files, package_files

PACKAGE = "porch-widget"
_OUR_NEEDS = (
    "anywidget",
    "charset-normalizer",
    "cloudpickle",
    "joblib",
    "latex2mathml",
    "openpyxl",
    "platformdirs",
    "segno",
    "striprtf",
    "tqdm",
)
_ONLY_SCRIPTS = {"jupyterlab-widgets", "widgetsnbextension"}
_BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "os_name": "posix",
    "python_version": "3.14",
    "python_full_version": "3.14.0",
    "extra": "",
}
# The kernel needs a newer one than Python 3.11 can install.
_MICROPIP = "0.11.1"
_MICROPIP_SHA256 = "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3"


class Wheel(NamedTuple):
    name: str
    version: str
    data: bytes
    needs: list[str]

    @property
    def file_name(self) -> str:
        return f"{self.name.replace('-', '_')}-{self.version}-py3-none-any.whl"

    def as_listed(self) -> dict[str, object]:
        return {
            "name": self.name,
            "version": self.version,
            "file_name": self.file_name,
            "sha256": hashlib.sha256(self.data).hexdigest(),
            "depends": self.needs,
            "imports": [],
            "install_dir": "site",
            "package_type": "package",
        }


def all_wheels() -> Iterator[Wheel]:
    micropip = cached("micropip", _MICROPIP, _fetch_micropip)
    yield Wheel("micropip", _MICROPIP, _only_file(micropip), [])
    yield _our_wheel()
    wanted, packed = list(_OUR_NEEDS), set()
    while wanted:
        if (name := wanted.pop()) not in packed:
            packed.add(name)
            version, needs = metadata.version(name), _needs_of(name)
            folder = cached(f"wheel-{name}", version, partial(_pack, name))
            yield Wheel(name, version, _only_file(folder), needs)
            wanted += needs


def _our_wheel() -> Wheel:
    version = metadata.version(PACKAGE)
    about: Files = {
        "METADATA": f"Metadata-Version: 2.1\nName: {PACKAGE}\nVersion: {version}\n".encode(),
        "WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": b"",
    }
    files = {f"porch_widget-{version}.dist-info/{name}": data for name, data in about.items()}
    return Wheel(PACKAGE, version, zipped(package_files() | files), list(_OUR_NEEDS))


def _needs_of(project: str) -> list[str]:
    needs = map(Requirement, metadata.requires(project) or ())
    names = {
        str(canonicalize_name(need.name))
        for need in needs
        if need.marker is None or need.marker.evaluate(_BROWSER)
    }
    return sorted(names - _ONLY_SCRIPTS)


def _pack(project: str, folder: Path) -> None:
    (folder / "wheel").write_bytes(zipped(installed_files(project)))


def _only_file(folder: Path) -> bytes:
    (data,) = read_files(folder).values()
    return data


def _fetch_micropip(folder: Path) -> None:
    try:
        by_pip(f"micropip=={_MICROPIP}", folder, "--python-version=3.14")
    except OSError as error:
        raise OSError(f"The notebooks need a network once, to fetch micropip. {error}") from None
    if hashlib.sha256(_only_file(folder)).hexdigest() != _MICROPIP_SHA256:
        raise OSError("The micropip that pip fetched does not have the expected checksum.")
