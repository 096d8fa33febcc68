"""How likely each move is, given the public view and the Pi's own roll."""

from collections import defaultdict
from functools import lru_cache

import msgspec

from companion.game.rules import Rules
from companion.player import habits
from companion.player.heuristic import estimate
from companion.player.plan import CHANCE, NOTHING, Plan, equilibrium, is_solved
from companion.referee import commands as do
from companion.referee.public import View

Choices = dict[do.Command, float]

LAPSES = {1: 1.0, 2: 0.4, 3: 0.0}  # by level, the share of decisions left to a beginner's habits


def must_answer(view: View) -> bool:
    return "lift" in view.pi_moves


def must_bid(view: View) -> bool:
    """With the camera off a bid needs no roll, but it waits for one while anybody could still lift."""
    return "bid" in view.pi_moves and "lift" not in view.actions


def mover(view: View) -> str:
    return str(view.lifter if must_answer(view) else view.turn)


def choices(view: View, roll: int | None) -> Choices:
    players = [player for player in view.players if player.lives != 0 and not player.sitting_out]
    rules, plan = _plan(msgspec.json.encode(view.rules), len(players))
    name = mover(view)
    lapses = next(LAPSES[player.level] for player in players if player.name == name and player.level)
    if must_answer(view):
        return _blend(_planned_answer(rules, plan, view), _habitual_answer(rules, view), lapses)
    if roll is None:
        return {do.Bid(_blind_bid(rules, view)): 1}
    planned, habitual = plan[view.to_beat or NOTHING].bids[roll], habits.bids(rules, view, roll)
    return _blend({do.Bid(b): p for b, p in planned.items()}, {do.Bid(b): p for b, p in habitual.items()}, lapses)


@lru_cache(maxsize=8)
def _plan(switches: bytes, players: int) -> tuple[Rules, Plan]:
    rules = msgspec.json.decode(switches, type=Rules)
    return rules, equilibrium() if is_solved(rules, players) else estimate(rules, players)


def _planned_answer(rules: Rules, plan: Plan, view: View) -> Choices:
    bid, claim, moves = view.bid, view.claim, view.pi_moves
    assert bid and claim
    turn = plan[claim.previous or NOTHING]
    raised_unseen = claim.passed and rules.pass_ == "higher" and not rules.tests_previous(bid)
    rate = 1 if raised_unseen else turn.lifts[bid]
    if "pass" in moves and not view.passes and bid in turn.passes:
        return _lift_or(do.Pass(), rate)
    if "concede" in moves and rules.true_21 > 1:
        return _lift_or(do.Concede(), rate)
    return _lift_or(do.Believe() if "believe" in moves else do.Try() if "try" in moves else do.Lift(), rate)


def _habitual_answer(rules: Rules, view: View) -> Choices:
    assert view.bid
    moves, rate = view.pi_moves, habits.lift_rate(rules, view.bid)
    ways_out: dict[str, do.Command] = {"believe": do.Believe(), "try": do.Try(), "concede": do.Concede()}
    answer = _lift_or(next((move for name, move in ways_out.items() if name in moves), do.Lift()), rate)
    if "pass" in moves:
        return _blend(answer, {do.Pass(next(iter(view.passes), None)): 1}, habits.PASSES)
    return answer


def _blind_bid(rules: Rules, view: View) -> int:
    """The highest bid that is more likely true than not, or else the lowest. All can see that it is blind."""
    free = [bid for bid in view.bids if bid not in view.own_ups]
    for bid in reversed(free):
        if sum(CHANCE[roll] for roll in CHANCE if rules.bid_holds(bid, roll, view.to_beat)) > 0.51:
            return bid
    return view.offer or (free or view.bids)[0]


def _lift_or(other: do.Command, rate: float) -> Choices:
    return _blend({other: 1}, {do.Lift(): 1}, rate)


def _blend(usual: Choices, other: Choices, part: float) -> Choices:
    mixed: Choices = defaultdict(float)
    for weight, side in ((1 - part, usual), (part, other)):
        for move, chance in side.items():
            mixed[move] += weight * chance
    return {move: chance for move, chance in mixed.items() if chance > 0}
