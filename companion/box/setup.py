"""Setting up, for the page and for `mia doctor`: the camera, the picture, the buttons and test rolls."""

import base64
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct, ValidationError, convert, to_builtins
from msgspec.structs import replace

from companion.box import roll_check, system
from companion.box.box import Box
from companion.box.roll_check import CheckedRoll
from companion.box.setup_status import Buttons, Cameras, Picture, Status, StepState, Trouble
from companion.config import settings as settings_file
from companion.config.files import parse_json
from companion.config.settings import Settings
from companion.errors import BadInput, MiaError
from companion.referee.commands import Pips
from companion.store import Store
from companion.table import Table
from vision import sources
from vision.messages import CameraError, CameraSettings, Fraction, Problem, Snapshot
from vision.reading import Side
from vision.worker.supervisor import CameraProcess

KEPT_AS = "set-up"
SMALLEST_WINDOW = 0.1  # its radius, in picture heights
FAULTS_OF_THE_PICTURE = ("dark", "bright", "glare", "far", "blurred")  # other advice is about the dice of the moment


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """One action on the set-up page."""

    do: Literal[
        "camera", "stream", "window", "find-window", "focus", "lock-exposure", "side", "reset",
        "test-roll", "drop-test", "clear-tests", "aim", "done",
    ]  # fmt: skip
    source: str = ""  # a listed camera, auto, page or none; for "stream", its address
    name: str = ""  # for "stream", and taken literally, as the password is
    password: str = ""
    window: tuple[Fraction, Fraction, Fraction] | None = None
    side: Side = "below"
    dice: tuple[Pips, Pips] | None = None  # the top faces, as the person sees them
    number: int = 0  # of the test roll to drop


class CameraRefusal(MiaError):
    """The camera can't take a step of set-up. The page words its `cause`."""

    def __init__(self, cause: Problem, problem: str) -> None:
        super().__init__("camera", f"{problem}.", problem=problem, cause=cause)
        self.trouble = Trouble(cause, problem)


class _Progress(Struct):
    """What has been learnt since the camera was picked or reset. It is kept over a restart."""

    rolls: tuple[CheckedRoll, ...] = ()
    picture_good: bool = False  # dice were seen well, with the settings as they are now
    window_seen: bool = False
    controls: frozenset[str] = frozenset()  # "focus" and "exposure", if the camera says that it has them
    refused: frozenset[Problem] = frozenset()  # some cameras say so wrongly


