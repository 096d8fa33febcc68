"""Where a game that was begun in format 1 is played as it was then, so that its record replays to the same verdicts."""

from companion.referee import commands as do
from companion.referee import mends
from companion.referee.entries import Landing, Move, Note, Ruling
from companion.referee.play import find_roll, play
from companion.referee.timeline import Timeline, shared
from companion.refusals import Refused

FORMAT = 2


def play_format_1(before: Timeline, command: do.Play | do.Edit | do.RuleMaking | do.Seating, seq: int) -> Timeline:
    try:
        after = play(before, command, seq)
    except Refused:
        if (taken := _taken_all_the_same(before, command)) is None:
            raise
        return taken
    if isinstance(command, do.Carried) and (cup := after.cup) and _began_this_turn(before, command.entry):
        return after.until(cup.turn[0].index)
    since = after.judged[0]
    is_mend = isinstance(command, do.Edit) and not isinstance(command, do.Confirm)
    if is_mend and not after.start.rules.open and shared(before.games, after.games) <= since:
        return after.until(since).run(one for one in after.entries[since:] if not isinstance(one, Landing))
    return after.run([Ruling(do.Void())]) if _voided_the_round(before, after, command) else after


def _taken_all_the_same(before: Timeline, command: do.Command) -> Timeline | None:
    """An answer to a question that is no longer asked; any value for a spoken bid; a bid that the Pi forgot."""
    lapsed = any(isinstance(entry, Note) and entry.kind == "roll-dropped" for entry in before.entries)
    if isinstance(command, do.Confirm) or (isinstance(command, do.Carried) and lapsed):
        return before
    if isinstance(command, do.Enter) and command.bid and before.game.round.phase == "lifted":
        return mends.tell(before, bid=command.bid) if before.start.rules.bids == "spoken" else None
    if isinstance(command, do.Next) and (roll := find_roll(before, command.entry or 0)):
        forgotten = Move("bid", implied=True, by_pi=True)
        return before.until(roll.index).add(forgotten).run(before.entries[roll.index :])
    if isinstance(command, do.Answer) and before.game.round.believed and not before.cup:
        believed = before.before(len(before.entries)) or 0  # by a landing that was then dropped
        return play(before.until(believed), command, 0)
    return None


def _began_this_turn(timeline: Timeline, entry: int | None) -> bool:
    """Then `carried` took the turn's other landings with it."""
    cup, rules = timeline.cup, timeline.start.rules
    return bool(cup and cup.is_hidden and rules.bids == "pressed" and cup.turn[0].landing.id == entry)


def _voided_the_round(before: Timeline, after: Timeline, command: do.Command) -> bool:
    """Even a change to a seat that was not in play did."""
    if isinstance(command, do.Lives | do.Penalise):
        return [bool(one.out) for one in before.game.score] != [bool(one.out) for one in after.game.score]
    return isinstance(command, do.SitOut | do.SitIn | do.Reorder) or (
        isinstance(command, do.Leave) and not command.keeps_round
    )
