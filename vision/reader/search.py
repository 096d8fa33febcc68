"""Goes through the places where dice may lie, and sorts them into sure dice, doubts and nothing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from vision.reader.networks import TYPICAL_SIZE, VERDICTS, Floats, Pixels, Place, Pose, cut, find, gauge, judge
from vision.reader.pips import MARGIN, margin

USUAL, COARSE, CLOSER, FINE = 128, 48, 224, 384  # pixels: the longer sides of the copies that the finder searches
SIDES = USUAL, 160, CLOSER, FINE  # the same, to choose from for dice of a known size
WELL_SEEN = 12.2  # pixels across a die on such a copy
# Shares of the picture's longer side. Beside a tiny die the closer search could miss one; beside the others, the usual.
TINY, SMALL, LARGE = 1 / 18, 1 / 10.5, 1 / 5
MOST_PLACES, MOST_FAINT = 40, 10  # in one picture; a patterned cloth has faint ones without end
MOST_TRIES = 2  # at one die

# The finder's probabilities.
WORTH_A_LOOK = 0.08  # so low, since a die that is overlooked could leave a false pair
FAINT = 0.3
LIKELY = 0.5
DISTINCT = 0.95
INSISTENT = 0.98  # the judge can't overrule it: a die on its edge shows two faces, and may be taken for neither

# The judge's probabilities.
DISMISSAL = 0.4, 0.9  # of "nothing", to overrule a finder that is unsure, and one that is sure
PLAIN = 0.9  # needs no further look, if the pips show clearly
SURE = 0.8  # the mean of four looks
FAIRLY_SURE = 0.65  # will do if the pips show clearly, and are too many to be a part of something else
HOPELESS = 0.1  # is worth no further look
CLEAR_MARGIN = 0.7  # from which pips show clearly

CENTRED = 0.25  # die sides between the finder's place and the judge's, up to which one look will do
SIZE_RATIO, SIZE_RATIO_IF_UNSURE = 2.2, 1.6  # the most by which a further die differs in size from a known one
LARGER = 1.6  # times the size of a part of a face, the least that the whole has
APART = 0.7  # die sides between two centres; less, and it is the same die
SIDE_FACE = 0.62  # die sides from the middle of a die, within which its own sides appear
SAME_PLACE = 0.3  # die sides between two of the finder's places, and the logarithm of their sizes' ratio
SIGNS_OF_A_DIE = (1, 2, 3, 4, 5, 6, "numerals", "glare")  # the verdicts that count where the finder sees little
IS_A_SIGN = np.array([verdict in SIGNS_OF_A_DIE for verdict in VERDICTS[1:]])
FACES = slice(1, 7)  # of VERDICTS
NOTHING, COCKED = VERDICTS.index("nothing"), VERDICTS.index("cocked")


@dataclass(frozen=True)
class Die:
    """A die whose face is sure."""

    place: Pose
    pips: int
    nothing: float  # the judge's probability that no die lies there after all


@dataclass(frozen=True)
class Doubt:
    """A place that may hold a die but can't be read, and the judge's probability of each of VERDICTS there."""

    place: Place
    probabilities: tuple[float, ...] = (0,) * len(VERDICTS)

    def of(self, verdict: str | int) -> float:
        return self.probabilities[VERDICTS.index(verdict)]


def search(picture: Pixels, size: float | None = None) -> tuple[list[Die], list[Doubt]]:
    dice: list[Die] = []
    doubts: list[Doubt] = []
    tried: list[tuple[float, Place]] = []
    weakest = 1.0  # the finder's lowest probability for any of the dice
    for found, place in _places_of_size(picture, size, dice) if size else _places(picture, dice, doubts):
        if not _has_room(place, dice, SIZE_RATIO if found > LIKELY else SIZE_RATIO_IF_UNSURE):
            continue
        # A die too large for one copy is faint there, and gets a second hearing if another shows it well.
        if any(_is_same(place, old) and not (before < FAINT and found > DISTINCT) for before, old in tried):
            continue
        if sum(overlap(place, doubt.place) for doubt in doubts) >= MOST_TRIES:
            continue
        if len(tried) >= (MOST_FAINT if found < FAINT else MOST_PLACES):
            if found > LIKELY:
                doubts.append(Doubt(place))
            continue
        tried.append((found, place))
        match _examine(picture, place, found):
            case Die() as die if _has_room(die.place, dice, SIZE_RATIO) and not _is_disputed(die, doubts):
                dice.append(die)
                weakest = min(weakest, found)
            case Doubt() as doubt:
                doubts.append(doubt)
    match None if size else _die_with_these_for_pips(picture, dice, weakest):
        case Die() as larger if larger.pips >= len(dice):
            dice = [larger]
        case Doubt() as doubt if 1 - doubt.of("nothing") > PLAIN:
            return [], [doubt]
    return dice, [doubt for doubt in doubts if _could_be_another_die(doubt.place, dice, picture)]


def _places(picture: Pixels, dice: list[Die], doubts: list[Doubt]) -> Iterator[tuple[float, Place]]:
    """Goes on to larger dice and to smaller ones, unless two found meanwhile are of the usual size."""

    def sizes() -> list[float]:
        unread = [doubt.place.size / max(picture.shape) for doubt in doubts if 1 - doubt.of("nothing") > PLAIN]
        return [die.place.size / max(picture.shape) for die in dice] + [size for size in unread if size <= LARGE]

    yield from find(picture, USUAL, WORTH_A_LOOK)
    if max(sizes(), default=1) > LARGE:
        yield from find(picture, COARSE, WORTH_A_LOOK)
    if min(sizes(), default=0) < TINY:
        yield from find(picture, FINE, FAINT / 2)
    elif min(sizes()) < SMALL or len(sizes()) == 1:
        yield from find(picture, CLOSER, FAINT / 2)


def _places_of_size(picture: Pixels, size: float, dice: list[Die]) -> Iterator[tuple[float, Place]]:
    """From the copy that suits dice of this size, and from a closer one if that shows only one of them."""
    sides = [side for side in SIDES if side * size >= WELL_SEEN * max(picture.shape)] or [FINE]
    for side in sides[:2]:
        for found, place in find(picture, side, WORTH_A_LOOK):
            ratio = SIZE_RATIO if found > LIKELY else SIZE_RATIO_IF_UNSURE
            if 1 / ratio < place.size / size < ratio:
                yield found, place
        if len(dice) != 1:
            return


def _die_with_these_for_pips(picture: Pixels, dice: list[Die], weakest: float) -> Die | Doubt | None:
    """Close up, a glinting pip or a corner of a face looks like a small die that shows one. The likelier story wins."""
    if not dice or any(die.pips > 1 for die in dice):
        return None
    for found, place in find(picture, COARSE, LIKELY)[:1]:
        holds_all = all(abs(die.place.at - place.at) < place.size / 2 for die in dice)
        is_much_larger = place.size > LARGER * dice[0].place.size
        if holds_all and is_much_larger and found > weakest:
            return _examine(picture, place, found)
    return None


def _has_room(place: Place, dice: list[Die], ratio: float) -> bool:
    """Whether it could be a further die: clear of the others, and within `ratio` of the size of one of them."""
    if any(overlap(place, die.place) for die in dice):
        return False
    return not dice or any(1 / ratio < place.size / die.place.size < ratio for die in dice)


def _could_be_another_die(place: Place, dice: list[Die], picture: Pixels) -> bool:
    is_in_the_picture = 0 <= place.at.real < picture.shape[1] and 0 <= place.at.imag < picture.shape[0]
    bodies = ((die.place.at + die.place.lean * die.place.size / 2, die.place.size) for die in dice)
    is_a_side_face = any(abs(place.at - middle) < SIDE_FACE * size for middle, size in bodies)
    return is_in_the_picture and not is_a_side_face and _has_room(place, dice, SIZE_RATIO_IF_UNSURE)


def overlap(one: Place, other: Place) -> bool:
    return abs(one.at - other.at) < APART * (one.size + other.size) / 2


def _is_same(one: Place, other: Place) -> bool:
    return abs(one.at - other.at) < SAME_PLACE * other.size and abs(math.log(one.size / other.size)) < SAME_PLACE


def _is_disputed(die: Die, doubts: list[Doubt]) -> bool:
    """Whether the judge saw another face there, or a larger die. A part of a face can pass for a one or a two."""
    others = [verdict for verdict in (1, 2, 3, 4, 5, 6, "numerals") if verdict != die.pips]
    here = [doubt for doubt in doubts if overlap(doubt.place, die.place)]
    larger = [doubt for doubt in here if doubt.place.size > LARGER * die.place.size]
    is_another_face = any(doubt.of(verdict) > SURE for doubt in here for verdict in others)
    return is_another_face or any(1 - doubt.of("nothing") > PLAIN for doubt in larger)


def _examine(picture: Pixels, place: Place, found: float) -> Die | Doubt | None:
    """Takes one look, which settles most places; if need be a squared-up one; and then one from each side."""
    dismissal = 1 if found > INSISTENT else DISMISSAL[0] + found * (DISMISSAL[1] - DISMISSAL[0])
    for _ in range(2):
        probabilities, better = judge(picture, place)
        if probabilities[NOTHING] > (1 + dismissal) / 2:
            return None
        if found < FAINT and probabilities[1:][IS_A_SIGN].sum() < HOPELESS:
            return None
        is_plain = probabilities.max() > PLAIN and abs(better.at - place.at) < CENTRED * place.size
        place = better
        if is_plain and found >= FAINT and (die := _borne_out(picture, place, probabilities, CLEAR_MARGIN)):
            return die
    if probabilities[FACES].max() < HOPELESS:  # a trouble, which no further look will mend
        return _decide(picture, place, probabilities, found, dismissal)
    looks = []
    for _ in range(4):
        probabilities, place = judge(picture, replace(place, edge=1j * place.edge))
        looks.append(probabilities)
    return _decide(picture, place, np.mean(looks, axis=0), found, dismissal)


def _decide(picture: Pixels, place: Place, probabilities: Floats, found: float, dismissal: float) -> Die | Doubt | None:
    best = 1 + int(probabilities[1:].argmax())
    verdict, doubt = VERDICTS[best], Doubt(place, tuple(probabilities.tolist()))
    if probabilities[NOTHING] > dismissal:
        return None
    if found < FAINT and (verdict not in SIGNS_OF_A_DIE or probabilities[best] <= LIKELY):
        return None
    # A crumb or two look the same, so both networks must agree.
    if found < FAINT and verdict in (1, 2) and _found_close_up(picture, place) < LIKELY:
        return doubt
    certainty = probabilities[best] / (1 - min(probabilities[COCKED], LIKELY))  # the gauge measures tilt better
    if certainty < (PLAIN if found < FAINT else SURE if verdict in (1, 2) else FAIRLY_SURE):
        return doubt
    return _borne_out(picture, place, probabilities, MARGIN if certainty >= SURE else CLEAR_MARGIN) or doubt


def _found_close_up(picture: Pixels, place: Place) -> float:
    """The finder's probability, with the place at the size that suits it best. A dark die with few pips needs that."""
    step = place.edge * place.size / TYPICAL_SIZE
    middle = Place(complex(COARSE, COARSE) / 2, TYPICAL_SIZE, 1)
    places = find(cut(picture, place.at, step, 1j * step, COARSE), COARSE, FAINT)
    return max((found for found, close in places if _is_same(close, middle)), default=0)


def _borne_out(picture: Pixels, place: Place, probabilities: Floats, least_margin: float) -> Die | None:
    """The die, if the judge names a face and the picture's own pixels agree."""
    pips = VERDICTS[probabilities.argmax()]
    if not isinstance(pips, int):
        return None
    pose = gauge(picture, place)
    return Die(pose, pips, float(probabilities[NOTHING])) if margin(picture, pose, pips) >= least_margin else None
