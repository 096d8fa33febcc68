"""What the camera reads of the latest roll."""

from msgspec.structs import replace

from companion.game.rounds import roll_limit
from companion.game.rules import Dice
from companion.referee.commands import Roll, See
from companion.referee.entries import ONE_DIE, WITHHELD, Landing
from companion.referee.public import CupState
from companion.referee.timeline import Timeline
from companion.refusals import Refused


def in_order(dice: Dice | None) -> Dice | None:
    return None if dice is None else (max(dice), min(dice))


def new_landing(timeline: Timeline, roll: Roll, seq: int) -> Landing:
    dice, was = in_order(roll.dice), WITHHELD if roll.withheld else None
    return Landing(timeline.last_id + 1, seq, dice, roll.reason, was, again=roll.again, excused=roll.excused)


def look_again(timeline: Timeline, look: See, seq: int) -> Timeline:
    """Under the cup the latest reading counts. In the open, the first does."""
    cup, dice, apart = timeline.cup, in_order(look.dice), keeps_a_die(timeline, look.reason)
    assert cup
    if cup.is_hidden:
        was = None if dice else WITHHELD if look.withheld else cup.landing.read
        turned = cup.landing.turned or is_turned(timeline, look)
        return timeline.changing(
            cup.index, seen=seq, dice=dice, was=was, reason=look.reason, apart=apart, turned=turned
        )
    if apart and not cup.landing.apart:
        return timeline.changing(cup.index, apart=True, reason=look.reason)
    if cup.landing.dice or not dice:
        raise Refused("no-change")
    return timeline.changing(cup.index, seen=seq, dice=dice, reason=None)


def noting_a_turned_die(timeline: Timeline, look: See) -> See:
    """A record may leave out both readings."""
    return replace(look, turned=is_turned(timeline, look))


def is_turned(timeline: Timeline, look: See) -> bool:
    """Whether the dice show other faces than when they were last read."""
    read = timeline.cup.landing.read if timeline.cup else None
    return look.turned or (look.dice is not None and read not in (None, WITHHELD, in_order(look.dice)))


def may_roll_again(timeline: Timeline) -> bool:
    roll, cup = timeline.cup, timeline.game.round.cup
    return bool(roll and cup and roll.landing.read and cup.rolls < roll_limit(timeline.game))


def keeps_a_die(timeline: Timeline, reason: str | None) -> bool:
    """One die alone is no error while rolls are left."""
    return reason == ONE_DIE and may_roll_again(timeline)


def cup_state(timeline: Timeline) -> CupState:
    cup = timeline.game.round.cup
    if cup is None or (timeline.cup and timeline.cup.landing.apart):
        return "waiting"
    return "ready" if cup.dice else "unreadable"
