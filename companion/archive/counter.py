"""Summaries added up, a game at a time: the lists of games, the statistics and tonight's standings."""

import logging
import threading
import time
from contextlib import suppress
from copy import copy
from functools import lru_cache
from operator import add

import msgspec
from msgspec import Struct, field
from msgspec.structs import astuple

from companion.archive.dice import NO_FACES, Faces
from companion.archive.played import for_the_log
from companion.archive.summary import SUMMARY_FORMAT, Summary, Tally, summarise
from companion.errors import StorageError
from companion.referee.names import name_key
from companion.referee.state import Row
from companion.store import Store
from companion.store.progress import Work

log = logging.getLogger(__name__)

FEW_GAMES = 20  # so few are always counted on the spot
MOST_LISTED = 100


class ListedGame(Struct, frozen=True):
    """A line of the history."""

    game: int
    started: int  # Unix time
    players: list[str]
    winner: str | None
    rounds: int
    recap: bool


class Players(dict[str, tuple[int, Tally]]):
    """By the key of a name: the newest game that it played, which decides its spelling, and its counts."""

    def add(self, game: int, tallies: list[Tally]) -> None:
        for tally in tallies:
            newest, so_far = self.get(key := name_key(tally.name), (0, Tally(tally.name)))
            counts = map(add, astuple(so_far)[1:], astuple(tally)[1:])
            self[key] = max(newest, game), Tally((tally if game > newest else so_far).name, *counts)

    def best_first(self) -> list[Tally]:
        return sorted((one for _, one in self.values()), key=lambda one: (-one.wins, one.games, one.name))


class Totals(Struct):
    """The sum of some games, which may come in any order. It grows with the players, not with the games."""

    tonight_began: int  # games that ended after this seq are tonight's
    finished: dict[int, ListedGame] = {}
    abandoned: dict[int, ListedGame] = {}
    players: Players = field(default_factory=Players)
    tonight: Players = field(default_factory=Players)
    faces: Faces = NO_FACES

    def add(self, game: int, started: int, summary: Summary) -> None:
        self.abandoned.pop(game, None)  # undo can return to one
        listed = self.finished if summary.ended else self.abandoned
        listed[game] = ListedGame(game, started, summary.players, summary.winner, summary.rounds, summary.recap)
        if len(listed) > MOST_LISTED:
            del listed[min(listed)]
        if not (summary.ended and summary.counts):
            return
        self.players.add(game, summary.tallies)
        self.faces = tuple(map(add, self.faces, summary.faces))
        if summary.ended > self.tonight_began:
            self.tonight.add(game, summary.tallies)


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
            self._summary_at = lru_cache(maxsize=1)(lambda game, seq: self.summary(game))

    def totals(self, tonight_began: int, patience: float) -> tuple[Totals, Work | None]:
        """And what is still missing from them, since a long backlog gets no more than that many seconds."""
        until = time.monotonic() + patience
        with self._lock:
            if tonight_began > self._totals.tonight_began:
                self._totals.tonight_began, self._totals.tonight = tonight_began, Players()
        while self._count_one(until):
            pass
        with self._lock:
            totals, head = Totals(*map(copy, astuple(self._totals))), self._head
            if head:
                totals.abandoned.pop(head.game, None)
                if head.state.game.over and (found := self._summary_at(head.game, head.seq)) and found[1].ended:
                    totals.add(head.game, *found)
            return totals, self.work

    def summary(self, game: int) -> tuple[int, Summary] | None:
        """When it started, and its summary. A damaged game has none, and must not hide the others."""
        rewrites = self._store.rewrites
        try:
            entry = self._store.game(game)
            if entry is None:
                return None
            with suppress(msgspec.DecodeError):
                if (stored := msgspec.json.decode(entry.summary or "", type=Summary)).format == SUMMARY_FORMAT:
                    return entry.started, stored
            rows = for_the_log(self._store.rows(game))
            summary = summarise(rows)
        except (StorageError, LookupError) as error:
            if self._store.saving:  # else it is the whole database, which the page says
                log.warning("Game %d is damaged, and is left out of the history: %r", game, error)
            return None
        self._store.summarise(game, rows[-1].seq, rewrites, msgspec.json.encode(summary).decode())
        return entry.started, summary

    def _count_one(self, until: float) -> bool:
        with self._lock:
            self._notice_changes()
            if not self._waiting or (len(self._waiting) > FEW_GAMES and time.monotonic() >= until):
                return False
            waiting, game = self._waiting, self._waiting[-1]
        found = self.summary(game)  # not under the lock, or readers would fill the web's threads, and moves wait
        with self._lock:
            if waiting is self._waiting and waiting[-1:] == [game]:  # else another thread got there first
                if found and game not in self._finished:
                    self._totals.add(game, *found)
                    if found[1].ended:
                        self._finished.add(game)
                waiting.pop()
                self._done = self._done + 1 if waiting else 0
            return True

    def _notice_changes(self) -> None:
        seen, head = self._head, self._store.head
        if self._restores != self._store.restores or (seen and not head) or (head and head.game in self._finished):
            self.start_over()
        if head and head is not self._head:
            changed = self._store.games_since(self._head.seq if self._head else 0)
            if changed != [head.game]:
                self._waiting = sorted({*changed, *self._waiting} - {head.game})
            self._head = head
