"""Starts the camera's process and works its pipes. Imports no OpenCV, so that the server process stays small."""

import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from vision import sources
from vision.messages import Picture, Report, Request

CHILD_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FFMPEG_THREADS": "1",
    "OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT": "3",  # seconds that a stalled USB read blocks
    "MALLOC_ARENA_MAX": "1",
}
STREAM_ENVIRONMENT = {
    "no_proxy": "*",  # a phone is on the local network, and its password is no proxy's business
    "OPENCV_FFMPEG_LOGLEVEL": "-8",  # quiet
    # Lost UDP packets smear the picture. By default FFmpeg would study the stream for five seconds first.
    # A camera signs its own certificate.
    "OPENCV_FFMPEG_CAPTURE_OPTIONS": "rtsp_flags;prefer_tcp|analyzeduration;300000|fpsprobesize;0|tls_verify;0",
}


def spawn(source: str) -> subprocess.Popen[bytes]:
    """The source itself goes through the pipe: anyone may read a process's arguments, and it may hold a password."""
    for_source = STREAM_ENVIRONMENT if sources.kind_of(source) == "stream" else {}
    # -P and the path: the child must import this very package, not a folder named "vision" in the working directory.
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "vision.worker.child"],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **CHILD_ENVIRONMENT, **for_source, "PYTHONPATH": path},
        # Ctrl-C is for the parent. Each of these is ignored on the other's system.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def listen(child: subprocess.Popen[bytes], reports: queue.SimpleQueue[Report | None]) -> None:
    """Queues the child's reports, and None once it has ended."""
    assert child.stdout is not None
    decoder = msgspec.json.Decoder(Report)
    with open(child.stdout.fileno(), "rb", closefd=False) as pipe:
        for line in pipe:
            with suppress(msgspec.DecodeError):  # cut short by a kill, or printed by a library as it loaded
                reports.put(decoder.decode(line))
    reports.put(None)


class Outbox:
    """What is still to be sent to a child. Nobody waits for one that hangs, and a picture replaces an older one."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[Request | None] = []

    def put(self, request: Request | None) -> None:
        """None ends `send`."""
        with self._changed:
            if isinstance(request, Picture):
                self._waiting = [one for one in self._waiting if not isinstance(one, Picture)]
            self._waiting.append(request)
            self._changed.notify()

    def send(self, child: subprocess.Popen[bytes]) -> None:
        assert child.stdin is not None
        with suppress(OSError):  # the supervisor notices a dead child
            while request := self._take():
                child.stdin.write(msgspec.json.encode(request) + b"\n")

    def _take(self) -> Request | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting)
            return self._waiting.pop(0)
