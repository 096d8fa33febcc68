import os
import sys
from contextlib import closing

import cv2
import numpy as np
import pytest

from tests.vision.fakes import MIA, NO_CUP, VideoCapture, picamera2, show, wait_until
from tests.vision.fakes.picamera2 import Picamera2
from vision.cameras import open_camera
from vision.cameras.base import Clock, Stalled
from vision.cameras.finding import list_cameras
from vision.messages import CameraError, CameraSettings, ListedCamera


def opened(source, clock=None, **settings):
    return closing(open_camera(CameraSettings(str(source), **settings), clock or Clock()))


def write_video(path, levels, rate):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (64, 48))
    for level in levels:
        video.write(np.full((48, 64, 3), level, np.uint8))
    video.release()


def test_an_image_file_shows_its_current_content_at_the_frame_rate(tmp_path, fake_time):
    show(NO_CUP, tmp_path / "cup.jpg")
    with opened(tmp_path / "cup.jpg", fake_time.clock) as camera:
        assert np.array_equal(camera.read(), cv2.imread(str(NO_CUP)))
        show(MIA, tmp_path / "cup.jpg")
        assert np.array_equal(camera.read(), cv2.imread(str(MIA)))
    assert fake_time.seconds == pytest.approx(2 / 15)


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.95])
def test_a_half_written_image_leaves_the_last_picture_standing(tmp_path, fake_time, suffix, share):
    path = tmp_path / f"cup{suffix}"
    cv2.imwrite(str(path), cv2.imread(str(NO_CUP)))
    whole = cv2.imencode(suffix, cv2.imread(str(MIA)))[1].tobytes()
    with opened(path, fake_time.clock) as camera:
        before = camera.read()
        path.write_bytes(whole[: int(share * len(whole))])
        assert np.array_equal(camera.read(), before)
        path.write_bytes(whole)
        assert np.array_equal(camera.read(), cv2.imread(str(path)))


def test_an_image_that_stays_away_is_a_fault(tmp_path, fake_time):
    show(MIA, tmp_path / "cup.jpg")
    with opened(tmp_path / "cup.jpg", fake_time.clock) as camera:
        (tmp_path / "cup.jpg").unlink()
        with pytest.raises(CameraError, match=r"cup\.jpg"):
            for _ in range(20):
                camera.read()
    assert fake_time.seconds >= 1


def test_a_video_plays_in_real_time_and_stays_on_its_last_frame(tmp_path, fake_time):
    write_video(tmp_path / "game.AVI", range(0, 240, 4), rate=30)
    with opened(tmp_path / "game.AVI", fake_time.clock) as camera:
        assert camera.read().mean() == pytest.approx(2 * 4, abs=2)
        fake_time.seconds = 1
        assert camera.read().mean() == pytest.approx(30 * 4, abs=2)
        fake_time.seconds = 60
        assert camera.read().mean() == pytest.approx(59 * 4, abs=2)


@pytest.mark.parametrize("name", ["notes.jpg", "notes.mp4", "gone.png", "gone.mp4", "."])
def test_a_bad_file_is_named_in_the_error(tmp_path, name):
    (tmp_path / "notes.jpg").write_text("no picture")
    (tmp_path / "notes.mp4").write_text("no video")
    with pytest.raises(CameraError, match=(tmp_path / name).name):
        opened(tmp_path / name)


@pytest.mark.parametrize(
    ("model", "modes", "size"),
    [
        ("imx219", None, (1640, 1232)),  # without modes, the fake runs out of memory if it is probed
        ("imx708_wide_noir", None, (2304, 1296)),
        ("unheard-of", picamera2.MODULE_2, (1640, 1232)),
        ("unheard-of", picamera2.MODULE_3, (2304, 1296)),
    ],
)
def test_a_module_sees_its_whole_sensor_and_queues_nothing(module, monkeypatch, model, modes, size):
    monkeypatch.setattr(Picamera2, "model", model)
    monkeypatch.setattr(Picamera2, "modes", modes)
    with opened("picamera2") as camera:
        assert camera.read().shape == (480, 640, 3)
    configuration = Picamera2.opened[0].configuration
    assert configuration["sensor"]["output_size"] == size
    assert (configuration["main"]["format"], configuration["queue"]) == ("RGB888", False)


@pytest.mark.parametrize(
    ("model", "focus", "position"),
    [("imx708_wide", None, 17.2), ("imx708", None, 9.5), ("imx708", 12.5, 12.5), ("imx708", 40, 35)],
)
def test_a_module_is_focused_on_the_dice_and_spares_the_highlights(module, monkeypatch, model, focus, position):
    monkeypatch.setattr(Picamera2, "model", model)
    with opened("picamera2", focus=focus):
        expected = {"FrameRate": 15, "AeConstraintMode": 1, "AfMode": 0, "LensPosition": position}
        assert Picamera2.opened[0].controls == expected


