"""Carries what the camera sees to the table."""

import logging
import time
from collections.abc import Callable

from companion.referee import commands as do
from companion.referee.public import View
from companion.table import Table
from vision.messages import Away, Back, Changed, Health, Opened, Rolled, Shown, Sighting, Uncovered

log = logging.getLogger(__name__)


class Sightings:
    """Hands each sighting to the table. Only the camera's thread may call it."""

    def __init__(
        self, table: Table, before_roll: Callable[[], None] = lambda: None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._table, self._before_roll, self._clock = table, before_roll, clock
        self._claim: object = None
        self._sealed_at = clock()
        self._uncovered_at = self._undone_at = table.view.seq
        table.listen(self._follow)

    def __call__(self, sighting: Sighting) -> None:
        if isinstance(sighting, Uncovered | Opened | Rolled):
            self._table.set_uncovered(isinstance(sighting, Uncovered))
        match sighting:
            case Rolled(dice, reason, photo):
                if self._turn_stands():
                    self._table.sight(dice, reason, shaken=True, photo=photo)
                self._table.set_away(False)
            case Changed(dice, reason, photo):
                self._table.sight(dice, reason, shaken=False, photo=photo)
            case Away():
                self._table.set_away(True)
            case Back():
                self._table.remark(do.Back())
                self._table.set_away(False)
            case Uncovered():
                self._uncovered_at = self._table.view.seq
            case Shown() if self._uncovered_at >= self._undone_at:  # after Undo the cup must close first
                self._table.remark(do.Shown())
            case Opened(seconds) if self._clock() - seconds > self._sealed_at:  # else the roller's own peek
                self._table.remark(do.Opened())
            case Health(fault, detail):
                if detail:
                    log.warning("Camera %s: %s", fault or "back", detail)
                self._table.set_camera(fault)

    def _turn_stands(self) -> bool:
        """A cup shaken too eagerly for the Pi is nobody's roll if the Pi lifts or passes instead."""
        before = self._table.view
        self._before_roll()
        after = self._table.view
        return (before.round, before.turn, before.phase) == (after.round, after.turn, after.phase)

    def _follow(self, view: View) -> None:
        if view.last and view.last.do == "undo":
            self._undone_at = view.seq
        claim = view.claim and (view.round, view.claim.roller, view.claim.previous)
        if claim != self._claim:
            self._claim, self._sealed_at = claim, self._clock()
