"""Keeps from the watcher what the camera does to the whole picture at once, while the dice lie untouched."""

import math
from typing import TypeVar

import cv2
import numpy as np

from vision.watcher.bands import Bands
from vision.watcher.frames import Frame, Levels, Shot, Window, correlation

Picture = TypeVar("Picture", Frame, Levels)

FLIPS = frozenset[int](), frozenset([0]), frozenset([1]), frozenset([0, 1])  # the axes that are reversed
SAME_PICTURE = 0.9  # correlation
CENTRED = 0.03  # of the picture's sides
SOFT = 0.7  # the share of its detail under which a part of the picture is out of focus
TELLING = 0.05  # of the most detailed part's, the least detail that says anything about the focus


class Lens:
    """Evens out bands, turns back a picture that a phone has turned over, and drops one that has merely gone soft.

    It compares with the sharpest view of dice at rest, for as long as nothing as large as a die moves.
    """

    def __init__(self, window: Window | None) -> None:
        self._window = window
        # A flip may go unseen, so the picture may end up either way round. Only a window in the middle fits both.
        self._is_centred = window is None or math.dist(window[:2], (0.5, 0.5)) < CENTRED
        self._flip = FLIPS[0]
        self._bands = Bands()
        self._sharp: Shot | None = None

    def shot(self, frame: Frame) -> Shot:
        return Shot(_flipped(self._bands.evened(frame), self._flip), self._window)

    def mended(self, shot: Shot, *, at_rest: bool) -> Shot | None:
        """None for a shot that says nothing."""
        sharp = self._sharp
        if sharp and self._is_centred and correlation(shot.contrast, sharp.contrast) < SAME_PICTURE:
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
            if correlation(_flipped(shot.contrast, flip), sharp.contrast) > SAME_PICTURE:
                self._flip ^= flip
                return Shot(_flipped(shot.frame, flip), self._window)
        return shot


def _flipped(picture: Picture, axes: frozenset[int]) -> Picture:
    for axis in axes:
        picture = np.asarray(cv2.flip(picture, axis), picture.dtype)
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
