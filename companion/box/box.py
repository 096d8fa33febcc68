"""The thread between the buttons and the table."""

import logging
import queue
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct

from companion.box import controls, system
from companion.box.gestures import BUTTONS, Button, Gestures
from companion.box.panel import Panel
from companion.box.presses import Chords, Presses
from companion.config.files import parse_json
from companion.config.settings import Pins
from companion.referee.public import View
from companion.table import Table

log = logging.getLogger(__name__)

# Seconds
IDLE, BUSY = 0.5, 0.05  # between two looks at the clock
RETRY = 5.0  # after the pins failed
STOP_WITHIN = 0.4


class Key(Struct, frozen=True, forbid_unknown_fields=True):
    """A key on a paired page that stands in for a button, or for a step of the dial."""

    key: Literal["bid", "lift", "left", "right"]
    down: bool = True


class Box:
    """Takes edges from the pins and from a page's keys, and works the light.

    Any thread may call `key`, `start` and `stop`. All the rest happens in its own thread, by way of a queue.
    """

    def __init__(
        self,
        table: Table,
        open_pins: Callable[[], Any] | None,
        pins: Pins,
        chords: Chords,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Without `open_pins` there are only the keys."""
        self.fault: str | None = None
        self.used: Counter[str] = Counter()  # for the button test
        self._table, self._open_pins, self._pins, self._clock = table, open_pins, pins, clock
        self._inbox: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._presses = Presses(table, chords)
        self._buttons, self._keys = Gestures(), Gestures()
        self._panel: Panel | None = None
        self._stuck: set[Button] = set()
        self._retry_at = clock()
        self._thread = threading.Thread(target=self._run, name="box", daemon=True)
        table.listen(self._on_view)

    @property
    def has_pins(self) -> bool:
        return self._open_pins is not None

    def start(self) -> None:
        self.work()
        self._thread.start()

    def stop(self) -> None:
        self._inbox.put(None)
        if self._thread.is_alive():
            self._thread.join(STOP_WITHIN)
        self._close_panel()

    def key(self, body: bytes) -> None:
        pressed, now = parse_json(body, Key, "key"), self._clock()
        match pressed.key:
            case "bid" | "lift" as button:
                self._inbox.put(lambda: self._step_keys((button, pressed.down), now))
            case arrow if pressed.down:
                self._inbox.put(lambda: self._presses.turn_dial(1 if arrow == "right" else -1))

    def work(self, patience: float = 0) -> bool:
        """Do what is queued and what is due. False once stopped."""
        with suppress(queue.Empty):
            job = self._inbox.get(timeout=patience)
            while job:
                self._guarded(job)
                job = self._inbox.get_nowait()
            return False
        self._guarded(self._tick)
        return True

    def _run(self) -> None:
        while self.work(self._patience()):
            pass

    def _patience(self) -> float:
        busy = self._presses.waits_for_a_roll or (self._panel and self._light(self._clock()) not in controls.STEADY)
        return min(self._buttons.wait() or IDLE, self._keys.wait() or IDLE, BUSY if busy else IDLE)

    def _guarded(self, job: Callable[[], None]) -> None:
        try:
            job()
        except Exception:  # one failure must not silence the buttons
            log.exception("The box dropped an event")

    def _on_view(self, view: View) -> None:
        now = self._clock()
        self._inbox.put(lambda: self._presses.follow(view, now))

    def _on_edge(self, button: Button, down: bool) -> None:
        now = self._clock()
        self._inbox.put(lambda: self._step_buttons((button, down), now))

    def _on_turn(self, steps: int) -> None:
        self.used["dial"] += 1
        self._inbox.put(lambda: self._presses.turn_dial(steps))

    def _tick(self) -> None:
        now = self._clock()
        self._presses.tick(now)
        self._step_keys(None, now)
        released = self._work_panel(now)
        for button in released if self._inbox.empty() else ():  # its edge was lost
            self._step_buttons((button, False), now)
        self._step_buttons(None, now)

    def _work_panel(self, now: float) -> set[Button]:
        """Opens it if need be and sets the light. Returns the buttons that are up, but were not seen to come up."""
        try:
            if self._open_pins and self._panel is None and now >= self._retry_at:
                self._panel = Panel(self._open_pins(), self._pins, self._on_edge, self._on_turn)
                self._buttons.stuck = self._panel.pressed()
                self._set_fault(None)
            if self._panel:
                self._panel.light(controls.is_lit(self._light(now), now))
                return self._buttons.held - self._panel.pressed()
        except Exception as error:  # lgpio's errors have no common base
            self._close_panel()
            self._retry_at = now + RETRY
            self._set_fault(str(error) or type(error).__name__)
        return set()

    def _close_panel(self) -> None:
        panel, self._panel, self._buttons = self._panel, None, Gestures()
        if panel:
            with suppress(Exception):
                panel.close()

    def _set_fault(self, fault: str | None) -> None:
        if fault and fault != self.fault:
            log.warning("No buttons: %s. The page does all that they do.", fault)
        self.fault = fault
        self._table.report("no-buttons", fault is not None and system.is_raspberry_pi())  # a laptop has none

    def _step_buttons(self, edge: tuple[Button, bool] | None, now: float) -> None:
        if edge and edge[1]:
            self.used[edge[0]] += 1
        for gesture in self._buttons.step(edge, now):
            self._presses.act(gesture, now)
        if self._stuck != self._buttons.stuck:
            self._stuck = set(self._buttons.stuck)
            self._table.report("button-stuck", bool(self._stuck), tuple(b for b in BUTTONS if b in self._stuck))

    def _step_keys(self, edge: tuple[Button, bool] | None, now: float) -> None:
        self._keys.stuck.clear()  # a page that vanished never lets go, so the next press must count
        for gesture in self._keys.step(edge, now):
            if gesture not in ("pair", "shut-down"):  # those prove that someone is at the box itself
                self._presses.act(gesture, now)

    def _light(self, now: float) -> controls.Light:
        return controls.FLICKER if self._buttons.would_shut_down(now) else self._presses.light(now)
