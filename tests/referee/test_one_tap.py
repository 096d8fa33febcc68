"""Taking the cup off is the lift, one answer judges it, and the other rolls turn over. Ann, Ben and Cat sit so."""

from itertools import product

import pytest
from msgspec.structs import replace

from companion.archive import record
from companion.archive.replay import replay
from companion.game.rules import RANKING
from companion.referee.view import view
from tests.game.script import Game

PI = {"name": "Pi", "level": 1}


def spoken(preset="mia", **rules):
    return Game(preset, **{"bids": "spoken", "lifts": "seen"} | rules)


def shown(game, *rolls):
    return game.roll(*rolls).do("shown")


def offered(game):
    return [(one["loser"], one["penalty"], one["bid"], one["dice"]) for one in game["decide"]["answers"]]


def names(game):
    return [turn["player"] for turn in game["turns"]]


# The lift


def test_dice_that_lie_open_are_lifted():
    game = Game(lifts="seen").turn(43, 52).do("shown")
    assert (game.verdict, game["last"]["do"]) == ((52, 43, False, "Ann", 1), "lift")
    assert (game.undo()["bid"], game.lives) == (52, [6, 6, 6])


def test_a_roll_whose_bid_was_forgotten_is_lifted_too():
    assert shown(Game(lifts="seen"), 43).do("enter", holds=False)["verdict"]["loser"] == "Ann"


@pytest.mark.parametrize(
    "game",
    [
        Game(lifts="seen"),
        Game(lifts="seen").turn(43, 52).lift(),
        Game("maexchen", lifts="seen").turn(43, 21).do("concede"),
        Game("mexicali", lifts="seen").turn(65, 65).turn(41, 41),
        Game("open-mexico", lifts="seen").roll(43),
        Game("meyer", lifts="seen").turn(43, 52).roll(41),
        Game(players=("Ann", PI), lifts="seen").turn(43, 52),
        Game(players=(PI, "Ann"), lifts="seen").roll(43),
    ],
    ids=["no roll", "verdict", "conceded", "owned up", "open", "a die kept", "the Pi's lift", "the Pi's roll"],
)
def test_elsewhere_open_dice_change_nothing(game):
    before = game.head.state
    assert game.do("shown").head.state == before


@pytest.mark.parametrize("bids", ["pressed", "spoken"])
def test_with_pressed_lifts_the_question_outlasts_the_next_roll(bids):
    game = Game(bids=bids).roll(43)
    game = shown(game.bid(52) if bids == "pressed" else game).roll(61)
    assert (game["question"]["kind"], game["dice"], game["verdict"]) == ("was-lift", None, None)
    game.do("lift", entry=game["question"]["entry"])
    if game["asking"]:
        game.do("enter", holds=False)
    assert (game.lives, game["turn"], game["cup"], game["question"]) == ([5, 6, 6], "Ann", "ready", None)


def test_play_goes_on_unnamed_until_the_answer():
    game = shown(spoken(), 43, 52).roll(61, 62)
    assert (game["dice"], game["turn"], game["cup"]) == ([5, 2], None, "ready")
    assert names(game) == ["Ann", "Ben", None, None]
    game.do("enter", holds=True)
    assert (game["verdict"]["loser"], names(game)[2:], game["speaker"]) == ("Cat", ["Cat", "Ann"], "Ann")


def test_a_second_lift_waits_behind_the_first():
    game = shown(shown(spoken(), 43), 61, 62).roll(31)
    assert (game["dice"], game.lives) == ([4, 3], [6, 6, 6])
    game.do("enter", holds=True)
    assert (game["dice"], game.lives, offered(game)[1][0]) == ([6, 2], [6, 5, 6], "Cat")
    game.do("enter", holds=False)
    assert (game.lives, game["speaker"], game["asking"]) == ([6, 5, 5], "Cat", None)


def test_pressed_bids_wait_too():
    game = Game(lifts="seen").turn(None, 52).do("shown").turn(41, 43)
    assert (game.refuses("bid", value=31), game.roll(42).refuses("bid", value=31)) == ("roll-first", "too-low")
    assert (game.do("enter", holds=True)["claim"]["player"], game["bid"], game["turn"]) == ("Ben", 43, "Cat")


