"""How a round with hidden rolls ends: a lift, or giving in to a 21."""

from typing import Literal

from msgspec.structs import replace

from companion.game.made_rules import grant_rule
from companion.game.rounds import end_round, take_part
from companion.game.rules import MIA, Dice, value_of
from companion.game.state import Game, Named, Verdict

Unknown = Literal["bid", "previous", "dice"]


class Told(Named, frozen=True):
    """What the table says at a lift. Its word on the dice is the last."""

    bid: int | None = None
    previous: int | None = None
    dice: Dice | None = None


def lifter(game: Game) -> int:
    """Who may lift the standing bid."""
    claim = game.round.claim
    if claim and game.rules.lifter == "previous":
        others = (player for player in game.rollers if player != claim.player and player in game.playing)
        return next(others, game.round.turn)
    return game.round.turn


def unknown(game: Game) -> Unknown | None:
    """What is missing to judge the standing bid. Bids come first: they are said before dice are seen."""
    claim = game.round.claim
    assert claim
    if claim.value is None:
        return "bid"
    if claim.previous_unknown and game.rules.tests_previous(claim.value):
        return "previous"
    return None if claim.dice else "dice"


def lift(game: Game, told: Told) -> Game:
    """The round ends, or waits for what is unknown."""
    claim, rules = game.round.claim, game.rules
    assert claim
    claim = replace(claim, value=claim.value or told.bid, dice=told.dice or claim.dice)
    if claim.previous_unknown and told.previous:
        previous = None if rules.leaves_nothing(told.previous) else told.previous
        claim = replace(claim, previous=previous, previous_unknown=False)
    game = take_part(game, lifter(game)).with_round(phase="lifted", claim=claim)
    return game if unknown(game) else _judge(game)


def concede(game: Game) -> Game:
    """Pay one, with the dice unseen. Who concedes counts as the lifter."""
    assert game.round.claim
    claim, player = replace(game.round.claim, value=MIA), game.round.turn
    verdict = Verdict(game.round.number, "conceded", player, 1, claim, player)
    return end_round(take_part(grant_rule(game), player), verdict)


def _judge(game: Game) -> Game:
    claim, rules, doubter = game.round.claim, game.rules, lifter(game)
    assert claim and claim.value and claim.dice
    roll = value_of(claim.dice)
    holds = rules.bid_holds(claim.value, roll, claim.previous)
    loser = doubter if holds else claim.player
    cost = rules.true_21 if roll == MIA else rules.false_21 if claim.value == MIA else 1
    penalty, whole = (1, True) if cost == "whole-drink" else (cost, False)
    why: Literal["holds", "bluff"] = "holds" if holds else "bluff"
    verdict = Verdict(game.round.number, why, loser, penalty, claim, doubter, claim.dice, claim.roll, whole)
    return end_round(grant_rule(game) if holds else game, verdict)
