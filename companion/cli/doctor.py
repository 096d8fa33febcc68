"""`mia doctor`: checks each part, and says what to do about each failure."""

import os
import shlex
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Literal, NamedTuple

from companion.app import Options, Referee
from companion.box import roll_check, system
from companion.box.roll_check import Finding
from companion.box.setup import Setup, Step
from companion.box.setup_status import Status
from companion.config import settings
from companion.config.rule_sets import load_rules
from companion.errors import MiaError, printable
from companion.store import DataLock, Store
from companion.store.file import File
from hearing import models
from vision.messages import Advice, Problem

LEAST_FREE_BYTES = 200_000_000
CAMERA_PATIENCE, BUTTON_PATIENCE = 30, 15  # seconds

_REMEDIES: dict[Problem, str] = {
    "not-found": "Check the cable at both ends (rpicam-hello --list-cameras lists a ribbon camera), or give --camera.",
    "file": "Give another --camera.",
    "busy": "Close the program that has it.",
}
_ADVICE: dict[Advice, str] = {
    "no-dice": "no dice are in view. Set the cup down over the camera, with two dice in it.",
    "dark": "too dark. Bring the light nearer; in a box, check the LEDs' wires.",
    "bright": "the dice are blown out. Dim the light, or set the exposure at /setup.",
    "glare": "a light is mirrored in the glass. Move it further to the side, or shade it.",
    "far": "the dice are too small. Bring the camera nearer.",
    "blurred": "out of focus. Focus at /setup, or move a camera with a fixed lens further away.",
    "numerals": "a die shows a numeral or a logo. Use dice with pips on every face.",
    "unclear": "the dice can't be made out. Wipe the glass, and roll again.",
}
_FINDINGS: dict[Finding, str] = {
    "right": "Right.",
    "no-proof": "Right, but a roll that adds up to seven looks the same from both sides.",
    "unreadable": "The camera can't read that one.",
    "numerals": "A die shows a numeral or a logo.",
    "wrong-side": "The camera sees the other side. If you mistyped, type it again.",
    "mismatch": "The camera saw other faces. If you mistyped, type it again.",
}
_OBJECTIONS = {
    "wrong-side": "The camera sees the other side of the dice. Change seen_from under [camera] in settings.toml.",
    "mismatch": "The camera saw other faces. Check that opposite faces of your dice add up to seven.",
    "numerals": _ADVICE["numerals"],
    "face": "the camera can't read the {face} of one die. Use another die.",
}


class Check(NamedTuple):
    """One line of the doctor's report."""

    part: str
    result: Literal["ok", "note", "FAIL"]
    words: str


def run(options: Options, *, hands_on: bool) -> int:
    """`hands_on` adds the button test and the test rolls, which need someone at the keyboard."""
    failed = False
    for check in _checks(options, hands_on):
        print(f"{check.result:4}  {check.part}: {printable(check.words)}", flush=True)
        failed |= check.result == "FAIL"
    return int(failed)


def _checks(options: Options, hands_on: bool) -> Iterator[Check]:
    yield _reader()
    yield _hearing(options.model)
    yield from _storage(options.data)
    try:
        settings.in_force(options.data, options.camera)
        if options.rules:
            load_rules(options.rules)
    except MiaError as refusal:
        yield Check("Settings", "FAIL", f"{refusal} Mend that, then run this again.")
        return
    yield Check("Settings", "ok", "readable.")
    with ExitStack() as stops:
        lock = DataLock(options.data)
        if not lock.acquire():
            advice = "Check them at /setup on its page, or stop it (sudo systemctl stop mia) and run this again."
            yield Check("Camera and buttons", "note", f"the table is running and holds them. {advice}")
            return
        stops.callback(lock.release)
        yield _port("Page", options.host, options.port, "--port")
        if len(options.secure_ports) == 1:  # else any free one will do
            yield _port("HTTPS", options.host, options.secure_ports[0], "--secure-port")
        store = Store(Path(stops.enter_context(tempfile.TemporaryDirectory())))  # no press here touches a real game
        stops.callback(store.close)
        referee = Referee(options, store)
        referee.start(stops)
        yield from _buttons(referee, hands_on)
        yield from _camera(referee, hands_on)


def _reader() -> Check:
    try:
        import cv2

        from vision.pictures import load
        from vision.reader import read
        from vision.synth.stage import Stage
    except (ImportError, ValueError) as error:  # a numpy that doesn't match raises ValueError
        return Check("Reader", "FAIL", f"OpenCV doesn't load ({error}). Run hardware/install.sh again.")
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "roll.png"
        Stage(picture, seed=1).set_down((2, 1))
        dice = read(load(picture)).dice("below")
    if dice != (2, 1):
        return Check("Reader", "FAIL", f"OpenCV {cv2.__version__} misreads a test picture. Install the package again.")
    return Check("Reader", "ok", f"OpenCV {cv2.__version__} reads a rendered test picture.")


