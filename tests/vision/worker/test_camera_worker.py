"""The child's loop, run in this process on a fake clock."""

import itertools

import cv2
import numpy as np
import pytest

from tests.vision.fakes import MIA, NO_CUP, SIX_FIVE, VideoCapture, show
from tests.vision.fakes.picamera2 import SHARPEST, Picamera2
from vision.cameras.base import Clock
from vision.cameras.stream import JpegStream
from vision.messages import Answer, Ask, Away, Back, Beat, CameraSettings, Configure, Health, Rolled
from vision.worker.camera_worker import CameraWorker


class Run:
    def __init__(self, source, clock):
        self.reports, self.clock = [], clock
        self.worker = CameraWorker(Configure(CameraSettings(str(source))), self.reports.append, clock)

    def watch(self, seconds):
        """The faults and rolls reported meanwhile, without repeats."""
        until = self.clock.now() + seconds
        while self.clock.now() < until:
            self.worker.step()
        told = [report for report in self.reports if not isinstance(report, Beat | Answer | Away | Back)]
        self.reports.clear()
        gist = [report.fault if isinstance(report, Health) else (type(report), report.dice) for report in told]
        return [key for key, _ in itertools.groupby(gist)]

    def ask(self, job):
        self.worker.handle(Ask(job))
        return next(report for report in reversed(self.reports) if isinstance(report, Answer))


@pytest.fixture
def run(module, fake_time):
    run = Run("picamera2", fake_time.clock)
    assert run.watch(1.5) == [None]
    return run


def test_a_shake_in_front_of_a_module_is_a_roll(run, module):
    show(NO_CUP, module / "view.jpg")
    assert run.watch(0.5) == []
    show(MIA, module / "view.jpg")
    assert run.watch(0.3) == [(Rolled, (2, 1))]


def test_a_camera_missing_at_the_start_is_found_later(module, fake_time):
    (module / "missing").touch()
    run = Run("picamera2", fake_time.clock)
    assert run.watch(5) == ["missing"]
    (module / "missing").unlink()
    assert run.watch(2) == [None]


@pytest.mark.parametrize(("cause", "fault"), [("loose", "stalled"), ("frozen", "frozen")])
def test_a_fault_is_reported_and_dice_found_after_it_are_no_roll(run, module, cause, fault):
    show(NO_CUP, module / "view.jpg")
    run.watch(0.5)
    (module / cause).touch()
    assert run.watch(6) == [fault]
    show(MIA, module / "view.jpg")
    (module / cause).unlink()
    assert run.watch(3) == [None]
    assert all(camera.closed for camera in Picamera2.opened[:-1])


def test_a_process_that_was_held_up_admits_the_gap(run, module, fake_time):
    show(NO_CUP, module / "view.jpg")
    run.watch(0.5)
    fake_time.sleep(2)
    show(MIA, module / "view.jpg")
    assert run.watch(1) == ["stalled", None]


def test_an_image_file_never_counts_as_frozen(fake_time):
    assert Run(MIA, fake_time.clock).watch(30) == [None]


