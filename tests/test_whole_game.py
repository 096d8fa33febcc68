"""`mia serve --camera FILE --pins mock`, on path-traced frames through the real camera process."""

import shutil
import time

import pytest

from companion.referee import commands as do
from tests.support.tables import FRAMES, Follower, notices

NO_CUP = "00"
FRAME_OF = {65: "02", 21: "06", 42: "08", 52: "10", 32: "12", 43: "16", 55: "19"}


class Window:
    def __init__(self, serve, folder):
        self.path = folder / "window.jpg"
        self.show(NO_CUP)
        self.service = serve(camera=self.path, pins="mock")
        self.table, self.follower = self.service.table, Follower(self.service.table)
        self.follower.until(camera=None)

    def show(self, frame):
        shutil.copy(FRAMES / "rig0" / f"{frame}.jpg", self.path.with_suffix(".new"))
        self.path.with_suffix(".new").replace(self.path)

    def roll(self, value):
        self.show(NO_CUP)
        time.sleep(0.8)  # the shake; the camera's process keeps its own time
        self.show(FRAME_OF[value])
        self.follower.until(cup="ready")

    def press(self, button):
        seq, referee = self.table.view.seq, self.service.referee
        pin = referee.mock_pins.pin(getattr(referee.settings.pins, button))
        pin.drive_low()
        pin.drive_high()
        return self.follower.until(seq=seq + 1)


@pytest.fixture
def window(serve, tmp_path):
    return Window(serve, tmp_path)


def test_three_players_to_a_winner_with_every_verdict_right(window):
    window.table.submit(do.New(("Ann", "Ben", "Cat"), {"lives": 2}))
    for rolls, bid, holds, loser in [
        ([65], 31, True, "Ben"),
        ([21, 42, 32], 41, False, "Ann"),
        ([52], 31, True, "Ben"),
        ([55, 43], 32, True, "Cat"),
        ([21], 31, True, "Ann"),
    ]:
        for value in rolls:
            window.roll(value)
            window.press("bid")
        verdict = window.press("lift")["verdict"]
        assert [verdict[key] for key in ("bid", "roll", "holds", "loser")] == [bid, rolls[-1], holds, loser]
        assert (window.table.photo()[:2], notices(window.table)) == (b"\xff\xd8", [])
    assert window.table.view.winner == "Cat"


def test_a_die_turned_by_hand_counts_and_is_said(window):
    window.table.submit(do.New(("Ann", "Ben")))
    window.roll(65)
    window.show("05")
    window.follower.until(notices=[{"kind": "die-turned", "player": "Ann"}])
    assert window.press("bid") and window.press("lift")["verdict"]["roll"] == 54
