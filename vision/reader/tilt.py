"""Whether a die is cocked. Dice that lie flat all lean towards one vanishing point, from wherever they are seen."""

import cmath
import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from vision.reader.networks import Pose

NEAREST_LENS = 4  # the fewest die sides from the lens to the dice
MOST_TILT_IN_A_BOX, MOST_TILT_ELSEWHERE = 0.28, 0.34  # radians, roughly; seen at a slant, flat dice differ more
UPRIGHT = math.radians(15)  # from the picture's own edges
PLAIN_TOP = 0.2  # die sides: the height of a second face above the first, from which its pips begin to show


def may_be_sides(dice: Sequence[Pose], height: int, width: int) -> bool:
    """Whether these may be the near sides of dice seen from low in front: each stands upright, with a face above it.

    A camera that faces the table squarely sees the same below the picture's middle, so that much is taken off.
    """
    return len(dice) > 1 and all(
        abs(cmath.phase(die.edge**4)) < 4 * UPRIGHT
        and -die.lean.imag - max(die.at.imag - height / 2, 0) / max(height, width) > PLAIN_TOP
        for die in dice
    )


def relative_tilt(dice: Sequence[Pose], axis: complex | None) -> float:
    """The greatest tilt, as a share of the most that passes for flat.

    Holds each die against the others, and against a flat one at the vanishing point `axis`, if that is known.
    """
    flat = [replace(dice[0], at=axis, lean=0, stretch=0)] if dice and axis else []
    most = MOST_TILT_IN_A_BOX if axis else MOST_TILT_ELSEWHERE
    return max((_tilt(*pair) for pair in itertools.combinations([*dice, *flat], 2)), default=0) / most


def _tilt(one: Pose, other: Pose) -> float:
    """The angle between two faces.

    Perspective makes their leans differ only along the line between them, and by no more than the nearest lens would.
    What is left over is tilt, and so is a difference in foreshortening.
    """
    apart, difference = (one.at - other.at) / one.size, other.lean - one.lean
    perspective = min(max((difference / apart).real, 0), 1 / NEAREST_LENS) if apart else 0
    return abs(difference - perspective * apart) + abs(one.stretch - other.stretch) / 2
