"""Picture files, turned into the frames that the reader takes."""

import re
import struct
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

MAX_PIXELS = 64_000_000
MAX_BYTES = 200_000_000
FORMATS = "JPEG, PNG, WebP, TIFF, BMP or PNM"


class PictureError(ValueError):
    """The file is no usable picture. The message is one line, and leaves naming the file to the caller."""


def load(path: str | Path) -> NDArray[np.uint8]:
    """The picture as 8-bit BGR, upright by its EXIF tag, with whatever is transparent shown on grey."""
    data = _contents(Path(path))
    try:
        width, height = _size(data)
    except (struct.error, LookupError):
        raise PictureError("the picture is damaged or cut short") from None
    if width * height > MAX_PIXELS:
        raise PictureError(f"{width} x {height} pixels is past the limit of {MAX_PIXELS // 10**6} megapixels")
    frame = _decoded(data, cv2.IMREAD_COLOR)
    if not data.startswith(b"\xff\xd8"):  # a JPEG has no alpha channel
        whole = _decoded(data, cv2.IMREAD_UNCHANGED)
        if whole.shape == (*frame.shape[:2], 4) and whole.dtype.kind == "u":
            cover = whole[..., 3] * np.float32(1 / np.iinfo(whole.dtype).max)
            frame = np.asarray(cv2.blendLinear(frame, np.full_like(frame, 128), cover, 1 - cover), np.uint8)
    return frame


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise PictureError("it is a folder, not a picture")
        size = path.stat().st_size
        if not path.is_file():
            raise PictureError("it is a device or a pipe, not a picture")
        if size > MAX_BYTES:
            raise PictureError(f"the file is past the limit of {MAX_BYTES // 10**6} MB")
        data = path.read_bytes()
    except FileNotFoundError:
        raise PictureError("there is no such file") from None
    except OSError as error:
        raise PictureError(f"the file can't be opened: {error.strerror}") from None
    if not data:
        raise PictureError("the file is empty")
    return data


def _decoded(data: bytes, flags: int) -> NDArray[np.uint8]:
    try:
        frame = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except cv2.error:
        frame = None
    if frame is None:
        raise PictureError("the picture is damaged or cut short")
    return np.asarray(frame)


def _size(data: bytes) -> tuple[int, int]:
    """Width and height from the header. OpenCV tells them only after decoding, and has no limit for one call."""
    if data.startswith(b"\xff\xd8"):
        return _jpeg_size(data)
    if data.startswith(b"\x89PNG"):
        return _pair(">II", data, 16)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _webp_size(data)
    if data.startswith((b"II*\0", b"MM\0*")):
        return _tiff_size(data)
    if data.startswith(b"BM") and data[15:18] == bytes(3):
        width, height = _pair("<HH" if data[14] == 12 else "<ii", data, 18)
        return abs(width), abs(height)
    if header := re.match(rb"P[1-6]\s+(\d{1,10})\s+(\d{1,10})\s", re.sub(rb"#.*", b"", data[:4096])):
        return int(header[1]), int(header[2])
    if data[4:8] == b"ftyp":
        raise PictureError("HEIC, AVIF and video files can't be read: save the picture as JPEG")
    raise PictureError(f"it is not a {FORMATS} picture")


def _jpeg_size(data: bytes) -> tuple[int, int]:
    segment, at = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]"), 2
    while marker := segment.search(data, at):
        if marker[0][1] < 0xD0 and marker[0][1] not in b"\xc4\xc8\xcc":  # the start of a frame, of any coding
            if data.find(b"\xff\xd9", marker.end()) < 0:  # no end: OpenCV 4 would make up the rest
                break
            height, width = _pair(">HH", data, marker.end() + 3)
            return width, height
        at = marker.end() + struct.unpack_from(">H", data, marker.end())[0]
    raise LookupError


def _webp_size(data: bytes) -> tuple[int, int]:
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = _pair("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _tiff_size(data: bytes) -> tuple[int, int]:
    order = "<" if data.startswith(b"II") else ">"
    (start,) = struct.unpack_from(order + "I", data, 4)
    (count,) = struct.unpack_from(order + "H", data, start)
    tags: dict[int, int] = {}
    for at in range(start + 2, start + 2 + 12 * count, 12):
        tag, kind = _pair(order + "HH", data, at)
        tags.setdefault(tag, struct.unpack_from(order + ("H" if kind == 3 else "I"), data, at + 8)[0])
    return tags[256], tags[257]


def _pair(layout: str, data: bytes, at: int) -> tuple[int, int]:
    first, second = struct.unpack_from(layout, data, at)
    return first, second
