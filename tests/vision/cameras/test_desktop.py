"""Webcams on macOS and Windows, over fakes of the enumerating library, of OpenCV's capture and of the permissions."""

import sys
import time
from contextlib import closing, nullcontext
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.vision.fakes import FakeTime
from vision.cameras import open_camera
from vision.cameras.base import Clock
from vision.cameras.finding import list_cameras
from vision.messages import CameraError, CameraSettings, ListedCamera

FACE, DECK = (
    SimpleNamespace(name="Built-in", path="id-1", level=10),
    SimpleNamespace(name="Acme", path="id-2", level=20),
)
CONSENT = r"SOFTWARE\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


class Laptop:
    def __init__(self, backend):
        self.backend, self.webcams, self.busy = backend, [FACE, DECK], []
        self.failing_reads = 0  # at the start
        self.macos_status, self.registry = 3, {("user", CONSENT): "Allow"}

    def enumerate_cameras(self, backend):
        assert backend == self.backend
        return [SimpleNamespace(index=index, **vars(webcam)) for index, webcam in enumerate(self.webcams)]

    def capture(self, index, backend):
        assert backend == self.backend
        webcam = self.webcams[index] if index < len(self.webcams) else None

        def read():
            time.sleep(0.002)
            allowed = self.macos_status == 3 and "Deny" not in self.registry.values()
            self.failing_reads -= 1
            works = self.failing_reads < 0 and allowed and webcam in self.webcams and webcam not in self.busy
            return (True, np.full((720, 1280, 3), webcam.level, np.uint8)) if works else (False, None)

        return SimpleNamespace(read=read, set=lambda *_: False, release=lambda: None, isOpened=lambda: bool(webcam))

    def open_key(self, *key):
        if key not in self.registry:
            raise FileNotFoundError
        return nullcontext(key)


@pytest.fixture(params=["darwin", "win32"])
def laptop(request, monkeypatch):
    laptop = Laptop({"darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}[request.param])
    device = SimpleNamespace(authorizationStatusForMediaType_=lambda kind: {"vide": laptop.macos_status}[kind])
    winreg = SimpleNamespace(HKEY_LOCAL_MACHINE="machine", HKEY_CURRENT_USER="user", OpenKey=laptop.open_key)
    winreg.QueryValueEx = lambda key, name: ({"Value": laptop.registry[key]}[name], 1)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", laptop)
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide"))
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    monkeypatch.setattr(cv2, "VideoCapture", laptop.capture)
    monkeypatch.setattr(sys, "platform", request.param)
    return laptop


def shown_by(source, device=None):
    with closing(open_camera(CameraSettings(source), FakeTime().clock, device)) as camera:
        assert not (camera.can_focus or camera.can_expose)
        return camera.read(20).mean(), camera.device


def refusal_of(source):
    with pytest.raises(CameraError) as refusal:
        shown_by(source)
    return refusal.value


def test_a_picked_webcam_is_found_again_when_the_numbers_shift(laptop):
    assert list_cameras() == [ListedCamera("webcam:id-1", "Built-in"), ListedCamera("webcam:id-2", "Acme")]
    assert shown_by("webcam:id-2") == shown_by("1") == (20, "webcam:id-2")
    laptop.webcams.reverse()
    assert shown_by("webcam:id-2") == shown_by("1", device="webcam:id-2") == (20, "webcam:id-2")


def test_an_unplugged_webcam_is_not_replaced_by_the_one_that_faces_you(laptop):
    with closing(open_camera(CameraSettings("webcam:id-2"), Clock())) as camera:
        laptop.webcams.remove(DECK)
        with pytest.raises(CameraError, match="Acme was unplugged"):
            for _ in range(100):
                camera.read(20)
    assert refusal_of("webcam:id-2").kind == "not-found"


def test_auto_takes_the_first_webcam_that_is_free(laptop):
    assert shown_by("auto") == (10, "webcam:id-1")
    laptop.busy = [FACE]
    assert shown_by("auto") == (20, "webcam:id-2")
    laptop.busy = [FACE, DECK]
    assert refusal_of("auto").kind == "busy"
    laptop.webcams = []
    assert refusal_of("auto").kind == "not-found"


def test_a_webcam_that_is_slow_to_start_is_waited_for(laptop):
    laptop.failing_reads = 6
    assert shown_by("auto") == (10, "webcam:id-1")


def test_webcams_that_cannot_be_listed_are_offered_by_number(laptop, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)  # importing it fails, as on ARM Windows
    assert [camera.source for camera in list_cameras()] == ["0", "1", "2"]
    assert (shown_by("auto"), shown_by("1"), refusal_of("2").kind) == ((10, "0"), (20, "1"), "not-found")


@pytest.mark.parametrize("laptop", ["darwin"], indirect=True)
@pytest.mark.parametrize("status", [0, 1, 2], ids=["not asked yet", "restricted", "denied"])
def test_macos_refusing_permission_is_named(laptop, status):
    laptop.macos_status = status
    refusal = refusal_of("auto")
    assert (refusal.kind, str(refusal).count("refuses permission")) == ("permission-macos", 1)


@pytest.mark.parametrize("laptop", ["win32"], indirect=True)
@pytest.mark.parametrize("switch", [("machine", CONSENT), ("user", CONSENT), ("user", CONSENT + r"\NonPackaged")])
def test_windows_refusing_permission_is_named(laptop, switch):
    laptop.registry[switch] = "Deny"
    assert refusal_of("0").kind == "permission-windows"
