"""Cheap measures of a frame, which spare the watcher from reading every one."""

import math
from functools import cached_property, lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.reading import Side

Frame = NDArray[np.uint8]
Levels = NDArray[np.float32]
Mask = NDArray[np.bool_]
Window = tuple[float, float, float]  # as in CameraSettings

USUAL_WINDOW: Window = (0.5, 0.5, 0.42)  # until it is set
EVERYTHING: Window = (0.5, 0.5, 2)
MIDDLE: Window = (0.5, 0.5, 0.5)
INSIDE_CUP = 0.8  # of the window's radius; the cup may not cover the rest
SMALL = (160, 120)  # pixels of the copy in which frames are compared
COARSE = (40, 30)  # pixels of the copy in which their shading is compared
CELLS = (20, 15)  # across and down; a cell is about half a die
PHOTO_HEIGHT = 360  # pixels
PHOTO_QUALITY = 75  # of 100

# In grey levels
BLACK, DAYLIT, BLOWN = 30, 80, 250
GRAIN = 5  # by which noise changes the mean of 16 pixels
SHADOW = 24  # added before the logarithm, so that noise in the dark doesn't count as contrast
LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + SHADOW)

# Contrast is the logarithm of a ratio of levels. Detail is contrast squared, summed over the pixels of the small copy:
# a white die in a dark cup has about 10, a grey one against the ceiling about 1.
NOISE = 0.03  # contrast
LEAST_DIE = 0.1  # detail; anything with less is no die
TRACE = 0.02  # detail that noise and compression stay under
TRACE_SHARE = 0.002  # of a picture's own detail, likewise

FLICKER = 1.25  # the factor by which the whole picture's brightness may swing
EVEN = 0.035  # share by which levels deviate; the LEDs shade a cup more than this, but don't reach the ceiling
DARKEST = 0.15  # share of the window that dice or a hand may shade
ROOM_OVER_CUP = 2  # the factor by which a lit room is brighter than the inside of the cup
FAINT_EDGE, SHARP_EDGE = 3, 9  # grey levels
SHARP_EDGE_SHARE = 0.15  # of the cup's own level, on top of that
BUSY = 0.2  # share of a bare window near an edge, beyond which dice could hide among them
HALF_AN_OUTLINE = 0.011  # of one die, as a share of the cup's floor
SAME_SHAPES = 0.8  # the correlation of two coarse copies
UNLIKE, MUCH = 0.15, 0.4  # a contrast between two pictures, and a share of the window


