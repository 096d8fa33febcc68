"""Mending a slip. Each function gives the edited list, or raises Refused if the rules don't accept it."""

from msgspec.structs import replace

from companion.game.lift import Told
from companion.game.rounds import after, round_the_table
from companion.game.rules import Dice
from companion.referee import commands as do
from companion.referee.entries import Entry, Landing, Move, Note
from companion.referee.timeline import Roll, Timeline, implied_move, is_ruling, shared
from companion.refusals import Refused

_MAKE_A_VERDICT_FINAL = (do.Lives, do.Join, do.Leave, do.SitOut, do.SitIn, do.Reorder, do.End)


def first_mendable(timeline: Timeline) -> int:
    """The index of the oldest entry that can be edited."""
    since = len(timeline.entries) if timeline.game.round.stopped else timeline.judged[0]
    return since * any(is_ruling(entry, *_MAKE_A_VERDICT_FINAL) for entry in timeline.entries[max(since - 1, 0) :])


def mendable(timeline: Timeline) -> list[Roll]:
    first = first_mendable(timeline)
    return [roll for roll in timeline.rolls if roll.index >= first]


def give_to_next(timeline: Timeline, roll: Roll) -> Timeline:
    """One more turn ended before that landing than anybody registered."""
    entries = list(timeline.entries)
    entries[roll.index] = replace(roll.landing, again=False, player=None)
    entries.insert(roll.index, _late_bid(timeline, entries, roll, next_player(roll)) or implied_move(roll.before))
    return rerun(timeline, entries, roll, next_player(roll))


def give_to_previous(timeline: Timeline, roll: Roll) -> Timeline:
    """The press before that landing came before the dice were down."""
    pressed = pressed_before(timeline, roll)
    if pressed is None:
        raise Refused("not-now")
    entries = list(timeline.entries)
    entries[roll.index] = replace(entries[pressed], away=False, early=False)
    entries[pressed] = replace(roll.landing, excused=True, settled=True, player=None)
    return rerun(timeline, entries, roll, timeline.games[pressed].round.turn)


def give_to(timeline: Timeline, roll: Roll, player: int) -> Timeline:
    """Turns that nobody registered are put before it. They take the landings before it that can be spared."""
    pressed = pressed_before(timeline, roll)
    if player not in roll.before.playing:
        raise Refused("not-now")
    if player == roll.player:
        return timeline.changing(roll.index, player=player, settled=True)
    if pressed is not None and timeline.games[pressed].round.turn == player:
        return give_to_previous(timeline, roll)
    if roll.is_pis and roll.ended_by and roll.landing.read:  # the round is void; see exposure.py
        return timeline.until(roll.index)
    entries = list(timeline.entries)
    entries[roll.index] = replace(roll.landing, player=player, settled=False)
    if late := _late_bid(timeline, entries, roll, player):
        entries.insert(roll.index, late)
    spare = [one for one in roll.turn[1 : roll.turn.index(roll)] if not (one.landing.free or one.landing.settled)]
    for one in spare[::-1][: round_the_table(roll.before, roll.player).index(player)]:
        entries.insert(one.index, implied_move(one.before))
    return rerun(timeline, entries, roll, player)


def drop(timeline: Timeline, roll: Roll) -> Timeline:
    """That landing was no roll. If its turn had no other, a person's bid goes with it."""
    entries, before = list(timeline.entries), timeline.before(roll.index)
    spoken = timeline.move_at(before) if roll.before.rules.rolls_pass_the_turn and roll.landing.seen else None
    if before is not None and spoken and spoken.implied and not spoken.value:
        # Nothing has sealed a spoken bid's dice, so those that lie there now count.
        entries[roll.index] = replace(roll.landing, again=True, settled=True, player=None)
        del entries[before]
        return rerun(timeline, entries)
    lift, bid = lift_of(timeline), timeline.move_at(roll.ended_by)
    if lift is not None and roll is lifted_roll(timeline):
        standing = roll.before.round.claim
        liftable = len(roll.turn) > 1 or (standing and not standing.owned_up)
        entries[lift : lift + 1] = [replace(entries[lift], told=Told(open=told(timeline).open))] * bool(liftable)
    if roll.ended_by and bid and not bid.by_pi and len(roll.turn) == 1:
        del entries[roll.ended_by]
    del entries[roll.index]
    return rerun(timeline, entries, roll)


