"""Draws a scene as the camera would: the cup, the dice, the window's reflections, then lens and sensor."""

from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.synth.cube import Floats, paint_die
from vision.synth.scene import CUP_HEIGHT, CUP_RADIUS, HEIGHT, WIDTH, WINDOW_RADIUS, Colour, Point, Rig, Scene

Pixels = NDArray[np.uint8]

BOX: Colour = (26, 26, 26)
CRUMB: Colour = (110, 160, 190)
LED_RING = 47.0  # millimetres: a good build reflects its LEDs outside the window
SUBPIXEL = 4  # bits
LINEAR = np.square(np.arange(256, dtype=np.float32) / 255)
BLINDING = LINEAR + 5 * LINEAR**12  # a reflected LED is far brighter than white


def render(scene: Scene, seed: int = 0) -> Pixels:
    """A 640x480 BGR frame. The seed changes only the sensor's noise."""
    canvas = np.asarray(cv2.LUT(_backdrop(scene), LINEAR), np.float32)
    for die in sorted(scene.dice, key=lambda die: (die.height, np.hypot(die.x, die.y)), reverse=True):
        paint_die(canvas, die, scene.rig)
    canvas += cv2.LUT(window_light(scene), BLINDING)
    light = cv2.sqrt(cv2.GaussianBlur(canvas, (2 * round(2.5 * scene.blur) + 1,) * 2, scene.blur))
    frame = cv2.convertScaleAbs(light, alpha=255 * scene.light)
    frame = cv2.remap(frame, *_lens(scene.rig.barrel), cv2.INTER_LINEAR)
    start = np.random.default_rng(seed).integers(frame.size)
    grain = _grain()[start : start + frame.size].reshape(frame.shape)
    return np.asarray(cv2.addWeighted(frame, 1, grain, scene.noise / 32, -4 * scene.noise), np.uint8)


def _backdrop(scene: Scene) -> Pixels:
    rig = scene.rig
    if scene.cup == "none":
        return _disc(_filled(BOX), rig, (0, 0), WINDOW_RADIUS, rig.room)
    mouth = rig.distance / (rig.distance + CUP_HEIGHT)  # how much smaller the cup's far end looks
    y, x = np.mgrid[4:HEIGHT:8, 4:WIDTH:8]
    out = np.hypot(x - rig.centre[0], y - rig.centre[1]) / (rig.scale * CUP_RADIUS)
    blotches = cv2.resize(np.random.default_rng(rig.seed).normal(1, 0.1, (6, 8)), out.shape[::-1])
    shade = np.interp(out, [0, 0.9 * mouth, 1.1 * mouth, 0.9, 1], [0.5, 0.45, 0.75, 1, 0.9]) * blotches
    inside = cv2.resize(cv2.convertScaleAbs(shade[..., None] * rig.cup), (WIDTH, HEIGHT))
    picture = _filled(BOX)
    if scene.cup == "open":  # light from the room runs down the clear base's rim as well
        _disc(picture, rig, (0, 0), WINDOW_RADIUS, rig.room)
    cv2.copyTo(inside, _disc(np.zeros((HEIGHT, WIDTH), np.uint8), rig, scene.cup_at, CUP_RADIUS, (1, 1, 1)), picture)
    if scene.cup == "open":
        _disc(picture, rig, (scene.cup_at[0] * mouth, scene.cup_at[1] * mouth), CUP_RADIUS * mouth, rig.room)
    return picture


def window_light(scene: Scene) -> Pixels:
    """Light that the window itself adds: reflections, wear and whatever was spilt."""
    rig, rng = scene.rig, np.random.default_rng(scene.rig.seed)
    layer = _filled((14, 14, 14))
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * rig.board_size / 2 + rig.board_at
    cv2.fillConvexPoly(layer, _pixels(rig, corners), rig.board, cv2.LINE_AA, SUBPIXEL)
    _disc(layer, rig, rig.board_at, rig.board_size * 0.17, (85, 85, 85))
    _disc(layer, rig, rig.board_at, rig.board_size * 0.12, (8, 8, 8))
    for turn in (np.arange(rig.leds) + rng.random()) * 2 * np.pi / rig.leds:
        ring = scene.glare or LED_RING
        _disc(layer, rig, (ring * np.cos(turn), ring * np.sin(turn)), 1.7, rig.led_colour)
    for _ in range(rig.scratches):
        path = rng.uniform(-24, 24, 2) + np.cumsum(rng.normal(0, 1.6, 2) + rng.normal(0, 0.4, (6, 2)), axis=0)
        cv2.polylines(layer, [_pixels(rig, path)], False, (rng.uniform(30, 75),) * 3, 1, cv2.LINE_AA, SUBPIXEL)
    for _ in range(scene.spill):
        x, y, radius = *rng.uniform(-26, 26, 2), rng.uniform(0.8, 3)
        if rng.random() < 0.5:
            _disc(layer, rig, (x, y), radius / 3, CRUMB)
        else:  # a drop shows as its bright rim and one glint
            _disc(layer, rig, (x, y), radius, (80, 90, 95))
            _disc(layer, rig, (x + 0.2, y + 0.1), radius - 0.2, (18, 26, 32))
            _disc(layer, rig, (x - radius / 2, y), 0.3, (220, 220, 220))
    return layer


def _filled(colour: Colour) -> Pixels:
    return np.asarray(cv2.repeat(np.full((1, WIDTH, 3), colour, np.uint8), HEIGHT, 1), np.uint8)


def _pixels(rig: Rig, points: NDArray[np.float64]) -> NDArray[np.int32]:
    return np.asarray(np.round((points * rig.scale + rig.centre) * 2**SUBPIXEL), np.int32)


def _disc(picture: Pixels, rig: Rig, at: Point, radius: float, colour: Colour) -> Pixels:
    centre = _pixels(rig, np.array(at)).tolist()
    cv2.circle(picture, centre, round(radius * rig.scale * 2**SUBPIXEL), colour, -1, cv2.LINE_AA, SUBPIXEL)
    return picture


@lru_cache(maxsize=1)
def _lens(barrel: float) -> tuple[Floats, Floats]:
    """Where each pixel of the frame looks in the undistorted picture."""
    x = np.arange(WIDTH, dtype=np.float32)[None, :] - WIDTH / 2
    y = np.arange(HEIGHT, dtype=np.float32)[:, None] - HEIGHT / 2
    stretch = 1 + (x * x + y * y) * (barrel / (HEIGHT / 2) ** 2)
    return x * stretch + WIDTH / 2, y * stretch + HEIGHT / 2


@cache
def _grain() -> Pixels:
    """Two frames' worth of noise around 128 with a deviation of 32: drawing it afresh would double a frame's cost."""
    grain = np.empty((2 * HEIGHT, 3 * WIDTH), np.uint8)
    rng = np.random.default_rng(0)
    for row in grain:
        row[:] = rng.normal(128.5, 32, row.size).clip(0, 255)
    return grain.ravel()
