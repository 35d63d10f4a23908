"""Running the other programs that writing a site takes."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

_LONGEST_CAUSE = 200


def run_program(
    name: str,
    command: list[str],
    *,
    seconds: float | None = None,
    folder: Path | None = None,
    settings: Mapping[str, str] = {},
    cause_line: int = -1,
) -> None:
    """An `OSError` says why it failed, in the words of that line of its errors."""
    environment = {**os.environ, **settings}
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise OSError(f"{name} took too long.") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        said = lines[cause_line][:_LONGEST_CAUSE] if lines else f"status {done.returncode}"
        raise OSError(f"{name} failed: {said.rstrip('.')}.")
