"""The stream of a phone's camera app or a network camera. Motion JPEG is read here, and anything else by FFmpeg."""

import itertools
import math
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

import cv2
from cv2.typing import MatLike

from vision.cameras import asking, jpeg
from vision.cameras.base import PATIENCE, Camera, Clock, Stalled, check_capture
from vision.cameras.draining import Drained, DrainedCamera, Item
from vision.messages import CameraError
from vision.sources import Address, Login
from vision.watcher.frames import Frame

MOST_LAG = 1.0  # seconds behind the stream's own clock
CLOCK_DRIFT = 0.001  # seconds a second by which that clock may run slow
USUAL_PATH = "/video"
LONGEST_PAGE = 16_384  # bytes of text that are looked at
_NO_TEXT = re.compile(rb"[\0-\x08\x0e-\x1f\xff]")
_MARKUP = re.compile(rb"<(script|style)\b.*?(</\1|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)


def open_stream(source: str, clock: Clock) -> Camera:
    address = Address.parse(source)
    if address.scheme in ("rtsp", "rtsps"):
        logins: list[Login | None] = [*address.logins()] or [None]
        for login in logins:
            if camera := _through_ffmpeg(address, login, clock):
                return camera
        raise asking.rtsp_refusal(address)
    try:
        return _over_http(address, clock)
    except CameraError as error:
        if address.path not in ("", "/") or error.kind not in ("no-video", "still-picture"):
            raise
        at_front = error
    try:  # an app shows the address of its own web page, and that is what people type
        return _over_http(replace(address, path=USUAL_PATH), clock)
    except CameraError as error:
        raise (at_front if error.kind == "no-video" else error) from None


class _Stream(Drained[Item]):
    frozen_after = 5.0  # compression can repeat a still picture until the next key frame
    repeats_frames = True
    _fetched = 0  # pictures

    def _end(self) -> CameraError:
        if self._fetched == 1:
            return _still_picture(self._name)
        return CameraError(f"The stream from {self._name} has ended", "unreachable")


class JpegStream(_Stream[bytes]):
    """Can't fall behind, as only the newest picture is decoded."""

    def __init__(self, reply: asking.Reply, body: Iterator[bytes], clock: Clock) -> None:
        self._reply, self._pictures, self._clock = reply, jpeg.pictures_in(body), clock
        super().__init__(str(reply.address), reply.close)

    def read(self, patience: float = PATIENCE) -> Frame:
        """Bad pictures are skipped. If no good one comes in time, the error says what was wrong with the last."""
        until, flaw = self._clock.now() + patience, None
        while (left := until - self._clock.now()) > 0 and (picture := self._take_newest(left)) is not None:
            try:
                return jpeg.decoded(picture)
            except CameraError as error:
                flaw = error
        raise flaw or self._silence()

    def close(self) -> None:
        """At once, since many apps serve only one client."""
        self._reply.hang_up()
        super().close()

    def _fetch(self) -> bytes:
        if (picture := next(self._pictures, None)) is None:
            raise self._end()
        self._fetched += 1
        return picture


class FfmpegStream(_Stream[MatLike], DrainedCamera):
    """Every frame has to be decoded, so this can fall behind, which is a fault."""

    def __init__(self, capture: cv2.VideoCapture, address: Address, clock: Clock) -> None:
        self._clock = clock
        self._is_download = address.scheme.startswith("http") and capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1
        self._least_delay, self._fetched_at = math.inf, clock.now()
        super().__init__(capture, str(address))

    def close(self) -> None:
        """Doesn't wait for the thread, which a silent stream holds until FFmpeg gives up."""
        self._closing.set()

    def _fetch(self) -> MatLike | None:
        check_capture(self._capture)
        if not self._capture.grab():
            raise self._end()
        self._fetched += 1
        self._keep_time()
        arrived, picture = self._capture.retrieve()
        return picture if arrived else None

    def _keep_time(self) -> None:
        now = self._clock.now()
        delay = now - self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000  # only its changes mean anything
        if self._is_download and delay < self._least_delay < math.inf:  # a film on a web server comes too fast
            self._clock.sleep(self._least_delay - delay)
            return
        self._least_delay = min(delay, self._least_delay + CLOCK_DRIFT * (now - self._fetched_at))
        self._fetched_at = now
        if delay - self._least_delay > MOST_LAG:
            raise Stalled(f"The pictures from {self._name} come late: lower the stream's resolution", "lagging")


def _over_http(address: Address, clock: Clock) -> Camera:
    """Goes by how the body begins, since cameras call their streams anything."""
    reply = asking.get(address)
    with ExitStack() as unless_kept:
        unless_kept.callback(reply.close)
        body, head = reply.chunks(), b""
        is_multipart = reply.kind.startswith("multipart")
        while not (is_multipart or _NO_TEXT.search(head[:-2]) or len(head) > LONGEST_PAGE):
            if not (chunk := next(body, b"")):
                break
            head += chunk
        binary = _NO_TEXT.search(head)
        if is_multipart or (binary and head.startswith(jpeg.START, binary.start()) and not reply.is_finite):
            unless_kept.pop_all()
            return JpegStream(reply, itertools.chain([head], body), clock)
    if not binary and not head.startswith(b"#EXTM3U"):  # a web page, and no playlist
        says_busy = re.search(rb"(?i)\bbusy\b", _MARKUP.sub(b" ", head))
        raise asking.busy(address) if says_busy else asking.no_video(address)
    if reply.kind.startswith("image/"):
        raise _still_picture(str(address))
    if camera := _through_ffmpeg(reply.address, reply.login, clock):
        return camera
    raise asking.no_video(address)


def _through_ffmpeg(address: Address, login: Login | None, clock: Clock) -> Camera | None:
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        advice = "set the camera app to Motion JPEG over HTTP"
        raise CameraError(f"This computer's OpenCV has no FFmpeg, which {address} needs: {advice}", "no-ffmpeg")
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC]
    options = [number for key in timeouts for number in (key, asking.REPLY_TIMEOUT * 1000)]
    capture = cv2.VideoCapture(address.url(login), cv2.CAP_FFMPEG, options)
    return FfmpegStream(capture, address, clock) if capture.isOpened() else None


def _still_picture(name: str) -> CameraError:
    advice = "give the address of its video, which often ends in /video"
    return CameraError(f"{name} gives one still picture: {advice}", "still-picture")
