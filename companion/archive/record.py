"""A game as JSON Lines, one command a line; and as a bug report, with the pictures of refused or overruled rolls."""

import io
import zipfile
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from companion.referee import commands as do
from companion.referee.exposure import on_show, shown
from companion.referee.names import shown_name
from companion.referee.state import Row
from companion.store.photos import Photos


def shown_readings(rows: list[Row]) -> set[int]:
    """The rows whose dice may be told: open, lifted or revealed; or all, if the game ended with its recap on."""
    if rows[-1].state.game.over and rows[-1].state.game.rules.recap:
        return {row.seq for row in rows}
    told = {shown(line) for row in rows for line in row.written}
    showing = (row for row in rows if row.act.judged or not isinstance(row.command, do.Roll | do.See | do.Bid))
    return told.union(*(on_show(row.state.timeline) for row in showing))


def export(rows: list[Row]) -> bytes:
    """Undos and overrulings stay visible. Rolls that were never shown are withheld."""
    told, commands = shown_readings(rows), [rows[0].command]
    for before, row in pairwise(rows):
        command = _with_names(row.command, before)
        if isinstance(command, do.Undo) and row.parent == before.seq:  # it took back the start of another game
            commands += [do.Exposed()] * (row.state.exposed == row.seq)
            continue
        if isinstance(command, do.See) and rows[0].seq in told:  # with every reading there, it shows by itself
            command = replace(command, turned=False)
        if isinstance(command, do.Roll | do.See) and command.dice and row.seq not in told:
            command = replace(command, dice=None, withheld=True)
        commands.append(command)
    return b"".join(msgspec.json.encode(command) + b"\n" for command in commands)


def bug_report(rows: list[Row], photos: Photos) -> bytes:
    """A zip. It has no picture of a roll that the record withholds."""
    told, notes, report = shown_readings(rows), [], io.BytesIO()
    entered = {
        next(filter(None, map(shown, row.written)), 0): row.command.dice
        for row in rows
        if isinstance(row.command, do.Enter) and row.command.dice
    }
    readings = {row.seq: row.command for row in rows if isinstance(row.command, do.Roll | do.See) and row.seq in told}
    with zipfile.ZipFile(report, "w") as bundle:
        for seq, read in readings.items():
            if (read.dice is None or seq in entered) and (photo := photos.get(seq)):
                bundle.writestr(file := f"{seq}.jpg", photo)
                notes.append({"file": file, "read": read.dice, "reason": read.reason, "entered": entered.get(seq)})
        bundle.writestr("report.json", msgspec.json.format(msgspec.json.encode(notes)))
        bundle.writestr("record.jsonl", export(rows))
    return report.getvalue()


def _with_names(command: do.Command, before: Row) -> do.Command:
    def name(player: do.Player) -> str:
        return player if isinstance(player, str) else shown_name(before.state.names[player])

    if isinstance(command, do.Reorder):
        return do.Reorder(tuple(map(name, command.players)))
    player = getattr(command, "player", None)
    return command if player is None else replace(command, player=name(player))
