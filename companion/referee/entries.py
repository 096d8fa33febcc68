"""What can stand in a round's list, and what each entry does to the game. These are stored as they are."""

from collections.abc import Sequence
from typing import Literal, cast

from companion.game import made_rules, play, seating
from companion.game.legal import mover
from companion.game.lift import Told
from companion.game.rounds import end_game, void_round
from companion.game.rules import Dice
from companion.game.score import Payment
from companion.game.state import Game, Named
from companion.referee import commands as do
from companion.referee.public import NoticeKind
from companion.refusals import Refused

ONE_DIE, GAP = "one-die", "gap"  # reasons why dice are not read
WITHHELD = (0, 0)  # stands for dice that were read, in a record that leaves them out


class _Entry(Named, frozen=True, tag_field="is", tag=str.lower):
    pass


class Landing(_Entry, frozen=True):
    """Dice came to rest, or must have."""

    id: int
    seen: int  # seq of its latest reading, which names its photo; 0 if it only fills a turn that nobody registered
    dice: Dice | None = None
    reason: str | None = None
    was: Dice | None = None  # the latest reading, where `dice` has none
    turned: bool = False  # a die was, with no shake
    apart: bool = False  # one die is being kept
    again: bool = False  # it replaces a landing that was lost, in the same turn
    free: bool = False  # so it uses up no roll, as after one that was never read
    excused: bool = False  # it is never called an extra roll
    settled: bool = False  # nobody is asked about it any more
    player: int | None = None  # whose the table said it was

    @property
    def read(self) -> Dice | None:
        return self.dice or self.was

    @property
    def unseen(self) -> bool:
        """No camera saw it."""
        return not (self.read or self.reason)


class Move(_Entry, frozen=True):
    """A bid, a stand, or an answer to a bid."""

    do: play.MoveName
    value: int | None = None
    id: int = 0  # of a pass, which is a turn with no landing
    told: Told | None = None
    implied: bool = False  # nobody registered it, but play went on
    by_pi: bool = False
    away: bool = False  # the dice were, so the next landing may belong before it
    early: bool = False  # and a roll was left, so it does unless the next move says otherwise
    lower: bool = False  # it owns up to less than a bid that was only spoken
    heard: tuple[int, ...] = ()  # the values that the microphone took for this bid


class Ruling(_Entry, frozen=True):
    """The table changes seats, lives or made-up rules."""

    command: do.Seating | do.RuleMaking
    roll: int = 0  # that earned the rule in question


class Note(_Entry, frozen=True):
    """Something to tell the table, which changes nothing."""

    kind: NoticeKind | Literal["shown", "uncovered", "heard"]  # these three become a question or a bid
    player: int | None = None
    value: int | None = None


class Booking(_Entry, frozen=True):
    """What an older release had in its score, and today's rules would not."""

    payments: tuple[Payment, ...]


Entry = Landing | Move | Ruling | Note | Booking


def is_pi_move(game: Game, move: str) -> bool:
    return game.seat(mover(game, move)).level is not None


def apply(game: Game, entry: Entry) -> Game:
    """The game after the entry, or Refused."""
    match entry:
        case Landing():
            return play.roll(game, entry.seen, entry.dice, counts=not entry.free)
        case Move() if entry.by_pi != is_pi_move(game, entry.do):
            raise Refused("pi-move")
        case Move():
            return play.move(game, entry.do, entry.value, entry.told, lower=entry.lower, among=entry.heard)
        case Ruling():
            play.check(game, entry.command.do)
            return _rule(game, entry.command, entry.roll)
        case Booking():
            return game.pay(*entry.payments)
    return game


def _rule(game: Game, command: do.Seating | do.RuleMaking, roll: int) -> Game:
    player: int = getattr(command, "player", 0)
    match command:
        case do.Rule() | do.DeclineRule():
            return made_rules.make_rule(game, roll, getattr(command, "text", ""))
        case do.EditRule() | do.RemoveRule():
            return made_rules.reword_rule(game, roll, getattr(command, "text", ""))
        case do.Penalise():
            return seating.penalise(game, player)
        case do.Lives():
            return seating.set_lives(game, player, command.lives)
        case do.Join():
            return seating.join(game, player, command.level, handicap=command.handicap or bool(game.rules.lives))
        case do.Leave():
            return seating.leave(game, player)
        case do.SitOut() | do.SitIn():
            return seating.sit(game, player, out=isinstance(command, do.SitOut))
        case do.Reorder():
            return seating.reorder(game, cast(Sequence[int], command.players))
        case do.Void():
            return void_round(game, game.round.opener)
        case do.End():
            return end_game(game, stopped=True)
