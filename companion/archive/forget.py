"""Deleting a player, or everything. It takes long, so it runs beside play, and goes on after a kill."""

import hashlib
import itertools
import re
import threading
from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.archive.counter import GameCounter
from companion.game.made_rules import LONGEST_RULE
from companion.referee import commands as do
from companion.referee.entries import Ruling
from companion.referee.names import LONGEST_NAME, name_key, shown_name
from companion.referee.state import Row
from companion.refusals import Refused
from companion.store import Store
from companion.table import Table

Worded = TypeVar("Worded", bound=Struct)

_PENDING = "forgetting"  # in the store: [digest of the name, seq when it was asked] for each job not yet done


class Forgetter:
    """Any thread may call it, and the call returns when the job is done. It holds the table only to begin one."""

    def __init__(self, store: Store, table: Table, counter: GameCounter) -> None:
        self._store, self._table, self._counter = store, table, counter
        self._working, self._listing = threading.Lock(), threading.Lock()

    def player(self, name: str) -> None:
        """Take the name out of every stored game. The games stay, for the sake of the other players."""
        with self._table.between_games():
            self._store.require_saving()
            job, head = (_digest(name), self._store.seq), self._store.head
            with self._listing:
                self._store.keep(_PENDING, [*self._pending(), job])
            found = any([self._rename(game, job[0]) for game in self._within_reach(head)])  # noqa: C419 (each of them)
        with self._working:
            found |= job not in self._pending() or self._run(*job, scrub=found)
        if not found:
            raise Refused("no-such-player", name=name[:LONGEST_NAME])

    def everything(self) -> None:
        with self._table.between_games():
            self._store.delete_games()
        self._counter.start_over()
        self._store.scrub()

    def resume(self) -> None:
        """Finish what a kill or a full disk broke off."""
        with self._working:
            for job in self._pending() if self._store.saving else ():
                self._run(*job, scrub=True)

    def _run(self, digest: str, asked_at: int, *, scrub: bool) -> bool:
        games = [game for game in reversed(self._store.games_since(0)) if game <= asked_at]
        found = sum(self._rename(game, digest) for game in self._store.progress.through("forgetting", games))
        if found or scrub:
            self._counter.start_over()
            self._store.scrub()
        with self._listing:
            self._store.keep(_PENDING, [job for job in self._pending() if job != (digest, asked_at)])
        return bool(found)

    def _within_reach(self, row: Row | None) -> Iterator[int]:
        """The games whose names a rematch or undo could seat again. They can't wait their turn."""
        while row:
            yield row.game
            first = self._store.row(row.game)
            row = self._store.row(first.back.to) if first and first.back else None

    def _rename(self, game: int, digest: str) -> bool:
        found = self._counter.summary(game)
        if not (found and any(_digest(name) == digest for name in found[1].names)):
            return False
        rows = [row for row in self._store.rows(game) if row.state.named == row.seq]
        seats = {seat for seat, name in enumerate(rows[-1].state.names) if _digest(str(name)) == digest}
        taken = {shown_name(name) for row in rows for name in row.state.names}
        number = next(number for number in itertools.count(1) if shown_name(number) not in taken)
        names = {
            str(name)
            for row in rows
            for at, name in enumerate(row.state.names)
            if at in seats or _digest(str(name)) == digest
        }
        mention = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)", re.I)
        self._store.rewrite(game, lambda row: _reworded(_without(row, digest, seats, number), mention, number))
        return True

    def _pending(self) -> list[tuple[str, int]]:
        return [(digest, seq) for digest, seq in self._store.kept(_PENDING) or ()]


def _digest(name: str) -> str:
    """So that the note of what to forget doesn't itself hold the name."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()


def _without(row: Row, digest: str, seats: set[int], number: int) -> Row:
    """That name, and any that its seats had before. Only a row that gave a name is stored with any."""
    names = [
        number if seat in seats or _digest(str(name)) == digest else name for seat, name in enumerate(row.state.names)
    ]
    command, shown = row.command, [shown_name(name) for name in names]
    if isinstance(command, do.New):
        entrants = zip(command.players, shown, strict=True)
        command = replace(command, players=tuple(n if isinstance(e, str) else replace(e, name=n) for e, n in entrants))
    elif isinstance(command, do.Join | do.Rename) and row.act.player is not None:
        command = replace(command, **{"player" if isinstance(command, do.Join) else "name": shown[row.act.player]})
    return replace(row, command=command, state=replace(row.state, names=tuple(names)))


def _reworded(row: Row, mention: re.Pattern[str], number: int) -> Row:
    """Made-up rules that mention the name."""

    def reword(thing: Worded) -> Worded:
        text = getattr(thing, "text", None)
        return replace(thing, text=mention.sub(shown_name(number), text)[:LONGEST_RULE]) if text else thing

    timeline = row.state.timeline
    start = replace(timeline.start, made_rules=tuple(map(reword, timeline.start.made_rules)))
    entries = tuple(
        replace(one, command=reword(one.command)) if isinstance(one, Ruling) else one for one in timeline.entries
    )
    timeline = replace(timeline, start=start, entries=entries)
    return replace(row, command=reword(row.command), state=replace(row.state, timeline=timeline))
