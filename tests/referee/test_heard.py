"""Bids that the microphone hears. Ann, Ben and Cat sit in that order."""

import pytest

from tests.game.script import Game

PI = {"name": "Pi", "level": 1}


class ByEar(Game):
    def __init__(self, preset="mia", **rules):
        super().__init__(preset, **{"bids": "heard", "lifts": "seen"} | rules)

    def hear(self, *values, **fields):
        for value in values:
            self.do("heard", bid=value, **fields)
        return self

    def say(self, roll, *values):
        return self.roll(roll).hear(*values)


def test_a_round_with_no_tap():
    game = ByEar().say(43, 52)
    assert (game["bid"], game["turn"], game["turns"][0]["heard"], game["heard"]["bids"]) == (52, "Ben", [52], [52])
    assert game.say(41, 61).do("shown").verdict == (61, 41, False, "Ben", 1)


def test_an_unheard_bid_is_untold():
    game = ByEar().say(43, None).roll(41)
    assert (game["speaker"], game.do("shown")["decide"]["said_by"]) == ("Ben", "Ben")


@pytest.mark.parametrize("heard", [(53,), (53, 63)])
def test_a_tap_overrides_it_and_has_the_last_word(heard):
    game = ByEar().say(43, *heard)
    assert (game["bids"][0], game["press"]) == (31, {"do": "bid", "value": heard[-1]})
    assert (game.bid(52).hear(61)["bid"], game["turn"], game["listens"], game.notices) == (52, "Ben", None, [])


def test_a_bid_that_is_recognised_late_belongs_to_its_roll():
    game = ByEar().roll(43)
    first = game["listens"]
    game.roll(41).hear(52, entry=first)
    assert ([turn["bid"] for turn in game["turns"]], game["speaker"]) == ([52, None], "Ben")
    assert game.do("shown").hear(61)["verdict"]["loser"] == "Ben"


def test_a_late_bid_judges_its_lift_though_play_has_gone_on():
    game = ByEar().roll(43)
    first = game["listens"]
    game.do("shown").say(61, 62).hear(52, entry=first)
    assert (game.lives, game["claim"]["player"], game["bid"]) == ([5, 6, 6], "Ann", 62)


def test_a_bid_too_low_is_said_to_be():
    game = ByEar().say(43, 54).say(41, 52)
    assert (game["heard"]["too_low"], game["speaker"], game["bid"]) == (52, "Ben", 54)


@pytest.mark.parametrize("preset", ["mia", "mexicali"])
def test_repeating_the_bid_or_the_one_before_changes_nothing(preset):
    game = ByEar(preset).say(43, 54).say(41, 54)
    assert (game["speaker"], game["heard"]) == ("Ben", {"bids": [], "offer": None, "too_low": None})
    assert (game.hear(61, 61, 54, None)["bid"], game["undo"]) == (61, {"do": "heard", "player": "Ben", "value": 61})


@pytest.mark.parametrize("lift", ["shown", "lift"])
@pytest.mark.parametrize(("roll", "loser"), [(41, "Ann"), (65, "Ben"), (61, None)])
def test_a_doubt_is_asked_about_only_if_it_changes_who_pays(lift, roll, loser):
    game = ByEar().say(roll, 53, 63)
    assert game["bid"] is None
    assert (game.do(lift)["verdict"] or {}).get("loser") == loser
    assert game["asking"] == (None if loser else "bid")


def test_in_mexicali_so_is_a_doubt_about_the_bid_before():
    assert ByEar("mexicali").say(41, 53, 63).say(65, 66).do("shown")["verdict"]["loser"] == "Ann"
    assert ByEar("mexicali").say(41, 53, 63).say(61, 66).do("shown")["decide"]["said_by"] == "Ann"


@pytest.mark.parametrize("value", [31, 32, 41])
def test_what_costs_at_once_is_only_offered(value):
    game = ByEar("mexicali").say(43, 54).say(41, value)
    assert (game["heard"]["offer"], game.penalties, game["direction"]) == ({"do": "bid", "value": value}, [0] * 3, 1)
    assert (game.bid(value)["bid"], game["heard"]) == (value, None)


def test_a_pass_is_only_offered():
    game = ByEar("maexchen").say(43, 52)
    assert game["heard"]["offer"] is None
    assert (game.hear(61)["heard"]["offer"], game["claim"]["player"]) == ({"do": "pass", "value": 61}, "Ann")
    assert (game.do("pass", value=61).hear(62)["bid"], game["heard"]["offer"]["value"]) == (61, 62)


def test_with_several_rolls_a_heard_bid_ends_the_turn_and_an_unheard_one_is_forgotten():
    game = ByEar("meyer").roll(41).say(43, 52).roll(41, 42)
    assert (game["turn"], game["question"]) == ("Ben", None)
    assert game.roll(43)["question"]["kind"] == "whose-roll"


def test_the_pi_answers_a_heard_bid_and_thinks_again_about_a_doubt():
    game = ByEar(players=("Ann", PI)).say(43, 52)
    assert "lift" in game["pi_moves"]
    assert (game.do("believe").hear(61)["asking"], game["believed"]) == ("bid", False)
    game.do("enter", bid=52).do("believe").roll(41)
    assert (game["listens"], game.hear(66)["bid"]) == (None, 52)


@pytest.mark.parametrize("game", [Game().roll(43), ByEar(), ByEar().say(43, 52).lift(), ByEar().roll(43).do("end")])
def test_where_no_bid_is_due_nothing_is_heard(game):
    before = game.head.state
    assert (game["listens"], game.do("heard", bid=61).head.state) == (None, before)


def test_a_heard_bid_is_one_undo_away():
    assert ByEar().say(43, 52).undo()["speaker"] == "Ann"


def test_bid_pressed_by_habit_only_confirms_what_was_heard():
    game = Game(bids="heard").roll(41).do("heard", bid=53)
    assert game["press"] == {"do": "bid", "value": 53}
    assert (game.bid(53)["bid"], game.roll(52)["press"]["value"]) == (53, 54)
