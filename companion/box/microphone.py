"""Carries a page's sound to the process that listens, and what that hears to the table."""

import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from companion.box.sender import Sender
from companion.errors import BadInput, UnknownWord
from companion.referee import commands as do
from companion.table import Table
from hearing.process import LANGUAGES

BYTES_A_SECOND = 32_000
# Seconds
LONGEST = 0.5  # of one post
MOST_AHEAD = 10.0  # of sound, which a slow network may deliver at once

TRIAL = -1  # the tag of sound for set-up, in place of a roll's entry
TRIAL_BIDS = 3


class Listener(Protocol):
    """The process that listens."""

    def feed(self, sound: bytes, tag: int, language: str) -> bool: ...


class Microphone:
    """Lets one device at a time be the table's microphone. It keeps no sound. Any thread may call it."""

    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self.listener: Listener | None = None
        self._table, self._sender = table, Sender("other-microphone", MOST_AHEAD, clock)
        self._fault: str | None = "starting"
        self._trial: deque[int | None] = deque(maxlen=TRIAL_BIDS)

    def post(self, sound: bytes, device: str, language: str, *, trial: bool) -> dict[str, object]:
        """With `trial`, between games, the reply says what was heard lately."""
        if not 0 < len(sound) <= LONGEST * BYTES_A_SECOND or len(sound) % 2:
            raise BadInput("Sound is up to half a second of 16-bit samples, at 16 kHz, in mono.")
        if language not in LANGUAGES:
            raise UnknownWord("language to listen in:", language, LANGUAGES)
        if trial:
            self._table.require_between_games()
        self._sender.admit(device, len(sound) / BYTES_A_SECOND)
        self.look_after()
        view = self._table.view
        tag = TRIAL if trial else view.listens and _tag(view.game or 0, view.listens)
        if self.listener:
            self.listener.feed(sound, tag or 0, language)
        return {"heard": list(self._trial) if trial else []}

    def on_heard(self, tag: int, value: int | None) -> None:
        game, entry = divmod(tag, _ENTRIES)
        if tag == TRIAL:
            self._trial.append(value)
        elif game == self._table.view.game:
            self._table.remark(do.Heard(value, entry))

    def on_fault(self, fault: str | None) -> None:
        self._fault = fault
        self.look_after()

    def look_after(self) -> None:
        """Tells the table whether it is on."""
        if not self._sender.is_sending:
            self._trial.clear()
        if self._state != self._table.view.microphone:
            with self._table.holding():
                self._table.show_microphone(self._state)

    @property
    def _state(self) -> str:
        return (self._fault or "on") if self._sender.is_sending else "off"


_ENTRIES = 1 << 32


def _tag(game: int, entry: int) -> int:
    return game * _ENTRIES + entry
