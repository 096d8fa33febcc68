"""What a gesture does at the table, and what the light shows. docs/buttons.md is their manual."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

from companion.box import controls
from companion.box.gestures import Gesture
from companion.referee import commands as do
from companion.referee.public import Choice, PressRefusal, Refusal, View
from companion.refusals import Refused
from companion.table import Table

# Seconds
DOUBLE_TAP = 1.0  # after a bid, nobody else has had time to shake
HELD_FOR = 1.0  # a press of BID waits this long for its roll
ACKNOWLEDGED_FOR = 1.0
REFUSAL_BLINKS_FOR, REFUSAL_SHOWN_FOR = 1.5, 5.0


class Chords(NamedTuple):
    """What holding both buttons does."""

    pair: Callable[[], bool] = lambda: False
    shut_down: Callable[[], None] = lambda: None


class _Held(NamedTuple):
    until: float
    position: tuple[object, ...]


class Presses:
    """Turns gestures into commands, keeps the dial's choice, and says why a press did nothing.

    Only the box's thread may call it. Times are in seconds, on the box's clock.
    """

    def __init__(self, table: Table, chords: Chords) -> None:
        self._table, self._chords = table, chords
        self._view = table.view  # as last followed
        self._choice: Choice | None = None
        self._held: _Held | None = None
        self._refusals = itertools.count(1)
        self._moved_at = self._bid_at = self._acknowledged_at = self._refused_at = -math.inf
        self._bid_while_away = False

    @property
    def waits_for_a_roll(self) -> bool:
        return self._held is not None

    def follow(self, view: View, now: float) -> None:
        """Take each new view in order, with the time at which it was published."""
        before, self._view = self._view, view
        if view.seq != before.seq:
            self._moved_at = now
            if view.turn != before.turn and view.undo and view.undo.do in ("bid", "pass", "stand"):
                self._bid_at, self._bid_while_away = now, view.away
            if view.refusal and now >= self._refused_at:
                self._table.show_refusal(None)
        if self._choice and (_position(view) != _position(before) or self._choice not in controls.choices(view)):
            self._choose(None)
        if self._held and view.press and now <= self._held.until:
            held, self._held = self._held, None
            if held.position == _position(view):
                self._submit("bid", controls.command(view.press), view, now)

    def tick(self, now: float) -> None:
        if self._held and now > self._held.until:
            self._held = None
            self._refuse("bid", "roll-first", now)
        if self._table.view.refusal and now - self._refused_at > REFUSAL_SHOWN_FOR:
            self._table.show_refusal(None)

    def act(self, gesture: Gesture, now: float) -> None:
        view = self._table.view
        match gesture:
            case "bid":
                self._bid(view, now)
            case "lift":
                self._lift(view, now)
            case "step":
                self.turn_dial(1)
            case "undo" | "rematch":
                if self._submit("both", do.Undo() if gesture == "undo" else do.Rematch(), view, now):
                    self._acknowledged_at = now
            case "pair" if self._chords.pair():
                self._acknowledged_at = now
            case "pair":
                self._refuse("both", "nobody-asking", now)
            case "shut-down":
                self._chords.shut_down()
            case "long-lift":
                self._refuse("lift", "held-too-long", now)
            case "both":
                self._refuse("both", "both-buttons", now)

    def turn_dial(self, steps: int) -> None:
        self._choose(controls.turn_dial(self._table.view, self._choice, steps))

    def light(self, now: float) -> controls.Light:
        if now - self._acknowledged_at < ACKNOWLEDGED_FOR:
            return controls.FLICKER
        if self._table.view.refusal and now - self._refused_at < REFUSAL_BLINKS_FOR:
            return controls.DOUBLE_BLINK
        return controls.light(self._table.view)

    def _bid(self, view: View, now: float) -> None:
        choice = self._choice or view.press
        if self._is_second_tap_of_bid(view, now) or (choice == Choice("holds") and self._has_just_lifted(view, now)):
            self._refuse("bid", "double-tap", now)
        elif choice:
            self._submit("bid", controls.command(choice), view, now)
        elif view.asking:
            self._refuse("bid", "dial-first", now)
        elif (why := self._why_not_bid(view)) == "roll-first":
            self._held = _Held(now + HELD_FOR, _position(view))
        else:
            self._say_why("bid", why or "dial-first", now)

    def _why_not_bid(self, view: View) -> str | None:
        if view.phase == "open":
            return "roll-first" if view.cup == "waiting" else self._table.why_not("stand")
        return self._table.why_not("bid")

    def _is_second_tap_of_bid(self, view: View, now: float) -> bool:
        if view.cup == "offline":  # no roll has to come between two bids
            return now - self._moved_at < DOUBLE_TAP
        if self._choice or now - self._bid_at >= DOUBLE_TAP:
            return False
        return view.cup == "waiting" or self._bid_while_away

    def _lift(self, view: View, now: float) -> None:
        if self._has_just_lifted(view, now) and "lift" not in view.actions:
            self._refuse("lift", "double-tap", now)
        else:
            self._submit("lift", controls.lift(view), view, now)

    def _has_just_lifted(self, view: View, now: float) -> bool:
        """So soon, a press is the same one again, or was meant for the lift that the camera has taken."""
        return bool(view.undo and view.undo.do in ("lift", "enter") and now - self._moved_at < DOUBLE_TAP)

    def _submit(self, button: str, command: do.Command, view: View, now: float) -> bool:
        try:
            self._table.submit(command, view.seq)
        except Refused as refusal:
            self._say_why(button, refusal.kind, now)
            return False
        return True

    def _refuse(self, button: str, kind: PressRefusal, now: float) -> None:
        self._say_why(button, kind, now)

    def _say_why(self, button: str, kind: str, now: float) -> None:
        """`kind` may be that of any error."""
        self._refused_at = now
        self._table.show_refusal(Refusal(next(self._refusals), button, kind))

    def _choose(self, choice: Choice | None) -> None:
        self._choice = choice
        self._table.show_dial(choice)


def _position(view: View) -> tuple[object, ...]:
    """A value dialled, or a press held, before the dice come to rest still stands afterwards; not for another turn."""
    return view.game, view.round, view.turn, view.bid, view.asking
