"""What the table enters: the bid or the dice that it is asked for, or its last word on either."""

from contextlib import suppress

from companion.game import hidden, lift
from companion.game.rules import MIA, Dice
from companion.referee import mends
from companion.referee.entries import is_pi_move
from companion.referee.timeline import Roll, Timeline
from companion.refusals import Refused


def asking(timeline: Timeline) -> lift.Unknown | None:
    """What a lift needs to know, an open roll that was not read, or a bid that the Pi has to answer."""
    if any(seat.level for seat in timeline.game.seats):
        timeline = timeline.once_spoken()
    game, now = timeline.game, timeline.game.round
    if now.phase == "lifted":
        return lift.unknown(game)
    if now.phase != "bidding":
        return "dice" if now.cup and not now.cup.dice else None
    pi_is_next = now.claim and (is_pi_move(game, "bid") or (not now.cup and is_pi_move(game, "lift")))
    return "bid" if pi_is_next and now.claim and not now.claim.value and latest_bid(timeline) is not None else None


def latest_bid(timeline: Timeline) -> int | None:
    """The index of the move that gave the standing bid its value, or the standing verdict's."""
    (since, verdict), now = timeline.judged, timeline.game.round
    is_asked = now.phase == "lifted" or (now.claim and now.claim.value is None)
    for index in reversed(range(since if verdict and not is_asked else len(timeline.entries))):
        if (move := timeline.move_at(index)) and (move.do == "bid" or move.value):
            return index
    return None


def enter_bid(timeline: Timeline, value: int, index: int | None = None) -> Timeline:
    """For the move at that index; else the bid that is asked for, or the latest."""
    hidden.check_value(timeline.game, value)
    if index is None and asking(timeline) == "previous":
        return mends.tell(timeline, previous=value)
    if index is None:
        timeline = timeline.once_spoken() if asking(timeline) else timeline
        index = latest_bid(timeline)
    if index is not None:
        return mends.change_bid(timeline, index, value)
    if asking(timeline) == "bid":
        return mends.tell(timeline, bid=value)
    raise Refused("nothing-to-correct")


def enterable(timeline: Timeline) -> tuple[int, ...]:
    """The values that `enter_bid` takes. As no bid follows that one, a trial for each kind of value tells."""
    timeline = timeline.once_spoken() if asking(timeline) else timeline
    rules, index = timeline.start.rules, latest_bid(timeline)
    said = timeline.move_at(index)
    if asking(timeline) == "previous" or (asking(timeline) == "bid" and said is None):
        return rules.ranking
    if index is None or said is None or said.by_pi:
        return ()
    before, accepted = timeline.games[index], dict[object, bool]()
    to_beat, found = hidden.to_beat(before), []
    for value in hidden.passes_left(before) if said.do == "pass" else hidden.bids_left(before):
        kind = value == MIA, rules.special(value), rules.own_up and rules.owns_up(value, to_beat)
        if value != said.value and kind not in accepted:
            accepted[kind] = False
            with suppress(Refused):
                accepted[kind] = bool(mends.change_bid(timeline, index, value))
        if value != said.value and accepted[kind]:
            found.append(value)
    return tuple(found)


def enter_dice(timeline: Timeline, dice: Dice) -> Timeline:
    wanted, roll, verdict = asking(timeline), _latest_open_roll(timeline), timeline.verdict
    if wanted in ("bid", "previous"):
        raise Refused("enter-bid-first")
    if not has_dice_to_enter(timeline):
        raise Refused("nothing-to-correct")
    if not wanted and dice == (roll.landing.dice if roll else verdict and verdict.dice):
        raise Refused("no-change")
    return mends.change_dice(timeline, roll, dice) if roll else mends.tell(timeline, dice=dice)


def has_dice_to_enter(timeline: Timeline) -> bool:
    return _latest_open_roll(timeline) is not None or mends.lift_of(timeline) is not None


def was_answered(timeline: Timeline) -> bool:
    """Whether the standing verdict rests on the table's `holds`, and the other answer is possible too."""
    index = mends.lift_of(timeline)
    if index is None or not timeline.verdict or timeline.game.round.phase == "lifted":
        return False
    lifted = timeline.games[index].with_round(claim=timeline.verdict.claim)
    return len({outcome.holds for outcome in lift.outcomes(lifted)}) == 2


def _latest_open_roll(timeline: Timeline) -> Roll | None:
    rolls = [roll for roll in mends.mendable(timeline) if not roll.is_hidden]
    return rolls[-1] if rolls and mends.lift_of(timeline) is None else None
