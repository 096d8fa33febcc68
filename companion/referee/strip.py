"""The round as a strip of turns, and what each of them can be changed to."""

from collections.abc import Sequence
from contextlib import suppress

from companion.game.rules import value_of
from companion.referee import commands as do
from companion.referee import mends
from companion.referee.entries import Move
from companion.referee.play import find_roll, play
from companion.referee.public import TurnOptions, TurnView
from companion.referee.questions import in_doubt
from companion.referee.timeline import Timeline
from companion.refusals import Refused


def turns(timeline: Timeline, names: Sequence[str]) -> tuple[TurnView, ...]:
    """Each landing and pass. A bid stands with the last landing of its turn."""
    found, first = {}, mends.first_mendable(timeline)
    for roll in timeline.rolls:
        landing, bid = roll.landing, timeline.move_at(roll.ended_by) if roll is roll.turn[-1] else None
        found[roll.index] = TurnView(
            entry=landing.id,
            round=roll.before.round.number,
            player=names[roll.player],
            do="bid" if bid and roll.is_hidden else "roll",
            bid=bid.value if bid else None,
            roll=value_of(landing.dice) if landing.dice and not roll.is_hidden else None,
            in_doubt=roll.index >= first and in_doubt(timeline, roll),
            final=roll.index < first,
        )
    for index, entry in enumerate(timeline.entries if timeline.start.rules.pass_ != "never" else ()):
        if isinstance(entry, Move) and entry.do == "pass" and (claim := timeline.games[index + 1].round.claim):
            number = timeline.games[index].round.number
            found[index] = TurnView(entry.id, number, names[claim.player], "pass", claim.value, final=index < first)
    return tuple(found[index] for index in sorted(found))


def options(timeline: Timeline, entry: int, names: Sequence[str]) -> TurnOptions:
    """Each is tried on the rules, which takes too long to do for every turn in every view."""

    def accepted(command: do.Edit) -> bool:
        with suppress(Refused):
            return bool(play(timeline, command, 0))
        return False

    roll = find_roll(timeline, entry)
    return TurnOptions(
        players=[names[one] for one in (roll.before.playing if roll else ()) if accepted(do.Assign(one, entry=entry))],
        bids=[value for value in timeline.start.rules.ranking if accepted(do.Enter(bid=value, entry=entry))],
        carried=bool(roll and roll.landing.seen) and accepted(do.Carried(entry=entry)),
    )
