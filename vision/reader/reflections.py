"""What the window mirrors: the ring of LEDs, and the camera's own board."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reader.looks import Pixels, Place, cut

BLINDING = 240  # grey level
FEWEST = 4  # three spots lie on a circle whatever they are
OFF_THE_RING = 0.05  # of its radius
PIP_REACH = 0.55  # from a face's centre to the far edge of a corner pip, in die sides
SIDE = 50  # pixels across a face, so that one is 0.02 die sides


def ring_crosses(picture: Pixels, dice: Sequence[Place]) -> bool:
    """Whether the LEDs' ring runs over a face. One LED can cover a pip or pass for one, and leave no other trace."""
    spots = _spots(picture, dice)
    fewest = max(FEWEST, 0.6 * len(spots))
    while len(spots) >= fewest:
        centre, radius = _circle(spots)
        misses = np.abs(np.abs(spots - centre) - radius)
        if misses.max() < OFF_THE_RING * min(radius, 2 * dice[0].size):
            return any(abs(abs(die.at - centre) - radius) < PIP_REACH * die.size for die in dice)
        spots = np.delete(spots, np.argmax(misses))
    return False


def _spots(picture: Pixels, dice: Sequence[Place]) -> NDArray[np.complex128]:
    """The centres of the white, compact spots beside the dice that are about as large as a pip."""
    white = cv2.threshold(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), BLINDING, 255, cv2.THRESH_BINARY)[1]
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


def brightness(picture: Pixels, place: Place) -> float:
    """The level of the brightest part of a face, be it body or pip, in its strongest colour."""
    return float(cv2.medianBlur(_face(picture, place)[7:-7, 7:-7].copy(), 5).max())


def lens_rim(picture: Pixels, place: Place) -> float:
    """How far a bright ring round a dark spot stands out, as a share of the spot's depth.

    The board is a square with a dark spot in the middle, like a die that shows one. But a pip has no ring.
    """
    face = _face(picture, place)
    middle = cv2.GaussianBlur(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), (9, 9), 0)[21:29, 21:29]
    x, y = cv2.minMaxLoc(middle)[2]
    rays = cv2.warpPolar(face, (20, 16), (21 + x, 21 + y), 20, cv2.INTER_LINEAR).astype(np.float32)
    profile = np.median(rays, axis=0)  # by radius and colour; a glint lies on one side only, and drops out
    spot, ring, body = profile[:3].min(axis=0), profile[5:14].max(axis=0), profile[15:].max(axis=0)
    return float(((np.minimum(ring - body, ring - spot)) / (np.abs(ring - spot) + 10)).max())


def _face(picture: Pixels, place: Place) -> Pixels:
    step = place.edge * place.size / SIDE
    return cut(picture, place.at, step, 1j * step, SIDE)
