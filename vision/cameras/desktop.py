"""A webcam on macOS or Windows. It focuses and exposes by itself: OpenCV can't set either reliably there."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

import cv2
from cv2.typing import MatLike

from vision.cameras.base import SIZE, Clock
from vision.cameras.draining import DrainedCamera
from vision.messages import CameraError, ListedCamera
from vision.sources import WEBCAM_PREFIX

# DirectShow opens faster than Media Foundation, and also lists the virtual webcams of phone apps.
BACKENDS = {"darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}
FIRST_PICTURE = {"darwin": 8, "win32": 2}  # seconds for which reads may fail while a camera starts
READ_AGAIN = 0.1  # seconds
UNLISTED = 3  # webcams that are offered by number where they can't be listed
MACOS_AUTHORIZED = 3  # AVAuthorizationStatusAuthorized
WINDOWS_CONSENT = r"SOFTWARE\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"


class _Webcam(NamedTuple):
    number: int
    source: str
    name: str


def plugged_in() -> list[ListedCamera]:
    return [ListedCamera(webcam.source, webcam.name) for webcam in _webcams()]


class DesktopWebcam(DrainedCamera):
    """Takes a listed source, or a number. Numbers shift as cameras come and go, so it is found again by its id."""

    def __init__(self, source: str, clock: Clock) -> None:
        missing = CameraError("That webcam is not plugged in", "not-found")
        webcam = next((one for one in _webcams() if source in (one.source, str(one.number))), None)
        if webcam is None:
            raise _refused_permission() or missing
        self.device = webcam.source
        capture = cv2.VideoCapture(webcam.number, BACKENDS[sys.platform])  # on macOS this asks for permission
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        if not _starts(capture, clock):  # Windows opens a camera that it won't let be read
            is_there = capture.isOpened() or not webcam.source.isdecimal()
            capture.release()
            busy = CameraError(f"{webcam.name} sends no picture: another program may be using it", "busy")
            raise _refused_permission() or (busy if is_there else missing)
        super().__init__(capture, webcam.name)

    def _fetch(self) -> MatLike:
        arrived, picture = self._capture.read()
        if not arrived:
            raise CameraError(f"{self._name} was unplugged or sends no picture", "not-found")
        return picture


def _starts(capture: cv2.VideoCapture, clock: Clock) -> bool:
    until = clock.now() + FIRST_PICTURE[sys.platform]
    while True:
        with suppress(cv2.error):
            if capture.read()[0]:
                return True
        if clock.now() > until or not capture.isOpened() or _refused_permission():
            return False
        clock.sleep(READ_AGAIN)


def _webcams() -> list[_Webcam]:
    try:
        found = import_module("cv2_enumerate_cameras").enumerate_cameras(BACKENDS[sys.platform])
    except Exception:  # it lacks its native half on ARM Windows, and elsewhere passes on whatever the system raises
        return [_Webcam(number, str(number), f"Webcam {number}") for number in range(UNLISTED)]
    # A virtual webcam has no path.
    return [_Webcam(one.index, f"{WEBCAM_PREFIX}{one.path or one.name}", one.name) for one in found]


def _refused_permission() -> CameraError | None:
    """OpenCV only says that it failed, so the system is asked why."""
    if sys.platform == "darwin" and not _macos_allows():
        advice = "allow it for your terminal in System Settings > Privacy & Security > Camera"
        return CameraError(f"macOS refuses permission to use the camera: {advice}", "permission-macos")
    if sys.platform == "win32" and not _windows_allows():
        advice = "let desktop apps use it in Settings > Privacy & security > Camera"
        return CameraError(f"Windows refuses permission to use the camera: {advice}", "permission-windows")
    return None


def _macos_allows() -> bool:
    try:
        av = import_module("AVFoundation")  # comes with cv2-enumerate-cameras
    except ImportError:
        return True
    return bool(av.AVCaptureDevice.authorizationStatusForMediaType_(av.AVMediaTypeVideo) == MACOS_AUTHORIZED)


def _windows_allows() -> bool:
    winreg = import_module("winreg")
    for hive, switch in (
        (winreg.HKEY_LOCAL_MACHINE, WINDOWS_CONSENT),  # for this computer
        (winreg.HKEY_CURRENT_USER, WINDOWS_CONSENT),  # for this user's apps
        (winreg.HKEY_CURRENT_USER, rf"{WINDOWS_CONSENT}\NonPackaged"),  # for desktop apps
    ):
        with suppress(OSError), winreg.OpenKey(hive, switch) as key:
            if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                return False
    return True
