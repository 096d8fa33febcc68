"""Solves two-player `mia` with HiGHS, and writes the Pi's table.

python -m tools.solve

Dice that were believed never matter again, so a round falls apart into one small game per value to beat: the roller
picks a bid for each roll, the other player how often to lift each bid. These are solved from the top down.
"""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import linprog

from companion.game.rules import MIA, MOST_LIVES, RANKING
from companion.player import plan
from companion.player.plan import CHANCE, NOTHING, Plan, Turn

PATH = Path(plan.__file__).with_name(plan.TABLE)
ODDS = np.array([CHANCE[roll] for roll in RANKING])
SUSPICION = np.cumsum(ODDS)  # of each bid, to someone who lifts it the more, the bigger it sounds
SLACK = 1e-10
DIGITS = 6


def solve_round() -> Plan:
    wins = {MIA: 0.0}  # the roller's chance, by the value to beat; believing a 21 is as good as losing
    turns = {}
    for lowest in reversed(range(len(RANKING))):
        to_beat, bids = (NOTHING, *RANKING)[lowest], RANKING[lowest:]
        holds = (np.arange(len(RANKING))[:, None] >= np.arange(lowest, len(RANKING))).astype(float)
        believed = np.array([1 - wins[bid] for bid in bids])
        wins[to_beat], mixes = _solve_roller(holds, believed, SUSPICION[lowest:])
        lifts = _solve_lifter(holds, believed, wins[to_beat])
        turns[to_beat] = Turn(
            round(2 * wins[to_beat] - 1, DIGITS),
            {
                roll: {bid: p for bid, p in _rounded(bids, mix).items() if p}
                for roll, mix in zip(RANKING, mixes, strict=True)
            },
            _rounded(bids, lifts),
        )
    return dict(reversed(turns.items()))


def _solve_roller(holds, believed, suspicion):
    """The chance that the roller can make sure of, and a mix of bids for each roll that does.

    The unknowns are those mixes, then what each bid wins against the better of its two answers. Of the many perfect
    mixes this is the best against a lifter who goes by `suspicion`.
    """
    rolls, bids = holds.shape
    by_bid = np.kron(ODDS, np.eye(bids))
    answers = np.block([[-by_bid * holds.ravel(), np.eye(bids)], [-by_bid * np.tile(believed, rolls), np.eye(bids)]])
    whole = {"A_eq": np.hstack([np.kron(np.eye(rolls), np.ones(bids)), np.zeros((rolls, bids))]), "b_eq": [1] * rolls}
    loss = np.r_[np.zeros(rolls * bids), -np.ones(bids)]
    value = -_minimise(loss, answers, np.zeros(2 * bids), **whole).fun

    naive = ODDS[:, None] * (suspicion * holds + (1 - suspicion) * believed)
    limits = np.r_[np.zeros(2 * bids), SLACK - value]
    best = _minimise(np.r_[-naive.ravel(), np.zeros(bids)], np.vstack([answers, loss]), limits, **whole)
    mixes = best.x[:-bids].reshape(rolls, bids)
    lies = (mixes * holds).sum(axis=1) < 10**-DIGITS
    if lies.any():  # rolls that always bluff are interchangeable, so let them bluff alike
        mixes[lies] = np.average(mixes[lies], axis=0, weights=ODDS[lies])
    return float(value), mixes


def _solve_lifter(holds, believed, value):
    """How often to lift each bid, to hold the roller to that value.

    The unknowns are those rates, then what each roll wins with its best bid. Of the many perfect rates these are the
    best against someone who is honest if possible, and otherwise raises as little as possible.
    """
    rolls, bids = holds.shape
    swing = holds - believed
    each_bid = np.hstack([np.tile(np.eye(bids), (rolls, 1)) * swing.reshape(-1, 1), -np.repeat(np.eye(rolls), bids, 0)])
    naive = np.eye(bids)[np.maximum(holds.sum(axis=1).astype(int) - 1, 0)]
    gain = np.r_[ODDS @ (naive * swing), np.zeros(rolls)]
    limits = np.r_[-np.tile(believed, rolls), value + SLACK]
    rates = _minimise(gain, np.vstack([each_bid, np.r_[np.zeros(bids), ODDS]]), limits).x[:bids]
    return np.r_[rates[:-1], 1]  # a 21 has to be lifted


def _minimise(cost, rows, limits, **equal):
    result = linprog(cost, rows, limits, bounds=(0, 1), method="highs", **equal)
    if not result.success:
        raise RuntimeError(result.message)
    return result


def _rounded(bids, chances):
    return {bid: abs(round(float(chance), DIGITS)) for bid, chance in zip(bids, chances, strict=True)}


def solve_match(opener_wins: float, loser_opens: bool = True) -> dict[tuple[int, int], float]:
    """The opener's chance of the match, by the opener's lives and the other's.

    A round has only two ends. So long as winning it is the better one, lives merely rescale its payoffs and one table
    serves them all; this fails if that is ever untrue.
    """

    @cache
    def chance(mine: int, theirs: int) -> float:
        if not (mine and theirs):
            return float(mine > 0)
        won = 1 - chance(theirs - 1, mine) if loser_opens else chance(mine, theirs - 1)
        lost = chance(mine - 1, theirs) if loser_opens else 1 - chance(theirs, mine - 1)
        if won <= lost:
            raise RuntimeError(f"With {mine} lives against {theirs}, winning the round doesn't pay.")
        return opener_wins * won + (1 - opener_wins) * lost

    lives = range(1, MOST_LIVES + 1)
    return {(mine, theirs): chance(mine, theirs) for mine in lives for theirs in lives}


def main() -> None:
    turns = solve_round()
    opener_wins = (1 + turns[NOTHING].value) / 2
    match = solve_match(opener_wins)
    lines = [f'"{to_beat}":{msgspec.json.encode(turn).decode()}' for to_beat, turn in turns.items()]
    PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    print(f"The opener wins {opener_wins:.3%} of rounds, and {match[6, 6]:.3%} of matches at six lives.")
    print(f"Wrote {PATH.stat().st_size:,} bytes to {PATH}")


if __name__ == "__main__":
    main()
