"""Makes labelled films of dice that never leave the picture: on a table from above, or in the cup from below.

The paths are drawn, not simulated. Lengths are millimetres, and a place is a complex number.
"""

import cmath
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tests.support.films import Act
from vision.synth import Die, Scene, random_scene
from vision.synth.cube import paint_die
from vision.synth.render import photograph, radiance
from vision.synth.scene import CUP_RADIUS, HEIGHT, WIDTH, Lighting

RATE = 15
ROLLS = {"below": ["roll-toss", "roll-hop", "roll-skid", "roll-spin"]}
ROLLS["above"] = [*ROLLS["below"], "roll-hand"]
OTHERS = {"below": ["push", "bump", "turn", "dim"]}
OTHERS["above"] = [*OTHERS["below"], "cover"]
HAND_AWAY = 260j


@dataclass(frozen=True)
class Moment:
    """What one frame shows."""

    dice: tuple[Die, ...]
    hand: complex | None = None
    light: float = 1


class Tosses:
    """One random rig and pair of dice. Each call of `perform` adds an act to the film."""

    def __init__(self, seed, seen_from, luck=0):
        """Films that differ only in `luck` show the same movements with other faces."""
        self._rng = rng = np.random.default_rng(seed)
        self._luck = np.random.default_rng([seed, luck])
        self._seen_from = seen_from
        self._scene = random_scene(rng)
        self._reach = CUP_RADIUS - 0.75 * max(die.make.size for die in self._scene.dice)
        self._table, self._wobble = None, 0
        if seen_from == "above":
            self._scene, self._table = _from_above(rng, self._scene), _table(rng)
            self._reach = HEIGHT / 2 / self._scene.rig.scale - 22
            self._wobble = rng.choice([0, 0, 0.3, 1])  # pixels a frame, of a camera in the hand
        self._shutter = rng.uniform(0.03, 0.4)  # as a share of a frame's time
        self._flicker = rng.choice([0, 0.03])
        self._moments = [Moment(self._thrown(self._scene.dice))] * (RATE // 2)
        self.acts = []

    def perform(self, name, pause=1.2):
        """The dice then lie for `pause` seconds."""
        start = len(self._moments)
        self._moments += getattr(self, "_" + name.replace("-", "_"))(self._moments[-1].dice)
        last = self._moments[-1]
        rest = max(
            (i + 1 for i in range(start, len(self._moments)) if self._moments[i].dice != last.dice), default=start
        )
        self._moments += [Moment(last.dice)] * round(pause * RATE)
        top = sorted((die.pips if self._seen_from == "above" else 7 - die.pips for die in last.dice), reverse=True)
        rest -= 0.5  # they stopped between two frames
        self.acts.append(Act(name, start / RATE, rest / RATE, len(self._moments) / RATE, tuple(top)))
        return self

    def play_turns(self, turns):
        """A roll, then something that is none, so many times."""
        for _ in range(turns):
            self.perform(str(self._rng.choice(ROLLS[self._seen_from])))
            self.perform(str(self._rng.choice(OTHERS[self._seen_from])))
        return self

    def hurry(self, rolls, pause):
        """So many rolls, one straight after the other."""
        for _ in range(rolls):
            self.perform(str(self._rng.choice(ROLLS[self._seen_from])), pause)
        return self

    def frames(self):
        """(seconds, frame) for the whole film."""
        rng, drawn, sway, speed = np.random.default_rng(0), None, np.zeros(2), np.zeros(2)
        for index, moment in enumerate(self._moments):
            following = self._moments[min(index + 1, len(self._moments) - 1)]
            dice = tuple(map(self._smeared, moment.dice, following.dice))
            if drawn != (dice, moment.hand):
                drawn, light = (dice, moment.hand), self._draw(dice, moment.hand)
            exposure = self._scene.light * moment.light * (1 + self._flicker * math.sin(2.3 * index))
            frame = photograph(light, replace(self._scene, light=exposure), index)
            if self._wobble:
                speed = 0.7 * speed - 0.05 * sway + rng.normal(0, 0.6 * self._wobble, 2)
                sway += speed
                shift = np.column_stack([np.eye(2), sway])
                frame = cv2.warpAffine(frame, shift, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)
            yield index / RATE, frame

    # The acts. Each takes the dice as they lie, and returns its moments.

    def _roll_toss(self, dice):
        """Both dice tumble to new places, for two to ten frames."""
        return self._tumble(dice, self._thrown(dice), self._rng.integers(2, 11, 2))

    def _roll_hop(self, dice):
        """They jump, turn over and land near where they lay, within four frames."""
        return self._tumble(dice, self._thrown(dice, within=12), self._rng.integers(2, 5, 2))

    def _roll_skid(self, dice):
        """One die tumbles to another face while the other only slides, for more than its own size."""
        while True:
            slid, rolled = self._thrown(dice)
            if 20 < abs(_place(slid) - _place(dice[0])) < 40:
                break
        slid = replace(slid, pips=dice[0].pips, angle=dice[0].angle + 20)
        rolled = replace(rolled, pips=dice[1].pips % 6 + 1)
        tumble = self._tumble(dice, (slid, rolled), (0, 6))
        return [Moment((_between(dice[0], slid, step / 7), now.dice[1])) for step, now in enumerate(tumble, 1)]

    def _roll_spin(self, dice):
        """One die spins on its corner for up to two seconds after the other has stopped."""
        flat, last = self._thrown(dice)
        frames = int(self._rng.integers(8, 30))
        spin = [replace(last, angle=last.angle + 47 * left, tilt=min(12 * left, 40)) for left in range(frames, -1, -1)]
        return self._tumble(dice, (flat, spin[0]), (4, 4)) + [Moment((flat, die)) for die in spin]

    def _roll_hand(self, dice):
        """A hand scoops them up, shakes them in the picture, lets them fall and withdraws."""
        middle, ends = _middle(dice), self._thrown(dice)
        held = _moved(dice, lambda place: middle + (place - middle) * 9 / abs(place - middle))
        shake = [Moment(held, middle + 8 * (-1) ** step) for step in range(self._rng.integers(1, 8))]
        fall = self._tumble(held, ends, self._rng.integers(2, 8, 2))
        leaving = _way(middle, HAND_AWAY, int(self._rng.integers(4, 14)))
        fall += [fall[-1]] * (len(leaving) - len(fall))
        fall[: len(leaving)] = (replace(moment, hand=at) for moment, at in zip(fall, leaving, strict=False))
        return [Moment(dice, at) for at in _way(HAND_AWAY, middle, 5)] + shake + fall

    def _push(self, dice):
        """Both slide, each a little differently, by up to a die's size."""
        step = -cmath.rect(self._rng.uniform(4, 16), cmath.phase(_middle(dice)))
        ends = [
            replace(die, angle=die.angle + self._rng.uniform(-20, 20)) for die in _moved(dice, lambda at: at + step)
        ]
        ends = (
            ends if all(abs(_place(die)) < self._reach + 3 for die in ends) else _moved(dice, lambda at: at * 1j**0.2)
        )
        shares = np.linspace(0, 1, self._rng.integers(4, 10))[1:]
        return [Moment(tuple(_between(*pair, share) for pair in zip(dice, ends, strict=True))) for share in shares]

    def _bump(self, dice):
        """The table is thumped: they rock for a frame or two, and fall back."""
        ends = _moved(dice, lambda place: place + complex(*self._rng.normal(0, 1, 2)))
        rocking = (tuple(replace(die, tilt=self._rng.uniform(-15, 15), height=2) for die in ends) for _ in range(2))
        return [*map(Moment, rocking), Moment(ends)][self._rng.integers(2) :]

    def _turn(self, dice):
        """One die is turned to another face, and the other is left alone."""
        kept, old = dice
        new = replace(old, pips=(old.pips + int(self._rng.integers(5))) % 6 + 1, angle=old.angle + 10)
        moments = self._tumble(dice, (kept, new), (0, self._rng.integers(3, 12)))
        if self._seen_from == "below":
            return moments
        at = _place(old) + 22j
        reach = [Moment(dice, hand) for hand in _way(HAND_AWAY, at, 5)]
        leave = [Moment((kept, new), hand) for hand in _way(at, HAND_AWAY, 5)]
        return reach + [replace(moment, hand=at) for moment in moments] + leave

    def _cover(self, dice):
        """A hand hides them for up to a second."""
        middle = _middle(dice)
        path = _way(HAND_AWAY, middle, 5) + [middle] * self._rng.integers(15) + _way(middle, HAND_AWAY, 5)
        return [Moment(dice, at) for at in path]

    def _dim(self, dice):
        """Somebody stands in the light."""
        return [Moment(dice, light=light) for light in np.interp(range(15), [0, 3, 11, 14], [1, 0.45, 0.45, 1])]

    def _thrown(self, dice, within=math.inf):
        while True:
            places = [cmath.rect(self._reach * self._rng.random() ** 0.5, self._rng.uniform(0, 7)) for _ in dice]
            is_near = all(abs(place - _place(die)) < within for place, die in zip(places, dice, strict=True))
            if is_near and abs(places[0] - places[1]) > 1.3 * max(die.make.size for die in dice):
                return tuple(
                    replace(
                        die, x=at.real, y=at.imag, pips=int(self._luck.integers(1, 7)), angle=self._rng.uniform(0, 360)
                    )
                    for die, at in zip(dice, places, strict=True)
                )

    def _tumble(self, dice, ends, frames):
        """Each die takes its own number of frames in motion, and turns over by 50 to 130 degrees in each."""
        paths = []
        for die, end, count in zip(dice, ends, frames, strict=True):
            turn, path = self._rng.uniform(50, 130), []
            for step in range(1, count + 1):
                share = step / (count + 1)
                tilt = end.tilt - turn * (count + 0.5 - step)
                path.append(replace(_between(die, end, 1 - (1 - share) ** 2), tilt=tilt, height=6 * (1 - share)))
            paths.append(path + [end] * (max(frames) + 1 - count))
        return [Moment(pair) for pair in zip(*paths, strict=True)]

    def _smeared(self, die, following):
        if not die.tilt and following.tilt:  # it is thrown only after this frame
            return die
        step = (_place(following) - _place(die)) * self._shutter
        return replace(die, smear=(step.real, step.imag))

    def _draw(self, dice, hand):
        if self._table is None:
            return radiance(replace(self._scene, dice=dice))
        rig, light = self._scene.rig, self._table.copy()
        _cover(light, rig, [(_place(die) + 3 + 3j, 0.55 * die.make.size) for die in dice], 0, 0.5)
        for die in dice:
            paint_die(light, die, rig, self._scene.lighting)
        if hand is not None:
            fingers = [(hand + x - 1j * y, 8) for x in (-27, -9, 9, 27) for y in range(20, 50, 6)]
            parts = [(hand + 1j * y, 36 - y / 15) for y in range(0, 200, 15)] + fingers
            _cover(light, rig, [(at + 14 + 10j, radius) for at, radius in parts], 0, 0.4)
            _cover(light, rig, parts, (0.2, 0.3, 0.55), 1)
        return light


def _from_above(rng, scene: Scene):
    scale, slant = rng.uniform(2.4, 5), tuple(rng.uniform(-8, 8, 2))
    rig = replace(scene.rig, scale=scale, distance=rng.uniform(250, 450), barrel=0, slant=slant)
    return replace(scene, rig=rig, lighting=Lighting(ambient=0.35, at_lens=0.2, lamps=(((-0.4, -0.4, -0.82), 0.5),)))


def _table(rng):
    """Plain, grained or speckled, in any colour."""
    rows, columns = [(6, 8), (90, 10), (120, 160)][rng.integers(3)]
    grain = cv2.resize(rng.normal(0, rng.uniform(0.05, 0.25), (rows, columns)), (WIDTH, HEIGHT))
    return np.float32(np.exp(grain)[..., None] * rng.uniform(0.03, 0.5) * rng.uniform(0.4, 1, 3))


def _cover(light, rig, discs, colour, opacity):
    mask = np.zeros((HEIGHT // 4, WIDTH // 4), np.float32)
    for at, radius in discs:
        centre = (at * rig.scale + complex(*rig.centre)) / 4
        cv2.circle(mask, (round(centre.real), round(centre.imag)), round(radius * rig.scale / 4), opacity, -1)
    mask = cv2.resize(cv2.GaussianBlur(mask, (5, 5), 0), (WIDTH, HEIGHT))
    light[:] = cv2.blendLinear(light, np.full_like(light, colour), 1 - mask, mask)


def _place(die):
    return complex(die.x, die.y)


def _middle(dice):
    return sum(map(_place, dice)) / len(dice)


def _moved(dice, to):
    return tuple(replace(die, x=to(_place(die)).real, y=to(_place(die)).imag) for die in dice)


def _between(die, end, share):
    at = _place(die) + share * (_place(end) - _place(die))
    return end if share == 1 else replace(end, x=at.real, y=at.imag, angle=die.angle + share * (end.angle - die.angle))


def _way(start, end, frames):
    return np.linspace(start, end, frames + 1)[1:].tolist()