class Setup:
    """Takes the steps of set-up, saves what they find, and says whether the table is ready. Any thread may call it.

    During a game it needs a step between two rounds to begin. It tells the table of every picture that it takes.
    """

    def __init__(
        self, data: Path, settings: Settings, table: Table, camera: CameraProcess, box: Box | None, store: Store
    ) -> None:
        """`settings` are those in force. A source that came from the command line is never saved."""
        self._data, self._in_force = data, settings.camera
        self._table, self._camera, self._box, self._store = table, camera, box, store
        self._by_flag = not _is_stored(data, settings.camera.source)
        self._progress = _Progress()
        with suppress(ValidationError):  # nothing is kept yet
            learnt_with, progress = convert(store.kept(KEPT_AS), tuple[CameraSettings, _Progress])
            if learnt_with == self._public_settings():
                self._progress = progress
        self._kept = self._learnt()
        self._presses_before = Counter[str]()
        self._lock = threading.Lock()  # one step or look at a time

    def look(self) -> Status:
        with self._lock, self._keeping_progress():
            picture, trouble = None, None
            try:
                shot = self._snapshot()
                url = f"data:image/jpeg;base64,{base64.b64encode(shot.picture).decode()}"
                picture = Picture(url, shot.pips, shot.reason, shot.advice)
            except CameraRefusal as refusal:
                trouble = refusal.trouble
            now, rolls, buttons = self._in_force, self._progress.rolls, self._buttons()
            steps = list(self._steps(picture is not None, buttons))
            return Status(
                picture=picture,
                trouble=trouble,
                cameras=self._cameras(),
                seen_from=now.seen_from,
                window=now.window,
                buttons=buttons,
                rolls=rolls,
                untried_pairs=roll_check.untried_pairs(rolls),
                objection=roll_check.objection(rolls),
                steps=steps,
                ready=all(step.done or step.optional for step in steps),
            )

    def step(self, body: bytes) -> Status | None:
        self.take(step := parse_json(body, Step, "set-up step"))
        return None if step.do == "done" else self.look()

    def take(self, step: Step) -> None:
        with self._lock, self._keeping_progress():
            if step.do == "done":
                self._table.end_aiming()
                return
            self._table.begin_aiming()
            now, progress = self._in_force, self._progress
            match step.do:
                case "camera":
                    self._switch_to(self._offered(step.source))
                case "stream":
                    self._switch_to(_address(step))
                case "window":
                    if step.window and step.window[2] < SMALLEST_WINDOW:
                        raise BadInput(f"The window's radius is at least {SMALLEST_WINDOW} of the picture's height.")
                    self._adopt(replace(now, window=step.window))
                case "find-window":
                    if (window := self._snapshot().window) is None:
                        raise CameraRefusal("no-window", "The camera sees no round window: take the cup off")
                    self._adopt(replace(now, window=window))
                case "focus":
                    self._tune(self._camera.focus)
                case "lock-exposure":
                    self._tune(self._camera.lock_exposure)
                case "side" if step.side != now.seen_from:
                    self._adopt(replace(now, seen_from=step.side))
                    progress.rolls = ()
                case "reset":
                    self._adopt(CameraSettings(now.source, now.seen_from))
                    self._progress = _Progress()
                    self._presses_before = Counter(self._box.used if self._box else ())
                case "test-roll":
                    if step.dice is None:
                        raise BadInput("A test roll needs the `dice` that you see on top.")
                    progress.rolls = roll_check.with_roll(progress.rolls, step.dice, self._snapshot(), now.seen_from)
                case "drop-test":
                    progress.rolls = tuple(roll for roll in progress.rolls if roll.number != step.number)
                case "clear-tests":
                    progress.rolls = ()

    def _steps(self, has_picture: bool, buttons: Buttons | None) -> Iterator[StepState]:
        now, progress = self._in_force, self._progress
        yield StepState("camera", has_picture or now.source == "none")
        if now.window or progress.window_seen:
            yield StepState("window", now.window is not None, optional=True)
        if "focus" in progress.controls and "no-focus" not in progress.refused:
            yield StepState("focus", now.focus is not None)
        if "exposure" in progress.controls and "no-exposure" not in progress.refused:
            yield StepState("exposure", now.exposure is not None)
        if now.source != "none":
            yield StepState("picture", progress.picture_good)
            yield StepState("rolls", roll_check.passed(progress.rolls))
        if buttons:
            yield StepState("buttons", buttons.bid > 0 and buttons.lift > 0, optional=True)

    def _cameras(self) -> Cameras:
        source = self._in_force.source
        kind = sources.kind_of(source)
        name = Path(source).name if kind == "file" else sources.public_name(source)
        return Cameras(kind, name, self._camera.device, self._camera.cameras(), self._by_flag)

    def _buttons(self) -> Buttons | None:
        if self._box is None or (self._box.fault and not system.is_raspberry_pi()):
            return None
        presses = {part: self._box.used[part] - self._presses_before[part] for part in ("bid", "lift", "dial")}
        return Buttons(self._box.fault, **presses)

    def _offered(self, source: str) -> str:
        """Never a file: a paired device may not look at this computer's pictures."""
        if source not in ("auto", "page", "none", *(camera.source for camera in self._camera.cameras())):
            raise CameraRefusal("not-found", "That camera is not plugged in")
        return source

    def _switch_to(self, source: str) -> None:
        """Window, focus and exposure belong to one camera, so they stay only if that one is picked."""
        now = self._in_force
        same_camera = source in (now.source, self._camera.device)
        self._adopt(replace(now, source=source) if same_camera else CameraSettings(source, now.seen_from), source)
        if not same_camera:
            self._progress = _Progress()

    def _snapshot(self) -> Snapshot:
        with self._only_while_aiming():
            shot = self._camera.snapshot()
        self._table.note_live_picture()
        progress = self._progress
        progress.controls = frozenset(["focus"] * shot.can_focus + ["exposure"] * shot.can_expose)
        progress.window_seen |= shot.window is not None and shot.reason == "no-dice"
        if shot.advice in FAULTS_OF_THE_PICTURE:
            progress.picture_good = False
        elif shot.advice is None and shot.reason is None:
            progress.picture_good = True
        return shot

    def _tune(self, job: Callable[[], CameraSettings]) -> None:
        try:
            with self._only_while_aiming():
                tuned = job()
            self._adopt(tuned)
        except CameraRefusal as refusal:
            self._progress.refused |= {refusal.trouble.kind}
            raise
        except MiaError:
            self._camera.configure(self._in_force)  # it has gone over to what it found
            raise

    def _adopt(self, camera: CameraSettings, picked: str | None = None) -> None:
        """Save the settings, and only then put them in force. The stored source stays unless one was `picked`."""
        stored = settings_file.load(self._data)
        settings_file.save(self._data, replace(stored, camera=replace(camera, source=picked or stored.camera.source)))
        if camera != self._in_force:
            self._progress.picture_good = False
        self._in_force = camera
        self._camera.configure(camera)
        self._table.show_camera_kind(sources.kind_of(camera.source))

    def _public_settings(self) -> CameraSettings:
        return replace(self._in_force, source=sources.public_name(self._in_force.source))

    def _learnt(self) -> tuple[CameraSettings, _Progress]:
        return self._public_settings(), replace(self._progress)

    @contextmanager
    def _keeping_progress(self) -> Iterator[None]:
        try:
            yield
        finally:
            if (learnt := self._learnt()) != self._kept:
                self._store.keep(KEPT_AS, to_builtins(learnt))
                self._kept = learnt

    @contextmanager
    def _only_while_aiming(self) -> Iterator[None]:
        """The table isn't held while the camera works, so look again afterwards: play may have begun."""
        self._table.require_aiming()
        try:
            yield
        except CameraError as error:
            raise CameraRefusal(error.kind, str(error).rstrip(".")) from None
        self._table.require_aiming()


def _address(step: Step) -> str:
    try:
        return sources.stream_address(step.source, step.name, step.password)
    except ValueError as error:
        raise CameraRefusal("bad-address", str(error)) from None


def _is_stored(data: Path, source: str) -> bool:
    try:
        return sources.normalise(settings_file.load(data).camera.source) == source
    except BadInput:  # the file is damaged, and its spare copy is in force
        return True
    except ValueError:  # a bad stored address, which --camera overrules
        return False
