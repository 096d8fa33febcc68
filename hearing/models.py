"""Which model listens, where it is kept, and whether it is whole. Imports nothing heavy."""

import json
import os
import zlib
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from hearing.terms import EXTRA

NAME, REVISION, MEGABYTES = "whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb", 290
FORM = 1  # raise it when model/ prepares something else, and each computer prepares its model afresh
FOLDER_VARIABLE = "MIA_MODEL_FOLDER"
INSTALL = "Hearing is not installed. In the project's folder, run: .venv/bin/pip install '.[hearing]'"


def place(folder: Path | None = None) -> Path:
    """Where the model lies once prepared: in the folder that the user names, or else in the user's cache."""
    named = folder or os.environ.get(FOLDER_VARIABLE)
    within = Path(named).expanduser() if named else user_cache_path("mia-models", appauthor=False)
    return within.absolute() / f"{NAME}-prepared-{FORM}"


def installed() -> bool:
    return all(find_spec(name) for name in EXTRA)


def seal(place: Path) -> None:
    (place / "checksums.json").write_text(json.dumps({file.name: _checksum(file) for file in list(place.iterdir())}))


def is_whole(place: Path) -> bool:
    """A damaged model would still run, and mishear."""
    try:
        checksums = json.loads((place / "checksums.json").read_bytes())
        return bool(checksums) and all(_checksum(place / name) == checksums[name] for name in checksums)
    except (OSError, ValueError, TypeError):
        return False


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