def test_turns_that_wait_lapse_with_the_game_or_the_round():
    assert shown(spoken(players=("Ann", "Ben"), lives=1), 43).roll(61, 62).do("enter", holds=True)["winner"] == "Ann"
    assert shown(spoken(), 43).roll(61).do("void")["turns"] == []


def test_a_closed_cup_shows_no_dice_and_asks_for_the_bid():
    game = spoken().roll(43).lift()
    assert (game["asking"], game["dice"], game["decide"]) == ("bid", None, None)
    assert game.do("shown")["dice"] == [4, 3]


def test_turns_behind_two_lifts_that_wait_stand_in_rounds_of_their_own():
    game = shown(shown(spoken(), 43), 52).roll(61)
    assert [(turn["round"], turn["player"]) for turn in game["turns"]] == [(1, "Ann"), (2, None), (3, None)]


# The one answer


def test_the_answers_name_who_pays():
    game = shown(spoken(), 52)
    assert (game["decide"]["said_by"], offered(game)) == ("Ann", [("Ben", 1, None, None), ("Ann", 1, None, None)])
    assert game.do("enter", holds=True).verdict == (None, 52, True, "Ben", 1)
    assert "holds" in game["corrects"]
    assert game.do("enter", holds=False).verdict == (None, 52, False, "Ann", 1)
    assert game.do("enter", bid=51).verdict == (51, 52, True, "Ben", 1)
    assert "holds" not in game["corrects"]


def test_the_question_can_be_put_to_another_player_and_its_answer_settles_who_rolled():
    game = shown(spoken().roll(None).do("roll", dice=[4, 3], again=True), 52)
    assert (game["decide"]["others"], game["question"]["kind"]) == (["Ann", "Cat"], "whose-roll")
    game.do("assign", player="Ann", entry=game["decide"]["entry"]).do("enter", holds=False)
    assert (game["verdict"]["loser"], game["question"]) == ("Ann", None)


def test_a_21_is_an_answer_only_where_it_costs_more():
    game = shown(spoken("maexchen"), 52)
    assert offered(game) == [("Ben", 1, None, None), ("Ann", 1, None, None), ("Ann", 2, 21, None)]
    assert game.do("enter", holds=False, bid=21).verdict == (21, 52, False, "Ann", 2)
    assert game.do("enter", holds=False).verdict == (None, 52, False, "Ann", 1)
    assert shown(spoken("maexchen"), 66).do("enter", holds=False)["verdict"]["penalty"] == 2


def test_nothing_is_asked_that_would_change_nothing():
    game = shown(spoken(), 21)
    assert (game.verdict, game.refuses("enter", holds=False)) == ((None, 21, True, "Ben", 1), "cannot-be")


def test_one_answer_does_for_dice_that_nobody_read():
    game = Game("maexchen").turn(None, 52).lift()
    assert (game["decide"]["against"], offered(game)[1]) == (52, ("Ben", 2, None, [2, 1]))
    assert game.do("enter", holds=True).verdict == (52, None, True, "Ben", 1)
    assert spoken().roll(None).lift().do("enter", holds=False).verdict == (None, None, False, "Ann", 1)


@pytest.mark.parametrize(("bid", "holds", "corrected"), [(31, True, 66), (62, False, 53)])
def test_an_answer_about_the_dice_is_asked_again_when_the_bid_is_corrected(bid, holds, corrected):
    game = Game().turn(None, bid).lift().do("enter", holds=holds).do("enter", bid=corrected)
    assert (game["verdict"], game.lives, game["decide"]["against"]) == (None, [6, 6, 6], corrected)
    assert game.undo()["verdict"]["holds"] is holds
    game.do("enter", bid=corrected, entry=game["turns"][0]["entry"])
    assert game.do("enter", holds=not holds).verdict == (corrected, None, not holds, "Ann" if holds else "Ben", 1)


def test_an_answer_about_the_bid_is_asked_again_when_the_dice_are_corrected():
    game = shown(spoken(), 52).do("enter", holds=True).do("enter", dice=[4, 1])
    assert (game["verdict"], game.lives, game["dice"]) == (None, [6, 6, 6], [4, 1])
    assert game.do("enter", holds=False).verdict == (None, 41, False, "Ann", 1)


