import os
import struct

import cv2
import numpy as np
import pytest

from vision import pictures
from vision.pictures import PictureError, load

PICTURE = np.full((40, 60, 3), (200, 120, 30), np.uint8)
PICTURE[:20, :20] = 250
FORMATS = [".jpg", ".png", ".webp", ".tiff", ".bmp", ".ppm"]


def encoded(suffix, picture=PICTURE, *options):
    return cv2.imencode(suffix, picture, options)[1].tobytes()


@pytest.fixture
def loaded(tmp_path):
    def save_and_load(data):
        (tmp_path / "würfel").write_bytes(data)
        return load(tmp_path / "würfel")

    return save_and_load


def alike(frame, expected):
    return frame.dtype == np.uint8 and frame.shape == expected.shape and cv2.absdiff(frame, expected).mean() < 4


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_format_is_told_by_content(loaded, suffix):
    assert alike(loaded(encoded(suffix)), PICTURE)


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
def test_sixteen_bits_become_eight(loaded, suffix):
    assert alike(loaded(encoded(suffix, PICTURE.astype(np.uint16) * 257)), PICTURE)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".pgm"])
def test_grey_becomes_three_colours(loaded, suffix):
    assert alike(loaded(encoded(suffix, PICTURE[..., 0])), PICTURE[..., [0, 0, 0]])


@pytest.mark.parametrize("depth", [np.uint8(1), np.uint16(257)])
def test_what_is_transparent_is_not_seen(loaded, depth):
    picture = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA)
    picture[:20, :20, 3] = 0
    expected = PICTURE.copy()
    expected[:20, :20] = 128
    assert alike(loaded(encoded(".png", picture.astype(depth.dtype) * depth)), expected)


def with_exif(jpeg, orientation, thumbnail=b""):
    tags = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 3, 1, orientation, 0) + thumbnail
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(tags) + 2) + tags + jpeg[2:]


def test_exif_turns_the_picture_upright(loaded):
    assert alike(loaded(with_exif(encoded(".jpg"), 6)), cv2.rotate(PICTURE, cv2.ROTATE_90_CLOCKWISE))


@pytest.mark.parametrize(
    "data",
    [
        *map(encoded, FORMATS),
        encoded(".jpg", PICTURE, cv2.IMWRITE_JPEG_PROGRESSIVE, 1),
        with_exif(encoded(".jpg"), 1, thumbnail=encoded(".jpg", PICTURE[:8, :8])),
        encoded(".webp", PICTURE, cv2.IMWRITE_WEBP_QUALITY, 90),
        encoded(".webp", np.dstack([PICTURE, PICTURE[..., 0]]), cv2.IMWRITE_WEBP_QUALITY, 90),
        encoded(".ppm").replace(b"P6\n", b"P6\n# 1 1 \n", 1),
    ],
    ids=lambda data: str(len(data)),
)
def test_too_many_pixels_are_refused_before_decoding(loaded, monkeypatch, data):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 40 * 60)
    assert loaded(data).shape == PICTURE.shape
    monkeypatch.setattr(pictures, "MAX_PIXELS", 40 * 60 - 1)
    monkeypatch.delattr(cv2, "imdecode")
    with pytest.raises(PictureError, match="60 x 40 pixels is past the limit"):
        loaded(data)


def test_too_many_bytes_are_refused(loaded, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_BYTES", 100)
    with pytest.raises(PictureError, match="past the limit"):
        loaded(encoded(".bmp"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary,\n", "not a JPEG, PNG"),
        (b"BMW for sale, as good as new", "not a JPEG, PNG"),
        (b"\0\0\0\x18ftypheic" + bytes(20), "save the picture as JPEG"),
        *((encoded(suffix)[:length], "damaged") for suffix in FORMATS for length in (20, 50, -40)),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_is_refused_with_its_cause(loaded, data, cause):
    with pytest.raises(PictureError, match=cause):
        loaded(data)


def test_what_is_no_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [("missing", "no such file"), (".", "folder"), ("pipe", "pipe"), ("x" * 300, "can't be opened")]:
        with pytest.raises(PictureError, match=cause):
            load(tmp_path / name)