def test_a_video_gives_its_rolls_and_never_counts_as_frozen(tmp_path, fake_time):
    video = cv2.VideoWriter(str(tmp_path / "turn.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for picture in [SIX_FIVE, NO_CUP, MIA, NO_CUP, SIX_FIVE]:
        for _ in range(5):
            video.write(cv2.imread(str(picture)))
    video.release()
    assert Run(tmp_path / "turn.avi", fake_time.clock).watch(10) == [None, (Rolled, (2, 1)), (Rolled, (6, 5))]


def test_a_webcam_is_found_again_under_another_number(webcam):
    ticks = itertools.count()
    run = Run(webcam.plug_in("video0"), Clock(lambda: next(ticks) / 4, lambda _: None))
    assert run.watch(3) == [None]
    webcam.unplug()
    assert run.watch(3)[-1] == "missing"
    node = webcam.plug_in("video2")
    assert run.watch(3) == [None]
    assert VideoCapture.opened[-1].node == node
    webcam.unplug()


def test_the_focus_sweep_finds_and_keeps_the_sharpest_position(run):
    focus = run.ask("focus").settings.focus
    assert focus == pytest.approx(SHARPEST, abs=0.8)
    assert Picamera2.opened[-1].controls["LensPosition"] == focus
    assert run.watch(0.5) == ["starting", None]


def test_a_sweep_with_nothing_to_focus_on_is_refused_and_undone(run, module):
    cv2.imwrite(str(module / "view.jpg"), np.full((480, 640, 3), 90, np.uint8))
    assert "with dice in it" in run.ask("focus").error
    assert run.watch(2) == ["starting", None]
    assert Picamera2.opened[-1].controls["LensPosition"] == 9.5


@pytest.mark.parametrize("cameras_choice", [0.05, 2.1, 3.6, 15], ids="{} times the light".format)
def test_the_exposure_is_locked_on_the_dice_whatever_the_camera_chose(run, monkeypatch, cameras_choice):
    monkeypatch.setattr(Picamera2, "auto_exposure", cameras_choice)
    run.worker.handle(Configure(CameraSettings("picamera2", window=(0.51, 0.51, 0.41))))
    assert run.ask("lock-exposure").error is None
    frame = Picamera2.opened[-1].capture_array("main", 1)
    assert 165 < np.percentile(frame[150:350, 220:420].max(axis=2), 98) < 235  # the dice, in the middle of the cup
    snapshot = run.ask("snapshot").snapshot
    assert (snapshot.pips, snapshot.advice) == ([1, 2], None)


def test_an_exposure_with_no_dice_in_view_is_refused_and_undone(run, module):
    show(NO_CUP, module / "view.jpg")
    assert run.ask("lock-exposure").problem == "needs-dice"
    assert run.watch(2) == ["starting", None]
    assert "ExposureTime" not in Picamera2.opened[-1].controls


def test_a_stream_may_repeat_a_still_picture_but_not_for_ever(fake_time, monkeypatch):
    class Repeating(JpegStream):
        picture = NO_CUP

        def __init__(self):
            self.close = lambda: None

        def read(self, patience=0):
            fake_time.sleep(1 / 30)
            return cv2.imread(str(self.picture))

    monkeypatch.setattr("vision.worker.camera_worker.open_camera", lambda *_: Repeating())
    run = Run("http://phone.test", fake_time.clock)
    assert run.watch(2) == [None]
    Repeating.picture = MIA
    assert run.watch(4.5) == [(Rolled, (2, 1))]
    assert run.watch(0.8) == ["frozen"]
    assert run.watch(8) == ["frozen"]
    Repeating.picture = SIX_FIVE
    assert run.watch(3) == [None]


def test_a_locked_exposure_is_set_again_after_a_dropout(run, module):
    locked = run.ask("lock-exposure").settings
    (module / "loose").touch()
    run.watch(1)
    (module / "loose").unlink()
    run.watch(2)
    assert Picamera2.opened[-1].controls.items() >= {("ExposureTime", locked.exposure), ("ColourGains", (1.9, 1.6))}


def test_a_new_window_keeps_the_camera_open_and_a_new_focus_reopens_it(run):
    run.worker.handle(Configure(CameraSettings("picamera2")))
    assert run.watch(0.3) == []
    run.worker.handle(Configure(CameraSettings("picamera2", window=(0.5, 0.5, 0.4))))
    assert (run.watch(0.3), len(Picamera2.opened)) == (["starting", None], 1)
    run.worker.handle(Configure(CameraSettings("picamera2", focus=12)))
    assert (run.watch(2), len(Picamera2.opened)) == (["starting", None], 2)


def test_a_soft_picture_is_called_out_of_focus_only_once_it_stands_still(run, module, tmp_path):
    cv2.imwrite(str(tmp_path / "soft.jpg"), cv2.GaussianBlur(cv2.imread(str(MIA)), (0, 0), 7))
    show(tmp_path / "soft.jpg", module / "view.jpg")
    for expected in (None, "blurred"):
        run.worker.step()
        assert run.ask("snapshot").snapshot.advice == expected


def test_a_snapshot_shows_the_dice_or_finds_the_window(run, module):
    snapshot = run.ask("snapshot").snapshot
    assert (snapshot.pips, snapshot.reason, snapshot.advice) == ([1, 2], None, None)
    assert (snapshot.can_focus, snapshot.can_expose) == (True, True)
    assert cv2.imdecode(np.frombuffer(snapshot.picture, np.uint8), cv2.IMREAD_COLOR).shape == (480, 640, 3)
    show(NO_CUP, module / "view.jpg")
    run.watch(0.1)
    assert run.ask("snapshot").snapshot.window == pytest.approx((0.51, 0.51, 0.41), abs=0.02)
