"""Ray-traces one die of any make, in any light. Lengths are in die sides unless they are called pixels."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.paint import SIDE, between, colour, noise

TILE = 56  # pixels a face in the atlas
TWO = [(-1, -1), (1, 1)]
FOUR = [*TWO, (-1, 1), (1, -1)]
LAYOUTS = [[(0, 0)], TWO, [*TWO, (0, 0)], FOUR, [*FOUR, (0, 0)], [*FOUR, (-1, 0), (1, 0)]]
V, U = (np.mgrid[:TILE, :TILE].astype(np.float32) + 0.5) / TILE - 0.5


@dataclass
class Make:
    skin: np.ndarray  # the six faces side by side: colour, and pip cover as a fourth channel
    dents: np.ndarray  # the slope of the hollow pips, along and across
    edge: float  # radius of the edges
    ball: float  # radius of the ball that cuts the corners off
    body: np.ndarray
    ink: np.ndarray
    spread: float
    pip_radius: float
    gloss: float
    clarity: float


@dataclass
class Light:
    ambient: float
    lamps: list[tuple[np.ndarray, float]]  # direction and strength
    ring: float | None  # cosine of the angle at which a ring of LEDs is seen
    polish: float  # how narrow the highlights are


@dataclass
class Die:
    make: Make
    pips: int
    at: np.ndarray  # the near face's centre, in pixels
    size: float  # pixels
    turn: np.ndarray  # columns: along the face, across it, into the die
    sight: np.ndarray  # the slope of the line of sight against the camera's axis
    distance: float
    upper: bool = False  # lies on another die
    bears: bool = False  # lies under another die

    @property
    def axes(self):
        """Where the die's three edges point in the picture, in pixels."""
        return self.size * (self.turn[:2] - np.outer(self.sight, self.turn[2]))

    @property
    def slant(self):
        """Degrees between the face's normal and the line of sight."""
        ray = np.append(self.sight, 1)
        return np.degrees(np.arccos(min(1, self.turn[:, 2] @ ray / np.linalg.norm(ray))))


def random_make(rng):
    body, ink = _colours(rng)
    spread = rng.uniform(0.2, 0.3)
    radius = min(rng.uniform(0.06, 0.135), 0.5 * spread)
    ball = rng.uniform(0.69, 0.8) if rng.random() < 0.45 else 1.0
    plain = np.ones((TILE, TILE, 1), np.float32) * body
    if rng.random() < 0.08:  # the pips stand on a round inlay
        inlay = np.clip((rng.uniform(0.4, 0.46) - np.hypot(U, V)) * TILE, 0, 1)[..., None]
        plain = plain * inlay + (ink if rng.random() < 0.7 else colour(rng)) * (1 - inlay)
        spread, radius = rng.uniform(0.17, 0.21), rng.uniform(0.075, 0.095)
    elif ball < 0.75:
        spread = min(spread, rng.uniform(0.22, 0.26))
        radius = min(radius, 0.5 * spread)
    figure = rng.choice([0.02, 0.05, 0.12, 0.25], p=[0.5, 0.25, 0.15, 0.1])  # wood grain, marbling or dirt
    plain = plain * np.exp(figure * noise(rng, between(rng, 1.5, 12), between(rng, 1, 20), TILE))[..., None]
    red = np.float32([0.02, 0.02, rng.uniform(0.3, 0.7)])
    eastern = rng.random() < 0.25 and body.mean() > 0.35
    six = rng.uniform(0.65, 1.08), min(rng.uniform(0.95, 1.25), 0.31 / spread)  # between and along the rows
    faces = []
    for pips, layout in enumerate(LAYOUTS, 1):
        places = np.float32(layout) * spread * np.float32(six if pips == 6 else rng.uniform(0.85, 1.1))
        if pips == 2 and eastern and rng.random() < 0.4:  # side by side, not on the diagonal
            places[:, 1] = 0
        if pips in (3, 5):
            places *= max(1, 1.5 * radius / places.max())
        wide = rng.uniform(1.2, 2.1) if pips == 1 and (eastern or rng.random() < 0.1) else 1
        paint = red if eastern and (pips == 1 or (pips == 4 and rng.random() < 0.6)) else ink
        faces.append(_face(rng, plain, places, radius * wide, paint))
    skin, dents = (np.hstack(part).astype(np.float32) for part in zip(*faces, strict=True))
    clarity = rng.uniform(0.15, 0.7) if rng.random() < 0.2 and ink.mean() > body.mean() else 0
    dents *= np.float32(rng.choice([0, 0.4, 0.8, 1.2]))
    return Make(skin, dents, between(rng, 0.02, 0.19), ball, body, ink, spread, radius, between(rng, 0.03, 2), clarity)


