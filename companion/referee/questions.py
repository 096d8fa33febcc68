"""Which entry a mend is about when it names none, which mends are on offer, and what the table is asked."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from companion.referee import mends
from companion.referee.entries import Landing, Move, Note
from companion.referee.timeline import Roll, Timeline
from companion.refusals import Refused

EDITS: dict[str, Callable[[Timeline, Roll], Timeline]] = {
    "carried": mends.drop,
    "previous": mends.give_to_previous,
    "next": mends.give_to_next,
}


class Offer(NamedTuple):
    """A mend that the rules accept."""

    do: str
    roll: Roll
    player: int  # whose that landing would then be


class Uncovered(NamedTuple):
    """The cup came off, and nobody pressed LIFT."""

    note: int  # its index
    entry: int  # the roll under it


def offer(timeline: Timeline, do: str, roll: Roll | None) -> Offer | None:
    with suppress(Refused):
        if roll:
            owners = (one.player for one in EDITS[do](timeline, roll).rolls if one.landing.id == roll.landing.id)
            return Offer(do, roll, next(owners, mends.next_player(roll) if do == "next" else roll.player))
    return None


def in_doubt(timeline: Timeline, roll: Roll) -> bool:
    """Whether nothing but a slip explains that landing."""
    rules = timeline.start.rules
    if roll.landing.settled or roll.is_pis:
        return False
    if rules.open:
        return mends.pressed_before(timeline, roll) is not None
    return roll.is_hidden and (roll.landing.free if rules.rolls_pass_the_turn else roll.extra)


def question(timeline: Timeline) -> tuple[Roll, list[Offer]] | None:
    """The oldest landing in doubt that could be another player's, since the names after it hang on the answer."""
    do = "previous" if timeline.start.rules.open else "next"
    for roll in mends.mendable(timeline):
        if in_doubt(timeline, roll):
            rolls = {one.index: one for one in (with_those_before(roll), roll)}.values()
            if offers := [found for one in rolls if (found := offer(timeline, do, one))]:
                return roll, offers
    return None


def uncovered(timeline: Timeline) -> Uncovered | None:
    """The first time that the cup came off a bid, and no move followed. Only dice that lay open outlast a roll."""
    entries = timeline.entries
    for index in range(timeline.judged[0], len(entries)):
        if isinstance(note := entries[index], Note) and note.kind in ("shown", "uncovered"):
            later = (one for one in entries[index:] if isinstance(one, Landing | Move))
            follows = next((one for one in later if not getattr(one, "implied", False)), None)
            roll = next((roll for roll in reversed(timeline.rolls) if roll.index < index), None)
            is_open = follows is None or (isinstance(follows, Landing) and note.kind == "shown")
            if roll and is_open and timeline.games[index].round.number == timeline.game.round.number:
                return Uncovered(index, roll.landing.id)
    return None


def meant_by(timeline: Timeline, do: str, *, earlier: bool = False) -> Roll | None:
    """The landing that `next`, `previous` or `carried` is about."""
    rolls, cup = mends.mendable(timeline)[::-1], timeline.cup
    if do == "previous":
        return next((roll for roll in rolls if mends.pressed_before(timeline, roll) is not None), None)
    if do == "carried":
        return _maybe_carried(timeline, rolls)
    later = [roll for roll in rolls if roll is not roll.turn[0] or (roll.landing.unseen and roll.ended_by)]
    this_turn = [roll for roll in later if cup and roll.turn is cup.turn]
    pool = this_turn if this_turn and not earlier else later[len(this_turn) :]
    doubted = (roll for roll in pool if roll.is_hidden and in_doubt(timeline, roll))
    return with_those_before(next(doubted, pool[0])) if pool else None


def as_counted(roll: Roll) -> Roll:
    """A landing that replaces a lost one goes with it, unless that began the turn or was a roll to spare."""
    counted = [one for one in roll.turn[: roll.turn.index(roll) + 1] if not one.landing.free]
    return counted[-1] if len(counted) > 1 and (counted[-1].extra or not roll.is_hidden) else roll


def with_those_before(roll: Roll) -> Roll:
    """Where a turn may have several rolls, an extra one may be the last of the next player's. This is their first."""
    roll = as_counted(roll)
    last = [one for one in roll.turn[1:] if not one.landing.free][-roll.before.rules.rolls :]
    return last[0] if roll.extra and last[0].index < roll.index and not last[0].landing.settled else roll


def _maybe_carried(timeline: Timeline, newest_first: list[Roll]) -> Roll | None:
    """In the open, the latest. Else the first of a turn that no person has bid on: a shake follows the carrying."""
    if newest_first and not newest_first[0].is_hidden:
        return newest_first[0]
    firsts = [roll for roll in newest_first if roll is roll.turn[0]]
    for roll in [one for one in firsts if one.before.round.claim][:1] + firsts[:1]:
        bid = timeline.move_at(roll.ended_by)
        if bid is None or (roll.before.round.claim and bid.implied) or (bid.by_pi and not roll.landing.unseen):
            return roll
    return None
