import random
import threading

import pytest

from companion.game.rules import MIA, PRESETS, RANKING
from companion.game.switches import CHOICES, parse_rules
from companion.player import PiPlayer, seat
from companion.player.seat import ANSWERING, CAMERA_START, THINKING
from companion.referee import commands as do
from companion.refusals import Refused
from tests.player.conftest import PI, SECRET

EVERY_ROLL = [divmod(roll, 10) for roll in RANKING]


def test_it_believes_waits_for_the_shake_and_bids(evening):
    evening.begin()
    evening.bid((3, 1), 31)
    assert evening.wait() == do.Believe()
    assert evening.wait(100) is None
    evening.shake((6, 6))
    assert evening.wait() == do.Bid(66)


@pytest.mark.parametrize("dice", [*EVERY_ROLL, None])
def test_it_thinks_as_long_whatever_it_rolled(evening, dice):
    evening.begin((PI, "Ann"))
    evening.shake(dice)
    assert evening.pi.step() == THINKING
    assert evening.wait(THINKING * 0.75) is None
    assert isinstance(evening.wait(THINKING * 0.25), do.Bid)


def test_fiddling_with_the_table_does_not_hold_it_up(evening):
    evening.begin((PI, "Ann"))
    evening.shake((6, 6))
    evening.wait(THINKING / 2)
    evening.table.submit(do.Penalise("Ann"))
    assert evening.wait(THINKING / 2) == do.Bid(66)


def test_an_eager_shake_cannot_take_its_lift(evening):
    evening.begin((PI, "Ann"))
    evening.shake((6, 5))
    evening.wait()
    evening.bid((3, 1), 11)
    evening.pi.hurry()
    evening.shake((6, 6))
    assert evening.view.verdict.lifter == "Pi"


def test_hurry_leaves_a_bid_to_its_thinking_time(evening):
    evening.begin((PI, "Ann"))
    evening.shake((6, 6))
    evening.pi.hurry()
    assert evening.view.bid is None


def test_hurry_follows_a_pass_to_its_other_seat(evening, monkeypatch):
    monkeypatch.setattr(seat, "decide", lambda _, view, dice: do.Lift() if view.claim.passed else do.Pass())
    evening.begin(("Ann", PI, do.Entrant("Pi 2", 3)), {"pass": "same-bid"})
    evening.bid((3, 1), 66)
    evening.pi.hurry()
    assert evening.view.verdict.lifter == "Pi 2"


def test_with_the_camera_off_it_answers_and_then_bids_blind(evening):
    evening.begin(camera="none")
    evening.table.submit(do.Bid(31))
    assert [evening.wait(), evening.wait()] == [do.Believe(), do.Bid(54, unseen=True)]


def test_with_the_camera_off_it_leaves_a_person_their_lift(evening):
    evening.begin(("Ann", "Ben", PI), "mexicali", camera="none")
    evening.table.submit(do.Bid(41))
    evening.table.submit(do.Bid(52))
    assert (evening.view.lifter, evening.view.turn) == ("Ann", "Pi")
    assert evening.wait(100) is None
    evening.table.submit(do.Roll())
    assert isinstance(evening.wait(), do.Bid)


def test_it_gives_a_starting_camera_time_but_not_for_ever(evening):
    evening.begin((PI, "Ann"), camera="starting")
    assert evening.wait() is None
    assert evening.wait(CAMERA_START) == do.Bid(54, unseen=True)


def test_the_rolls_of_its_try_are_left_to_people(evening, monkeypatch):
    monkeypatch.setattr(seat, "decide", lambda *_: do.Try())
    evening.begin(("Ann", "Ben", PI), {"pass": "on-21"})
    evening.bid((3, 1), MIA)
    evening.table.submit(do.Pass())
    assert [evening.wait(), evening.wait(100)] == [do.Try(), None]
    evening.shake((2, 1))
    assert evening.view.verdict.why == "try-made"


@pytest.mark.parametrize("broken", [lambda _, view, dice: {}[dice], lambda *_: do.Bid(45)])
def test_a_fault_falls_back_to_a_legal_move_and_logs_no_roll(evening, monkeypatch, caplog, broken):
    monkeypatch.setattr(seat, "decide", broken)
    evening.begin()
    evening.bid((3, 1), 52)
    assert evening.wait() == do.Believe()
    evening.shake((6, 5))
    assert evening.wait() == do.Bid(53)
    evening.table.submit(do.Roll())
    evening.table.submit(do.Bid(MIA))
    assert evening.wait() == do.Lift()
    assert len(set(caplog.messages)) == 1


