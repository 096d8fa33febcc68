"""The public view: all that may be known outside the process. docs/api.md says what each field means."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from companion.game.lift import Test
from companion.game.rules import Dice, Rules
from companion.game.state import Why

Asking = Literal["bid", "previous", "dice"]
CupState = Literal["waiting", "ready", "unreadable", "offline"]
NoticeKind = Literal[
    "extra-roll", "die-turned", "roll-undone", "cup-opened", "overruled", "bid-corrected", "round-voided",
    "roll-dropped", "dealt-in", "enter-dice", "enter-bid",
]  # fmt: skip
FaultKind = Literal[
    "not-saved", "not-backed-up", "backup-restored", "moves-lost", "settings-unreadable", "no-buttons", "button-stuck",
    "aiming",
]  # fmt: skip
PressRefusal = Literal["roll-first", "double-tap", "dial-first", "held-too-long", "both-buttons", "nobody-asking"]


class PlayerView(Struct, frozen=True):
    """A seat."""

    name: str
    lives: int | None
    penalties: int
    whole_drinks: int
    level: int | None
    sitting_out: bool
    id: int
    paid: int
    handicap: int


class ClaimView(Struct, frozen=True):
    """Who answers for the standing bid, and what it does."""

    player: str
    roller: str
    previous: int | None
    passed: bool
    effect: str | None


class ResultView(Struct, frozen=True):
    """A finished turn of an open round."""

    player: str
    roll: int
    roll_off: int


class Revealed(Struct, frozen=True):
    """A roll that was believed, and what was said of it."""

    player: str
    roll: int | None
    bid: int | None


class VerdictView(Struct, frozen=True):
    """How a round ended, and why."""

    bid: int | None
    roll: int | None
    holds: bool | None
    loser: str | None
    penalty: int | None
    whole_drink: bool
    why: Why
    test: Test | None
    against: int | None
    round: int
    bidder: str | None
    lifter: str | None
    dice: Dice | None
    results: tuple[ResultView, ...]
    reveal: tuple[Revealed, ...] | None = None
    boldest: int | None = None  # an index of `reveal`
    photo: str | UnsetType | None = UNSET  # only at a live table
    read: Dice | UnsetType | None = UNSET  # what the camera made of that photo


class MoveView(Struct, frozen=True):
    """The move that undo would take back."""

    do: str
    player: str | None
    value: int | None


class LastView(MoveView, frozen=True):
    """The latest command, and whether it gave or changed a verdict."""

    judged: bool
    by: str | None = None  # the guest who sent it


class TurnView(Struct, frozen=True):
    """A landing or a pass, in the strip."""

    entry: int
    round: int
    player: str | None  # None while it waits behind a lift
    do: Literal["roll", "bid", "pass"]
    bid: int | None
    roll: int | None = None
    in_doubt: bool = False
    final: bool = False
    bluff: bool | None = None
    heard: tuple[int, ...] = ()


class TurnOptions(Struct, frozen=True):
    """What a turn of the strip can be changed to."""

    players: list[str]
    bids: list[int]
    carried: bool


class MadeRuleView(Struct, frozen=True):
    """A made-up rule, and who made it."""

    player: str
    text: str


class NoticeView(Struct, frozen=True):
    """What the camera saw or the table did. It is never a penalty."""

    kind: str
    player: str | None = None


class Fault(Struct, frozen=True, omit_defaults=True):
    """A notice about the box rather than the game."""

    kind: FaultKind
    buttons: tuple[str, ...] = ()


class Choice(Struct, frozen=True):
    """Something that BID can be made to do."""

    do: str
    value: int | None = None


class HeardView(Struct, frozen=True):
    """What came of the latest thing that the microphone heard. With nothing in it, that was unsure or a repeat."""

    bids: tuple[int, ...]  # taken for this turn; two leave it in doubt
    offer: Choice | None  # counts once it is tapped
    too_low: int | None


class Answer(Struct, frozen=True):
    """A command that answers a question, or mends a slip."""

    do: str
    player: str | None = None  # whose roll it then was
    bumped: bool = False
    earlier: bool = False
    entry: int | None = None


class Question(Struct, frozen=True):
    """What the table is asked while play goes on."""

    kind: Literal["whose-roll", "was-lift"]
    answers: tuple[Answer, ...]
    entry: int | None = None


class LiftAnswer(Struct, frozen=True):
    """The fields of an `enter` that judges the lift, and who then pays what."""

    holds: bool
    bid: int | None
    dice: Dice | None
    loser: str
    penalty: int
    whole_drink: bool


class Decide(Struct, frozen=True):
    """The one question that judges a lift."""

    said_by: str | None  # whose untold bid decides it
    test: Test
    against: int | None  # the bid that decides it, if that is known
    answers: tuple[LiftAnswer, ...]
    entry: int  # the roll that was lifted
    others: tuple[str, ...]  # whose it could be instead


class TrailView(Struct, frozen=True):
    """One bid of this round. None stands for a value that nobody registered."""

    player: str
    bid: int | None


class Refusal(Struct, frozen=True):
    """Why a press of a button did nothing."""

    number: int  # rises with each, so that the same one twice is news twice
    button: str
    kind: str


class GuestView(Struct, frozen=True):
    """A guest's phone that has given a name."""

    device: str
    name: str
    seat: int | None
    actions: tuple[str, ...]


