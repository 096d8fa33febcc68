"""How far play had got. SQLite drops the rest of a damaged write-ahead log without a word; this tells."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.store.tables import verified, with_checksum

FILE_NAME = "games.mark"


class Mark(NamedTuple):
    """The latest seq, and the revision of the kept values, that were written to the database."""

    seq: int = 0
    revision: int = 0
    played: int = 0  # the latest seq that was shown, which is higher while the disk is full

    @classmethod
    def read(cls, data: Path) -> "Mark":
        """Zeros, if it is missing or garbled."""
        with suppress(OSError), (data / FILE_NAME).open("rb") as file:
            return cls(*map(int, verified(file.read(len(cls()._text()))).split()))
        return cls()

    def write(self, data: Path) -> None:
        """After each move. In place, which needs no room, and not synced: a mark that lags only tells less."""
        with suppress(OSError), os.fdopen(os.open(data / FILE_NAME, os.O_WRONLY | os.O_CREAT, 0o600), "wb", 0) as file:
            file.write(self._text())

    def _text(self) -> bytes:
        return with_checksum(b"%020d %020d %020d" % self)
