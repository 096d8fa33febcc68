"""Are these dice fair? Which rolls are an unbiased sample, and what their counts show."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from companion.archive.played import Played
from companion.game.state import Throw

Faces = tuple[int, ...]  # how often 1 to 6 lay on top
Fairness = Literal["too-few", "fair", "doubtful", "loaded"]

NO_FACES: Faces = (0,) * 6
FEWEST_TO_DOUBT = 30  # rolls; with fewer, the chi-square distribution is a poor guide this far into its tail
FEWEST_TO_TRUST = 100  # rolls; by then a face that comes twice as often as it should is nearly sure to show
DOUBTFUL = 15.086  # chi-square with 5 degrees of freedom: fair dice exceed this once in 100
LOADED = 25.745  # and this once in 10,000


class DiceStatistics(Struct, frozen=True):
    """The counts of each face, and the verdict on them."""

    faces: Faces
    rolls: int
    verdict: Fairness


def judge(faces: Faces) -> DiceStatistics:
    rolls, expected = sum(faces) // 2, sum(faces) / 6
    uneven = sum((count - expected) ** 2 / expected for count in faces) if rolls >= FEWEST_TO_DOUBT else 0
    if uneven > LOADED:
        return DiceStatistics(faces, rolls, "loaded")
    if uneven > DOUBTFUL:
        return DiceStatistics(faces, rolls, "doubtful")
    return DiceStatistics(faces, rolls, "fair" if rolls >= FEWEST_TO_TRUST else "too-few")


def count_faces(played: Played, landings: set[int]) -> Faces:
    """Of each turn's first landing. Players choose what to lift and to roll again, but not that."""
    if not (played.finish and (played.rules.recap or played.rules.open)):
        return NO_FACES
    counts = Counter[int]()
    for number, lines in played.lines.items():
        throws = [line for line in lines if isinstance(line, Throw) and line.roll in landings]
        firsts, before = [throw for throw in throws if throw.first], played.verdict(number - 1)
        # A round that opens with the dice of the verdict before, and one roll too many, began with a jostle.
        if played.rules.rolls == 1 and throws[1:] and not throws[1].first and before and throws[0].dice == before.dice:
            firsts[:1] = throws[1:2] if before.dice else []
        counts.update(face for throw in firsts for face in played.shown.get(throw.roll, throw.dice) or ())
    return tuple(counts[face] for face in range(1, 7))
