import threading

import pytest

from companion.box.sightings import Sightings
from companion.referee import commands as do
from companion.refusals import Refused
from tests.support.tables import notices, play_round, roll, start
from vision.messages import Changed, Health, Opened, Rolled


def refusal(table, command, at=None):
    before = table.view
    with pytest.raises(Refused) as refused:
        table.submit(command, at)
    assert table.view == before
    return refused.value.kind


def test_a_move_is_stored_before_it_is_shown(table, store):
    stored_when_shown = []
    start(table)
    table.listen(lambda view: stored_when_shown.append(store.saving and store.row(view.seq) is not None))
    play_round(table, (54, 61))
    assert stored_when_shown == [True] * 4


def test_of_many_tablets_sending_the_same_bid_one_is_taken(table):
    at, outcomes = start(table, equal_bids=True).seq, []
    table.set_camera("missing")

    def send():
        try:
            outcomes.append(table.submit(do.Bid(54), at).turn)
        except Refused as refused:
            outcomes.append(refused.kind)

    threads = [threading.Thread(target=send) for _ in range(8)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert sorted(outcomes) == ["Ben"] + ["stale"] * 7


@pytest.mark.parametrize("command", [do.Roll((6, 6)), do.Roll(None, "one-die"), do.See((6, 6)), do.Opened()])
def test_only_the_camera_says_what_lies_under_the_cup(table, command):
    start(table)
    roll(table, 31)
    assert refusal(table, command) == "camera-only"


def test_nobody_but_the_table_says_that_the_camera_is_off(table):
    start(table)
    assert refusal(table, do.Bid(54, unseen=True)) == "roll-first"
    table.set_camera("stalled")
    assert table.submit(do.Bid(54)).bid == 54


def test_nobody_moves_for_the_pi_and_it_sees_no_roll_but_its_own(table):
    start(table, ["Ann", do.Entrant("Pi", 1)])
    roll(table, 54)
    assert table.pi_peek()[1] is None
    table.submit(do.Bid(54))
    assert (table.pi_peek()[1], refusal(table, do.Lift())) == (None, "pi-move")
    roll(table, 62)
    assert (table.pi_peek()[1], refusal(table, do.Bid(62))) == ((6, 2), "pi-move")


def test_a_gap_in_the_view_discards_the_reading_but_not_a_sealed_one(table):
    start(table)
    camera = Sightings(table)
    for sighting in (Rolled((5, 4)), Health("stalled"), Health(None)):
        camera(sighting)
    assert (table.view.cup, table.view.cup_reason) == ("unreadable", "gap")
    camera(Rolled((6, 5)))
    table.submit(do.Bid(65))
    for sighting in (Health("missing"), Health(None), Changed((3, 1))):
        camera(sighting)
    assert table.submit(do.Lift()).verdict.roll == 65


@pytest.mark.parametrize(
    ("since_the_bid", "judged", "said"),
    [
        ([], 31, []),
        ([Health("missing"), Health(None)], None, ["enter-dice"]),
        ([Changed((6, 1))], 61, ["die-turned"]),
        ([Rolled((6, 1))], None, ["enter-dice"]),
    ],
)
def test_undoing_a_bid_unseals_the_dice_as_they_are_now(table, since_the_bid, judged, said):
    start(table)
    camera = Sightings(table)
    camera(Rolled((3, 1)))
    table.submit(do.Bid(21))
    for sighting in since_the_bid:
        camera(sighting)
    for command in (do.Undo(), do.Bid(61), do.Lift()):
        verdict = table.submit(command).verdict
    assert (verdict and verdict.roll, notices(table)) == (judged, said)


@pytest.mark.parametrize(("pictured", "bid"), [(False, 54), (True, None)])
def test_a_round_whose_dice_the_live_picture_showed_does_not_come_back(table, pictured, bid):
    start(table, ["Ann", "Ben"])
    roll(table, 41)
    table.submit(do.Bid(54))
    table.submit(do.Leave("Ben"))
    if pictured:
        table.note_live_picture()
    assert table.submit(do.Undo()).bid == bid


def test_a_shake_for_a_pi_that_lifts_instead_is_nobodys_roll(table):
    start(table, ["Ann", do.Entrant("Pi", 3)])
    roll(table, 31)
    seq = table.submit(do.Bid(66)).seq
    Sightings(table, before_roll=lambda: table.submit_for_pi(do.Lift(), seq))(Rolled((6, 5)))
    assert (table.view.verdict.loser, table.view.cup) == ("Ann", "waiting")


def test_the_end_of_the_rollers_own_peek_is_no_opened_cup(table, clock):
    start(table)
    camera = Sightings(table, clock=clock)
    camera(Rolled((5, 4)))
    table.submit(do.Bid(54))
    clock.now += 1
    camera(Opened(seconds=2))
    assert notices(table) == []
    clock.now += 5
    camera(Opened(seconds=2))
    assert notices(table) == ["cup-opened"]


def test_the_only_photo_on_show_is_the_one_sealed_with_the_lifted_bid(table):
    start(table)
    assert play_round(table, (31, 31), (54, 54)).verdict.photo
    roll(table, 66, b"the next roll")
    assert table.photo() == b"photo of 54"
    table.submit(do.Bid(66))
    assert table.photo() is None


def test_a_listener_that_fails_stops_nothing(table):
    seen = []
    table.listen(lambda view: view.seq and 1 / 0)
    table.listen(seen.append)
    assert start(table) == seen[-1]
