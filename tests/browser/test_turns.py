"""The round as a strip of turns, each of which can be mended in two taps."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.driver import as_a_stranger
from tests.browser.looks import flaws


def expect_turns(tablet, *turns):
    expect(tablet[".turn-card > .unseen"]).to_have_text(list(turns))


@pytest.mark.parametrize(
    ("size", "flat"), [("tablet", True), ("phone", False), ("sideways", False), ("sideways", True)]
)
def test_a_turn_is_given_to_any_player_after_the_verdict(size, flat, service, box, open_page):
    box.start(scenes.FOUR, "meyer")
    box.roll(53)
    box.roll(54)
    box.turn(41, 66)
    box.do("lift")
    tablet = open_page(service, size=size, script=f"localStorage['mia-flat'] = {str(flat).lower()}")
    tablet.move("Ann said 66", "Cleo")
    expect_turns(tablet, "Ann bid aloud", "Ben bid aloud", "Cleo said 66")
    expect(tablet[".why"]).to_have_text("Dieter doubted Cleo's 66, and found only 41.")
    expect(tablet[".undo"]).to_contain_text("giving the turn to Cleo")
    expect(tablet["dialog"]).to_be_hidden()


def test_the_landing_that_was_no_roll_is_the_one_removed(service, box, open_page):
    box.start()
    box.turn(41, 52)
    box.roll(41)
    box.roll(65)
    tablet = open_page(service)
    tablet.move("Ben rolled", "It was no roll")
    expect(tablet[".question"]).to_have_count(0)
    tablet.move(61)
    tablet.move("Lift")
    expect(tablet[".shown .numeral"]).to_have_text("65")


def test_an_earlier_bid_can_become_only_what_fits_between_its_neighbours(service, box, open_page):
    scenes.long_round(box)
    phone = open_page(service, size="phone")
    phone.tap("Ben said 43")
    expect(phone["dialog .counts :enabled"]).to_have_text(["41", "42", "51", "52", "53"])
    assert flaws(phone) == []
    phone.move("52")
    assert [turn.bid for turn in box.view.turns[:3]] == [32, 52, 54]


def test_the_sheet_keeps_to_its_turn_while_play_goes_on(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"])
    box.turn(43, 52)
    tablet = open_page(service)
    tablet.tap("Ann said 52")
    expect(tablet.control("62")).to_be_enabled()
    box.turn(41, 54)
    expect(tablet.control("62")).to_be_disabled()
    tablet.move("53")
    expect_turns(tablet, "Ann said 53", "Ben said 54")

    tablet.tap("Ben said 54")
    for _ in range(3):
        box.do("undo")
    box.roll(65)
    tablet.catch_up()
    expect(tablet["dialog p"]).to_have_text("That turn can no longer be changed.")


def test_a_forgotten_stand_is_mended_in_an_open_game(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"], "open-mexico")
    box.roll(41)
    box.roll(54)
    tablet = open_page(service)
    tablet.tap("Ann rolled 54")
    expect(tablet["dialog .counts"]).to_have_count(0)
    tablet.move("Ben")
    expect_turns(tablet, "Ann rolled 41", "Ben rolled 54")
    expect(tablet[".headline h1"]).to_have_text("Cleo")


def test_a_spoken_bid_can_be_filled_in_and_a_pass_changed(service, box, open_page):
    scenes.spoken_pass(box)
    tablet = open_page(service)
    tablet.move("Ann bid aloud", "43")
    tablet.move("Pass as…", 64)
    tablet.tap("Cleo passed on 64")
    expect(tablet["dialog legend"]).to_have_text("Change the bid to")
    tablet.move("65")
    expect_turns(tablet, "Ann said 43", "Ben bid aloud", "Cleo passed on 65")


def test_a_turn_is_mended_by_keyboard(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"])
    box.turn(43, 52)
    tablet = open_page(service)

    def choose(name):
        expect(tablet.control(name)).to_be_enabled()
        for _ in range(20):
            tablet.page.keyboard.press("Tab")
            if tablet.control(name).evaluate("control => control === document.activeElement"):
                break
        tablet.pause()
        tablet.page.keyboard.press("Enter")

    choose("Ann said 52")
    expect(tablet["dialog"]).to_be_visible()
    choose("Cleo")
    expect(tablet["dialog"]).to_be_hidden()
    expect(tablet.control("Cleo said 52")).to_be_focused()


def test_a_watcher_sees_the_turns_and_cannot_tap_them(service, box, open_page):
    as_a_stranger(service)
    scenes.long_round(box)
    phone = open_page(service, size="phone")
    expect(phone[".turn-card"]).to_have_count(8)
    expect(phone[".turns button"]).to_have_count(0)
    assert phone.serious_findings() == []


def test_a_sheet_with_twenty_names_can_be_read(service, box, open_page):
    scenes.truth_in_a_crowd(box)
    tablet = open_page(service, locale="de-DE")
    tablet.tap(".turn-card")
    expect(tablet.control("Ruth")).to_be_enabled()
    expect(tablet.control("Gus")).to_be_disabled()  # who sits out
    assert flaws(tablet) == []


def test_a_bid_corrected_after_the_one_answer_is_asked_about_again(service, box, open_page):
    box.start(camera="none")
    tablet = open_page(service)
    for tap in (31, ".key.lift", ".pays"):
        tablet.move(tap)
    expect(tablet[".cost"]).to_have_text("Ben loses a life.")
    expect(tablet[".undo small"]).to_have_text("the answer")
    tablet.move("Ann said 31", "66")
    expect(tablet[".pays.held"]).to_contain_text("66 or more")
    expect(tablet[".undo small"]).to_have_text("the bid entered (66)")
    tablet.move(".pays.bluffed")
    expect(tablet[".cost"]).to_have_text("Ann loses a life.")
    assert [player.lives for player in box.view.players] == [5, 6]
