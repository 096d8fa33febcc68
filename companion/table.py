"""The single writer. Every command, from wherever, waits its turn here: apply, store, and only then publish."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from companion.game.rules import Dice, Rules
from companion.referee import commands as do
from companion.referee import legal, live, strip
from companion.referee.guests import Guest
from companion.referee.history import advance, has_moved_since
from companion.referee.live import Facts, Unused
from companion.referee.names import shown_name
from companion.referee.public import Choice, Fault, FaultKind, Refusal, TurnOptions, View
from companion.referee.timeline import Timeline
from companion.referee.view import BoxState, view
from companion.refusals import Refused
from companion.store import Store

log = logging.getLogger(__name__)

LAST_LANDING = 5.0  # seconds for which dice that were away when Stand ended the game may still come down
AIMING = 10.0  # seconds without a live picture, after which play goes on


class Table:
    """Holds the game in play, and publishes its public view.

    Any thread may call any method: they take turns at one lock. `view` can be read without it.
    """

    def __init__(self, store: Store, house: Rules | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        """`house` is played where `new` names no rules."""
        self._store, self._house, self._clock = store, house, clock
        self._pressed_at = clock()
        self._lock = threading.RLock()
        self._listeners: list[Callable[[View], None]] = []
        self._box = BoxState(camera="none")
        self._faults: dict[str, Fault] = {}
        self._unused: Unused | None = None
        self._aiming: tuple[int, float] | None = None  # the seq, and the time of the latest picture
        self.view = self._build_view()

    def listen(self, listener: Callable[[View], None]) -> None:
        """Call with the view now, and with every new one in order. It holds up the table, so it must be quick."""
        with self._lock:
            self._listeners.append(listener)
            listener(self.view)

    def post(self, body: bytes) -> View:
        """A command in JSON, from a page."""
        return self.submit(*do.parse_command(body))

    def submit(self, command: do.Command, at: int | None = None, by: str | None = None) -> View:
        """A person's command, perhaps `by` a guest. With `at`, only if the game has not moved on since that seq."""
        with self.holding(at):
            if live.is_camera_only(command):
                raise Refused("camera-only")
            if command.do in self.view.pi_moves:
                raise Refused("pi-move")
            return self._accept(command, by=by)

    def submit_for_pi(self, command: do.Command, at: int) -> View:
        with self.holding(at):
            return self._accept(command)

    def why_not(self, move: str) -> str | None:
        """The kind of refusal that a person would get for that move, if any."""
        with self._lock:
            if self._timeline is None:
                return "no-game"
            if legal.is_pi_move(self._timeline, move):
                return "pi-move"
            return legal.objection(self._timeline, move, blind=self._box.camera is not None)

    def pi_peek(self) -> tuple[View, Dice | None]:
        """All that the Pi's player gets: the public view, and the roll that was made for it."""
        with self._lock:
            timeline = self._timeline
            may_peek = timeline and "bid" in self.view.pi_moves and "lift" not in self.view.pi_moves
            cup = timeline.game.round.cup if timeline and may_peek else None
            return self.view, cup.dice if cup else None

    def roll_seq(self) -> int | None:
        """When this turn's roll was last read. After an undo it is not the latest shake."""
        cup = self._timeline and self._timeline.game.round.cup
        return cup.roll if cup else None

    def turn_options(self, entry: int) -> TurnOptions:
        """What a turn of the strip can be changed to. It holds up no move."""
        if (head := self._store.head) is None:
            raise Refused("no-game")
        return strip.options(head.state.timeline, entry, [shown_name(name) for name in head.state.names])

    def sight(self, dice: Dice | None, reason: str | None, *, shaken: bool, photo: bytes = b"") -> None:
        """Dice at rest. The game ignores what it has no use for, such as dice knocked after the bid."""
        with self._lock:
            self._box = replace(self._box, away=False)
            if self._timeline is None or self._is_aiming:
                return self.refresh()
            if self._timeline.game.over and self._clock() - self._pressed_at > LAST_LANDING:
                self.remark(do.Back())
            try:
                self._accept(live.sighted(self._timeline, dice, reason, shaken=shaken), photo)
            except Refused:
                self._unused = live.unused(self._store.seq, dice, reason, photo, shaken=shaken)
                self.refresh()
            else:
                self._unused = self._unused and Unused(self._unused.after)  # it no longer shows what lies there

    def remark(self, remark: do.Remark) -> None:
        """What else the camera saw, or what the microphone heard, where the game has a use for it."""
        with self._lock, suppress(Refused):
            self._accept(remark)

    def set_away(self, away: bool) -> None:
        """Whether the dice are out of sight or in motion."""
        self._show(away=away)

    def set_uncovered(self, uncovered: bool) -> None:
        self._show(uncovered=uncovered)

    def show_microphone(self, state: str) -> None:
        self._show(microphone=state)

    def show_camera_kind(self, kind: str) -> None:
        self._show(camera_kind=kind)

    def show_guests(self, guests: tuple[Guest, ...], *, unattended: bool, idle: bool) -> None:
        self._show(guests=guests, unattended=unattended, idle=idle)

    def set_camera(self, fault: str | None) -> None:
        """A gap in the camera's view before the bid discards the reading."""
        with self._lock:
            self._box = replace(self._box, camera=fault, away=False, uncovered=False)
            if fault:
                self._unused = Unused(self._store.seq)
                self._use_unused_look()
            self.refresh()

    def show_dial(self, choice: Choice | None) -> None:
        """What BID would do, if the dial was turned away from the view's `press`."""
        self._show(dial=choice)

    def show_refusal(self, refusal: Refusal | None) -> None:
        self._show(refusal=refusal)

    def report(self, kind: FaultKind, present: bool, buttons: tuple[str, ...] = ()) -> None:
        """Raise or clear a notice about the box rather than the game."""
        with self._lock:
            if present:
                self._faults[kind] = Fault(kind, buttons)
            else:
                self._faults.pop(kind, None)
            self.refresh()

    def photo(self) -> bytes | None:
        """The photo of the standing verdict: the only one that can be asked for during a game."""
        with self._lock:
            return self._store.photos.get(seen) if (seen := self._judged_roll) else None

    def begin_aiming(self) -> None:
        """Allows the live picture between two rounds. Meanwhile no landing is a roll, and any command ends it."""
        with self._lock:
            if not self.view.may_aim:
                raise Refused("round-on")
            if self._timeline and not (self._timeline.game.over or self._is_aiming):
                self._accept(do.Exposed())
                self._aiming, self._unused = (self._store.seq, self._clock()), None
                self.refresh()

    def end_aiming(self) -> None:
        with self._lock:
            self._aiming = None
            self.refresh()

    def require_aiming(self) -> None:
        if not self._is_aiming:
            self.require_between_games()

    def note_live_picture(self) -> None:
        """It may show dice that were never lifted, so undo must not bring their round back."""
        with self._lock:
            if self._is_aiming:
                self._aiming = self._store.seq, self._clock()
                return
            self.require_between_games()
            if self._timeline and self._store.kept("pictured") != self._store.seq:
                self._store.keep("pictured", self._store.seq)

    def require_between_games(self) -> None:
        if self._timeline and not self._timeline.game.over:
            raise Refused("game-on")

    @contextmanager
    def between_games(self) -> Iterator[None]:
        """Refuses during a game, and keeps one from starting meanwhile."""
        with self._lock:
            self.require_between_games()
            yield
            self.refresh()

    @contextmanager
    def holding(self, at: int | None = None) -> Iterator[None]:
        """No other thread moves meanwhile. With `at`, it refuses if the game has moved on since that seq."""
        with self._lock:
            store = self._store
            if at is not None and at != store.seq and has_moved_since(store.head, at, store.row):
                raise Refused("stale")
            yield

    def refresh(self) -> None:
        with self._lock:
            latest = self._build_view()
            if latest == self.view:
                return
            self.view = latest
            for listener in self._listeners:
                try:
                    listener(latest)
                except Exception:  # a broken light must not stop the game
                    log.exception("A listener failed")

    @property
    def _timeline(self) -> Timeline | None:
        """The list that holds the dice now under the cup."""
        return self._store.head.state.latest if self._store.head else None

    @property
    def _judged_roll(self) -> int | None:
        verdict = self._store.head and self._store.head.state.timeline.verdict
        return verdict.roll if verdict else None

    @property
    def _is_aiming(self) -> bool:
        seq, pictured_at = self._aiming or (None, 0)
        return seq == self._store.seq and self._clock() - pictured_at < AIMING

    def _show(self, **changes: object) -> None:
        with self._lock:
            self._box = replace(self._box, **changes)
            self.refresh()

    def _accept(self, command: do.Command, photo: bytes = b"", by: str | None = None) -> View:
        store, before = self._store, self._store.head
        facts = Facts(self._box.camera is not None, self._box.away, store.kept("pictured") or 0, self._house)
        row = advance(before, live.complete(before, command, facts), store.seq + 1, store.row)
        if before and isinstance(command, do.Shown | do.Heard) and row.state == before.state:
            return self.view
        store.append(row, photo)
        self._box = replace(self._box, by=by, idle=False)
        if isinstance(command, do.Stand):
            self._pressed_at = self._clock()
        if before and isinstance(command, do.Undo):
            self._unused = live.unused_after_undo(self._unused, before, row)
            self._use_unused_look()
        self.refresh()
        return self.view

    def _use_unused_look(self) -> None:
        if self._timeline and self._unused and self._unused.applies_to(self._timeline):
            self._accept(self._unused.look, self._unused.photo)

    def _build_view(self) -> View:
        store, seen = self._store, self._judged_roll
        pictured = store.row(seen) if seen and seen in store.photos else None
        own: dict[FaultKind, bool] = {
            "not-saved": not store.saving,
            "backup-restored": store.restored,
            "aiming": self._is_aiming,
        }
        box = replace(
            self._box,
            faults=(*map(Fault, filter(own.get, own)), *self._faults.values()),
            photo=f"/api/photo?of={seen}" if pictured else None,
            read=pictured.command.dice if pictured and isinstance(pictured.command, do.Roll | do.See) else None,
        )
        return view(store.head, store.seq, box)
