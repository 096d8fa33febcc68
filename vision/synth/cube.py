"""Casts rays at one die: a rounded cube in perspective, lit from around the lens."""

import itertools
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.synth.scene import HEIGHT, WIDTH, Colour, Die, Make, Rig

Floats = NDArray[np.float32]

TILE = 64  # pixels a face in the atlas
BIG_ONE: Colour = (45, 40, 200)
DIAGONAL = [(-1, -1), (1, 1)]
CORNERS = [*DIAGONAL, (-1, 1), (1, -1)]
LAYOUTS = [[(0, 0)], DIAGONAL, [*DIAGONAL, (0, 0)], CORNERS, [*CORNERS, (0, 0)], [*CORNERS, (-1, 0), (1, 0)]]


def paint_die(canvas: Floats, die: Die, rig: Rig) -> None:
    turn = _rotation(die)
    inner = die.make.size * (0.5 - die.make.rounding)
    radius = die.make.size * die.make.rounding
    centre = np.array([die.x, die.y, rig.distance + die.height + inner * np.abs(turn[2]).sum() + radius])
    outline = _outline(centre + np.array(list(itertools.product((-inner, inner), repeat=3))) @ turn.T, radius, rig)
    reach = 3 + np.abs(die.smear) * rig.scale / 2
    left, top = np.maximum(outline.min(axis=0) - reach, 0).astype(int)
    right, bottom = np.minimum(outline.max(axis=0) + reach, (WIDTH, HEIGHT)).astype(int)
    if right <= left or bottom <= top:
        return
    mask = np.zeros((bottom - top, right - left), np.uint8)
    cv2.fillConvexPoly(mask, np.round((outline - (left, top)) * 16).astype(np.int32), (255,), cv2.LINE_AA, 4)
    cover = (mask / np.float32(255))[..., None]

    x, y = np.meshgrid(np.arange(left, right) - rig.centre[0], np.arange(top, bottom) - rig.centre[1])
    rays = np.tensordot(turn.T, [x, y, np.full_like(x, rig.scale * rig.distance)], 1).astype(np.float32)
    rays /= np.sqrt(np.square(rays).sum(axis=0))
    colour, passed = _shade(die, (-centre @ turn).astype(np.float32)[:, None, None], rays)
    colour *= cover * (rig.distance / (rig.distance + 2.5 * die.height)) ** 2
    behind = 1 - cover + cover * passed
    if any(die.smear):
        streak = _streak(np.array(die.smear) * rig.scale)
        colour[:] = cv2.filter2D(colour, -1, streak)
        behind[:] = cv2.filter2D(behind, -1, streak).reshape(behind.shape)
    canvas[top:bottom, left:right] = canvas[top:bottom, left:right] * behind + colour


def _rotation(die: Die) -> NDArray[np.float64]:
    about_z, about_x = np.radians([[0, 0, die.angle], [die.tilt, 0, 0]])
    return np.asarray(np.dot(cv2.Rodrigues(about_z)[0], cv2.Rodrigues(about_x)[0]), np.float64)


def _outline(corners: NDArray[np.float64], radius: float, rig: Rig) -> Floats:
    """The hull, in pixels, of a ball at each corner."""
    around = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    rims = corners[:, None, :2] + radius * np.column_stack([np.cos(around), np.sin(around)])
    points = rims * rig.scale * rig.distance / corners[:, None, 2:] + rig.centre
    return np.asarray(cv2.convexHull(points.reshape(-1, 2).astype(np.float32)), np.float32).reshape(-1, 2)


