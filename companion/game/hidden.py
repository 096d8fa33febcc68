"""A round with hidden rolls, up to the lift: rolling, bidding, passing on."""

from msgspec.structs import replace

from companion.game.made_rules import grant_rule
from companion.game.rounds import after, start_round, take_part, throw
from companion.game.rules import MIA, Dice
from companion.game.score import Payment
from companion.game.state import Claim, Game, Verdict
from companion.refusals import Refused

LONGEST_TRAIL = 51  # a round of Mexicali can go on all night


def to_beat(game: Game) -> int | None:
    claim = game.round.claim
    if claim is None or game.rules.leaves_nothing(claim.value):
        return None
    return claim.previous if claim.value is None else claim.value


def bids_left(game: Game) -> tuple[int, ...]:
    return game.rules.legal_bids(to_beat(game))


def passes_left(game: Game) -> tuple[int, ...]:
    """The values that a pass may carry where it must be higher."""
    standing = to_beat(game)
    return game.rules.ranking[0 if standing is None else game.rules.rank(standing) + 1 :]


def roll(game: Game, roll: int, dice: Dice | None, *, counts: bool) -> Game:
    """Who rolls believes the standing bid."""
    return throw(game if game.round.cup else grant_rule(game), roll, dice, counts=counts)


def bid(game: Game, value: int | None, *, lower: bool = False, among: tuple[int, ...] = ()) -> Game:
    """Owning up, a social and a reverse take effect at once. If that takes a last life, the round ends there.

    `lower` says that it is under the standing bid, should that be unknown. With no value, it may be `among` a few.
    """
    rules, now, playing = game.rules, game.round, game.playing
    assert now.cup
    if value is not None:
        _check_raise(game, value, bids_left(game))
    unknown = now.claim is not None and now.claim.value is None
    owned_up = value is not None and rules.owns_up(value, MIA if lower and unknown else to_beat(game))
    claim = Claim(now.turn, now.turn, now.cup.roll, value, now.cup.dice, owned_up=owned_up)
    claim = replace(claim, among=() if value else among, **_after(game))
    if rules.special(value) == "reverse":
        game = replace(game, direction=-game.direction)
    if owned_up:
        game = game.pay(Payment(now.turn, 1, "owned-up", now.number))
    elif rules.special(value) == "social":
        game = game.pay(*(Payment(player, 1, "social", now.number) for player in playing))
    game = _stand(game, claim)
    if game.playing == playing:
        return game
    verdict = Verdict(now.number, "owned-up" if owned_up else "social", now.turn if owned_up else None, 1, claim)
    return start_round(game.write(verdict), game.round.turn, now.number + 1)


def pass_on(game: Game, value: int | None) -> Game:
    """Hand the cup on unrolled. Its dice stay, and the passer now answers for them."""
    claim, rule = game.round.claim, game.rules.pass_
    assert claim
    passed = replace(claim, player=game.round.turn, passed=True)
    if rule != "higher":
        if value not in (None, claim.value):
            raise Refused("pass-value")
        return _stand(game, replace(passed, value=MIA) if rule == "on-21" else passed)
    if value is None:
        raise Refused("pass-value")
    _check_raise(game, value, passes_left(game))
    return _stand(game, replace(passed, value=value, among=(), **_after(game)))


def check_value(game: Game, value: int) -> None:
    if value not in game.rules.ranking:
        raise Refused("no-such-bid", value=value)


def _after(game: Game) -> dict[str, object]:
    """What a new claim knows of the standing one."""
    claim = game.round.claim
    unknown, among = (claim.value is None, claim.among) if claim else (False, ())
    return {"previous": to_beat(game), "previous_unknown": unknown, "previous_among": among}


def _check_raise(game: Game, value: int, allowed: tuple[int, ...]) -> None:
    check_value(game, value)
    if value not in allowed:
        raise Refused("too-low", value=value, to_beat=to_beat(game))


def _stand(game: Game, claim: Claim) -> Game:
    trail = (*game.round.trail, (claim.player, claim.value))[-LONGEST_TRAIL:]
    game = take_part(game, claim.player).write(claim)
    return game.with_round(claim=claim, trail=trail, turn=after(game, claim.player), cup=None, believed=False)
