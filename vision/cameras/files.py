"""Image and video files as cameras."""

from contextlib import suppress
from pathlib import Path

import cv2

from vision import pictures
from vision.cameras.base import PATIENCE, RATE, Camera, Clock, check_capture, fitted
from vision.messages import CameraError
from vision.watcher.frames import Frame

VIDEO_SUFFIXES = {".avi", ".h264", ".m4v", ".mjpeg", ".mjpg", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".ogv", ".webm"}
FASTEST_RATE = 1000  # frames a second; a film that claims more has no rate of its own


class FileCamera(Camera):
    """A file that is shown at a camera's pace."""

    live = False

    def __init__(self, path: Path, clock: Clock) -> None:
        if not path.is_file():
            raise CameraError(f"There is no file {path}", "file")
        self._path = path
        self._clock = clock
        self._due = clock.now()

    def _wait_for_frame(self) -> None:
        now = self._clock.now()
        self._due = max(self._due + 1 / RATE, now)
        self._clock.sleep(self._due - now)


class ImageFile(FileCamera):
    """Shows whatever the file holds now. While it is being rewritten, the last whole picture stands."""

    def __init__(self, path: Path, clock: Clock) -> None:
        super().__init__(path, clock)
        self._version: tuple[int, ...] = ()
        self._refresh()

    def read(self, patience: float = PATIENCE) -> Frame:
        self._wait_for_frame()
        try:
            self._refresh()
        except CameraError:
            if self._clock.now() - self._whole_at > patience:
                raise
        return self._frame

    def close(self) -> None:
        """The file is open only while it is loaded."""

    def _refresh(self) -> None:
        try:
            stat = self._path.stat()
            version = (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
            if version != self._version:
                self._frame, self._version = fitted(pictures.load(self._path)), version
        except (OSError, pictures.PictureError) as error:
            raise CameraError(f"Can't read {self._path}: {error}", "file") from error
        self._whole_at = self._clock.now()


class VideoFile(FileCamera):
    """Plays once in real time, dropping frames to keep up, then stays on the last."""

    def __init__(self, path: Path, clock: Clock) -> None:
        super().__init__(path, clock)
        self._video = cv2.VideoCapture(str(path.absolute()))
        if (first := self._next_frame()) is None:
            raise CameraError(f"{path} is not a video that OpenCV can play", "file")
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= FASTEST_RATE else RATE
        self._frame, self._shown, self._started = first, 0, clock.now()

    def read(self, patience: float = PATIENCE) -> Frame:
        self._wait_for_frame()
        due = round((self._clock.now() - self._started) * self._rate)
        while self._shown < due and self._video.isOpened():
            if (frame := self._next_frame()) is not None:
                self._frame, self._shown = frame, self._shown + 1
        return self._frame

    def close(self) -> None:
        self._video.release()

    def _next_frame(self) -> Frame | None:
        """None at the end, or where the film is damaged."""
        check_capture(self._video)
        with suppress(cv2.error):
            decoded, picture = self._video.read()
            if decoded:
                return fitted(picture)
        self._video.release()
        return None