def test_in_mexicali_it_is_asked_again_when_the_bid_before_is_corrected():
    game = Game("mexicali").turn(None, 41).turn(None, 65).lift().do("enter", holds=True)
    first, lifted = (turn["entry"] for turn in game["turns"])
    assert game.do("enter", bid=64, entry=lifted)["verdict"]["holds"] is True
    assert (game.do("enter", bid=62, entry=first)["verdict"], game["decide"]["against"]) == (None, 62)


def test_an_answer_stands_through_a_mend_that_leaves_its_question_alone():
    game = Game().turn(None, 41).turn(None, 65).lift().do("enter", holds=False)
    first, lifted = (turn["entry"] for turn in game["turns"])
    assert game.do("enter", bid=52, entry=first).verdict == (65, None, False, "Ben", 1)
    assert game.do("assign", player="Cat", entry=lifted).verdict == (65, None, False, "Cat", 1)


@pytest.mark.parametrize("named", [{"dice": [5, 2]}, {"bid": 61}])
def test_an_answer_that_named_no_value_is_asked_again_when_one_is_named(named):
    game = spoken().roll(None).lift().do("enter", holds=True).do("enter", **named)
    assert (game["verdict"], offered(game)) == (None, [("Ben", 1, None, None), ("Ann", 1, None, None)])
    assert game.do("enter", holds=False).lives == [5, 6, 6]


def test_a_game_that_was_won_by_such_an_answer_is_open_again():
    game = Game(players=("Ann", "Ben"), lives=1).turn(None, 62).lift().do("enter", holds=False)
    assert (game["winner"], game.do("enter", bid=53)["winner"]) == ("Ben", None)
    assert game.do("enter", holds=True)["winner"] == "Ann"


def test_a_roll_made_since_such_an_answer_is_said_to_be_dropped():
    game = Game().turn(None, 62).lift().do("enter", holds=False).roll(41)
    game.do("enter", bid=53, entry=game["turns"][0]["entry"])
    assert ("roll-dropped" in [notice["kind"] for notice in game["notices"]], names(game)) == (True, ["Ann"])


def test_in_mexicali_the_answers_are_about_the_bid_before():
    game = shown(spoken("mexicali"), 41, 52)
    assert (game["decide"]["said_by"], game["decide"]["test"]) == ("Ann", "previous")
    assert [(one["loser"], one["whole_drink"]) for one in game["decide"]["answers"]] == [
        ("Ann", False),
        ("Ben", False),
        ("Ben", True),
    ]


COST = ("loser", "penalty", "whole_drink")


def exactly(preset, roll, bid):
    return Game(preset).turn(65, 41).turn(roll, bid).lift()


def answer_as(game, exact):
    for one in game["decide"]["answers"] if game["decide"] else ():
        if all(one[key] == exact["verdict"][key] for key in COST):
            return game.do("enter", **{key: one[key] for key in ("holds", "bid", "dice")})
    return game


@pytest.mark.parametrize("preset", ["mia", "maexchen", "mexicali"])
def test_the_true_answer_gives_what_the_exact_bids_would(preset):
    for roll, bid in product(RANKING, RANKING[3:]):
        exact = exactly(preset, roll, bid)
        game = answer_as(shown(spoken(preset), 65, roll), exact)
        assert [game["verdict"][key] for key in COST] == [exact["verdict"][key] for key in COST]


@pytest.mark.parametrize("preset", ["mia", "maexchen", "mexicali"])
def test_true_answers_give_the_true_verdict_after_a_wrong_tap_or_a_misread_roll(preset):
    for wrong, right, other in product((42, 61, 66, 21), (43, 65, 21), (31, 54, 11, 21)):
        exact = exactly(preset, other, right)
        if wrong != right:
            tapped = answer_as(Game(preset).turn(None, 41).turn(None, wrong).lift(), exactly(preset, other, wrong))
            assert answer_as(tapped.do("enter", bid=right), exact).verdict[2:] == exact.verdict[2:]
        if wrong != other:
            misread = answer_as(shown(spoken(preset), 65, wrong), exactly(preset, wrong, right))
            assert answer_as(misread.enter(other), exact).verdict[2:] == exact.verdict[2:]


# Spoken bids


