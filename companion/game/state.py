"""A game between two moves, and the lines that moves write in its log. A player is a number, from 0.

All this is stored as it is, so a change here needs a new format in the store.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.game import score
from companion.game.rules import Dice, Level, Rules
from companion.game.score import Payment, Score

Phase = Literal["bidding", "lifted", "trying", "open", "over"]
Why = Literal["holds", "bluff", "conceded", "try-made", "try-failed", "lowest", "owned-up", "social"]


class Named(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Stored by the names of its fields, most of which are at their defaults."""


class Listed(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Stored by the order of its fields."""


class Seat(Named, frozen=True):
    """A player's place at the table."""

    id: int
    level: Level | None = None  # None for a person
    sitting_out: bool = False
    left: int = 0  # 1 for the first to leave the game, 2 for the next
    attendance: Literal["new", "absent", "played"] = "played"  # absent: has sat out, and never had a turn


class Cup(Listed, frozen=True):
    """The latest roll of this turn."""

    roll: int  # a number that tells it from other rolls
    dice: Dice | None  # None if they are unknown
    rolls: int  # used this turn


class Throw(Listed, frozen=True, tag="roll"):
    """A roll, in the log."""

    roll: int
    dice: Dice | None
    first: bool  # of its turn
    open: bool


class Claim(Listed, frozen=True, tag="bid"):
    """A bid, and the dice under it."""

    player: int  # who answers for it
    roller: int
    roll: int
    value: int | None  # None if it is unknown
    dice: Dice | None
    previous: int | None = None  # the latest known bid that it had to beat
    previous_unknown: bool = False
    owned_up: bool = False
    passed: bool = False
    among: tuple[int, ...] = ()  # what an unknown value is one of, if that much is known
    previous_among: tuple[int, ...] = ()


class Result(Listed, frozen=True):
    """The roll that ended a turn of an open round."""

    player: int
    roll: int
    roll_off: int = 0


class Verdict(Listed, frozen=True, tag="verdict"):
    """How a round ended."""

    round: int
    why: Why
    loser: int | None
    penalty: int | None
    claim: Claim | None = None
    lifter: int | None = None
    dice: Dice | None = None  # shown to all
    roll: int = 0  # that those dice came from
    whole_drink: bool = False
    results: tuple[Result, ...] = ()


class Start(Listed, frozen=True, tag="round"):
    """A round begins. The one before it was voided, unless it has a verdict."""

    round: int


class Finish(Listed, frozen=True, tag="over"):
    """The game's end. A tie has no winner."""

    winner: int | None
    places: tuple[int, ...]


Line = Start | Throw | Claim | Verdict | Payment | Finish


class MadeRule(Listed, frozen=True):
    """A rule that a player made up, or with no text yet, the right to make one."""

    roll: int  # whose bid earned it
    player: int
    text: str = ""


class Round(Named, frozen=True):
    """The round in play, and the turn within it."""

    number: int
    opener: int
    turn: int
    phase: Phase = "bidding"
    cup: Cup | None = None
    voided: int = 0  # of the rounds before it
    after_void: bool = False
    dealt_in: tuple[int, ...] = ()  # who had sat out, and is needed to make two
    # With hidden rolls
    claim: Claim | None = None
    believed: bool = False
    trail: tuple[tuple[int, int | None], ...] = ()  # the latest bids: player and value
    # With open rolls
    to_roll: tuple[int, ...] = ()  # after the player whose turn it is
    limit: int = 0  # rolls a turn, once the opener has set it
    results: tuple[Result, ...] = ()
    roll_off: int = 0
    mia_rolled: bool = False
    # Once it is over
    winner: int | None = None
    stopped: bool = False  # the table ended it

    @property
    def begun(self) -> bool:
        return bool(self.cup or self.claim or self.results)


class Game(Listed, frozen=True):
    """All that is known of one game, hidden dice included."""

    rules: Rules
    seats: tuple[Seat, ...]  # in their order round the table
    score: Score
    round: Round
    direction: int = 1
    rollers: tuple[int, ...] = ()  # the latest two, newest first
    rights: tuple[MadeRule, ...] = ()
    made_rules: tuple[MadeRule, ...] = ()
    wrote: tuple[Line, ...] = ()  # what the latest move added to the log

    @property
    def over(self) -> bool:
        return self.round.phase == "over"

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.left]

    @property
    def playing(self) -> list[int]:
        return [seat.id for seat in self.seats if not (seat.left or seat.sitting_out or self.score[seat.id].out)]

    def seat(self, player: int) -> Seat:
        return next(seat for seat in self.seats if seat.id == player)

    def with_round(self, **changes: object) -> "Game":
        return replace(self, round=replace(self.round, **changes))

    def with_seat(self, player: int, **changes: object) -> "Game":
        return replace(self, seats=tuple(replace(s, **changes) if s.id == player else s for s in self.seats))

    def write(self, *lines: Line) -> "Game":
        return replace(self, wrote=(*self.wrote, *lines))

    def pay(self, *payments: Payment) -> "Game":
        """The only way in which the score changes."""
        due = [payment for payment in payments if payment.amount or payment.whole_drinks or payment.why == "start"]
        return replace(self.write(*due), score=score.add(self.score, due))