def _shade(die: Die, eye: Floats, rays: Floats) -> tuple[Floats, Floats]:
    """The light that the die sends along each ray, and the share that it lets through. Axes are the die's own."""
    make = die.make
    half, radius = make.size / 2, make.size * make.rounding
    slopes = np.where(np.abs(rays) < 1e-6, np.float32(1e-6), rays)
    low, high = (-half - eye) / slopes, (half - eye) / slopes
    point = eye + rays * np.minimum(low, high).max(axis=0)
    for _ in range(3):  # from the sharp cube inwards to the rounded one
        normal = point - np.clip(point, radius - half, half - radius)
        length = np.sqrt(np.square(normal).sum(axis=0)) + 1e-6
        point += rays * (length - radius)
    facing = np.clip(-(normal * rays).sum(axis=0) / length, 0, 1)
    skin = _skin(die, point / make.size)
    colour = skin[..., :3] * (0.1 + 0.85 * facing**1.5)[..., None]
    clear = make.clarity * (1 - skin[..., 3:])
    if make.clarity:
        far_pips = _skin(die, (eye + rays * np.maximum(low, high).min(axis=0)) / make.size)[..., 3:]
        colour = colour * (1 - clear) + 0.25 * clear * far_pips * _linear(make.body)
        clear = clear * (1 - 0.7 * far_pips) * np.sqrt(_linear(make.body) / _linear(make.body).max())
    return colour, clear


def _skin(die: Die, point: Floats) -> Floats:
    """Colour and pip cover where each ray meets the surface. Opposite faces add up to seven."""
    beside = [pips for pips in (1, 2, 3) if pips not in (die.pips, 7 - die.pips)]
    x, y, z = np.clip(point, -0.49, 0.49)
    on_z = np.abs(z) >= np.maximum(np.abs(x), np.abs(y))
    on_x = ~on_z & (np.abs(x) >= np.abs(y))
    near = np.where(on_z, die.pips, np.where(on_x, *beside))
    pips = np.where(np.where(on_z, z, np.where(on_x, x, y)) < 0, near, 7 - near)
    across = (np.where(on_x, z, x) + pips - 0.5) * TILE - 0.5
    down = (np.where(on_z | on_x, y, z) + 0.5) * TILE - 0.5
    skin = cv2.remap(_atlas(die.make), across.astype(np.float32), down.astype(np.float32), cv2.INTER_LINEAR)
    return np.asarray(skin, np.float32)


@lru_cache(maxsize=4)
def _atlas(make: Make) -> Floats:
    """The six faces side by side: colour, and pip cover as a fourth channel."""
    u, v = np.meshgrid(*2 * [(np.arange(TILE, dtype=np.float32) + 0.5) / TILE - 0.5])
    stripes = np.sin(43 * u + 2 * np.sin(5 * v)) + np.sin(71 * u + 3 * v)
    body = _linear(make.body) * (1 + make.grain * stripes)[..., None]
    faces = []
    for layout in LAYOUTS:
        big = make.big_one and len(layout) == 1
        radius = make.pip_radius * (1.75 if big else 1)
        offsets = np.array([(u - x * make.pip_spread, v - y * make.pip_spread) for x, y in layout])
        distance = np.sqrt(np.square(offsets).sum(axis=1).min(axis=0))
        cover = np.clip((radius - distance) * TILE + 0.5, 0, 1)[..., None]
        glint = np.exp(-np.square((offsets - 0.3 * radius) / (0.25 * radius)).sum(axis=1).min(axis=0))
        pip = _linear(BIG_ONE if big else make.pip) + make.gloss * glint[..., None]
        faces.append(np.dstack([body * (1 - cover) + pip * cover, cover]))
    return np.hstack(faces).astype(np.float32)


def _streak(path: NDArray[np.float64]) -> Floats:
    """A blur kernel along a path in pixels."""
    middle = int(np.abs(path).max() / 2) + 1
    kernel = np.zeros((2 * middle + 1, 2 * middle + 1), np.float32)
    x, y = np.round(middle + np.outer(path, np.linspace(-0.5, 0.5, 8 * middle))).astype(int)
    np.add.at(kernel, (y, x), 1 / (8 * middle))
    return kernel


def _linear(colour: Colour) -> Floats:
    """Light adds up as the square of the stored value."""
    return np.square(np.array(colour, np.float32) / 255)
