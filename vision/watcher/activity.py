"""Decides from the picture's change alone when to call the reader.

A reading lasts several frames on a small Pi, and longest when there are no dice to find. Dice that have just landed
show as much new detail and little change, whatever the backdrop and the light.
"""

from collections.abc import Sequence

import numpy as np

from vision.watcher.frames import CELLS, LEAST_DIE, Shot

# In seconds
STILL = 0.19  # after which a still picture is read, however little is new in it
GLANCE = 0.3  # after which a picture is read that is only partly calm, as with a hand in it or a wobbling camera
PATIENCE = 2.5  # between readings of a picture that never calms, though nothing large moves in it

# Shares of detail
CALM = 0.04  # what changed in the last frame, of all that is new since the last reading
PARTLY_CALM = 0.25  # the same within one cell
CALM_PART = 0.25  # what is new in such cells, of all that is new
MINOR = 0.05  # what changed in one frame, of the most that did in any


class Activity:
    """Measures how much changes from frame to frame, and how much is new since the last reading."""

    def __init__(self, shot: Shot, now: float) -> None:
        self.shot = self.before = shot  # the newest two
        self.jumps = 0  # frames in which much changed
        self._known = shot  # the last that needs no further reading
        self._change = np.zeros(CELLS[::-1], np.float32)
        self._most = 0.0  # detail that changed in one frame
        self._moved_at = self._restless_at = self._read_at = now
        self._is_unread = True

    def follow(self, shot: Shot, now: float) -> None:
        self._change, self.before, self.shot = shot.change_from(self.shot), self.shot, shot
        change = float(self._change.sum())
        self._most = max(self._most, change)
        if change > shot.trace:
            self._moved_at, self._is_unread = now, True
            self.jumps += change > MINOR * self._most

    def note_reading(self, now: float, is_final: bool) -> None:
        """Unless the reading is final, its dice stay new, so that they are read again if they move a little."""
        self._read_at, self._is_unread = now, not is_final
        if is_final:
            self._known = self.shot

    def has_calmed(self, bare: Sequence[Shot], now: float) -> bool:
        """What the `bare` window showed as well is not new."""
        is_overdue = now - self._read_at >= PATIENCE and self.shot.has_shapes_of(self.before)
        if self._is_unread and (now - self._moved_at >= STILL or is_overdue):
            return True
        new = self.shot.gain_over(self._known, *bare)
        total = new.sum()
        if total < LEAST_DIE or new[self._change < PARTLY_CALM * new].sum() < CALM_PART * total:
            self._restless_at = now
            return False
        return bool(self._change.sum() < CALM * total or now - max(self._restless_at, self._read_at) >= GLANCE)
