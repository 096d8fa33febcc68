"""Streams from a phone of our own on loopback, with OpenCV's real FFmpeg for what is not JPEG."""

import errno
import functools
import http.server
import itertools
import socket
import sys
import threading
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.support.phone import LOGIN, PASSWORD, Phone, RtspPhone, claiming, jpeg
from tests.vision.fakes import wait_until
from vision.cameras import asking, open_camera
from vision.cameras.base import Clock, Stalled
from vision.messages import CameraError, CameraSettings
from vision.worker.spawning import STREAM_ENVIRONMENT
from web.certificate import secure_context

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


def refusal_of(address):
    with pytest.raises(CameraError) as refusal, opened(address) as camera:
        for _ in range(1000):
            camera.read(PATIENCE)
    assert PASSWORD not in str(refusal.value)
    return refusal.value.kind


def reply(status, kind="text/html", body=b"", more=""):
    return f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\n{more}\r\n".encode() + body


@pytest.fixture
def http_phone():
    with Phone(itertools.repeat(grey(10)), FAST) as phone:
        yield phone


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    return secure_context(tmp_path_factory.mktemp("phone"), ["another.test"])


def test_only_the_newest_picture_is_given_and_only_that_is_decoded(monkeypatch):
    decoded, decode = [], cv2.imdecode
    monkeypatch.setattr(cv2, "imdecode", lambda *arguments: decoded.append(1) or decode(*arguments))
    with Phone(itertools.repeat(grey(10)), FAST) as phone, opened(phone.address) as camera:
        assert camera.read(PATIENCE).shape == (480, 853, 3)
        last = grey(200)
        phone.frames = iter([*[grey(100)] * 50, last])
        wait_until(lambda: camera._newest._item == last)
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


@pytest.mark.parametrize("digest", [False, True], ids=["basic", "digest"])
def test_a_wrong_or_missing_password_is_told_without_repeating_it(phone, digest):
    phone.digest = digest
    assert refusal_of(phone.address.replace(PASSWORD, f"{PASSWORD}2")) == "password"
    assert refusal_of(phone.address.replace(f"{LOGIN}@", "")) == "password"
    assert any("Basic" in request for request in phone.requests) != digest


@pytest.mark.parametrize(
    ("typed", "password", "digest"),
    [("50%ab!", "50%ab!", False), ("50%ab!", "50%ab!", True), ("p%40+ö", "p@+ö", False)],
)
def test_a_password_opens_escaped_or_as_typed(phone, fake_time, typed, password, digest):
    phone.login, phone.digest = f"ann:{password}", digest
    with opened(phone.address.replace(PASSWORD, typed), fake_time.clock) as camera:
        camera.read(PATIENCE)


def test_a_certificate_that_the_phone_signed_itself_is_taken(tls, fake_time):
    for phone in (Phone(itertools.repeat(grey(10)), FAST, tls), RtspPhone(FILM, 60, tls)):
        with phone, opened(phone.address, fake_time.clock) as camera:
            camera.read(PATIENCE)


def test_the_wrong_scheme_is_not_blamed_on_the_password(tls):
    with Phone([], tls=tls) as phone:
        assert refusal_of(phone.address.replace("https", "http")) == "no-video"


def chunked(data):
    return b"%x\r\n%b\r\n" % (len(data), data)


MIXED = "multipart/x-mixed-replace"


@pytest.mark.parametrize(
    ("opening", "packed"),
    [
        (reply("200 OK", MIXED), lambda frame: b"--x\r\n\r\n" + frame),
        (reply("200 OK", f'{MIXED};boundary="--a"', b"\0\xff half a frame"), lambda frame: b"--b\n\n%b\0\0" % frame),
        (reply("200 OK", MIXED, more="Content-Length: 0\r\n"), lambda frame: b"Content-Length: 9\r\n\r\n" + frame),
        (b"HTTP/1.0 200 OK\nno header\nContent-Type: multipart/mixed\n\n", lambda frame: b"--x\n\n" + frame),
        (reply("200 OK", MIXED, more="Transfer-Encoding: chunked\r\n"), lambda f: chunked(f[:99]) + chunked(f[99:])),
        (reply("200 OK", "image/jpeg"), lambda frame: frame),
        (reply("200 OK", MIXED), lambda frame: b"--frame\r\nContent-Type: image/jpeg\r\n\r\n%b\r\n" % frame[:-2]),
    ],
    ids=["no boundary", "another boundary", "wrong lengths", "bare line ends", "chunked", "no parts", "no end mark"],
)
def test_bent_multipart_is_read_and_needs_no_ffmpeg(http_phone, monkeypatch, opening, packed):
    monkeypatch.delattr(cv2, "VideoCapture")
    http_phone.opening, http_phone.packed = opening, packed
    with opened(http_phone.address) as camera:
        assert [camera.read(PATIENCE).mean() for _ in range(3)] == [10] * 3