class View(Struct, frozen=True):
    """The table as everyone may see it. The defaults are those before the first game."""

    seq: int
    game: int | None = None
    rules: Rules | None = None
    phase: str = "no-game"
    round: int | None = None
    voided: int = 0
    players: tuple[PlayerView, ...] = ()
    left: tuple[PlayerView, ...] = ()
    direction: int = 1
    turn: str | None = None
    over: bool = False
    stopped: bool = False
    winner: str | None = None
    places: tuple[str, ...] = ()
    ranks: tuple[int, ...] = ()
    pot: int = 0
    most_lives: int = 0
    # Guests
    guests: tuple[GuestView, ...] = ()
    unattended: bool = False
    idle: bool = False
    # The cup
    away: bool = False
    may_be_missed: bool = False
    camera: str | None = None
    camera_kind: str = "none"
    may_aim: bool = True
    cup: CupState = "waiting"
    cup_reason: str | None = None
    rolls: int = 0
    roll_limit: int = 0
    # Bidding
    bid: int | None = None
    claim: ClaimView | None = None
    to_beat: int | None = None
    lifter: str | None = None
    believed: bool = False
    bids: tuple[int, ...] = ()
    own_ups: tuple[int, ...] = ()
    passes: tuple[int, ...] = ()
    offer: int | None = None
    trail: tuple[TrailView, ...] = ()
    ways_to_beat: int | None = None
    speaker: str | None = None
    after_speaker: str | None = None  # who rolls next
    unbid_lifter: str | None = None
    shake_for: str | None = None
    # Hearing
    microphone: str = "off"
    listens: int | None = None
    heard: HeardView | None = None
    # Open rolls
    dice: Dice | None = None
    results: tuple[ResultView, ...] = ()
    roll_off: int = 0
    tied: tuple[str, ...] = ()
    stake: int = 1
    special: str | None = None
    takes_dice: bool = False
    # What can be done
    asking: Asking | None = None
    decide: Decide | None = None
    question: Question | None = None
    in_doubt: bool = False
    mends: tuple[Answer, ...] = ()
    enterable: tuple[int, ...] = ()
    corrects: tuple[str, ...] = ()
    actions: tuple[str, ...] = ("new",)
    pi_moves: tuple[str, ...] = ()
    undo: MoveView | None = None
    press: Choice | None = None
    dial: Choice | None = None
    refusal: Refusal | None = None
    # What has happened
    last: LastView | None = None
    turns: tuple[TurnView, ...] = ()
    verdict: VerdictView | None = None
    notices: tuple[NoticeView | Fault, ...] = ()
    made_rules: tuple[MadeRuleView, ...] = ()
    rule_makers: tuple[str, ...] = ()
