"""From the places where dice may lie to one reading. Any doubt about any of them is a refusal."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

import cv2
import numpy as np

from vision.reader.looks import VERDICTS, Floats, Pixels, Place, Pose, find, fitted, gauge, judge
from vision.reader.pips import margin
from vision.reader.reflections import account_for_spots, brightness, lens_rim
from vision.reader.tilt import is_cocked
from vision.reading import Face, Reading, Reason

LONGEST = 1280  # pixels; a larger picture is shrunk first
COARSE, FINE = (200, 64), (384,)  # the longer sides of the copies that the finder searches
SMALL = 1 / 13  # of the picture's longer side: beside a die as small, the coarse search could miss a smaller one
MOST_PLACES = 40
WORTH_A_LOOK, FAINT = 0.1, 0.3  # the finder's odds
PLAIN = 0.98  # odds that need no further look
SURE = 0.8  # the mean odds of one face, over four looks
MARGIN = 0.25  # see pips.margin
LENS_RIM = 0.15  # see reflections.lens_rim
DARK, WELL_LIT = 30, 200  # grey levels


@dataclass(frozen=True)
class Die:
    place: Pose
    pips: int


@dataclass(frozen=True)
class Doubt:
    place: Place
    reason: Reason


def read(frame: Pixels, axis: complex | None = None) -> Reading:
    """Takes a BGR picture of any size, and keeps nothing from one call to the next.

    `axis` is the point straight above the lens, for a picture from a box whose LEDs don't show it.
    """
    scale = min(1, LONGEST / max(frame.shape))
    picture = fitted(frame, LONGEST) if scale < 1 else frame
    dice, doubts = _search(picture)
    full = max((brightness(picture, die.place) for die in dice), default=WELL_LIT)
    dice, doubts = _without_the_board(picture, dice, doubts, full)
    if not dice and not doubts:
        return Reading("unsure", (), "dark") if _is_dark(picture) else Reading("no-dice", (), "no-dice")
    spots = account_for_spots(picture, [die.place for die in dice] or [doubts[0].place], full)
    if spots.trouble == "glare":
        return Reading("unsure", (), "glare")
    faces = tuple(_face(die, scale) for die in dice)
    if reason := _objection(dice, doubts, spots.axis or (axis and axis * scale)) or spots.trouble:
        return Reading("unsure", faces, reason)
    if len(faces) != 2:
        return Reading("wrong-count", faces, "one-die" if len(faces) == 1 else "too-many")
    return Reading("ok", faces)


def _search(picture: Pixels) -> tuple[list[Die], list[Doubt]]:
    dice: list[Die] = []
    doubts: list[Doubt] = []
    tried: list[Place] = []
    for odds, place in _places(picture, dice):
        if not _has_room(place, dice, 2.2 if odds > 0.5 else 1.6) or any(_same(place, old) for old in tried):
            continue
        if len(tried) == MOST_PLACES:
            if odds > 0.5:
                doubts.append(Doubt(place, "unclear"))
            break
        tried.append(place)
        match _examine(picture, place, odds):
            case Die() as die if _has_room(die.place, dice, 2.2):
                dice.append(die)
            case Doubt() as doubt:
                doubts.append(doubt)
    return dice, [doubt for doubt in doubts if _has_room(doubt.place, dice, 1.6)]


def _places(picture: Pixels, found: list[Die]) -> Iterator[tuple[float, Place]]:
    """Goes on to the slower, fine search unless two large dice have been found meanwhile."""
    yield from find(picture, COARSE, WORTH_A_LOOK)
    if len(found) < 2 or min(die.place.size for die in found) < SMALL * max(picture.shape):
        yield from find(picture, FINE, 2 * WORTH_A_LOOK)


def _has_room(place: Place, dice: list[Die], ratio: float) -> bool:
    """Whether it could be a further die: clear of the others, and within `ratio` of the size of one of them."""
    clear = all(abs(place.at - die.place.at) > 0.35 * (place.size + die.place.size) for die in dice)
    return clear and (not dice or any(1 / ratio < place.size / die.place.size < ratio for die in dice))


def _same(one: Place, other: Place) -> bool:
    return abs(one.at - other.at) < 0.3 * other.size and abs(math.log(one.size / other.size)) < 0.3


def _examine(picture: Pixels, place: Place, found: float) -> Die | Doubt | None:
    dismissal = 0.4 + 0.5 * found  # the surer the finder, the surer the judge must be to overrule it
    odds, place = _deliberate(picture, place, dismissal)
    if odds[0] > dismissal:
        return None
    best = 1 + int(np.argmax(odds[1:]))
    verdict = VERDICTS[best]
    if found < FAINT and (isinstance(verdict, str) or odds[best] < 0.5):  # neither network makes out a die
        return None
    if isinstance(verdict, str):
        return Doubt(place, cast(Reason, verdict))
    if odds[best] < SURE:
        return Doubt(place, "unclear")
    pose = gauge(picture, place)
    return Die(pose, verdict) if margin(picture, pose, verdict) >= MARGIN else Doubt(place, "unclear")


def _deliberate(picture: Pixels, place: Place, dismissal: float) -> tuple[Floats, Place]:
    """The judge's odds from a rough look and a squared-up one; unless those settle it, from all four ways round."""
    rough, place = judge(picture, place)
    if rough[0] > (1 + dismissal) / 2:
        return rough, place
    squared, place = judge(picture, place)
    if (squared.max() > PLAIN and rough[squared.argmax()] > SURE) or squared[0] > (1 + dismissal) / 2:
        return squared, place
    looks = []
    for _ in range(4):
        odds, place = judge(picture, replace(place, edge=1j * place.edge))
        looks.append(odds)
    return np.mean(looks, axis=0), place


def _without_the_board(
    picture: Pixels, dice: list[Die], doubts: list[Doubt], full: float
) -> tuple[list[Die], list[Doubt]]:
    """Every die has a bright body or bright pips, while a window mirrors only a few per cent of the light."""

    def is_board(place: Place) -> bool:
        dimmer = brightness(picture, place) < 0.85 * (full if len(dice) + len(doubts) > 1 else WELL_LIT)
        return dimmer and lens_rim(picture, place) > LENS_RIM

    kept = [die for die in dice if die.pips > 1 or not is_board(die.place)]
    dim = [die for die in kept if die.pips == 1 and brightness(picture, die.place) < 0.55 * full]
    left = [doubt for doubt in doubts if not is_board(doubt.place)] + [Doubt(die.place, "unclear") for die in dim]
    return [die for die in kept if die not in dim], left


def _objection(dice: list[Die], doubts: list[Doubt], axis: complex | None) -> Reason | None:
    # A die on top of a lone one is likely, as there are two in the cup; a third die is not.
    if any(die.place.bears > (0.6 if len(dice) == 1 else 0.97) for die in dice):
        return "stacked"
    if doubts:
        return min((doubt.reason for doubt in doubts), key=lambda reason: reason == "unclear")
    return "cocked" if is_cocked([die.place for die in dice], axis) else None


def _is_dark(picture: Pixels) -> bool:
    return bool(cv2.blur(fitted(picture, 64), (5, 5)).max() < DARK)


def _face(die: Die, scale: float) -> Face:
    at, angle = die.place.at / scale, math.degrees(cmath.phase(die.place.edge)) % 90
    return Face(die.pips, at.real, at.imag, die.place.size / scale, angle)
