"""How a round with hidden rolls ends: a lift, or giving in to a 21."""

from itertools import product
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.game.made_rules import grant_rule
from companion.game.rounds import end_round, take_part
from companion.game.rules import MIA, Dice, Rules, value_of
from companion.game.state import Claim, Game, Named, Verdict

Unknown = Literal["bid", "previous", "dice"]
Test = Literal["at-least", "exact", "previous"]


class Told(Named, frozen=True):
    """What the table says at a lift. Its word on the dice is the last."""

    bid: int | None = None
    previous: int | None = None
    dice: Dice | None = None
    holds: bool | None = None  # in place of whatever is still unknown
    open: bool = False  # the dice lie open, so there is no asking for a bid that changes nothing


class Outcome(NamedTuple):
    """One way in which a lift can end."""

    holds: bool
    penalty: int
    whole_drink: bool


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


def tested_against(rules: Rules, claim: Claim) -> tuple[Test, int | None]:
    """How a lifted bid is tested, and against which value, if that is known."""
    if rules.holds == "exact" or (claim.value and rules.tests_exactly(claim.value)):
        return "exact", claim.value
    if rules.holds == "beats-previous" and (claim.previous or claim.previous_unknown):
        return "previous", None if claim.previous_unknown else claim.previous
    return "at-least", claim.value


def lift(game: Game, told: Told) -> Game:
    """The round ends, or waits for what is unknown."""
    claim, rules = game.round.claim, game.rules
    assert claim
    claim = replace(claim, value=claim.value or told.bid, dice=told.dice or claim.dice)
    if claim.previous_unknown and told.previous:
        previous = None if rules.leaves_nothing(told.previous) else told.previous
        claim = replace(claim, previous=previous, previous_unknown=False)
    game = take_part(game, lifter(game)).with_round(phase="lifted", claim=claim)
    possible = sorted(outcomes(game))
    if not unknown(game) or (len(possible) == 1 and (told.open or claim.among or claim.previous_among)):
        return _judge(game, possible[0])
    return next((_judge(game, outcome) for outcome in possible if outcome.holds == told.holds), game)


def outcomes(game: Game) -> dict[Outcome, tuple[int, int]]:
    """How the lift could end, each with the lowest bid and roll that lead there. An unknown bid is plain, or 21."""
    claim, rules = game.round.claim, game.rules
    assert claim
    plain = [bid for bid in rules.raises(claim.previous) if not rules.leaves_nothing(bid)] or [MIA]
    found: dict[Outcome, tuple[int, int]] = {}
    for bid, roll in product(
        [claim.value] if claim.value else claim.among or plain, [value_of(claim.dice)] if claim.dice else rules.ranking
    ):
        cost = rules.true_21 if roll == MIA else rules.false_21 if bid == MIA else 1
        penalty, whole = (1, True) if cost == "whole-drink" else (cost, False)
        for previous in claim.previous_among or (plain[0], bid) if claim.previous_unknown else (claim.previous,):
            found.setdefault(Outcome(rules.bid_holds(bid, roll, previous), penalty, whole), (bid, roll))
    return found


def concede(game: Game) -> Game:
    """Pay one, with the dice unseen. Who concedes counts as the lifter."""
    assert game.round.claim
    claim, player = replace(game.round.claim, value=MIA), game.round.turn
    verdict = Verdict(game.round.number, "conceded", player, 1, claim, player)
    return end_round(take_part(grant_rule(game), player), verdict)


def _judge(game: Game, outcome: Outcome) -> Game:
    claim, doubter, (holds, penalty, whole) = game.round.claim, lifter(game), outcome
    assert claim
    loser = doubter if holds else claim.player
    why: Literal["holds", "bluff"] = "holds" if holds else "bluff"
    verdict = Verdict(game.round.number, why, loser, penalty, claim, doubter, claim.dice, claim.roll, whole)
    return end_round(grant_rule(game) if holds else game, verdict)
