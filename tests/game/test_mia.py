"""The standard game. The counts are those of the referee in conradthukral/maexchen."""

from itertools import product

import pytest

from companion.game.rules import PRESETS, value_of
from tests.game.script import Game

ORDER = [int(value) for value in "31 32 41 42 43 51 52 53 54 61 62 63 64 65 11 22 33 44 55 66 21".split()]  # noqa: SIM905


def test_a_roll_is_read_higher_die_first():
    assert Game().do("roll", dice=[4, 6]).bid(31).lift()["verdict"]["roll"] == 64


def test_there_is_no_45():
    assert Game().roll(54).refuses("bid", value=45) == "no-such-bid"


def test_all_441_bids_and_rolls():
    held = 0
    for bid, roll in product(ORDER, repeat=2):
        holds = ORDER.index(roll) >= ORDER.index(bid)
        game = Game().turn(roll, bid).lift()
        assert game.verdict == (bid, roll, holds, "Ben" if holds else "Ann", 1)
        assert game.lives == ([6, 5, 6] if holds else [5, 6, 6])
        held += game["verdict"]["holds"]
    assert held == 231


def test_a_bid_must_be_strictly_higher():
    legal = 0
    for index, standing in enumerate(ORDER[:-1]):
        game = Game().turn(31, standing).roll(31)
        assert game["bids"] == ORDER[index + 1 :]
        assert {game.refuses("bid", value=value) for value in ORDER[: index + 1]} == {"too-low"}
        legal += len(game["bids"])
    assert legal == 210


@pytest.mark.parametrize(
    ("value", "ways"), {31: 36, 41: 32, 51: 26, 54: 20, 61: 18, 65: 10, 11: 8, 66: 3, 21: 2}.items()
)
def test_ways_to_roll_this_or_better(value, ways):
    assert sum(PRESETS["mia"].bid_holds(value, value_of(dice), None) for dice in product(range(1, 7), repeat=2)) == ways


def test_after_21_only_a_lift_is_left():
    game = Game().turn(31, 21)
    assert game.refuses("roll", dice=[1, 1]) == game.refuses("bid", value=21) == "no-bid-left"
    assert game.lift().verdict == (21, 31, False, "Ann", 1)


def test_the_loser_opens_or_if_out_the_next_living_player():
    assert Game().turn(65, 31).lift()["turn"] == "Ben"
    assert Game().turn(31, 65).lift()["turn"] == "Ann"
    assert Game(lives=1).turn(65, 31).lift()["turn"] == "Cat"


def test_a_player_who_is_out_is_skipped_and_the_last_one_alive_wins():
    game = Game(lives=1).turn(65, 31).lift().turn(31, 41).turn(31, 42)
    assert game["turn"] == "Cat"
    game.lift()
    assert (game["over"], game["winner"], game["turn"]) == (True, "Cat", None)
    assert game.refuses("roll") == "game-over"


def test_the_verdict_stays_until_the_next_bid():
    game = Game().turn(65, 31).lift().roll(42)
    assert game["verdict"]["loser"] == "Ben"
    assert game.bid(42)["verdict"] is None


def test_a_rematch_has_the_same_seats_and_rules():
    game = Game(players=["Ann", {"name": "Pi", "level": 3}], lives=1)
    assert game.refuses("rematch") == "game-on"
    game.turn(65, 31).lift().do("rematch")
    assert (game.lives, game["players"][1]["level"], game["undo"]) == ([1, 1], 3, None)
