"""The loop of the camera's process."""

import math
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from vision.cameras.base import FIRST_FRAME, RATE, Camera, Clock, Stalled
from vision.cameras.finding import list_cameras, open_camera
from vision.messages import (
    Answer,
    Ask,
    Beat,
    CameraError,
    CameraList,
    CameraSettings,
    Configure,
    Fault,
    Health,
    ListCameras,
    Report,
    Request,
)
from vision.watcher.frames import Frame
from vision.watcher.watcher import Watcher
from vision.worker import tuning
from vision.worker.snapshot import take_snapshot

# In seconds
GAP = 1.5  # without a new frame, after which a shake may have been missed
RETRY = 0.5
BEAT = 0.25  # between signs of life, each of which wakes two threads of the server
AUTO_EXPOSURE_SETTLES = 1.0
RELIST_AFTER = 2.0
SHORTEST_FRAME = 0.9 / RATE  # many webcams and most phones send faster than they are asked to

CONTROL_FRAMES = 9  # libcamera applies a control six frames after it is set, and then a lens has to travel


class CameraWorker:
    """Owns the camera: feeds its frames to the watcher, reopens it after a fault, and does set-up's jobs.

    Only the child's main thread may call it.
    """

    def __init__(self, configure: Configure, report: Callable[[Report], None], clock: Clock) -> None:
        self._settings, self._device = configure.settings, configure.device
        self._report = report
        self._clock = clock
        self._camera: Camera | None = None
        self._watcher: Watcher | None = None  # None during a gap in the view
        self._frame: Frame | None = None
        self._frame_before: Frame | None = None
        self._frame_at = self._changed_at = 0.0  # when a frame last counted, and last differed from the one before
        self._frozen_on: Frame | None = None
        self._listed_at = self._beat_at = -math.inf

    def step(self) -> None:
        """Watch one frame, or make one try at getting the camera back."""
        try:
            self._watch(self._camera or self._open())
        except CameraError as error:
            self._fail("stalled" if isinstance(error, Stalled) else "missing", error)

    def handle(self, request: Request) -> None:
        match request:
            case Configure(settings):
                self._configure(settings)
            case ListCameras():
                self._list_cameras()
            case Ask():
                self._do_job(request)

    def _open(self) -> Camera:
        self._report(Beat(opening=True, device=self._device))
        camera = self._camera = open_camera(self._settings, self._clock, self._device)
        self._device, self._beat_at = camera.device, -math.inf
        if camera.live:
            camera.read(FIRST_FRAME)
            self._frame = self._after_seconds(camera, AUTO_EXPOSURE_SETTLES)
        self._frame_at = self._changed_at = self._clock.now()
        return camera

    def _watch(self, camera: Camera) -> None:
        if camera.live:
            self._clock.sleep(max(self._frame_at + SHORTEST_FRAME - self._clock.now(), 0))
        frame = self._read(camera)
        now = self._clock.now()
        if not camera.live or self._frame is None or not np.array_equal(frame, self._frame):
            self._changed_at = now
        elif now - self._changed_at > camera.frozen_after or self._is_still_frozen(frame):
            self._frozen_on = frame
            self._fail("frozen", CameraError("The camera sends the same picture over and over", "frozen"))
            return
        elif not camera.repeats_frames:
            return
        if now - self._frame_at > GAP:
            self._lose_view(Health("stalled", "The pictures came late", "stalled"))
        self._frame_before, self._frame, self._frame_at = self._frame, frame, now
        if self._watcher is None:
            self._watcher = Watcher(self._settings)
            self._report(Health(None))
        for sighting in self._watcher.step(frame, now):
            self._report(sighting)

    def _is_still_frozen(self, frame: Frame) -> bool:
        """The camera was reopened, and shows the very picture that it froze on."""
        return self._frozen_on is not None and np.array_equal(frame, self._frozen_on)

    def _read(self, camera: Camera) -> Frame:
        if self._clock.now() - self._beat_at >= BEAT:
            self._beat_at = self._clock.now()
            self._report(Beat(device=self._device))
        return camera.read()

    def _after_seconds(self, camera: Camera, seconds: float) -> Frame:
        until = self._clock.now() + seconds
        frame = self._read(camera)
        while self._clock.now() < until:
            frame = self._read(camera)
        return frame

    def _after_control(self, camera: Camera) -> Frame:
        """The first frame that is sure to show a control that was just set, at any frame rate."""
        for _ in range(CONTROL_FRAMES):
            self._read(camera)
        return self._read(camera)

    def _lose_view(self, health: Health) -> None:
        self._watcher = None
        self._report(health)

    def _fail(self, fault: Fault, error: CameraError) -> None:
        self._lose_view(Health(fault, str(error), error.kind))  # first, because closing may hang
        self._close()
        self._clock.sleep(RETRY)

    def _close(self) -> None:
        if self._watcher:
            self._lose_view(Health("starting"))
        camera, self._camera, self._frame = self._camera, None, None
        self._report(Beat(device=self._device))
        if camera:
            camera.close()

    def _configure(self, settings: CameraSettings) -> None:
        old, self._settings = self._settings, settings
        if settings.source != old.source:
            self._device = None
        if replace(settings, window=old.window, seen_from=old.seen_from) != old:
            self._close()
        elif settings != old and self._watcher:
            self._lose_view(Health("starting"))

    def _list_cameras(self) -> None:
        if self._clock.now() - self._listed_at > RELIST_AFTER:
            self._report(Beat(opening=True, device=self._device))
            self._report(CameraList(tuple(list_cameras())))
            self._report(Beat(device=self._device))
            self._listed_at = self._clock.now()

    def _do_job(self, ask: Ask) -> None:
        try:
            self._report(self._answer(ask))
        except CameraError as error:
            self._report(Answer(error=str(error), problem=error.kind))
            if self._camera and self._watcher is None and ask.job != "snapshot":
                self._close()  # reopening puts back the settings that the failed job had changed

    def _answer(self, ask: Ask) -> Answer:
        camera = self._camera
        if camera is None or self._frame is None:
            raise CameraError("The camera sends no picture yet", "starting")
        if ask.job == "snapshot":
            snapshot = take_snapshot(self._frame, self._settings, self._frame_before)
            return Answer(snapshot=replace(snapshot, can_focus=camera.can_focus, can_expose=camera.can_expose))
        self._settings = self._focus(camera) if ask.job == "focus" else self._lock_exposure(camera)
        self._frame_at = self._changed_at = self._clock.now()
        return Answer(settings=self._settings)

    def _focus(self, camera: Camera) -> CameraSettings:
        def frame_at(position: float) -> Frame:
            camera.set_focus(position)
            return self._after_control(camera)

        far, near = camera.focus_range()
        self._lose_view(Health("starting"))
        best = tuning.sharpest(frame_at, far, near, self._settings.window)
        self._frame = frame_at(best)
        return replace(self._settings, focus=best)

    def _lock_exposure(self, camera: Camera) -> CameraSettings:
        held = self._settings

        def frame_scaled_by(factor: float) -> Frame:
            nonlocal held
            held = camera.hold_exposure(held, factor)
            self._frame = self._after_control(camera)
            return self._frame

        camera.free_exposure()
        self._lose_view(Health("starting"))
        self._after_control(camera)
        self._after_seconds(camera, AUTO_EXPOSURE_SETTLES)
        tuning.expose_for_dice(frame_scaled_by, self._settings)
        return held
