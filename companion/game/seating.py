"""A game starts, people come and go, and the table sets lives right."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.game import score
from companion.game.rounds import after, is_decided, start_round, void_round
from companion.game.rules import Level, Rules
from companion.game.score import Payment
from companion.game.state import Game, Round, Seat
from companion.refusals import Refused

FEWEST_PLAYERS, MOST_PLAYERS = 2, 20


def new_game(levels: Sequence[Level | None], rules: Rules) -> Game:
    """A seat for each level, which is None for a person."""
    _check_count(len(levels))
    seats = tuple(_new_seat(rules, player, level) for player, level in enumerate(levels))
    starts = (Payment(seat.id, -(rules.starting_lives or 0), "start", 1) for seat in seats)
    return start_round(Game(rules, seats, (), Round(0, 0, 0)).pay(*starts), 0, 1)


def join(game: Game, player: int, level: Level | None, *, handicap: bool) -> Game:
    """A latecomer sits last, level with the worst who is still in. Who comes back keeps what they paid."""
    _check_count(len(game.seated) + 1)
    balances = [game.score[seat.id].balance for seat in game.seated if not game.score[seat.id].out]
    worst, seat, paid = min(balances) if handicap else 0, _new_seat(game.rules, player, level), score.Account()
    if player < len(game.score):
        seat, paid = replace(seat, attendance=game.seat(player).attendance), game.score[player]
        worst = worst if paid.out else min(worst, paid.balance)
    unpaid = Payment(player, score.paid(paid) - paid.penalties, "lives", game.round.number)
    start = Payment(player, paid.start - score.paid(paid) - worst, "start", game.round.number)
    others = (other for other in game.seats if other.id != player)
    return _changed(game, replace(game.pay(unpaid, start), seats=(*others, seat)))


def leave(game: Game, player: int) -> Game:
    gone = game.with_seat(player, left=1 + max(seat.left for seat in game.seats))
    if player == game.round.opener:
        gone = gone.with_round(opener=after(game, player))
    return _changed(game, replace(gone, rights=tuple(right for right in game.rights if right.player != player)))


def sit(game: Game, player: int, *, out: bool) -> Game:
    seat = game.seat(player)
    if seat.sitting_out == out:
        raise Refused("no-change")
    changed = game.with_seat(player, sitting_out=out, attendance=seat.attendance.replace("new", "absent"))
    if len(changed.playing) < FEWEST_PLAYERS:
        raise Refused("too-few")
    return _changed(game, changed)


def reorder(game: Game, players: Sequence[int]) -> Game:
    seated = [seat.id for seat in game.seated]
    if sorted(players) != sorted(seated):
        raise Refused("bad-order")
    if list(players) == seated:
        raise Refused("no-change")
    return _changed(game, replace(game, seats=(*map(game.seat, players), *(seat for seat in game.seats if seat.left))))


def penalise(game: Game, player: int) -> Game:
    return _changed(game, game.pay(Payment(player, 1, "penalty", game.round.number)))


def set_lives(game: Game, player: int, lives: int) -> Game:
    """Fewer lives are a payment, and more take payments back. Only what is beyond that is a gift."""
    account, number = game.score[player], game.round.number
    if not 0 <= lives <= game.rules.most_lives:
        raise Refused("bad-lives", most=game.rules.most_lives)
    if lives == score.lives(account):
        raise Refused("no-change")
    gift = max(lives - account.start, 0)
    payments = [Payment(player, account.balance + gift - lives, "lives", number)]
    return _changed(game, game.pay(*payments, *[Payment(player, -gift, "start", number)] * bool(gift)))


def _changed(before: Game, game: Game) -> Game:
    """A change among those in play voids the round, and its opener starts again."""
    same = game.playing == before.playing and not is_decided(game)
    return game if same else void_round(game, game.round.opener)


def _check_count(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise Refused("seats", least=FEWEST_PLAYERS, most=MOST_PLAYERS)


def _new_seat(rules: Rules, player: int, level: Level | None) -> Seat:
    if level and rules.open:
        raise Refused("pi-rules")
    return Seat(player, level, attendance="new")
