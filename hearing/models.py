"""Which model this computer gets, where it is kept, and whether it is whole. Imports nothing heavy."""

import json
import os
import platform
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from hearing.terms import EXTRA, HearingError

FOLDER_VARIABLE, MODEL_VARIABLE = "MIA_MODEL_FOLDER", "MIA_MODEL"
FORM = 1  # raise it when model/ prepares something else, and each computer prepares its model afresh
SLOW = 4  # a processor this many times slower than a PC's is a board's
INSTALL = "Hearing is not installed. In the project's folder, run: .venv/bin/pip install '.[hearing]'"


class Model(NamedTuple):
    name: str
    revision: str
    megabytes: int  # to fetch

    def place(self, folder: Path | None) -> Path:
        """Where it lies once prepared."""
        named = folder or os.environ.get(FOLDER_VARIABLE)
        within = Path(named).expanduser() if named else user_cache_path("mia-models", appauthor=False)
        return within.absolute() / f"{self.name}-prepared-{FORM}"


BASE = Model("whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb", 290)
SMALL = Model("whisper-small", "973afd24965f72e36ca33b3055d56a652f456b4d", 970)


def chosen(slow: float = 1) -> Model:
    """The larger model, except on a board such as a Raspberry Pi."""
    if name := os.environ.get(MODEL_VARIABLE):
        for model in BASE, SMALL:
            if model.name == name:
                return model
        raise HearingError(f"{MODEL_VARIABLE} must be {BASE.name} or {SMALL.name}.")
    board = sys.platform == "linux" and platform.machine() == "aarch64"
    return BASE if board or slow >= SLOW else SMALL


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
