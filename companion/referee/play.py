"""One command on the list: it adds entries, or edits them."""

from typing import cast

from msgspec.structs import replace

from companion.game import hidden
from companion.game.lift import Told
from companion.game.made_rules import LONGEST_RULE
from companion.game.play import MoveName
from companion.game.rules import MIA
from companion.referee import commands as do
from companion.referee import entering, heard, legal, lifts, mends, questions
from companion.referee.cup import in_order, look_again, new_landing
from companion.referee.entries import Landing, Move, Note, Ruling, is_pi_move
from companion.referee.names import tidy
from companion.referee.timeline import Roll, Timeline
from companion.refusals import Refused


def play(timeline: Timeline, command: do.Play | do.Edit | do.RuleMaking | do.Seating, seq: int) -> Timeline:
    """The list after the command, or Refused. Players are named by their ids, and `seq` is the command's own."""
    if isinstance(command, do.Enter) and command.holds is not None:
        hidden.check_value(timeline.game, command.bid or MIA)
        return lifts.answer(timeline, command)
    if isinstance(command, do.Edit):
        return lifts.ask_again(timeline, _mend(timeline, command))
    if isinstance(command, do.Exposed):
        return timeline
    if isinstance(command, do.Shown):
        return _show(timeline, seq)
    if isinstance(command, do.Heard):
        return heard.hear(timeline, command.bid, command.entry) if timeline.start.rules.bids == "heard" else timeline
    blind, waiting = getattr(command, "unseen", False), legal.early_press(timeline)
    if isinstance(command, do.Lift) and command.unbid:
        legal.unbid_lifter(timeline, blind=blind)
        return _with_a_roll(timeline, seq).end_turn().add(Move("lift", told=_lies_open(timeline)))
    if kind := legal.objection(timeline, command.do, blind=blind):
        raise Refused(kind)
    if waiting is not None and isinstance(command, do.See | do.Back | do.Answer):
        timeline = _stop_waiting(timeline, waiting, seq, same_dice=isinstance(command, do.Back))
    match command:
        case do.Roll():
            return _land(legal.settled(timeline), new_landing(timeline, command, seq))
        case do.See() if waiting is None:
            return look_again(timeline, command, seq)
        case do.See() | do.Back():
            return timeline
        case do.Uncovered() | do.Opened():
            return timeline.add(Note("uncovered" if isinstance(command, do.Uncovered) else "cup-opened"))
        case do.Bid():
            return _with_a_roll(legal.unheard(timeline), seq).add(_move(timeline, command))
        case do.Stand():
            return timeline.add(_move(timeline, command))
        case do.Believe() | do.Lift() | do.Pass() | do.Concede() | do.Try():
            return legal.settled(timeline).add(_move(timeline, command))
    ruled, lift = timeline.add(_ruling(timeline, command)), mends.lift_of(timeline)
    if lift and ruled.game.round.phase == "lifted":  # its verdict is still to come
        return ruled.until(lift).run((*ruled.entries[lift + 1 :], ruled.entries[lift]))
    return ruled


def name_entry(timeline: Timeline, command: do.Edit) -> do.Edit:
    """So that a record doesn't depend on what was asked."""
    roll, rolls = None, mends.mendable(timeline)
    if command.entry is not None:
        return command
    if isinstance(command, do.Assign) and rolls:
        is_next = command.player == mends.next_player(rolls[-1])
        roll = questions.with_those_before(rolls[-1]) if is_next else rolls[-1]
    elif isinstance(command, do.Confirm) and questions.uncovered(timeline) is None:
        roll = (asked := questions.question(timeline)) and asked[0]
    elif command.do in questions.EDITS:
        roll = questions.meant_by(timeline, command.do, earlier=getattr(command, "earlier", False))
    return replace(command, entry=roll.landing.id) if roll else command


def find_roll(timeline: Timeline, entry: int) -> Roll | None:
    return next((roll for roll in mends.mendable(timeline) if roll.landing.id == entry), None)


def _mend(timeline: Timeline, command: do.Edit) -> Timeline:
    roll = None if command.entry is None else find_roll(timeline, command.entry)
    if isinstance(command, do.Enter):
        if dice := in_order(command.dice):
            if roll and not roll.is_hidden:
                return mends.change_dice(timeline, roll, dice)
            return entering.enter_dice(timeline, dice)
        index = None if command.entry is None else _bid_of(timeline, command.entry, roll)
        return entering.enter_bid(timeline, command.bid or 0, index)
    if isinstance(command, do.Confirm) and not roll and (off := questions.uncovered(timeline)):
        return timeline.until(off.note).run(timeline.entries[off.note + 1 :])
    if roll is None:
        raise Refused("no-such-turn" if command.entry else "game-over" if timeline.game.over else "not-now")
    if isinstance(command, do.Confirm):
        return timeline.changing(roll.index, settled=True, excused=roll.landing.excused or command.bumped)
    if isinstance(command, do.Assign):
        return mends.give_to(timeline, questions.as_counted(roll), cast(int, command.player))
    return questions.EDITS[command.do](timeline, roll)


