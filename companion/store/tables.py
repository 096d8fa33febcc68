"""What the three tables hold, and writing it. The database, its backup and a restored file are all written here."""

import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.game.rules import Rules
from companion.game.state import Line
from companion.referee.commands import Command
from companion.referee.state import Act, Back, Row, State
from companion.store.format1 import OldRow

_ROW = msgspec.json.Decoder(tuple[Back | None, Command, tuple[State, Act, int, tuple[Line, ...]]])
_OLD_ROW = msgspec.json.Decoder(OldRow)
_STANDARD = msgspec.to_builtins(Rules())
_LONGEST_PLAIN = 500  # bytes of a state. A longer one repeats itself, and is stored compressed, as a BLOB.
_REVISION = "revision"  # the key in `kept` that holds [revision, checksum of the rest]


class StoredRow(NamedTuple):
    """A row as its columns hold it, which may be garbled."""

    seq: int
    game: int
    parent: int | None
    back: bytes
    command: bytes
    state: bytes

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
        return cls(row.seq, row.game, row.parent, back, command, outcome)

    @property
    def is_packed(self) -> bool:
        return not self.state.startswith((b"[", b"{"))

    def decode(self) -> Row | OldRow | None:
        try:
            if self.state.startswith(b"{"):
                return _OLD_ROW.decode(
                    b"[%d,%d,%b,%b,%b,%b]" % (*self[:2], msgspec.json.encode(self.parent), *self[3:])
                )
            state = zlib.decompress(self.state) if self.is_packed else self.state
            back, command, outcome = _ROW.decode(b"[%b,%b,%b]" % (self.back, self.command, state))
        except (msgspec.DecodeError, UnicodeDecodeError, zlib.error):
            return None
        return Row(self.seq, self.game, self.parent, back, command, *outcome)

    def checksum(self) -> int:
        return zlib.crc32(b"%a %b %b %b" % (self[:3], *self[3:]))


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

    @classmethod
    def decode(cls, stored: Iterable[tuple[bytes, bytes]]) -> "Kept | None":
        """A revision of -1 says that the checksum is wrong. Files from before there was one have revision 0."""
        try:
            values = {key.decode(): msgspec.json.decode(value) for key, value in stored}
            revision, expected = msgspec.convert(values.pop(_REVISION, (0, None)), tuple[int, int | None])
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None
        return cls(revision if expected in (None, cls(revision, values).checksum()) else -1, values)

    @property
    def deleted_to(self) -> int:
        """Rows up to this seq were deleted by the table, even if a file still holds them."""
        return int(self.values.get("seq", 0))

    def changed(self, values: dict[str, Any]) -> "Kept":
        return Kept(max(self.revision, 0) + 1, self.values | msgspec.json.decode(msgspec.json.encode(values)))

    def checksum(self) -> int:
        return zlib.crc32(msgspec.json.encode((self.revision, sorted(self.values.items()))))


def write_rows(db: sqlite3.Connection, rows: Iterable[StoredRow], started: Mapping[int, int]) -> None:
    """New rows, or new versions of old ones. Either way their game's summary no longer holds."""
    heads = {}
    for row in rows:
        state = "?" if row.is_packed else "CAST(? AS TEXT)"
        db.execute(f"REPLACE INTO rows VALUES (?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT), {state})", row)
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
