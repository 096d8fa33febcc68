"""The fewest taps, of those that the page offers, that bring the referee's game into line with what really happened."""

import heapq
import itertools

from companion.game.state import Bidding, Open
from companion.referee import commands as do
from companion.referee.history import advance
from companion.referee.view import view
from companion.refusals import Refused

ACCUSATIONS = ("extra-roll", "die-turned", "roll-undone")
MOST_COMMANDS = 7  # the search gives up there
_MENDS = {"previous": do.Previous(), "carried": do.Carried()}


def scores(game):
    return [(seat.lives, seat.penalties, seat.whole_drinks) for seat in game.seats]


def accuses(shown):
    """The page holds back the notice of an extra roll while it is in doubt."""
    told = {notice.kind for notice in shown.notices} - ({"extra-roll"} if shown.in_doubt else set())
    return not told.isdisjoint(ACCUSATIONS)


def agrees(game, truth):
    """Dice and bids that the referee knows that it doesn't know are no disagreement."""
    return _position(game) == _position(truth) and _knows_no_wrong(game, truth)


def _position(game):
    now, claim, verdict, cup = game.round, game.claim, game.verdict, game.round.cup
    judged = verdict and verdict.claim and verdict.claim.value
    ended = verdict and (verdict.why, verdict.loser, verdict.lifter, verdict.dice, judged)
    rolled = (now.phase, cup and cup.rolls) if isinstance(now.phase, Open) else type(now.phase)
    return scores(game), now.turn, game.direction, claim and claim.player, bool(cup), rolled, ended


def _knows_no_wrong(game, truth):
    if game.claim and game.claim.value not in (None, truth.claim.value):
        return False
    if game.round.cup:
        return game.round.cup.dice in (None, truth.round.cup.dice)
    return not (isinstance(game.round.phase, Bidding) and game.claim) or game.claim.dice in (None, truth.claim.dice)


def _on_offer(shown, truth):
    """(taps, command). What is asked for takes fewer taps than what must be called up first."""
    claim = truth.claim or (truth.verdict and truth.verdict.claim)
    answers = shown.question.answers if shown.question else ()
    asked = {answer.do for answer in answers}
    for mend in (*shown.mends, *(answer for answer in answers if answer.do == "next")):
        taps = 2 if shown.verdict and mend.do not in asked else 1
        yield taps, do.Next(mend.earlier) if mend.do == "next" else _MENDS[mend.do]
    for answer in answers:
        if answer.do == "confirm":
            yield 1, do.Confirm(answer.bumped)
    if truth.verdict and truth.verdict.claim and not truth.round_begun:
        yield 1, do.Lift(unbid="lift" not in shown.actions)
        yield 1, do.Concede()
    if claim and (bid := claim.previous if shown.asking == "previous" else claim.value):
        yield 1 if shown.asking else 2, do.Enter(bid=bid)
    if truth.claim and truth.claim.value and not truth.round.cup:
        yield 1, do.Pass(truth.claim.value) if truth.claim.passed else do.Bid(truth.claim.value)
    if claim and not shown.asking and (forgotten := claim.previous if claim.passed else claim.value):
        yield 1, do.Bid(forgotten)
    if truth.rules.open:
        yield 1, do.Stand()
    if truth.verdict and truth.verdict.dice:
        yield 2 if shown.asking else 3, do.Enter(dice=truth.verdict.dice)
    for seat, due in zip(shown.players, truth.seats, strict=True):
        if seat.penalties < due.penalties and truth.rules.lives is None:  # for a social that was never registered
            yield 2, do.Penalise(seat.name)
    yield 1, do.Undo()


def fewest_taps(head, lookup, truth, most):
    """(taps, commands), or None if `most` taps won't do. No question and no accusation may be left."""
    order = itertools.count()
    queue = [(0, next(order), [head])]
    while queue:
        taps, _, rows = heapq.heappop(queue)
        shown = view(rows[-1], rows[-1].seq)
        if agrees(rows[-1].state, truth) and not shown.question and not accuses(shown):
            return taps, [row.command for row in rows[1:]]
        known = {row.seq: row for row in rows}
        for cost, command in dict.fromkeys(_on_offer(shown, truth)):
            undoes_a_mend = isinstance(command, do.Undo) and len(rows) > 1 and rows[-1].command != command
            if taps + cost <= most and not undoes_a_mend and len(rows) <= MOST_COMMANDS:
                try:
                    row = advance(rows[-1], command, rows[-1].seq + 1, lambda seq: known.get(seq) or lookup(seq))  # noqa: B023
                except Refused:
                    continue
                heapq.heappush(queue, (taps + cost, next(order), [*rows, row]))
    return None
