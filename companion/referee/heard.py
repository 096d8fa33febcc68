"""What the microphone heard after a roll becomes its bid, a doubt or an offer. The dice play no part in that."""

from contextlib import suppress

from msgspec.structs import replace

from companion.game import hidden
from companion.game.state import Game
from companion.referee import legal, mends
from companion.referee.entries import Entry, Landing, Move, Note
from companion.referee.public import Choice, HeardView
from companion.referee.timeline import Roll, Timeline
from companion.refusals import Refused


def listens(timeline: Timeline) -> int | None:
    """The entry of the roll whose bid, or a pass after it, may be said now."""
    game = timeline.game
    if game.rules.bids != "heard" or game.round.phase != "bidding" or not (game.round.begun and timeline.rolls):
        return None
    roll = timeline.rolls[-1]
    return roll.landing.id if _takes_a_bid(timeline, roll) or game.rules.pass_ == "higher" else None


def hear(timeline: Timeline, value: int | None, entry: int | None) -> Timeline:
    """About that roll, or the latest. Once its round is judged, nothing that is heard counts."""
    rolls = (roll for roll in reversed(timeline.rolls) if roll.index >= timeline.judged[0])
    roll = next((roll for roll in rolls if entry in (None, roll.landing.id)), None)
    if roll is None or timeline.game.over or value not in (None, *timeline.game.rules.ranking):
        return timeline
    with suppress(Refused):
        timeline = _as_bid(timeline, roll, value) if value and _takes_a_bid(timeline, roll) else timeline
    if roll.landing.id != listens(timeline) or timeline.entries[-1] == Note("heard", value=value):
        return timeline
    earlier = [isinstance(one, Note) and one.kind == "heard" for one in timeline.entries]
    return timeline.edited([one for one, old in zip(timeline.entries, earlier, strict=True) if not old]).add(
        Note("heard", value=value)
    )


def heard_view(timeline: Timeline) -> HeardView | None:
    """What came of the latest thing heard, until the next move."""
    note, game = timeline.entries[-1] if timeline.entries else None, legal.facing(timeline, "bid")
    if not (isinstance(note, Note) and note.kind == "heard"):
        return None
    value, rules, move = note.value, game.rules, timeline.move_at(timeline.latest)
    said, offer = move.heard if move else (), None
    is_news = value is not None and value != (game.round.claim and game.round.claim.value)
    if value and is_news and game.round.cup and value in hidden.bids_left(game) and _must_be_tapped(game, value):
        offer = Choice("bid", value)
    may_pass = rules.pass_ == "higher" and not (legal.objection(timeline, "pass") or legal.is_pi_move(timeline, "pass"))
    if may_pass and value in hidden.passes_left(timeline.game) and (said[:1] != (value,)) and not timeline.cup:
        offer = Choice("pass", value)
    is_low = is_news and game.round.cup and not said and value not in hidden.bids_left(game)
    return HeardView(said, offer, value if is_low else None)


def _as_bid(timeline: Timeline, roll: Roll, value: int) -> Timeline:
    """One legal value is the bid, and two leave it in doubt. The standing bid may only have been repeated."""
    entries: list[Entry] = list(timeline.entries)
    move = timeline.move_at(roll.ended_by) if roll is roll.turn[-1] else None
    later = (at for at in range(roll.index + 1, len(entries)) if isinstance(entries[at], Landing | Move))
    index = next(later, len(entries))
    game, said = timeline.games[index], move.heard if move else ()
    is_repeated = value in (*said, game.round.claim and game.round.claim.value)
    if is_repeated or value not in hidden.bids_left(game) or _must_be_tapped(game, value):
        return timeline
    bid = replace(move or Move("bid"), value=None if said else value, heard=(*said, value), implied=False)
    entries[index : index + bool(move)] = [bid]
    return mends.rerun(timeline, mends.without_belief(entries, index))


def _takes_a_bid(timeline: Timeline, roll: Roll) -> bool:
    """A tap has the last word."""
    move = timeline.move_at(roll.ended_by)
    passed = any(isinstance(one, Move) and one.do == "pass" for one in timeline.entries[roll.index :])
    is_open = move is None or move.heard or (move.implied and move.value is None)
    return bool(roll.is_hidden and is_open and not (roll.is_pis or passed))


def _must_be_tapped(game: Game, value: int) -> bool:
    """It costs something at once."""
    return game.rules.leaves_nothing(value) or game.rules.owns_up(value, hidden.to_beat(game))
