import random
from collections import Counter

import pytest

from companion.archive.dice import DOUBTFUL, FEWEST_TO_TRUST, LOADED, judge
from companion.archive.games import Archive
from companion.referee import commands as do
from tests.support.tables import play_round, roll, start


def counted(store, table):
    """The faces, in rising order."""
    faces = Archive(store, table).statistics().dice.faces
    return "".join(str(face) * count for face, count in enumerate(faces, 1))


def test_only_each_turns_first_roll_counts_and_only_once_the_game_is_over(store, table):
    start(table, preset="meyer", recap=True)
    roll(table, 21)
    play_round(table, (66, 41))
    roll(table, None)  # unreadable, so the roll after it is not a first one
    play_round(table, (55, 41), (43, 42))
    assert counted(store, table) == ""
    table.submit(do.End())
    assert counted(store, table) == "1234"


def test_a_game_without_the_recap_counts_nothing_not_even_its_lifted_rolls(store, table):
    start(table, ["Ann", "Ben"], lives=1)
    play_round(table, (31, 65))
    assert counted(store, table) == ""


def test_open_rolls_count_without_the_recap_but_not_a_reroll(store, table):
    start(table, ["Ann", "Ben"], preset="open-mexico", lives=1, rolls=2)
    for value in (31, 66, 42, 55):
        roll(table, value)
    assert counted(store, table) == "1234"


def test_with_spoken_bids_each_roll_is_a_turn(store, table):
    start(table, ["Ann", "Ben"], lives=1, bids="spoken", recap=True)
    roll(table, 31), roll(table, 42)
    table.submit(do.Lift()), table.submit(do.Enter(bid=65))
    assert counted(store, table) == "1234"


def test_the_tables_corrections_count(store, table):
    start(table, ["Ann", "Ben"], lives=1, recap=True)
    roll(table, 66), table.submit(do.Undo())
    roll(table, 31), roll(table, 55), table.submit(do.Next())
    for command in (do.Bid(65), do.Lift(), do.Enter(dice=(4, 2))):
        table.submit(command)
    assert counted(store, table) == "1234"


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ((0, 0, 0, 0, 0, 0), "too-few"),
        ((0, 0, 0, 0, 0, 20), "too-few"),
        ((33, 33, 33, 33, 33, 33), "too-few"),
        ((0, 0, 0, 0, 0, 60), "loaded"),
        ((40, 40, 40, 40, 40, 40), "fair"),
        ((23, 40, 40, 40, 40, 57), "fair"),  # chi-square 14.45
        ((22, 40, 40, 40, 40, 58), "doubtful"),  # 16.2
        ((18, 40, 40, 40, 40, 62), "doubtful"),  # 24.2
        ((17, 40, 40, 40, 40, 63), "loaded"),  # 26.45
    ],
)
def test_the_verdict(faces, verdict):
    assert judge(faces).verdict == verdict


def test_the_thresholds_are_those_of_the_chi_square_distribution():
    chi2 = pytest.importorskip("scipy.stats").chi2
    assert chi2.sf([DOUBTFUL, LOADED], 5) == pytest.approx([0.01, 0.0001], rel=0.001)


def test_fair_dice_are_seldom_doubted_and_a_doubled_six_is_seldom_called_fair():
    def called_fair(weights):
        throws = (Counter(rng.choices(range(6), weights, k=2 * FEWEST_TO_TRUST)) for _ in range(1000))
        return sum(judge(tuple(one[face] for face in range(6))).verdict == "fair" for one in throws)

    rng = random.Random(1)
    assert called_fair([1] * 6) > 980
    assert called_fair([2, 2, 2, 2, 2, 5]) < 20


def test_a_cup_that_is_jostled_after_a_verdict_does_not_count_its_dice_twice(store, table):
    start(table, ["Ann", "Ben"], lives=2, recap=True)
    play_round(table, (31, 65))
    roll(table, 31)
    play_round(table, (42, 65))
    assert counted(store, table) == "1234"
