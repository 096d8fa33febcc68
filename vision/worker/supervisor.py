"""Runs the camera in a child process, and replaces the child when it hangs: a thread stuck in a driver can't be killed.

Imports no OpenCV, so that the server process stays small.
"""

import logging
import queue
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from vision.messages import (
    Answer,
    Ask,
    Beat,
    CameraError,
    CameraList,
    CameraSettings,
    Configure,
    Health,
    ListCameras,
    ListedCamera,
    Picture,
    Report,
    Request,
    Sighting,
    Snapshot,
)
from vision.worker.spawning import Outbox, listen, spawn

__all__ = ["CameraError", "CameraProcess", "Timeouts"]

log = logging.getLogger(__name__)

OFF = Health("none")
STOP_SECONDS = 0.4  # that stopping waits for the supervising thread


@dataclass(frozen=True)
class Timeouts:
    """How long the supervisor waits for the child, in seconds."""

    heartbeat: float = 2
    opening: float = 30  # loading OpenCV and picamera2 from a memory card is slow
    restart: float = 0.5
    answer: float = 50  # a focus sweep takes 200 frames


class CameraProcess:
    """The camera as the server sees it. Any thread may call it.

    `on_sighting` is called from one background thread. It should return soon, and not call this object.
    """

    def __init__(
        self, settings: CameraSettings, on_sighting: Callable[[Sighting], None], timeouts: Timeouts | None = None
    ) -> None:
        self._setup = Configure(settings)
        self._on_sighting = on_sighting
        self._timeouts = timeouts or Timeouts()
        self._lock = threading.RLock()  # guards the child and its settings
        self._child: subprocess.Popen[bytes] | None = None
        self._outbox = Outbox()
        self._health = OFF if settings.source == "none" else None  # only a change is told
        self._opening = True  # the child would be slow to answer
        self._listed: tuple[ListedCamera, ...] = ()
        self._asking = threading.Lock()
        self._answers: queue.SimpleQueue[Answer] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="camera", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """The child holds nothing worth saving, and the kernel frees its camera."""
        self._stopping.set()
        self._kill()
        if self._thread.is_alive():
            self._thread.join(STOP_SECONDS)

    def configure(self, settings: CameraSettings) -> None:
        with self._lock:
            same_source = settings.source == self._setup.settings.source
            self._setup = Configure(settings, self._setup.device if same_source else None)
            if same_source:
                self._send(self._setup)
            else:
                self._kill()

    def cameras(self) -> tuple[ListedCamera, ...]:
        """The cameras that were plugged in a moment ago. It never waits, so the first call gives none."""
        self._send(ListCameras())
        return self._listed

    def show(self, jpeg: bytes) -> None:
        """The next picture, where the source is a page. It never waits."""
        self._send(Picture(jpeg))

    @property
    def source(self) -> str:
        return self._setup.settings.source

    @property
    def device(self) -> str | None:
        """The source of the listed camera that was opened last."""
        return self._setup.device

    def snapshot(self) -> Snapshot:
        """The newest frame with its reading. It shows the dice, so it is for set-up alone."""
        snapshot = self._ask(Ask("snapshot")).snapshot
        assert snapshot is not None
        return snapshot

    def focus(self) -> CameraSettings:
        """Sweep the lens and keep the sharpest position. Returns the settings now in force."""
        return self._tune(Ask("focus"))

    def lock_exposure(self) -> CameraSettings:
        """Find the exposure that suits the dice, and hold it. Returns the settings now in force."""
        return self._tune(Ask("lock-exposure"))

    def _tune(self, ask: Ask) -> CameraSettings:
        settings = self._ask(ask).settings
        assert settings is not None
        self.configure(settings)
        return settings

    def _ask(self, ask: Ask) -> Answer:
        with self._asking:
            with self._lock:
                self._require_camera()
                answers = self._answers = queue.SimpleQueue()
                self._send(ask)
            try:
                answer = answers.get(timeout=self._timeouts.answer)
            except queue.Empty:
                self._kill()  # or its late answer would be taken for the next one
                raise CameraError("The camera did not answer", "stalled") from None
        if answer.error is not None:
            raise CameraError(answer.error, answer.problem)
        return answer

    def _require_camera(self) -> None:
        health = self._health or Health("starting")
        if self.source == "none":
            raise CameraError("The camera is turned off", "off")
        if health.fault not in (None, "starting", "none"):
            raise CameraError(health.detail, health.problem)
        if self._child is None or (health.fault and self._opening):
            raise CameraError("The camera is not running yet", "starting")

    def _send(self, request: Request) -> None:
        with self._lock:
            if self._child:
                self._outbox.put(request)

    def _kill(self) -> None:
        with self._lock:
            child, self._child = self._child, None
            if child:
                child.kill()
                self._answers.put(Answer(error="The camera stopped", problem="starting"))

    def _supervise(self) -> None:
        while not self._stopping.is_set():
            if self.source == "none":
                self._tell(OFF)
            else:
                try:
                    self._run_child()
                except OSError as error:
                    self._tell(Health("missing", f"Can't start the camera's process: {error}"))
            self._stopping.wait(self._timeouts.restart)

    def _run_child(self) -> None:
        with self._lock:
            if self._stopping.is_set() or self.source == "none":
                return
            child = self._child = spawn(self._setup.settings.source)
            self._opening, self._outbox = True, Outbox()
            self._send(self._setup)
        if self._health in (None, OFF):
            self._tell(Health("starting"))
        reports: queue.SimpleQueue[Report | None] = queue.SimpleQueue()
        listener = threading.Thread(target=listen, args=(child, reports), name="camera-pipe", daemon=True)
        sender = threading.Thread(target=self._outbox.send, args=(child,), name="camera-requests", daemon=True)
        with child:  # waits for it to end, so there is never a second one
            listener.start()
            sender.start()
            cause = self._relay(child, reports)
            replaced = self._child is not child
            self._kill()
            self._tell(Health("starting") if replaced else Health("stalled", cause, "stalled"))
            self._outbox.put(None)
            listener.join()
            sender.join()

    def _relay(self, child: subprocess.Popen[bytes], reports: queue.SimpleQueue[Report | None]) -> str:
        """Pass reports on for as long as they come, and return why they stopped."""
        patience = self._timeouts.opening
        with suppress(queue.Empty):
            while (report := reports.get(timeout=patience)) is not None:
                if isinstance(report, Beat):
                    patience = self._timeouts.opening if report.opening else self._timeouts.heartbeat
                    with self._lock:
                        if self._child is child:
                            self._setup, self._opening = Configure(self._setup.settings, report.device), report.opening
                elif isinstance(report, CameraList):
                    self._listed = report.cameras
                elif isinstance(report, Answer):
                    self._answers.put(report)
                else:
                    self._tell(report)
            return "The camera's process ended"
        return "The camera stopped answering"

    def _tell(self, sighting: Sighting) -> None:
        if self._stopping.is_set() or sighting == self._health:
            return
        if isinstance(sighting, Health):
            self._health = sighting
        try:
            self._on_sighting(sighting)
        except Exception:
            log.exception("A sighting was dropped")
