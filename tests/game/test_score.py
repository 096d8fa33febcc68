"""The score is a list of payments. Ann, Ben and Cat sit in that order."""

import pytest

from tests.game.script import Game

TWO = ("Ann", "Ben")


def test_a_latecomer_with_as_many_lives_is_level():
    game = Game(players=TWO).do("penalise", player="Ann").do("penalise", player="Ben").do("join", player="Cat")
    assert (game.lives, game.do("end")["winner"], game["ranks"]) == ([5, 5, 5], None, [1, 1, 1])


def test_where_only_drinks_count_the_seat_shows_a_latecomers_start():
    game = Game("mexicali", TWO).do("penalise", player="Ann").do("join", player="Cat", handicap=True)
    assert [(seat["penalties"], seat["handicap"]) for seat in game["players"]] == [(1, 0), (0, 0), (0, 1)]


def test_lives_that_are_set_back_take_the_penalty_back():
    game = Game(players=TWO, stake="pot").do("penalise", player="Ann").do("lives", player="Ann", lives=6).do("end")
    assert (game["winner"], game["pot"], game.penalties) == (None, 0, [0, 0])


@pytest.mark.parametrize("preset", ["mia", "mexicali"])
def test_a_leaver_keeps_what_they_paid(preset):
    game = Game(preset).do("penalise", player="Cat").do("leave", player="Cat")
    assert ([(seat["name"], seat["paid"]) for seat in game["left"]], game["pot"]) == ([("Cat", 1)], 1)
    assert (game.do("join", player="cat").penalties, game["left"], game["pot"]) == ([0, 0, 1], [], 1)


def test_nobody_puts_more_in_the_pot_than_they_have():
    game = Game(lives=1, stake="pot", false_21=2).turn(31, 21).lift()
    assert (game["pot"], game.penalties) == (1, [2, 0, 0])


def test_a_social_that_takes_a_last_life_is_the_verdict():
    game = Game("mexicali", lives=2).do("lives", player="Cat", lives=1).turn(41, 32)
    assert (game["verdict"]["why"], game["verdict"]["bid"], game.lives) == ("social", 32, [1, 1, 0])
    assert (game["voided"], game.notices) == (0, [])


def test_owning_up_with_a_last_life_ends_the_game_by_its_rules():
    game = Game("mexicali", TWO, lives=1).turn(65, 65).turn(41, 41)
    assert (game["verdict"]["why"], game["verdict"]["loser"]) == ("owned-up", "Ben")
    assert (game["winner"], game["stopped"]) == ("Ann", False)


def test_who_sat_out_the_whole_game_does_not_win_it():
    game = Game().do("sit-out", player="Cat").turn(31, 52).lift().do("penalise", player="Ben").do("end")
    assert (game["winner"], game["places"][-1]) == (None, "Cat")


def test_no_old_verdict_stands_beside_a_voided_round():
    game = Game().turn(31, 52).lift().roll(41).do("void")
    assert (game["verdict"], game.notices) == (None, ["round-voided"])


def test_a_renamed_player_keeps_their_turn_and_their_past():
    game = Game().turn(31, 52).lift().do("rename", player="Ann", name="Anna")
    assert (game["turn"], game["verdict"]["loser"], game["turns"][0]["player"]) == ("Anna",) * 3
    assert game.refuses("rename", player="Ben", name="ANNA") == "same-name"