def _colours(rng):
    """A body, and an ink that stands out from it."""
    while True:
        pale, dark = colour(rng, 0.6, 0.95, rng.choice([0.03, 0.2])), colour(rng, 0.004, 0.06)
        bright = colour(rng, 0.12, 0.9, rng.choice([0.1, 0.6, 1.5, 1.5]))
        pairs = [(pale, dark), (pale, bright), (dark, pale), (bright, pale), (bright, dark), (bright, colour(rng, 0.4))]
        body, ink = pairs[rng.choice(6, p=[0.23, 0.07, 0.27, 0.25, 0.12, 0.06])]
        if abs(np.sqrt(body).mean() - np.sqrt(ink).mean()) > 0.17:
            return body, ink


def _face(rng, plain, places, radius, ink):
    places = places + rng.normal(0, 0.004, places.shape).astype(np.float32)
    along, across = (U - places[:, 0, None, None]) / radius, (V - places[:, 1, None, None]) / radius
    covers = np.clip((1 - np.sqrt(along**2 + across**2)) * np.float32(radius * TILE) + 0.5, 0, 1)
    if rng.random() < 0.2:  # a chip or a stain, weaker than a pip
        x, y = rng.uniform(-0.4, 0.4, 2)
        blot = np.exp(-np.minimum(((U - x) ** 2 + (V - y) ** 2) / rng.uniform(0.02, 0.06) ** 2, 20))[..., None]
        plain = plain + (ink - plain) * blot * rng.uniform(0.2, 0.7)
    worn = 1 - rng.random((len(places), 1, 1), np.float32) ** 4 * 0.2
    cover = (covers * worn).max(axis=0)[..., None]
    dents = np.dstack([(along * covers).sum(axis=0), (across * covers).sum(axis=0)])
    return np.dstack([plain + (ink - plain) * cover, cover]), dents


