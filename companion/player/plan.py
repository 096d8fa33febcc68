"""The shape of a strategy for one round, and the solved one."""

from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import product

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.game.rules import Rules, value_of

NOTHING = 0  # to beat
TABLE = "equilibrium.json"
CHANCE = {
    roll: ways / 36 for roll, ways in Counter(value_of((a, b)) for a, b in product(range(1, 7), repeat=2)).items()
}

Mix = dict[int, float]  # bid -> probability


class Turn(Struct, frozen=True, omit_defaults=True):
    """Both sides' play once a roller has a given value to beat."""

    value: float  # to the roller, where losing a life is -1 and the only opponent's losing one is 1
    bids: dict[int, Mix]  # by roll
    lifts: Mix  # how often each of those bids is lifted
    passes: tuple[int, ...] = ()  # the bids that are better handed on than rolled against


Plan = dict[int, Turn]  # by the value to beat


@cache
def equilibrium() -> Plan:
    """Written by `python -m tools.solve`."""
    return msgspec.json.decode(files(__package__).joinpath(TABLE).read_bytes(), type=Plan)


def is_solved(rules: Rules, players: int) -> bool:
    """Whether a round is that of two-player `mia`, where winning it is all that counts."""
    same_round = replace(
        Rules(),
        lives=rules.lives,
        stake=rules.stake,
        ends=rules.ends,
        doubles=rules.doubles,
        recap=rules.recap,
        concede=rules.concede,  # it costs what a failed lift does, so it never pays
        opener="winner" if rules.opener == "winner" else "loser",
        false_21="whole-drink" if rules.false_21 == "whole-drink" else 1,
    )
    return players == 2 and rules == same_round
