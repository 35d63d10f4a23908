"""What the site changes in JupyterLite's files, so that they work on any host and after an update.

Scripts and styles go in a folder that is named after their contents. The pages name no file but
`start.js`, so it does not matter how old a copy of them a cache holds.
"""

import json
import re
from pathlib import Path

from .archives import digest
from .sources import Files

_SCRIPTS = Path(__file__).parent / "static" / "notebooks"
_VERSIONED = ("build/", "extensions/", "config-utils.js")
_ADDRESS = {"name": "porch-address", "load": "address.js", "extension": "./extension"}
_REPLACED_BY_ADDRESS = "@jupyterlite/application-extension:opener"
# A host may serve a page as `lab`, `lab/` or `lab/index.html`, so no relative address will do.
_START = rb"""<script type="module">
const folder = location.pathname.replace(/\/?(index\.html)?$/, "/");
import(`${folder}%bstart.js?${Date.now()}`);
</script>"""
# Its kernels know which widgets they have, but are never passed the question.
_KERNEL_SWITCH = rb',(\w+)\.header\.msg_type\)\{(?=case"kernel_info_request")'
_COMM_INFO = rb"""\g<0>case "comm_info_request": this._sendMessage({
  channel: "shell",
  header: { ...\1.header, msg_id: `${\1.header.msg_id}-reply`, msg_type: "comm_info_reply" },
  parent_header: \1.header,
  metadata: {},
  content: await this.commInfoRequest(\1.content),
}); break;"""


def patched(built: Files) -> Files:
    """What JupyterLite's own build wrote, as the site holds it."""
    files = dict(built)
    _replace(files, "build/", _KERNEL_SWITCH, _COMM_INFO)
    for page, root in {"index.html": b"", "lab/index.html": b"../"}.items():
        start = (_START % root).replace(b"\\", rb"\\")
        _replace(files, page, rb"<script[^>]*>[^<]*config-utils\.js[^<]*</script>", start)
    for link in (rb'rel="manifest"', rb'id="jupyter-lite-main"[^>]*/build/lab/bundle\.js'):
        _replace(files, "lab/index.html", rb"<link %b[^>]*>" % link, b"")
    files["extensions/porch-address/address.js"] = (_SCRIPTS / "address.js").read_bytes()

    versioned = {name: files.pop(name) for name in list(files) if name.startswith(_VERSIONED)}
    app = f"app-{digest(versioned)}"
    files["start.js"] = f'const APP = "{app}";\n'.encode() + (_SCRIPTS / "start.js").read_bytes()
    moved = {f"{app}/{name}": data for name, data in versioned.items()}
    return moved | files | _settings(files, app)


def _replace(files: Files, within: str, pattern: bytes, replacement: bytes) -> None:
    """In each file whose name starts with `within`."""
    found = [name for name in files if name.startswith(within) and re.search(pattern, files[name])]
    if not found:
        raise OSError(
            f"This version of JupyterLite cannot be used, as its {within} has changed. "
            "Install jupyterlite-core 0.8.8."
        )
    for name in found:
        files[name] = re.sub(pattern, replacement, files[name])


def _settings(files: Files, app: str) -> Files:
    paths = rb'"\./(build|extensions)\b'
    shared = json.loads(re.sub(paths, rf'"./{app}/\1'.encode(), files["jupyter-lite.json"]))
    lab = json.loads(files["lab/jupyter-lite.json"])
    settings = shared["jupyter-config-data"]
    for key, folder in {"settingsUrl": "schemas", "themesUrl": "themes"}.items():
        lab["jupyter-config-data"].pop(key, None)
        settings[key] = f"./{app}/build/{folder}"
    settings["federated_extensions"].append(_ADDRESS)
    settings.setdefault("disabledExtensions", []).append(_REPLACED_BY_ADDRESS)
    both = {"jupyter-lite.json": shared, "lab/jupyter-lite.json": lab}
    return {name: json.dumps(one, indent=1).encode() for name, one in both.items()}