PNG = cv2.imencode(".png", np.zeros((48, 64), np.uint8))[1].tobytes()


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (reply("200 OK", "image/jpeg", grey(10)), "still-picture"),
        (reply("200 OK", "image/jpeg", grey(10), f"Content-Length: {len(grey(10))}\r\n"), "still-picture"),
        (reply("200 OK", "image/png", PNG), "still-picture"),
        (reply("503 Service Unavailable"), "stream-busy"),
        (reply("200 OK", body="<h1>Caméra is Busy</h1>".encode()), "stream-busy"),
        (reply("200 OK", body=b"<script>let busy</script><p class=busy>Help"), "no-video"),
        (reply("403 Forbidden"), "password"),
        (reply(f"404 No {PASSWORD}"), "no-video"),
        (reply("302 Found", more="Location: /video\r\n"), "no-video"),
        (reply("302 Found", more="Location: file:///film.mp4\r\n"), "no-video"),
        (f"what is {PASSWORD}?\r\n".encode(), "no-video"),
        (b"", "no-video"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_stream_gets_its_true_cause(http_phone, page, cause):
    http_phone.pages["/video"] = page
    assert refusal_of(http_phone.address) == refusal_of(http_phone.address.removesuffix("video")) == cause


@pytest.mark.parametrize(("status", "cause"), [("453 Not Enough Bandwidth", "stream-busy"), ("404 No", "no-video")])
def test_an_rtsp_refusal_gets_its_true_cause(status, cause):
    with RtspPhone(FILM) as phone:
        phone.refusal, phone.digest = status, True
        assert refusal_of(phone.address) == cause


def test_a_camera_that_leaves_a_second_client_waiting_is_busy(monkeypatch):
    monkeypatch.setattr(asking, "REPLY_TIMEOUT", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as ours:
        assert refusal_of(f"http://127.0.0.1:{ours.getsockname()[1]}/video") == "stream-busy"


def test_a_build_with_no_ffmpeg_says_so_only_where_it_matters(phone, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
    if phone.scheme == "http":
        with opened(phone.address) as camera:
            camera.read(PATIENCE)
        phone.pages["/video"] = reply("200 OK", "video/mp4", FILM.read_bytes()[:2000])
    assert refusal_of(phone.address) == "no-ffmpeg"


def test_a_redirect_takes_the_password_to_no_other_host(http_phone):
    with Phone(itertools.repeat(grey(200)), FAST) as other:
        http_phone.pages["/video"] = reply("302 Found", more=f"Location: http://{other.host}/video\r\n")
        with opened(http_phone.address) as camera:
            assert camera.read(PATIENCE).mean() == 200
        other.requests.clear()
        http_phone.pages["/video"] = http_phone.pages["/video"].replace(b"127.0.0.1", b"localhost")
        assert refusal_of(http_phone.address) == "password"
        assert "Authorization" not in "".join(other.requests)


def test_a_frame_that_claims_to_be_huge_is_skipped_and_named(http_phone):
    huge = claiming(60000, 60000, grey(10))
    with opened(http_phone.address) as camera:
        http_phone.frames = itertools.chain([huge] * 30, itertools.repeat(grey(200)))
        wait_until(lambda: camera.read(PATIENCE).mean() == 200)
        http_phone.frames = itertools.repeat(huge)
        wait_until(lambda: read_until_it_fails(camera, patience=0.1).kind == "picture-size")


@pytest.mark.parametrize(("platform", "cause"), [("darwin", "local-network"), ("linux", "unreachable")])
def test_macos_keeping_the_local_network_closed_is_named(monkeypatch, platform, cause):
    def refuse(*_):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    monkeypatch.setattr(socket, "create_connection", refuse)
    monkeypatch.setattr(sys, "platform", platform)
    assert refusal_of("http://phone.test/video") == cause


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
