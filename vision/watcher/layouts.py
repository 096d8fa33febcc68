"""Whether dice lie as they did before. Distances are in die sizes, so that no rule depends on the camera."""

import cmath
import math
from collections.abc import Sequence

from vision.reading import Face

EXACT = 0.25  # die sizes
EXACT_TURN = 4  # degrees
NUDGE = 0.4  # die sizes
PLAY = 0.25  # die sizes by which the gap between two dice may change in a cup that is carried with care
PLAY_TURN = 15  # degrees by which a die may turn against the pair, likewise
UNREAD = 0  # in place of the pips, for something that may be a die


def distance(old: Face, new: Face) -> float:
    return abs(_place(new) - _place(old)) / old.size


def is_at(old: Face, new: Face) -> bool:
    """The same face in the same place, at any angle. The place of an unread die was a guess."""
    if old.pips == UNREAD:
        return distance(old, new) <= 2 * NUDGE
    return old.pips == new.pips and distance(old, new) <= NUDGE


def is_unmoved(old: Face, new: Face) -> bool:
    """So exactly alike that a die which was thrown would hardly ever land so."""
    return old.pips == new.pips and distance(old, new) <= EXACT and _turn(new.angle - old.angle) <= EXACT_TURN


def same_layout(old: Sequence[Face], new: Sequence[Face]) -> bool:
    """Two dice lie to each other as they did, wherever the cup now stands and however it is twisted."""
    return len(old) == len(new) == 2 and (_same_pair(old, new) or _same_pair(old, new[::-1]))


def mean_size(faces: Sequence[Face]) -> float:
    return sum(face.size for face in faces) / len(faces)


def _same_pair(old: Sequence[Face], new: Sequence[Face]) -> bool:
    before, after = ((_place(pair[1]) - _place(pair[0])) / mean_size(pair) for pair in (old, new))
    twist = math.degrees(cmath.phase(after) - cmath.phase(before))
    return (
        [face.pips for face in old] == [face.pips for face in new]
        and abs(abs(after) - abs(before)) <= PLAY
        and all(_turn(now.angle - then.angle - twist) <= PLAY_TURN for then, now in zip(old, new, strict=True))
    )


def _place(face: Face) -> complex:
    return complex(face.x, face.y)


def _turn(degrees: float) -> float:
    """The least angle that turns a square alike."""
    return abs((degrees + 45) % 90 - 45)
