"""Whose turn it is, and how rounds and games end."""

from msgspec.structs import replace

from companion.game.rules import Dice
from companion.game.score import Payment
from companion.game.state import Cup, Finish, Game, Round, Start, Throw, Verdict

TRIES = 3  # rolls for a 21, against one that was passed on


def round_the_table(game: Game, player: int) -> list[int]:
    """Those in play, from the one after that player on. The player comes last, if in play."""
    seats, playing = [seat.id for seat in game.seats[:: game.direction]], game.playing
    start = seats.index(player) + 1
    return [one for one in seats[start:] + seats[:start] if one in playing]


def after(game: Game, player: int) -> int:
    return next(iter(round_the_table(game, player)), player)


def roll_limit(game: Game) -> int:
    return TRIES if game.round.phase == "trying" else game.round.limit or game.rules.rolls


def throw(game: Game, roll: int, dice: Dice | None, *, counts: bool) -> Game:
    """The player in turn rolls. If that `counts`, it uses up one of the turn's rolls."""
    player, cup = game.round.turn, game.round.cup
    game = take_part(game, player).write(Throw(roll, dice, cup is None, game.round.phase != "bidding"))
    rollers = (player, *(other for other in game.rollers if other != player))[:2]
    return replace(game, rollers=rollers).with_round(cup=Cup(roll, dice, (cup.rolls if cup else 0) + counts))


def take_part(game: Game, player: int) -> Game:
    return game if game.seat(player).attendance == "played" else game.with_seat(player, attendance="played")


def end_round(game: Game, verdict: Verdict) -> Game:
    """The loser pays."""
    if verdict.loser is not None and verdict.penalty:
        game = game.pay(Payment(verdict.loser, verdict.penalty, "verdict", verdict.round, int(verdict.whole_drink)))
    return start_round(game.write(verdict), _next_opener(game, verdict), verdict.round + 1)


def _next_opener(game: Game, verdict: Verdict) -> int:
    """After an open round the loser opens, and after a 21 that was tried for and made, its roller."""
    claim, lifter, loser = verdict.claim, verdict.lifter, verdict.loser
    if claim is None or lifter is None or loser is None:
        return game.round.turn if loser is None else loser
    winner = claim.player if loser == lifter else lifter
    return {"loser": loser, "lifter": lifter, "winner": winner, "next": after(game, claim.player)}[game.rules.opener]


def void_round(game: Game, opener: int) -> Game:
    """Start again with nobody paying. A round that has not begun is only dealt anew."""
    now = game.round
    fresh = start_round(game, opener, now.number + (now.begun or is_decided(game)))
    return fresh if fresh.over else fresh.with_round(voided=now.voided + now.begun, after_void=now.begun)


def is_decided(game: Game) -> bool:
    alive = [not game.score[seat.id].out for seat in game.seated]
    return sum(alive) < 2 or (game.rules.ends == "first-out" and not all(alive))


def start_round(game: Game, opener: int, number: int) -> Game:
    """Or end the game. If the opener is out, the next player opens."""
    if is_decided(game):
        return end_game(game)
    dealt_in: tuple[int, ...] = ()
    if len(game.playing) < 2:
        dealt_in = tuple(seat.id for seat in game.seated if seat.sitting_out and not game.score[seat.id].out)
        game = replace(game, seats=tuple(replace(seat, sitting_out=False) for seat in game.seats))
    opener = opener if opener in game.playing else after(game, opener)
    fresh = Round(number, opener, opener, voided=game.round.voided, dealt_in=dealt_in)
    if game.rules.open:
        fresh = replace(fresh, phase="open", to_roll=tuple(round_the_table(game, opener)[:-1]))
    return replace(game.write(Start(number)), round=fresh)


def end_game(game: Game, *, stopped: bool = False) -> Game:
    """The best of the contenders wins; a tie has no winner."""
    balances = _contenders(game)
    best = [player for player, balance in balances.items() if balance == max(balances.values())]
    now, winner = game.round, best[0] if len(best) == 1 else None
    game = replace(game, round=Round(now.number + 1, now.opener, now.opener, "over", winner=winner, stopped=stopped))
    return game.write(Finish(winner, places(game)))


def places(game: Game) -> tuple[int, ...]:
    """Best first: those still in, those who went out, who sat it all out, and who left; the latest of them first."""

    def place(player: int) -> tuple[int, ...]:
        seat, account = game.seat(player), game.score[player]
        still_in = not (seat.left or account.out)
        absent = seat.attendance == "absent"
        return player == game.round.winner, not seat.left, seat.left, not absent, still_in, account.out, account.balance

    return tuple(sorted((seat.id for seat in game.seats), key=place, reverse=True))


def ranks(game: Game) -> tuple[int, ...]:
    """The number of each of the places. Contenders who are level share one."""
    balances, order = _contenders(game) | {game.round.winner: None}, places(game)
    standings = [balances.get(player, (player,)) for player in order]
    return tuple(standings.index(standing) + 1 for standing in standings)


def _contenders(game: Game) -> dict[int, int]:
    """The balance of each player who could win: not out, not gone, and not absent from the whole game."""
    present = (seat.id for seat in game.seated if seat.attendance != "absent")
    return {player: game.score[player].balance for player in present if not game.score[player].out}
