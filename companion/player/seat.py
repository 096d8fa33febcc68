"""Sits at the table for every seat that is the Pi's: waits its thinking time, then moves."""

import logging
import threading
import time
from collections.abc import Callable, Iterator

from companion.game.rules import Dice
from companion.game.seating import MOST_PLAYERS
from companion.player.draw import decide
from companion.player.policy import must_answer, must_bid
from companion.referee import commands as do
from companion.referee.public import View
from companion.refusals import Refused
from companion.table import Table

log = logging.getLogger(__name__)

THINKING = 1.0  # seconds
CAMERA_START = 10.0  # how long a bid waits for a starting camera before it is made blind
ANSWERING = 8.0  # how long the table gets to say who rolled, which the Pi's move could make final


class PiPlayer:
    """Plays every seat that is the Pi's, from the public view and its own roll.

    Its own thread calls `step`. The camera's thread calls `hurry`, and any may `start` and `stop` it.
    """

    def __init__(self, table: Table, secret: bytes, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._secret, self._clock = table, secret, clock
        self._wake, self._stopped = threading.Event(), threading.Event()
        self._question: tuple[object, ...] | None = None
        self._due = 0.0

    def start(self) -> None:
        self._table.listen(lambda _: self._wake.set())
        threading.Thread(target=self._run, name="pi-player", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self._wake.set()

    def hurry(self) -> None:
        """Answer the standing bid now, since the roll that is about to land would make a lift too late."""
        for _ in range(MOST_PLAYERS):  # a pass can put the same question to another of its seats
            view, dice = self._table.pi_peek()
            if self._stopped.is_set() or not must_answer(view):
                return
            self._move(view, dice)

    def step(self) -> float | None:
        """Move if it is time. Returns the seconds until the next step, or None if that is up to the table."""
        view, dice = self._table.pi_peek()
        if not (must_answer(view) or must_bid(view)):
            self._question = None
            return None
        question, now = _question(view), self._clock()
        if question != self._question:
            self._question, self._due = question, now + _patience(view)
        if now < self._due:
            return self._due - now
        self._question = None
        self._move(view, dice)
        return 0

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._wake.wait(self.step())
            self._wake.clear()

    def _move(self, view: View, dice: Dice | None) -> None:
        for command in self._candidates(view, dice):
            try:
                self._table.submit_for_pi(command, at=view.seq)
                return
            except Exception as error:
                if isinstance(error, Refused) and error.kind == "stale":
                    return
                _complain(error)

    def _candidates(self, view: View, dice: Dice | None) -> Iterator[do.Command]:
        """Its choice, then plain moves in case that fails."""
        try:
            yield decide(self._secret, view, dice)
        except Exception as error:
            _complain(error)
        if must_answer(view):
            yield do.Believe() if "believe" in view.pi_moves else do.Lift()
        else:
            yield do.Bid(view.offer or view.bids[0])


def _patience(view: View) -> float:
    if view.camera == "starting" and must_bid(view):
        return CAMERA_START
    return ANSWERING if view.question else THINKING


def _question(view: View) -> tuple[object, ...]:
    """A change in any of these restarts the thinking."""
    position = view.game, view.round, view.turn, view.bid, view.claim
    return *position, view.pi_moves, view.rolls, view.camera, view.question


def _complain(error: Exception) -> None:
    """Without its message, which could hold the roll."""
    log.error("The Pi's move failed with %s", type(error).__name__)
