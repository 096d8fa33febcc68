"""Random games with undos and corrections, as release 7006c84 exported and judged them."""

import json
from itertools import groupby
from pathlib import Path

import pytest

from companion.archive.replay import replay
from companion.referee.view import view

GAMES = (Path(__file__).parents[1] / "fixtures" / "records-1.jsonl").read_text("utf-8").splitlines()


def outcome(verdict):
    return verdict and [verdict.why, verdict.bid, verdict.roll, verdict.loser, verdict.penalty]


@pytest.mark.parametrize("game", [json.loads(line) for line in GAMES], ids=range(len(GAMES)))
def test_an_old_record_replays_to_the_same_verdicts(game):
    views = [view(row, row.seq) for _, row in replay("\n".join(map(json.dumps, game["commands"])))]
    assert [verdict for verdict, _ in groupby(outcome(one.verdict) for one in views) if verdict] == game["verdicts"]
    assert [[player.lives, player.penalties] for player in views[-1].players] == game["scores"]
    assert views[-1].winner == game["winner"]
