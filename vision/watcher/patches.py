"""Finds a die again in later frames by how it looked, which costs a fiftieth of a reading."""

import math
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from vision.reading import Face
from vision.watcher.frames import Levels, Shot, centred, correlation

# In pixels of a patch
FACE = 16  # across the face
MARGIN = 2  # around it, to take in the outline
REACH = 12  # how far from where it is expected a die is searched for
SIDE = FACE + 2 * MARGIN
PIPS = np.s_[MARGIN + 2 : -MARGIN - 2, MARGIN + 2 : -MARGIN - 2]  # the part that no backdrop shows in

TURNS = (0, -14, 14)  # degrees from the expected angle at which a die is searched for
ALIKE = 0.7  # correlation of two patches of one die, outline included
PIPS_ALIKE = 0.55  # correlation of the pips alone, which a die that tips over loses at once
PIP_CHANGE = 0.4  # of the pips' contrast; a pip that comes or goes changes its place by all of it


class Patch:
    """How one die looked in one shot, upright and at a fixed size.

    Every comparison ignores brightness and contrast, so that neither the exposure nor a peek disturbs it.
    """

    def __init__(self, face: Face, shot: Shot) -> None:
        self.face = face
        self._levels = _cut(shot, face, SIDE)

    def lies_in(self, shot: Shot, place: Face | None = None) -> bool:
        """The die is in its old place or the one given, and no pip has come or gone."""
        then, now = centred(self._levels[PIPS]), centred(_cut(shot, place or self.face, SIDE)[PIPS])
        gain = float(np.vdot(then, now)) / (float(np.vdot(then, then)) + 1)
        return bool(np.abs(now - gain * then).max() < PIP_CHANGE * gain * np.ptp(then))

    def drift(self, shot: Shot) -> float:
        """How far its edge has moved, in die sizes. Exact for small movements, and blind to blur."""
        now = _cut(shot, self.face, SIDE)
        if correlation(self._levels, now) < ALIKE:
            return math.inf
        shift, turn = self._offset(now)
        return abs(shift) / FACE + abs(turn) / 2

    def find(self, shot: Shot, expected: Face) -> Face | None:
        """Where it has slid to, with the same face to the camera."""
        tries = (self._best_match(shot, replace(expected, angle=expected.angle + turn)) for turn in TURNS)
        likeness, found = max(tries, key=lambda match: match[0])
        now = _cut(shot, found, SIDE)
        if likeness < ALIKE or correlation(self._levels[PIPS], now[PIPS]) < PIPS_ALIKE:
            return None
        shift, turn = self._offset(now)
        return _moved(found, shift, turn) if abs(shift) < 2 else found

    def _best_match(self, shot: Shot, around: Face) -> tuple[float, Face]:
        scores = cv2.matchTemplate(_cut(shot, around, SIDE + 2 * REACH), self._levels, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        return best, _moved(around, complex(x - REACH, y - REACH), 0)

    def _offset(self, now: Levels) -> tuple[complex, float]:
        """By how many pixels and radians the die in a like patch is off."""
        gain, right, down, turn, _ = (self._unmix @ now.ravel()).tolist()
        return -complex(right, down) / max(gain, 0.01), -turn / max(gain, 0.01)

    @cached_property
    def _unmix(self) -> Levels:
        """Splits a patch into this one, its shifts right and down, its turn, and an even grey, by least squares."""
        down, right = np.gradient(self._levels)
        y, x = np.indices((SIDE, SIDE)) - (SIDE - 1) / 2
        parts = np.stack([self._levels, right, down, x * down - y * right, np.ones_like(x)]).reshape(5, -1)
        return np.asarray(np.linalg.solve(parts @ parts.T + np.eye(5), parts), np.float32)


def _step(face: Face) -> complex:
    """One pixel to the right in the patch, in pixels of the frame."""
    angle = math.radians(face.angle)
    return complex(math.cos(angle), math.sin(angle)) * face.size / FACE


def _moved(face: Face, pixels: complex, radians: float) -> Face:
    shift = pixels * _step(face)
    return replace(face, x=face.x + shift.real, y=face.y + shift.imag, angle=face.angle + math.degrees(radians))


def _cut(shot: Shot, face: Face, side: int) -> Levels:
    source, shrink = (shot.quarter, 4) if face.size >= 4 * FACE else (shot.half, 2)
    right = _step(face) / shrink
    corner = complex(face.x + 0.5, face.y + 0.5) / shrink - (0.5 + 0.5j) - right * (1 + 1j) * (side - 1) / 2
    matrix = np.array([[right.real, -right.imag, corner.real], [right.imag, right.real, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(source, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.GaussianBlur(patch, (3, 3), 0.7), np.float32)
