"""The most that anyone can win against the Pi in two-player `mia`, by backward induction over the whole match.

It shares no code with the solver and reads no table: it sets each position up with the referee, and asks the player
how likely each of its moves is there.
"""

from collections import defaultdict
from functools import cache
from itertools import product

from msgspec.structs import replace

from companion.game.rules import RANKING, value_of
from companion.player.policy import choices
from companion.referee import commands as do
from companion.referee.timeline import Timeline
from tests.support.matches import after, begin, public

ROLLS = [value_of(dice) for dice in product(range(1, 7), repeat=2)]
PI, RIVAL = "Pi", "Rival"


def holds(bid, roll):
    return RANKING.index(roll) >= RANKING.index(bid)


def above(bid):
    return RANKING if bid is None else RANKING[RANKING.index(bid) + 1 :]


def best_response(level):
    """A function of (the rival's lives, the Pi's, whether the rival opens): the rival's chance of the match."""

    @cache
    def match(rival_lives, pi_lives, rival_opens):
        if not (rival_lives and pi_lives):
            return float(rival_lives > 0)
        return both_openings(rival_lives, pi_lives)[rival_opens]

    @cache
    def both_openings(rival_lives, pi_lives):
        won, lost = match(rival_lives, pi_lives - 1, False), match(rival_lives - 1, pi_lives, True)
        start = begin((RIVAL, do.Entrant(PI, level)))
        hurt = [do.Lives(name, lives) for name, lives in ((RIVAL, rival_lives), (PI, pi_lives)) if lives < 6]
        return _round(after(start, *hurt), won, lost)

    return match


def _round(start, won, lost):
    """The rival's chance of the match if the Pi opens this round, and if the rival does."""

    def rolled(name, to_beat):
        opener, timeline = int((name == PI) != bool(to_beat)), start.state.timeline
        opening = Timeline(timeline.game.with_round(opener=opener, turn=opener))
        row = replace(start, state=replace(start.state, timeline=opening))
        if to_beat:
            row = after(row, do.Roll(), do.Bid(to_beat))
        return after(row, do.Roll())

    @cache
    def pi_rolls(to_beat):
        view = public(rolled(PI, to_beat))
        true, false = defaultdict(float), defaultdict(float)
        for roll in RANKING:
            for move, chance in choices(view, roll).items():
                (true if holds(move.value, roll) else false)[move.value] += chance * ROLLS.count(roll) / len(ROLLS)
        total = 0
        for bid in above(to_beat):
            lift = true[bid] * lost + false[bid] * won
            total += max(lift, (true[bid] + false[bid]) * rival_rolls(bid)) if above(bid) else lift
        return total

    @cache
    def rival_rolls(to_beat):
        game = rolled(RIVAL, to_beat)
        answers = {bid: choices(public(after(game, do.Bid(bid))), None) for bid in above(to_beat)}

        def worth(bid, roll):
            lifted = won if holds(bid, roll) else lost
            return sum(p * (lifted if move == do.Lift() else pi_rolls(bid)) for move, p in answers[bid].items())

        return sum(max(worth(bid, roll) for bid in answers) for roll in ROLLS) / len(ROLLS)

    return pi_rolls(None), rival_rolls(None)
