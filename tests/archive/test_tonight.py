import pytest

from companion.archive.games import Archive
from companion.archive.tonight import LONGEST_BREAK, SETS_THE_DATE, Evening
from companion.referee import commands as do
from tests.support.tables import Clock, play_round, start

HOUR = 3600


class Pub:
    """A table whose uptime and date are set by hand."""

    def __init__(self, store, table):
        self.store, self.table, self.date, self.boots = store, table, Clock(), 0
        self.switch_on()

    def switch_on(self, date_moves_by=0, *, knows_the_date=True):
        self.uptime, self.knows_the_date, self.boots = Clock(), knows_the_date, self.boots + 1
        self.uptime.now = 0
        self.restart(date_moves_by)

    def restart(self, date_moves_by=0):
        self.date.now += date_moves_by
        date, clock = lambda: self.date() if self.knows_the_date else None, lambda: (str(self.boots), self.uptime())
        self.archive = Archive(self.store, self.table, Evening(self.store, date, clock))

    def wait(self, seconds):
        self.uptime.now += seconds
        self.date.now += seconds

    def play(self):
        start(self.table, ["Ann", "Ben"], lives=1)
        play_round(self.table, (31, 65))
        return self.games()

    def games(self):
        return max((one.games for one in self.archive.tonight().players), default=0)


@pytest.fixture
def pub(store, table):
    return Pub(store, table)


def test_an_evening_lasts_until_six_hours_pass_without_a_move(pub):
    for games in (1, 2, 3):
        assert pub.play() == games
        pub.wait(LONGEST_BREAK - 1)
    assert pub.games() == 3
    pub.wait(1)
    assert (pub.games(), pub.play()) == (0, 1)


@pytest.mark.parametrize(("hours_off", "games"), [(0, 2), (5, 2), (7, 1), (-1000, 2)])
def test_the_date_says_how_long_the_computer_was_off(pub, hours_off, games):
    pub.play()
    pub.switch_on(hours_off * HOUR)
    assert pub.play() == games


def test_a_date_that_is_set_right_during_play_ends_nothing(pub):
    pub.play()
    pub.date.now += 100 * HOUR
    assert pub.games() == 1
    pub.switch_on()
    assert pub.play() == 2


@pytest.mark.parametrize("hours", [100, -100])
def test_a_date_that_jumps_around_a_restart_of_the_table_ends_nothing(pub, hours):
    pub.play()
    pub.restart(hours * HOUR)
    assert pub.games() == 1
    pub.date.now += hours * HOUR
    assert pub.play() == 2


def test_with_no_date_last_weeks_wins_are_not_tonights(pub):
    pub.play()
    pub.switch_on(knows_the_date=False)
    assert pub.play() == 1
    pub.switch_on(knows_the_date=False)
    pub.wait(SETS_THE_DATE)
    assert pub.games() == 0


def test_with_no_date_an_evening_outlasts_a_power_cut_if_its_game_is_played_on(pub):
    pub.play()
    start(pub.table, ["Ann", "Ben"], lives=1)
    pub.switch_on(knows_the_date=False)
    pub.wait(HOUR)
    assert pub.games() == 1
    play_round(pub.table, (31, 65))
    assert (pub.games(), pub.play()) == (2, 3)
    start(pub.table, ["Ann", "Ben"], lives=1)
    pub.switch_on(knows_the_date=False)
    assert pub.play() == 1


def test_an_evening_that_a_release_stored_goes_on(pub):
    pub.play()
    pub.store.keep("tonight", [0, round(pub.date())])
    pub.restart(HOUR)
    assert pub.play() == 2


def test_a_date_that_is_set_right_before_the_first_move_ends_yesterdays_evening(pub):
    pub.play()
    pub.switch_on(knows_the_date=False)
    assert pub.games() == 1
    pub.date.now, pub.knows_the_date = pub.date.now + 20 * HOUR, True
    assert pub.games() == 0


def test_ending_it_by_hand_survives_a_restart_and_the_game_in_play_is_the_next_evenings(pub):
    pub.play()
    start(pub.table, ["Ann", "Ben"], lives=1)
    pub.archive.end_tonight()
    pub.restart()
    assert pub.games() == 0
    play_round(pub.table, (31, 65))
    assert pub.games() == 1
    pub.table.submit(do.Undo())
    assert pub.games() == 0


def test_games_stored_before_evenings_were_are_grouped_by_their_dates(store, table, monkeypatch):
    for hour in (0, 20, 22):
        monkeypatch.setattr("time.time", lambda hour=hour: hour * HOUR)
        start(table, ["Ann", "Ben"], lives=1)
        play_round(table, (31, 65))
    assert Archive(store, table).tonight().players[0].games == 2
