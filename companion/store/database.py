"""A database file: its schema, opening it, and setting it aside. The backup is a file of the same kind."""

import itertools
import logging
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from companion.errors import BadInput

log = logging.getLogger(__name__)

# The schema version is the number of these that have run. Add to the end; never change one that was released.
MIGRATIONS = (
    """
    CREATE TABLE rows (
        seq INTEGER PRIMARY KEY, game INTEGER NOT NULL, parent INTEGER, back TEXT,
        command TEXT NOT NULL, state TEXT NOT NULL
    );
    CREATE TABLE games (game INTEGER PRIMARY KEY, head INTEGER NOT NULL, started INTEGER NOT NULL, summary TEXT);
    CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    "",  # rows have a new shape. Older ones stay as they are, and format1.py upgrades them as they are read.
)
HIGHEST_VERSION = 255  # a higher one is garbage in the file's header, not a later release
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)  # the last, when SQLite's message quotes a garbled schema
BUSY_SECONDS = 0.2
SMALLEST_FILE = 512  # bytes: one page of the smallest size

_NOT_THE_FILES_FAULT = {
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_OK),
}
_SUFFIXES = ("-wal", "-shm", "-journal", "")  # the file itself last: a log left behind would be applied to the next one


def is_damage(error: Exception) -> bool:
    """Rather than a disk that is full or read-only."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK) & 0xFF
    return isinstance(error, UnicodeDecodeError) or code not in _NOT_THE_FILES_FAULT


def is_sound(path: Path) -> bool:
    """Reads every page, so its time grows with the games stored."""
    try:
        with closing(Database(path.parent, path.name).connect_to_read()) as db:
            return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except FAILURES as error:
        return not is_damage(error)


class Database:
    """One SQLite file of the data folder, with the files that SQLite keeps beside it. It holds no connection."""

    def __init__(self, data: Path, name: str = "games.sqlite3") -> None:
        self.path = data.absolute() / name

    def size(self, suffix: str = "") -> int:
        with suppress(OSError):
            return self._beside(suffix).stat().st_size
        return 0

    def identity(self) -> list[int]:
        """Changes when the file or its write-ahead log is deleted or replaced."""
        found = []
        for suffix in ("", "-wal"):
            with suppress(OSError):
                found.append(self._beside(suffix).stat().st_ino)
        return found

    def connect(self, journal: str = "WAL") -> sqlite3.Connection:
        """To write. Makes the file if there is none."""
        self.make_folder()
        if self.size():
            self._check_size()
        db = sqlite3.connect(self.path, timeout=BUSY_SECONDS, check_same_thread=False)
        try:
            version = self._version(db)
            db.executescript(f"PRAGMA journal_mode = {journal}; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            for number, migration in enumerate(MIGRATIONS[version:], version + 1):
                db.executescript(f"BEGIN; {migration} PRAGMA user_version = {number}; COMMIT;")
            db.executescript("BEGIN IMMEDIATE; ROLLBACK")  # fails now if the file takes no write
        except BaseException as error:
            db.close()
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY and os.access(self.path, os.W_OK):
                raise _damage("the header is garbled") from None
            raise
        return db

    def connect_to_read(self) -> sqlite3.Connection:
        """Changes neither the file nor its write-ahead log, whatever state they are in, and needs no room."""
        self._check_size()
        if not self._beside("-wal").exists():
            return self._read_only("immutable=1")
        with suppress(sqlite3.OperationalError):
            return self._read_only("mode=ro")
        with suppress(sqlite3.OperationalError, OSError):  # there is no room for the log's index, so it goes in memory
            if not self._beside("-shm").exists():
                self._beside("-shm").touch()
            return self._read_only("mode=ro&readonly_shm=1")
        return self._read_only("immutable=1")

    def make_folder(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)

    def set_aside(self) -> None:
        """Renames it, and the files beside it, to `games.damaged-N`."""
        present = [suffix for suffix in _SUFFIXES if self._beside(suffix).exists()]
        names = (self.path.with_name(f"games.damaged-{number}") for number in itertools.count(1))
        aside = next(name for name in names if not any(Path(f"{name}{suffix}").exists() for suffix in _SUFFIXES))
        for suffix in present:
            self._beside(suffix).rename(f"{aside}{suffix}")
        if present:
            log.warning("%s is damaged, and is kept as %s.", self.path, aside.name)

    def delete(self) -> None:
        for suffix in _SUFFIXES:
            self._beside(suffix).unlink(missing_ok=True)

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self.path}{suffix}")

    def _check_size(self) -> None:
        """SQLite would take an emptied file for a new one, and delete its log."""
        if self.path.stat().st_size < SMALLEST_FILE:
            raise _damage("the file is cut short")

    def _read_only(self, options: str) -> sqlite3.Connection:
        db = sqlite3.connect(f"{self.path.as_uri()}?{options}", uri=True, check_same_thread=False)
        try:
            self._version(db)
        except BaseException:
            db.close()
            raise
        return db

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if not 0 <= version <= HIGHEST_VERSION or db.execute("PRAGMA application_id").fetchone()[0]:
            raise _damage("the header is garbled")
        if version > len(MIGRATIONS):
            raise BadInput(f"{self.path} was written by a newer Mia Companion. Upgrade, or use another --data.")
        return version


def _damage(problem: str) -> sqlite3.DatabaseError:
    error = sqlite3.DatabaseError(problem)
    error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
    return error
