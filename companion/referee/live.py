"""Turns what happens at a live table into commands that hold all that matters, so that a record replays alone."""

from msgspec import Struct
from msgspec.structs import replace

from companion.game.made_rules import LONGEST_RULE
from companion.game.rules import Dice, Rules
from companion.game.switches import write_rules
from companion.referee import commands as do
from companion.referee.cup import in_order, keeps_a_die, may_roll_again
from companion.referee.entries import GAP
from companion.referee.legal import early_press
from companion.referee.names import LONGEST_NAME, appearance, shown_name
from companion.referee.questions import as_counted, question
from companion.referee.seats import find_seat
from companion.referee.state import Row
from companion.referee.timeline import Timeline
from companion.refusals import Refused

LOST_SIGHT = do.See(None, GAP)


class Facts(Struct, frozen=True):
    """What the table knows beside the game."""

    blind: bool = False  # the camera is off
    away: bool = False  # the dice are out of sight or in motion
    pictured: int = 0  # the seq at which the live picture was last shown
    house: Rules | None = None  # played where `new` names no rules


class Unused(Struct, frozen=True):
    """The latest look at the dice that the game had no use for. It counts after all if undo unseals them."""

    after: int  # seq
    look: do.See = LOST_SIGHT
    photo: bytes = b""

    def applies_to(self, timeline: Timeline) -> bool:
        """Whether a hidden roll that no bid has sealed was read before this look, or one is due that it may hide."""
        cup = timeline.cup
        if early_press(timeline) is not None:
            return self.look == LOST_SIGHT
        return bool(cup and cup.is_hidden and cup.landing.dice and cup.landing.seen <= self.after)


def unused(seq: int, dice: Dice | None, reason: str | None, photo: bytes, *, shaken: bool) -> Unused:
    """After a shake, the dice are not the ones that any earlier reading was of."""
    return Unused(seq) if shaken else Unused(seq, do.See(dice, reason), photo)


def unused_after_undo(look: Unused | None, before: Row, now: Row) -> Unused | None:
    """A game that was begun by mistake and played in has had the cup meanwhile."""
    return Unused(before.seq) if before.game not in (now.game, before.seq) else look


def is_camera_only(command: do.Command) -> bool:
    """People may say that there was a roll, but not what it was."""
    return isinstance(command, do.See | do.Remark) or (isinstance(command, do.Roll) and command != do.Roll())


def sighted(timeline: Timeline, dice: Dice | None, reason: str | None, *, shaken: bool) -> do.Roll | do.See:
    """The command for what the camera saw. While rolls are left, dice that change in any way use one up."""
    cup = timeline.cup
    if keeps_a_die(timeline, reason):
        return do.See(None, reason)
    changed = cup and (cup.landing.apart or in_order(dice) not in (None, cup.landing.read))
    if shaken or (changed and may_roll_again(timeline)) or (dice and early_press(timeline) is not None):
        return do.Roll(dice, reason, again=_was_told_to_shake(timeline), excused=_may_follow_a_jostle(timeline))
    return do.See(dice, reason)


def complete(head: Row | None, command: do.Command, facts: Facts) -> do.Command:
    """Fill in the fields that only the referee may set, whatever was sent."""
    if isinstance(command, do.New):
        _check_names([player if isinstance(player, str) else player.name for player in command.players])
        rules = write_rules(facts.house) if facts.house and command.rules is None else command.rules
        return do.New(command.players, rules)
    if head is None:
        return command
    state, timeline, game = head.state, head.state.latest, head.state.game
    cup = timeline.cup
    unseen = facts.blind and (cup is None or cup.landing.apart)
    early = bool(facts.away and cup and (may_roll_again(timeline) or not cup.landing.read or cup.landing.reason == GAP))
    match command:
        case do.Bid(value):
            return do.Bid(value, unseen, early, away=facts.away and not early)
        case do.Stand():
            return do.Stand(early)
        case do.Lift(unbid):
            return replace(command, unseen=unseen and unbid)
        case do.Join(player):
            _check_names([str(player)], [shown_name(state.names[seat.id]) for seat in game.seated])
            return replace(command, handicap=game.rules.lives is None)
        case do.Rename(player, name):
            renamed = find_seat(state, player)
            _check_names([name], [shown_name(one) for at, one in enumerate(state.names) if at != renamed])
        case do.Leave(player) if state.format == 1 and not game.over:
            return do.Leave(player, keeps_round=find_seat(state, player) not in game.playing)
        case do.Rule(text) | do.EditRule(_, text) if not appearance(text):
            raise Refused("bad-rule", most=LONGEST_RULE)
        case do.Undo():
            return do.Undo(exposed=_could_have_been_seen(head, facts))
        case do.Next(entry=None) | do.Previous(entry=None) if asked := question(state.timeline):
            entry = next((offer.roll.landing.id for offer in asked[1] if offer.do == command.do), None)
            return replace(command, entry=entry, exposed=_could_have_been_seen(head, facts))
        case do.Mend():
            return replace(command, exposed=_could_have_been_seen(head, facts))
    return command


def _was_told_to_shake(timeline: Timeline) -> bool:
    """The camera lost the latest roll. A turn's only landing, if never read, is free to shake again anyway."""
    cup = timeline.cup
    if cup is None or not cup.is_hidden or cup.landing.reason is None:
        return False
    spoken = timeline.start.rules.rolls_pass_the_turn
    return cup.landing.reason == GAP or spoken or (not cup.landing.read and as_counted(cup).extra)


def _may_follow_a_jostle(timeline: Timeline) -> bool:
    """After a verdict the lid goes back on and the cup to the opener, which can look like a roll."""
    now, rules = timeline.game.round, timeline.start.rules
    hidden = now.phase == "bidding" and not rules.rolls_pass_the_turn
    return bool(hidden and timeline.verdict and now.cup and now.cup.rolls == rules.rolls)


def _could_have_been_seen(head: Row, facts: Facts) -> bool:
    game = head.state.game
    return game.over and (game.rules.recap or facts.pictured >= max(head.game, head.state.exposed))


def _check_names(names: list[str], seated: list[str] | None = None) -> None:
    """Stricter than the game itself, which must take every name that a record holds."""
    taken = {appearance(name): name for name in seated or ()}
    for name in names:
        if not appearance(name):
            raise Refused("bad-name", most=LONGEST_NAME)
        if appearance(name) in taken:
            raise Refused("same-name", name=taken[appearance(name)].strip())
        taken[appearance(name)] = name
