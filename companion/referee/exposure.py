"""A roll that could have been seen never comes back into play.

A reveal, a recap, the live picture, another game or a mended lift can show rolls that nobody lifted. From then on a
round is voided as soon as such a roll could be bid on or lifted. The one exception is the roll that an undone lift
showed, which everyone knows was seen. A bid of the Pi's tells something of its roll, so that can't be used again.
"""

from companion.game.state import Line, Throw, Verdict
from companion.referee import reveal
from companion.referee.mends import lifted_roll, told
from companion.referee.timeline import Timeline


def in_play(timeline: Timeline) -> int:
    """The hidden roll that the next bid or lift would be about, by the seq of its reading; or 0."""
    now = timeline.game.round
    rolled = now.cup or now.claim
    return rolled.roll if rolled and now.phase == "bidding" else 0


def shown(line: Line) -> int:
    """The roll whose dice that line of the log showed to all, or 0."""
    return line.roll if isinstance(line, Verdict) or (isinstance(line, Throw) and line.open) else 0


def on_show(timeline: Timeline) -> list[int]:
    """The rolls that the view shows beside a verdict's own: those revealed, and one whose lift waits for its answer."""
    lying_open = lifted_roll(timeline) if told(timeline).open else None
    return [roll.landing.seen for roll in (*reveal.rolls(timeline), lying_open) if roll]


def shown_by_mending(before: Timeline, after: Timeline) -> int:
    """A lift that is turned on another roll has shown both, or else they are the same dice. This is the later."""
    one, other = (roll.landing.seen if (roll := lifted_roll(timeline)) else 0 for timeline in (before, after))
    return max(one, other) if one and one != other else 0


def bid_on_by_the_pi(timeline: Timeline) -> set[tuple[int, int]]:
    """Each such roll, and the seat that bid."""
    last = (roll for roll in timeline.rolls if roll.ended_by and roll is roll.turn[-1] and roll.landing.read)
    return {(roll.landing.seen, roll.player) for roll in last if roll.is_pis}
