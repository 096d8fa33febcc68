"""What the referee does with the cup, with gaps in its knowledge, and with the table's last word."""

from companion.referee.live import sighted
from tests.game.script import Game


def camera(game, value, reason=None, *, shaken=False):
    return game.apply(sighted(game.head.state.timeline, value and divmod(value, 10), reason, shaken=shaken))


def test_a_bid_waits_for_a_roll_and_a_lift_for_a_bid():
    assert Game().refuses("bid", value=31) == "roll-first"
    assert Game().roll(54).refuses("lift") == "nothing-to-lift"


def test_with_the_camera_off_a_bid_is_taken_and_a_lift_asks():
    game = Game().do("bid", value=54, unseen=True).lift()
    assert (game.notices, game["verdict"], game.refuses("roll")) == (["enter-dice"], None, "enter-first")
    assert game.enter(54).verdict == (54, 54, True, "Ben", 1)


def test_the_dice_are_sealed_with_the_bid():
    game = Game().turn(31, 65)
    assert game.refuses("see", dice=[6, 6]) == "not-now"
    assert game.lift()["verdict"]["roll"] == 31


def test_lift_is_too_late_once_the_next_roll_rests_readable_or_not():
    assert Game().turn(31, 41).roll(54).refuses("lift") == "too-late"
    assert Game().turn(31, 41).roll(None).refuses("lift") == "too-late"


def test_a_second_lift_takes_no_second_life():
    assert Game().turn(31, 41).lift().refuses("lift") == "nothing-to-lift"


def test_an_extra_roll_is_a_notice_that_stays_with_the_verdict():
    game = Game().roll(31, 65).bid(65).lift()
    assert (game.notices, game.lives) == (["extra-roll"], [6, 5, 6])
    assert game.turn(31, 31).notices == []


def test_shaking_again_is_free_only_if_the_roll_was_never_readable():
    assert Game().roll(None, None, 54).notices == []
    assert Game().roll(54).do("see").roll(54).notices == ["extra-roll"]
    assert Game().roll(None).do("see", dice=[5, 4]).roll(54).notices == ["extra-roll"]


def test_a_forgotten_bid_is_mended_with_next():
    game = Game().turn(31, 41).roll(52, 63)
    assert "next" in game["actions"]
    game.do("next")
    assert (game["turn"], game["bid"], game["cup"], game.notices) == ("Cat", None, "ready", [])
    assert (game.refuses("next"), game.refuses("lift"), game.refuses("bid", value=41)) == (
        "not-now",
        "too-late",
        "too-low",
    )
    assert game.bid(63).lift().verdict == (63, 63, True, "Ann", 1)


def test_two_forgotten_bids_are_mended_with_next_twice():
    game = Game().roll(31, 41, 51).do("next").do("next")
    assert (game["turn"], game.notices, game.refuses("next")) == ("Cat", [], "not-now")
    assert game.bid(66).lift().verdict == (66, 51, False, "Cat", 1)


def test_undoing_further_does_not_make_the_next_roll_free():
    assert Game().turn(31, 41).roll(54).undo().undo().bid(41).roll(66).notices[-1] == "extra-roll"


def test_a_turned_die_counts_with_a_notice():
    game = camera(Game().roll(65), 54).bid(61).lift()
    assert (game.verdict, game.notices) == ((61, 54, False, "Ann", 1), ["die-turned"])


def test_dice_that_were_unreadable_for_a_moment_are_compared_with_the_last_reading():
    assert camera(camera(Game().roll(65), None), 65).notices == []
    assert camera(camera(Game().roll(65), None), 64).notices == ["die-turned"]


def test_a_turned_die_uses_up_a_roll_while_one_is_left():
    game = camera(Game(rolls=2).roll(65), 54)
    assert (game["rolls"], game.notices) == (2, [])
    assert camera(game, 53).notices == ["die-turned"]


