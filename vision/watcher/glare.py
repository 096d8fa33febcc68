"""Vouches for a die that the reader has lost to glare, blur or backlight, by comparing it with an earlier shot."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Face
from vision.watcher.frames import BLOWN, Frame, Levels, Mask, Shot, quantile

PATCH, FACE = 36, 30  # pixels across a die's patch, and across the face in it
CELL = 8  # pixels of the frame across the smallest spot that counts as glare
CLEARANCE = 0.7  # die sizes from a die's centre to its corner
NEARLY_BLOWN = BLOWN - 9  # grey level
GLARE_WEIGHT = 0.1  # of an edge under glare, where a clear one has 1
EDGES_AGREE = 0.55  # the mean cosine between old and new directions
PIP_CHANGE = 0.6  # of the pips' contrast


def is_untouched(face: Face, earlier: Shot, shot: Shot) -> bool:
    """The die that was read in the earlier shot lies there still, whatever the light does now."""
    if earlier.frame.shape != shot.frame.shape:
        return False
    then, now = _patch(earlier, face), _patch(shot, face)
    glare = cv2.dilate(_newly_blown(then, now), np.ones((5, 5), np.uint8)) > 0
    if glare.any() and not _glares_beside(face, earlier, shot):
        glare[:] = False  # a bright spot on this die alone may be a white pip
    then, now = then.mean(axis=2), now.mean(axis=2)
    return _edges_agree(then, now, glare) and _pips_agree(then, now, glare)


def _patch(shot: Shot, face: Face) -> Levels:
    """The face upright and in colour, with a margin."""
    side = 2 * PATCH
    to_patch = cv2.getRotationMatrix2D((face.x, face.y), face.angle, 2 * FACE / face.size)
    to_patch[:, 2] = to_patch[:, 2] + (side - 1) / 2 - np.array([face.x, face.y])
    return np.asarray(cv2.resize(cv2.warpAffine(shot.frame, to_patch, (side, side)), (PATCH, PATCH)), np.float32)


def _glares_beside(face: Face, earlier: Shot, shot: Shot) -> bool:
    size = max(shot.width // CELL, 1), max(shot.height // CELL, 1)
    then, now = (np.float32(1) * cv2.resize(one.picture, size, interpolation=cv2.INTER_AREA) for one in (earlier, shot))
    spots = _newly_blown(then, now)
    cv2.circle(spots, (round(face.x / CELL), round(face.y / CELL)), round(CLEARANCE * face.size / CELL), (0,), -1)
    return bool(spots.any())


def _newly_blown(then: Levels, now: Levels) -> Frame:
    return np.asarray(((now >= BLOWN) & (then < NEARLY_BLOWN)).any(axis=2), np.uint8)


def _edges_agree(then: Levels, now: Levels, glare: Mask) -> bool:
    """The old edges still run the same way. Their sign is ignored, since a peek turns a dark backdrop bright."""
    old, new = (np.square(_slopes(patch)) for patch in (then, now))  # squaring doubles the angle, which drops the sign
    weights = np.sqrt(np.abs(old)) * np.where(glare, GLARE_WEIGHT, 1)
    return bool((weights * np.cos(np.angle(new) - np.angle(old)) * (new != 0)).sum() > EDGES_AGREE * weights.sum())


def _slopes(patch: Levels) -> NDArray[np.complex64]:
    soft = cv2.GaussianBlur(patch, (3, 3), 0)
    return np.asarray(cv2.Sobel(soft, -1, 1, 0) + 1j * cv2.Sobel(soft, -1, 0, 1), np.complex64)


def _pips_agree(then: Levels, now: Levels, glare: Mask) -> bool:
    """No pip has come or gone, wherever glare lets one see: turning a four into a five leaves most edges alone."""
    places = np.ix_(*2 * [PATCH // 2 + np.array([-FACE, 0, FACE]) // 4])
    old, new = ((cv2.blur(patch, (4, 4)) - cv2.medianBlur(patch.astype(np.uint8), 13))[places] for patch in (then, now))
    contrast = max(np.abs(old).max(), 1)
    old, new = old[~glare[places]], new[~glare[places]]
    pips = np.abs(old) > contrast / 2
    if not pips.any():
        return True
    gain = quantile(new[pips] / old[pips])
    if gain <= 0:
        return False
    # Dark marks among light pips are no pips: against the light, a translucent die shows its far ones as shadows.
    change = new / gain - old
    shadows = ~pips & (change < 0) & (old[pips] > 0).all()
    return bool((np.abs(change[~shadows]) < PIP_CHANGE * contrast).all())
