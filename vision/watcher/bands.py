"""Evens out the bands that a dimmed LED lamp draws across the picture, which differ from frame to frame."""

import cv2
import numpy as np

from vision.watcher.frames import Frame, Levels, quantile

COPY = 64  # pixels a side of the copy in which the rows' light is measured
LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + 4)
UNIT = 128  # a gain of 1, as a byte

# Logarithms of ratios of levels
FAINT = 0.025  # the least by which bands change the rows
UNEXPLAINED = 0.5  # of that change, the most that is left over
MOST = 0.9  # the share of the picture that must have changed so
KEPT = 0.9  # of the gains from one frame to the next, so that no error lasts


class Bands:
    """Follows the light of each row, or of each column if the phone stands upright.

    It begins when whole rows change alike, which nothing on the table makes them do, and ends when they stop.
    """

    def __init__(self) -> None:
        self._before: Levels | None = None
        self._along = 1  # the axis along which the bands run
        self._gains: Levels | None = None

    def evened(self, frame: Frame) -> Frame:
        copy = cv2.cvtColor(cv2.resize(frame, (COPY, COPY)), cv2.COLOR_BGR2GRAY)
        before, self._before = self._before, np.asarray(cv2.LUT(copy, LOG_LEVELS), np.float32)
        if before is not None:
            self._follow(self._before - before)
        if self._gains is None:
            return frame
        factors = np.clip(UNIT * np.exp(-self._gains), 0, 255).astype(np.uint8)
        height, width = frame.shape[:2]
        line = cv2.resize(np.dstack([factors] * 3), (1, height) if self._along else (width, 1))
        whole = cv2.repeat(line, 1, width) if self._along else cv2.repeat(line, height, 1)
        return np.asarray(cv2.multiply(frame, whole, scale=1 / UNIT), np.uint8)

    def _follow(self, change: Levels) -> None:
        if self._gains is not None:
            lines = _medians(change, self._along)
            gains = np.asarray(KEPT * self._gains + lines - lines.mean(), np.float32)
            self._gains = gains if gains.std() > FAINT / 2 else None
        elif cv2.meanStdDev(change)[1].item() > FAINT:
            for along in 1, 0:
                lines = _medians(change, along)
                if (depth := lines.std()) > FAINT and quantile(np.abs(change - lines), MOST) < UNEXPLAINED * depth:
                    self._along, self._gains = along, lines - lines.mean()


def _medians(change: Levels, axis: int) -> Levels:
    return np.sort(change, axis=axis).take([COPY // 2], axis=axis)
