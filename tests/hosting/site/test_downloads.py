"""Getting Pyodide and running it, on a computer that has only Python.

The makers' release is played by a server of our own, with the files of their npm package.
"""

import io
import os
import re
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

from porch_widget.cli import main
from porch_widget.hosting.site import downloads, javascript, runtime
from porch_widget.hosting.site.archives import read_files
from tests.site_folder import Files, file_server

NAME = runtime.RELEASE.rpartition("/")[2]


def packed(files):
    whole = io.BytesIO()
    with tarfile.open(fileobj=whole, mode="w:bz2", compresslevel=1) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"pyodide/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return whole.getvalue()


@pytest.fixture(scope="module")
def pyodide():
    return read_files(runtime.find_pyodide())


@pytest.fixture(scope="module")
def archive(pyodide):
    return packed(pyodide)


class Release(Files):
    """Sends a visitor on to where the file is, as GitHub does."""

    def send_head(self):
        if not self.path.startswith("/releases/"):
            return super().send_head()
        self.send_response(302)
        self.send_header("Location", f"/{NAME}")
        return self.end_headers()


@pytest.fixture
def released(tmp_path, monkeypatch, archive):
    """The file that the release gives. The cache is empty, and there is no Node."""
    (folder := tmp_path / "release").mkdir()
    (folder / NAME).write_bytes(archive)
    monkeypatch.setenv("PORCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with file_server(folder, Release) as address:
        monkeypatch.setattr(runtime, "RELEASE", f"{address}/releases/{NAME}")
        yield folder / NAME


def test_the_release_is_fetched_once_with_progress(released, pyodide):
    steps = []
    assert read_files(runtime.find_pyodide(announce=steps.append)) == pyodide
    size = released.stat().st_size / 1e6
    assert steps == [f"Downloading: {done} of {size:.1f} MB" for done in range(int(size) + 1)]
    released.unlink()
    assert read_files(runtime.find_pyodide()) == pyodide


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "The download failed: File not found"),
        (lambda file: file.write_bytes(file.read_bytes()[:500_000]), "is damaged"),
        (lambda file: file.write_text("<p>Blocked by your school"), "is not an archive"),
        (lambda file: file.write_bytes(packed({"README": b""})), "it has no pyodide.mjs"),
        (lambda file: file.write_bytes(packed(dict.fromkeys(runtime.FILES, b"1"))), "checksum"),
    ],
)
def test_a_bad_download_is_refused_and_not_kept(released, tmp_path, refusal, spoil, cause):
    spoil(released)
    assert re.search(f"{cause}.*pyodide-core.*--pyodide", refusal(tmp_path / "site"))
    assert not list(tmp_path.glob("cache/pyodide/*"))
    assert not (tmp_path / "site").exists()


def test_a_download_with_no_end_is_given_up(released, tmp_path, refusal, monkeypatch):
    monkeypatch.setattr(downloads, "_MOST_MEGABYTES", 2)
    assert "past 2 MB" in refusal(tmp_path / "site")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
def test_what_npm_fetched_is_checked_too_and_the_release_comes_next(released, tmp_path, pyodide):
    (wrong := tmp_path / "wrong.tgz").write_bytes(packed(dict.fromkeys(runtime.FILES, b"1")))
    npm = Path(tmp_path, "npm")
    npm.write_text(f"#!/bin/sh\n{shutil.which('cp', path=os.defpath)} '{wrong}' .\n")
    npm.chmod(0o755)
    away = released.rename(tmp_path / NAME)
    with pytest.raises(OSError, match=r"in wrong\.tgz has not the checksum.*download failed"):
        runtime.find_pyodide()
    away.rename(released)
    assert read_files(runtime.find_pyodide()) == pyodide


def test_an_archive_that_was_saved_by_hand_is_taken(released, tmp_path, pyodide):
    assert read_files(runtime.find_pyodide(released.rename(tmp_path / "saved (1)"))) == pyodide


def test_a_named_pyodide_must_be_whole_and_fit_the_kernels(tmp_path, refusal):
    named = tmp_path / "download" / "pyodide"
    named.mkdir(parents=True)
    assert "it has no pyodide.mjs" in refusal(tmp_path / "site", "--pyodide", named)
    for name in runtime.FILES:
        (named / name).write_text('{"info": {"abi_version": "2025_0", "python": "3.13.2"}}')
    assert "for Python 3.13.2" in refusal(tmp_path / "site", "--pyodide", named.parent)
    assert "is not an archive" in refusal(tmp_path / "site", "--pyodide", named / "pyodide.mjs")


@pytest.mark.slow
def test_with_no_node_the_site_is_the_same_byte_for_byte(site, released, tmp_path, capsys):
    assert main(["site", str(tmp_path / "site")]) == 0
    printed = capsys.readouterr()
    assert ("Fetching Deno" in printed.out, printed.err) == (True, "")
    assert read_files(tmp_path / "site") == read_files(site)


def test_with_no_deno_either_the_site_is_written_as_source(released, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert main(["site", str(tmp_path / "site")]) == 0
    assert re.search(f"start slowly.*pip failed.*{javascript._DENO}", capsys.readouterr().err)
    assert (tmp_path / "site" / "index.html").exists()
