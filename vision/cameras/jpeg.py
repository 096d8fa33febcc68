"""JPEG pictures from a network: finding them among other bytes, and decoding them within bounds."""

import re
import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress

import cv2
import numpy as np

from vision.cameras.base import SIZE, Stalled, check_size, fitted
from vision.watcher.frames import Frame

START = b"\xff\xd8\xff"
MOST_BYTES = 16_000_000
_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd8-\xfe]")  # any but those that stand inside the compressed data
_BEGINS, _ENDS = 0xD8, 0xD9  # a length follows every other marker
_STATES_SIZE = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_SHRINKING = {8: cv2.IMREAD_REDUCED_COLOR_8, 4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}


def pictures_in(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each picture, as soon as its last byte has come.

    Cheap cameras get multipart's boundaries, lengths and line ends wrong, so only JPEG's own markers are followed.
    """
    data, at = bytearray(), 0  # `at` is 0 between pictures. Else `data` begins with one, which is scanned so far.
    for chunk in chunks:
        data += chunk
        while True:
            if not at:
                if (start := data.find(START)) < 0:
                    del data[: 1 - len(START)]
                    break
                del data[:start]
                at = 2
            if not (marker := _MARKER.search(data, at)):
                at = max(at, len(data) - 1)
                break
            kind, at = data[marker.end() - 1], marker.start()
            if kind in (_BEGINS, _ENDS):  # some cameras leave out the end
                end = at if kind == _BEGINS else at + 2
                yield bytes(data[:end])
                del data[:end]
                at = 0
            elif at + 4 <= len(data):
                at = _after_segment(data, at)  # which may hold a whole thumbnail
            else:
                break
        if len(data) > MOST_BYTES:
            data, at = bytearray(), 0


def decoded(jpeg: bytes) -> Frame:
    """At the working size. No memory is taken for a picture until the size that it claims has been checked."""
    with suppress(cv2.error, struct.error):
        height, width = _claimed_size(jpeg)
        check_size(width, height)
        spare = min(width, height) / min(SIZE)
        flags = next((flags for factor, flags in _SHRINKING.items() if factor <= spare), cv2.IMREAD_COLOR)
        if (picture := cv2.imdecode(np.frombuffer(jpeg, np.uint8), flags)) is not None:
            return fitted(picture)
    raise Stalled("The camera sends broken pictures")


def _claimed_size(jpeg: bytes) -> tuple[int, ...]:
    at = 2
    while jpeg.startswith(START) and (marker := _MARKER.search(jpeg, at)):
        if jpeg[marker.end() - 1] in _STATES_SIZE:
            return struct.unpack_from(">3xHH", jpeg, marker.end())
        at = _after_segment(jpeg, marker.start())
    raise struct.error


def _after_segment(data: bytes | bytearray, marker: int) -> int:
    return marker + 2 + int.from_bytes(data[marker + 2 : marker + 4])
