"""`mia demo`: made-up pictures go through the real reader, and presses through gpiozero's mock pins."""

import os
import random
import sys
import tempfile
import threading
import time
import webbrowser
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from msgspec import Struct

from companion.app import Options, Referee, Service
from companion.cli.serve import until_signal
from companion.config.files import parse_json
from companion.referee.commands import Entrant, New, Pips
from companion.refusals import Refused
from vision.synth.stage import Stage

SHAKE, PUT_BACK = 0.7, 0.5  # seconds
PLAYERS = ("Guest", Entrant("Pi", 2))


class Act(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of `POST /api/demo`."""

    do: Literal["shake", "uncover", "cover", "press", "release", "turn"]
    keep: Pips | None = None  # the top face of a die to keep out of the shake
    button: Literal["bid", "lift"] = "bid"
    steps: Literal[-1, 1] = 1


class Hands:
    """Does to the pictures and the pins what a player does to the cup and the box."""

    def __init__(self, referee: Referee, stage: Stage, rng: random.Random) -> None:
        self._referee, self._stage, self._rng = referee, stage, rng
        self._shakes: deque[tuple[int, list[int]]] = deque(maxlen=100)  # the seq before each, and its dice
        self._test_roll: list[int] = []  # the latest shake's dice, if it was one for set-up
        self._shaking = threading.Lock()

    def act(self, body: bytes) -> None:
        act = parse_json(body, Act, "demo action")
        pins = self._referee.settings.pins
        if act.do == "shake":
            self._shake(act.keep)
        elif act.do in ("uncover", "cover"):
            with self._cup_in_hand():
                self._stage.set_lid(is_off=act.do == "uncover")
        elif act.do == "turn":
            first, second = (pins.dial_a, pins.dial_b)[:: act.steps]
            for pin, low in ((first, True), (second, True), (first, False), (second, False)):
                self._drive(pin, low)
        elif act.do == "press" and act.button == "lift" and self._shaking.locked():
            raise Refused("not-now")
        else:
            self._drive(getattr(pins, act.button), act.do == "press")

    def peek(self) -> dict[str, list[int]]:
        """Only at this turn's own roll or a test roll, and never at the Pi's."""
        dice = self._test_roll if self._is_between_games() else self._rolled()
        if self._shaking.locked() or not dice or "bid" in self._referee.table.view.pi_moves:
            raise Refused("not-now")
        return {"dice": sorted(dice, reverse=True)}

    def _is_between_games(self) -> bool:
        view = self._referee.table.view
        return view.game is None or view.over

    def _rolled(self) -> list[int]:
        table = self._referee.table
        landed, unshaken = table.roll_seq(), table.view.cup == "unreadable" and not table.view.cup_reason
        if landed is None or unshaken:
            return []
        return next((dice for seq, dice in reversed(list(self._shakes)) if seq < landed), [])

    def _shake(self, keep: int | None) -> None:
        table = self._referee.table
        is_test_roll = self._is_between_games()
        may_roll = is_test_roll or "roll" in table.view.actions
        if not may_roll or table.view.camera or (keep and keep not in self._rolled()):
            raise Refused("not-now")
        with self._cup_in_hand():
            self._stage.raise_cup()
            time.sleep(SHAKE)
            thrown = [self._rng.randint(1, 6) for _ in range(1 if keep else 2)]
            self._shakes.append((table.view.seq, [*thrown, keep] if keep else thrown))
            self._test_roll = thrown if is_test_roll else []
            self._stage.set_down(thrown)
            if keep:
                time.sleep(PUT_BACK)
                self._stage.add_die(keep)

    @contextmanager
    def _cup_in_hand(self) -> Iterator[None]:
        if not self._shaking.acquire(blocking=False):
            raise Refused("not-now")
        try:
            yield
        finally:
            self._shaking.release()

    def _drive(self, number: int, low: bool) -> None:
        pin = self._referee.mock_pins.pin(number)
        pin.drive_low() if low else pin.drive_high()


def service(folder: Path, port: int, data: Path | None = None, seed: int | None = None) -> Service:
    """`folder` is scratch space. A new demo opens with a game against the Pi."""
    picture = folder / "window.png"
    stage = Stage(picture, seed)
    options = Options(data or folder / "data", str(picture), "mock", "127.0.0.1", port)
    demo = Service(options, lambda referee: Hands(referee, stage, random.Random(seed)))
    if demo.table.view.game is None:
        demo.table.submit(New(PLAYERS, {"lives": 3, "lifts": "seen", "reveal": True, "recap": True}))
    return demo


def run(port: int, data: Path | None) -> int:
    with tempfile.TemporaryDirectory(prefix="mia-demo-") as folder, service(Path(folder), port, data) as demo:
        until_signal(demo, lambda: _announce(demo.addresses()[0]))
    return 0


def _announce(address: str) -> None:
    print(f"The demo is at {address} (Ctrl-C ends it)", flush=True)
    has_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    if sys.stdout.isatty() and has_screen:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
