"""The database and its backup, side by side: finding what they hold, and mending one from the other."""

import shutil
from collections.abc import Iterable
from contextlib import closing, suppress

from companion.errors import StorageError
from companion.referee.state import Row
from companion.store.file import File, Newer
from companion.store.mark import Mark
from companion.store.tables import (
    BATCH,
    Kept,
    StoredRow,
    batches,
    end_seq,
    good_rows,
    read_game,
    read_kept,
    read_rows,
    write_kept,
    write_rows,
)

SMALL_BYTES = 5_000_000  # files up to this size are checked whole before play, and larger ones beside it
ROW_BYTES = 2000  # more than most take, so that a backup which is far behind leaves room for the database


def is_small(*files: File) -> bool:
    return max(file.size() for file in files) <= SMALL_BYTES


def survey(database: File, backup: File, mark: Mark) -> tuple[int, Kept]:
    """The latest seq and kept values in either file. A database that falls short of them is noted as damaged."""
    if not (backup.size() or database.damaged or database.ask("SELECT 1 FROM sqlite_master")):
        database.damaged = mark.seq > 0
        return 0, Kept(0, {})
    ours = read_kept(database)
    kept = max(ours, read_kept(backup), key=lambda one: one.revision)
    seq = max(_latest_seq(database, backup, mark.seq), gone := kept.deleted_to)
    database.damaged |= ours != kept or ours.revision < 0 or max(end_seq(database), gone) != seq
    database.damaged |= mark.seq > seq or mark.revision > kept.revision
    for seqs in batches(gone + 1 if is_small(database, backup) else max(gone + 1, seq - BATCH), seq):
        check(database, backup, seqs)
    return seq, kept


def check(database: File, backup: File, seqs: range) -> tuple[list[StoredRow], list[StoredRow]]:
    """Notes a damaged database. Gives the rows that have no checksum yet, and those that the backup has wrong."""
    ours, last = list(good_rows(database, seqs).values()), end_seq(backup)
    theirs = {seq: row for seq, row in read_rows(backup, seqs).items() if row.is_good()}
    database.damaged |= bool(theirs.keys() - {row.seq for row in ours} or _unlisted(database, ours))
    due = [row for row in ours if row.seq <= last]
    unlisted = _unlisted(backup, due)
    wrong = [row for row in due if row.game in unlisted or theirs.get(row.seq) != row.with_checksum()]
    return [row for row in ours if row.crc is None], wrong


def back_up_some(database: File, backup: File, seq: int, kept: Kept) -> bool:
    """The next batch of what the backup lacks. Whether there was any."""
    if 0 < end_seq(backup, "min") <= kept.deleted_to:
        backup.discard(set_aside=False)
    if read_kept(backup) != kept:
        with backup.writing() as db:
            write_kept(db, kept)
    first = max(end_seq(backup), kept.deleted_to) + 1
    require_room(backup, (seq - first - BATCH) * ROW_BYTES)
    rows = next(filter(None, (good_rows(database, seqs) for seqs in batches(first, seq))), {})
    copy([] if database.damaged else list(rows.values()), backup, database)
    return bool(rows)


def copy(rows: list[StoredRow], target: File, *sources: File) -> None:
    """With the dates of their games, from the first source that has each."""
    entries = (read_game(file, game) for game in {row.game for row in rows} for file in reversed(sources))
    started = {entry.game: entry.started for entry in entries if entry}
    if rows:
        with target.writing() as db:
            write_rows(db, rows, started)


def draft(database: File, backup: File, steps: Iterable[range], kept: Kept) -> File:
    """A new database with every good row of the two, beside the old one."""
    with closing(File(database.path.parent, "games.restoring")) as new:
        new.discard(set_aside=False)
        require_room(new, backup.size() or database.size())
        with new.writing() as db:
            write_kept(db, kept)
        for seqs in steps:
            rows = good_rows(backup, seqs) | good_rows(database, seqs)
            copy([rows[seq] for seq in sorted(rows)], new, database, backup)
    return new


def require_room(file: File, needed_bytes: int) -> None:
    """Before a long write, which would otherwise fill the disk only to fail, again and again."""
    with suppress(OSError):
        if shutil.disk_usage(file.path.parent).free < needed_bytes:
            raise StorageError("the disk is full")


def _latest_seq(database: File, backup: File, marked: int) -> int:
    """Of the last whole row. Raises Newer for one in a shape that is unknown, where no damage explains that."""
    latest, backed_up = 0, min(end_seq(backup), 2**62)
    for end in {marked, min(end_seq(database), 2**62), backed_up}:
        ours, theirs = (read_rows(file, range(end - BATCH, end + 1)) for file in (database, backup))
        good = {seq for seq, row in ours.items() if row.is_good()}
        gone = set(range(max(backed_up, end - BATCH) + 1, end)) - good  # before they were backed up
        for row in (*ours.values(), *theirs.values()):
            read, is_good, in_both = row.read(), row.is_good(), ours.get(row.seq) == theirs.get(row.seq)
            if isinstance(read, Exception) and (is_good or (in_both and "unknown field" in str(read))):
                raise Newer(database.path)
            if is_good and not (isinstance(read, Row) and read.state.named in gone):
                latest = max(latest, row.seq)
    return latest


def _unlisted(file: File, rows: list[StoredRow]) -> set[int]:
    """The games that the file doesn't list as reaching these rows."""
    heads = {row.game: row.seq for row in rows}
    return {game for game, head in heads.items() if not ((entry := read_game(file, game)) and entry.head >= head)}
