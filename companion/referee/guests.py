"""A guest's phone: which seat it is, and what it may do."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct

from companion.referee import commands as do
from companion.referee import legal
from companion.referee.names import find, shown_name
from companion.referee.public import GuestView, View
from companion.referee.state import Row

_MENDS = ("undo", *(str(kind.__struct_config__.tag) for kind in get_args(do.Edit)))


class Guest(Struct, frozen=True):
    """Its seat is found by id within a game, so that it can be renamed, and by name in the next."""

    device: str
    name: str
    game: int | None  # in which it had that seat, or gave its name
    seat: int | None = None


def guest_views(guests: Sequence[Guest], head: Row | None, shown: View) -> Iterator[GuestView]:
    """Whoever is left out of a new game is no longer listed."""
    people = [seat.id for seat in head.state.game.seated if not seat.level] if head else []
    for guest in guests:
        seat = find(head.state.names, people, guest.name) if head and guest.game != shown.game else guest.seat
        if head and seat is not None and seat in people:
            name = shown_name(head.state.names[seat])
            actions = dict.fromkeys((*_moves(head, shown, seat, name), *_unattended(shown, _MENDS)))
            yield GuestView(guest.device, name, seat, tuple(actions))
        elif guest.game == shown.game and seat is None:
            yield GuestView(guest.device, guest.name, None, _unattended(shown, ()))


def allows(shown: View, guest: GuestView | None, command: do.Command) -> bool:
    """`guest` is None for a phone that has given no name."""
    if guest is None:
        return command.do in _unattended(shown, ())
    may_mend = shown.unattended and guest.seat is not None
    match command:
        case do.Lift(entry=int()) | do.Enter(entry=int()):
            return may_mend
        case do.Enter(holds=None) if (command.dice is not None) != (shown.asking == "dice"):  # it is no answer
            return may_mend
        case do.Lift(unbid=True):
            return guest.name == shown.unbid_lifter
    return command.do in guest.actions


def _moves(head: Row, shown: View, seat: int, name: str) -> Iterator[str]:
    """Behind a lift that waits for its answer, nobody knows whose move it is."""
    timeline, claim = head.state.timeline, head.state.game.round.claim
    for move in shown.actions:
        if move == "enter":
            asked = claim.player if claim else head.state.game.round.turn
            is_own = shown.asking and name in (shown_name(head.state.names[asked]), shown.lifter, shown.speaker)
        elif move in ("rule", "decline-rule"):
            is_own = shown.rule_makers[:1] == (name,)
        else:
            mover = legal.mover(timeline.once_spoken() if move == "roll" else timeline, move)
            is_own = mover == seat and not head.state.waiting
        if is_own:
            yield move


def _unattended(shown: View, mends: Sequence[str]) -> tuple[str, ...]:
    """What guests may do in the table's place."""
    starts = ("new", "rematch") if shown.game is None or shown.over or shown.idle else ()
    return tuple(move for move in shown.actions if shown.unattended and move in (*mends, *starts))
