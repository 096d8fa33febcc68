"""Mending the round's list. Ann, Ben, Cat and Dan sit in that order."""

import pytest

from companion.archive.recap import recap
from companion.archive.summary import summarise
from companion.referee import commands as do
from companion.refusals import Refused
from companion.table import Table
from tests.game.script import Game
from tests.support.tables import notices, roll, start

FOUR = ("Ann", "Ben", "Cat", "Dan")
PI = {"name": "Pi", "level": 1}


def strip(game):
    return ", ".join(f"{turn['player']} {turn['bid'] or turn['do']}" for turn in game["turns"])


def answers(game):
    return [(answer["do"], answer["player"]) for answer in game["question"]["answers"]]


def answer(game, index=0):
    chosen = game["question"]["answers"][index]
    return game.do(chosen["do"], entry=chosen["entry"])


@pytest.mark.parametrize("preset", ["mia", "meyer"])
@pytest.mark.parametrize("landings", [(53, 32, 41), (41,)], ids=["all seen", "only the last seen"])
@pytest.mark.parametrize("said_after", range(3), ids=["the roll", "the bid", "the verdict"])
def test_any_player_can_be_named(preset, landings, said_after):
    game = Game(preset, FOUR).roll(*landings)
    steps = [lambda: game.bid(66), game.lift]
    steps.insert(said_after, lambda: game.do("assign", player="Cat"))
    for step in steps:
        step()
    assert (game.verdict, game["verdict"]["lifter"]) == ((66, 41, False, "Cat", 1), "Dan")
    assert (game["question"], game.notices) == (None, [])


def test_a_turn_can_be_given_back():
    game = Game(players=FOUR).turn(41, 66).do("assign", player="Cat").do("assign", player="Ann")
    assert (strip(game), game["turn"]) == ("Ann 66", "Ben")


def test_two_rolls_that_are_given_to_the_next_player_are_both_used():
    game = answer(Game("meyer", FOUR).roll(41, 62, 32))
    assert (game["turn"], game["rolls"], game["question"]) == ("Ben", 2, None)


@pytest.mark.parametrize("first", [0, 1])
def test_each_question_stands_by_itself(first):
    game = Game(players=FOUR).roll(31).turn(41, 52).roll(32).turn(43, 66).lift()
    doubted = [turn["entry"] for turn in game["turns"] if turn["in_doubt"]]
    game.do("next", entry=doubted.pop(first))
    assert (game["question"]["entry"], game["in_doubt"]) == (doubted[0], True)
    answer(game)
    assert (strip(game), game["verdict"]["loser"], game.notices) == ("Ann bid, Ben 52, Cat bid, Dan 66", "Dan", [])


def test_an_ignored_question_stays_and_names_its_turn():
    game = Game(players=FOUR).roll(31).turn(41, 42)
    asked = game["question"]
    for bid in (43, 51, 52, 53):
        assert game.turn(54, bid)["question"] == asked
    assert game["turns"][1]["entry"] == asked["entry"]


def test_a_late_answer_leaves_the_same_history_as_a_prompt_one():
    prompt = Game(recap=True).roll(53, 41).do("next").bid(65).lift()
    late = Game(recap=True).roll(53, 41).bid(65).lift()
    entry = late["question"]["entry"]
    late.roll(31, 32).do("next", entry=entry)
    prompt, late = (list(game.do("end").rows.values()) for game in (prompt, late))
    assert recap(late) == recap(prompt)
    assert summarise(late).tallies == summarise(prompt).tallies


def test_only_the_carried_landing_is_dropped():
    game = Game().turn(43, 52).roll(61, 65).do("carried")
    assert game.bid(65).lift().verdict == (65, 65, True, "Cat", 1)


def test_the_pi_asks_for_a_bid_that_it_does_not_know():
    game = Game(players=("Ann", PI)).roll(41, 54)
    assert answers(game)[0] == ("next", "Pi")
    answer(game)
    assert (game["asking"], game["pi_moves"], game.refuses("bid", value=54)) == ("bid", [], "enter-first")
    assert "lift" in game.do("enter", bid=66)["pi_moves"]
    assert game.lift().verdict == (66, 41, False, "Ann", 1)


