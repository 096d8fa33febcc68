import json
import sys
from types import SimpleNamespace

import pytest

from companion.box.panel import header_chip, mock_pins, real_pins
from companion.game.rules import PRESETS
from companion.referee import commands as do
from tests.support.rig import Rig
from tests.support.tables import as_json, notices, play_round, roll, start


@pytest.fixture
def rig(table, clock):
    rig = Rig(table, clock)
    start(table)
    yield rig
    rig.box.stop()


def test_bid_registers_the_lowest_legal_bid_and_lift_lifts(table, rig):
    for expected in (31, 32):
        roll(table, 31)
        rig.tap("bid")
        assert table.view.bid == expected
    rig.hold(1.5, "lift")
    assert table.view.verdict.loser == "Ben"


@pytest.mark.parametrize("rules", [*({"preset": name} for name in PRESETS), {"bids": "spoken"}], ids=str)
def test_an_ordinary_turn_costs_at_most_one_action(table, rig, rules):
    start(table, **rules)
    costs = []
    for value in (54, 62):
        roller, rig.presses = table.view.turn, 0
        roll(table, value)
        while table.view.turn == roller and {"bid", "stand"} & set(table.view.actions) and rig.presses < 3:
            rig.tap("bid")
        costs.append(rig.presses)
    assert max(costs) == (0 if "bids" in rules else 1)
    assert table.view.turn == ("Ben" if "bids" in rules else "Cat")


def test_the_dial_and_holding_bid_change_the_value_without_bidding(table, rig):
    rig.turn(1)
    assert as_json(table.view.dial) == {"do": "roll", "value": None}
    roll(table, 31)
    rig.turn(3)
    rig.turn(-1)
    assert (as_json(table.view.dial), table.view.bid) == ({"do": "bid", "value": 41}, None)
    rig.hold(1.6, "bid")
    assert (table.view.dial.value, table.view.bid) == (43, None)
    rig.tap("bid")
    assert (table.view.dial, table.view.bid) == (None, 43)


def test_the_dial_reaches_passing_conceding_and_next(table, rig):
    start(table, preset="maexchen")
    roll(table, 31), roll(table, 42)
    rig.turn(-1)
    rig.tap("bid")
    table.submit(do.Bid(66))
    rig.turn(1)
    rig.tap("bid")
    assert (table.view.bid, table.view.claim.player) == (21, "Cat")
    rig.turn(1)
    rig.tap("bid")
    assert table.view.verdict.why == "conceded"


def test_a_spoken_bid_and_unread_dice_are_dialled_in_and_never_assumed(table, rig):
    start(table, bids="spoken")
    roll(table, None)
    rig.tap("lift")
    rig.tap("bid")
    assert table.view.asking == "bid"
    for steps in (3, -1):
        rig.turn(steps)
        rig.tap("bid")
    assert (table.view.verdict.bid, table.view.verdict.roll) == (41, 21)


@pytest.mark.parametrize("camera", [None, "missing"])
def test_a_double_press_neither_bids_for_two_nor_takes_two_lives(table, rig, camera):
    roll(table, 31)
    table.set_camera(camera)
    rig.wait(2)
    rig.tap("bid"), rig.tap("bid")
    assert (table.view.bid, table.view.turn) == (31, "Ben")
    rig.tap("lift"), rig.tap("lift")
    if camera:
        table.submit(do.Enter(dice=(3, 1)))
    assert [player.lives for player in table.view.players] == [6, 5, 6]


def test_a_bouncing_contact_is_one_press(table, rig):
    table.set_camera("missing")
    rig.wait(2)
    for _ in range(4):
        rig.hold(0.002, "bid", then=0.002)
    rig.hold(1.3, "bid")
    assert (table.view.bid, table.view.dial.value) == (None, 32)


def test_a_lost_release_is_noticed(table, rig):
    roll(table, 31)
    rig.down("bid")
    rig.wait(0.1)
    rig.pin("bid")._state = True  # the level changes, and no edge is reported
    rig.wait(0.2)
    assert table.view.bid == 31


def test_a_stuck_button_does_nothing_is_reported_and_leaves_the_other_working(table, rig):
    roll(table, 31)
    rig.down("lift")
    rig.wait(21)
    assert as_json(table.view.notices) == [{"kind": "button-stuck", "buttons": ["lift"]}]
    rig.tap("bid")
    rig.up("lift")
    rig.wait(1)
    assert (table.view.bid, notices(table)) == (31, [])


def test_both_buttons_pair_and_neither_then_acts(table, rig):
    roll(table, 31)
    seq = table.view.seq
    rig.hold(0.3, "bid", "lift")
    assert rig.chords == []
    rig.hold(2.5, "bid", "lift")
    assert (rig.chords, table.view.seq, table.view.dial) == (["pair"], seq, None)


