"""The live picture between two rounds."""

import pytest

from companion.referee import commands as do
from companion.refusals import Refused
from companion.table import AIMING, Table
from tests.support.tables import notices, play_round, roll, start


@pytest.fixture
def table(store, clock):
    table = Table(store, clock=clock)
    start(table)
    return table


def refusal(act):
    with pytest.raises(Refused) as raised:
        act()
    return raised.value.kind


def test_it_begins_only_between_rounds_and_only_when_asked_for(table):
    assert refusal(table.note_live_picture) == "game-on"
    roll(table, 31)
    assert (table.view.may_aim, refusal(table.begin_aiming)) == (False, "round-on")


def test_dice_that_land_in_the_live_picture_are_no_roll(table):
    verdict = play_round(table, (31, 65)).verdict
    table.begin_aiming()
    roll(table, 66)
    table.note_live_picture()
    assert (table.view.cup, notices(table), table.view.verdict) == ("waiting", ["aiming"], verdict)
    table.end_aiming()
    table.sight((6, 6), None, shaken=False)
    assert (table.view.cup, notices(table), refusal(table.note_live_picture)) == ("waiting", [], "game-on")
    roll(table, 54)
    assert table.view.cup == "ready"


def test_it_ends_with_any_command_or_a_page_that_is_closed(table, clock):
    table.begin_aiming()
    table.submit(do.Penalise("Ann"))
    assert refusal(table.note_live_picture) == "game-on"
    table.begin_aiming()
    clock.now += AIMING
    roll(table, 54)
    assert (table.view.cup, notices(table)) == ("ready", [])


@pytest.mark.parametrize("ending", [do.Concede(), do.Void()])
def test_undo_brings_back_no_roll_that_it_may_have_shown(table, ending):
    start(table, concede=True)
    roll(table, 31)
    table.submit(do.Bid(21))
    table.submit(ending)
    table.begin_aiming()
    shown = table.submit(do.Undo())
    assert (shown.bid, "round-voided" in notices(table)) == (None, True)
