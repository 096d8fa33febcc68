"""The page asks about slips, and stays true."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.driver import faces


def test_a_forgotten_bid_is_mended_after_the_verdict(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"])
    box.roll(43)
    box.turn(65, 64)
    box.do("lift")
    tablet = open_page(service)
    expect(tablet[".question p"]).to_have_text("The dice landed again before the bid of 64. Who rolled: Ben or Ann?")
    expect(tablet[".notice"]).to_have_count(0)
    tablet.move(".question button >> text=Ann")
    expect(tablet[".notice"]).to_have_text("Ann rolled once more than allowed.")
    tablet.move("Ann said 64", "Ben")
    expect(tablet[".cost"]).to_have_text("Cleo loses a life.")
    expect(tablet[".notice"]).to_have_count(0)


def test_with_no_camera_an_untapped_bid_is_mended_after_the_verdict(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"], camera="none")
    phone = open_page(service, size="phone")
    for taps in ([43], [64], ["Lift"], ["Exact dice…", *faces(52)]):
        phone.move(*taps)
    expect(phone[".why"]).to_have_text("Cleo doubted Ben's 64, and found only 52.")
    phone.move("Ben said 64", "Cleo")
    expect(phone[".why"]).to_have_text("Ann doubted Cleo's 64, and found only 52.")


def test_the_loser_who_stood_too_early_is_asked_in_other_words_than_two_names(service, box, open_page):
    box.start(rules="open-mexico")
    for roll in (41, 42, 54, 43):
        box.roll(roll)
    box.table.set_away(True)
    box.do("stand")
    box.roll(65)
    tablet = open_page(service)
    expect(tablet[".question button"]).to_have_text(["Yes, it counts", "No, the next roll"])
    tablet.move("Yes, it counts")
    expect(tablet[".cost"]).to_have_text("Ann loses a life.")


def test_a_lift_with_no_bid_asks_for_it_or_takes_back_a_carried_cup(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"])
    box.roll(43)
    tablet = open_page(service)
    tablet.move("Lift")
    expect(tablet[".shown"]).to_have_count(0)
    tablet.move(52)
    expect(tablet[".why"]).to_have_text("Ben doubted Ann's 52, and found only 43.")
    tablet.move("Ann said 52", "42")
    expect(tablet[".cost"]).to_have_text("Ben loses a life.")

    box.turn(61, 65)
    box.roll(61)
    tablet.catch_up()
    tablet.move("Lift")
    tablet.move("Cleo bid aloud", "It was no roll")
    expect(tablet[".why"]).to_have_text("Cleo doubted Ben's 65, and found only 61.")


def test_an_open_cup_shows_no_dice_until_it_is_called_a_lift(service, box, open_page):
    scenes.was_that_a_lift(box)
    tablet = open_page(service)
    expect(tablet[".shown"]).to_have_count(0)
    tablet.move("Yes, judge it")
    expect(tablet[".shown .numeral"]).to_have_text("43")


def test_overruling_is_about_the_dice_that_were_shown_or_does_nothing(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"])
    box.turn(43, 52)
    box.do("lift")
    tablet = open_page(service)
    tablet.tap("Wrong dice?")
    box.turn(41, 54)
    tablet.catch_up()
    seq = box.view.seq
    tablet.tap(*faces(62))
    expect(tablet[".toast"]).to_contain_text("that tap did nothing")
    assert box.view.seq == seq


def test_overruled_dice_that_cost_the_next_roll_say_so(service, box, open_page):
    box.start()
    box.turn(43, 52)
    box.do("lift")
    box.roll(61)
    tablet = open_page(service)
    tablet.move("Wrong dice?", *faces(53))
    expect(tablet[".notices"]).to_contain_text("Ann's new roll no longer counts")
    expect(tablet[".headline h1"]).to_have_text("Ben")


def test_an_ignored_question_names_its_turn_and_keeps_it_in_sight(service, box, open_page):
    scenes.question_long_ignored(box)
    phone = open_page(service, size="phone")
    expect(phone[".question p"]).to_contain_text("before the bid of 52. Who rolled: Alexandra or Maximilian?")
    expect(phone[".asked .side"]).to_have_text("Maximilian?52")
    expect(phone[".asked"]).to_be_in_viewport(ratio=0.95)
    expect(phone[".turns li"].last).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize(("answer", "used"), [("Ben, 2 rolls", 2), ("Ben, once", 1)])
def test_meyer_asks_how_often_the_next_player_rolled(answer, used, service, box, open_page):
    box.start(rules="meyer")
    for roll in (41, 42, 43):
        box.roll(roll)
    tablet = open_page(service)
    expect(tablet[".question button"]).to_have_text(["Ben, 2 rolls", "Ben, once", "Ann", "Only a bump"])
    tablet.move(answer)
    expect(tablet[".headline h1"]).to_have_text("Ben")
    expect(tablet[".reading p"]).to_have_text(f"Roll {used} of 2")


def test_two_questions_are_answered_one_by_one(service, box, open_page):
    box.start(scenes.FOUR)
    for bid in (52, 64):
        box.roll(41)
        box.turn(43, bid)
    box.do("lift")
    tablet = open_page(service)
    expect(tablet[".question p"]).to_contain_text("52. Who rolled: Ben or Ann?")
    tablet.move(".question button >> text=Ben")
    expect(tablet[".question p"]).to_contain_text("64. Who rolled: Dieter or Cleo?")
    tablet.move(".question button >> text=Dieter")
    expect(tablet[".why"]).to_have_text("Ann doubted Dieter's 64, and found only 43.")
    expect(tablet[".notice"]).to_have_count(0)


def test_spoken_bids_tell_one_story_and_a_pass_asks_for_its_value(service, box, open_page):
    scenes.spoken_pass(box)
    tablet = open_page(service)
    expect(tablet[".caption"]).to_have_text("Ben bids aloud")
    expect(tablet[".key.lift"]).to_contain_text("Cleo")
    expect(tablet[".turn-card > .unseen"]).to_have_text(["Ann bid aloud", "Ben rolled"])
    tablet.move("Pass as…", 64)
    expect(tablet[".caption"]).to_have_text("Cleo passes on")


def test_a_made_up_rule_is_declined_reworded_and_removed(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"], "mexicali")
    for _ in range(2):
        box.turn(21, 21)
    box.roll(41)
    tablet = open_page(service)
    tablet.move("No rule")
    tablet.type("Ben may make a rule…", "No bells")
    tablet.move("Add rule")
    tablet.tap(".made", "Change or remove: No bells")
    tablet.type("The rule", "No bluffs left")
    tablet.move("Save")
    assert [(rule.player, rule.text) for rule in box.view.made_rules] == [("Ben", "No bluffs left")]
    assert box.view.bid == 21 and box.view.rolls == 1  # the B and L of that typing pressed nothing
    tablet.move("Change or remove", "Remove the rule")
    assert box.view.made_rules == ()


def test_the_photo_tells_what_was_read_from_what_was_entered(service, box, open_page):
    box.start()
    box.turn(43, 52, photo=b"a picture")
    box.do("lift")
    tablet = open_page(service)
    tablet.move("Wrong dice?", *faces(53))
    tablet.tap("Photo")
    expect(tablet[".sides"]).to_have_text(["The camera read", "The table entered"])
    shown = tablet[".sides .dice"].evaluate_all("all => all.map((dice) => dice.ariaLabel)")
    assert shown == ["3, 4", "4, 3", "5, 3"]


def test_a_void_in_mexicali_says_that_its_social_stands(service, box, open_page):
    box.start(rules="mexicali")
    box.turn(32, 32)
    box.do("void")
    expect(open_page(service)[".notice"]).to_contain_text("already cost or turned round stands")