def test_a_late_bid_before_the_pi_is_mended_after_its_lift():
    game = Game(players=("Ann", PI)).roll(66, 31).bid(66).lift()
    assert (game.verdict[:2], game["in_doubt"]) == ((66, 31), True)
    assert answers(game)[0] == ("next", "Pi")
    assert (answer(game).verdict, game.lives, game.notices) == ((66, 66, True, "Pi", 1), [6, 5], [])


def test_a_cup_that_was_only_carried_to_the_pi():
    game = Game(players=("Ann", PI)).turn(41, 52).do("believe").roll(31).do("carried")
    assert (strip(game), game["turn"], game["cup"], game.notices) == ("Ann 52", "Pi", "waiting", [])


@pytest.mark.parametrize("mend", [{"do": "carried"}, {"do": "assign", "player": "Ben"}])
def test_a_mend_of_a_roll_that_the_pi_has_bid_on_voids_the_round(mend):
    game = Game(players=("Ann", PI, "Ben")).turn(41, 52).do("believe").turn(31, 61).do(**mend)
    assert (game["turns"], game.lives, game.notices[-1]) == ([], [6, 6, 6], "round-voided")


def test_with_no_camera_a_verdict_outlasts_the_pis_bid_and_can_be_mended():
    game = Game(players=("Ann", PI)).do("bid", value=52, unseen=True).lift().enter(65)
    game.do("bid", value=54, unseen=True)
    assert (game["verdict"]["loser"], game["bid"]) == ("Pi", 54)
    assert (game.enter(31)["verdict"]["loser"], game["turn"], game["bid"]) == ("Ann", "Ann", None)
    assert game.do("bid", value=41, unseen=True)["verdict"] is None


def test_a_roll_that_another_game_showed_is_void(table):
    start(table)
    roll(table, 31)
    table.submit(do.Bid(52))
    start(table, preset="open-mexico")
    roll(table, 31)
    table.submit(do.Undo())
    assert (table.submit(do.Undo()).claim, notices(table)) == (None, ["round-voided"])


def test_a_roll_that_a_mended_lift_showed_is_void():
    game = Game().turn(43, 52).roll(61).do("lift", unbid=True).do("carried")
    assert game.verdict == (52, 43, False, "Ann", 1)
    assert (game.undo().undo()["claim"], game.notices) == (None, ["round-voided"])


@pytest.mark.parametrize(("seconds", "winner"), [(2, "Ben"), (60, "Ann")])
def test_only_a_prompt_landing_changes_a_game_that_an_early_stand_ended(store, clock, seconds, winner):
    table = Table(store, clock=clock)
    start(table, ["Ann", "Ben"], preset="open-mexico", lives=1)
    for value in (41, 42, 54, 43):
        roll(table, value)
    table.set_away(True)
    table.submit(do.Stand())
    clock.now += seconds
    roll(table, 65)
    assert table.view.winner == winner


@pytest.mark.parametrize("rules", [{}, {"rolls": 2}, {"bids": "spoken"}])
def test_no_question_offers_one_name_twice(rules):
    game = Game(players=("Ann", "Ben"), **rules)
    for landing in (None, 41, 42, None, 43, 51, 52):
        if game.roll(landing)["question"]:
            assert answers(game)[0][1] != answers(game)[1][1]


def test_after_21_there_is_no_roll_to_lift_unbid():
    game = Game().turn(43, 21)
    assert (game.refuses("lift", unbid=True, unseen=True), game["unbid_lifter"]) == ("no-bid-left", None)


