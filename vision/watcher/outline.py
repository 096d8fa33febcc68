"""Tells a cup that has gone from one that is tipped or held, by the sharp edges around the place where it stood."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Face
from vision.watcher.frames import NOISE, SMALL, Levels, Mask, Shot
from vision.watcher.layouts import mean_size

Points = NDArray[np.complexfloating[Any, Any]]  # in pixels of the frame

RAYS = np.exp(2j * np.pi * np.arange(48) / 48)  # directions from the cup's middle

# Radii, in die sizes
NARROWEST, WIDEST = 1.0, 3.2  # between which a cup's rim, or the box's window, is met
RIMS = np.linspace(1.6, 3.0, 8)  # that a cup may have
OFF_CENTRE = np.linspace(-1.8, 1.8, 13)  # by which its middle may lie beside that of the dice
NEAR = 5  # around the cup's middle
PIPS, DIE = 0.35, 1.0  # around a die's centre

PLAIN = 2 * NOISE  # the least contrast of a rim whose going says anything
FADED = 0.4  # the share of the rim's contrast that the ceiling's beams and lamps stay under
LAMP, HALO = 220, 15  # its grey level, and the pixels of the small copy across which it draws edges
SPECK = 0.25  # square die sizes of new edges; a hand or a tipped cup has more


def middle_of_rim(closed: Shot, dice: Sequence[Face]) -> complex | None:
    """The centre of the circle around the dice that has an edge most of the way round, if there is one."""
    size = mean_size(dice)
    middles = np.mean(_places(dice)) + size * np.add.outer(OFF_CENTRE, 1j * OFF_CENTRE).ravel()
    circles = np.add.outer(middles, size * np.outer(RIMS, RAYS[::2]))
    contrasts = np.minimum(_sample(_edges(closed, dice, size), closed, circles), PLAIN).mean(axis=2).max(axis=1)
    return complex(middles[contrasts.argmax()]) if contrasts.max() > NOISE else None


class Outline:
    """The edges around a closed cup whose `middle` is given in pixels. The dice are left out: no face counts.

    The `bare` window shows the lamps and beams that the cup hides.
    """

    def __init__(self, closed: Shot, dice: Sequence[Face], middle: complex, bare: Sequence[Shot]) -> None:
        self._middle = middle
        self._size = size = mean_size(dice)  # kept, as a later reading may take the blurred cup itself for a die
        self._rays = middle + np.outer(RAYS, size * np.linspace(NARROWEST, WIDEST, 32))
        self._near, self._cup = _discs(closed, [middle], NEAR * size), _discs(closed, [middle], WIDEST * size)
        self._speck = SPECK * size**2 * SMALL[0] * SMALL[1] / (closed.width * closed.height)
        edges = _edges(closed, dice, size)
        known = np.maximum.reduce([edges, *(np.abs(shot.contrast) for shot in bare)])
        self._known = cv2.dilate(known, np.ones((3, 3), np.uint8))  # the box may be jogged
        self._rim = self._all_round(edges, closed)
        self._pips = _pip_contrast(closed, dice, size)

    def is_gone(self, shot: Shot, dice: Sequence[Face]) -> bool:
        """The rim has faded and the pips have not, as they would in failing light or focus."""
        if self._rim < PLAIN:
            return False
        pips = min(_pip_contrast(shot, dice, self._size), self._pips)
        return self._all_round(_edges(shot, dice, self._size), shot) * self._pips < FADED * self._rim * pips

    def is_clear(self, shot: Shot, dice: Sequence[Face]) -> bool:
        """The dice lie where the cup stood, with nothing new near. A cup that still stands has new edges within."""
        if any(abs(place - self._middle) > WIDEST * self._size for place in _places(dice)):
            return False
        edges = _edges(shot, dice, self._size)
        stands = self._all_round(edges, shot) >= FADED * self._rim
        excused = self._cup if stands else self._cup & _around_lamps(shot)  # which the cup may have hidden
        new = (edges - self._known > NOISE) & self._near & ~excused
        return bool(np.count_nonzero(new) < self._speck)

    def _all_round(self, edges: Levels, shot: Shot) -> float:
        """The contrast that most rays meet. A rim runs all round; a hand that comes or goes doesn't."""
        return float(np.sort(_sample(edges, shot, self._rays).max(axis=1))[len(RAYS) // 4])


def _edges(shot: Shot, dice: Sequence[Face], size: float) -> Levels:
    return np.asarray(np.abs(shot.contrast) * ~_discs(shot, _places(dice), DIE * size), np.float32)


def _around_lamps(shot: Shot) -> Mask:
    return cv2.dilate((shot.small >= LAMP).astype(np.uint8), np.ones((HALO, HALO), np.uint8)) > 0


def _pip_contrast(shot: Shot, dice: Sequence[Face], size: float) -> float:
    """Of the plainest pip, however many there are."""
    return float(np.abs(shot.contrast[_discs(shot, _places(dice), PIPS * size)]).max(initial=0))


def _sample(edges: Levels, shot: Shot, points: Points) -> Levels:
    rows = points.reshape(len(points), -1)
    x, y = rows.real * SMALL[0] / shot.width - 0.5, rows.imag * SMALL[1] / shot.height - 0.5
    levels = cv2.remap(edges, x.astype(np.float32), y.astype(np.float32), cv2.INTER_LINEAR)
    return np.asarray(levels, np.float32).reshape(points.shape)


def _discs(shot: Shot, centres: Sequence[complex], radius: float) -> Mask:
    """A mask for the small copy, from pixels of the frame."""
    across, down = SMALL[0] / shot.width, SMALL[1] / shot.height
    mask, axes = np.zeros(SMALL[::-1], np.uint8), (round(radius * across), round(radius * down))
    for at in centres:
        cv2.ellipse(mask, (round(at.real * across), round(at.imag * down)), axes, 0, 0, 360, (1,), -1)
    return mask > 0


def _places(dice: Sequence[Face]) -> list[complex]:
    return [complex(die.x, die.y) for die in dice]
