"""Makes a stored row whole: gives it the names, which one row holds for all, and upgrades it if it is of format 1."""

import threading
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from companion.referee.names import Names
from companion.referee.state import Row
from companion.store.copies import Copies, batches
from companion.store.format1 import OldRow, upgrade
from companion.store.progress import giving_way


class Decoder:
    """Any thread may call it. It remembers what it has read, so make a new one when rows are rewritten."""

    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        self._names = lru_cache(maxsize=4)(self._read_names)
        self._upgraded = lru_cache(maxsize=2)(lambda game: (threading.Lock(), dict[int, Row]()))

    def whole(self, row: Row | OldRow) -> Row:
        if isinstance(row, OldRow):
            return self._upgrade(row)
        if row.state.named == row.seq:
            return row
        # If no file has the names any more, the game can still be played and counted.
        names = self._names(row.state.named) or tuple(range(1, len(row.state.game.seats) + 1))
        return replace(row, state=replace(row.state, names=names))

    def _read_names(self, seq: int) -> Names:
        row = next(self._rows(range(seq, seq + 1)), None)
        return self.whole(row).state.names if isinstance(row, OldRow) else row.state.names if row else ()

    def _upgrade(self, row: OldRow) -> Row:
        """Each row is upgraded from the one before, so this goes through its game up to there."""
        lock, done = self._upgraded(row.game)
        with lock:
            for seqs in batches(next(reversed(done), row.game - 1) + 1, row.seq - 1):
                for earlier in giving_way(self._rows(seqs)):
                    if isinstance(earlier, OldRow) and earlier.game == row.game:
                        done[earlier.seq] = upgrade(earlier, done)
            return done.get(row.seq) or done.setdefault(row.seq, upgrade(row, done))

    def _rows(self, seqs: range) -> Iterator[Row | OldRow]:
        return filter(None, (stored.decode() for stored in self._copies.rows(seqs)))
