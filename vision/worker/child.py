"""The camera's own process, which the supervisor starts: its pipes, and its end."""

import ctypes
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO

import cv2
import msgspec
import numpy as np

from vision import reader
from vision.cameras import page
from vision.cameras.base import SIZE, Clock
from vision.messages import (
    Configure,
    Picture,
    Report,
    Request,
)
from vision.worker.camera_worker import CameraWorker

PR_SET_PDEATHSIG = 1


def main() -> None:
    """Requests come as JSON lines on standard input, reports go to standard output."""
    if sys.platform == "linux":  # ends this process with its parent even while a driver holds the interpreter
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    cv2.setNumThreads(1)
    report = _take_output()
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(_take_input(), requests), daemon=True).start()
    reader.read(np.zeros((SIZE[1], SIZE[0], 3), np.uint8))  # its first run is slow, and would pass for a gap
    first = requests.get()
    assert isinstance(first, Configure)
    worker = CameraWorker(first, report, Clock())
    while True:
        worker.step()
        while not requests.empty():
            worker.handle(requests.get())


def _take_output() -> Callable[[Report], None]:
    """Keep the pipe for reports and standard error for tracebacks. Drivers chatter on both, FFmpeg with passwords."""
    pipe = os.fdopen(os.dup(1), "wb")
    sys.stderr = os.fdopen(os.dup(2), "w")
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)

    def report(message: Report) -> None:
        try:
            pipe.write(msgspec.json.encode(message) + b"\n")
            pipe.flush()
        except OSError:
            os._exit(0)

    return report


def _take_input() -> BinaryIO:
    """On Windows, a library that looks at standard input as it loads would hang while a thread is reading that."""
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return pipe


def _listen(pipe: BinaryIO, requests: queue.SimpleQueue[Request]) -> None:
    try:
        for line in pipe:
            if isinstance(request := msgspec.json.decode(line, type=Request), Picture):
                page.INBOX.put(request.jpeg)
            else:
                requests.put(request)
    finally:
        os._exit(0)  # the parent is gone


if __name__ == "__main__":
    main()
