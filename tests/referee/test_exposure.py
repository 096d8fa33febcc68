"""A roll that could have been seen never comes back into play."""

import pytest

from companion.referee import commands as do
from tests.support.tables import play_round, roll, start

TWO = ("Ann", "Ben")


def submit(table, *commands):
    for command in commands:
        table.submit(command)
    return table.view


def holds_no_roll(view):
    return (view.claim, view.rolls, view.over) == (None, 0, False)


@pytest.mark.parametrize("shown_by", ["recap", "picture", None])
def test_bid_void_end_and_undo_twice(table, shown_by):
    start(table, recap=shown_by == "recap")
    roll(table, 43)
    submit(table, do.Bid(52), do.Void(), do.End())
    if shown_by == "picture":
        table.note_live_picture()
    assert holds_no_roll(submit(table, do.Undo(), do.Undo())) == bool(shown_by)


def test_the_next_rounds_roll_after_an_overruling_that_ended_the_game(table):
    start(table, TWO, lives=2)
    table.submit(do.Lives("Ben", 1))
    play_round(table, (43, 52))
    roll(table, 61)
    assert table.submit(do.Enter(dice=(6, 5))).over
    table.note_live_picture()
    assert holds_no_roll(table.submit(do.Undo()))


def test_only_the_roll_that_the_last_lift_showed_comes_back(table):
    start(table, TWO, lives=1, recap=True)
    play_round(table, (43, 43), (52, 61))
    assert table.submit(do.Undo()).bid == 61
    assert table.submit(do.Undo()).cup == "ready"
    assert holds_no_roll(table.submit(do.Undo()))


def test_a_roll_that_the_pis_winning_lift_showed_comes_back_too(table):
    start(table, ("Ann", do.Entrant("Pi", 1)), lives=1, recap=True)
    roll(table, 43)
    assert table.submit_for_pi(do.Lift(), table.submit(do.Bid(66)).seq).over
    undone = table.submit(do.Undo())
    assert (undone.cup, undone.voided) == ("ready", 0)


def test_no_photo_shows_a_roll_that_nobody_lifted(table):
    start(table)
    for value in (43, 52, 61):
        roll(table, value, f"photo of {value}".encode())
    submit(table, do.Next(), do.Enter(bid=21), do.Lift(), do.Enter(dice=(2, 1)))
    assert table.view.verdict.roll == 21
    assert table.photo() == b"photo of 43"  # Ann's own, which her 21 was about