def test_keeping_a_die_is_one_roll_complete_when_two_rest_again():
    game = camera(camera(Game(rolls=2).roll(42), None, "one-die"), None, "one-die", shaken=True)
    assert (game["cup"], game["rolls"], game.refuses("bid", value=31)) == ("waiting", 1, "roll-first")
    camera(game, 42)
    assert (game["cup"], game["rolls"], game.notices) == ("ready", 2, [])


def test_one_die_is_unreadable_when_no_roll_is_left():
    assert camera(Game().roll(42), None, "one-die")["cup"] == "unreadable"


def test_a_cup_opened_after_the_bid_is_a_notice():
    assert Game().roll(42).refuses("opened") == "not-now"
    assert Game().turn(42, 42).do("opened").lift().notices == ["cup-opened"]


def test_a_roll_taken_back_reopens_the_lift_and_makes_that_players_next_one_extra():
    game = Game().turn(31, 41).roll(54).undo()
    assert (game.notices, game["lifter"]) == (["roll-undone"], "Ben")
    assert game.roll(66).notices == ["roll-undone", "extra-roll"]


def test_undo_goes_back_across_lives_eliminations_and_the_end():
    game = Game(lives=1).turn(65, 31).lift().turn(31, 65).lift()
    assert game["winner"] == "Ann"
    assert (game.undo()["over"], game.lives, game["bid"]) == (False, [1, 0, 1], 65)
    assert game.undo().undo().undo().lives == [1, 1, 1]
    assert game.lift()["verdict"]["roll"] == 65
    assert game.undo().undo().undo().refuses("undo") == "nothing-to-undo"


def test_undo_says_what_it_takes_back_but_never_the_dice():
    assert Game().turn(65, 31)["undo"] == {"do": "bid", "player": "Ann", "value": 31}
    assert Game().roll(65)["undo"] == {"do": "roll", "player": "Ann", "value": None}


def test_undo_never_brings_back_a_discarded_reading():
    assert Game().roll(65).do("see").undo()["cup"] == "waiting"
    assert Game().roll(65).do("penalise", player="Cat").do("see").undo()["cup"] == "unreadable"


def test_undo_goes_back_over_the_pis_turn():
    game = Game(players=["Ann", {"name": "Pi", "level": 1}]).turn(54, 54).do("believe").turn(31, 61).undo()
    assert (game["turn"], game["bid"], game["cup"]) == ("Ann", None, "ready")


def test_overruling_rejudges_and_discards_rolls_made_since():
    game = Game().turn(31, 65).lift().roll(42).enter(66)
    assert (game.verdict, game.lives) == ((65, 66, True, "Ben", 1), [6, 5, 6])
    assert (game["turn"], game["cup"], game.notices) == ("Ben", "waiting", ["overruled", "roll-dropped"])
    assert game.refuses("enter", dice=[6, 6]) == "no-change"
    assert game.turn(31, 31).refuses("enter", dice=[6, 5]) == "nothing-to-correct"


def test_overruling_gives_back_only_the_lives_that_were_taken_even_after_the_end():
    game = Game(players=["Ann", "Ben"], lives=1, true_21=2).turn(21, 65).lift().enter(31)
    assert (game.lives, game.penalties, game["winner"]) == ([0, 1], [1, 0], "Ben")


def test_a_mistyped_bid_is_corrected_and_keeps_the_next_roll():
    game = Game().turn(31, 41).turn(54, 65).roll(66)
    assert game.refuses("enter", bid=41) == "too-low"
    game.do("enter", bid=54)
    assert (game["bid"], game["turn"], game["cup"]) == (54, "Cat", "ready")


def test_nobody_corrects_the_pis_bid():
    assert (
        Game(players=[{"name": "Pi", "level": 1}, "Ann"]).turn(54, 54).refuses("enter", bid=66) == "nothing-to-correct"
    )


def test_a_bid_corrected_to_21_can_still_be_lifted():
    assert Game().turn(31, 41).roll(54).do("enter", bid=21).lift().verdict == (21, 31, False, "Ann", 1)


def test_a_bid_is_corrected_while_the_dice_are_asked_for():
    assert Game().turn(None, 65).lift().do("enter", bid=54).enter(54).verdict == (54, 54, True, "Ben", 1)
