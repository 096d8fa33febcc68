"""Weighs the model's guesses at an utterance: a value, unsure, or no bid."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from hearing.lexicon import MUDDLE, VALUES, Lexicon

SURE = 0.65  # the share of the whole guesses that a value needs
LEAD = 4  # times as likely as any other number
CLEAR = 0.01  # its weighted probability. A mumble has no good guess, and one of the bad ones is still the best.
LIKE_A_BID = 0.3  # the share that all values together need for "unsure"


def judge(guesses: Iterable[tuple[str, float, bool]], lexicon: Lexicon) -> int | Literal["unsure"] | None:
    """Each guess is a text, its probability, and whether it is whole.

    One that was given up can speak against a value, but not for it: "Mia ha" may go on as "may I have".
    """
    chances: defaultdict[int | None, float] = defaultdict(float)
    rivals: defaultdict[int, float] = defaultdict(float)
    for text, chance, whole in guesses:
        number, weighted = lexicon.number_in(text), chance * lexicon.weight(text, whole)
        if whole:
            chances[number] += weighted
        if number is not None and (whole or number > 9):
            rivals[number] += weighted
    total, value = sum(chances.values()), max(VALUES, key=lambda value: chances[value])
    rival = max((chance for number, chance in rivals.items() if number != value), default=0)
    if chances[value] > max(SURE * total, LEAD * rival, CLEAR):
        return value
    like_a_bid = sum(chances[number] for number in (*VALUES, MUDDLE))
    return "unsure" if like_a_bid > LIKE_A_BID * total else None
