"""The score is a list of payments. Lives, the pot and the places are sums over it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct


class Payment(Struct, frozen=True, array_like=True, tag="paid"):
    """One line of the score. A negative amount gives something back; a `start` is what a player is given to lose."""

    player: int
    amount: int
    why: Literal["start", "verdict", "owned-up", "social", "penalty", "lives"]
    round: int
    whole_drinks: int = 0


class Account(Struct, frozen=True, array_like=True):
    """The sum of one player's payments."""

    start: int = 0  # where nobody has lives, a latecomer's is negative
    penalties: int = 0  # in full, even past the last life
    whole_drinks: int = 0
    out: int = 0  # 1 for the first to have nothing left, 2 for the next

    @property
    def balance(self) -> int:
        """The higher, the better."""
        return self.start - self.penalties


Score = tuple[Account, ...]  # by player


def add(score: Score, payments: Iterable[Payment]) -> Score:
    """Those whom these payments put out go out together."""
    accounts, latest = list(score), 1 + max((account.out for account in score), default=0)
    for payment in payments:
        accounts += [Account()] * (payment.player + 1 - len(accounts))
        before = accounts[payment.player]
        start = before.start - payment.amount * (payment.why == "start")
        penalties = before.penalties + payment.amount * (payment.why != "start")
        out = (before.out or latest) if 0 < start <= penalties else 0
        whole_drinks = min(before.whole_drinks + payment.whole_drinks, penalties)
        accounts[payment.player] = Account(start, penalties, whole_drinks, out)
    return tuple(accounts)


def lives(account: Account) -> int | None:
    return max(account.balance, 0) if account.start > 0 else None


def paid(account: Account) -> int:
    """Nobody pays more than they have."""
    return min(account.penalties, account.start) if account.start > 0 else account.penalties
