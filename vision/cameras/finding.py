"""Lists the cameras of this computer, and opens the one that a source names."""

import sys
from pathlib import Path

from vision import sources
from vision.cameras import desktop, ribbon, usb
from vision.cameras.base import Camera, Clock
from vision.cameras.files import VIDEO_SUFFIXES, ImageFile, VideoFile
from vision.cameras.page import PageCamera
from vision.cameras.stream import open_stream
from vision.messages import CameraError, CameraSettings, ListedCamera


def list_cameras() -> list[ListedCamera]:
    """In the order that `auto` tries them. None is opened."""
    return desktop.plugged_in() if sys.platform in desktop.BACKENDS else [*ribbon.plugged_in(), *usb.plugged_in()]


def open_camera(settings: CameraSettings, clock: Clock, device: str | None = None) -> Camera:
    """Open `settings.source`. `device` is the stable name under which it was found before."""
    source = settings.source
    match sources.kind_of(source):
        case "auto":
            return _first_that_opens(settings, clock)
        case "picamera2":
            return ribbon.RibbonCamera(settings)
        case "page":
            return PageCamera()
        case "stream":
            return open_stream(source, clock)
        case "webcam":
            return _webcam(device or source, settings, clock)
    path = Path(device or source)
    if path.is_char_device() or path.parent in (usb.DEVICES, usb.BY_ID):  # such as a link that udev made
        return usb.UsbCamera(path, settings)
    return VideoFile(path, clock) if path.suffix.lower() in VIDEO_SUFFIXES else ImageFile(path, clock)


def _webcam(source: str, settings: CameraSettings, clock: Clock) -> Camera:
    if sys.platform in desktop.BACKENDS:
        return desktop.DesktopWebcam(source, clock)
    return usb.UsbCamera(usb.DEVICES / f"video{source}" if source.isdecimal() else Path(source), settings)


def _first_that_opens(settings: CameraSettings, clock: Clock) -> Camera:
    failures = []
    if sys.platform in desktop.BACKENDS:
        webcams = desktop.plugged_in()
    else:
        try:
            return ribbon.RibbonCamera(settings)
        except CameraError as error:
            failures.append(error)
        webcams = usb.plugged_in()
    for webcam in webcams:
        try:
            return _webcam(webcam.source, settings, clock)
        except CameraError as error:
            failures.append(error)
    if not webcams:
        failures.append(CameraError("No USB camera found", "not-found"))
    # A camera that is there but refuses says more than one that isn't there.
    kinds = [error.kind for error in failures if error.kind not in ("not-found", "no-picamera2")]
    raise CameraError(". ".join(dict.fromkeys(map(str, failures))), kinds[0] if kinds else "not-found")
