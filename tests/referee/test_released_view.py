"""A program that was written against a release reads the same view today. benchmarks/releases/views.py made these."""

import json
from pathlib import Path

import pytest

from companion.archive.replay import replay
from companion.referee.view import BoxState, view
from tests.support.tables import as_then

GAMES = (Path(__file__).parents[1] / "fixtures" / "views-c3e1b0e.jsonl").read_text("utf-8").splitlines()
MAY_OFFER_MORE = ("mends", "corrects", "enterable")
EDITS = {"assign", "rename", "next", "previous", "carried", "confirm", "enter"}


@pytest.mark.parametrize("game", GAMES, ids=range(len(GAMES)))
def test_every_key_of_the_released_view_holds_what_it_did(game):
    commands, changes = zip(*json.loads(game), strict=True)
    then = {}
    for (line, row), changed in zip(replay("\n".join(map(json.dumps, commands))), changes, strict=True):
        if changed is None:
            continue
        then |= changed
        now = view(row, line, BoxState(camera=then["camera"], away=then["away"]))
        same = {key: value for key, value in then.items() if key not in (*MAY_OFFER_MORE, "actions")}
        assert as_then(now, same) == same
        assert set(now.actions) - EDITS == set(then["actions"]) - EDITS
        for key in MAY_OFFER_MORE:
            assert all(offer in [as_then(one, offer) for one in getattr(now, key)] for offer in then[key]), (line, key)
