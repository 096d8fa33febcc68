"""Seeded matches between the Pi and simple strategies, judged by the real referee."""

import random
from dataclasses import dataclass
from itertools import cycle, permutations

from companion.game import hidden
from companion.game.legal import mover, objection
from companion.game.rules import Rules, value_of
from companion.game.switches import write_rules
from companion.player.draw import decide
from companion.player.plan import CHANCE
from companion.referee import commands as do
from companion.referee.history import advance
from companion.referee.view import view


def begin(players, rules=Rules(), number=1):  # noqa: B008
    """The first row of a game with that number."""
    return advance(None, do.New(players, write_rules(rules)), number, {}.get)


def after(row, *commands):
    for command in commands:
        row = advance(row, command, row.seq + 1, {}.get)
    return row


def public(row):
    return view(row, 0)


@dataclass(frozen=True)
class Pi:
    level: int

    def move(self, row, rng):
        cup = row.state.game.round.cup
        return decide(b"benchmark", public(row), cup and cup.dice)


@dataclass(frozen=True)
class Simple:
    bids: str  # truthful, minimum or random
    lifts: int | float | None = None  # from this bid up; at this rate; or as often as a roll is under the bid
    level = None

    def move(self, row, rng):
        game = row.state.game
        if game.round.cup:
            return do.Bid(self._bid(game, rng))
        return do.Lift() if objection(game, "roll") or rng.random() < self._lift_rate(game) else do.Believe()

    def _bid(self, game, rng):
        rules, to_beat, roll = game.rules, hidden.to_beat(game), value_of(game.round.cup.dice)
        if self.bids == "random":
            return rng.choice(hidden.bids_left(game))
        if self.bids == "truthful" and not rules.owns_up(roll, to_beat):
            return roll
        return rules.lowest_plain_bid(to_beat) or rules.raises(to_beat)[0]

    def _lift_rate(self, game):
        rules, bid = game.rules, game.round.claim.value
        if self.lifts is None:
            return sum(CHANCE[roll] for roll in rules.ranking[: rules.rank(bid)])
        return self.lifts if self.lifts < 1 else rules.rank(bid) >= rules.rank(self.lifts)


STRATEGIES = {
    "truthful": Simple("truthful"),
    "minimum raise": Simple("minimum"),
    **{f"lifts from {bid}": Simple("truthful", bid) for bid in (53, 61, 63, 11)},
    "random": Simple("random", 0.5),
    **{f"level {level}": Pi(level) for level in (1, 2, 3)},
}


def play(players, rules, number, rng):
    """The winner's seat, or None if a social put the last two out together."""
    row = begin(tuple(do.Entrant(str(seat), player.level) for seat, player in enumerate(players)), rules, number)
    while not (game := row.state.game).over:
        move = do.Believe()
        if not objection(game, "lift"):
            move = players[mover(game, "lift")].move(row, rng)
        if move == do.Believe():
            row = after(row, do.Roll((rng.randint(1, 6), rng.randint(1, 6))))
            move = players[game.round.turn].move(row, rng)
        row = after(row, move)
    return game.round.winner


def wins(names, rules, matches):
    """How many the first of them wins. The matches go through every order of seats in turn."""
    rng, won = random.Random(" ".join(names)), 0
    for number, order in zip(range(matches), cycle(permutations(range(len(names))))):
        won += play([STRATEGIES[names[index]] for index in order], rules, number, rng) == order.index(0)
    return won
