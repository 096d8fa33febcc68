import pytest

from companion.game.rules import PRESETS
from companion.player import PiPlayer
from companion.player.seat import THINKING
from companion.referee.commands import Bid, Entrant, New, Roll
from companion.store import Store
from companion.table import Table
from tests.support.matches import after, begin, public

SECRET = b"the tests' secret"
PI = Entrant("Pi", 3)


def position(*commands, players=("Ann", PI), rules=PRESETS["mia"]):
    return public(after(begin(players, rules), *commands))


def facing(bid, *commands, **table):
    return position(Roll(), Bid(bid), *commands, **table)


class Evening:
    """A real table with the Pi at it, on a clock that moves only when told to."""

    def __init__(self, folder):
        self.folder, self.now = folder, 0.0
        self.open()

    def open(self):
        self.store = Store(self.folder)
        self.table = Table(self.store)
        self.seat()

    def restart(self):
        self.store.close()
        self.open()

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
        before = self.view.seq
        self.pi.step()
        self.now += seconds
        self.pi.step()
        return self.store.head.command if self.view.seq != before else None


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path)
    yield evening
    evening.store.close()
