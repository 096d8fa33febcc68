"""The database and its backup, read as one: each row comes from a file that has it whole."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.referee.state import Row
from companion.store.backup import Backup
from companion.store.format1 import OldRow
from companion.store.reader import Reader
from companion.store.tables import GameEntry, Kept, StoredRow

BATCH = 50  # rows read in one go


def batches(first: int, last: int, size: int = BATCH) -> list[range]:
    return [range(start, min(start + size, last + 1)) for start in range(first, last + 1, size)]


@dataclass
class Copies:
    """Only reads. Any thread may call it."""

    database: Reader
    backup: Backup

    def rows(self, seqs: range) -> list[StoredRow]:
        return self.best_rows(seqs, self.database.rows(seqs), self.backup.rows(seqs))

    def best_rows(self, seqs: range, ours: dict[int, StoredRow], backed_up: dict[int, StoredRow]) -> list[StoredRow]:
        """Where the two differ, the backup is right if its checksum is."""
        best = backed_up | ours
        differing = [row for seq, row in backed_up.items() if row != best[seq]]
        checksums = self.backup.checksums(seqs) if differing else {}
        for row in differing:
            vouched_for = checksums.get(row.seq) == row.checksum()
            if row.decode() and (vouched_for or not ours[row.seq].decode()):
                best[row.seq] = row
        return [best[seq] for seq in sorted(best)]

    def game(self, game: int) -> GameEntry | None:
        ours, backed_up = self.database.game(game), self.backup.game(game)
        return backed_up if backed_up and (ours is None or ours.head < backed_up.head) else ours

    def game_numbers(self) -> set[int]:
        return self.database.game_numbers() | self.backup.game_numbers()

    def started(self, rows: Iterable[StoredRow]) -> dict[int, int]:
        """When the games of these rows began."""
        entries = map(self.game, {row.game for row in rows})
        return {entry.game: entry.started for entry in entries if entry}

    def kept(self) -> Kept:
        found = filter(None, (self.database.kept(), self.backup.kept()))
        return max(found, key=lambda kept: kept.revision, default=Kept(0, {}))

    def head(self, first: int, marked: int) -> Row | OldRow | None:
        """The latest row that can be read, from seq `first` on. The mark says where else to look."""
        ends = {self.database.last_seq(), self.backup.last_seq(), *range(marked, first - 1, -BATCH)}
        for end in sorted((end for end in ends if first <= end < 2**62), reverse=True):
            found = self.rows(range(max(first, end - BATCH), end + 1))
            if len(found) == 1 and found[0].seq != found[0].game:  # it follows nothing, so its seq is garbled
                continue
            if head := next(filter(None, (row.decode() for row in reversed(found))), None):
                return head
        return None
