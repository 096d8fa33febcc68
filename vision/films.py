"""Plays a video file to a watcher without waiting for real time, as a camera and a slower processor would."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import cv2

from vision.cameras.base import RATE, check_capture, fitted
from vision.messages import CameraError, Sighting
from vision.watcher.frames import Frame

MAY_END_EARLY = 0.5  # seconds; some formats state only a rough length
JITTER = 0.002  # seconds by which a frame's time may be rounded
TEXT = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg plays a text file as a film of its letters


class FilmError(Exception):
    """The file is no film, or not a whole one. The message says why, in plain words."""


class Film:
    """A video file. Iterating gives (seconds, frame) at a camera's rate and size, and may raise FilmError."""

    def __init__(self, path: Path) -> None:
        self._path = path
        video = self._open()
        rate = video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 1000 else RATE
        self.seconds = max(video.get(cv2.CAP_PROP_FRAME_COUNT), 0) / self._rate  # as the file states; 0 if it doesn't

    def __iter__(self) -> Iterator[tuple[float, Frame]]:
        video, at, due, count = self._open(), -math.inf, 0.0, 0
        while video.grab():
            stated = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            at = stated if stated > at else at + 1 / self._rate
            count += 1
            if at + JITTER >= due:
                due = (math.floor((at + JITTER) * RATE) + 1) / RATE
                decoded, picture = video.retrieve()
                if decoded:
                    yield at, fitted(picture)
        if count and at + 1 / self._rate < self.seconds - MAY_END_EARLY and self._lacks_frames():
            raise FilmError(f"This film is cut short: it ends after {at:.1f} of its {self.seconds:.1f} seconds.")
        if count < 2:
            raise FilmError("This is a single picture or a film cut short. For a picture, use `mia read`.")

    def _open(self) -> cv2.VideoCapture:
        try:
            if self._path.exists() and not self._path.is_file():
                raise FilmError("This is not a file.")
            self._path.open("rb").close()
            name = str(self._path.absolute()).encode().decode()  # OpenCV crashes on a name that is no text
        except OSError as error:
            raise FilmError(f"{error.strerror}.") from error
        except UnicodeError as error:
            raise FilmError("This file's name is not valid text. Rename it.") from error
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise FilmError("This computer's OpenCV has no FFmpeg, which films need.")
        video = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        if not video.isOpened() or video.get(cv2.CAP_PROP_FOURCC) == TEXT:
            raise FilmError("This is no film, or it is cut short.")
        try:
            check_capture(video)  # later frames are scaled to this size
        except CameraError as error:
            raise FilmError(f"{error}.") from None
        return video

    def _lacks_frames(self) -> bool:
        """A film that was trimmed without re-encoding also plays short, but holds every frame that it states."""
        video, stored = self._open(), 0
        video.set(cv2.CAP_PROP_FORMAT, -1)  # count them undecoded
        while video.grab():
            stored += 1
        return stored / self._rate < self.seconds - MAY_END_EARLY


def play(
    frames: Iterable[tuple[float, Frame]],
    step: Callable[[Frame, float], list[Sighting]],
    slow: float = 1,
    clock: Callable[[], float] = time.thread_time,
) -> Iterator[tuple[float, Sighting]]:
    """Each sighting with its time. A step lasts `slow` times its processor time, and frames meanwhile are lost."""
    busy_until = 0.0
    for at, frame in frames:
        if at >= busy_until:
            started = clock()
            sightings = step(frame, at)
            busy_until = at + slow * (clock() - started)
            yield from ((busy_until, sighting) for sighting in sightings)
