"""What only this referee can know about a finished game, read from its log."""

from msgspec import Struct

from companion.archive.played import ClaimRecap, Played, RoundRecap
from companion.game import score
from companion.game.rules import Rules
from companion.referee.public import PlayerView, VerdictView
from companion.referee.state import Row
from companion.referee.view import player_view

FAIR = 0.5  # the share of all rolls that a fair one beats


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
    rules, names, luck = played.rules, played.names, _luck(played)
    assert played.finish

    def boldness(claim: ClaimRecap) -> int:
        assert claim.bid and claim.roll
        return rules.rank(claim.bid) - rules.rank(claim.roll)

    def likelihood(verdict: VerdictView) -> tuple[int, int]:
        assert verdict.against and verdict.roll
        return _ways(rules, verdict.against), rules.rank(verdict.roll)

    bluffs = (claim for one in played.rounds for claim in one.claims if claim.got_through)
    failed = (lift for one in played.rounds if (lift := one.verdict) and lift.holds and lift.against and lift.roll)
    return Recap(
        ranking=rules.ranking,
        doubles=rules.doubles,
        rounds=played.rounds,
        luck=luck,
        boldest_bluff=max(bluffs, key=boldness, default=None),
        worst_call=max(failed, key=likelihood, default=None),
        unluckiest=luck[0] if luck and luck[0].luck < FAIR else None,
        rules=rules,
        players=tuple(player_view(seat, played.score, names) for seat in seats if not seat.left),
        left=tuple(player_view(seat, played.score, names) for seat in seats if seat.left),
        places=tuple(names[player] for player in played.finish.places),
        winner=played.winner,
        pot=sum(map(score.paid, played.score)),
    )


def _ways(rules: Rules, value: int) -> int:
    """Ways in 36 to roll this or better."""
    return rules.ways(rules.ranking[rules.rank(value) :])


def _luck(played: Played) -> list[Luck]:
    """The share of all rolls that each player's rolls beat, ties counting half: 0.5 is fair. Unluckiest first."""
    rules, shares = played.rules, dict[str, list[float]]()
    beaten = {value: (36 - _ways(rules, value) + rules.ways((value,)) / 2) / 36 for value in rules.ranking}
    for one in played.rounds:
        hidden = [(claim.player, claim.roll) for claim in one.claims if claim.roll and not claim.passed]
        for player, roll in hidden + [(turn.player, turn.roll) for turn in one.results]:
            shares.setdefault(player, []).append(beaten[roll])
    luck = [Luck(player, len(own), round(sum(own) / len(own), 3)) for player, own in shares.items()]
    return sorted(luck, key=lambda entry: entry.luck)