@pytest.mark.parametrize(
    ("seconds", "pause", "shuts_down"), [(11, 1, True), (9, 1, False), (11, 4, False), (60, 1, False)]
)
def test_shutting_down_is_a_long_hold_of_both_and_then_both_again(rig, seconds, pause, shuts_down):
    rig.hold(seconds, "bid", "lift", then=pause)
    assert "shut-down" not in rig.chords
    rig.hold(0.2, "bid", "lift")
    assert rig.chords.count("shut-down") == shuts_down


def test_tapping_a_dead_bid_beside_an_elbow_on_lift_undoes_nothing(table, rig):
    seq = play_round(table, (31, 65)).seq
    rig.down("lift")
    rig.wait(4)
    for _ in range(6):
        rig.tap("bid")
    assert table.view.seq == seq


@pytest.mark.parametrize(("taps", "undone"), [(2, False), (3, True)])
def test_undo_is_three_taps_of_bid_with_lift_held(table, rig, taps, undone):
    play_round(table, (31, 65))
    rig.down("lift")
    rig.wait(0.2)
    for _ in range(taps):
        rig.tap("bid")
    rig.up("lift")
    rig.wait(0.2)
    assert (table.view.verdict is None) == undone


@pytest.mark.parametrize("over", [True, False])
def test_a_rematch_is_three_taps_of_lift_with_bid_held_after_the_game(table, rig, over):
    game = table.submit(do.End() if over else do.Roll()).game
    rig.down("bid")
    rig.wait(0.2)
    for _ in range(3):
        rig.tap("lift")
    assert (table.view.game != game) == over


def test_the_lights(table, rig):
    assert (rig.pin("ring").state, rig.light()) == (1, (0, False))
    roll(table, None)
    assert rig.light()[0] in (4, 5)
    roll(table, 54)
    rig.wait(0.1)
    assert rig.light() == (0, True)


def test_an_exception_while_acting_silences_no_button(table, rig, monkeypatch):
    roll(table, 31)
    with monkeypatch.context() as patch:
        patch.setattr(table, "submit", lambda *_: 1 / 0)
        rig.tap("bid")
    rig.tap("bid")
    assert table.view.bid == 31


def test_a_laptop_is_not_told_that_it_has_no_buttons(table, clock, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.box.system.is_raspberry_pi", lambda: False)
    rig = Rig(table, clock, lambda: real_pins(None, tmp_path))
    assert (notices(table), rig.box.fault) == ([], "this computer has no GPIO")


def test_without_gpio_the_page_says_so_and_the_buttons_come_by_themselves(table, clock, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.box.system.is_raspberry_pi", lambda: True)
    attempts = iter([lambda: real_pins(None, tmp_path), mock_pins])
    rig = Rig(table, clock, lambda: next(attempts)())
    assert (notices(table), rig.box.fault) == (["no-buttons"], "this computer has no GPIO")
    rig.wait(6)
    assert notices(table) == []
    rig.box.stop()


def test_the_headers_chip_is_found_by_its_label(tmp_path, monkeypatch):
    labels, closed = {11: "gpio-brcmstb", 12: None, 15: "pinctrl-rp1"}, []

    def open_chip(number):
        if labels[number] is None:
            raise PermissionError("can not open gpiochip")
        return number

    lgpio = SimpleNamespace(
        error=PermissionError,
        gpiochip_open=open_chip,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
        gpiochip_close=closed.append,
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    assert (header_chip(tmp_path), closed) == (15, [11, 15])
    (tmp_path / "gpiochip15").unlink()
    with pytest.raises(OSError, match="gpiochip12: can not open"):
        header_chip(tmp_path)


def press_keys(rig, *keys, seconds=0.1):
    for down in (True, False):
        for key in keys:
            rig.box.key(json.dumps({"key": key, "down": down}).encode())
        rig.wait(seconds if down else 0.1)


def test_keys_play_and_undo_like_the_buttons_but_never_pair_or_shut_down(table, rig):
    start(table)
    roll(table, 43)
    press_keys(rig, "right")
    press_keys(rig, "bid")
    assert table.view.bid == 32
    rig.box.key(b'{"key": "lift"}')
    rig.wait(0.5)
    for _ in range(3):
        press_keys(rig, "bid")
    rig.box.key(b'{"key": "lift", "down": false}')
    rig.wait(0.1)
    assert table.view.bid is None
    for seconds in (3, 11, 0.2):
        press_keys(rig, "bid", "lift", seconds=seconds)
    assert rig.chords == []


@pytest.mark.parametrize(("button", "loser"), [("bid", "Ben"), ("lift", "Ann")])
def test_bid_answers_for_the_bidder_and_lift_for_the_lifter(table, rig, button, loser):
    start(table, bids="spoken", lifts="seen")
    roll(table, 52)
    table.remark(do.Shown())
    rig.tap(button)
    assert (table.view.verdict, table.view.refusal.kind) == (None, "double-tap")
    rig.wait(1)
    rig.tap(button)
    assert table.view.verdict.loser == loser
