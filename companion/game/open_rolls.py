"""Rolls that everyone sees: a round of Open Mexico, and trying for a 21."""

from msgspec.structs import replace

from companion.game.rounds import end_round, roll_limit, throw
from companion.game.rules import MIA, Dice, Special, value_of
from companion.game.state import Game, Result, Verdict


def special(game: Game, dice: Dice) -> Special | None:
    """Bar rules count in neither a roll-off nor a try."""
    return game.rules.special(value_of(dice)) if game.round.phase == "open" and not game.round.roll_off else None


def stake(game: Game) -> int:
    return game.rules.true_21 if game.round.mia_rolled else 1


def may_stand(game: Game) -> bool:
    cup = game.round.cup
    return game.round.phase == "open" and bool(cup and cup.dice and special(game, cup.dice) != "free-roll")


def roll(game: Game, roll: int, dice: Dice | None, *, counts: bool) -> Game:
    """A turn ends by itself at its last roll, once the dice are known."""
    game = throw(game, roll, dice, counts=counts)
    cup = game.round.cup
    if cup is None or dice is None:
        return game
    if special(game, dice) == "free-roll":
        return game.with_round(cup=replace(cup, rolls=cup.rolls - 1))
    last, made_21 = special(game, dice) == "stays" or cup.rolls >= roll_limit(game), value_of(dice) == MIA
    if game.round.phase == "trying":
        return _end_try(game, made_21) if made_21 or last else game
    game = game.with_round(mia_rolled=game.round.mia_rolled or made_21)
    return stand(game) if last else game


def stand(game: Game) -> Game:
    """The opener's rolls set the limit. After the last turn the lowest loses, or those tied for it roll off."""
    now, cup = game.round, game.round.cup
    assert cup and cup.dice
    results = (*now.results, Result(now.turn, value_of(cup.dice), now.roll_off))
    now = replace(now, results=results, limit=now.limit or cup.rolls)
    if not now.to_roll:
        rolls = {result.player: result.roll for result in results if result.roll_off == now.roll_off}
        lowest = min(rolls.values(), key=game.rules.rank)
        tied = tuple(seat.id for seat in game.seats if rolls.get(seat.id) == lowest)
        if len(tied) == 1:
            verdict = Verdict(now.number, "lowest", tied[0], stake(game), dice=divmod(lowest, 10), results=results)
            return end_round(game, verdict)
        now = replace(now, to_roll=tied, limit=1, roll_off=now.roll_off + 1)
    return replace(game, round=replace(now, turn=now.to_roll[0], to_roll=now.to_roll[1:], cup=None))


def _end_try(game: Game, made: bool) -> Game:
    player, claim, cup = game.round.turn, game.round.claim, game.round.cup
    assert claim and cup
    verdict = Verdict(game.round.number, "try-made", None, None, claim, player, cup.dice, cup.roll)
    return end_round(
        game, verdict if made else replace(verdict, why="try-failed", loser=player, penalty=game.rules.true_21)
    )
