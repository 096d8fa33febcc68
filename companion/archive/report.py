"""A zip for a bug report: a game's record, and the pictures of the rolls that were refused or overruled."""

import io
import zipfile

import msgspec
from msgspec import Struct

from companion.archive import record
from companion.game.rules import Dice
from companion.referee import commands as do
from companion.referee import exposure
from companion.referee.state import Row
from companion.store.photos import Photos


class _Note(Struct):
    file: str
    read: Dice | None
    reason: str | None
    entered: Dice | None


def bug_report(rows: list[Row], photos: Photos) -> bytes:
    """It has no picture of a roll that was never shown, unless the game ended with its recap on."""
    shown, notes = record.shown_readings(rows), []
    entered = {
        next(filter(None, map(exposure.shown, row.written)), 0): row.command.dice
        for row in rows
        if isinstance(row.command, do.Enter) and row.command.dice
    }
    report = io.BytesIO()
    with zipfile.ZipFile(report, "w") as bundle:
        for row in rows:
            seq, read = row.seq, row.command
            if not isinstance(read, do.Roll | do.See) or seq not in shown:
                continue
            if (read.dice is None or seq in entered) and (photo := photos.get(seq)):
                bundle.writestr(f"{seq}.jpg", photo)
                notes.append(_Note(f"{seq}.jpg", read.dice, read.reason, entered.get(seq)))
        bundle.writestr("report.json", msgspec.json.format(msgspec.json.encode(notes)))
        bundle.writestr("record.jsonl", record.export(rows))
    return report.getvalue()