def test_it_tries_again_when_the_table_fails(evening, monkeypatch):
    evening.begin((PI, "Ann"))
    evening.shake((6, 6))
    with monkeypatch.context() as patch:
        patch.setattr(evening.store, "append", lambda *_: 1 / 0)
        assert evening.wait() is None
    assert evening.wait() == do.Bid(66)


def test_a_move_that_came_too_late_is_thought_over_not_replaced(evening, monkeypatch, caplog):
    evening.begin((PI, "Ann"))
    evening.shake((6, 6))
    with monkeypatch.context() as patch:
        patch.setattr(seat, "decide", lambda *_: evening.table.submit(do.Penalise("Ann")) and do.Bid(66))
        assert evening.wait() == do.Penalise(1)
    assert evening.wait() == do.Bid(66)
    assert not caplog.messages


def test_its_thread_wakes_for_the_table_and_ends_on_stop(evening, monkeypatch):
    monkeypatch.setattr(seat, "THINKING", 0)
    has_bid, others = threading.Event(), set(threading.enumerate())
    evening.table.listen(lambda view: view.bid and has_bid.set())
    player = PiPlayer(evening.table, SECRET)
    player.start()
    [thread] = set(threading.enumerate()) - others
    evening.begin((PI, "Ann"))
    evening.shake((6, 6))
    assert has_bid.wait(30)
    player.stop()
    thread.join(30)
    assert not thread.is_alive()
    evening.bid((3, 1), MIA)
    player.hurry()
    assert evening.view.verdict is None


def random_rules(rng):
    while True:
        switches = {key: rng.choice(values) for key, values in CHOICES.items() if rng.random() < 0.6}
        switches |= {"open": False, "bids": "pressed", "lives": rng.choice([1, 2, 3, "MIA", None])}
        if rng.random() < 0.4:
            switches["ranking"] = [*rng.sample(RANKING[:-1], 20), MIA]
        if rng.random() < 0.4:
            effects = ("reverse", "social", "make-rule", "stays", "free-roll")
            switches["specials"] = {roll: rng.choice(effects) for roll in rng.sample(RANKING, rng.choice([1, 3, 9]))}
        try:
            parse_rules(switches)
        except Refused:
            continue
        return switches


def act_as_people(evening, rng):
    """Any legal move of a person, the shake for the Pi included."""
    view, dice = evening.view, (rng.randint(1, 6), rng.randint(1, 6))
    moves = {
        "bid": do.Bid(rng.choice(view.bids[: rng.choice([2, 21])] or [0])),
        "pass": do.Pass(rng.choice(view.passes or [None])),
        **{move.do: move for move in (do.Roll(), do.Lift(), do.Concede(), do.Try(), do.Next())},
    }
    legal = [name for name in moves if name in view.actions and name not in view.pi_moves]
    if view.asking:
        evening.table.submit(do.Enter(dice) if view.asking == "dice" else do.Enter(bid=rng.choice(view.enterable)))
    elif (name := rng.choice(legal)) == "roll" and not view.camera:
        evening.shake(dice if rng.random() < 0.9 else None)
    else:
        evening.table.submit(moves[name])


@pytest.mark.parametrize("seed", range(60))
def test_it_never_hangs_or_falls_back_under_any_rules(evening, caplog, seed):
    rng = random.Random(seed)
    presets = [name for name, rules in PRESETS.items() if not rules.open]
    levels = [rng.randint(1, 3), *(rng.choice([None, None, 1, 2, 3]) for _ in range(rng.choice([1, 1, 2, 3, 19])))]
    players = tuple(do.Entrant(f"P{index}", level) for index, level in enumerate(levels))
    evening.begin(players, presets[seed % 4] if seed < 12 else random_rules(rng), rng.choice([None, None, "none"]))
    moved = 0
    for _ in range(80):
        view = evening.view
        person_may_lift = "lift" in view.actions and "lift" not in view.pi_moves
        if view.over:
            evening.table.submit(do.Rematch())
        elif view.pi_moves and not person_may_lift:
            assert evening.wait(ANSWERING if view.question else THINKING).do in view.pi_moves
            moved += 1
        else:
            act_as_people(evening, rng)
    assert moved
    assert not caplog.messages
