"""Checks a face against the picture itself: ink at every pip of its layout, none at the grid's other places."""

import itertools
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reader.looks import Pixels, Pose, cut

SIDE = 36  # pixels across the straightened face
BORDER = 4
AROUND = np.add.outer(np.arange(-4, 5) * (SIDE + 2 * BORDER), np.arange(-4, 5)).ravel()  # covers one pip
ALIKE = 0.62  # the least share of one pip's ink that another has
WIDER_THAN_A_PIP = cv2.getStructuringElement(cv2.MORPH_RECT, (15, 15))

GRID = list(itertools.product((-1, 0, 1), repeat=2))
CENTRE, DIAGONAL, SIDES = [(0, 0)], [(-1, -1), (1, 1)], [(-1, 0), (1, 0)]
CORNERS = [*DIAGONAL, (-1, 1), (1, -1)]
LAYOUTS = {
    1: [CENTRE],
    2: [DIAGONAL, SIDES],  # East Asian dice have the second
    3: [DIAGONAL + CENTRE],
    4: [CORNERS],
    5: [CORNERS + CENTRE],
    6: [CORNERS + SIDES],
}
SPREADS = (0.15, 0.18, 0.21, 0.24, 0.27, 0.3)  # from the centre to a row of pips, in die sides


def margin(picture: Pixels, pose: Pose, pips: int) -> float:
    """The faintest pip less the inkiest empty place, as a share of the strongest mark: 1 is perfect, 0 says nothing."""
    face = np.asarray(cv2.GaussianBlur(_straightened(picture, pose), (3, 3), 0), np.uint8)
    inks = _inks(face)
    marks = inks.take(_placings(pips), axis=0)  # by place, placing and ink
    inked, empty = marks[:pips], marks[pips:]
    fits = inked.sum(axis=0, dtype=np.int16) / pips + inked.min(axis=0) - empty.sum(axis=0, dtype=np.int16) / len(empty)
    placing, ink = divmod(int(fits.argmax()), fits.shape[1])
    faintest, inkiest = int(inked[:, placing, ink].min()), int(empty[:, placing, ink].max())
    places, dark = _placings(pips)[:, placing], ink >= 3
    if dark and _outshone(face.reshape(-1, 3)[places[pips:]]) > faintest / 2:
        return 0
    if pips in (3, 5) and _has_crumbs(inks[:, 3:] if dark else inks[:, :3], places[:pips]):
        return 0
    return (faintest - inkiest) / (int(marks[:, placing].max()) + 2)


def _has_crumbs(inks: Pixels, pips: NDArray[np.intp]) -> bool:
    """Whether the last of the pips, the centre one, has much less or much more ink than all the others."""
    *corners, centre = inks[pips[:, None] + AROUND].sum(axis=1)
    return _falls_short(centre, np.min(corners, axis=0)) or _falls_short(np.max(corners, axis=0), centre)


def _falls_short(ink: NDArray[np.uint64], pip: NDArray[np.uint64]) -> bool:
    """In any colour that the pip shows well in."""
    return bool(np.any((ink < ALIKE * pip) & (pip > 0.6 * pip.max())))


def _outshone(empty: Pixels) -> int:
    """How much lighter than the body the lightest of the empty places is.

    Against the light, a translucent die shows its far pips as dark shadows. Its own, light pips then lie between them.
    """
    levels = np.sort(empty, axis=0)
    return int((levels[-1] - levels[len(levels) // 3]).max())


def _straightened(picture: Pixels, pose: Pose) -> Pixels:
    edge = pose.edge * pose.size / SIDE
    right, down = (step + pose.stretch / 2 * step.conjugate() for step in (edge, 1j * edge))
    return cut(picture, pose.at, right, down, SIDE + 2 * BORDER)


def _inks(face: Pixels) -> Pixels:
    """How far each pixel stands out from the die's body: lighter, and darker, in each colour.

    Shading and the edge of a reflection are wider than a pip, and leave no trace.
    """
    sides = [cv2.morphologyEx(face, kind, WIDER_THAN_A_PIP) for kind in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)]
    return np.hstack([cv2.blur(side, (3, 3)).reshape(-1, 3) for side in sides]).astype(np.uint8)


@cache
def _placings(pips: int) -> NDArray[np.intp]:
    """The pixel numbers of the nine places, pips first, for each way a face may be made, turned or shifted."""
    placings = []
    for inked, wide, high in itertools.product(LAYOUTS[pips], SPREADS, SPREADS):
        possible = {1: wide == high == 0.27, 6: high > max(0.2, wide - 0.04)}.get(pips, abs(high - wide) < 0.04)
        if possible:
            places = np.array(inked + [place for place in GRID if place not in inked]) @ (wide, 1j * high) * SIDE
            shifts = itertools.product((-1.5, 0, 1.5), repeat=2)
            placings += [places * turn + complex(*shift) for shift in shifts for turn in (1, 1j)]
    pixels = np.array(placings).T + (SIDE / 2 + BORDER - 0.5) * (1 + 1j)
    return np.ascontiguousarray(np.rint(pixels.imag) * (SIDE + 2 * BORDER) + np.rint(pixels.real), np.intp)