def _bid_of(timeline: Timeline, entry: int, roll: Roll | None) -> int:
    """The index of a landing's bid, or of a pass."""
    passes = (index for index, one in enumerate(timeline.entries) if isinstance(one, Move) and one.id == entry)
    index = roll.ended_by if roll and roll.is_hidden else next(passes, None)
    if index is None or not entry:
        raise Refused("nothing-to-correct")
    return index


def _move(timeline: Timeline, command: do.Bid | do.Stand | do.Answer) -> Move:
    name, early = cast(MoveName, command.do), getattr(command, "early", False)
    value, is_pass = getattr(command, "value", None), isinstance(command, do.Pass)
    if is_pass and timeline.start.rules.pass_ != "higher":  # the value is not the passer's own
        hidden.pass_on(legal.facing(timeline, name), value)
        value = None
    by_pi, away = legal.is_pi_move(timeline, name), early or getattr(command, "away", False)
    told, lower = _lies_open(timeline) if name == "lift" else None, False
    if name == "bid" and timeline.start.rules.bids == "spoken":
        lower = value in legal.own_ups(timeline.game)
    return Move(name, value, (timeline.last_id + 1) * is_pass, told, by_pi=by_pi, away=away, early=early, lower=lower)


def _show(timeline: Timeline, seq: int) -> Timeline:
    """Dice that lie open are a lift, or with `lifts = pressed` a question. Otherwise nothing changes."""
    if timeline.game.round.phase == "lifted":
        return timeline if mends.told(timeline).open else mends.tell(timeline, open=True)
    lift, noted = lifts.as_lift(timeline), timeline if _lies_open(timeline) else timeline.add(Note("shown"))
    if lift and timeline.start.rules.lifts == "seen":
        return play(noted, lift, seq)
    return noted if lift and not lift.unbid else timeline


def _lies_open(timeline: Timeline) -> Told | None:
    since = timeline.latest or 0
    return Told(open=True) if Note("shown") in timeline.entries[since:] else None


def _with_a_roll(timeline: Timeline, seq: int) -> Timeline:
    """With the camera off, a bid shows that there was one."""
    return timeline if timeline.game.round.cup else timeline.add(Landing(timeline.last_id + 1, seq))


def _land(timeline: Timeline, landing: Landing) -> Timeline:
    """A Pi that could have answered by now has believed the bid.

    After an early press the landing is the presser's at once, if no person is left who could have rolled.
    """
    game, waiting = timeline.game, legal.early_press(timeline)
    nobody_else = game.over or (not game.rules.open and (is_pi_move(game, "bid") or not hidden.bids_left(game)))
    if waiting is None or not nobody_else:
        knew_the_bid = game.round.claim and game.round.claim.value and not game.round.cup
        return timeline.run([Move("believe", by_pi=True)] * bool(knew_the_bid)).add(landing)
    press = replace(timeline.entries[waiting], away=False, early=False)
    return timeline.until(waiting).add(landing).run((press, *timeline.entries[waiting + 1 :]))


def _stop_waiting(timeline: Timeline, press: int, seq: int, *, same_dice: bool) -> Timeline:
    """No landing came for an early press. Unless the dice are back as they were, no reading shows the bid's."""
    timeline = timeline.changing(press, away=False, early=False)
    if same_dice or not (timeline.rolls and timeline.rolls[-1].is_hidden):
        return timeline
    return timeline.changing(timeline.rolls[-1].index, dice=None, was=timeline.rolls[-1].landing.read, seen=seq)


def _ruling(timeline: Timeline, command: do.Seating | do.RuleMaking) -> Ruling:
    game = timeline.game
    if isinstance(command, do.Rule | do.EditRule):
        if (text := tidy(command.text, LONGEST_RULE)) is None:
            raise Refused("bad-rule", most=LONGEST_RULE)
        command = replace(command, text=text)
    if isinstance(command, do.EditRule | do.RemoveRule):
        if command.index not in range(len(game.made_rules)):
            raise Refused("no-such-rule")
        return Ruling(command, game.made_rules[command.index].roll)
    return Ruling(command, game.rights[0].roll if isinstance(command, do.Rule | do.DeclineRule) else 0)
