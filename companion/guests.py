"""Tonight's guests: the phones that scanned the code, and the seats that they have taken."""

import math
import secrets
import time
from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.archive.tonight import Evening
from companion.referee import commands as do
from companion.referee.guests import Guest, allows
from companion.referee.names import LONGEST_NAME, appearance, new_name
from companion.referee.public import GuestView, View
from companion.refusals import Refused
from companion.store import Store
from companion.table import Table

MOST_PHONES = 100  # one more replaces the oldest that has given no name
MOST_NAMED = 24
IDLE = 15 * 60  # seconds without a move, after which an unattended table is free for the next party


class _Stored(Struct, frozen=True):
    code: str = ""
    phones: tuple[str, ...] = ()  # the digests of their cookies
    named: tuple[Guest, ...] = ()
    unattended: bool = False


class Guests:
    """Any thread may call it. It changes only while it holds the table."""

    def __init__(
        self,
        store: Store,
        table: Table,
        evening: Evening,
        on_lapse: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._store, self._table, self._evening, self._on_lapse, self._clock = store, table, evening, on_lapse, clock
        self._now = msgspec.convert(store.kept("guests") or {}, _Stored)
        self._scanned: dict[str, float] = {}
        evening.on_end = self._lapse
        self._change()
        table.listen(self._follow)

    @property
    def code(self) -> str:
        with self._table.holding():
            if not self._now.code:
                self._change(code=secrets.token_urlsafe(9))
            return self._now.code

    @property
    def unattended(self) -> bool:
        return self._now.unattended

    def knows(self, digest: str) -> bool:
        return digest in self._now.phones

    def admit(self, digest: str) -> None:
        with self._table.holding():
            phones, named = [*self._now.phones, digest], {guest.device for guest in self._now.named}
            if len(phones) > MOST_PHONES:
                phones.remove(next(one for one in phones if _device(one) not in named))
            self._scanned = {one: self._scanned.get(one, -math.inf) for one in phones} | {digest: self._clock()}
            self._change(phones=tuple(phones))

    def join(self, digest: str, name: str) -> View:
        """In mid-game the phone takes the seat of that name, or a new one. At an idle table it waits for the next."""
        with self._table.holding():
            view, name, own = self._change(), new_name(name, (), ()), self._own(digest)
            is_playing = view.game is not None and not (view.over or view.idle)
            others = [one for one in self._now.named if one.device != _device(digest)]
            holder = next((one for one in others if _same(one.name, name)), None)
            seat = next((one for one in view.players if _same(one.name, name)), None)
            if not self.knows(digest):
                raise Refused("not-allowed")
            if not appearance(name):
                raise Refused("bad-name", most=LONGEST_NAME)
            if own and own.seat is not None and is_playing and not _same(own.name, name):
                raise Refused("seated")
            if holder and not (view.idle and holder.seat is not None):
                raise Refused("seat-taken", name=holder.name)
            if seat and seat.level:
                raise Refused("same-name", name=seat.name)
            if len(others) >= MOST_NAMED:
                raise Refused("too-many", most=MOST_NAMED)
            if is_playing and seat is None:
                seat = next(one for one in self._table.submit(do.Join(name), by=name).players if _same(one.name, name))
            guest = Guest(_device(digest), name, view.game, seat.id if seat and not view.idle else None)
            return self._change(named=(*(one for one in others if one is not holder), guest))

    def post(self, digest: str, body: bytes) -> View:
        """A command in JSON, from a guest's page."""
        command, at = do.parse_command(body)
        with self._table.holding(at):
            view, own = self._change(), self._own(digest)
            if not allows(view, own, command):
                raise Refused("not-allowed")
            return self._table.submit(command, by=own.name if own else None)

    def unseat(self, name: str | None) -> View:
        """That guest, or each. The phone may give a name again."""
        with self._table.holding():
            return self._change(named=tuple(one for one in self._now.named if name and not _same(one.name, name)))

    def leave_unattended(self, on: bool) -> View:
        return self._change(unattended=on)

    def look_after(self) -> None:
        """Once a second."""
        self._evening.watch()
        if self._table.view.idle != self._is_idle:
            self._change()

    @property
    def _is_idle(self) -> bool:
        return self.unattended and self._store.head is not None and self._evening.idle >= IDLE

    def _own(self, digest: str) -> GuestView | None:
        return next((one for one in self._table.view.guests if one.device == _device(digest)), None)

    def _follow(self, view: View) -> None:
        """Notes who has which seat and name now. The view that this gives is the same, so none is published."""
        named = tuple(Guest(one.device, one.name, view.game, one.seat) for one in view.guests)
        if named != self._now.named:
            self._change(named=named)

    def _lapse(self, by_hand: bool) -> None:
        """Whoever has just scanned, when a break turns out to have been long, is here for the next evening."""
        with self._table.holding():
            recent = [one for one, then in self._scanned.items() if self._clock() - then < IDLE and not by_hand]
            phones = tuple(one for one in self._now.phones if one in recent)
            named = tuple(one for one in self._now.named if one.device in map(_device, phones))
            self._change(code="", phones=phones, named=named)
        self._on_lapse()

    def _change(self, **changes: object) -> View:
        with self._table.holding():
            if (changed := replace(self._now, **changes)) != self._now:
                self._now = changed
                self._store.keep("guests", changed)
            self._table.show_guests(self._now.named, unattended=self.unattended, idle=self._is_idle)
            return self._table.view


def _device(digest: str) -> str:
    return digest[:8]


def _same(name: str, other: str) -> bool:
    return appearance(name) == appearance(other)
