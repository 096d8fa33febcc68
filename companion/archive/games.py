"""Past games: their lists, records, recaps and statistics, and forgetting them."""

import math
import threading
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from companion.archive import record
from companion.archive.counter import GameCounter, ListedGame, Totals
from companion.archive.dice import DiceStatistics, judge
from companion.archive.forget import Forgetter
from companion.archive.played import for_the_log
from companion.archive.recap import Recap, recap
from companion.archive.summary import Tally
from companion.archive.tonight import Evening
from companion.errors import NotFound
from companion.referee.state import Row
from companion.refusals import Refused
from companion.store import Store
from companion.store.progress import Work
from companion.table import Table


class Games(Struct, frozen=True):
    """The latest games, newest first."""

    games: list[ListedGame]
    abandoned: list[ListedGame]
    work: Work | None  # while older games are still missing


class Statistics(Struct, frozen=True):
    """Over all finished games of at least one round."""

    players: list[Tally]
    dice: DiceStatistics
    work: Work | None


class Standing(Struct, frozen=True):
    """One player's evening."""

    name: str
    games: int
    wins: int


class Tonight(Struct, frozen=True):
    """This evening's standings, best first."""

    players: list[Standing]


class Archive:
    """Answers for past games, and tells nothing of the one in play. Any thread may call it.

    `patience` is how many seconds a caller will wait while a long history is counted.
    """

    def __init__(self, store: Store, table: Table, evening: Evening | None = None) -> None:
        self._evening = evening or Evening(store)
        self._store = store
        self._counter = GameCounter(store)
        self._forgetter = Forgetter(store, table, self._counter)
        self._recaps, self._recapping = lru_cache(maxsize=4)(self._read_recap), threading.Lock()

    @property
    def work(self) -> Work | None:
        return self._store.progress.work or self._counter.work

    def games(self, patience: float = math.inf) -> Games:
        totals, work = self._totals(patience)
        return Games(_newest_first(totals.finished), _newest_first(totals.abandoned), work)

    def statistics(self, patience: float = math.inf) -> Statistics:
        totals, work = self._totals(patience)
        return Statistics(totals.players.best_first(), judge(totals.faces), work)

    def tonight(self, patience: float = math.inf) -> Tonight:
        totals, _ = self._totals(patience)
        return Tonight([Standing(one.name, one.games, one.wins) for one in totals.tonight.best_first()])

    def end_tonight(self) -> None:
        self._evening.end()

    def record(self, game: int) -> bytes:
        return record.export(list(self._past(game)))

    def recap(self, game: int) -> Recap:
        """Anyone may ask, so it is worked out once, and again only if the game's rows have changed."""
        with self._recapping:
            entry = self._store.game(game)
            return self._recaps(game, (entry and entry.head, self._store.rewrites))

    def bug_report(self, game: int) -> bytes:
        return record.bug_report(list(self._past(game)), self._store.photos)

    def forget(self, name: str) -> None:
        self._forgetter.player(name)

    def forget_everything(self) -> None:
        self._forgetter.everything()

    def catch_up(self) -> None:
        """The long work that nobody is waiting for."""
        self._forgetter.resume()
        self._totals(math.inf)

    def _totals(self, patience: float) -> tuple[Totals, Work | None]:
        return self._counter.totals(self._evening.watch(), patience)

    def _read_recap(self, game: int, _version: object) -> Recap:
        rows = self._past(game)
        last = (entry := self._store.game(game)) and self._store.row(entry.head)
        if last and not (last.state.game.over and last.state.game.rules.recap):
            raise Refused("no-recap" if last.state.game.over else "game-on")
        return recap(for_the_log(rows))

    def _past(self, game: int) -> Iterator[Row]:
        """The rows of a finished or an abandoned game."""
        head = self._store.head
        if head is None or self._store.game(game) is None:
            raise NotFound
        if head.game == game and not head.state.game.over:
            raise Refused("game-on")
        return takewhile(lambda row: row.seq <= head.seq, self._store.rows(game))  # undo may take it up meanwhile


def _newest_first(games: dict[int, ListedGame]) -> list[ListedGame]:
    return sorted(games.values(), key=lambda listed: -listed.game)