@pytest.mark.parametrize("change", [{"do": "leave"}, {"do": "reorder"}, {"do": "sit-out"}])
def test_the_seat_of_a_player_who_is_out_voids_nothing(change):
    game = Game(players=FOUR).do("lives", player="Dan", lives=0).turn(43, 52)
    game.do(**change, **{"players": ["Dan", *FOUR[:3]]} if change["do"] == "reorder" else {"player": "Dan"})
    assert (game["bid"], game["turn"], game["voided"]) == (52, "Ben", 0)


def test_a_made_up_rule_goes_with_its_corrected_21():
    game = Game("mexicali").turn(21, 21).lift().do("rule", text="No names")
    assert game["made_rules"]
    assert (game.do("enter", bid=66)["made_rules"], game["rule_makers"]) == ([], [])


def test_the_view_says_the_last_move():
    game = Game().turn(43, 52)
    moves = [game["last"], game.do("enter", bid=53)["last"], game.undo()["last"], game.lift()["last"]]
    assert [(last["do"], last["value"], last["judged"]) for last in moves] == [
        ("bid", 52, False),
        ("enter", 53, False),
        ("undo", None, False),
        ("lift", None, True),
    ]


def test_an_earlier_bid_can_be_changed_only_to_what_fits(table):
    start(table)
    for bid in (41, 43, 52):
        roll(table, 31)
        table.submit(do.Bid(bid))
    entry = table.view.turns[1].entry
    assert table.turn_options(entry).bids == [42, 51]
    assert [turn.bid for turn in table.submit(do.Enter(bid=51, entry=entry)).turns] == [41, 51, 52]


def test_a_mend_that_leaves_the_verdict_as_it_was_does_not_give_it_again():
    game = Game("meyer").roll(62, 63, 21).bid(51).lift()
    assert game.do("carried", entry=2)["last"]["judged"] is False


def test_the_dice_of_an_earlier_open_roll_can_be_corrected():
    game = Game("open-mexico").stand(41).roll(52)
    assert game.do("enter", dice=[6, 5], entry=1)["results"][0]["roll"] == 65


def test_a_roll_that_is_given_back_to_an_early_press_is_neither_asked_about_nor_called_extra():
    game = Game().roll(41).apply(do.Bid(52, away=True)).roll(63).do("previous")
    assert (game["question"], game.notices, game.lift().verdict) == (None, [], (52, 63, True, "Ben", 1))


def test_next_means_the_landing_that_is_still_in_doubt():
    game = Game(players=("Ann", "Ben", "Cat", "Dan")).roll(41, 42).bid(52).roll(43, 51).bid(61)
    game.do("confirm", entry=game["turns"][-1]["entry"]).do("next")
    assert [turn["player"] for turn in game["turns"]] == ["Ann", "Ben", "Cat", "Cat"]


def test_a_bid_for_a_turn_that_has_none_changes_no_other_turn():
    game = Game().turn(41, 52).roll(43)
    assert game.refuses("enter", bid=61, entry=game["turns"][-1]["entry"]) == "nothing-to-correct"


def test_no_bid_can_be_entered_before_one_is_made():
    assert (Game()["enterable"], Game().roll(41)["enterable"], Game().roll(41)["corrects"]) == ([], [], [])


def test_an_open_roll_that_was_not_read_takes_the_first_reading_and_keeps_it():
    game = Game("open-mexico").do("roll", dice=None, reason="stacked").do("see", dice=[5, 2])
    assert (game["dice"], game.refuses("see", dice=[6, 6])) == ([5, 2], "no-change")


def test_in_a_game_of_format_1_an_answer_about_the_judged_round_keeps_the_next_roll():
    game = Game().apply(do.New(("Ann", "Ben", "Cat"), "mia", 1)).roll(41, 42).bid(52).lift().roll(63)
    assert game.do("confirm", entry=game["turns"][1]["entry"])["rolls"] == 1


def test_a_player_is_not_renamed_to_what_looks_like_another(table):
    start(table)
    with pytest.raises(Refused) as refusal:
        table.submit(do.Rename("Ann", "Ben\N{HANGUL FILLER}"))
    assert refusal.value.kind == "same-name"
