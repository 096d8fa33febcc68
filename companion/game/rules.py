"""The house rules: one frozen set of switches. A preset is only a named set."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from companion.refusals import Refused

Dice = tuple[int, int]
Level = Literal[1, 2, 3]  # how well a computer player plays
Special = Literal["reverse", "social", "make-rule", "stays", "free-roll"]

MIA = 21
RANKING = (31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66, MIA)
MOST_LIVES = 20
ANY_TIME = ("reverse", "social")
BID_SPECIALS = (*ANY_TIME, "make-rule")
BIDDING_SWITCHES = (
    "blind_reroll",
    "opener",
    "bids",
    "equal_bids",
    "own_up",
    "holds",
    "lifter",
    "false_21",
    "concede",
    "pass_",
)


def value_of(dice: Dice) -> int:
    return 10 * max(dice) + min(dice)


class Rules(Struct, frozen=True):
    """The switches of docs/house-rules.md, and what follows from them alone."""

    lives: int | str | None = 6
    stake: Literal["lives", "drinks", "pot", "points"] = "lives"
    ends: Literal["last-alive", "first-out"] = "last-alive"
    opener: Literal["loser", "lifter", "winner", "next"] = "loser"
    bids: Literal["pressed", "spoken", "heard"] = "pressed"
    equal_bids: bool = False
    own_up: bool = False
    holds: Literal["at-least", "exact", "beats-previous"] = "at-least"
    lifter: Literal["next", "previous"] = "next"
    rolls: Literal[1, 2, 3] = 1
    blind_reroll: bool = False  # on trust
    true_21: Literal[1, 2] = 1
    false_21: Literal[1, 2, "whole-drink"] = 1
    concede: bool = False
    pass_: Literal["never", "on-21", "same-bid", "higher"] = field(default="never", name="pass")
    ranking: tuple[int, ...] = RANKING
    specials: dict[int, Special] = field(default_factory=dict)
    doubles: Literal["plain", "pasch", "hundreds"] = "plain"  # how they are shown and spoken
    open: bool = False
    recap: bool = False
    lifts: Literal["pressed", "seen"] = "pressed"
    reveal: bool = False

    @property
    def starting_lives(self) -> int | None:
        return len(self.lives) if isinstance(self.lives, str) else self.lives

    @property
    def most_lives(self) -> int:
        return len(self.lives) if isinstance(self.lives, str) else MOST_LIVES

    @property
    def rolls_pass_the_turn(self) -> bool:
        """Whether a bid that nobody registered is taken to have been said."""
        return self.bids != "pressed" and self.rolls == 1

    def rank(self, value: int) -> int:
        return self.ranking.index(value)

    def special(self, value: int | None) -> Special | None:
        return None if value is None else self.specials.get(value)

    def leaves_nothing(self, value: int | None) -> bool:
        """A reverse or a social can be bid at any time, and leaves nothing to beat."""
        return self.special(value) in ANY_TIME

    def raises(self, to_beat: int | None) -> tuple[int, ...]:
        """The values that are high enough, lowest first."""
        return self.ranking if to_beat is None else self.ranking[self.rank(to_beat) + (not self.equal_bids) :]

    def owns_up(self, value: int, to_beat: int | None) -> bool:
        return value not in self.raises(to_beat) and not self.leaves_nothing(value)

    def legal_bids(self, to_beat: int | None) -> tuple[int, ...]:
        if self.own_up:
            return self.ranking
        if not self.specials:
            return self.raises(to_beat)
        return tuple(value for value in self.ranking if not self.owns_up(value, to_beat))

    def lowest_plain_bid(self, to_beat: int | None) -> int | None:
        return next((value for value in self.raises(to_beat) if self.special(value) not in BID_SPECIALS), None)

    def ways(self, values: Iterable[int]) -> int:
        """Of the 36 ways in which two dice fall, those that give one of these values."""
        return sum(1 if value % 11 == 0 else 2 for value in values)

    def tests_exactly(self, bid: int) -> bool:
        return self.holds == "exact" or bid == MIA or self.special(bid) in BID_SPECIALS

    def tests_previous(self, bid: int) -> bool:
        return self.holds == "beats-previous" and not self.tests_exactly(bid)

    def is_bluff(self, bid: int, roll: int) -> bool:
        """Whether the dice were less than was said."""
        return roll != bid if self.tests_exactly(bid) else self.rank(roll) < self.rank(bid)

    def bid_holds(self, bid: int, roll: int, previous: int | None) -> bool:
        if self.tests_exactly(bid):
            return roll == bid
        return self.rank(roll) >= self.rank(previous if previous and self.tests_previous(bid) else bid)


_OPEN_MEXICO = Rules(open=True, rolls=3)
PRESETS = {
    "mia": Rules(),
    "open-mexico": _OPEN_MEXICO,
    "mexicali": Rules(
        lives=None,
        stake="drinks",
        opener="next",
        equal_bids=True,
        own_up=True,
        holds="beats-previous",
        lifter="previous",
        false_21="whole-drink",
        specials={21: "make-rule", 31: "reverse", 32: "social"},
        doubles="hundreds",
    ),
    "maexchen": Rules(lives=5, pass_="higher", concede=True, true_21=2, false_21=2, doubles="pasch"),
    "meyer": Rules(
        equal_bids=True, rolls=2, blind_reroll=True, ranking=(*RANKING[1:-1], 31, MIA), true_21=2, false_21=2
    ),
    "mexen": replace(_OPEN_MEXICO, lives=12, true_21=2, specials={31: "free-roll", 32: "stays"}, doubles="hundreds"),
}


Mix = Literal[
    "open-bids", "open-specials", "spoken-rolls", "previous-own-up", "previous-pass", "pass-specials", "special-21",
    "first-out-lives",
]  # fmt: skip


def check_mix(rules: Rules) -> None:
    """Refuse switches that can't be played together, naming the nearest set that can."""
    specials, spoken, previous = set(rules.specials.values()), rules.bids == "spoken", rules.lifter == "previous"
    standard = PRESETS["mia"]
    for name in BIDDING_SWITCHES:
        if rules.open and getattr(rules, name) != getattr(standard, name):
            nearest = f"{name.rstrip('_')} = {str(getattr(standard, name)).lower()}"
            raise Refused("bad-mix", mix="open-bids", problem=f"an open game has no bids, so it needs {nearest}")
    clashes: tuple[tuple[Mix, bool, str], ...] = (
        (
            "open-specials",
            rules.open and not specials.isdisjoint(BID_SPECIALS),
            "an open game has no bids, so its specials can only be stays or free-roll",
        ),
        ("spoken-rolls", spoken and rules.rolls > 1, "with spoken bids each roll passes the turn, so set rolls = 1"),
        ("previous-own-up", previous and not rules.own_up, "lifter = previous needs own_up = true"),
        (
            "previous-pass",
            previous and (rules.pass_ != "never" or rules.concede),
            "lifter = previous needs pass = never and concede = false",
        ),
        (
            "pass-specials",
            rules.pass_ in ("same-bid", "higher") and not specials.isdisjoint(ANY_TIME),
            "a reverse or a social leaves nothing to pass on, so set pass = never or on-21",
        ),
        (
            "special-21",
            rules.special(MIA) in (*ANY_TIME, "free-roll"),
            "21 beats all, so its special can only be make-rule or stays",
        ),
        (
            "first-out-lives",
            rules.lives is None and rules.ends == "first-out",
            "nobody is out without lives, so give lives or set ends = last-alive",
        ),
    )
    for mix, clash, problem in clashes:
        if clash:
            raise Refused("bad-mix", mix=mix, problem=problem)
