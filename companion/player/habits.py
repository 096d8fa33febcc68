"""How a beginner plays. Each habit is one that an opponent can notice, and then use."""

from collections import defaultdict

from companion.game.rules import Rules
from companion.player.plan import CHANCE, Mix
from companion.referee.public import View

TIMID = 0.3  # how often a good roll is wasted on the smallest raise
OWNS_UP = 0.5
SMALL_LIES = (0.6, 0.25, 0.15)  # on the lowest bid, and the next two
PANICS = 0.15  # how often a lie is far too big instead
PASSES = 0.2


def bids(rules: Rules, view: View, roll: int) -> Mix:
    """Tells the truth whenever it can, however feeble, and lies as little as it can."""
    raises = [bid for bid in view.bids if bid not in view.own_ups and not rules.leaves_nothing(bid)]
    if not raises:
        return {roll if roll in view.bids else view.bids[0]: 1}
    mix: Mix = defaultdict(float)
    if roll in view.bids and roll not in view.own_ups:
        modest = raises[0] if rules.bid_holds(raises[0], roll, view.to_beat) else roll
        mix[roll] += 1 - TIMID
        mix[modest] += TIMID
        return mix
    lies = 1 - OWNS_UP if roll in view.own_ups else 1
    mix[roll] += 1 - lies
    mix[raises[len(raises) * 2 // 3]] += lies * PANICS
    for step, part in enumerate(SMALL_LIES):
        mix[raises[min(step, len(raises) - 1)]] += lies * (1 - PANICS) * part
    return mix


def lift_rate(rules: Rules, bid: int) -> float:
    """Goes by how big the bid sounds, forgets what the bidder had to beat, and trusts too long."""
    below = sum(CHANCE[roll] for roll in rules.ranking[: rules.rank(bid)])
    return 0.05 + 0.8 * below**3
