"""Keeps only the newest frame of a source, which left alone hands out old ones after each slow reading."""

import threading
from abc import abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

import cv2
from cv2.typing import MatLike

from vision.cameras.base import PATIENCE, Camera, Stalled, fitted
from vision.messages import CameraError
from vision.watcher.frames import Frame

Item = TypeVar("Item")


class Newest(Generic[Item]):
    """Holds the latest thing that one thread has put, until another takes it."""

    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self._item: Item | None = None

    def put(self, item: Item) -> None:
        with self._arrived:
            self._item = item
            self._arrived.notify()

    def take(self, patience: float) -> Item | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._item is not None, patience)
            item, self._item = self._item, None
            return item


class Drained(Camera, Generic[Item]):
    """A camera whose own thread takes every picture as it comes. That thread also calls `release`, as it ends."""

    def __init__(self, name: str, release: Callable[[], None]) -> None:
        """Starts the thread, so a subclass calls this last."""
        self._name, self._release = name, release
        self._newest = Newest[Item | CameraError]()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    @abstractmethod
    def _fetch(self) -> Item | None:
        """Wait for the next picture; None for a corrupt one. Runs on the draining thread."""

    def _take_newest(self, patience: float) -> Item | None:
        if isinstance(picture := self._newest.take(patience), CameraError):
            self._newest.put(picture)  # for each later read too
            raise picture
        return picture

    def _silence(self) -> Stalled:
        return Stalled(f"{self._name} has stopped sending pictures")

    def _drain(self) -> None:
        try:
            while not self._closing.is_set():
                if (picture := self._fetch()) is not None:
                    self._newest.put(picture)
        except (CameraError, cv2.error, MemoryError) as error:
            self._newest.put(error if isinstance(error, CameraError) else CameraError(f"{self._name} failed"))
        finally:
            self._release()


class DrainedCamera(Drained[MatLike]):
    """One that OpenCV captures and decodes."""

    def __init__(self, capture: cv2.VideoCapture, name: str) -> None:
        self._capture = capture
        super().__init__(name, capture.release)

    def read(self, patience: float = PATIENCE) -> Frame:
        if (picture := self._take_newest(patience)) is None:
            raise self._silence()
        return fitted(picture)