def test_a_mono_module_without_a_motor_takes_the_settings_it_can(module, monkeypatch):
    monkeypatch.setattr(Picamera2, "camera_controls", picamera2.CONTROLS)
    with opened("picamera2", focus=10, exposure=5000.2, gain=2, colour_gains=(2, 2)) as camera:
        expected = {"FrameRate": 15, "AeConstraintMode": 1, "ExposureTime": 5000, "AnalogueGain": 2}
        assert Picamera2.opened[0].controls == expected
        assert (camera.can_focus, camera.can_expose) == (False, True)
        assert camera.hold_exposure(CameraSettings()) == CameraSettings(exposure=10_000, gain=1)
        assert camera.hold_exposure(CameraSettings(), 6) == CameraSettings(exposure=30_000, gain=2)
        with pytest.raises(CameraError, match="no focus motor"):
            camera.focus_range()


def test_a_module_with_a_loose_cable_times_out_and_still_closes(module):
    with opened("picamera2") as camera:
        (module / "loose").touch()
        with pytest.raises(Stalled, match="ribbon cable"):
            camera.read()
    assert Picamera2.opened[0].closed


@pytest.mark.parametrize(("fault", "cause"), [("missing", "No camera module"), ("busy", "another program")])
def test_a_module_that_does_not_open_says_why(module, fault, cause):
    (module / fault).touch()
    with pytest.raises(CameraError, match=cause):
        opened("picamera2")


@pytest.mark.parametrize(("error", "advice"), [("ImportError", "apt install"), ("ValueError", "system's own numpy")])
def test_a_broken_picamera2_says_how_to_mend_it(tmp_path, monkeypatch, error, advice):
    (tmp_path / "picamera2.py").write_text(f"raise {error}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    with pytest.raises(CameraError, match=advice):
        opened("picamera2")


def test_auto_prefers_a_module_then_a_webcam(module, webcam):
    webcam.plug_in("video8")
    with opened("auto"):
        assert (len(Picamera2.opened), len(VideoCapture.opened)) == (1, 0)
    (module / "missing").touch()
    with opened("auto") as camera:
        assert camera.device == str(webcam.link)
    webcam.unplug()
    with pytest.raises(CameraError, match=r"No camera module.*No USB camera"):
        opened("auto")


def test_a_webcam_is_drained_while_nobody_reads_it(webcam):
    webcam.plug_in("video0")
    with opened("0") as camera:
        first = camera.read()
        capture = VideoCapture.opened[0]
        wait_until(lambda: capture.grabbed >= 120)
        assert camera.read()[0, 0, 0] > 60 > first[0, 0, 0]
        assert first.shape == (480, 853, 3)
    assert capture.released


def test_a_webcam_that_opens_but_sends_nothing_is_stalled(webcam):
    with opened(webcam.plug_in("video0")) as camera:
        VideoCapture.opened[0].stalled = True
        with pytest.raises(Stalled):
            for _ in range(2):
                camera.read(patience=0.05)


def test_a_busy_webcam_says_so(webcam):
    webcam.plug_in("video0").write_text("busy")
    with pytest.raises(CameraError, match="in use"):
        opened(webcam.link)


def test_a_webcam_that_this_user_may_not_open_names_the_permission(module, webcam, monkeypatch):
    (module / "missing").touch()
    webcam.plug_in("video0")
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may open anything
    with pytest.raises(CameraError, match="group video") as refusal:
        opened("auto")
    assert refusal.value.kind == "permission-linux"


def test_modules_and_webcams_are_listed_without_being_opened(module, webcam):
    webcam.plug_in("video4")
    (webcam.folder / "names" / "video4").mkdir(parents=True)
    (webcam.folder / "names" / "video4" / "name").write_text("Acme Cam\n")
    assert list_cameras() == [
        ListedCamera("picamera2", "Raspberry Pi imx708"),
        ListedCamera(str(webcam.link), "Acme Cam"),
    ]
    assert Picamera2.opened == VideoCapture.opened == []
    (module / "missing").touch()
    assert [camera.name for camera in list_cameras()] == ["Acme Cam"]


def test_a_webcam_goes_manual_before_its_exposure_is_set(webcam):
    with opened(webcam.plug_in("video0"), exposure=80, focus=200) as camera:
        controls = VideoCapture.opened[0].controls
        assert (controls[cv2.CAP_PROP_EXPOSURE], controls[cv2.CAP_PROP_FOCUS]) == (80, 200)
        camera.free_exposure()
        assert controls[cv2.CAP_PROP_AUTO_EXPOSURE] == 3
        assert (camera.can_focus, camera.can_expose) == (True, True)
        assert camera.hold_exposure(CameraSettings(), 0.5).exposure == 40
        assert controls[cv2.CAP_PROP_AUTO_EXPOSURE] == 1


def test_a_webcam_without_controls_works_and_refuses_them(webcam, monkeypatch):
    monkeypatch.setattr(VideoCapture, "lacks", {cv2.CAP_PROP_FOCUS, cv2.CAP_PROP_AUTO_EXPOSURE})
    with opened(webcam.plug_in("video0"), exposure=80, focus=200) as camera:
        assert (camera.read().shape[0], camera.can_focus, camera.can_expose) == (480, False, False)
        with pytest.raises(CameraError, match="no focus motor"):
            camera.set_focus(3)
        with pytest.raises(CameraError, match="exposure can't be set"):
            camera.free_exposure()
