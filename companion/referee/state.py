"""A row: one accepted command, and all that came of it. These are stored, so a change here needs a new format."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from companion.game.state import Game, Line, Listed
from companion.referee.commands import Command
from companion.referee.names import Names
from companion.referee.timeline import Timeline
from companion.referee.waiting import Waiting, latest


class State(Listed, frozen=True):
    """All that the referee knows of one game. Only view.py may show any of it."""

    timeline: Timeline
    names: Names
    named: int  # seq of the row that gave the latest name; the store keeps the names there alone
    format: int  # of the game's record
    exposed: int = 0  # the rolls up to this seq could have been seen; see exposure.py
    lifted: int = 0  # but for this one, which an undone lift showed to all
    waiting: Waiting = ()

    @property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def latest(self) -> Timeline:
        """The list that holds the dice now under the cup."""
        return latest(self.timeline, self.waiting)


class Act(Listed, frozen=True):
    """A command as the whole table may know it."""

    do: str
    player: int | None = None
    value: int | None = None
    judged: bool = False  # it gave or changed a verdict


class Back(Listed, frozen=True):
    """What undo would do: take back this act, by restoring that row."""

    act: Act
    to: int


class Row(Struct, frozen=True):
    """The game's log is the parent's, less its last `unwritten` lines, and then `written`."""

    seq: int
    game: int  # seq of the game's first row
    parent: int | None  # the row that play went on from
    back: Back | None
    command: Command
    state: State
    act: Act
    unwritten: int = 0
    written: tuple[Line, ...] = ()


Lookup = Callable[[int], Row | None]


def line_of_play(head: Row | None, lookup: Lookup) -> Iterator[Row]:
    """The rows that were not taken back, newest first."""
    row = head
    while row:
        yield row
        row = None if row.parent is None else lookup(row.parent)
