"""`mia replay`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from companion.archive.replay import replay
from companion.config.files import read_text
from companion.errors import BadInput, MiaError
from companion.referee import commands as do
from companion.referee.public import View
from companion.referee.view import view

MOST_BYTES = 10_000_000

_VERDICTS = {
    "holds": "{lifter} lifts {bidder}'s {bid} and finds {roll}{tested}. It holds: {loser} pays {penalty}.",
    "bluff": "{lifter} lifts {bidder}'s {bid} and finds {roll}{tested}. A bluff: {loser} pays {penalty}.",
    "conceded": "{loser} concedes to {bidder}'s 21 and pays {penalty}.",
    "try-made": "{lifter} tries for a 21 and makes it. Nobody pays.",
    "try-failed": "{loser} tries for a 21, ends on {roll} and pays {penalty}.",
    "lowest": "{loser} is lowest with {roll} and pays {penalty}.",
    "owned-up": "{loser} owns up to {bid}, which takes their last life.",
    "social": "{bidder} bids a social: everybody pays 1, which takes a last life.",
}
_EFFECTS = {"owned-up": "{player} owns up and pays 1.", "social": "{player} bids a social: everybody pays 1."}


def run(path: Path, *, as_json: bool) -> int:
    """Exits with 1 if a command was refused."""
    text = read_text(path, MOST_BYTES)
    if not text or text.isspace():
        raise BadInput(f"{path} is empty. A record has one command a line.")
    latest, status = view(None, 0), 0
    for number, outcome in replay(text):
        if isinstance(outcome, MiaError):
            if as_json:
                print(json.dumps({**outcome.reply(), "line": number}))
            elif not (status and outcome.kind == "no-game"):  # else a refused `new` drowns in its echoes
                print(f"Line {number} is refused: {outcome}", file=sys.stderr)
            status = 1
            continue
        before, latest = latest, view(outcome, outcome.seq)
        if as_json:
            print(json.dumps(msgspec.to_builtins(latest)))
            continue
        for event in _events(outcome.command, before, latest):
            print(f"Line {number}: {event}")
    if not as_json and latest.players:
        print(_standings(latest))
    return status


def _events(command: do.Command, before: View, now: View) -> Iterator[str]:
    """What the table changed, and whatever cost someone."""
    assert now.last
    match command:
        case do.Undo() if before.undo:
            yield f"The last {before.undo.do} is taken back."
            return
        case do.Enter() if not before.asking:
            yield "The table overrules."
        case do.Penalise():
            yield f"The table gives {now.last.player} a penalty."
        case do.Lives(_, lives):
            yield f"The table sets {now.last.player}'s lives to {lives}."
        case do.Rename():
            return
    if (claim := now.claim) and claim != before.claim and claim.effect in _EFFECTS:
        yield _EFFECTS[claim.effect].format(player=claim.player)
    if (verdict := now.verdict) and verdict != before.verdict:
        tested = f", against the {verdict.against} before it" if verdict.test == "previous" else ""
        penalty = "the whole drink" if verdict.whole_drink else verdict.penalty
        unknown = {"bid": verdict.bid or "untold bid", "roll": verdict.roll or "dice that were not read"}
        yield _VERDICTS[verdict.why].format(**asdict(verdict) | {"tested": tested, "penalty": penalty} | unknown)


def _standings(latest: View) -> str:
    counted = "penalties" if latest.players[0].lives is None else "lives"
    scores = ", ".join(f"{one.name} {one.penalties if one.lives is None else one.lives}" for one in latest.players)
    result = f"{latest.winner} wins." if latest.winner else "A tie." if latest.over else "Not finished."
    return f"{result} {counted.capitalize()}: {scores}."
