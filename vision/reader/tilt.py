"""Whether a die is cocked. Dice that lie flat all lean towards one vanishing point, from wherever they are seen."""

import itertools
from collections.abc import Sequence

from vision.reader.looks import Pose

NEAREST, FARTHEST = 4, 10  # die sides from the lens to the dice: in any picture, and in a box
AGAINST_A_DIE, AGAINST_THE_AXIS = 0.26, 0.33  # radians, roughly; the second allows for a lens a little off centre


def is_cocked(dice: Sequence[Pose], axis: complex | None) -> bool:
    """`axis` is the vanishing point, if it is known. Without it, a die can only be held against the others."""
    for one, other in itertools.combinations(dice, 2):
        if _tilt((other.at - one.at) / one.size, one.lean - other.lean, one.stretch - other.stretch, 0) > AGAINST_A_DIE:
            return True
    return axis is not None and any(
        _tilt((axis - die.at) / die.size, die.lean, die.stretch, 1 / FARTHEST) > AGAINST_THE_AXIS for die in dice
    )


def _tilt(towards: complex, lean: complex, stretch: complex, least: float) -> float:
    """What perspective can't explain. It adds a share of `towards` to the lean, more from nearby, and no stretch."""
    share = min(max((lean / towards).real, least), 1 / NEAREST) if towards else 0
    return abs(lean - share * towards) + abs(stretch) / 2
