"""Training pictures from the product's own generator of the view from below."""

from dataclasses import replace

import cv2
import numpy as np

from training.cube import Die
from training.paint import SIDE, unit
from training.scenes import MOST, THING, decoy, fair_verdicts
from vision.synth import DICE, KINDS, random_scene, render
from vision.synth.render import CRUMB, LED_RING, window_light
from vision.synth.scene import CUP_RADIUS, HEIGHT, WIDTH

MIDDLE = np.array([WIDTH, HEIGHT]) / 2
OFTEN = [
    *KINDS,
    "glare",
    "spill",
    "spill",
    "spill",
    "three-dice",
    "three-dice",
    "touching",
    "touching",
    "soft",
    "dim",
    "bright",
]
DARK = ["black", "black", "black", "translucent", "blue", "green"]


def rig_scene(rng):
    """A part of a frame and what is in it, as `scenes.scene` gives them."""
    scene = _harder(rng, random_scene(rng, str(rng.choice(OFTEN)), also=rng.choice([0, 0, 1, 1, 2])))
    rig, scale = scene.rig, rng.uniform(0.45, 0.56)
    corner = MIDDLE + rng.uniform(-1, 1, 2) * (50, 8) - SIDE / scale / 2
    whole = cv2.resize(render(scene, int(rng.integers(2**32))), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    corner = np.round(corner * scale)
    frame = cv2.getRectSubPix(whole, (SIDE, SIDE), (corner + (SIDE - 1) / 2).tolist())

    def seen(point):
        """Millimetres from the window's centre, to pixels of the part."""
        straight = np.array(point[:2]) * rig.scale * rig.distance / (rig.distance + point[2]) + rig.centre - MIDDLE
        bent = straight
        for _ in range(3):
            bent = straight / (1 + rig.barrel * (bent @ bent) / MIDDLE[1] ** 2)
        return (bent + MIDDLE + 0.5) * scale - 0.5 - corner

    turns = (np.arange(rig.leds) + np.random.default_rng(rig.seed).random()) * 2 * np.pi / rig.leds
    leds = [seen((*unit(turn) * (scene.glare or LED_RING), 0)) for turn in rng.permutation(turns)]
    things = [_die(die, scene, seen, frame, leds) for die in scene.dice]
    for at in [seen((*rig.board_at, 0)), *(led for led in leds if np.all((led > 0) & (led < SIDE)))][:3]:
        things.append(decoy(at, 15 * rig.scale * scale))
    for at in _among_crumbs(rng, scene):
        things.append(decoy(seen((*at, 0)), rng.uniform(10, 16) * rig.scale * scale))
    if rng.random() < 0.4:  # the whole cup, with the dice for its pips
        things.append(decoy(seen((0, 0, 0)), 2 * CUP_RADIUS * rig.scale * scale))
    return frame, np.concatenate([np.array(things, THING), np.zeros(MOST - len(things), THING)])


def _among_crumbs(rng, scene):
    """Up to three places where one crumb, or two, could be all that shows of a black die."""
    pixels = cv2.findNonZero(cv2.inRange(window_light(scene), CRUMB, CRUMB)) if scene.spill else None
    if pixels is None:
        return []
    pairs = (rng.choice(pixels.reshape(-1, 2), (3, 2)) - scene.rig.centre) / scene.rig.scale
    return [pair.mean(axis=0) if 6 < np.linalg.norm(pair[0] - pair[1]) < 14 else pair[0] for pair in pairs]


def _harder(rng, scene):
    """More often than by chance, the dice are dark and the board's reflection lies over one."""
    if rng.random() < 0.45:
        dark = DICE[rng.choice(DARK)]
        looks = {name: getattr(dark, name) for name in ("body", "pip", "big_one", "clarity", "grain")}
        scene = replace(scene, dice=tuple(replace(die, make=replace(die.make, **looks)) for die in scene.dice))
    if scene.dice and rng.random() < 0.6:
        die = scene.dice[rng.integers(len(scene.dice))]
        scene = replace(scene, rig=replace(scene.rig, board_at=(rng.normal(die.x, 5), rng.normal(die.y, 5))))
    return scene


def _die(die, scene, seen, frame, leds):
    make = die.make
    about_z, about_x = np.radians([[0, 0, die.angle], [die.tilt, 0, 0]])
    turn = cv2.Rodrigues(about_z)[0] @ cv2.Rodrigues(about_x)[0]
    depth = make.size * ((0.5 - make.rounding) * np.abs(turn[2]).sum() + make.rounding)
    face = np.array([die.x, die.y, die.height + depth]) - turn[:, 2] * make.size / 2
    at = seen(face)
    axes = np.array([seen(face + edge) - at for edge in turn.T]).T * make.size
    size = np.sqrt(abs(np.linalg.det(axes[:, :2])))
    seen_die = Die(None, die.pips, at, size, turn, face[:2] / scene.rig.distance, 0, upper=die.height > 0)
    blinded = sum(np.abs(np.linalg.solve(axes[:, :2], led - at)).max() < 0.42 for led in leds)
    fair = fair_verdicts(seen_die, frame, blinded, np.hypot(*die.smear) / make.size)
    return at, axes, fair, not die.height and any(other.height for other in scene.dice), False
