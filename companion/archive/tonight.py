"""When the evening began, and when it is over."""

import math
import sys
import threading
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.store import Store

# Seconds
LONGEST_BREAK = 6 * 3600  # without a move, after which the evening is over
PRECISION = 60  # that the stored time of the last move may be off, which saves a write at each move
SETS_THE_DATE = 120  # after switching on, within which a Pi that has a network learns the date


def uptime() -> tuple[str, float]:
    """Which start of the computer this is, and the time since, sleep included. Other systems keep the date."""
    if sys.platform == "linux":
        return Path("/proc/sys/kernel/random/boot_id").read_text(), time.clock_gettime(time.CLOCK_BOOTTIME)
    return "any", time.time()


class _Stored(Struct, frozen=True, array_like=True):
    """The seq after which the evening began, and the time of its last move."""

    began: int
    date: float | None
    boot: str = ""
    uptime: float = 0


class Evening:
    """It spans games and restarts, until the table ends it or takes a long break. Any thread may call it.

    Dates jump, so they measure only a break in which the computer was off. Where nobody knows how long that was,
    the evening goes on only if the game that it cut short does.
    """

    def __init__(
        self,
        store: Store,
        date: Callable[[], float | None] = lambda: time.time(),
        clock: Callable[[], tuple[str, float]] = uptime,
    ) -> None:
        """`date` gives None while it is unsure."""
        self.on_end: Callable[[bool], None] = lambda by_hand: None
        self._store, self._date, self._clock, self._lock = store, date, clock, threading.Lock()
        stored = msgspec.convert(store.kept("tonight") or _from_games(store), _Stored)
        self._now = self._kept = replace(stored, began=min(stored.began, store.seq))  # damage may have cost moves
        self._seq, self._was_playing = store.seq, bool(store.head and not store.head.state.game.over)

    @property
    def idle(self) -> float:
        """Seconds since the last move; infinite if that is unknown."""
        return self._break() if self._store.seq == self._seq else 0

    def watch(self) -> int:
        """The seq after which the evening began. Call it every second or so: that is how it learns of moves."""
        with self._lock:
            seq, (boot, now), date = self._store.seq, self._clock(), self._date()
            if self._now.began != self._seq and self._is_over():
                self._end(by_hand=False)
            if seq != self._seq:
                self._seq, self._now = seq, replace(self._now, boot=boot, uptime=now)
            if boot == self._now.boot:
                self._now = replace(self._now, date=date and date - (now - self._now.uptime))
            if _differ(self._now, self._kept):
                self._keep()
            return self._now.began

    def end(self) -> None:
        self.watch()
        with self._lock:
            self._end(by_hand=True)

    def _break(self) -> float:
        last, (boot, now), date = self._now, self._clock(), self._date()
        if boot == last.boot:
            return now - last.uptime
        return math.inf if date is None or last.date is None else date - last.date

    def _is_over(self) -> bool:
        if (seconds := self._break()) < math.inf:
            return seconds >= LONGEST_BREAK
        head, (_, since_boot) = self._store.head, self._clock()
        has_new_game = bool(head and head.game > self._seq)
        return has_new_game or since_boot >= (LONGEST_BREAK if self._was_playing else SETS_THE_DATE)

    def _end(self, *, by_hand: bool) -> None:
        self.on_end(by_hand)
        self._now = replace(self._now, began=self._seq)
        self._keep()

    def _keep(self) -> None:
        self._kept = self._now
        self._store.keep("tonight", self._now)


def _differ(one: _Stored, other: _Stored) -> bool:
    apart = abs(one.uptime - other.uptime), abs((one.date or 0) - (other.date or 0))
    return one.boot != other.boot or max(apart) > PRECISION


def _from_games(store: Store) -> tuple[int, float]:
    """Where no evening is stored yet: the latest run of games with no long break between their starts."""
    games = store.games()
    breaks = (earlier.head for later, earlier in pairwise(games) if later.started - earlier.started >= LONGEST_BREAK)
    return next(breaks, 0), games[0].started if games else 0
