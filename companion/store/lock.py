"""One table per data folder."""

import sqlite3
from contextlib import suppress
from pathlib import Path


class DataLock:
    """SQLite's file lock works on every system, and dies with the process however that ends."""

    def __init__(self, data: Path) -> None:
        self._path = data / "lock"
        self._held: sqlite3.Connection | None = None

    def acquire(self) -> bool:
        """False if another process has the folder. One that can't be written is nobody's."""
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._held = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
            self._held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.release()
            return error.sqlite_errorcode != sqlite3.SQLITE_BUSY
        return True

    def release(self) -> None:
        if self._held:
            self._held.close()
            self._held = None