def change_bid(timeline: Timeline, index: int, value: int) -> Timeline:
    said, entries = timeline.move_at(index), list(timeline.entries)
    if said is None or said.by_pi or index < first_mendable(timeline):
        raise Refused("nothing-to-correct")
    if said.value == value:
        raise Refused("no-change")
    note = [Note("bid-corrected", timeline.games[index].round.turn)] * bool(said.value)
    entries = without_belief(entries, index)
    entries[index : index + 1] = [*note, replace(said, value=value, heard=())]
    return rerun(timeline, entries)


def without_belief(entries: list[Entry], index: int) -> list[Entry]:
    """The Pi thinks again about the bid at that index, if it had believed it."""
    answer = next((one for one in entries[index + 1 :] if isinstance(one, Move)), None)
    return [one for one in entries if one is not answer] if answer and answer.do == "believe" else entries


def tell(timeline: Timeline, **said: object) -> Timeline:
    """What the table says at the lift."""
    index, entries = lift_of(timeline), list(timeline.entries)
    lift = timeline.move_at(index)
    assert lift and index is not None
    note = [Note("overruled")] * (timeline.games[index + 1].round.phase != "lifted")
    entries[index : index + 1] = [*note, replace(lift, told=replace(told(timeline), **said))]
    return rerun(timeline, entries)


def told(timeline: Timeline) -> Told:
    lift = timeline.move_at(lift_of(timeline))
    return (lift and lift.told) or Told()


def change_dice(timeline: Timeline, roll: Roll, dice: Dice) -> Timeline:
    """Of an open roll."""
    entries, note = list(timeline.entries), [Note("overruled")] * bool(roll.landing.dice)
    entries[roll.index : roll.index + 1] = [*note, replace(roll.landing, dice=dice, reason=None, apart=False)]
    return rerun(timeline, entries)


def next_player(roll: Roll) -> int:
    return after(roll.before, roll.player)


def pressed_before(timeline: Timeline, roll: Roll) -> int | None:
    """The index of a bid or a stand that was pressed while those dice were away."""
    index = timeline.before(roll.index)
    move = timeline.move_at(index)
    return index if move and move.away else None


def lift_of(timeline: Timeline) -> int | None:
    """The index of the lift that is waiting, or that gave the standing verdict."""
    index = timeline.before(len(timeline.entries) if timeline.game.round.phase == "lifted" else timeline.judged[0])
    move = timeline.move_at(index)
    return index if move and move.do == "lift" and (index or 0) >= first_mendable(timeline) else None


def lifted_roll(timeline: Timeline) -> Roll | None:
    lift = lift_of(timeline)
    return next((roll for roll in reversed(timeline.rolls) if roll.index < lift), None) if lift else None


def _late_bid(timeline: Timeline, entries: list[Entry], roll: Roll, player: int) -> Entry | None:
    """Nobody bids for the Pi. So a person's bid after its roll was late, and is taken out to go before that roll."""
    bid = timeline.move_at(roll.ended_by)
    is_late = bid and not bid.by_pi and roll is not roll.turn[0] and roll.before.seat(player).level
    return entries.pop(roll.ended_by) if is_late and roll.ended_by else None


def rerun(timeline: Timeline, entries: list[Entry], roll: Roll | None = None, owner: int | None = None) -> Timeline:
    """The list is run again, with that roll now the owner's or nobody's. Another roll that is lost is said to be.

    Hidden rolls made since a verdict stay only if the same player opens.
    """
    since, _ = timeline.judged
    later = list(timeline.entries[since:])
    if timeline.start.rules.open or shared(timeline.entries, entries) >= since:
        mended = timeline.edited(entries)
    else:
        mended, opening = timeline.edited(entries[: len(entries) - len(later)]), timeline.games[since].round
        same = (mended.game.round.number, mended.game.round.turn) == (opening.number, opening.turn)
        mended = mended.run(entry for entry in later if same or not isinstance(entry, Landing | Move))
    ids = {entry.id for entry in mended.entries if isinstance(entry, Landing)}
    needs_it = owner is not None and not timeline.game.seat(owner).level  # the Pi may have lifted instead
    if roll and needs_it and roll.landing.id not in ids:
        raise Refused("not-now")
    lost = (one for one in timeline.rolls if one.landing.id not in ids and one.landing.seen and one is not roll)
    return mended.run(Note("roll-dropped", player) for player in {one.player for one in lost})
