"""Start a folder with the files of a published site that its open pages may still ask for.

`porch site` on that folder then keeps them, as it does where the last site is still on the disk.
"""

import argparse
import json
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import quote

from porch_widget.hosting.site.sources import write_files
from porch_widget.hosting.site.updates import MANIFEST, VERSIONED

_SECONDS_OF_SILENCE = 60


def fetch_published(address: str, folder: Path) -> None:
    def fetched(name: str) -> bytes | None:
        try:
            url = f"{address.rstrip('/')}/{quote(name)}"
            with urllib.request.urlopen(url, timeout=_SECONDS_OF_SILENCE) as answer:
                return answer.read()
        except urllib.error.HTTPError as error:
            if error.code == 404:
                return None
            raise

    if not (published := fetched(MANIFEST)):
        return
    # Lessons and notebooks are left behind, since the repository says which there are.
    manifest = json.loads(published) | {"lessons": []}
    for part in ("files", "kept"):
        names = [name for name in manifest[part] if VERSIONED.match(name) and ".." not in name]
        files = {name: data for name in names if (data := fetched(name)) is not None}
        write_files(folder, files)
        manifest[part] = list(files)
    write_files(folder, {MANIFEST: json.dumps(manifest).encode()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address")
    parser.add_argument("folder", type=Path)
    fetch_published(**vars(parser.parse_args()))
