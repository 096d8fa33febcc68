"""A table's slips, made on mock pins and through the camera's sightings. Ann, Ben and Cat sit in that order."""

import pytest

from companion.archive import record
from companion.archive.replay import replay
from companion.box.sightings import Sightings
from companion.player.seat import ANSWERING, THINKING, PiPlayer
from companion.referee import commands as do
from companion.referee.live import Facts, complete
from companion.referee.view import view
from companion.refusals import Refused
from companion.table import Table
from tests.game.script import Game
from tests.support.rig import Rig
from tests.support.sloppy import FAILURES, TABLES, SloppyTable
from tests.support.tables import notices, start
from vision.messages import Away, Back, Health, Opened, Rolled, Shown, Uncovered


class Hands:
    def __init__(self, table, clock):
        self.table, self.rig, self.camera = table, Rig(table, clock), Sightings(table, clock=clock)

    def shake(self):
        self.camera(Away())
        self.rig.wait(1.5)

    def land(self, value):
        self.camera(Rolled(value and divmod(value, 10), None if value else "cocked"))
        self.rig.wait(0.1)

    def roll(self, *values):
        for value in values:
            self.shake()
            self.land(value)

    def turn(self, roll, bid):
        self.roll(roll)
        self.table.submit(do.Bid(bid))
        self.rig.wait(1.5)

    @property
    def verdict(self):
        verdict = self.table.view.verdict
        return verdict and (verdict.bidder, verdict.bid, verdict.roll, verdict.loser)

    @property
    def asked(self):
        question = self.table.view.question
        return question and (question.kind, *(answer.player for answer in question.answers[:2]))


@pytest.fixture
def hands(table, clock):
    hands = Hands(table, clock)
    start(table)
    yield hands
    hands.rig.box.stop()


@pytest.mark.parametrize("noticed_after", range(3), ids=["the bid", "the lift", "the verdict"])
def test_with_no_camera_a_bid_can_be_moved_on_by_a_seat(hands, table, noticed_after):
    table.set_camera("none")
    table.submit(do.Bid(43))
    moves = [do.Bid(64), do.Lift(), do.Enter(dice=(5, 2))]  # Ben's bid was never tapped, so this one is Cat's
    moves.insert(noticed_after + 1, do.Next())
    for move in moves:
        assert table.submit(move).question is None
    assert (*hands.verdict, table.view.verdict.lifter) == ("Cat", 64, 52, "Cat", "Ann")
    assert [player.lives for player in table.view.players] == [6, 6, 5]


def test_with_no_camera_a_forgotten_shaken_is_mended_after_the_verdict(hands, table):
    start(table, bids="spoken")
    table.set_camera("none")
    for move in (do.Roll(), do.Lift(), do.Enter(bid=64), do.Enter(dice=(5, 2)), do.Next()):
        table.submit(move)
    assert (*hands.verdict, table.view.verdict.lifter) == ("Ben", 64, 52, "Ben", "Cat")


@pytest.mark.parametrize(
    ("meanwhile", "winner"), [([], "Ben"), ([Back()], "Ann"), ([Health("stalled"), Health(None)], "Ann")]
)
def test_a_stand_that_ends_the_game_before_the_cup_is_down_waits_for_that_landing(hands, table, meanwhile, winner):
    start(table, ["Ann", "Ben"], preset="open-mexico", lives=1)
    hands.roll(41, 42, 54, 43)
    hands.shake()
    table.submit(do.Stand())
    for sighting in meanwhile:
        hands.camera(sighting)
    hands.land(65)
    assert table.view.winner == winner


def test_with_no_camera_a_lift_of_untapped_bids_moves_on_by_two_seats(hands, table):
    table.set_camera("none")
    for move in (do.Lift(unbid=True), do.Enter(bid=64), do.Enter(dice=(5, 2)), do.Next(), do.Next()):
        table.submit(move)
    assert (*hands.verdict, table.view.verdict.lifter) == ("Cat", 64, 52, "Cat", "Ann")


