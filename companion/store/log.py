"""The log of rows. Play reads and writes one file; what that can't take waits in memory."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from companion.errors import StorageError
from companion.referee.state import Row
from companion.store import recovery, tables
from companion.store.decoder import Decoder
from companion.store.file import BACKUP, File
from companion.store.mark import Mark
from companion.store.photos import Photos
from companion.store.progress import Progress
from companion.store.tables import BATCH, GameEntry, Kept, StoredRow, batches, end_seq, good_rows

log = logging.getLogger(__name__)


class Store:
    """Every row of every game, the photos, and a few kept values. Any thread may call it; only the table appends.

    Someone must call `flush` and `back_up` every second or so, and not while holding the table.
    """

    def __init__(self, data: Path) -> None:
        self.photos, self.progress = Photos(data / "photos"), Progress()
        self.restores = 0  # how often a damaged database was set aside in this run
        self.rewrites = 0  # and how often a game's rows were changed
        self.restored = False  # one was, since the latest new game
        self.backed_up = True  # the latest try worked
        self.head: Row | None = None
        self._data, self._kept = data, Kept(0, {})
        self._lock = threading.RLock()  # for a move
        self._upkeep = threading.RLock()  # for one step of work on both files; taken first
        self._closed = self._complained = False
        self._open()

    @property
    def seq(self) -> int:
        """Goes on rising when games are deleted."""
        head = self.head
        return head.seq if head else self._kept.deleted_to

    @property
    def saving(self) -> bool:
        is_written = not self._unsaved and self._kept is self._saved_kept
        return is_written and self._database.writable and not self._database.damaged

    def append(self, row: Row, photo: bytes = b"") -> None:
        with self._lock:
            if photo:
                self.photos.add(row.seq, photo)
            if row.seq == row.game:
                self.restored = self.moves_lost = False
            self._started.setdefault(row.game, int(time.time()))
            self._unsaved[row.seq], self.head = StoredRow.of(row), row
            if not (self._write() or self._closed):  # so that the next start can tell, if the power goes meanwhile
                self._mark._replace(played=row.seq).write(self._data)

    def kept(self, key: str) -> Any:
        """A small JSON value that is no part of a game."""
        return self._kept.values.get(key)

    def keep(self, key: str, value: Any) -> None:
        with self._lock:
            self._kept = self._kept.changed({key: value})
            self._write()

    def row(self, seq: int) -> Row | None:
        stored = self._stored(range(seq, seq + 1))
        return self._decoder.whole(stored[0]) if stored else None

    def rows(self, game: int) -> Iterator[Row]:
        """Every row of a game, oldest first, undone ones too. Other games' rows may lie between them."""
        entry = self.game(game)
        for seqs in batches(game, min(entry.head, self.seq) if entry else 0):
            stored = self._stored(seqs)
            rows = [self._decoder.whole(one) for one in stored if one.game == game]
            if len(stored) < len(seqs) or None in rows:
                raise StorageError(f"a move of game {game} is garbled")
            yield from filter(None, rows)

    def game(self, game: int) -> GameEntry | None:
        if not self._kept.deleted_to < game <= self.seq:
            return None
        with self._lock:
            stored, unsaved = tables.read_game(self._file, game), self._unsaved.values()
            if head := max((row.seq for row in unsaved if row.game == game), default=0):
                return GameEntry(game, head, stored.started if stored else self._started.get(game, 0), None)
            return stored

    def games(self) -> list[GameEntry]:
        """Newest first."""
        return list(filter(None, map(self.game, reversed(self.games_since(0)))))

    def games_since(self, seq: int) -> list[int]:
        """The games with a row from that seq on, oldest first."""
        with self._lock:
            games = {game for (game,) in self._file.ask("SELECT game FROM games WHERE head >= ?", seq)}
            games |= {row.game for row in self._unsaved.values()}
        return sorted(game for game in games if self._kept.deleted_to < game <= self.seq)

    def summarise(self, game: int, head: int, rewrites: int, summary: str) -> None:
        """Remember what was worked out from a game's rows. A new row clears it.

        `rewrites` is as it was before they were read, so that a name that was deleted meanwhile doesn't come back.
        """
        checked = tables.with_checksum(summary.encode()).decode()
        with self._lock, suppress(StorageError):
            self.require_saving()
            if rewrites == self.rewrites:
                with self._database.writing() as db:
                    db.execute("UPDATE games SET summary = ? WHERE game = ? AND head = ?", (checked, game, head))

    def rewrite(self, game: int, change: Callable[[Row], Row]) -> None:
        """For forgetting a player. Only rows that it changes are written. Follow it with `scrub`."""
        self.require_saving()
        changed = [StoredRow.of(change(row)) for row in self.rows(game)]
        rows = [row for row in changed if [row] != self._stored(range(row.seq, row.seq + 1))]
        with self._step():  # the backup first: if the process dies, the database still shows what is to be done
            last = 0 if self._backup.damaged else end_seq(self._backup)
            recovery.copy([row for row in rows if row.seq <= last], self._backup)
            with self._lock:
                recovery.copy(rows, self._database)
                self._decoder, self.rewrites = Decoder(self._stored), self.rewrites + 1
                self.head = change(self.head) if self.head and self.head.game == game else self.head

    def delete_games(self) -> None:
        """They are gone at once for every reader, and for good if the process dies. Follow it with `scrub`."""
        with self._lock:
            self.require_saving()
            kept = self._kept.changed({"seq": self.seq + 1})
            with self._database.writing() as db:
                tables.write_kept(db, kept)
            self._kept, self.head, self._decoder = kept, None, Decoder(self._stored)
            self._write()

    def scrub(self) -> None:
        """Leave what was deleted in no file."""
        last = self._kept.deleted_to
        self.photos.discard(lambda seq: seq <= last)
        for seqs in self.progress.through("deleting", batches(end_seq(self._database, "min") or last + 1, last)):
            with self._step(), self._database.writing() as db:
                db.execute("DELETE FROM games WHERE game < ?", (seqs.stop,))
                db.execute("DELETE FROM rows WHERE seq < ?", (seqs.stop,))
        with self._step(), self._database.writing() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.back_up()

    def require_saving(self) -> None:
        if not self.saving:
            raise StorageError("the disk is full or read-only")

    def flush(self) -> None:
        """Write all that waits, to a restored database if need be."""
        with suppress(StorageError), self._step():
            with self._lock:
                if not (self.head or self._database.is_open or self._backup.is_open or self._database.damaged):
                    self._open()  # the folder may have come within reach
                self._database.damaged |= self._database.was_replaced
            self._restore()
        while not self.saving and self._write():
            pass
        self.photos.flush()

    def back_up(self) -> None:
        """Quick, since it adds only what is new."""
        try:
            while self._back_up_some():
                pass
        except StorageError:
            self.backed_up = False
        else:
            self.backed_up = True

    def check_and_back_up(self) -> None:
        """Slow with many games, so it runs beside play."""
        with suppress(StorageError):
            if 0 < end_seq(self._database, "min") <= self._kept.deleted_to:
                self.scrub()
        for seqs in batches(self._kept.deleted_to + 1, self._saved):
            with suppress(StorageError), self._step():
                if seqs.start > self._kept.deleted_to and not self._database.damaged:
                    unchecked, wrong = recovery.check(self._database, self._backup, seqs)
                    recovery.copy(unchecked, self._database)
                    recovery.copy([] if self._database.damaged else wrong, self._backup, self._database)
        self.flush()
        self.back_up()

    def close(self) -> None:
        while not self.saving and self._write():
            pass
        self._closed = True
        with self._upkeep, self._lock:
            self._database.close()
            self._backup.close()

    def _open(self) -> None:
        """Reads only the latest rows of large files, so that starting doesn't slow with the games stored."""
        database, backup = self._database, self._backup = File(self._data), File(self._data, BACKUP)
        mark = self._mark = Mark.read(self._data)
        seq, kept = self._saved, self._saved_kept = recovery.survey(database, backup, mark)
        self._file, self._unsaved, self._started = database, dict[int, StoredRow](), dict[int, int]()
        last = min(max(end_seq(backup), kept.deleted_to), seq)
        if database.damaged and seq - last <= 10 * BATCH:  # until it is restored, play reads the backup
            self._file, self._saved, self._unsaved = backup, last, good_rows(database, range(last + 1, seq + 1))
            self._started = {row.game: int(time.time()) for row in self._unsaved.values()}
        self._kept = kept.changed(self._kept.values) if self._kept.values else kept
        self._decoder = Decoder(self._stored)
        self.head = self.row(seq)
        self.moves_lost = mark.played > self.seq  # no file holds the last moves before this run; said until a new game
        if not self._write() and recovery.is_small(database, backup):
            with suppress(StorageError):
                self._restore()
            self._write()
        if database.is_open or backup.is_open or self.saving:  # else the latest row is unknown
            self.photos.discard(lambda seq: seq > self.seq)  # the process died between a photo and its row

    def _restore(self) -> None:
        """Writes a new database from all that can be read, and only then sets the old one aside. Play goes on."""
        if not self._database.damaged:
            return
        steps = self.progress.through("restoring", batches(self._kept.deleted_to + 1, self._saved))
        steps = takewhile(lambda _: not self._closed, steps)
        draft = recovery.draft(self._database, self._backup, steps, self._saved_kept)
        self._require_open()
        with self._lock:
            self._database.discard(set_aside=True)
            with suppress(OSError):
                draft.path.replace(self._database.path)
            self._file = self._database = File(self._data)
            self._database.damaged |= not self._database.is_open
            self.restores, self.restored = self.restores + 1, True
        self._set_aside_unusable_backup()  # before a new row gets the seq of one in it that can't be read

    def _back_up_some(self) -> bool:
        with self._step():
            if self._database.damaged:
                return False
            self._set_aside_unusable_backup()
            return recovery.back_up_some(self._database, self._backup, self._saved, self._saved_kept)

    def _set_aside_unusable_backup(self) -> None:
        if self._backup.was_replaced or end_seq(self._backup) > self.seq or self._backup.damaged:
            self._backup.discard(set_aside=True)

    def _write(self) -> bool:
        """The oldest of what waits, in one transaction. Whether that worked."""
        with self._lock:
            rows = list(islice(self._unsaved.values(), BATCH))
            try:
                self._require_open()
                with self._database.writing() as db:
                    tables.write_rows(db, rows, self._started)
                    if self._kept is not self._saved_kept:
                        tables.write_kept(db, self._kept)
            except StorageError as error:
                if not (self._complained or self._closed):
                    log.warning("Games are not being saved: %s", error.details["problem"])
                self._complained = True
                return False
            for row in rows:
                self._saved = self._unsaved.pop(row.seq).seq
            self._saved, self._saved_kept, self._complained = max(self._saved, self._kept.deleted_to), self._kept, False
            self._started = self._started if self._unsaved else {}
            self._mark = Mark(self._saved, self._kept.revision, self.seq)
            self._mark.write(self._data)
            return True

    def _stored(self, seqs: range) -> list[StoredRow]:
        with self._lock:
            saved = range(max(seqs.start, self._kept.deleted_to + 1), min(seqs.stop, self._saved + 1))
            return [*good_rows(self._file, saved).values(), *filter(None, map(self._unsaved.get, seqs))]

    @contextmanager
    def _step(self) -> Iterator[None]:
        with self._upkeep:
            self._require_open()
            yield

    def _require_open(self) -> None:
        if self._closed:
            raise StorageError("the table is shutting down")
