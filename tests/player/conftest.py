import pytest

from companion.game.commands import Bid, Entrant, New
from companion.player import PiPlayer
from companion.player.seat import THINKING
from companion.store import Store
from companion.table import Table

SECRET = b"the tests' secret"
PI = Entrant("Pi", 3)


class Evening:
    """A real table with the Pi at it, on a clock that moves only when told to."""

    def __init__(self, folder):
        self.store = Store(folder)
        self.table, self.now = Table(self.store), 0.0
        self.seat()

    def seat(self, secret=SECRET):
        self.pi = PiPlayer(self.table, secret, lambda: self.now)

    @property
    def view(self):
        return self.table.view

    def begin(self, players=("Ann", PI), rules="mia", camera=None):
        self.table.set_camera(camera)
        self.table.submit(New(players, rules))

    def shake(self, dice):
        self.table.sight(dice, None if dice else "unsure", shaken=True)

    def bid(self, dice, value):
        self.shake(dice)
        self.table.submit(Bid(value))

    def wait(self, seconds=THINKING):
        """The Pi's move in that time, if it makes one."""
        before = self.view["seq"]
        self.pi.step()
        self.now += seconds
        self.pi.step()
        return self.store.head.command if self.view["seq"] != before else None


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path)
    yield evening
    evening.store.close()
