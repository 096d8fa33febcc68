"""The decision: a pure function of the secret, the position and the Pi's own roll."""

import hmac
import math

import msgspec

from companion.game.rules import Dice, value_of
from companion.player.policy import choices, mover, must_answer
from companion.referee import commands as do
from companion.referee.public import View


def decide(secret: bytes, view: View, dice: Dice | None) -> do.Command:
    """The moves race, each with a time drawn for it alone, so a change in the others seldom changes the winner."""
    roll = value_of(dice) if dice else None
    chances, position = choices(view, roll), _position(view, roll)
    return min(chances, key=lambda move: -math.log(_uniform(secret, position, move)) / chances[move])


def _position(view: View, roll: int | None) -> tuple[object, ...]:
    """What a draw depends on. Two draws for one roll would give a bluff away, as only the truth comes out twice.

    So nothing is here that can be changed while a roll lies in the cup: no lives, penalties or notices, and for a
    bid not even the standing one, which can be corrected. The bid before that tells a round's turns apart.
    """
    claim = view.claim
    assert view.round is not None
    facing = ("answer", view.bid, claim.passed) if claim and must_answer(view) else ("bid" if claim else "open", roll)
    return view.game, view.round - view.voided, mover(view), claim and claim.previous, *facing


def _uniform(secret: bytes, *facts: object) -> float:
    """Between 0 and 1, and neither."""
    digest = hmac.digest(secret, msgspec.json.encode(facts), "sha256")
    return (int.from_bytes(digest[:6]) + 0.5) / 2**48
