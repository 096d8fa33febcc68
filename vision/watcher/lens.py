"""Keeps from the watcher what the camera does to the whole picture at once, while the dice lie untouched."""

import cv2
import numpy as np

from vision.watcher.bands import Bands
from vision.watcher.frames import Frame, Levels, Shot, Window, correlation

FLIPS = frozenset[int](), frozenset([0]), frozenset([1]), frozenset([0, 1])  # the axes that are reversed
SAME_PICTURE = 0.9  # correlation
SOFT = 0.7  # the share of its detail under which a part of the picture is out of focus
TELLING = 0.05  # of the most detailed part's, the least detail that says anything about the focus


class Lens:
    """Evens out bands, turns back a picture that a phone has turned over, and drops one that has merely gone soft.

    It compares with the sharpest view of dice at rest, for as long as nothing as large as a die moves.
    """

    def __init__(self, window: Window | None) -> None:
        self._window = window
        self._flip = FLIPS[0]
        self._bands = Bands()
        self._sharp: Shot | None = None

    def shot(self, frame: Frame) -> Shot:
        return Shot(_flipped(self._bands.evened(frame), self._flip), self._window)

    def mended(self, shot: Shot, *, at_rest: bool) -> Shot | None:
        """None for a shot that says nothing."""
        sharp = self._sharp
        if sharp and not shot.has_shapes_of(sharp, SAME_PICTURE):
            shot = self._turned_back(shot, sharp)
        if sharp is None or not shot.has_shapes_of(sharp):
            self._sharp = shot if at_rest else None
        elif shot.detail.sum() >= sharp.detail.sum():
            self._sharp = shot
        elif _is_soft(shot, sharp):
            return None
        return shot

    def _turned_back(self, shot: Shot, sharp: Shot) -> Shot:
        for flip in FLIPS[1:]:
            if correlation(shot.contrast_of(_flipped(shot.small, flip)), sharp.contrast) > SAME_PICTURE:
                self._flip ^= flip
                return Shot(_flipped(shot.frame, flip), self._window)
        return shot


def _flipped(picture: Frame, axes: frozenset[int]) -> Frame:
    for axis in axes:
        picture = np.asarray(cv2.flip(picture, axis), np.uint8)
    return picture


def _is_soft(shot: Shot, sharp: Shot) -> bool:
    """A hunting lens, mist or failing light takes detail from every part of the picture."""
    if shot.detail.sum() >= SOFT * sharp.detail.sum():
        return False
    then, now = _by_part(sharp), _by_part(shot)
    return bool((now < SOFT * then)[then > TELLING * then.max()].all())


def _by_part(shot: Shot) -> Levels:
    """Over several cells, since a lens that focuses also zooms a little."""
    return np.asarray(cv2.GaussianBlur(shot.detail, (5, 5), 0), np.float32)
