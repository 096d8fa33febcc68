"""Checks a face against the picture itself: ink at every pip of its layout, and none where another layout has one."""

import cmath
import itertools
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reader.looks import Look, Pixels, cut

SIDE = 36  # pixels across the straightened face
BORDER = 4
WIDER_THAN_A_PIP = cv2.getStructuringElement(cv2.MORPH_RECT, (15, 15))

CENTRE, DIAGONAL, OTHER_DIAGONAL = [(0, 0)], [(-1, -1), (1, 1)], [(-1, 1), (1, -1)]
SIDES, OTHER_SIDES = [(-1, 0), (1, 0)], [(0, -1), (0, 1)]
CORNERS = DIAGONAL + OTHER_DIAGONAL
LAYOUTS = {  # the pips, and the empty places that tell this face from the others
    1: [(CENTRE, CORNERS)],
    2: [(DIAGONAL, CENTRE + OTHER_DIAGONAL), (SIDES, CENTRE + OTHER_SIDES)],  # East Asian dice have the second
    3: [(DIAGONAL + CENTRE, OTHER_DIAGONAL)],
    4: [(CORNERS, CENTRE + SIDES + OTHER_SIDES)],
    5: [(CORNERS + CENTRE, SIDES + OTHER_SIDES)],
    6: [(CORNERS + SIDES, CENTRE)],
}
SPREADS = (0.15, 0.18, 0.21, 0.24, 0.27, 0.3)  # from the centre to a row of pips, in die sides


def margin(picture: Pixels, seen: Look, pips: int) -> float:
    """The faintest pip less the darkest empty place, as a share of the average pip: 1 is perfect, 0 tells nothing."""
    rows, columns = _placings(pips)
    samples = _inks(_straightened(picture, seen))[:, rows, columns].reshape(-1, rows.shape[1]).astype(np.float32)
    inked, empty = samples[:, :pips], samples[:, pips:]
    best = np.argmax(inked.mean(axis=1) + inked.min(axis=1) - empty.mean(axis=1))
    return float((inked[best].min() - empty[best].max()) / (inked[best].mean() + 1))


def _straightened(picture: Pixels, seen: Look) -> Pixels:
    edge = cmath.rect(seen.size / SIDE, cmath.phase(seen.turn) / 4)
    right, down = (step + seen.stretch / 2 * step.conjugate() for step in (edge, 1j * edge))
    return cut(picture, seen.at, right, down, SIDE + 2 * BORDER)


def _inks(face: Pixels) -> Pixels:
    """How far each pixel stands out from the die's body: lighter, and darker, in each colour.

    Shading and the edge of a reflection are wider than a pip, and leave no trace.
    """
    smooth = cv2.GaussianBlur(face, (3, 3), 0)
    sides = [cv2.morphologyEx(smooth, kind, WIDER_THAN_A_PIP) for kind in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)]
    return np.asarray(np.dstack([cv2.blur(side, (3, 3)) for side in sides]).transpose(2, 0, 1), np.uint8)


@cache
def _placings(pips: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The pixel rows and columns of the face's places, pips first, for each way it may be made, turned or off centre."""
    placings = []
    for (inked, empty), wide, high in itertools.product(LAYOUTS[pips], SPREADS, SPREADS):
        if abs(wide - high) < (0.13 if pips == 6 else 0.04) and (pips > 1 or wide == high == 0.24):
            places = np.array(inked + empty) @ (wide, 1j * high) * SIDE
            shifts = itertools.product((-1.5, 0, 1.5), repeat=2)
            placings += [places * turn + complex(*shift) for shift in shifts for turn in (1, 1j)]
    pixels = np.array(placings) + (SIDE / 2 + BORDER - 0.5) * (1 + 1j)
    return np.rint(pixels.imag).astype(np.intp), np.rint(pixels.real).astype(np.intp)
