"""Summaries added up: the lists of games, the statistics and tonight's standings."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import add

from msgspec import Struct
from msgspec.structs import astuple

from companion.archive.dice import NO_FACES, Faces
from companion.archive.summary import Summary, Tally
from companion.referee.names import name_key

MOST_LISTED = 100


class ListedGame(Struct, frozen=True):
    """A line of the history."""

    game: int
    started: int  # Unix time
    players: list[str]
    winner: str | None
    rounds: int
    recap: bool


class Players(dict[str, tuple[int, Tally]]):
    """By the key of a name: the newest game that it played, which decides its spelling, and its counts."""

    def add(self, game: int, tallies: list[Tally]) -> None:
        for tally in tallies:
            newest, so_far = self.get(name_key(tally.name), (0, Tally(tally.name)))
            name = tally.name if tally.games and game > newest else so_far.name
            counts = map(add, astuple(so_far)[1:], astuple(tally)[1:])
            self[name_key(name)] = max(newest, game * tally.games), Tally(name, *counts)

    def best_first(self) -> list[Tally]:
        shown = (tally for _, tally in self.values())
        return sorted(shown, key=lambda tally: (-tally.wins, tally.games, tally.name))


@dataclass
class Totals:
    """The sum of some games, which may come in any order. It grows with the players, not with the games."""

    tonight_began: int  # games that ended after this seq are tonight's
    finished: dict[int, ListedGame] = field(default_factory=dict)
    abandoned: dict[int, ListedGame] = field(default_factory=dict)
    players: Players = field(default_factory=Players)
    tonight: Players = field(default_factory=Players)
    faces: Faces = NO_FACES

    def add(self, game: int, started: int, summary: Summary) -> None:
        self.abandoned.pop(game, None)  # undo can return to one
        listed = self.finished if summary.ended else self.abandoned
        listed[game] = ListedGame(game, started, summary.players, summary.winner, summary.rounds, summary.recap)
        if len(listed) > MOST_LISTED:
            del listed[min(listed)]
        if not (summary.ended and summary.counts):
            return
        self.players.add(game, summary.tallies)
        self.faces = tuple(map(add, self.faces, summary.faces))
        if summary.ended > self.tonight_began:
            self.tonight.add(game, summary.tallies)

    @cached_property
    def best_players(self) -> list[Tally]:
        """Ask only once all is added."""
        return self.players.best_first()

    def copy(self) -> "Totals":
        return replace(
            self,
            finished=dict(self.finished),
            abandoned=dict(self.abandoned),
            players=Players(self.players),
            tonight=Players(self.tonight),
        )
