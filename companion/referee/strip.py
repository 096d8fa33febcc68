"""The round as a strip of turns, and what each of them can be changed to."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from companion.game.rules import value_of
from companion.referee import commands as do
from companion.referee import mends, reveal
from companion.referee.entries import Landing, Move
from companion.referee.play import find_roll, play
from companion.referee.public import TurnOptions, TurnView
from companion.referee.questions import in_doubt
from companion.referee.timeline import Roll, Timeline
from companion.referee.waiting import Waiting
from companion.refusals import Refused


def turns(timeline: Timeline, waiting: Waiting, names: Sequence[str]) -> tuple[TurnView, ...]:
    """Each landing and pass. A bid stands with the last landing of its turn."""
    found, first, rules = {}, mends.first_mendable(timeline), timeline.start.rules
    shown = {roll.index: roll.landing.dice for roll in reveal.rolls(timeline)}
    if (lifted := mends.lifted_roll(timeline)) and timeline.verdict and timeline.game.round.phase != "lifted":
        shown[lifted.index] = timeline.verdict.dice
    for roll in timeline.rolls:
        bid = timeline.move_at(roll.ended_by) if roll is roll.turn[-1] else None
        dice, said = shown.get(roll.index) if roll.is_hidden else roll.landing.dice, bid.value if bid else None
        found[roll.index] = TurnView(
            entry=roll.landing.id,
            round=roll.before.round.number,
            player=names[roll.player],
            do="bid" if bid and roll.is_hidden else "roll",
            bid=said,
            roll=value_of(dice) if dice else None,
            in_doubt=roll.index >= first and in_doubt(timeline, roll),
            final=roll.index < first,
            bluff=rules.is_bluff(said, value_of(dice)) if said and dice else None,
            heard=bid.heard if bid else (),
        )
    for index, entry in enumerate(timeline.entries if rules.pass_ != "never" else ()):
        if isinstance(entry, Move) and entry.do == "pass" and (claim := timeline.games[index + 1].round.claim):
            number = timeline.games[index].round.number
            found[index] = TurnView(entry.id, number, names[claim.player], "pass", claim.value, final=index < first)
    return (*(found[index] for index in sorted(found)), *_unnamed(waiting, timeline.game.round.number + 1))


def _unnamed(waiting: Waiting, number: int) -> list[TurnView]:
    found = []
    for entry in waiting:
        if isinstance(entry, Landing):
            found.append(TurnView(entry.id, number, None, "roll", None, final=True))
        elif isinstance(entry, Move) and entry.do == "bid":
            found[-1] = replace(found[-1], do="bid", bid=entry.value)
        number += isinstance(entry, Move) and entry.do in ("lift", "concede")
    return found


def options(timeline: Timeline, entry: int, names: Sequence[str]) -> TurnOptions:
    """Each is tried on the rules, which takes too long to do for every turn in every view."""
    roll = find_roll(timeline, entry)
    return TurnOptions(
        players=[names[one] for one in owners(timeline, roll)] if roll else [],
        bids=[value for value in timeline.start.rules.ranking if _fits(timeline, do.Enter(bid=value, entry=entry))],
        carried=bool(roll and roll.landing.seen) and _fits(timeline, do.Carried(entry=entry)),
    )


def owners(timeline: Timeline, roll: Roll) -> list[int]:
    """Those to whom it can be given."""
    return [one for one in roll.before.playing if _fits(timeline, do.Assign(one, entry=roll.landing.id))]


def _fits(timeline: Timeline, command: do.Edit) -> bool:
    with suppress(Refused):
        return bool(play(timeline, command, 0))
    return False
