"""How long a sighting is held back. Some faces take longer to read than others, and that must not show."""

from collections import deque

# In seconds
ONE_FRAME = 0.05
JITTER = 0.03  # by which a frame may come early
UNNOTICED = 0.25  # a wait that holds up no player
LONG = 0.3  # for dice that are unreadable, alone, or of another size than before
STALL = 1.0  # a reading that seems to take longer was held up by something else

USUAL, SLOWEST = 1.5, 4  # times the time for a plain reading
RECENT = 12  # readings of a pair, which is about six rolls


class Waits:
    """Seconds from the frame that was read to its sighting. They follow the slowest recent reading of a pair.

    A reading is timed by when the next frame comes, so this needs no clock.
    """

    def __init__(self, plain: float) -> None:
        self._least = max(ONE_FRAME, USUAL * plain, min(SLOWEST * plain, UNNOTICED))
        self._recent = deque[float](maxlen=RECENT)
        self._read_at: float | None = None

    @property
    def short(self) -> float:
        return max([self._least, *self._recent])

    @property
    def unread(self) -> float:
        """For the old pair, where it was found again without a reading."""
        return min(self.short, UNNOTICED)

    @property
    def long(self) -> float:
        return max(LONG, self.short)

    def note_pair(self, now: float) -> None:
        """A pair was read in the frame of this moment."""
        self._read_at = now

    def note_frame(self, now: float) -> None:
        if self._read_at is not None:
            self._recent.append(min(now - self._read_at, STALL) - JITTER)
            self._read_at = None