def test_with_no_camera_a_bid_that_was_moved_can_be_moved_back(table):
    start(table, ["Ann", "Ben"])
    table.set_camera("none")
    table.submit(do.Bid(43))
    assert [table.submit(do.Next()).claim.player for _ in range(2)] == ["Ben", "Ann"]


def test_undo_names_the_player_whose_roll_passed_a_spoken_bid_on(hands, table):
    start(table, bids="spoken")
    hands.roll(43, 52)
    assert table.view.undo.player == "Ben"
    assert [(notice.kind, notice.player) for notice in table.submit(do.Undo()).notices] == [("roll-undone", "Ben")]


def test_with_no_camera_no_bid_moves_to_or_from_the_pi(table):
    start(table, ["Ann", do.Entrant("Pi", 1)])
    table.set_camera("none")
    assert table.submit(do.Bid(43)).mends == ()


@pytest.mark.parametrize("answered_after", range(3), ids=["the roll", "the bid", "the verdict"])
def test_a_forgotten_bid_is_asked_about_until_it_is_mended(table, hands, answered_after):
    hands.roll(43, 65)
    moves = [do.Bid(64), do.Lift()]
    for move in moves[:answered_after]:
        table.submit(move)
    assert hands.asked == ("whose-roll", "Ben", "Ann")
    for move in (do.Next(), *moves[answered_after:]):
        table.submit(move)
    assert (hands.verdict, hands.asked, notices(table)) == (("Ben", 64, 65, "Cat"), None, [])
    assert [player.lives for player in table.view.players] == [6, 6, 5]


def test_a_forgotten_bid_and_a_tilted_die_are_one_question(table, hands):
    hands.roll(43, None, 65)
    table.submit(do.Next())
    assert (table.view.turn, hands.asked, notices(table)) == ("Ben", None, [])


def test_both_rolls_of_the_next_player_move_to_them(table, hands):
    start(table, preset="meyer")
    hands.roll(41, 62, 32, 43)
    table.submit(do.Next())
    assert (table.view.turn, table.view.rolls, hands.asked, notices(table)) == ("Ben", 2, None, [])
    assert table.submit(do.Next()).turn == "Cat"


def test_the_next_action_settles_whose_a_landing_after_an_early_bid_was(table, hands):
    for next_action, verdict in (([], ("Ann", 32, 65, "Ben")), ([do.Bid(66)], ("Ben", 66, 65, "Ben"))):
        start(table, rolls=2)
        hands.roll(31)
        hands.shake()
        table.submit(do.Bid(32))
        hands.land(65)
        for move in (*next_action, do.Lift()):
            table.submit(move)
        assert hands.verdict == verdict


def test_a_cup_that_comes_back_unshaken_keeps_the_bid_on_the_first_roll(table, hands):
    start(table, rolls=2)
    hands.roll(31)
    hands.shake()
    table.submit(do.Bid(32))
    hands.camera(Back())
    hands.rig.tap("lift")
    assert hands.verdict == ("Ann", 32, 31, "Ann")


def test_with_no_roll_left_the_landing_is_the_next_players(table, hands):
    hands.roll(31)
    hands.shake()
    hands.rig.tap("bid")
    hands.land(65)
    assert (table.view.turn, table.view.cup, hands.asked) == ("Ben", "ready", None)


@pytest.mark.parametrize(("early", "bid"), [(0.7, 31), (1.3, None)])
def test_a_press_waits_a_second_for_its_roll(table, hands, early, bid):
    hands.shake()
    with pytest.raises(Refused):
        table.submit(do.Bid(31))
    hands.rig.tap("bid")
    hands.rig.wait(early)
    hands.land(43)
    assert table.view.bid == bid


def test_the_last_bidders_double_tap_is_not_held(table, hands):
    hands.roll(43)
    hands.rig.tap("bid")
    hands.rig.tap("bid")
    assert table.view.refusal.kind == "double-tap"
    hands.land(52)
    assert (table.view.bid, table.view.turn) == (31, "Ben")


