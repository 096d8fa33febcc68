"""Sources of frames, behind one small interface."""

from pathlib import Path

from vision.cameras import usb
from vision.cameras.base import Camera, Clock
from vision.cameras.files import VIDEO_SUFFIXES, ImageFile, VideoFile
from vision.cameras.ribbon import RibbonCamera
from vision.messages import CameraError, CameraSettings


def open_camera(settings: CameraSettings, clock: Clock, device: str | None = None) -> Camera:
    """Open `settings.source`. `device` is the stable name under which it was found before."""
    source = settings.source
    if source == "auto":
        return _first_found(settings)
    if source == "picamera2":
        return RibbonCamera(settings)
    path = Path(device or (usb.DEVICES / f"video{source}" if source.isdecimal() else source))
    if path.is_char_device() or path.parent in (usb.DEVICES, usb.BY_ID):
        return usb.UsbCamera(path, settings)
    return VideoFile(path, clock) if path.suffix.lower() in VIDEO_SUFFIXES else ImageFile(path, clock)


def _first_found(settings: CameraSettings) -> Camera:
    try:
        return RibbonCamera(settings)
    except CameraError as error:
        causes = [str(error)]
    for device in usb.plugged_in():
        try:
            return usb.UsbCamera(device, settings)
        except CameraError as error:
            causes.append(str(error))
    raise CameraError(". ".join(causes if len(causes) > 1 else [*causes, "No USB camera found"]))
