"""A game's log, as the rules wrote it once every slip was mended. Reading it runs no rule again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from companion.game import score
from companion.game.rules import value_of
from companion.game.score import Payment
from companion.game.state import Claim, Finish, Line, Start, Verdict
from companion.referee.names import shown_name
from companion.referee.public import ResultView, VerdictView
from companion.referee.state import Row, line_of_play
from companion.referee.view import verdict_view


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
    """A round: its bids, or its open rolls, and how it ended. A voided one has no verdict."""

    round: int
    claims: list[ClaimRecap]
    results: tuple[ResultView, ...]
    verdict: VerdictView | None
    payments: list[PaymentRecap]


def for_the_log(rows: Iterable[Row]) -> list[Row]:
    """Only the last keeps its own round's list, which is nearly all of a row's memory and no part of the log."""
    kept = list[Row]()
    for row in rows:
        kept[-1:] = [
            *(replace(one, state=replace(one.state, timeline=kept[0].state.timeline)) for one in kept[-1:]),
            row,
        ]
    return kept


class Played:
    """What happened in one game."""

    def __init__(self, rows: list[Row]) -> None:
        self.rules, self.names = rows[-1].state.timeline.start.rules, [shown_name(one) for one in rows[-1].state.names]
        log: list[tuple[int, Line]] = []  # with the seq of the row that wrote each
        for row in reversed(list(line_of_play(rows[-1], {row.seq: row for row in rows}.get))):
            log[max(len(log) - row.unwritten, 0) :] = [(row.seq, line) for line in row.written]
        self.lines, number = defaultdict[int, list[Line]](list), 1  # by round
        self.finish: Finish | None = None
        self.ended: int | None = None  # seq of the row that finished it
        for seq, line in log:
            if isinstance(line, Start):
                number, self.finish, self.ended = line.round, None, None
            elif isinstance(line, Finish):
                self.finish, self.ended = line, seq
            self.lines[getattr(line, "round", number)].append(line)
        self.score = score.add((), (line for _, line in log if isinstance(line, Payment)))
        self.winner = None if self.finish is None or self.finish.winner is None else self.names[self.finish.winner]
        # The table's word at a lift is the last on those dice.
        self.shown = {line.roll: line.dice for _, line in log if isinstance(line, Verdict) and line.roll}
        rounds = map(self._round, sorted(self.lines))
        self.rounds = [one for one in rounds if one.claims or one.verdict or one.payments]

    def verdict(self, number: int) -> Verdict | None:
        last = next((line for line in reversed(self.lines.get(number, ())) if isinstance(line, Start | Verdict)), None)
        return last if isinstance(last, Verdict) else None

    def _round(self, number: int) -> RoundRecap:
        verdict = self.verdict(number)
        shown = verdict_view(self.rules, verdict, self.names) if verdict else None
        paid = (line for line in self.lines[number] if isinstance(line, Payment) and line.why != "start")
        payments = [PaymentRecap(self.names[one.player], one.amount, one.why) for one in paid]
        return RoundRecap(number, list(self._claims(number, verdict)), shown.results if shown else (), shown, payments)

    def _claims(self, number: int, verdict: Verdict | None) -> Iterator[ClaimRecap]:
        """The last one got through only if it was given in to, or was lifted and held."""
        claims = [line for line in self.lines[number] if isinstance(line, Claim)]
        if verdict and verdict.claim:  # the table may have told it only at the lift
            claims[-1:] = [*(claim for claim in claims[-1:] if claim.roll != verdict.claim.roll), verdict.claim]
        for claim in claims:
            dice, bid = self.shown.get(claim.roll, claim.dice), claim.value
            roll = value_of(dice) if dice else None
            bluff = self.rules.is_bluff(bid, roll) if bid and roll else None
            answer = "believed" if claim is not claims[-1] else verdict and verdict.lifter is not None and verdict.why
            through = bool(bluff and answer and answer != "bluff" and not claim.owned_up)
            player = self.names[claim.player]
            yield ClaimRecap(number, player, bid, roll, claim.passed, bluff, answer in ("holds", "bluff"), through)