def test_only_bids_that_do_something_are_tapped():
    game = spoken("mexicali").roll(41)
    assert (game["bids"], game["press"], "bid" in spoken().roll(41)["actions"]) == ([31, 32, 21], None, False)
    assert (game.roll(52).bid(32).penalties, game.roll(52).bid(31)["turn"]) == ([1, 1, 1], "Ben")


def test_the_view_names_who_rolls_after_the_speaker_though_another_may_lift():
    game = spoken("mexicali")
    assert game["after_speaker"] is None
    game.roll(41, 52)
    assert (game["speaker"], game["lifter"], game["after_speaker"]) == ("Ben", "Ann", "Cat")


def test_a_plain_bid_that_is_tapped_after_a_spoken_one_owns_up():
    game = spoken("mexicali").roll(65, 41).bid(41)
    assert (game["claim"]["effect"], game.penalties, game["to_beat"]) == ("owned-up", [0, 1, 0], 41)


def test_the_pi_asks_for_just_the_bid_that_it_must_beat():
    game = spoken(players=("Ann", "Ben", PI)).roll(41)
    assert (game["asking"], game.roll(43)["asking"], game["speaker"], game["pi_moves"]) == (None, "bid", "Ben", [])
    game.do("enter", bid=52).do("believe").roll(31, 61).bid(61)
    assert (game["turn"], game["asking"], game.do("shown").verdict) == ("Ann", None, (61, 61, True, "Ann", 1))


def test_the_pi_may_lift_a_bid_that_it_is_told_after_the_shake():
    game = spoken(players=("Ann", PI)).roll(41, 65).do("enter", bid=66).lift()
    assert game.verdict == (66, 41, False, "Ann", 1)


def test_the_bid_that_the_pi_asks_for_is_not_the_last_verdicts():
    game = spoken(players=("Ann", PI)).roll(41).do("enter", bid=66).lift().roll(52).do("enter", bid=31)
    assert (game.lives, game["bid"]) == ([5, 6], 31)


# The reveal


def revealed(game):
    return [tuple(one.values()) for one in game["verdict"]["reveal"]]


def test_the_verdict_shows_the_rolls_that_were_believed():
    game = Game(reveal=True).turn(41, 42).turn(None, 43).turn(31, 65).turn(66, 66)
    assert [turn["roll"] for turn in game["turns"]] == [None] * 4
    assert revealed(game.lift()) == [("Ann", 41, 42), ("Ben", None, 43), ("Cat", 31, 65)]
    assert (game["verdict"]["boldest"], [turn["bluff"] for turn in game["turns"]]) == (2, [True, None, True, False])
    assert Game().turn(41, 42).turn(31, 65).lift()["verdict"]["reveal"] is None


def test_conceded_dice_stay_unseen_and_a_pass_adds_no_roll():
    game = Game("maexchen", reveal=True).turn(41, 42).do("pass", value=43).turn(65, 21).do("concede")
    assert (revealed(game), [turn["roll"] for turn in game["turns"]]) == ([("Ann", 41, 42)], [41, None, None])


def test_a_revealed_roll_never_comes_back_into_play():
    game = shown(spoken(reveal=True), 41, 52).do("enter", holds=True)
    assert (game.undo()["asking"], game.undo()["speaker"]) == ("bid", "Ben")
    assert (game.undo()["turns"], game.notices) == ([], ["round-voided"])


def test_rolls_made_since_are_neither_revealed_nor_void():
    game = shown(spoken(reveal=True), 41, 52).roll(61, 62).do("enter", holds=True)
    assert (revealed(game), game["voided"]) == ([("Ann", 41, None)], 0)
    assert [turn["roll"] for turn in game["turns"]] == [41, 52, None, None]


def test_a_record_holds_what_was_shown_and_no_more():
    game = shown(shown(spoken(reveal=True), 41, 52).do("enter", holds=True), 61, 62).roll(63)
    exported = record.export(list(game.rows.values()))
    for (_, row), live in zip(replay(exported.decode()), game.rows.values(), strict=True):
        assert replace(view(row, 0), cup=None) == replace(view(live, 0), cup=None)
    assert exported.count(b"withheld") == 2


def test_dice_that_lay_open_before_do_not_open_a_later_roll():
    game = Game(bids="spoken").roll(43).do("shown").roll(65).lift()
    assert (game["asking"], game["decide"]) == ("bid", None)
