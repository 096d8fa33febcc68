"""When each move is allowed. A function here gives the kind of refusal, or None if the move is legal."""

from collections.abc import Callable

from companion.game import hidden, lift, open_rolls
from companion.game.rules import MIA
from companion.game.state import Game

Objection = str | None
ANSWERS = ("believe", "lift", "pass", "concede", "try")  # to a bid, beside rolling


def objection(game: Game, move: str) -> Objection:
    return "game-over" if game.over else MOVES[move](game)


def mover(game: Game, move: str) -> int:
    """Whose move that is."""
    return lift.lifter(game) if move in ANSWERS else game.round.turn


def _not_bidding(game: Game) -> Objection:
    if game.rules.open:
        return "not-in-rules"
    return {"lifted": "enter-first", "trying": "not-now"}.get(game.round.phase)


def _roll(game: Game) -> Objection:
    if game.round.phase == "bidding":
        return None if hidden.bids_left(game) else "no-bid-left"
    return "enter-first" if game.round.phase == "lifted" else None


def _bid(game: Game) -> Objection:
    return _not_bidding(game) or _roll(game) or (None if game.round.cup else "roll-first")


def _lift(game: Game) -> Objection:
    """Also against every other answer to a bid."""
    now = game.round
    if against := _not_bidding(game):
        return against
    if now.claim is None:
        return "nothing-to-lift"
    if now.cup or now.believed:
        return "too-late"
    return "owned-up" if now.claim.owned_up else None


def _facing_21(game: Game) -> Objection:
    """An unknown bid is taken to be what the answer says it was."""
    claim = game.round.claim
    return _lift(game) or (None if claim and claim.value in (MIA, None) else "not-now")


def _pass(game: Game) -> Objection:
    rule, claim = game.rules.pass_, game.round.claim
    if rule == "never":
        return "not-in-rules"
    if against := _facing_21(game) if rule == "on-21" else _lift(game):
        return against
    assert claim
    if claim.roller == game.round.turn:
        return "own-dice"
    spent = claim.passed if rule == "on-21" else rule == "higher" and not hidden.passes_left(game)
    return "not-now" if spent else None


def _try(game: Game) -> Objection:
    if game.rules.pass_ != "on-21":
        return "not-in-rules"
    return _facing_21(game) or (None if game.round.claim and game.round.claim.passed else "not-now")


def _only_if(condition: Callable[[Game], object], otherwise: str = "not-now") -> Callable[[Game], Objection]:
    return lambda game: None if condition(game) else otherwise


MOVES: dict[str, Callable[[Game], Objection]] = {
    "roll": _roll,
    "bid": _bid,
    "believe": lambda game: _lift(game) or _roll(game),
    "lift": _lift,
    "pass": _pass,
    "concede": lambda game: _facing_21(game) if game.rules.concede else "not-in-rules",
    "try": _try,
    "stand": _only_if(open_rolls.may_stand),
    **dict.fromkeys(("rule", "decline-rule"), _only_if(lambda game: game.rights)),
    **dict.fromkeys(("edit-rule", "remove-rule"), _only_if(lambda game: game.made_rules)),
    "lives": _only_if(lambda game: game.rules.lives, "not-in-rules"),
    "void": _only_if(lambda game: game.round.begun),
    "sit-in": _only_if(lambda game: any(seat.sitting_out for seat in game.seated)),
    **dict.fromkeys(("sit-out", "penalise", "join", "leave", "reorder", "end"), lambda game: None),
}
