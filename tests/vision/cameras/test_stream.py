"""OpenCV's real FFmpeg, against a phone of our own on loopback."""

import functools
import http.server
import itertools
import socket
import threading
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.support.phone import PASSWORD, Phone, RtspPhone, jpeg
from tests.vision.fakes import wait_until
from vision.cameras import open_camera
from vision.cameras.base import Clock, Stalled
from vision.messages import CameraError, CameraSettings
from vision.worker.spawning import STREAM_ENVIRONMENT

FILM = Path(__file__).parents[2] / "films" / "deck0.mp4"
PATIENCE = 20
FAST = 300  # frames a second


@pytest.fixture(autouse=True)
def as_in_the_child(monkeypatch):
    for name, value in STREAM_ENVIRONMENT.items():
        monkeypatch.setenv(name, value)


def opened(address, clock=None):
    return closing(open_camera(CameraSettings(address), clock or Clock()))


def grey(level):
    return jpeg(np.full((720, 1280, 3), level, np.uint8))


def film_frames(count):
    video = cv2.VideoCapture(str(FILM))
    return [video.read()[1] for _ in range(count)]


def read_until_it_fails(camera, patience=PATIENCE):
    with pytest.raises(CameraError) as failure:
        for _ in range(1000):
            camera.read(patience)
    return failure.value


def test_only_the_newest_picture_is_given_and_only_that_is_decoded(monkeypatch):
    decoded, decode = [], cv2.imdecode
    monkeypatch.setattr(cv2, "imdecode", lambda *arguments: decoded.append(1) or decode(*arguments))
    with Phone(itertools.repeat(grey(10)), FAST) as phone, opened(phone.address) as camera:
        assert camera.read(PATIENCE).shape == (480, 853, 3)
        last = grey(200)
        phone.frames = iter([*[grey(100)] * 50, last])
        wait_until(lambda: camera._newest._item is not None and camera._newest._item.tobytes() == last)
        assert (camera.read().mean(), len(decoded)) == (200, 2)


def test_a_broken_picture_is_skipped():
    with Phone(itertools.repeat(grey(10)), FAST) as phone, opened(phone.address) as camera:
        phone.frames = itertools.chain([b"\xff\xd8 no picture"] * 30, itertools.repeat(grey(200)))
        wait_until(lambda: camera.read(PATIENCE).mean() == 200)


@pytest.fixture(params=["http", "rtsp"])
def phone(request):
    with Phone(itertools.repeat(grey(10)), FAST) if request.param == "http" else RtspPhone(FILM, 60) as phone:
        yield phone


def test_a_silent_stream_is_stalled_and_a_dropped_one_has_ended(phone, fake_time):
    clock = Clock() if phone.scheme == "http" else fake_time.clock  # a loaded machine must not count as lagging
    with opened(phone.address, clock) as camera:
        camera.read(PATIENCE)
        phone.silent = True
        assert isinstance(read_until_it_fails(camera, patience=0.1), Stalled)
        phone.drop()
        ended = read_until_it_fails(camera)
    assert (ended.kind, str(ended)) == ("unreachable", f"The stream from {phone.scheme}://{phone.host} has ended")


def test_a_wrong_password_is_told_without_repeating_it(phone):
    with pytest.raises(CameraError, match="check the path, the user and the password") as refusal:
        opened(phone.address.replace(PASSWORD, f"{PASSWORD}2"))
    assert (refusal.value.kind, PASSWORD in str(refusal.value)) == ("no-video", False)


@pytest.mark.parametrize("ending", ["", "/"])
def test_the_address_that_the_app_shows_leads_to_its_video(ending):
    with Phone(itertools.repeat(grey(10)), FAST) as phone, opened(phone.address.replace("/video", ending)) as camera:
        assert camera.read(PATIENCE).mean() == 10


def test_another_page_of_the_app_is_no_video():
    with Phone([]) as phone, pytest.raises(CameraError, match="answers, but with no video"):
        opened(phone.address.replace("video", "help"))


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_phone_that_does_not_listen_is_unreachable(scheme):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(CameraError, match="Nothing answers") as refusal:
            opened(f"{scheme}://ann:{PASSWORD}@127.0.0.1:{ours.getsockname()[1]}/video")
    assert (refusal.value.kind, PASSWORD in str(refusal.value)) == ("unreachable", False)


def test_h264_over_rtsp_gives_the_films_frames_until_it_lags(fake_time):
    with RtspPhone(FILM, 60) as phone, opened(phone.address, fake_time.clock) as camera:
        frame = camera.read(PATIENCE)
        assert any(np.array_equal(frame, original) for original in film_frames(phone.sent + 1))
        fake_time.sleep(3)  # which the stream's own clock doesn't make up for
        assert read_until_it_fails(camera).kind == "lagging"


def test_a_film_on_a_web_server_is_played_at_its_own_pace(tmp_path, fake_time):
    video = cv2.VideoWriter(str(tmp_path / "film.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, (64, 48))
    for level in range(31):
        video.write(np.full((48, 64, 3), level, np.uint8))
    video.release()
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        with opened(f"http://127.0.0.1:{server.server_port}/film.avi", fake_time.clock) as camera:
            assert "has ended" in str(read_until_it_fails(camera))
        server.shutdown()
    assert fake_time.seconds == pytest.approx(2, abs=0.1)
