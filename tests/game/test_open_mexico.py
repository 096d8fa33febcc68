from companion.referee.live import sighted
from tests.game.script import Game


def mexico(**switches):
    return Game("open-mexico", **switches)


def test_each_roll_is_shown_as_it_lands_and_nobody_bids():
    game = mexico().roll(54)
    assert (game["dice"], game.refuses("bid", value=54), game.refuses("lift")) == ([5, 4], *["not-in-rules"] * 2)


def test_a_turn_ends_at_its_last_roll_which_counts():
    game = mexico().roll(66, 65, 42)
    assert (game["turn"], game["results"][0]["roll"]) == ("Ben", 42)


def test_the_others_get_as_many_rolls_as_the_opener_took_and_may_stand_earlier():
    game = mexico().stand(31, 54).stand(61)
    assert (game["turn"], game["roll_limit"], game.refuses("stand")) == ("Cat", 2, "not-now")
    assert game.roll(31, 62).verdict == (None, 54, None, "Ann", 1)


def test_the_lowest_loses_and_opens():
    game = mexico().stand(11).roll(65, 21)
    assert (game.lives, game["turn"], game["roll_limit"]) == ([6, 5, 6], "Ben", 3)


def test_tied_players_roll_off_in_seat_order_until_one_is_lowest():
    game = mexico().stand(65).roll(66, 31)
    game.stand(31, 42).roll(66, 42, 66, 42)
    assert (game["turn"], game["roll_limit"]) == ("Ann", 1)
    assert game.roll(54, 54, 66)["turn"] == "Ann"
    assert game.roll(61, 53)["verdict"]["loser"] == "Ben"


def test_a_21_in_the_round_sets_the_stake():
    assert mexico(true_21=2).stand(21).roll(31, 42).lives == [6, 4, 6]
    assert mexico(true_21=2).stand(66).roll(31, 42).lives == [6, 5, 6]


def test_in_mexen_31_is_a_free_roll_and_32_stays():
    game = Game("mexen").roll(31)
    assert (game["rolls"], game.refuses("stand")) == (0, "not-now")
    assert (game.roll(54, 32)["turn"], game["roll_limit"]) == ("Ben", 2)
    assert game.roll(42, 31, 21, 32).roll(31, 32).lives == [10, 12, 12]


def test_an_unreadable_roll_is_entered_or_rolled_again_free():
    game = mexico().roll(None)
    assert (game.notices, game.refuses("stand")) == (["enter-dice"], "not-now")
    assert (game.roll(None).enter(54)["rolls"], game["dice"]) == (1, [5, 4])


def test_a_kept_die_is_no_error():
    game = mexico().roll(42)
    game.apply(sighted(game.head.state.timeline, None, "one-die", shaken=True))
    assert (game.notices, game["rolls"], game.refuses("stand")) == ([], 1, "not-now")
    game.apply(sighted(game.head.state.timeline, (2, 1), None, shaken=False))
    assert (game["dice"], game["rolls"]) == ([2, 1], 2)


def test_the_latest_dice_can_be_overruled_after_a_stand_and_after_the_verdict():
    game = mexico().stand(54).enter(64)
    assert (game["results"][0]["roll"], game["turn"], game["roll_limit"]) == (64, "Ben", 1)
    assert game.roll(61, 31).enter(66).lives == [6, 5, 6]
