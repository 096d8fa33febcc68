"""Keeps only the newest frame of a `cv2.VideoCapture`, which left alone hands out old ones after each slow reading."""

import threading
from abc import abstractmethod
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


class DrainedCamera(Camera):
    """A camera whose own thread takes every frame as it comes. That thread also releases the capture, as it ends."""

    def __init__(self, capture: cv2.VideoCapture, name: str) -> None:
        """Starts the thread, so a subclass calls this last."""
        self._capture, self._name = capture, name
        self._newest = Newest[MatLike | CameraError]()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def read(self, patience: float = PATIENCE) -> Frame:
        return fitted(self._take_newest(patience))

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    @abstractmethod
    def _fetch(self) -> MatLike | None:
        """Wait for the capture's next frame; None for a corrupt one. Runs on the draining thread."""

    def _take_newest(self, patience: float) -> MatLike:
        if isinstance(picture := self._newest.take(patience), CameraError):
            self._newest.put(picture)  # for each later read too
            raise picture
        if picture is None:
            raise Stalled(f"{self._name} has stopped sending pictures")
        return picture

    def _drain(self) -> None:
        try:
            while not self._closing.is_set():
                if (picture := self._fetch()) is not None:
                    self._newest.put(picture)
        except (CameraError, cv2.error) as error:
            self._newest.put(error if isinstance(error, CameraError) else CameraError(f"{self._name} failed"))
        finally:
            self._capture.release()