def test_a_firm_press_bids(table, hands):
    hands.roll(43)
    hands.rig.hold(0.9, "bid")
    assert table.view.bid == 31


def test_a_refused_press_blinks_and_says_why(table, hands):
    hands.rig.tap("lift")
    assert (table.view.refusal.button, table.view.refusal.kind) == ("lift", "nothing-to-lift")
    changes, _ = hands.rig.light()
    assert changes >= 4
    hands.rig.wait(4)
    assert table.view.refusal is None


def test_a_lift_with_no_bid_asks_for_it_before_it_shows_dice(table, hands):
    hands.turn(43, 43)
    hands.roll(52)
    hands.rig.tap("lift")
    assert (table.view.asking, table.view.enterable[0], hands.verdict) == ("bid", 51, None)
    table.submit(do.Enter(bid=61))
    assert hands.verdict == ("Ben", 61, 52, "Ben")


def test_a_carried_cup_is_lifted_on_the_sealed_dice(table, hands):
    hands.turn(43, 52)
    hands.roll(64)
    hands.rig.tap("lift")
    table.submit(do.Carried())
    assert hands.verdict == ("Ann", 52, 43, "Ann")


def test_a_carried_cup_can_still_be_owned_up_to_after_the_verdict(table, hands):
    start(table, preset="meyer")
    hands.turn(43, 52)
    hands.roll(64)
    hands.rig.tap("lift")
    table.submit(do.Enter(bid=52))
    table.submit(do.Carried())
    assert hands.verdict == ("Ann", 52, 43, "Ann")
    assert [player.lives for player in table.view.players] == [5, 6, 6]


def test_a_second_mend_keeps_the_lift_that_the_first_one_made(table, hands):
    hands.roll(63)
    hands.turn(32, 41)
    hands.roll(54)
    for move in (do.Lift(unbid=True), do.Carried(), do.Next()):
        table.submit(move)
    assert hands.verdict == ("Ben", 41, 32, "Ben")


def test_a_restart_after_an_early_bid_and_a_carried_cup(store, table, hands):
    start(table, preset="meyer")
    hands.roll(41)
    hands.shake()
    table.submit(do.Bid(42))
    hands.land(65)
    table.submit(do.Lift(unbid=True))
    table.submit(do.Carried())
    restarted = Table(store)
    restarted.set_camera("starting")
    assert (restarted.view.verdict.bid, restarted.view.verdict.roll) == (42, 41)


@pytest.mark.parametrize("landings", [(None, 53), (41, 53)])
def test_the_verdicts_question_outlasts_the_openers_landings(table, hands, landings):
    hands.roll(43)
    hands.turn(65, 64)
    table.submit(do.Lift())
    hands.roll(*landings)
    assert hands.asked == ("whose-roll", "Ben", "Ann")
    table.submit(do.Next())
    assert hands.verdict == ("Ben", 64, 65, "Cat")


def test_a_question_that_can_no_longer_be_answered_leaves_no_accusation(table, hands):
    hands.roll(43)
    hands.turn(65, 64)
    table.submit(do.Lift())
    table.submit(do.Lives("Cat", 3))
    assert (hands.asked, notices(table)) == (None, [])


def test_with_spoken_bids_a_carried_cup_is_judged_as_it_lies(table, hands):
    start(table, bids="spoken")
    hands.roll(43, 61)
    for move in (do.Carried(), do.Lift(), do.Enter(bid=52)):
        table.submit(move)
    assert hands.verdict == ("Ann", 52, 61, "Ben")


def test_a_shake_for_the_pi_leaves_the_question_open(table, hands):
    start(table, ("Ann", "Ben", do.Entrant("Pi", 1)))
    hands.roll(43)
    hands.turn(65, 53)
    hands.roll(61)
    assert table.submit(do.Next()).turn == "Pi"


