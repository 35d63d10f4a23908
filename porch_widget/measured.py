"""The package's files of measurements, which `python -m scripts.measurements` renews."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any


class Measured:
    """One such file: JSON, with a line for each entry, so that a diff shows which has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _entries(self) -> dict[str, Any]:
        return dict(json.loads(self.path.read_bytes()))

    def __getitem__(self, key: str) -> Any:
        return self._entries[key]

    def __setitem__(self, key: str, value: object) -> None:
        entries = {**json.loads(self.path.read_bytes()), key: value}
        lines = [f'"{at}":{json.dumps(entries[at], separators=(",", ":"))}' for at in entries]
        text = "{\n" + ",\n".join(sorted(lines)) + "\n}\n"
        self.path.write_text(text, encoding="utf-8", newline="\n")
        vars(self).pop("_entries", None)
