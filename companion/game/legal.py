"""What may be done now. The view's `actions` and every refusal come from here, so no rule is repeated elsewhere."""

from collections.abc import Callable
from typing import Literal

from companion.game import hidden, lift, open_rolls
from companion.game.cup import cup_state
from companion.game.rules import MIA
from companion.game.state import Bidding, Game, Lifted, Open, Trying

Objection = str | None  # the kind of refusal, or None if the move is legal
CAMERA_ONLY = ("see", "opened")


def legal(game: Game, *, blind: bool = False) -> list[str]:
    """`blind` says that the camera is off, so that a bid need not wait for a roll."""
    return [do for do in _GUARDS if do not in CAMERA_ONLY and not objection(game, do, blind=blind)]


def objection(game: Game, do: str, *, blind: bool = False) -> Objection:
    if game.over and not (do == "enter" and game.appeal):
        return "game-over"
    if do == "bid" and blind and _bid(game) == "roll-first":
        return None
    return _GUARDS[do](game)


def asking(game: Game) -> Literal["bid", "previous", "dice"] | None:
    """What the table is asked to enter."""
    phase = game.round.phase
    if isinstance(phase, Lifted):
        return lift.wanted(game)
    return "dice" if isinstance(phase, Open | Trying) and open_rolls.unread(game) else None


def mover(game: Game, do: str) -> str | None:
    """Whose move that would be, if it is one player's."""
    if do in ("lift", "believe", "pass", "concede", "try") and isinstance(game.round.phase, Bidding):
        facing = hidden.spoken_bid(game, 0)
        return lift.lifter(facing) if facing.claim else None
    return game.round.turn if do in ("roll", "bid", "stand") and not game.over else None


def is_pi_move(game: Game, do: str) -> bool:
    if not any(seat.level for seat in game.seats):
        return False
    name = mover(game, do)
    return name is not None and game.seat(name).level is not None


def _not_bidding(game: Game) -> Objection:
    if game.rules.open:
        return "not-in-rules"
    return None if isinstance(game.round.phase, Bidding) else "enter-first" if asking(game) else "not-now"


def _roll(game: Game) -> Objection:
    phase = game.round.phase
    if isinstance(phase, Bidding):
        return None if hidden.bids_left(game) else "no-bid-left"
    return "enter-first" if isinstance(phase, Lifted) else None


def _bid(game: Game) -> Objection:
    if game.rules.bids == "spoken":
        return "not-in-rules"
    return _not_bidding(game) or _roll(game) or ("roll-first" if cup_state(game) == "waiting" else None)


def _lift(game: Game) -> Objection:
    """The condition of every answer to a bid but a roll."""
    if against := _not_bidding(game):
        return against
    if game.rules.bids == "spoken" and game.round.cup:
        return None
    if game.claim is None:
        return "nothing-to-lift"
    if game.round.cup or hidden.bidding(game).believed:
        return "too-late"
    return "owned-up" if game.claim.owned_up else None


def _facing_21(game: Game) -> Objection:
    """A spoken bid is taken to be what the answer says it was."""
    if against := _lift(game):
        return against
    claim = hidden.spoken_bid(game, 0).claim
    return None if claim and claim.value in (MIA, None) else "not-now"


def _pass(game: Game) -> Objection:
    rule = game.rules.pass_
    if against := "not-in-rules" if rule == "never" else _facing_21(game) if rule == "on-21" else _lift(game):
        return against
    game = hidden.spoken_bid(game, 0)
    assert game.claim
    if game.claim.roller == game.round.turn:
        return "own-dice"
    spent = game.claim.passed if rule == "on-21" else rule == "higher" and not hidden.passes_left(game)
    return "not-now" if spent else None


def _try(game: Game) -> Objection:
    if game.rules.pass_ != "on-21":
        return "not-in-rules"
    return _facing_21(game) or (None if game.claim and game.claim.passed and not game.round.cup else "not-now")


def _believe(game: Game) -> Objection:
    return (_lift(game) or _roll(game)) if is_pi_move(game, "believe") else "not-now"


def _next(game: Game) -> Objection:
    return _not_bidding(game) or (None if hidden.bidding(game).earlier else "not-now")


def _only_if(condition: Callable[[Game], object], otherwise: str = "not-now") -> Callable[[Game], Objection]:
    return lambda game: None if condition(game) else otherwise


def _always(game: Game) -> Objection:
    return None


def correctable_bid(game: Game) -> bool:
    claim = game.claim
    if claim and claim.value and game.seat(claim.player).level:  # the Pi never mistypes
        return False
    if game.round.cup and is_pi_move(game, "bid"):  # its bids against two different ones would give its roll away
        return False
    return bool(
        claim and not isinstance(game.round.phase, Trying) and (not claim.passed or game.rules.pass_ == "higher")
    )


_GUARDS: dict[str, Callable[[Game], Objection]] = {
    "roll": _roll,
    "see": _only_if(lambda game: game.round.cup),
    "opened": lambda game: _not_bidding(game) or (None if game.claim and not game.round.cup else "not-now"),
    "bid": _bid,
    "believe": _believe,
    "lift": _lift,
    "pass": _pass,
    "concede": lambda game: _facing_21(game) if game.rules.concede else "not-in-rules",
    "try": _try,
    "stand": _only_if(open_rolls.may_stand),
    "next": _next,
    "enter": _only_if(lambda game: asking(game) or game.appeal or correctable_bid(game), "nothing-to-correct"),
    "rule": _only_if(lambda game: game.rule_makers),
    "lives": _only_if(lambda game: game.rules.lives, "not-in-rules"),
    "void": _only_if(lambda game: game.round_begun),
    "sit-in": _only_if(lambda game: any(seat.sitting_out for seat in game.seats)),
    **dict.fromkeys(("sit-out", "penalise", "join", "leave", "reorder", "end"), _always),
}
