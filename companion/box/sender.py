"""A page that sends sound or pictures: one at a time, and no faster than they can be made."""

import threading
from collections.abc import Callable

from companion.refusals import Refused

SILENT = 2.0  # seconds without a post, after which another device may take over


class Sender:
    """Any thread may call it."""

    def __init__(self, taken: str, most_ahead: float, clock: Callable[[], float]) -> None:
        """`taken` is the refusal for a second device. A slow network may deliver `most_ahead` seconds at once."""
        self._taken, self._most_ahead, self._clock = taken, most_ahead, clock
        self._lock = threading.Lock()
        self._device: str | None = None
        self._posted_at = self._sent_until = clock()

    @property
    def is_sending(self) -> bool:
        return self._device is not None and self._clock() - self._posted_at <= SILENT

    def admit(self, device: str, seconds: float) -> None:
        """A post that stands for that long. Raises Refused."""
        with self._lock:
            now = self._clock()
            if self.is_sending and device != self._device:
                raise Refused(self._taken)
            if self._sent_until > now + self._most_ahead:
                raise Refused("too-fast")
            self._device, self._posted_at, self._sent_until = device, now, max(self._sent_until, now) + seconds
