"""From the places where dice may lie to one reading. Any doubt about any of them is a refusal."""

import cmath
import itertools
import math
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from vision.reader.glare import ring_crosses
from vision.reader.looks import VERDICTS, Look, Pixels, Place, blend, find, look, resized
from vision.reader.pips import margin
from vision.reading import Face, Reading, Reason

LONGEST = 1280  # pixels; a larger picture is shrunk first
MOST_PLACES = 40
WORTH_A_LOOK = 0.1  # the finder's score
SURE = 0.9  # the odds of one face, in each of two looks
MARGIN = 0.2  # see pips.margin
DARK = 30  # grey level


@dataclass(frozen=True)
class Die:
    look: Look
    pips: int | None
    doubt: Reason | None


def read(frame: Pixels) -> Reading:
    """Takes a BGR picture of any size, and keeps nothing from one call to the next."""
    scale = min(1, LONGEST / max(frame.shape))
    picture = resized(frame, scale) if scale < 1 else frame
    dice = _dice(picture)
    if not dice:
        return Reading("unsure", (), "dark") if _is_dark(picture) else Reading("no-dice", (), "no-dice")
    if ring_crosses(picture, [die.look for die in dice]):
        return Reading("unsure", (), "glare")
    faces = tuple(_face(die.look, die.pips, scale) for die in dice if die.pips)
    if doubt := _doubt(dice):
        return Reading("unsure", faces, doubt)
    if len(faces) != 2:
        return Reading("wrong-count", faces, "one-die" if len(faces) == 1 else "too-many")
    return Reading("ok", faces)


def _dice(picture: Pixels) -> list[Die]:
    sure: list[Die] = []
    doubtful: list[Die] = []
    tried: list[Place] = []
    for place in find(picture, WORTH_A_LOOK):
        if len(tried) < MOST_PLACES and _has_room(place, sure, 2.2) and not any(_same(place, old) for old in tried):
            tried.append(place)
            if (die := _examine(picture, place)) and _has_room(die.look, sure, 2.2):
                (sure if die.pips else doubtful).append(die)
    return sure + [die for die in doubtful if _has_room(die.look, sure, 1.6)]


def _has_room(thing: Place | Look, dice: list[Die], ratio: float) -> bool:
    """Whether it could be a further die: clear of the others, and within `ratio` of the size of one of them."""
    clear = all(abs(thing.at - die.look.at) > 0.37 * (thing.size + die.look.size) for die in dice)
    return clear and (not dice or any(1 / ratio < thing.size / die.look.size < ratio for die in dice))


def _same(one: Place, other: Place) -> bool:
    return abs(one.at - other.at) < 0.3 * other.size and abs(math.log(one.size / other.size)) < 0.3


def _examine(picture: Pixels, place: Place) -> Die | None:
    first = look(picture, place.at, place.size, 0)
    if first.odds[0] > 0.98:
        return None
    second = look(picture, first.at, first.size, 120)
    third = look(picture, second.at, second.size, 240)
    seen = blend(second, third)
    if seen.odds[0] > 0.5 + 0.4 * place.score:
        return None
    best = 1 + int(np.argmax(seen.odds[1:]))
    verdict = VERDICTS[best]
    if isinstance(verdict, str):
        return Die(seen, None, cast(Reason, verdict))
    if min(second.odds[best], third.odds[best]) < SURE or margin(picture, seen, verdict) < MARGIN:
        return Die(seen, None, "unclear")
    return Die(seen, verdict, "stacked" if seen.bears > 0.8 else None)


def _doubt(dice: list[Die]) -> Reason | None:
    if doubts := [die.doubt for die in dice if die.doubt]:
        return min(doubts, key=lambda doubt: doubt == "unclear")
    for one, other in itertools.combinations(dice, 2):
        if abs(one.look.lean - other.look.lean) > 0.9:
            return "cocked"
    return None


def _is_dark(picture: Pixels) -> bool:
    return bool(cv2.blur(resized(picture, 64 / max(picture.shape)), (5, 5)).max() < DARK)


def _face(seen: Look, pips: int, scale: float) -> Face:
    angle = math.degrees(cmath.phase(seen.turn)) / 4 % 90
    return Face(pips, seen.at.real / scale, seen.at.imag / scale, seen.size / scale, angle)
