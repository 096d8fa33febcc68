"""From what the search found to one reading. Any doubt about any die is a refusal."""

import cmath
import math

import cv2

from vision.reader.board import Patch, brightest, without_the_board
from vision.reader.leds import account_for_spots
from vision.reader.networks import Pixels, fitted
from vision.reader.reasons import objection, shows_numerals
from vision.reader.search import Die, search
from vision.reader.tilt import may_be_sides
from vision.reading import Face, Reading

LONGEST = 1280  # pixels; a larger picture is shrunk first
DARK = 30  # grey level


def read(frame: Pixels, axis: complex | None = None, size: float | None = None) -> Reading:
    """Takes a BGR picture of any size, and keeps nothing from one call to the next.

    `axis` is the point straight above the lens, for a picture from a box whose LEDs don't show it. `size` is
    the pixels across a die in earlier pictures, which spares the search for much larger and smaller ones.
    """
    scale = min(1, LONGEST / max(frame.shape))
    picture = fitted(frame, LONGEST) if scale < 1 else frame
    dice, doubts = search(picture, size and size * scale)
    if not dice and not doubts:
        return _without_dice(picture)
    patches = {die: Patch(picture, die.place) for die in dice}
    spots = account_for_spots(picture, [die.place for die in dice] or [doubts[0].place], brightest(patches))
    axis = spots.axis or (axis and axis * scale)
    dice, doubts = without_the_board(picture, patches, doubts, in_a_box=axis is not None)
    if not dice and not doubts:
        return _without_dice(picture)
    if spots.trouble == "glare":
        return Reading("unsure", (), "glare")
    if axis is None and may_be_sides([die.place for die in dice], *picture.shape[:2]):
        return Reading("unsure", (), "unclear")
    faces = tuple(_face(die, scale) for die in dice)
    if shows_numerals(dice, doubts):
        return Reading("unsure", faces, "unclear", numerals=True)
    if reason := objection(picture, dice, doubts, axis) or spots.trouble:
        return Reading("unsure", faces, reason)
    if len(faces) != 2:
        return Reading("wrong-count", faces, "one-die" if len(faces) == 1 else "too-many")
    return Reading("ok", faces)


def _without_dice(picture: Pixels) -> Reading:
    is_dark = cv2.blur(fitted(picture, 64), (5, 5)).max() < DARK
    return Reading("unsure", (), "dark") if is_dark else Reading("no-dice", (), "no-dice")


def _face(die: Die, scale: float) -> Face:
    at, angle = die.place.at / scale, math.degrees(cmath.phase(die.place.edge)) % 90
    return Face(die.pips, at.real, at.imag, die.place.size / scale, angle)
