"""What only this referee can know about a finished game, read from its log."""

from collections import defaultdict
from itertools import product

from msgspec import Struct

from companion.archive.played import Played, Round, is_bluff
from companion.game import score
from companion.game.rules import Rules, value_of
from companion.game.state import Claim
from companion.referee.names import shown_name
from companion.referee.public import PlayerView, ResultView, VerdictView
from companion.referee.state import Row
from companion.referee.view import player_view, results_view, verdict_view

FAIR = 0.5  # the share of all rolls that a fair one beats
_ALL_ROLLS = [value_of((a, b)) for a, b in product(range(1, 7), repeat=2)]


class ClaimRecap(Struct, frozen=True):
    """A bid, beside the dice that lay under it."""

    round: int
    player: str
    bid: int | None
    roll: int | None
    passed: bool
    bluff: bool | None
    lifted: bool
    got_through: bool


class PaymentRecap(Struct, frozen=True):
    """A line of the score."""

    player: str
    amount: int
    why: str


class RoundRecap(Struct, frozen=True):
    """A round: its bids, or its open rolls, and how it ended."""

    round: int
    claims: list[ClaimRecap]
    results: tuple[ResultView, ...]
    verdict: VerdictView | None
    payments: list[PaymentRecap]


class Luck(Struct, frozen=True):
    """How good one player's rolls were."""

    player: str
    rolls: int
    luck: float


class Recap(Struct, frozen=True):
    """A finished game, round by round, and its awards."""

    ranking: tuple[int, ...]
    doubles: str
    rounds: list[RoundRecap]
    luck: list[Luck]
    boldest_bluff: ClaimRecap | None
    worst_call: VerdictView | None
    unluckiest: Luck | None
    rules: Rules
    players: tuple[PlayerView, ...]  # as seated at the end
    left: tuple[PlayerView, ...]
    places: tuple[str, ...]
    winner: str | None
    pot: int


def recap(rows: list[Row]) -> Recap:
    """Every round with claim against truth. Only for a finished game that chose it."""
    played, seats = Played(rows), rows[-1].state.game.seats
    rules, names, finish = played.rules, [shown_name(name) for name in played.names], played.finish
    assert finish
    payments = defaultdict(list)
    for payment in played.payments:
        if payment.why != "start":
            payments[payment.round].append(PaymentRecap(names[payment.player], payment.amount, payment.why))
    rounds = [
        RoundRecap(
            number,
            [_claim(rules, number, one, claim, names) for claim in one.claims],
            results_view(one.verdict.results if one.verdict else (), names),
            verdict_view(rules, one.verdict, names) if one.verdict else None,
            payments[number],
        )
        for number, one in sorted(played.rounds.items())
        if one.claims or one.verdict or payments[number]
    ]
    luck = _luck(played, names)
    unluckiest = luck[0] if luck and luck[0].luck < FAIR else None
    return Recap(
        ranking=rules.ranking,
        doubles=rules.doubles,
        rounds=rounds,
        luck=luck,
        boldest_bluff=_boldest(rules, rounds),
        worst_call=_worst_call(rules, rounds),
        unluckiest=unluckiest,
        rules=rules,
        players=tuple(player_view(seat, played.score, names) for seat in seats if not seat.left),
        left=tuple(player_view(seat, played.score, names) for seat in seats if seat.left),
        places=tuple(names[player] for player in finish.places),
        winner=None if finish.winner is None else names[finish.winner],
        pot=sum(map(score.paid, played.score)),
    )


def _boldest(rules: Rules, rounds: list[RoundRecap]) -> ClaimRecap | None:
    def gap(claim: ClaimRecap) -> int:
        assert claim.bid and claim.roll
        return rules.rank(claim.bid) - rules.rank(claim.roll)

    return max((claim for one in rounds for claim in one.claims if claim.got_through), key=gap, default=None)


def _worst_call(rules: Rules, rounds: list[RoundRecap]) -> VerdictView | None:
    def likelihood(verdict: VerdictView) -> tuple[int, int]:
        assert verdict.against and verdict.roll
        return _ways(rules, verdict.against), rules.rank(verdict.roll)

    failed = (one.verdict for one in rounds if one.verdict and one.verdict.holds)
    return max((verdict for verdict in failed if verdict.against and verdict.roll), key=likelihood, default=None)


def _claim(rules: Rules, number: int, one: Round, claim: Claim, names: list[str]) -> ClaimRecap:
    return ClaimRecap(
        round=number,
        player=names[claim.player],
        bid=claim.value,
        roll=value_of(claim.dice) if claim.dice else None,
        passed=claim.passed,
        bluff=is_bluff(rules, claim),
        lifted=one.lifted(claim),
        got_through=one.got_through(rules, claim),
    )


def _ways(rules: Rules, value: int) -> int:
    """Ways in 36 to roll this or better."""
    return sum(rules.rank(roll) >= rules.rank(value) for roll in _ALL_ROLLS)


def _luck(played: Played, names: list[str]) -> list[Luck]:
    """The share of all rolls that each player's rolls beat, ties counting half: 0.5 is fair. Unluckiest first."""
    rules = played.rules
    beaten = {value: (36 - _ways(rules, value) + _ALL_ROLLS.count(value) / 2) / 36 for value in rules.ranking}
    shares: dict[str, list[float]] = {}
    for one in played.rounds.values():
        rolls = [(c.roller, value_of(c.dice)) for c in one.claims if c.dice and not c.passed]
        for player, roll in rolls + [(turn.player, turn.roll) for turn in (one.verdict.results if one.verdict else ())]:
            shares.setdefault(names[player], []).append(beaten[roll])
    luck = [Luck(player, len(own), round(sum(own) / len(own), 3)) for player, own in shares.items()]
    return sorted(luck, key=lambda entry: entry.luck)
