"""Finding and decoding JPEG pictures, and sizes that no camera makes, from each source."""

import cv2
import numpy as np
import pytest

from tests.support.phone import claiming, jpeg
from vision.cameras import open_camera, page
from vision.cameras.base import Clock, fitted
from vision.cameras.jpeg import decoded, pictures_in
from vision.films import Film, FilmError
from vision.messages import CameraError, CameraSettings
from vision.watcher.watcher import Watcher

NOISE = np.random.default_rng(1).integers(0, 256, (48, 64, 3), np.uint8)
PLAIN = jpeg(NOISE)
WITH_THUMBNAIL = PLAIN[:2] + b"\xff\xe1" + (len(PLAIN) + 2).to_bytes(2) + PLAIN + PLAIN[2:]
PROGRESSIVE, WITH_RESTARTS = (
    cv2.imencode(".jpg", NOISE, [option, 1])[1].tobytes()
    for option in (cv2.IMWRITE_JPEG_PROGRESSIVE, cv2.IMWRITE_JPEG_RST_INTERVAL)
)


@pytest.mark.parametrize("size", [1, 2, 3, 100, 100_000])
def test_pictures_are_found_however_the_bytes_are_cut(size):
    pictures = [PLAIN, WITH_THUMBNAIL, PLAIN[:-500], PROGRESSIVE, WITH_RESTARTS]
    data = b"the last one's end\xff\xd9\xff" + b"".join(pictures)
    assert list(pictures_in(data[at : at + size] for at in range(0, len(data), size))) == pictures


def test_a_picture_that_never_ends_is_dropped():
    assert list(pictures_in([PLAIN[:-2], *[bytes(1_000_000)] * 20, PLAIN])) == [PLAIN]


@pytest.mark.parametrize(
    "broken", [b"", PLAIN[:2], PLAIN[:163], PLAIN[:-500], cv2.imencode(".png", NOISE)[1].tobytes()]
)
def test_a_broken_picture_is_refused(broken):
    with pytest.raises(CameraError, match="broken"):
        decoded(broken)


@pytest.mark.parametrize(("height", "width"), [(480, 640), (1080, 1440), (3000, 4000)])
def test_a_picture_is_decoded_at_the_working_size(height, width):
    assert decoded(jpeg(np.zeros((height, width, 3), np.uint8))).shape == (480, 640, 3)


@pytest.mark.parametrize("size", [(60000, 60000), (60000, 480), (16, 60000), (2000, 2), (640, 0)])
def test_a_size_that_no_camera_makes_is_refused_from_a_page_or_a_file(tmp_path, size):
    camera = open_camera(CameraSettings("page"), Clock())
    page.INBOX.put(odd := claiming(*size, PLAIN))
    with pytest.raises(CameraError) as refusal:
        camera.read()
    assert refusal.value.kind == "picture-size"
    for name in ("cup.jpg", "cup.mjpeg"):
        (tmp_path / name).write_bytes(odd * 2)
        with pytest.raises(CameraError):
            open_camera(CameraSettings(str(tmp_path / name)), Clock())
    with pytest.raises(FilmError):
        list(Film(tmp_path / "cup.mjpeg"))


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (9, 9), (480, 1920)])
def test_the_oddest_sizes_that_are_let_through_can_be_watched(shape):
    watcher, random = Watcher(CameraSettings()), np.random.default_rng(1)
    for number in range(10):
        watcher.step(fitted(random.integers(0, 256, (*shape, 3), np.uint8)), number / 15)
