"""Keeps the totals up to date with the store, a game at a time."""

import logging
import threading
import time
from contextlib import suppress

import msgspec

from companion.archive.summary import SUMMARY_FORMAT, Summary, summarise
from companion.archive.totals import Players, Totals
from companion.errors import StorageError
from companion.referee.state import Row
from companion.store import Store
from companion.store.progress import Work, giving_way

log = logging.getLogger(__name__)

FEW_GAMES = 20  # so few are always counted on the spot


class GameCounter:
    """Counts each game once, newest first. Any thread may call it; none of it holds up the table.

    The table's current game can still change, so it is added on top when asked, and only once it is over.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.RLock()
        self._totals = Totals(tonight_began=0)
        self.start_over()

    @property
    def work(self) -> Work | None:
        left = len(self._waiting)
        return Work("counting", self._done, self._done + left) if left else None

    def start_over(self) -> None:
        with self._lock:
            self._totals = Totals(self._totals.tonight_began)
            self._restores = self._store.restores
            self._head: Row | None = None  # as last seen
            self._waiting: list[int] = []  # oldest first
            self._finished: set[int] = set()
            self._done = 0
            self._with_current: Totals | None = None

    def catch_up(self, tonight_began: int, patience: float) -> None:
        """Count what waits. A long backlog gets no more than that many seconds."""
        until = time.monotonic() + patience
        with self._lock:
            if tonight_began > self._totals.tonight_began:
                self._totals.tonight_began, self._totals.tonight = tonight_began, Players()
                self._with_current = None
        for _ in giving_way(iter(lambda: self._count_one(until), False)):
            pass

    def totals(self) -> tuple[Totals, Work | None]:
        """The same object for as long as nothing changes, and what is still missing from it."""
        with self._lock:
            if self._with_current is None:
                self._with_current = self._totals.copy()
                if self._head:
                    self._with_current.abandoned.pop(self._head.game, None)
                if (
                    self._head
                    and self._head.state.game.over
                    and (found := self.summary(self._head.game))
                    and found[1].ended
                ):
                    self._with_current.add(self._head.game, *found)
            return self._with_current, self.work

    def summary(self, game: int) -> tuple[int, Summary] | None:
        """When it started, and its summary. A damaged game has none, and must not hide the others."""
        try:
            entry = self._store.game(game)
            if entry is None:
                return None
            with suppress(msgspec.DecodeError):
                if (stored := msgspec.json.decode(entry.summary or "", type=Summary)).format == SUMMARY_FORMAT:
                    return entry.started, stored
            rows = list(self._store.rows(game))
            summary = summarise(rows)
        except (StorageError, LookupError) as error:
            if self._store.saving:  # else it is the whole database, which the page says
                log.warning("Game %d is damaged, and is left out of the history: %r", game, error)
            return None
        self._store.summarise(game, rows[-1].seq, msgspec.json.encode(summary).decode())
        return entry.started, summary

    def _count_one(self, until: float) -> bool:
        with self._lock:
            self._notice_changes()
            if not self._waiting or (len(self._waiting) > FEW_GAMES and time.monotonic() >= until):
                return False
            game = self._waiting[-1]
            if game not in self._finished and (found := self.summary(game)):
                self._totals.add(game, *found)
                if found[1].ended:
                    self._finished.add(game)
            self._waiting.pop()
            self._done, self._with_current = (self._done + 1 if self._waiting else 0), None
            return True

    def _notice_changes(self) -> None:
        seen, head = self._head, self._store.head
        if self._restores != self._store.restores or (seen and not head) or (head and head.game in self._finished):
            self.start_over()
        if head is None or head is self._head:
            return
        changed = set(self._store.games_since(self._head.seq if self._head else 0))
        if changed != {head.game}:
            self._waiting = sorted({*changed, *self._waiting} - {head.game})
        if changed != {head.game} or head.state.game.over or (seen and seen.state.game.over):
            self._with_current = None
        self._head = head
