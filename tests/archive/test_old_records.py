"""Random games with undos and corrections, as each release exported and judged them."""

import json
from itertools import groupby
from pathlib import Path

import pytest

from companion.archive.replay import replay
from companion.referee.formats import FORMAT
from companion.referee.view import view

GAMES = {
    f"{path.stem}:{number}": json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "fixtures").glob("records-*.jsonl"))
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
}


def outcome(verdict):
    return verdict and [verdict.why, verdict.bid, verdict.roll, verdict.loser, verdict.penalty]


def test_there_are_records_of_every_format():
    assert {game["commands"][0]["format"] for game in GAMES.values()} == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_old_record_replays_to_the_same_verdicts(game):
    views = [view(row, row.seq) for _, row in replay("\n".join(map(json.dumps, game["commands"])))]
    verdicts = [verdict for verdict, _ in groupby(outcome(one.verdict) for one in views) if verdict]
    if game["commands"][0]["format"] == 1:  # a bid that took a last life had none, though it cost the same
        verdicts = [verdict for verdict in verdicts if verdict[0] not in ("social", "owned-up")]
    assert verdicts == game["verdicts"]
    assert [[player.lives, player.penalties] for player in views[-1].players] == game["scores"]
    assert views[-1].winner == game["winner"]
