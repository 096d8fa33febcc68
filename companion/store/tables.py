"""What the three tables hold. Each row carries a checksum, since SQLite notices a broken page but no changed letter."""

import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.game.rules import Rules
from companion.game.state import Line
from companion.referee.commands import Command
from companion.referee.state import Act, Back, Row, State
from companion.store.file import File
from companion.store.format1 import OldRow

SHAPE = tuple[Back | None, Command, tuple[State, Act, int, tuple[Line, ...]]]
BATCH = 100  # rows read or written in one go

_ROW, _OLD_ROW = msgspec.json.Decoder(SHAPE), msgspec.json.Decoder(OldRow)
_STANDARD = msgspec.to_builtins(Rules())
_LONGEST_PLAIN = 500  # bytes of a state. A longer one repeats itself, and is stored compressed, as a BLOB.
_REVISION = "revision"  # the key in `kept` that holds [revision, checksum of the rest]
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, zlib.error, TypeError, AttributeError)


class StoredRow(NamedTuple):
    """A row as its columns hold it, which may be garbled into any type."""

    seq: int
    game: int
    parent: int | None
    back: bytes
    command: bytes
    state: bytes
    crc: int | None = None  # format 1 had none

    @classmethod
    def of(cls, row: Row) -> "StoredRow":
        """With only the switches that differ from Mia's, and with names only where the row gave one."""
        state, timeline = row.state, row.state.timeline
        rules = {
            key: value for key, value in msgspec.to_builtins(timeline.start.rules).items() if value != _STANDARD[key]
        }
        timeline = replace(timeline, start=replace(timeline.start, rules=rules))
        state = replace(state, timeline=timeline, names=state.names if state.named == row.seq else ())
        outcome = msgspec.json.encode((state, row.act, row.unwritten, row.written))
        if len(outcome) > _LONGEST_PLAIN:
            packer = zlib.compressobj(level=1, wbits=11, memLevel=4)  # small tables take less time to set up
            outcome = packer.compress(outcome) + packer.flush()
        back, command = map(msgspec.json.encode, (row.back, row.command))
        return cls(row.seq, row.game, row.parent, back, command, outcome).with_checksum()

    @property
    def is_packed(self) -> bool:
        return not self.state.startswith((b"[", b"{"))

    def with_checksum(self) -> "StoredRow":
        return self._replace(crc=zlib.crc32(ascii(self[:-1]).encode()))

    def is_good(self) -> bool:
        return isinstance(self.read(), OldRow) if self.crc is None else self == self.with_checksum()

    def read(self) -> Row | OldRow | Exception:
        try:
            if self.state.startswith(b"{"):
                return _OLD_ROW.decode(b"%b,%b,%b,%b]" % (msgspec.json.encode(self[:3])[:-1], *self[3:6]))
            state = zlib.decompress(self.state) if self.is_packed else self.state
            back, command, outcome = _ROW.decode(b"[%b,%b,%b]" % (self.back, self.command, state))
        except _UNREADABLE as error:
            return error
        return Row(self.seq, self.game, self.parent, back, command, *outcome)


class GameEntry(NamedTuple):
    """A line of the table `games`."""

    game: int
    head: int  # seq of its latest row
    started: int  # Unix time
    summary: str | None


class Kept(NamedTuple):
    """The small values that are no part of a game. Each change raises the revision."""

    revision: int
    values: dict[str, Any]

    @property
    def deleted_to(self) -> int:
        """Rows up to this seq were deleted by the table, even if a file still holds them."""
        return int(self.values.get("seq", 0))

    def changed(self, values: dict[str, Any]) -> "Kept":
        return Kept(max(self.revision, 0) + 1, self.values | msgspec.json.decode(msgspec.json.encode(values)))

    def checksum(self) -> int:
        return zlib.crc32(msgspec.json.encode((self.revision, sorted(self.values.items()))))


def batches(first: int, last: int) -> list[range]:
    return [range(start, min(start + BATCH, last + 1)) for start in range(first, last + 1, BATCH)]


def with_checksum(text: bytes) -> bytes:
    return b"%08x %b" % (zlib.crc32(text), text)


def verified(checked: bytes) -> bytes:
    """The text that `with_checksum` was given; or none, if it has changed."""
    text = checked.partition(b" ")[2]
    return text if checked == with_checksum(text) else b""


def read_rows(file: File, seqs: range) -> dict[int, StoredRow]:
    """Garbled ones too."""
    found = file.ask("SELECT * FROM rows WHERE seq BETWEEN ? AND ?", seqs.start, seqs.stop - 1)
    if file.damaged:  # one bad row ends a scan
        found = [columns for seq in seqs for columns in file.ask("SELECT * FROM rows WHERE seq = ?", seq)]
    return {columns[0]: StoredRow(*columns[:7]) for columns in found if len(columns) >= 6 and columns[0] in seqs}


def good_rows(file: File, seqs: range) -> dict[int, StoredRow]:
    """A garbled one makes the file a damaged one."""
    found = read_rows(file, seqs)
    good = {seq: row for seq, row in found.items() if row.is_good()}
    file.damaged |= len(good) < len(found)
    return good


def end_seq(file: File, end: str = "max") -> int:
    return next((seq for (seq,) in file.ask(f"SELECT CAST({end}(seq) AS INTEGER) FROM rows") if seq), 0)


def read_game(file: File, game: int) -> GameEntry | None:
    columns = "CAST(ifnull(head, 0) AS INTEGER), CAST(ifnull(started, 0) AS INTEGER), CAST(ifnull(summary, '') AS BLOB)"
    for head, started, summary in file.ask(f"SELECT {columns} FROM games WHERE game = ?", game):
        return GameEntry(game, head, started, verified(summary).decode() or None)
    return None


def read_kept(file: File) -> Kept:
    """A revision of -1 says that it is garbled. Files from before there was a checksum have revision 0."""
    with suppress(*_UNREADABLE):
        values = {key.decode(): msgspec.json.decode(value) for key, value in file.ask("SELECT key, value FROM kept")}
        revision, expected = msgspec.convert(values.pop(_REVISION, (0, None)), tuple[int, int | None])
        return Kept(revision if expected in (None, Kept(revision, values).checksum()) else -1, values)
    return Kept(-1, {})


def write_rows(db: sqlite3.Connection, rows: Iterable[StoredRow], started: Mapping[int, int]) -> None:
    """New rows, or new versions of old ones. Either way their game's summary no longer holds."""
    heads = {}
    for row in rows:
        values = f"?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT), {'?' if row.is_packed else 'CAST(? AS TEXT)'}, ?"
        db.execute(f"REPLACE INTO rows VALUES ({values})", row.with_checksum() if row.crc is None else row)
        heads[row.game] = row.seq
    db.executemany(
        "INSERT INTO games VALUES (?, ?, ?, NULL) "
        "ON CONFLICT DO UPDATE SET head = max(head, excluded.head), summary = NULL",
        [(game, head, started.get(game, 0)) for game, head in heads.items()],
    )


def write_kept(db: sqlite3.Connection, kept: Kept) -> None:
    values = kept.values | {_REVISION: (kept.revision, kept.checksum())}
    db.execute("DELETE FROM kept")
    db.executemany("INSERT INTO kept VALUES (?, ?)", [(k, msgspec.json.encode(v).decode()) for k, v in values.items()])
