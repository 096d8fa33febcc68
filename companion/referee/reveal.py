"""With `reveal`, a verdict also shows the rolls that were believed."""

from companion.game.rules import value_of
from companion.referee.public import Revealed
from companion.referee.timeline import Roll, Timeline


def rolls(timeline: Timeline) -> list[Roll]:
    """The last roll of each turn before the one that the standing verdict is about."""
    since, verdict = timeline.judged
    if verdict is None or not timeline.start.rules.reveal:
        return []
    own = (roll for roll in timeline.rolls if roll.index < since and roll.before.round.number == verdict.round)
    return [roll for roll in own if roll.is_hidden and roll is roll.turn[-1]][:-1]


def revealed(timeline: Timeline, roll: Roll, name: str) -> Revealed:
    bid, dice = timeline.move_at(roll.ended_by), roll.landing.dice
    return Revealed(name, value_of(dice) if dice else None, bid.value if bid else None)


def boldest(timeline: Timeline, shown: tuple[Revealed, ...]) -> int | None:
    """The index of the known bluff that was furthest above its dice."""
    rules = timeline.start.rules
    gaps = {
        index: rules.rank(one.bid) - rules.rank(one.roll)
        for index, one in enumerate(shown)
        if one.bid and one.roll and rules.is_bluff(one.bid, one.roll)
    }
    return max(gaps, key=gaps.__getitem__, default=None)