class Shot:
    """One frame as seen through the window, with the small copies that it is compared by.

    Each copy is made when it is first needed.
    """

    def __init__(self, frame: Frame, window: Window | None) -> None:
        self.frame = frame
        self.window = window
        self.height, self.width = frame.shape[:2]
        self.half = _halved(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))

    @cached_property
    def picture(self) -> Frame:
        """Black outside the window."""
        if self.window is None:
            return self.frame
        return np.asarray(cv2.copyTo(self.frame, disc((self.height, self.width), self.window)), np.uint8)

    @cached_property
    def quarter(self) -> Frame:
        return _halved(self.half)

    @cached_property
    def small(self) -> Frame:
        return np.asarray(cv2.resize(self.quarter, SMALL), np.uint8)

    @cached_property
    def contrast(self) -> Levels:
        """Each pixel against its surroundings. Edges and pips show in it; exposure and the room's light don't."""
        return self._contrast_of(self.small)

    @cached_property
    def detail(self) -> Levels:
        """For each cell."""
        return _detail(np.abs(self.contrast))

    @cached_property
    def trace(self) -> float:
        """The most detail that can come or go in this picture without anything having moved."""
        return TRACE + TRACE_SHARE * float(self.detail.sum())

    def change_from(self, other: "Shot") -> Levels:
        """The detail that has come or gone, for each cell."""
        return _detail(cv2.absdiff(self.contrast, other.contrast))

    def gain_over(self, *others: "Shot") -> Levels:
        """The detail that this picture has and none of the others, for each cell."""
        new: MatLike = np.abs(self.contrast)
        for other in others:
            new = cv2.min(new, cv2.absdiff(self.contrast, other.contrast))
        return _detail(new)

    def differs(self, other: "Shot") -> bool:
        return bool(self.change_from(other).sum() > self.trace)

    def repeats(self, other: "Shot") -> bool:
        """No part of the picture is lighter or darker than noise would make it."""
        return self.frame.shape == other.frame.shape and cv2.norm(self.quarter, other.quarter, cv2.NORM_INF) <= GRAIN

    def has_shapes_of(self, other: "Shot") -> bool:
        """Everything as large as a die is where it was, whatever the focus and the exposure."""
        return correlation(self._shapes, other._shapes) > SAME_SHAPES

    def window_mask(self, size: tuple[int, int]) -> Frame:
        """For a copy of this width and height."""
        return _stretched_disc((self.height, self.width), self.window or EVERYTHING, size)

    def axis(self, seen_from: Side) -> complex | None:
        """The point straight above the lens: in a box, the centre of the window, once that is set."""
        if self.window is None or seen_from == "above":
            return None
        return complex(self.window[0] * self.width, self.window[1] * self.height)

    def is_blind(self) -> bool:
        """The camera sees nothing at all: the lights are out, or it is dazzled, or it sends a plain picture."""
        return bool(self._inside.max() < BLACK or np.mean(self.small >= BLOWN) > MUCH or self.detail.sum() < TRACE)

    def shows_room(self, cup: "Shot | None") -> bool:
        """Light from the room fills the window: it is bright, and either even or far brighter than the cup was."""
        low = quantile(self._inside, DARKEST)
        is_brighter = cup is not None and low > ROOM_OVER_CUP * quantile(cup._inside)
        return bool(low > DAYLIT and (is_brighter or _unevenness(self._inside) < EVEN))

    def shows_same_cup(self, other: "Shot") -> bool:
        """Both show the shaded inside of a cup, alike but for the dice."""
        shading = _unevenness(self._inside)
        if self._inside.shape != other._inside.shape or shading < EVEN:
            return False
        gains = (self._inside + 1) / (other._inside + 1)
        return bool(1 / FLICKER < quantile(gains) < FLICKER and _unevenness(gains) < shading)

    def adds_no_edge_to(self, bare: "Shot") -> bool:
        """Inside the cup, no edge has joined those of the bare window, such as the camera's own reflection."""
        if self.frame.shape != bare.frame.shape:
            return False
        inside = inside_cup(self.half.shape, self.window) > 0
        known = cv2.dilate(np.asarray(bare._edges > FAINT_EDGE, np.uint8), np.ones((5, 5), np.uint8))[inside] > 0
        sharp = self._edges[inside] > SHARP_EDGE + SHARP_EDGE_SHARE * quantile(self._inside)
        return bool(known.size and known.mean() < BUSY and (sharp & ~known).mean() < HALF_AN_OUTLINE)

    def is_unlike(self, other: "Shot") -> bool:
        """Much of the window is shaded otherwise, whatever the exposure. Dice alone cover too little for that."""
        one, two = (cv2.LUT(cv2.resize(shot.small, COARSE), LOG_LEVELS) for shot in (self, other))
        gaps = (one - two)[disc(one.shape, MIDDLE) > 0]
        return bool(np.mean(np.abs(gaps - quantile(gaps)) > UNLIKE) > MUCH)

    def photo(self) -> bytes:
        picture = self.picture
        if self.window:
            left, top, width, height = cv2.boundingRect(disc(picture.shape[:2], self.window))
            picture = picture[top : top + max(height, 1), left : left + max(width, 1)]
        scale = min(PHOTO_HEIGHT / picture.shape[0], 1)
        return jpeg(cv2.resize(picture, (max(round(picture.shape[1] * scale), 1), round(picture.shape[0] * scale))))

    def _contrast_of(self, copy: Frame) -> Levels:
        """Within the window, for a grey copy of any size."""
        levels = cv2.LUT(copy, LOG_LEVELS)
        contrast = cv2.GaussianBlur(levels, (3, 3), 0) - cv2.blur(levels, (7, 7))
        mask = self.window and self.window_mask((copy.shape[1], copy.shape[0]))
        return np.asarray(contrast if mask is None else cv2.copyTo(contrast, mask), np.float32)

    @cached_property
    def _shapes(self) -> Levels:
        return self._contrast_of(_halved(_halved(self.small)))

    @cached_property
    def _edges(self) -> Frame:
        """The step in level at each point, in any colour, once scratches and dust are filtered out."""
        clean = cv2.medianBlur(_halved(self.frame), 5)
        steps = cv2.split(cv2.morphologyEx(clean, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
        return np.asarray(np.maximum.reduce(steps), np.uint8)

    @cached_property
    def _inside(self) -> Levels:
        levels = _halved(self.quarter)
        inside = levels[inside_cup(levels.shape, self.window) > 0]
        return np.asarray(inside if inside.size else levels.ravel(), np.float32)


def quantile(values: MatLike, share: float = 0.5) -> float:
    """Several times faster than numpy's on so few values, and loads no module at its first call."""
    return float(np.sort(values, axis=None)[int(values.size * share)]) if values.size else 0


def centred(levels: Levels) -> Levels:
    return levels - np.float32(levels.sum() / levels.size)


def correlation(one: Levels, other: Levels) -> float:
    one, other = centred(one), centred(other)
    return float(np.vdot(one, other)) / (math.sqrt(float(np.vdot(one, one)) * float(np.vdot(other, other))) + 1e-3)


def jpeg(picture: MatLike) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, PHOTO_QUALITY])[1].tobytes()


@lru_cache(maxsize=8)
def disc(shape: tuple[int, ...], window: Window) -> Frame:
    """A mask of the window for a picture of this size."""
    height, width = shape
    mask = np.zeros(shape, np.uint8)
    centre = round(window[0] * (width - 1)), round(window[1] * (height - 1))
    cv2.circle(mask, centre, round(window[2] * height), (255,), -1)
    return mask


def inside_cup(shape: tuple[int, ...], window: Window | None) -> Frame:
    """A mask of the window less its rim, which the cup may not cover."""
    x, y, radius = window or USUAL_WINDOW
    return disc(shape[:2], (x, y, INSIDE_CUP * radius))


@lru_cache(maxsize=8)
def _stretched_disc(shape: tuple[int, int], window: Window, size: tuple[int, int]) -> Frame:
    return np.asarray(cv2.resize(disc(shape, window), size, interpolation=cv2.INTER_NEAREST), np.uint8)


def _halved(picture: MatLike) -> Frame:
    size = max(picture.shape[1] // 2, 1), max(picture.shape[0] // 2, 1)
    return np.asarray(cv2.resize(picture, size), np.uint8)


def _detail(contrast: MatLike) -> Levels:
    above_noise = cv2.threshold(contrast - np.float32(NOISE), 0, 0, cv2.THRESH_TOZERO)[1]
    means = cv2.resize(above_noise * above_noise, CELLS, interpolation=cv2.INTER_AREA)
    return np.asarray(means * (contrast.size / means.size), np.float32)


def _unevenness(levels: Levels) -> float:
    """The median deviation as a share of the median, which dice and scratches are too small to sway."""
    middle = quantile(levels)
    return quantile(np.abs(levels - middle)) / (middle + 1)
