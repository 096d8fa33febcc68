"""What every source of frames can do."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.messages import CameraError, CameraSettings, Problem
from vision.watcher.frames import Frame

SIZE = (640, 480)  # pixels
LONGEST_SIDE = 8192  # pixels, of a frame as it comes
MOST_OBLONG = 4  # the longer side over the shorter
RATE = 15  # frames a second
PATIENCE = 1.0  # seconds to wait for a frame
FIRST_FRAME = 5.0  # seconds to wait for the first

NO_FOCUS: tuple[str, Problem] = ("This camera has no focus motor", "no-focus")
NO_EXPOSURE: tuple[str, Problem] = ("This camera's exposure can't be set", "no-exposure")


class Stalled(CameraError):
    """The camera is there, but sends nothing in time."""

    def __init__(self, sentence: str, kind: Problem = "stalled") -> None:
        super().__init__(sentence, kind)


@dataclass(frozen=True)
class Clock:
    """The time, which tests replace."""

    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep


class Camera(ABC):
    """A source of frames, opened by its constructor. Only one thread may call it, and each failure is a CameraError."""

    live = True  # a real sensor, which needs time to settle
    repeats_frames = False  # else its noise makes each frame differ, and one that doesn't is an old one
    frozen_after = 1.5  # seconds of the very same frame
    can_focus = False
    can_expose = False
    device: str | None = None  # a source under which it is listed, and will be found again

    @abstractmethod
    def read(self, patience: float = PATIENCE) -> Frame:
        """Wait for the next frame, in BGR. It is never one that has waited in a queue."""

    @abstractmethod
    def close(self) -> None: ...

    def focus_range(self) -> tuple[float, float]:
        """The lens's positions for far and near."""
        raise CameraError(*NO_FOCUS)

    def set_focus(self, position: float) -> None:
        raise CameraError(*NO_FOCUS)

    def free_exposure(self) -> None:
        """Let the camera choose its exposure again."""
        raise CameraError(*NO_EXPOSURE)

    def hold_exposure(self, settings: CameraSettings, factor: float = 1) -> CameraSettings:
        """Fix the exposure at `factor` times what it is now, and return the settings with that in them."""
        raise CameraError(*NO_EXPOSURE)


def check_size(width: int, height: int) -> None:
    """Refuses what no camera makes. Decoding it, or watching a strip that can't be shrunk, would take all memory."""
    if not 0 < max(width, height) <= min(LONGEST_SIDE, MOST_OBLONG * min(width, height)):
        raise CameraError(f"A picture of {width} x {height} pixels can't be used: choose 640 x 480", "picture-size")


def check_capture(capture: cv2.VideoCapture) -> None:
    """`check_size` for the frames that a video says it has, if it says."""
    width, height = (int(capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
    if width > 0 and height > 0:
        check_size(width, height)


def fitted(picture: MatLike) -> Frame:
    """Shrunk to the working size, if it is larger. Every source's frames pass through here."""
    check_size(picture.shape[1], picture.shape[0])
    scale = min(SIZE) / min(picture.shape[:2])
    if scale < 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.asarray(picture, np.uint8)
