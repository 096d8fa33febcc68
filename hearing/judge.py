"""Weighs the model's guesses at an utterance: a value, unsure, or no bid."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from hearing.lexicon import MUDDLE, VALUES, Lexicon

SURE = 0.55  # the share of all the guesses that a value needs
LEAD = 4  # times as likely as any other number
CLEAR = 0.01  # its weighted probability. A mumble has no good guess, and one of the bad ones is still the best.
LIKE_A_BID = 0.3  # the share that all values together need for "unsure"


def judge(guesses: Iterable[tuple[str, float, bool]], lexicon: Lexicon) -> int | Literal["unsure"] | None:
    """Each guess is a text, its probability, and whether it was followed to its end."""
    chances: defaultdict[int | None, float] = defaultdict(float)
    for text, chance, whole in guesses:
        number = lexicon.number_in(text)
        if whole or (number or 0) > 9:  # a text that was given up before it named a number says nothing either way
            chances[number] += chance * lexicon.weight(text, whole)
    total = sum(chances.values())
    value = max(VALUES, key=lambda value: chances[value])
    rival = max(chance for number, chance in chances.items() if number not in (value, None))
    chance = chances[value]
    if chance > SURE * total and chance > LEAD * rival and chance > CLEAR:
        return value
    like_a_bid = sum(chances[number] for number in (*VALUES, MUDDLE))
    return "unsure" if like_a_bid > LIKE_A_BID * total else None