def trace(rng, die, light):
    """The die's box in the picture, its light, how much of each pixel it covers, and what it lets through."""
    corners = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (0, 1)]) @ die.turn.T
    seen = (corners[:, :2] - np.outer(corners[:, 2], die.sight)) / (1 + corners[:, 2:] / die.distance)
    left, top = np.clip(die.at + die.size * seen.min(axis=0) - 1, 0, SIDE - 2).astype(int)
    right, bottom = np.clip(die.at + die.size * seen.max(axis=0) + 2, (left + 2, top + 2), SIDE).astype(int)
    y, x = (np.mgrid[top:bottom, left:right] - die.at[::-1, None, None]).astype(np.float32) / np.float32(die.size)
    eye = np.float32(-np.append(die.sight, 1) * die.distance @ die.turn - (0, 0, 0.5))[:, None, None]
    rays = _turned(die.turn.T, np.array([x, y, np.zeros_like(x)])) - eye - np.float32([0, 0, 0.5])[:, None, None]
    rays = rays / _length(rays) + np.float32(1e-6)
    low, high = (-0.5 - eye) / rays, (0.5 - eye) / rays
    point = eye + rays * np.minimum(low, high).max(axis=0)
    nearest = np.ones_like(x)
    for _ in range(6):
        normal = point - np.clip(point, die.make.edge - 0.5, 0.5 - die.make.edge)
        to_box, to_ball = _length(normal) - die.make.edge, _length(point) - die.make.ball
        gap = np.maximum(to_box, to_ball)
        nearest = np.minimum(nearest, gap)
        point += rays * np.clip(gap * 1.3, -0.1, 0.2)
    cover = np.clip(1.2 - nearest * np.float32(die.size), 0, 1)
    normal = np.where(to_ball > to_box, point, normal)
    beside = rng.permutation([pips for pips in (1, 2, 3) if pips not in (die.pips, 7 - die.pips)])
    faces = np.float32([*np.where(rng.random(2) < 0.5, beside, 7 - beside), die.pips])
    skin, dents = _surface(die.make, faces, point)
    shaded = _shade(rng, die, light, skin, normal / _length(normal) + dents, rays)
    clear = die.make.clarity * (1 - skin[..., 3:])
    if die.make.clarity:
        inside = np.maximum(low, high).min(axis=0)
        far = _surface(die.make, faces, eye + rays * inside)[0][..., 3:]
        shaded *= 1 + clear * (rng.uniform(-0.5, 1.5) * far - 0.5)
        clear = clear * (1 - 0.7 * far) * skin[..., :3] / (skin[..., :3].max() + 0.01)
    return np.s_[top:bottom, left:right], shaded * cover[..., None], cover, clear


def _surface(make, faces, point):
    x, y, z = np.clip(point, -0.49, 0.49)
    on_z = np.abs(z) >= np.maximum(np.abs(x), np.abs(y))
    on_x = ~on_z & (np.abs(x) >= np.abs(y))
    near = np.where(on_z, faces[2], np.where(on_x, faces[0], faces[1]))
    pips = np.where(np.where(on_z, z, np.where(on_x, x, y)) < 0, near, 7 - near)
    where = (np.where(on_x, z, x) + pips - 0.5) * TILE - 0.5, (np.where(on_z | on_x, y, z) + 0.5) * TILE - 0.5
    along, across = cv2.split(-cv2.remap(make.dents, *where, cv2.INTER_LINEAR))
    dents = np.array([along * ~on_x, across * (on_z | on_x), along * on_x + across * ~(on_z | on_x)])
    return cv2.remap(make.skin, *where, cv2.INTER_LINEAR), dents


def _shade(rng, die, light, skin, normal, rays):
    normal /= _length(normal)
    mirrored = _turned(die.turn, rays - 2 * (rays * normal).sum(axis=0) * normal)
    normal = _turned(die.turn, normal)
    matt, shine = np.full_like(normal[0], light.ambient), np.zeros_like(normal[0])
    for direction, strength in light.lamps:
        matt += strength * np.maximum(_turned(direction, normal), 0)
        shine += strength * np.exp(np.maximum(light.polish * (_turned(direction, mirrored) - 1), -20))
    if light.ring:
        beads = 1 + np.cos(np.arctan2(mirrored[1], mirrored[0]) * int(rng.integers(4, 14))) * rng.random()
        shine += 0.5 * beads * np.exp(-np.minimum(light.polish * 3 * (mirrored[2] + light.ring) ** 2, 20))
    shine *= die.make.gloss
    flat = normal[2] * np.float32(die.turn[2, 2]) + _turned(die.turn[:2, 2], normal[:2]) < -0.995
    shine = np.where(flat, np.minimum(shine, 0.12), shine)
    return skin[..., :3] * matt[..., None] + shine[..., None]


def _turned(matrix, vectors):
    flat = np.float32(matrix) @ vectors.reshape(len(vectors), -1)
    return flat.reshape(*flat.shape[:-1], *vectors.shape[1:])


def _length(vectors):
    return np.sqrt((vectors * vectors).sum(axis=0)) + np.float32(1e-6)
