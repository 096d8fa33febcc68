"""The window mirrors the camera's board: a square with a dark spot in the middle, like a die that shows one.

But every die has a bright body or bright pips, while a window mirrors only a few per cent of the light.
"""

from functools import cached_property

import cv2
import numpy as np

from vision.reader.networks import Pixels, Place, cut
from vision.reader.search import DISMISSAL, Die, Doubt

SIDE = 50  # pixels across a face, so that one is 0.02 die sides
# Rows and columns of a face: all but its edge, a sample of its body, and where a one's pip or the lens lies.
WITHIN, BODY, MIDDLE = slice(7, -7), slice(8, -8, 2), slice(21, 29)
SPOT, RING, BEYOND = slice(0, 3), slice(5, 14), slice(15, 20)  # pixels from the middle of the lens
RAYS = 16  # along which the lens's rim is looked for
NOISE = 10  # grey levels
GLINT = np.ones((3, 3), np.uint8)  # pixels; a bright spot smaller than this doesn't count
WELL_LIT = 200  # the grey level of a die, where there is none to go by
# Shares of the dice's brightest level.
BRIGHTEST_BOARD = 0.85
MIRRORED = 0.56  # a reflection's contrast stays under this, even when the dice are blown out
SHADED = 0.4  # outside a box, a true die's may fall this low
LENS_RIM = 0.15  # share of the dark spot's depth by which a ring round it stands out
# The judge's probabilities: of no face and of a one together, for a place that may be the board or can be little else.
MAY_BE, LITTLE_ELSE = 0.5, 0.9
WAVERING = 0.2  # of no face alone


class Patch:
    """A face, or what may be one, cut out of the picture once for all that is measured here."""

    def __init__(self, picture: Pixels, place: Place) -> None:
        step = place.edge * place.size / SIDE
        self._face = cut(picture, place.at, step, 1j * step, SIDE)
        # The level of its brightest part, be it body or pip, in its strongest colour.
        self.brightness = float(cv2.erode(self._face, GLINT)[WITHIN, WITHIN].max())

    @cached_property
    def contrast(self) -> float:
        """The light between the body and the spot in its middle, as a level. What lies behind a mirror cancels out."""
        face = cv2.medianBlur(self._face, 3)
        levels = np.sort(face[BODY, BODY].reshape(-1, 3), axis=0, kind="stable")
        body, spot = levels[len(levels) // 2].astype(np.float32), face[MIDDLE, MIDDLE].astype(np.float32)
        return float(np.sqrt(np.abs(spot**2 - body**2).max()))

    def _has_lens_rim(self) -> bool:
        """Whether a bright ring runs round a dark spot. A pip has no ring."""
        middle = cv2.GaussianBlur(cv2.cvtColor(self._face, cv2.COLOR_BGR2GRAY), (9, 9), 0)[MIDDLE, MIDDLE]
        x, y = (MIDDLE.start + offset for offset in cv2.minMaxLoc(middle)[2])
        rays = cv2.warpPolar(self._face, (BEYOND.stop, RAYS), (x, y), BEYOND.stop, cv2.INTER_LINEAR).astype(np.float32)
        profile = np.sort(rays, axis=0)[RAYS // 2]  # by radius and colour; a glint on one side drops out
        spot, ring, body = profile[SPOT].min(axis=0), profile[RING].max(axis=0), profile[BEYOND].max(axis=0)
        is_dark_spot = middle[3:5, 3:5].mean() < body.mean()
        return bool(is_dark_spot and ((ring - body) / (np.abs(ring - spot) + NOISE)).max() > LENS_RIM)

    def is_a_reflection(self, lit: float, judge_wavers: bool) -> bool:
        is_faint = self.brightness <= BRIGHTEST_BOARD * lit and self.contrast <= MIRRORED * lit
        return is_faint and (judge_wavers or self._has_lens_rim())


def without_the_board(
    picture: Pixels, dice: dict[Die, Patch], doubts: list[Doubt], in_a_box: bool
) -> tuple[list[Die], list[Doubt]]:
    """Drops what is plainly the board, and doubts a one that may be."""
    full = brightest(dice)
    lit = full if len(dice) + len(doubts) > 1 else WELL_LIT
    sure, left = [], [doubt for doubt in doubts if not _is_board(picture, doubt, lit)]
    for die, patch in dice.items():
        if die.pips == 1 and patch.is_a_reflection(lit, judge_wavers=die.nothing > WAVERING):
            continue
        if die.pips == 1 and patch.contrast < full * (MIRRORED if in_a_box else SHADED):
            left.append(Doubt(die.place))
        else:
            sure.append(die)
    return sure, left


def brightest(dice: dict[Die, Patch]) -> float:
    return max((patch.brightness for patch in dice.values()), default=WELL_LIT)


def _is_board(picture: Pixels, doubt: Doubt, lit: float) -> bool:
    no_face = doubt.of("nothing") + doubt.of("numerals")  # a lens with its rim is also a letter O
    like_the_board = no_face + doubt.of(1)
    if like_the_board < MAY_BE:
        return False
    # Past that, only the finder's insistence made it a doubt, and it may be a dim die on its edge.
    judge_wavers = WAVERING < no_face < DISMISSAL[1] and like_the_board > LITTLE_ELSE
    return Patch(picture, doubt.place).is_a_reflection(lit, judge_wavers)
