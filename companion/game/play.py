"""What a player can do on their turn. Each function gives the game after the move, or raises Refused."""

from typing import Any, Literal

from companion.game import hidden, lift, open_rolls
from companion.game.legal import objection
from companion.game.rules import Dice
from companion.game.state import Game
from companion.refusals import Refused

MoveName = Literal["bid", "believe", "lift", "pass", "concede", "try", "stand"]


def check(game: Game, move: str) -> None:
    if kind := objection(game, move):
        raise Refused(kind)


def roll(game: Game, roll: int, dice: Dice | None, *, counts: bool = True) -> Game:
    """The latest roll is the one that stands. One too many is not refused: the table decides what it costs."""
    check(game, "roll")
    return (hidden.roll if game.round.phase == "bidding" else open_rolls.roll)(game, roll, dice, counts=counts)


def move(game: Game, name: MoveName, value: int | None, told: lift.Told | None = None, **unsure: Any) -> Game:
    """`value` is that of a bid or a pass. `told` goes with a lift, and `unsure` is as for `hidden.bid`."""
    check(game, name)
    match name:
        case "bid":
            return hidden.bid(game, value, **unsure)
        case "believe":
            return game.with_round(believed=True)
        case "lift":
            return lift.lift(game, told or lift.Told())
        case "pass":
            return hidden.pass_on(game, value)
        case "concede":
            return lift.concede(game)
        case "try":
            return game.with_round(phase="trying")
        case "stand":
            return open_rolls.stand(game)
