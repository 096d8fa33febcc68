"""Everything that can happen to a game. Buttons, page, camera, the Pi's player and replay all speak these."""

from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from companion.errors import BadInput, UnknownWord
from companion.game.rules import Level
from companion.game.spelling import fold_keys, fold_word

Pips = Annotated[int, Meta(ge=1, le=6)]
Player = str | int  # a name, or the id of a seat; only ids are stored
Reason = Annotated[str, Meta(pattern="^[a-z-]{1,20}$")]


class _Command(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="do", tag=str.lower):
    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)


class Mend(_Command, frozen=True, kw_only=True):
    """A command that can be given after the game's end, and may take it up again."""

    exposed: bool = False  # by now a recap or the live picture could have shown the rolls that nobody lifted


class EntryMend(Mend, frozen=True, kw_only=True):
    """It edits one entry of the round. Where it names none, the referee fills in the one that is meant."""

    entry: int | None = None


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    """A player in `new` who may be the Pi."""

    name: str
    level: Level | None = None  # a seat for the Pi


class New(_Command, frozen=True):
    """Starts a game, and leaves an open one unfinished."""

    players: tuple[str | Entrant, ...]
    rules: Any = None  # the house's, else mia
    format: Literal[1, 2] | None = None  # of the record; see formats.py


class Rematch(_Command, frozen=True):
    """A new game with the same seats and rules."""


class Roll(_Command, frozen=True):
    """Shaken dice have come to rest. None stands for dice that were not read."""

    dice: tuple[Pips, Pips] | None = None
    reason: Reason | None = None  # why the camera can't read them
    again: bool = False  # it replaces a roll that the camera lost, so it is the same player's and doesn't count
    excused: bool = False  # the landing before it may have been a jostle, so it is not called an extra roll
    withheld: bool = False  # in a record: the dice were read, but never shown


class See(_Command, frozen=True):
    """The dice of the latest roll look different, with no shake; or the reading is discarded."""

    dice: tuple[Pips, Pips] | None = None
    reason: Reason | None = None
    withheld: bool = False
    turned: bool = False  # in a record: they differ from a reading that may be withheld


class Back(_Command, frozen=True):
    """The dice that were away during an early press are the same roll, at rest again."""


class Uncovered(_Command, frozen=True):
    """In older records: the lid came off a bid that nobody has lifted, if only for a moment."""


class Shown(_Command, frozen=True):
    """The latest roll's dice lie open."""


class Heard(_Command, frozen=True):
    """That was said about the latest roll. None stands for something like a bid, but not surely one."""

    bid: int | None = None
    entry: int | None = None  # or about this roll, if it was recognised late


class Opened(_Command, frozen=True):
    """After the bid the cup was opened or raised, and put back."""


class Exposed(_Command, frozen=True):
    """The dice could be seen: in the live picture, or in another game that was begun and taken back."""


class Bid(_Command, frozen=True):
    """The roller says a value, which seals the dice."""

    value: int
    unseen: bool = False  # the camera was off, so the bid stands for its roll too
    early: bool = False  # the dice were away and a roll was left, so the next landing may be the bidder's
    away: bool = False  # the dice were away, with no roll left


class Believe(_Command, frozen=True):
    """The Pi won't lift. People need no such command: they just take the cup."""


class Lift(_Command, frozen=True):
    """The bid is doubted, and the cup opened."""

    unbid: bool = False  # of the latest roll, whose bid nobody registered
    unseen: bool = False  # the camera was off, so an unbid lift stands for its roll too
    entry: int | None = None  # it was made back then, when the cup came off that roll


class Assign(EntryMend, frozen=True):
    """The latest roll was that player's."""

    player: Player


class Next(EntryMend, frozen=True):
    """The latest roll was the next player's: someone forgot BID, or to stand."""

    earlier: bool = False  # it is about an earlier turn, though this one has had two landings too


class Previous(EntryMend, frozen=True):
    """The latest roll was the previous player's, who pressed before it landed."""


class Carried(EntryMend, frozen=True):
    """The latest landing was no roll: the cup was only carried, or jostled."""


class Confirm(EntryMend, frozen=True):
    """Answers the open question: it was as the page has it."""

    bumped: bool = False  # and the extra landing was a bump, not a roll


