"""The sound that waits for the listening process, in memory only."""

import threading
import time
from collections import deque
from collections.abc import Callable

from hearing.terms import BACKLOG, HEADER, LANGUAGES, RATE

LULL = 1.5  # seconds without sound after which the microphone counts as off
# Ends the utterance in hand. Otherwise "fifty" and a later "one" could be spliced into a bid that nobody said.
GAP = HEADER.pack(0, LANGUAGES[0].encode(), 0)


class Backlog:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._waiting: deque[tuple[float, bytes]] = deque()  # messages, and when each came
        self._bytes = 0
        self._gap = GAP
        self._dropped = self._closed = False

    def put(self, sound: bytes, tag: int, language: str) -> bool:
        with self._changed:
            self._forget()
            if self._closed or self._bytes + len(sound) > 2 * RATE * BACKLOG:
                self._dropped = True
                return False
            messages = [self._gap] * self._dropped + [HEADER.pack(tag, language.encode(), len(sound)) + sound]
            self._waiting += [(self._clock(), message) for message in messages]
            self._bytes += sum(map(len, messages))
            self._gap, self._dropped = HEADER.pack(0, language.encode(), 0), False
            self._changed.notify()
            return True

    def wait(self) -> bool:
        """Until there is fresh sound. False once closed."""
        with self._changed:
            self._forget()
            self._changed.wait_for(lambda: self._waiting or self._closed)
            return not self._closed

    def take(self) -> bytes:
        """The next message for the child: sound, or a gap."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed, LULL)
            self._forget()
            return self._pop() if self._waiting else self._gap

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _forget(self) -> None:
        """A bid from before a long wait is of no more use. A gap takes the place of what is stale."""
        now, stale = self._clock(), False
        while self._waiting and self._waiting[0][0] < now - BACKLOG:
            self._pop()
            stale = True
        if stale and self._waiting:
            self._waiting.appendleft((self._waiting[0][0], self._gap))
            self._bytes += len(self._gap)
        elif stale:
            self._dropped = True

    def _pop(self) -> bytes:
        message = self._waiting.popleft()[1]
        self._bytes -= len(message)
        return message
