"""Clean environments outside the checkout, on machines that lack a tool or two."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NODE = ("node", "nodejs", "npm", "npx", "corepack")
COMPILERS = ("cc", "gcc", "clang", "c89", "c99", "tcc")


def run(*command, cwd=None, env=None, status=0):
    """What a command printed, on either stream."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout[-20_000:]
    return done.stdout


def uv(*arguments, **options):
    return run(sys.executable, "-m", "uv", *arguments, **options)


def conda_forge(package, prefix, platform=None):
    """Install a program in `prefix`, for this system or for another."""
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    assert installer, f"This test needs micromamba, mamba or conda, to install {package} with."
    options = [
        "--override-channels",
        "-c",
        "conda-forge",
        *["--platform", platform] * bool(platform),
    ]
    run(installer, "create", "-qy", "-p", prefix, *options, package)


def from_conda_forge(package, folder):
    """Install a program in `folder`, and return the folder of its executables."""
    conda_forge(package, folder / "conda-forge")
    return folder / "conda-forge" / "bin"


def copy_of_the_project(folder):
    """The project's files as they now stand, with nothing that was built here."""
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


class Environment:
    """A new virtual environment, whose PATH has this machine's programs less those `without`."""

    def __init__(self, folder, python=sys.executable, without=NODE):
        self.folder = folder
        self.programs = folder / "venv" / "bin"
        self.python = self.programs / "python"
        uv("venv", "--python", python, folder / "venv")
        path = os.pathsep.join(map(str, [self.programs, _system_programs(folder, without)]))
        self.variables = {"PATH": path, "PYTHONPATH": ""}

    def install(self, *requirements):
        environment = {**os.environ, **self.variables}
        uv("pip", "install", "--python", self.python, *requirements, env=environment)
        return self

    def run(self, program, *arguments, cwd=None, status=0):
        environment = {**os.environ, **self.variables}
        command = [self.programs / program, *arguments]
        return run(*command, cwd=cwd or self.folder, env=environment, status=status)


def _system_programs(folder, without):
    links = folder / "system"
    links.mkdir()
    # Less the folders of this Python, whose own `porch` must not be found.
    for place in set(os.get_exec_path()) - {str(Path(sys.executable).parent)}:
        for program in Path(place).glob("*"):
            # A compiler also goes by names like x86_64-linux-gnu-gcc-12.
            hidden = set(program.name.split("-")) & set(without)
            if not hidden and (first := shutil.which(program.name)):
                link = links / program.name
                if not link.is_symlink():
                    link.symlink_to(first)
    return links
