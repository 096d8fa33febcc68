"""From a page's post to the view, with only the process that listens faked."""

import pytest

from companion.box.microphone import MOST_AHEAD, Microphone
from companion.box.sender import SILENT
from companion.box.sightings import Sightings
from companion.errors import MiaError
from companion.referee import commands as do
from tests.support.tables import roll, start
from vision.messages import Opened, Uncovered

QUARTER = bytes(8000)  # of a second


class Ear(Microphone):
    def __init__(self, table, clock):
        super().__init__(table, clock)
        self.listener, self.tags = self, []
        self.on_fault(None)

    def feed(self, sound, tag, language):
        self.tags.append(tag)

    def tag(self, device="tablet", trial=False):
        self.reply = self.post(QUARTER, device, "en", trial=trial)
        return self.tags[-1]

    def refusal(self, *arguments, trial=False):
        with pytest.raises(MiaError) as refused:
            self.post(*arguments, trial=trial)
        return refused.value.kind


@pytest.fixture
def ear(table, clock):
    start(table, bids="heard")
    return Ear(table, clock)


def test_it_listens_only_while_a_bid_is_due(table, ear):
    camera = Sightings(table)
    due = [ear.tag()]
    for step in (lambda: roll(table, 43), lambda: camera(Uncovered()), lambda: camera(Opened(1))):
        step()
        due.append(ear.tag())
    table.submit(do.Lift())
    assert [bool(tag) for tag in (*due, ear.tag())] == [False, True, False, True, False]


def test_a_late_bid_goes_to_its_own_roll_and_never_to_another_game(table, ear):
    roll(table, 43)
    tag = ear.tag()
    roll(table, 41)
    ear.on_heard(tag, 52)
    assert [turn.bid for turn in table.view.turns] == [52, None]
    start(table, bids="heard")
    roll(table, 43)
    ear.on_heard(tag, 52)
    assert table.view.bid is None


def test_a_tap_is_not_stale_for_what_was_heard_meanwhile(table, ear):
    roll(table, 43)
    seq = table.view.seq
    ear.on_heard(ear.tag(), 53)
    assert table.submit(do.Bid(52), at=seq).bid == 52


def test_one_device_listens_at_a_time_and_every_page_knows(table, ear, clock):
    assert table.view.microphone == "off"
    ear.tag()
    assert (table.view.microphone, ear.refusal(QUARTER, "phone", "en")) == ("on", "other-microphone")
    ear.on_fault("no-model")
    assert table.view.microphone == "no-model"
    clock.now += SILENT + 1
    ear.look_after()
    assert (table.view.microphone, ear.tag("phone")) == ("off", 0)


@pytest.mark.parametrize(("sound", "language"), [(b"", "en"), (b"odd", "en"), (bytes(16_002), "en"), (QUARTER, "xx")])
def test_broken_sound_is_refused(ear, sound, language):
    assert (ear.refusal(sound, "tablet", language), ear.tags) == ("malformed", [])


def test_sound_that_comes_too_fast_is_refused(ear, clock):
    for _ in range(int(MOST_AHEAD * 4) + 1):
        ear.tag()
    assert ear.refusal(QUARTER, "tablet", "en") == "too-fast"
    clock.now += 1
    assert ear.tag() == 0


def test_set_up_is_told_what_was_heard_but_only_between_games(table, ear):
    assert ear.refusal(QUARTER, "tablet", "en", trial=True) == "game-on"
    table.submit(do.End())
    for value in (31, 53, None, 21):
        ear.on_heard(ear.tag(trial=True), value)
    ear.tag(trial=True)
    assert ear.reply == {"heard": [53, None, 21]}


def test_people_cannot_say_what_was_heard(table, ear):
    roll(table, 43)
    with pytest.raises(MiaError, match="microphone"):
        table.submit(do.Heard(52))