def test_the_pi_gives_the_table_time_to_answer(table, hands, clock):
    start(table, (do.Entrant("Pi", 1), "Ben", "Cat"), preset="mexicali")
    pi = PiPlayer(table, b"secret", clock)
    hands.roll(66)
    table.submit_for_pi(do.Bid(41), table.view.seq)
    hands.roll(43)
    hands.turn(52, 66)
    assert pi.step() == ANSWERING
    table.submit(do.Confirm())
    assert pi.step() == THINKING


def test_an_uncovered_cup_asks_and_shows_nothing(table, hands):
    hands.turn(43, 52)
    hands.camera(Uncovered())
    assert hands.asked is None  # it may be a peek, or the dice being gathered
    hands.camera(Shown())
    assert (hands.asked[0], hands.verdict, table.photo()) == ("was-lift", None, None)
    table.submit(do.Confirm())
    assert (hands.asked, table.view.bid) == (None, 52)


def test_after_undo_the_cup_must_close_before_it_lifts_again(table, hands):
    start(table, lifts="seen")
    hands.turn(43, 52)
    hands.camera(Uncovered())
    table.submit(do.Lift())
    table.submit(do.Undo())
    hands.camera(Shown())
    assert hands.verdict is None
    for sighting in (Opened(3), Uncovered(), Shown()):
        hands.camera(sighting)
    assert hands.verdict == ("Ann", 52, 43, "Ann")


def test_a_bid_corrected_after_the_last_verdict_judges_the_same_dice(table, hands):
    start(table, ("Ann", "Ben"), lives=1)
    hands.turn(43, 52)
    assert table.submit(do.Lift()).winner == "Ben"
    assert table.submit(do.Enter(bid=42)).winner == "Ann"
    assert hands.verdict == ("Ann", 42, 43, "Ben")


def test_a_jostle_after_a_verdict_and_a_shake_after_a_restart_accuse_nobody(table, hands):
    hands.turn(43, 52)
    table.submit(do.Lift())
    hands.roll(43, 61)
    assert notices(table) == []
    table.submit(do.Bid(61))
    hands.roll(32)
    hands.camera(Health("starting"))
    hands.camera(Health(None))
    hands.roll(54)
    assert (notices(table), table.view.turn) == ([], "Ben")


def test_with_spoken_bids_a_shake_after_a_tilted_die_is_the_same_players_until_told(table, hands):
    start(table, bids="spoken")
    hands.roll(43, None, 41)
    assert (hands.asked, table.view.speaker, table.view.lifter) == (("whose-roll", "Cat", "Ben"), "Ben", "Cat")
    table.submit(do.Lift())
    table.submit(do.Enter(bid=65))
    assert hands.verdict == ("Ben", 65, 41, "Ben")


def test_a_record_without_the_recap_replays_with_its_notices(store, table, hands):
    hands.roll(43, 65)
    table.submit(do.Confirm())
    exported = record.export([store.row(seq) for seq in range(1, store.seq + 1)])
    assert b"dice" not in exported
    *_, (_, last) = replay(exported.decode())
    assert view(last, 0).notices == table.view.notices != ()


@pytest.mark.parametrize("seats", TABLES.values(), ids=TABLES)
def test_a_sloppy_table(store, seats):
    counts = SloppyTable(store, *seats, seed=1).play(80)
    least_asked = 3 if "lifts" in seats[0] else 5  # a cup that is taken off needs no question
    assert counts["with a slip"] >= 10 and counts["asked"] >= least_asked
    assert {failure: counts[failure] for failure in FAILURES} == dict.fromkeys(FAILURES, 0)


def test_the_sloppy_table_notices_a_referee_that_never_asks(store, monkeypatch):
    monkeypatch.setattr("companion.referee.questions.question", lambda timeline: None)
    assert SloppyTable(store, "mia", has_pi=False, seed=1).play(60)["wrong, unasked"] > 0


@pytest.mark.parametrize("away", [False, True])
def test_a_bid_knows_whether_the_dice_were_away(away):
    head = Game().roll(43).head
    assert complete(head, do.Bid(52, away=not away), Facts(away=away)) == do.Bid(52, away=away)