def _hearing(folder: Path | None) -> Check:
    """A table can do without hearing, so only what is there and broken fails. Nothing is fetched."""
    place = models.place(folder)
    if not models.installed():
        return Check("Hearing", "note", models.INSTALL)
    remedy = f"To fetch it, run: {sys.executable} -m hearing.fetch {shlex.quote(str(place.parent))}"
    if not os.path.exists(place):  # noqa: PTH110 (Path.exists raises where it may not look)
        return Check("Hearing", "note", f"no model yet; the first heard game needs the internet. {remedy}")
    if not models.is_whole(place):
        return Check("Hearing", "FAIL", f"the model in {place} is damaged. {remedy}")
    try:
        from hearing.listener import guesser

        guesser(place)
    except Exception as error:  # onnxruntime's errors have no other base
        reason = str(error).strip().partition("\n")[0]
        return Check("Hearing", "FAIL", f"the model doesn't load ({reason}). Install the package again.")
    return Check("Hearing", "ok", f"the model in {place} is whole, and loads.")


def _storage(data: Path) -> Iterator[Check]:
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data) as probe:
            probe.write(b"mia")
        free = shutil.disk_usage(data).free
    except OSError as error:
        yield Check("Storage", "FAIL", f"can't write to {data} ({error.strerror}). Run as its owner, or free the disk.")
        return
    if free < LEAST_FREE_BYTES:
        yield Check("Storage", "FAIL", f"only {free // 10**6} MB are free. Make room, or games won't be saved.")
    else:
        yield Check("Storage", "ok", f"{data} has {free // 10**6:,} MB free.")
    with closing(File(data)) as file:
        path, is_sound = file.path, file.ask("PRAGMA quick_check(1)") in ([], [(b"ok",)]) and not file.damaged
    if not is_sound:
        yield Check("Database", "FAIL", "damaged. The next start sets it aside and restores the last backup.")
    else:
        yield Check("Database", "ok", f"sound (SQLite {sqlite3.sqlite_version})." if path.exists() else "none yet.")


def _port(name: str, host: str, port: int, flag: str) -> Check:
    try:
        for one in system.listen(host, port):
            one.close()
    except OSError as error:
        return Check(name, "FAIL", f"can't listen on port {port} ({error.strerror}). Give another {flag}.")
    return Check(name, "ok", f"port {port} is free.")


def _buttons(referee: Referee, hands_on: bool) -> Iterator[Check]:
    box = referee.box
    if not box.has_pins:
        yield Check("Buttons", "note", "turned off.")
    elif box.fault and not system.is_raspberry_pi():
        yield Check("Buttons", "note", "this is no Raspberry Pi. The page and its keys do all that buttons do.")
    elif box.fault:
        yield Check("Buttons", "FAIL", f"{box.fault}. Install python3-lgpio, and join the gpio group.")
    elif any(notice.kind == "button-stuck" for notice in referee.table.view.notices):
        yield Check("Buttons", "FAIL", "one reads as pressed. Look for a short to ground; see hardware/wiring.md.")
    else:
        yield Check("Buttons", "ok", "the pins are free, and the LED ring should be on.")
        for part, do_this in (("bid", "Press BID"), ("lift", "Press LIFT"), ("dial", "Turn the dial")) * hands_on:
            print(f"      {do_this} ...", flush=True)
            if _wait_for(lambda: box.used[part], BUTTON_PATIENCE):  # noqa: B023
                yield Check(part.upper(), "ok", "works.")
            else:
                result: Literal["note", "FAIL"] = "note" if part == "dial" else "FAIL"
                yield Check(part.upper(), result, "nothing came. Check its wires against hardware/wiring.md.")


def _camera(referee: Referee, hands_on: bool) -> Iterator[Check]:
    if referee.settings.camera.source == "none":
        yield Check("Camera", "note", "turned off; the table enters the dice.")
        return
    _wait_for(lambda: referee.table.view.camera != "starting", CAMERA_PATIENCE)
    status = referee.setup.look()
    if status.trouble:
        yield Check("Camera", "FAIL", f"{status.trouble.sentence}. {_REMEDIES.get(status.trouble.kind, '')}".rstrip())
        return
    yield Check("Camera", "ok", "pictures arrive.")
    yield from _picture(status)
    if hands_on:
        yield _test_rolls(referee.setup)


def _picture(status: Status) -> Iterator[Check]:
    advice = status.picture.advice if status.picture else None
    if advice is None:
        yield Check("Picture", "ok", "the dice are well lit, sharp and large enough.")
    else:
        yield Check("Picture", "note" if advice in ("no-dice", "unclear") else "FAIL", _ADVICE[advice])
    if unset := [step.name for step in status.steps if step.name in ("window", "focus", "exposure") and not step.done]:
        yield Check("Set-up", "note", f"not set yet: {', '.join(unset)}. Set them at /setup on the table's page.")


def _test_rolls(setup: Setup) -> Check:
    status = setup.look()
    while not roll_check.passed(status.rolls):
        try:
            typed = input("      Roll, look at the dice, and type the two top faces (nothing to stop): ")
        except EOFError:
            typed = ""
        if not typed.strip():
            break
        faces = [int(char) for char in typed if char in "123456"]
        if len(faces) == 2:
            setup.take(Step("test-roll", dice=(faces[0], faces[1])))
            status = setup.look()
            print(f"      {_FINDINGS[status.rolls[-1].finding]}")
    if status.objection:
        return Check("Test rolls", "FAIL", _OBJECTIONS[status.objection.kind].format(face=status.objection.face))
    if roll_check.passed(status.rolls):
        return Check("Test rolls", "ok", "every pair of opposite faces was read right.")
    return Check("Test rolls", "note", "not finished.")


def _wait_for(condition: Callable[[], object], seconds: float) -> bool:
    until = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > until:
            return False
        time.sleep(0.05)
    return True
