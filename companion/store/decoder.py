"""Makes a stored row whole: gives it the names, which one row holds for all, and upgrades it if it is of format 1."""

import threading
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from companion.referee.names import Names
from companion.referee.state import Row
from companion.store.format1 import OldRow, upgrade
from companion.store.tables import StoredRow, batches


class Decoder:
    """Any thread may call it. It remembers what it has read, so make a new one when rows are rewritten."""

    def __init__(self, read: Callable[[range], list[StoredRow]]) -> None:
        self._read = read
        self._names = lru_cache(maxsize=4)(self._read_names)
        self._upgraded = lru_cache(maxsize=2)(lambda game: (threading.Lock(), dict[int, Row]()))

    def whole(self, stored: StoredRow) -> Row | None:
        if isinstance(row := stored.read(), Exception):
            return None
        if isinstance(row, OldRow):
            return self._upgrade(row)
        if row.state.named == row.seq:
            return row
        # If no file has the names any more, the game can still be played and counted.
        names = self._names(row.state.named) or tuple(range(1, len(row.state.game.seats) + 1))
        return replace(row, state=replace(row.state, names=names))

    def _read_names(self, seq: int) -> Names:
        row = next(map(self.whole, self._read(range(seq, seq + 1))), None)
        return row.state.names if row else ()

    def _upgrade(self, row: OldRow) -> Row:
        """Each row is upgraded from the one before, so this goes through its game up to there."""
        lock, done = self._upgraded(row.game)
        with lock:
            for seqs in batches(next(reversed(done), row.game - 1) + 1, row.seq - 1):
                for earlier in map(StoredRow.read, self._read(seqs)):
                    if isinstance(earlier, OldRow) and earlier.game == row.game:
                        done[earlier.seq] = upgrade(earlier, done)
            return done.get(row.seq) or done.setdefault(row.seq, upgrade(row, done))
