"""A plan for any table: bluff just as often as leaves a lift no gain, and lift just as often as leaves a bluff none.

Good rolls are bid as they are. Each such bid gives cover to some bluffs, and poor rolls take that cover from the best
bid down. A penalty counts -1 to who pays it and is shared out as a gain to the rest; lives are not looked at.
"""

from typing import NamedTuple

from companion.game.rules import MIA, Rules
from companion.player.plan import CHANCE, NOTHING, Mix, Plan, Turn

SWEEPS = 12  # where bids can go round in a circle, turns depend on each other and are averaged until they settle


class Stakes(NamedTuple):
    """What one bid puts at stake."""

    believed: float  # the bidder's prospects if it isn't lifted
    caught: float  # what the bidder pays if it is lifted and false
    proved: float  # what the lifter pays if it holds
    doubt: float  # the share of bluffs at which a lift begins to pay


def estimate(rules: Rules, players: int) -> Plan:
    share = 1 / (players - 1)
    holders = {to_beat: _holders(rules, to_beat) for to_beat in (*reversed(rules.ranking), NOTHING)}
    values = dict.fromkeys(holders, 0.0)
    stakes = {bid: _stakes(rules, share, values, bid) for bid in rules.ranking}
    plan = {}
    for sweep in range(SWEEPS if rules.equal_bids or rules.specials else 1):
        for to_beat, holding in holders.items():
            plan[to_beat] = turn = _turn(rules, share, holding, stakes)
            values[to_beat] += (turn.value - values[to_beat]) / (1 + sweep / 2)
            if to_beat:
                stakes[to_beat] = _stakes(rules, share, values, to_beat)
    return plan


def _holders(rules: Rules, to_beat: int) -> dict[int, list[int]]:
    """For each bid that costs nothing to make, the rolls under which it holds."""
    previous = to_beat or None
    bids = [bid for bid in rules.ranking if not rules.owns_up(bid, previous)]
    return {bid: [roll for roll in rules.ranking if rules.bid_holds(bid, roll, previous)] for bid in bids}


def _stakes(rules: Rules, share: float, values: dict[int, float], bid: int) -> Stakes:
    caught = rules.false_21 if bid == MIA and rules.false_21 != "whole-drink" else 1
    proved = rules.true_21 if bid == MIA else 1
    roller = values[NOTHING if rules.leaves_nothing(bid) else bid] if rules.legal_bids(bid) else -proved
    if bid == MIA and (rules.concede or rules.pass_ in ("on-21", "same-bid")):
        roller = max(roller, -1)
    if rules.lifter == "previous" and share < 1:  # the lifter won't have to beat the bid, so a lift is a plain bet
        doubt = proved / (caught + proved)
    else:
        doubt = (roller + proved) / (caught * share + proved)
    return Stakes(-roller * share, caught, proved, min(max(doubt, 0), 0.99))


def _turn(rules: Rules, share: float, holders: dict[int, list[int]], stakes: dict[int, Stakes]) -> Turn:
    if not holders:  # only owning up is left, if anything
        return Turn(-1, {roll: {roll: 1} for roll in rules.ranking}, {})
    worst_first = sorted(holders, key=lambda bid: stakes[bid].believed)
    honest = {roll: bid for bid in worst_first for roll in holders[bid]}  # the best bid that holds
    truth = {bid: 0.0 for bid in worst_first if bid in honest.values()}
    for roll, bid in honest.items():
        truth[bid] += CHANCE[roll]

    floor, poor, cover = _take_cover(truth, stakes)
    spare = poor - sum(cover.values())  # bluffs left for the floor; under 0, its own rolls bluff to fill the cover
    exposed = spare > _cover(truth[floor], stakes[floor]) + 1e-9  # too many to hide, so every bid is lifted
    bluff_value = -stakes[floor].caught if exposed else stakes[floor].believed
    lifts = {bid: _lift_rate(stakes[bid], bluff_value) for bid in holders}
    bluffs = {**cover, floor: 0.0}
    cheapest = next((bid for bid in truth if exposed and not rules.leaves_nothing(bid)), floor)
    bluffs[cheapest] += max(spare, 0)  # not on a reverse or a social, which people doubt first
    bluff = _scaled(bluffs) or {floor: 1}

    def play(roll: int) -> tuple[Mix, float]:
        if roll not in honest:
            owns_up = rules.own_up and bluff_value < -1 and roll not in holders
            return ({roll: 1}, -1) if owns_up else (bluff, bluff_value)
        bid = honest[roll]
        value = lifts[bid] * stakes[bid].proved * share + (1 - lifts[bid]) * stakes[bid].believed
        # With more players a bluff by choice risks a whole penalty for a share of one, and loses to keen lifters.
        if bid in cover or share < 1:
            return {bid: 1}, value
        if bid != floor:
            return bluff, bluff_value
        promoted = max(-spare, 0) / truth[floor]
        return _scaled({**{higher: promoted * part for higher, part in bluff.items()}, floor: 1 - promoted}), value

    plays = {roll: play(roll) for roll in rules.ranking}
    return Turn(
        sum(CHANCE[roll] * value for roll, (_, value) in plays.items()),
        {roll: mix for roll, (mix, _) in plays.items()},
        lifts,
        tuple(bid for bid, lies in bluffs.items() if _pass_pays(stakes[bid], lies / (lies + truth[bid]), share)),
    )


def _take_cover(truth: Mix, stakes: dict[int, Stakes]) -> tuple[int, float, Mix]:
    """The worst bid worth making, the chance of a roll too poor for it, and the bluffs that each better bid covers."""
    poor = 1.0
    cover: Mix = {}
    for floor in reversed(truth):
        poor -= truth[floor]
        cover[floor] = _cover(truth[floor], stakes[floor])
        if sum(cover.values()) >= poor:
            break
    del cover[floor]
    return floor, poor, cover


def _cover(truth: float, stakes: Stakes) -> float:
    return truth * stakes.doubt / (1 - stakes.doubt)


def _lift_rate(stakes: Stakes, bluff_value: float) -> float:
    """Just often enough that a bluff with this bid is worth no more than any other."""
    gain = stakes.believed - bluff_value
    return gain / max(stakes.believed + stakes.caught, gain) if gain > 0 else 0


def _pass_pays(stakes: Stakes, doubt: float, share: float) -> bool:
    """Even if the next player knew the dice."""
    passed = (1 - doubt) * min(stakes.believed, stakes.proved * share) - doubt * stakes.caught
    return passed > -stakes.believed / share


def _scaled(weights: Mix) -> Mix:
    total = sum(weights.values())
    return {bid: weight / total for bid, weight in weights.items() if weight > 1e-12}
