"""Finds a pair again after the cup was turned on the spot, or put back turned, at a fifth of a reading's cost."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy import fft

from vision.reading import Face
from vision.watcher.frames import USUAL_WINDOW, Levels, Shot
from vision.watcher.layouts import same_layout
from vision.watcher.patches import Patch

RINGS, STEPS = 24, 120  # from the middle to the window's rim, and round it
ALIKE = 0.6  # correlation


def find_twisted(dice: Sequence[Patch], earlier: Shot, shot: Shot) -> list[Face] | None:
    """Where the dice of the earlier shot lie now, if they only turned with the cup about the window's centre."""
    x, y, radius = shot.window or USUAL_WINDOW
    centre = complex(x * shot.width, y * shot.height)
    then, now = (_unrolled(one, centre, radius * shot.height) for one in (earlier, shot))
    likeness = fft.irfft((fft.rfft(now, axis=0) * fft.rfft(then, axis=0).conj()).sum(axis=1))
    least = ALIKE * math.sqrt(float(np.vdot(then, then)) * float(np.vdot(now, now)))
    is_peak = (likeness > least) & (likeness > np.roll(likeness, 1)) & (likeness >= np.roll(likeness, -1))
    # Two dice that lie opposite each other give two peaks.
    for step in sorted(np.flatnonzero(is_peak).tolist(), key=lambda step: -likeness[step])[:2]:
        found = (die.find(shot, _turned(die.face, centre, 360 * step / STEPS)) for die in dice)
        places = [place for die, place in zip(dice, found, strict=True) if place and die.lies_in(shot, place)]
        if same_layout([die.face for die in dice], places):
            return places
    return None


def _unrolled(shot: Shot, centre: complex, radius: float) -> Levels:
    """A row for each direction, less what is the same all round."""
    rings = cv2.warpPolar(
        shot.quarter, (RINGS, STEPS), (centre.real / 4, centre.imag / 4), radius / 4, cv2.WARP_FILL_OUTLIERS
    )
    return np.asarray(rings - rings.mean(axis=0), np.float32)


def _turned(face: Face, centre: complex, degrees: float) -> Face:
    at = centre + (complex(face.x, face.y) - centre) * cmath.rect(1, math.radians(degrees))
    return replace(face, x=at.real, y=at.imag, angle=face.angle + degrees)
