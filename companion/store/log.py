"""The log of rows. A disk that fails never stops the game: what can't be written waits in memory."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from companion.errors import StorageError
from companion.referee.state import Row
from companion.store.checksum import with_checksum
from companion.store.copies import BATCH, batches
from companion.store.decoder import Decoder
from companion.store.disk import Disk
from companion.store.photos import Photos
from companion.store.progress import Progress, giving_way, going_first
from companion.store.tables import GameEntry, Kept, StoredRow
from companion.store.upkeep import Upkeep

SMALL_BYTES = 5_000_000  # files up to this size are checked and restored before play, larger ones beside it


class Store:
    """Every row of every game, the photos, and a few kept values. Any thread may call it; only the table appends.

    Someone must call `flush` and `back_up` every second or so, and not while holding the table.
    """

    def __init__(self, data: Path) -> None:
        self.photos, self.progress = Photos(data / "photos"), Progress()
        self.restores = 0  # how often a damaged database was set aside in this run
        self.restored = False  # one was, since the latest new game
        self.backed_up = True  # the latest try worked
        self._data, self._lock = data, threading.RLock()
        self._unsaved: dict[int, Row] = {}
        self._started: dict[int, int] = {}  # of the games in unsaved rows
        self._head: Row | None = None
        self._kept = Kept(0, {})
        self._open()

    @property
    def head(self) -> Row | None:
        return self._head

    @property
    def seq(self) -> int:
        """Goes on rising when games are deleted."""
        head = self._head
        return head.seq if head else self._kept.deleted_to

    @property
    def saving(self) -> bool:
        return self._disk.writable and not self._unsaved and self._kept is self._disk.kept

    def append(self, row: Row, photo: bytes = b"") -> None:
        with going_first(), self._lock:
            if photo:
                self.photos.add(row.seq, photo)
            if row.seq == row.game:
                self.restored = self.moves_lost = False
            self._started.setdefault(row.game, int(time.time()))
            self._unsaved[row.seq] = self._head = row
            self._write()
            if self._unsaved:
                self._disk.note_unsaved(row.seq)

    def kept(self, key: str) -> Any:
        """A small JSON value that is no part of a game."""
        return self._kept.values.get(key)

    def keep(self, key: str, value: Any) -> None:
        with self._lock:
            self._kept = self._kept.changed({key: value})
            self._write()

    def row(self, seq: int) -> Row | None:
        with suppress(StorageError):
            return next(self._read(range(seq, seq + 1)), None)
        return None

    def rows(self, game: int) -> Iterator[Row]:
        """Every row of a game, oldest first, undone ones too. Other games' rows may lie between them."""
        entry = self.game(game)
        for seqs in batches(game, min(entry.head, self.seq) if entry else 0):
            yield from giving_way(self._read(seqs, game))

    def game(self, game: int) -> GameEntry | None:
        if not self._kept.deleted_to < game <= self.seq:
            return None
        unsaved = [row.seq for row in self._unsaved.copy().values() if row.game == game]
        started = self._started.get(game)
        stored = self._disk.copies.game(game)
        return GameEntry(game, unsaved[-1], stored.started if stored else started or 0, None) if unsaved else stored

    def games(self) -> list[GameEntry]:
        """Newest first."""
        return list(filter(None, map(self.game, giving_way(reversed(self.games_since(0))))))

    def games_since(self, seq: int) -> list[int]:
        """The games with a row from that seq on, oldest first. Of a long stretch, all games."""
        games = {row.game for row in self._unsaved.copy().values()}
        if seq and self.seq - seq < 20 * BATCH:
            games |= {row.game for row in self._disk.copies.rows(range(seq, self.seq + 1))}
        else:
            games |= self._disk.copies.game_numbers()
        return sorted(game for game in games if self._kept.deleted_to < game <= self.seq)

    def summarise(self, game: int, head: int, summary: str) -> None:
        """Remember what was worked out from a game's rows. A new row clears it."""
        checked = with_checksum(summary.encode()).decode()
        with suppress(StorageError), self._disk.transaction(synced=False) as db:
            db.execute("UPDATE games SET summary = ? WHERE game = ? AND head = ?", (checked, game, head))

    def rewrite(self, game: int, change: Callable[[Row], Row]) -> None:
        """For forgetting a player. Only rows that it changes are written. Follow it with `scrub`."""
        self.require_saving()
        entry = self.game(game)
        stored = (one for seqs in batches(game, entry.head if entry else 0) for one in self._disk.read(seqs))
        pairs = ((one, StoredRow.of(change(self._decode(one)))) for one in stored if one.game == game)
        self._upkeep.rewrite([new for old, new in giving_way(pairs) if new != old])
        with self._lock:
            self._decoder = Decoder(self._disk.copies)
            self._head = change(self._head) if self._head and self._head.game == game else self._head

    def delete_games(self) -> None:
        """They are gone at once for every reader, and for good if the process dies. Follow it with `scrub`."""
        with self._lock:
            self.require_saving()
            kept = self._kept.changed({"seq": self.seq + 1})
            self._disk.append([], {}, kept)
            self._kept, self._head, self._decoder = kept, None, Decoder(self._disk.copies)

    def scrub(self) -> None:
        """Leave what was deleted in no file."""
        self.photos.discard(lambda seq: seq <= self._kept.deleted_to)
        self._upkeep.scrub()
        self.back_up()

    def require_saving(self) -> None:
        if not self.saving:
            raise StorageError("the disk is full or read-only")

    def flush(self) -> None:
        """Write all that waits, to a restored database if need be."""
        with self._lock:
            if self._head is None and not self._disk.readable and not self._disk.closed:
                self._disk.close()
                self._open()  # the folder may have come within reach
        self._restore()
        self._write_all()

    def back_up(self) -> None:
        """Quick, since it adds only what is new."""
        try:
            self._upkeep.back_up()
        except StorageError:
            self.backed_up = False
        else:
            self.backed_up = True

    def check_and_back_up(self) -> None:
        """Slow with many games, so it runs beside play."""
        with suppress(StorageError):
            if self._upkeep.is_deleting():
                self.scrub()
        with suppress(StorageError):
            self._upkeep.check(mend_backup=True)
        self.flush()
        self.back_up()

    def close(self) -> None:
        self._write_all()
        self._disk.close()

    def _open(self) -> None:
        """Reads only the latest rows of large files, so that starting doesn't slow with the games stored."""
        self._disk = disk = Disk(self._data)
        self._upkeep = Upkeep(disk, self.progress)
        self._decoder = Decoder(disk.copies)
        self._head = self._decoder.whole(disk.head_at_start) if disk.head_at_start else None
        self.moves_lost = disk.moves_lost  # no file holds the last moves before this run; said until a new game
        self._kept = disk.kept.changed(self._kept.values) if self._kept.values else disk.kept
        if max(disk.file.size(), disk.copies.backup.file.size()) <= SMALL_BYTES:
            with suppress(StorageError):
                self._upkeep.check(mend_backup=False)
            self._write()  # which may find damage too
            self._restore()
        self._write()
        if disk.readable:  # else the latest row is unknown
            self.photos.discard(lambda seq: seq > self.seq)  # the process died between a photo and its row

    def _restore(self) -> None:
        with suppress(StorageError):
            if self._upkeep.restore():
                self.restores, self.restored = self.restores + 1, True

    def _write_all(self) -> None:
        while not self.saving and self._write():
            pass
        self.photos.flush()

    def _write(self) -> bool:
        """The oldest of what waits, in one transaction. Whether that worked."""
        with self._lock:
            rows = [StoredRow.of(row) for row in islice(self._unsaved.values(), BATCH)]
            try:
                self._disk.append(rows, self._started, self._kept)
            except StorageError:
                return False
            for row in rows:
                del self._unsaved[row.seq]
            if not self._unsaved:
                self._started.clear()
            return True

    def _read(self, seqs: range, game: int | None = None) -> Iterator[Row]:
        # Memory first, since a row moves on from there to the disk.
        unsaved = {seq: row for seq in seqs if (row := self._unsaved.get(seq))}
        saved = range(max(seqs.start, self._kept.deleted_to + 1), min(unsaved, default=seqs.stop))
        for stored in self._disk.read(saved):
            if game in (None, stored.game):
                yield self._decode(stored)
        yield from (row for row in unsaved.values() if game in (None, row.game))

    def _decode(self, stored: StoredRow) -> Row:
        if (row := stored.decode()) is None:
            raise StorageError(f"move {stored.seq} is garbled")
        return self._decoder.whole(row)