class Enter(EntryMend, frozen=True):
    """The table gives the dice or the bid that it is asked for, or corrects them. At a lift, `holds` can do instead."""

    dice: tuple[Pips, Pips] | None = None
    bid: int | None = None
    holds: bool | None = None

    def __post_init__(self) -> None:
        if self.holds is None and (self.dice is None) == (self.bid is None):
            raise ValueError("give `dice`, `bid` or `holds`")


class Pass(_Command, frozen=True):
    """The cup goes on unrolled, and the passer answers for its dice."""

    value: int | None = None


class Concede(_Command, frozen=True):
    """Pays one to a 21, with the dice unseen."""


class Try(_Command, frozen=True):
    """Rolls in the open for a 21, against one that was passed on."""


class Stand(_Command, frozen=True):
    """Ends an open turn before its last roll."""

    early: bool = False  # as for a bid


class Rule(_Command, frozen=True):
    """A made-up rule, by the first of those who may make one."""

    text: str


class DeclineRule(_Command, tag="decline-rule", frozen=True):
    """The first of those who may make a rule makes none."""


class EditRule(_Command, tag="edit-rule", frozen=True):
    """Rewords a made-up rule."""

    index: int
    text: str


class RemoveRule(_Command, tag="remove-rule", frozen=True):
    """Strikes out a made-up rule."""

    index: int


class Penalise(_Command, frozen=True):
    """One penalty, given by the table."""

    player: Player


class Join(_Command, frozen=True):
    """Seats a latecomer."""

    player: Player
    level: Level | None = None
    handicap: bool = False  # where only penalties are counted, they rank as if they had started level with the worst


class Rename(_Command, frozen=True):
    """Gives a seat another name."""

    player: Player
    name: str


class Leave(_Command, frozen=True):
    """Takes a player out of the game for good."""

    player: Player
    keeps_round: bool = False  # in format 1: they were not in play, so nobody's turn changes


class SitOut(_Command, tag="sit-out", frozen=True):
    """The player is skipped, and keeps their lives."""

    player: Player


class SitIn(_Command, tag="sit-in", frozen=True):
    """Ends sitting out."""

    player: Player


class Reorder(_Command, frozen=True):
    """Every name, in the new seat order."""

    players: tuple[Player, ...]


class Lives(_Command, frozen=True):
    """Sets a player's lives by hand."""

    player: Player
    lives: int


class Void(_Command, frozen=True):
    """Starts the round again, with no loser."""


class End(_Command, frozen=True):
    """Ends the game as it stands."""


class Undo(Mend, frozen=True):
    """Takes back the latest move of a person or the camera."""

    pictured: bool = False  # older records have this in place of `exposed`


Remark = Back | Uncovered | Shown | Heard | Opened | Exposed  # by the camera or the microphone
Answer = Believe | Lift | Pass | Concede | Try
Edit = Assign | Next | Previous | Carried | Confirm | Enter
Play = Roll | See | Remark | Bid | Answer | Stand
RuleMaking = Rule | DeclineRule | EditRule | RemoveRule
Seating = Penalise | Join | Leave | SitOut | SitIn | Reorder | Lives | Void | End
InGame = Play | Edit | RuleMaking | Seating | Rename
Command = New | Rematch | InGame | Undo
_BY_NAME = {str(kind.__struct_config__.tag): kind for kind in get_args(Command)}
_JSON = msgspec.json.Decoder(float_hook=lambda text: int(n) if (n := float(text)).is_integer() else n)  # 62.0 is 62


def parse_command(line: bytes | str) -> tuple[Command, int | None]:
    """One command in JSON, and the `at` that it carries."""
    try:
        typed = _JSON.decode(line)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise BadInput(f"That is not JSON ({error}).") from None
    if not isinstance(typed, dict):
        raise BadInput('A command is a JSON object such as {"do": "lift"}.')
    fields = fold_keys(typed)
    if "do" not in fields:
        raise BadInput('A command needs a "do", such as {"do": "lift"}.')
    do, at = fold_word(fields.pop("do")), fields.pop("at", None)
    if do not in _BY_NAME:
        raise UnknownWord("command", do, _BY_NAME)
    if at is not None and type(at) is not int:
        raise BadInput('"at" must be the whole number that the view gave as "seq".')
    if strange := fields.keys() - _BY_NAME[do].__struct_fields__:
        raise UnknownWord(f"field of {do}:", min(strange), [*_BY_NAME[do].__struct_fields__, "at"])
    try:
        return msgspec.convert(fields, _BY_NAME[do]), at
    except msgspec.ValidationError as error:
        raise BadInput(f'Bad "{do}" command: {error}.') from None
