"""Lifts that the camera saw, and the one answer that judges a lift."""

from contextlib import suppress
from itertools import dropwhile

from msgspec.structs import replace

from companion.game import lift
from companion.game.rules import MIA, Dice
from companion.referee import commands as do
from companion.referee import legal, mends
from companion.referee.cup import in_order, may_roll_again
from companion.referee.entries import Entry, Landing
from companion.referee.questions import in_doubt, uncovered
from companion.referee.timeline import Timeline
from companion.refusals import Refused


def as_lift(timeline: Timeline) -> do.Lift | None:
    """What a person's LIFT would be now, unless the cup may be off only to keep a die."""
    if not legal.objection(timeline, "lift"):
        return None if legal.is_pi_move(timeline, "lift") else do.Lift()
    with suppress(Refused):
        legal.unbid_lifter(timeline, blind=False)
        return None if may_roll_again(timeline) else do.Lift(unbid=True)
    return None


def split_at_lift(timeline: Timeline, entry: int) -> tuple[Timeline, tuple[Entry, ...]]:
    """The list until the cup came off that roll, and the turns since."""
    asked = uncovered(timeline)
    if asked is None or asked.entry != entry:
        raise Refused("no-such-turn")
    later = dropwhile(lambda one: not isinstance(one, Landing), timeline.entries[asked.note :])
    return timeline.until(asked.note + 1), tuple(later)


def answers(timeline: Timeline) -> dict[lift.Outcome, do.Enter]:
    """One for each way in which the lift can end. There are none while a closed cup hides dice that were read."""
    claim, found = timeline.game.round.claim, dict[lift.Outcome, do.Enter]()
    if not claim or timeline.game.round.phase != "lifted" or (claim.dice and not mends.told(timeline).open):
        return found
    for outcome, (bid, roll) in sorted(lift.outcomes(timeline.game).items()):
        if all(other.holds != outcome.holds for other in found):
            found[outcome] = do.Enter(holds=outcome.holds)
        else:  # only a 21 costs more
            dice = (2, 1) if roll == MIA and not claim.dice else None
            found[outcome] = do.Enter(dice, MIA if bid == MIA and not claim.value else None, outcome.holds)
    return dict(sorted(found.items(), key=lambda item: not item[0].holds))


def answer(timeline: Timeline, said: do.Enter) -> Timeline:
    """Also in place of an earlier answer. It names who pays, so in a spoken game it settles who rolled too."""
    if (lift_at := mends.lift_of(timeline)) is None:
        raise Refused("nothing-to-correct")
    told, asked = mends.told(timeline), timeline
    for roll in timeline.rolls if timeline.start.rules.rolls_pass_the_turn else ():
        if roll.index < lift_at and in_doubt(timeline, roll):
            asked = asked.changing(roll.index, settled=True)
    if told.holds is not None:  # a 21 that went with that answer goes with it
        told = lift.Told(open=told.open)
    judged = mends.tell(asked, holds=said.holds, bid=said.bid or told.bid, dice=in_order(said.dice) or told.dice)
    if judged.game.round.phase == "lifted" or not judged.verdict or (judged.verdict.why == "holds") != said.holds:
        raise Refused("cannot-be")
    return timeline if (judged.verdict, judged.game.round) == (timeline.verdict, timeline.game.round) else judged


def ask_again(before: Timeline, mended: Timeline) -> Timeline:
    """An answer lapses when a mend changes the dice, or the bid that they had to reach."""
    told = mends.told(mended)
    if told.holds is None or _compared(before) == _compared(mended):
        return mended
    index, entries = mends.lift_of(mended), list(mended.entries)
    assert index is not None
    entries[index] = replace(entries[index], told=replace(told, holds=None, open=True))
    return mends.rerun(mended, entries)


def _compared(timeline: Timeline) -> tuple[Dice | None, int | None]:
    """The standing verdict's dice, and the bid that they had to reach, where those are known."""
    claim = timeline.verdict.claim if timeline.verdict else None
    return (claim.dice, lift.tested_against(timeline.start.rules, claim)[1]) if claim else (None, None)
