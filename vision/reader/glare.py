"""Finds the ring of LEDs that the window reflects. One LED can cover a pip or pass for one and leave no other trace."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reader.looks import Look, Pixels

BLINDING = 235  # in every colour
FEWEST = 4  # three spots lie on a circle whatever they are
OFF_THE_RING = 0.05  # of its radius
PIP_REACH = 0.55  # from a face's centre to the far edge of a corner pip, in die sides


def ring_crosses(picture: Pixels, dice: Sequence[Look]) -> bool:
    spots = _spots(picture, dice)
    fewest = max(FEWEST, 0.6 * len(spots))
    while len(spots) >= fewest:
        centre, radius = _circle(spots)
        misses = np.abs(np.abs(spots - centre) - radius)
        if misses.max() < OFF_THE_RING * min(radius, 2 * dice[0].size):
            return any(abs(abs(die.at - centre) - radius) < PIP_REACH * die.size for die in dice)
        spots = np.delete(spots, np.argmax(misses))
    return False


def _spots(picture: Pixels, dice: Sequence[Look]) -> NDArray[np.complex128]:
    """The centres of the white, compact spots beside the dice that are about as large as a pip."""
    white = cv2.inRange(picture, np.full(3, BLINDING), np.full(3, 255))
    spots = []
    for outline in cv2.findContours(white, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), radius = cv2.minEnclosingCircle(outline)
        compact = 0.06 < radius / dice[0].size < 0.35 and cv2.contourArea(outline, oriented=True) < -1.2 * radius**2
        if compact and all(abs(complex(x, y) - die.at) > 0.6 * die.size for die in dice):
            spots.append(complex(x, y))
    return np.array(spots, complex)


def _circle(spots: NDArray[np.complex128]) -> tuple[complex, float]:
    terms = np.column_stack([2 * spots.real, 2 * spots.imag, np.ones(len(spots))])
    x, y, _ = np.linalg.lstsq(terms, np.abs(spots) ** 2, rcond=None)[0]
    return complex(x, y), float(np.abs(spots - complex(x, y)).mean())
