"""Tells a cup that has gone from one that is tipped or held, by the sharp edges around the place where it stood."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Face
from vision.watcher.frames import NOISE, SMALL, Levels, Mask, Shot
from vision.watcher.layouts import mean_size

RAYS, STEPS = 48, 32  # from the cup's middle, and along each

# Radii, in die sizes
NARROWEST, WIDEST = 1.0, 3.2  # of a cup's rim, or of the box's window
NEAR = 5  # around the cup's middle
PIPS, DIE = 0.35, 1.0  # around a die's centre

PLAIN = 2 * NOISE  # the least contrast of a rim whose going says anything
FADED = 0.4  # the share of the rim's contrast that the ceiling's beams and lamps stay under
SPECK = 0.25  # square die sizes of new edges; a hand or a tipped cup has more


class Outline:
    """The edges around a closed cup whose `middle` is given in pixels. The dice are left out: no face counts.

    The `bare` window shows the lamps and beams that the cup hides.
    """

    def __init__(self, closed: Shot, dice: Sequence[Face], middle: complex, bare: Sequence[Shot]) -> None:
        self._middle, self._die_size = middle, mean_size(dice)
        self._across, self._down = SMALL[0] / closed.width, SMALL[1] / closed.height
        steps = np.linspace(NARROWEST, WIDEST, STEPS) * self._die_size
        rays = middle + np.outer(np.exp(2j * np.pi * np.arange(RAYS) / RAYS), steps)
        self._rays = np.dstack([rays.real * self._across - 0.5, rays.imag * self._down - 0.5]).astype(np.float32)
        self._near, self._cup = self._discs([middle], NEAR), self._discs([middle], WIDEST)
        edges = self._edges(closed, dice)
        known = np.maximum.reduce([edges, *(np.abs(shot.contrast) for shot in bare)])
        self._known = cv2.dilate(known, np.ones((3, 3), np.uint8))  # the box may be jogged
        self._rim = self._all_round(edges)
        self._pips = self._pip_contrast(closed, dice)

    def is_gone(self, shot: Shot, dice: Sequence[Face]) -> bool:
        """The rim has faded and the pips have not, as they would in failing light or focus."""
        if self._rim < PLAIN:
            return False
        pips = min(self._pip_contrast(shot, dice), self._pips)
        return self._all_round(self._edges(shot, dice)) * self._pips < FADED * self._rim * pips

    def is_clear(self, shot: Shot, dice: Sequence[Face]) -> bool:
        """The dice lie where the cup stood, with nothing new near. A cup that still stands has new edges within."""
        if any(abs(place - self._middle) > WIDEST * self._die_size for place in _places(dice)):
            return False
        edges = self._edges(shot, dice)
        stands = self._all_round(edges) >= FADED * self._rim
        new = (edges - self._known > NOISE) & (self._near & ~self._cup if stands else self._near)
        return bool(np.count_nonzero(new) < SPECK * self._die_size**2 * self._across * self._down)

    def _edges(self, shot: Shot, dice: Sequence[Face]) -> Levels:
        return np.asarray(np.abs(shot.contrast) * ~self._discs(_places(dice), DIE), np.float32)

    def _all_round(self, edges: Levels) -> float:
        """The contrast that most rays meet. A rim runs all round; a hand that comes or goes doesn't."""
        along = cv2.remap(edges, self._rays[..., 0], self._rays[..., 1], cv2.INTER_LINEAR)
        return float(np.sort(along.max(axis=1))[RAYS // 4])

    def _pip_contrast(self, shot: Shot, dice: Sequence[Face]) -> float:
        """Of the plainest pip, however many there are."""
        return float(np.abs(shot.contrast[self._discs(_places(dice), PIPS)]).max(initial=0))

    def _discs(self, centres: Sequence[complex], radius: float) -> Mask:
        axes = round(radius * self._die_size * self._across), round(radius * self._die_size * self._down)
        mask = np.zeros(SMALL[::-1], np.uint8)
        for at in centres:
            cv2.ellipse(mask, (round(at.real * self._across), round(at.imag * self._down)), axes, 0, 0, 360, (1,), -1)
        return mask > 0


def _places(dice: Sequence[Face]) -> list[complex]:
    return [complex(die.x, die.y) for die in dice]
