"""Which language the person at this computer reads."""

import locale
import os
import re
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_config_dir

from ...text import ENGLISH
from ...text.languages import best_language

_SETTING = "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
# The file is JSON with comments.
_LOCALE = re.compile(r"""^[^/\n]*\blocale["']?\s*:\s*["']([\w-]+)""", re.MULTILINE)
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def readers_language() -> str:
    """The one chosen in JupyterLab, or else the system's."""
    return best_language([*_chosen_in_jupyterlab(), *_of_the_system()]) or ENGLISH


def _chosen_in_jupyterlab() -> list[str]:
    usual = Path(jupyter_config_dir(), "lab", "user-settings")
    path = Path(os.environ.get("JUPYTERLAB_SETTINGS_DIR") or usual, _SETTING)
    try:
        return _LOCALE.findall(path.read_text(encoding="utf-8", errors="replace"))
    except OSError:
        return []


def _of_the_system() -> list[str]:
    if names := next(filter(None, map(os.environ.get, _VARIABLES)), None):
        return [re.split("[.@]", name)[0] for name in names.split(":")]
    if sys.platform == "win32":
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
