"""Play goes on while an open lift waits for its answer. The loser opens, so nobody knows yet whose those turns are.

Their entries are checked in a stand-in game of the same rules, and join the round's list once the lift is judged.
"""

from msgspec.structs import replace

from companion.game.seating import new_game
from companion.referee.entries import Entry, Landing, Note
from companion.referee.timeline import Timeline
from companion.refusals import Refused

Waiting = tuple[Entry, ...]
MOST_WAITING = 200


def latest(timeline: Timeline, waiting: Waiting) -> Timeline:
    """The list that the last of those entries is in."""
    for entry in waiting:
        timeline = (for_a_roll(timeline) if isinstance(entry, Landing) else timeline).add(entry)
    return timeline


def for_a_roll(timeline: Timeline) -> Timeline:
    """A new stand-in, if a lift has ended that list."""
    game = timeline.game
    if game.round.phase != "lifted":
        return timeline
    return Timeline(new_game([None] * len(game.playing), replace(game.rules, lives=None)), (), timeline.last_id)


def catch_up(timeline: Timeline, waiting: Waiting) -> tuple[Timeline, Waiting]:
    """As far as the next lift that needs an answer. What doesn't fit the real seats is dropped, with all after it."""
    while waiting and timeline.game.round.phase != "lifted":
        try:
            timeline, waiting = timeline.add(waiting[0]), waiting[1:]
        except Refused:
            return timeline.run([Note("roll-dropped", timeline.game.round.turn)] * (not timeline.game.over)), ()
    return timeline, waiting
