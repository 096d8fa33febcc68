"""One SQLite file, which may be damaged anywhere. The database and its backup are two of a kind."""

import itertools
import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.errors import BadInput, StorageError

log = logging.getLogger(__name__)

DATABASE, BACKUP = "games.sqlite3", "games.backup"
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
    # New rows have a new shape too. Older ones keep theirs, and format1.py upgrades them as they are read.
    "ALTER TABLE rows ADD COLUMN crc INTEGER; DROP TABLE IF EXISTS checksums;",
)
HIGHEST_VERSION = 255  # a higher one is garbage in the file's header, not a later release
# Small pages keep a move's write small. Without fullfsync, macOS leaves what is synced in the drive's cache.
SETTINGS = "PRAGMA page_size = 1024; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"

_FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)  # the last, when SQLite's message quotes a garbled schema
_NOT_THE_FILES_FAULT = ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM", "BUSY", "LOCKED")
_SUFFIXES = ("-wal", "-shm", "-journal", "")  # the file itself last: a log left behind would be applied to the next one


class Newer(BadInput):
    """The data has a shape that only a later release knows."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was written by a newer Mia Companion. Upgrade, or use another --data.")


class File:
    """It is opened to read, which changes nothing, and to write only at the first write. Any thread may call it."""

    def __init__(self, data: Path, name: str = DATABASE) -> None:
        self.path, self._lock = data.absolute() / name, threading.RLock()
        self._db: sqlite3.Connection | None = None
        self._inodes: dict[str, int] = {}
        self.damaged = self.writable = False
        self._open_to_read()

    @property
    def is_open(self) -> bool:
        return self._db is not None

    @property
    def was_replaced(self) -> bool:
        """An open file that was deleted takes writes as if nothing had happened."""
        return self._inodes != self._stats("st_ino")

    def size(self) -> int:
        return sum(self._stats("st_size").values())

    def ask(self, sql: str, *values: object) -> list[Any]:
        """As much of the answer as can be read."""
        found = list[Any]()
        with self._lock, suppress(StorageError), self._noting_damage():
            found.extend(self._db.execute(sql, values) if self._db else ())
        return found

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, synced. Raises StorageError. A damaged file is never written again."""
        with self._lock, self._noting_damage():
            if self.damaged:
                raise StorageError(f"{self.path.name} is damaged")
            with self._db if self._db and self.writable else self._open_to_write() as db:
                yield db

    def close(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()
            self._db, self.writable = None, False

    def discard(self, *, set_aside: bool) -> None:
        """Deletes it with the files that SQLite keeps beside it, or renames them to `games.damaged-N`."""
        names = (self.path.with_name(f"games.damaged-{number}") for number in itertools.count(1))
        aside = next(name for name in names if not any(Path(f"{name}{suffix}").exists() for suffix in _SUFFIXES))
        with self._lock, self._noting_damage():
            self.close()
            for suffix in (present := list(filter(lambda suffix: self._beside(suffix).exists(), _SUFFIXES))):
                self._beside(suffix).rename(f"{aside}{suffix}") if set_aside else self._beside(suffix).unlink()
            self.damaged, self._inodes = False, {}
        if present and set_aside:
            log.warning("%s is damaged, and is kept as %s.", self.path, aside.name)

    def _open_to_read(self) -> None:
        """The ways differ in what they need: a write that a kill broke off is rolled back, and a log needs an index."""
        sizes, ways = self._stats("st_size"), ["immutable=1"]
        self.damaged |= bool(sum(sizes.values())) and sizes.get("", 0) < 512  # SQLite would take it for a new file
        if "-wal" in sizes:
            ways[:0] = "mode=ro", "mode=ro&readonly_shm=1"  # on a full disk, the index goes in memory
            with suppress(OSError):
                self._beside("-shm").touch()
        elif os.path.exists(self._beside("-journal")):  # noqa: PTH110 (Path.exists can raise)
            ways.insert(0, "mode=rw")
        for way in ways * (sizes.get("", 0) >= 512):
            with suppress(StorageError), self._noting_damage():
                self._connect(way)
                break
            self.close()
        self._inodes = self._stats("st_ino")

    def _open_to_write(self) -> sqlite3.Connection:
        if self.was_replaced:
            raise sqlite3.DatabaseError("it was deleted or replaced")
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(self.path if self.path.exists() else self.path.parent, os.W_OK):
            raise StorageError("the disk is read-only")
        try:
            self.close()
            db, version = self._connect("mode=rwc")
            # The backup has no log, so that the one file is all of it.
            db.executescript(f"{SETTINGS} PRAGMA journal_mode = {'WAL' if self.path.name == DATABASE else 'DELETE'};")
            for number, migration in enumerate(MIGRATIONS[version:], version + 1):
                db.executescript(f"BEGIN; {migration} PRAGMA user_version = {number}; COMMIT;")
            db.executescript("BEGIN IMMEDIATE; ROLLBACK")  # fails now if the file takes no write
        except _FAILURES as error:
            self.damaged |= getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY"  # only its header says so
            self.close()
            self._open_to_read()
            raise
        self.writable, self._inodes = True, self._stats("st_ino")
        return db

    def _connect(self, way: str) -> tuple[sqlite3.Connection, int]:
        db = self._db = sqlite3.connect(f"{self.path.as_uri()}?{way}", timeout=0.2, check_same_thread=False, uri=True)
        db.text_factory = bytes
        [version], [owner] = (db.execute(f"PRAGMA {name}").fetchone() for name in ("user_version", "application_id"))
        if owner or not 0 <= version <= HIGHEST_VERSION or (version > len(MIGRATIONS) and self.path.name != DATABASE):
            raise sqlite3.DatabaseError("its header is garbled")
        if version > len(MIGRATIONS):
            self.close()
            raise Newer(self.path)
        return db, version

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            name = getattr(error, "sqlite_errorname", "_")
            blameless = name.split("_")[1] in _NOT_THE_FILES_FAULT and name != "SQLITE_IOERR_READ"
            self.damaged |= not (blameless or isinstance(error, OSError))
            raise StorageError(getattr(error, "strerror", None) or str(error)) from None

    def _stats(self, field: str) -> dict[str, int]:
        """Of the file and its log, where they exist."""
        found = {}
        for suffix in ("", "-wal"):
            with suppress(OSError):
                found[suffix] = getattr(self._beside(suffix).stat(), field)
        return found

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self.path}{suffix}")
