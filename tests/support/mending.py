"""The fewest taps, of those that the page offers, that bring the referee's game into line with what really happened."""

import heapq
import itertools
from dataclasses import dataclass, field

from companion.game.state import Game, Verdict
from companion.referee import commands as do
from companion.referee.history import advance
from companion.referee.view import view
from companion.refusals import Refused

ACCUSATIONS = ("extra-roll", "die-turned", "roll-undone")
ASKED, IN_THE_STRIP, WITH_A_VALUE = 1, 2, 3  # taps
MOST_TRIES = 3000  # the search gives up there


@dataclass
class Turn:
    player: int
    bid: int | None = None


@dataclass
class Truth:
    """What really happened."""

    game: Game
    verdict: Verdict | None = None  # the latest
    turns: dict[int, Turn | None] = field(default_factory=dict)  # by entry; None for a landing that was no roll
    bids: list[int] = field(default_factory=list)
    is_void: bool = False  # the Pi has bid on a roll that was not its own


def scores(game):
    return [(account.penalties, account.whole_drinks) for account in game.score]


def accuses(shown):
    """The page holds back the notice of an extra roll while it is in doubt."""
    told = {notice.kind for notice in shown.notices} - ({"extra-roll"} if shown.in_doubt else set())
    return not told.isdisjoint(ACCUSATIONS)


def agrees(state, truth):
    """Dice and bids that the referee knows that it doesn't know are no disagreement."""
    game, real = state.timeline.once_spoken().game, truth.game
    if truth.is_void:
        return scores(game) == scores(real) and not game.round.begun
    if real.round.cup and real.rules.rolls_pass_the_turn:
        game = state.game
    verdict = state.timeline.verdict
    judged = real.round.begun or not (verdict and truth.verdict) or _ending(verdict) == _ending(truth.verdict)
    return judged and _position(game) == _position(real) and _knows_no_wrong(game.round, real.round)


def _ending(verdict):
    return verdict.why, verdict.loser, verdict.lifter


def _position(game):
    now = game.round
    rolled = now.cup and (now.cup.rolls if game.rules.open else True)
    results = [(result.player, result.roll) for result in now.results]
    return (
        scores(game),
        now.phase,
        game.over or (now.turn, game.direction, now.claim and now.claim.player, rolled, results),
    )


def _knows_no_wrong(now, real):
    if now.claim and now.claim.value not in (None, real.claim.value):
        return False
    held, really = (now.cup, real.cup) if now.cup else (now.claim, real.claim)
    return not held or held.dice in (None, really.dice)


def _on_offer(shown, truth):
    """(taps, command): only what is true, but for a question's answers and Undo."""
    real, verdict, names = truth.game, truth.verdict, [player.name for player in shown.players]
    for answer in shown.question.answers if shown.question else ():
        fields = {"entry": answer.entry} | ({"bumped": True} if answer.bumped else {})
        yield (
            ASKED,
            {"next": do.Next, "previous": do.Previous, "confirm": do.Confirm, "lift": do.Lift}[answer.do](**fields),
        )
    yield from _in_the_strip(shown, truth, names)
    claim = real.round.claim if shown.phase != "lifted" and real.round.claim else verdict and verdict.claim
    if shown.decide and verdict:
        for answer in shown.decide.answers:
            if (answer.holds, answer.penalty, answer.whole_drink) == (
                verdict.why == "holds",
                verdict.penalty,
                verdict.whole_drink,
            ):
                yield ASKED, do.Enter(answer.dice, answer.bid, answer.holds)
        if verdict.claim and names[verdict.claim.player] in shown.decide.others:
            yield ASKED, do.Assign(verdict.claim.player, entry=shown.decide.entry)
    if "holds" in shown.corrects and verdict:
        yield 1, do.Enter(holds=verdict.why == "holds")
    if claim and (bid := truth.bids[-2] if shown.asking == "previous" else claim.value):
        yield ASKED if shown.asking else WITH_A_VALUE, do.Enter(bid=bid)
    if verdict and verdict.claim and not real.round.begun:
        yield 1, do.Lift(unbid="lift" not in shown.actions) if verdict.dice else do.Concede()
    if claim and claim.value and not shown.asking:
        yield 1, do.Pass(claim.value) if claim.passed else do.Bid(claim.value)
        if claim.passed and claim.previous:
            yield 1, do.Bid(claim.previous)
    if real.rules.open:
        yield 1, do.Stand()
    if verdict and verdict.dice and not real.round.begun:
        yield 2 if shown.asking else WITH_A_VALUE, do.Enter(dice=verdict.dice)
    for seat, due in zip(shown.players, real.score, strict=True):
        if seat.penalties < due.penalties and real.rules.lives is None:
            yield 2, do.Penalise(seat.id)
    yield 1, do.Undo()


def _in_the_strip(shown, truth, names):
    for turn in shown.turns:
        if turn.entry not in truth.turns or turn.final:
            continue
        if (real := truth.turns[turn.entry]) is None:
            yield IN_THE_STRIP, do.Carried(entry=turn.entry)
        elif names[real.player] != turn.player:
            yield IN_THE_STRIP, do.Assign(real.player, entry=turn.entry)
        elif turn.do != "roll" and real.bid not in (None, turn.bid):
            rules = truth.game.rules
            if turn.bid or rules.specials or any(player.level for player in shown.players):
                yield WITH_A_VALUE, do.Enter(bid=real.bid, entry=turn.entry)


def fewest_taps(head, lookup, truth, most, *, answers_questions=True):
    """(taps, commands), or None if `most` taps won't do. No accusation may be left, and nothing that is asked for."""
    order = itertools.count()
    queue = [(0, next(order), [head])]
    while queue and next(order) < MOST_TRIES:
        taps, _, rows = heapq.heappop(queue)
        shown = view(rows[-1], rows[-1].seq)
        is_asked = shown.asking and not (shown.speaker and truth.game.round.cup)  # they have yet to say it
        is_quiet = not (is_asked or (shown.question and answers_questions) or accuses(shown))
        if is_quiet and agrees(rows[-1].state, truth):
            return taps, [row.command for row in rows[1:]]
        known = {row.seq: row for row in rows}
        for cost, command in dict.fromkeys(_on_offer(shown, truth)):
            undoes_a_mend = isinstance(command, do.Undo) and len(rows) > 1 and rows[-1].command != command
            if taps + cost <= most and not undoes_a_mend and command.do not in shown.pi_moves:
                try:
                    row = advance(rows[-1], command, rows[-1].seq + 1, lambda seq: known.get(seq) or lookup(seq))  # noqa: B023
                except Refused:
                    continue
                if row.game == head.game:  # undo may go back to the game before
                    heapq.heappush(queue, (taps + cost, next(order), [*rows, row]))
    return None
