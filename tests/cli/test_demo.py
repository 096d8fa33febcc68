import queue

import pytest

from companion.box.sightings import Sightings
from companion.cli import demo
from tests.support.tables import PATIENCE, Follower
from vision.messages import Opened, Rolled, Shown


def test_a_peek_shows_this_turns_roll_and_no_other(tmp_path):
    with demo.service(tmp_path, 0, seed=1) as service:
        page, follower = service.app.test_client(), Follower(service.table)

        def do(move, **fields):
            return page.post("/api/commands", json={"do": move, **fields}).json

        def shake_and_peek():
            page.post("/api/demo", json={"do": "shake"})
            follower.until(cup="ready")
            return page.get("/api/demo/peek").json.get("dice")

        follower.until(camera=None)
        do("new", players=["Ann", "Ben"])
        anns = shake_and_peek()
        do("bid", value=31)
        assert page.get("/api/demo/peek").status_code == 409
        assert shake_and_peek() != anns
        do("undo"), do("undo")
        assert page.get("/api/demo/peek").json["dice"] == anns
        do("bid", value=31)
        assert do("lift")["verdict"]["dice"] == anns
        do("new", players=[{"name": "Pi", "level": 1}, "Ann"])
        assert shake_and_peek() is None


@pytest.fixture
def until_seen(monkeypatch):
    """Waits until the table has been handed a sighting of some kind."""
    seen, hand_over = queue.SimpleQueue(), Sightings.__call__

    def note(self, sighting):
        hand_over(self, sighting)
        seen.put(sighting)

    def until(kind):
        while not isinstance(sighting := seen.get(timeout=PATIENCE), kind):
            pass
        return sighting

    monkeypatch.setattr(Sightings, "__call__", note)
    return until


def test_the_camera_sees_the_cup_taken_off_and_put_back(tmp_path, until_seen):
    with demo.service(tmp_path, 0, seed=1) as service:
        page = service.app.test_client()
        Follower(service.table).until(camera=None)
        for do, kind in ("shake", Rolled), ("uncover", Shown), ("cover", Opened), ("uncover", Shown):
            assert page.post("/api/demo", json={"do": do}).status_code == 200
            until_seen(kind)
        page.post("/api/commands", json={"do": "new", "players": ["Ann", "Ben"]})
        for do, kind in ("shake", Rolled), ("uncover", Shown):
            assert page.post("/api/demo", json={"do": do}).status_code == 200
            until_seen(kind)


def test_test_rolls_between_games_make_the_set_up_ready(tmp_path, until_seen):
    with demo.service(tmp_path, 0, seed=1) as service:
        page = service.app.test_client()
        Follower(service.table).until(camera=None)
        page.post("/api/demo", json={"do": "shake"})
        until_seen(Rolled)
        page.post("/api/commands", json={"do": "end"})
        assert page.get("/api/demo/peek").status_code == 409  # the game's last roll stays hidden
        for _ in range(8):
            page.post("/api/demo", json={"do": "shake"})
            until_seen(Rolled)
            status = page.post("/api/setup", json={"do": "test-roll", **page.get("/api/demo/peek").json}).json
            if status["ready"]:
                break
        assert status["ready"]
