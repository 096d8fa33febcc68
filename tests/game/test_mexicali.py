import pytest

from tests.game.script import Game


def mexicali(**switches):
    return Game("mexicali", ("Ann", "Ben", "Cat", "Dan"), **switches)


def test_a_bid_may_match():
    assert mexicali().turn(31, 54).turn(31, 54).penalties == [0, 0, 0, 0]


def test_owning_up_drinks_at_once_sets_the_value_to_beat_and_cannot_be_lifted():
    game = mexicali().turn(65, 65).turn(42, 42)
    assert (game.penalties, game.lives) == ([0, 1, 0, 0], [None] * 4)
    assert (game["to_beat"], game.refuses("lift")) == (42, "owned-up")


def test_the_player_who_rolled_before_the_bidder_lifts_or_at_first_the_next():
    game = mexicali().turn(54, 54)
    assert game["lifter"] == "Ben"
    assert game.turn(61, 61).turn(62, 62)["lifter"] == "Ben"


@pytest.mark.parametrize(("roll", "loser"), [(54, "Ann"), (61, "Ann"), (53, "Ben")])
def test_a_lift_tests_the_previous_bid(roll, loser):
    assert mexicali().turn(54, 54).turn(roll, 66).lift()["verdict"]["loser"] == loser


def test_with_no_previous_bid_the_bid_itself_is_tested():
    assert mexicali().turn(54, 61).lift()["verdict"]["loser"] == "Ann"


@pytest.mark.parametrize("bid", [21, 31, 32])
def test_a_special_must_be_exactly_that(bid):
    assert mexicali().turn(41, 41).turn(66, bid).lift()["verdict"]["holds"] is False
    assert mexicali().turn(41, 41).turn(bid, bid).lift()["verdict"]["holds"] is True


def test_after_a_lift_there_is_nothing_to_beat_and_the_player_after_the_bidder_rolls():
    game = mexicali().turn(54, 54).turn(61, 61).lift()
    assert (game["turn"], game["to_beat"]) == ("Cat", None)
    assert game.turn(41, 41)["lifter"] == "Ben"


def test_a_21_that_is_believed_or_proved_earns_a_rule_and_play_goes_on():
    game = mexicali().turn(31, 21)
    assert game.refuses("rule", text="No names") == "not-now"
    game.turn(41, 41).do("rule", text=" No  names ")
    assert game["made_rules"] == [{"player": "Ann", "text": "No names"}]
    assert game.refuses("rule", text="Another") == "not-now"
    assert mexicali().turn(21, 21).lift()["rule_makers"] == ["Ann"]


def test_a_bluffed_21_costs_the_whole_drink_and_earns_nothing():
    game = mexicali().turn(21, 21).lift().enter(65)
    assert (game.penalties, game["players"][0]["whole_drinks"], game["rule_makers"]) == ([1, 0, 0, 0], 1, [])


def test_the_table_can_give_anyone_a_drink():
    assert mexicali().do("penalise", player="cat").penalties == [0, 0, 1, 0]


def test_31_reverses_at_any_time_and_a_lift_does_not_take_it_back():
    game = mexicali().turn(65, 65).turn(42, 31)
    assert (game["turn"], game["to_beat"], game.penalties) == ("Ann", None, [0, 0, 0, 0])
    assert game.lift().turn(41, 41)["turn"] == "Dan"


def test_32_is_a_social_and_a_lift_does_not_take_it_back():
    game = mexicali().turn(65, 65).turn(42, 32)
    assert (game.penalties, game["to_beat"]) == ([1, 1, 1, 1], None)
    assert game.lift().penalties == [1, 2, 1, 1]


def test_bid_offers_neither_a_special_nor_owning_up():
    assert mexicali().roll(54)["offer"] == 41
    assert mexicali().turn(54, 54).roll(31)["offer"] == 54
    assert mexicali().turn(54, 21).roll(31)["offer"] is None


def test_correcting_a_bid_takes_back_what_came_of_it():
    game = mexicali().turn(65, 65).turn(66, 32).do("enter", bid=31)
    assert (game.penalties, game["turn"]) == ([0, 0, 0, 0], "Ann")
    assert (game.do("enter", bid=42).penalties, game["turn"]) == ([0, 1, 0, 0], "Cat")
    assert game.do("enter", bid=66).penalties == [0, 0, 0, 0]


def test_a_forgotten_previous_bid_is_asked_for_rather_than_guessed():
    game = mexicali().turn(41, 41).roll(65, 54).do("next").bid(66).lift()
    assert (game["asking"], game["verdict"]) == ("previous", None)
    assert game.do("enter", bid=65).verdict == (66, 54, False, "Cat", 1)


def test_a_social_that_takes_every_last_life_ends_in_a_tie():
    game = mexicali(lives=1).turn(32, 32)
    assert (game["over"], game["winner"]) == (True, None)
