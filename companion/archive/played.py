"""A game's log, as the rules wrote it once every slip was mended. Reading it runs no rule again."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from companion.game import score
from companion.game.rules import Rules, value_of
from companion.game.score import Payment
from companion.game.state import Claim, Finish, Line, Start, Throw, Verdict
from companion.referee import commands as do
from companion.referee.history import line_of_play
from companion.referee.state import Row
from companion.store.progress import giving_way


@dataclass
class Round:
    """One round of the log. A voided one has no verdict."""

    throws: list[Throw] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    verdict: Verdict | None = None

    def lifted(self, claim: Claim) -> bool:
        return bool(self.verdict and self.verdict.why in ("holds", "bluff") and claim is self.claims[-1])

    def got_through(self, rules: Rules, claim: Claim) -> bool:
        """The last bid did so only if it was given in to, or was lifted and held."""
        passed = claim is not self.claims[-1] or (self.verdict and self.verdict.lifter is not None)
        caught = self.lifted(claim) and self.verdict and self.verdict.why == "bluff"
        return bool(is_bluff(rules, claim) and passed and not caught and not claim.owned_up)

    def judge(self, verdict: Verdict) -> None:
        """The table may have told the bid and the dice only at the lift."""
        self.verdict, told = verdict, verdict.claim
        if told:
            self.throws = [replace(one, dice=told.dice) if one.roll == told.roll else one for one in self.throws]
            earlier = self.claims[:-1] if self.claims and self.claims[-1].roll == told.roll else self.claims
            self.claims = [*(replace(one, dice=told.dice) if one.roll == told.roll else one for one in earlier), told]


class Played:
    """What happened in one game."""

    def __init__(self, rows: list[Row]) -> None:
        self.rules, self.names = rows[-1].state.timeline.start.rules, rows[-1].state.names
        self.rounds: dict[int, Round] = {}
        self.payments: list[Payment] = []
        self.finish: Finish | None = None
        self.ended: int | None = None  # seq of the row that finished it
        now, landed = Round(), {row.seq for row in rows if isinstance(row.command, do.Roll | do.See)}
        for seq, line in giving_way(_log(rows)):
            match line:
                case Start(number):
                    now = self.rounds.setdefault(number, Round())
                    now.verdict = self.finish = self.ended = None
                case Throw(roll) if roll in landed:  # of any other, only a lift can tell
                    now.throws.append(line)
                case Claim():
                    now.claims.append(line)
                case Verdict():
                    self.rounds.setdefault(line.round, Round()).judge(line)
                case Payment():
                    self.payments.append(line)
                case Finish():
                    self.finish, self.ended = line, seq
        self.score = score.add((), self.payments)


def is_bluff(rules: Rules, claim: Claim) -> bool | None:
    """Whether the dice were less than was said; None if either is unknown."""
    if claim.value is None or claim.dice is None:
        return None
    roll = value_of(claim.dice)
    return roll != claim.value if rules.tests_exactly(claim.value) else rules.rank(roll) < rules.rank(claim.value)


def _log(rows: list[Row]) -> list[tuple[int, Line]]:
    """Each line, with the seq of the row that wrote it."""
    log: list[tuple[int, Line]] = []
    for row in reversed(list(line_of_play(rows[-1], {row.seq: row for row in rows}.get))):
        log[max(len(log) - row.unwritten, 0) :] = [(row.seq, line) for line in row.written]
    return log
