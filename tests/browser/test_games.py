"""Each preset, and the turns that an evening takes."""

import pytest
from playwright.sync_api import expect

from companion.game.rules import PRESETS
from tests.browser.driver import faces


def mia(tablet, box):
    box.roll(43)
    tablet.move(54)
    box.roll(66)
    tablet.move(".key.bid")
    tablet.move("Lift")
    return "Ann doubted Ben's 61, but 66 is high enough.", "Ann loses a life."


def open_mexico(tablet, box):
    box.roll(54)
    tablet.move("Stand")
    expect(tablet[".rung.current"]).to_have_text("54Ann")
    box.roll(42)
    return "Ben rolled lowest, with 42.", "Ben loses a life."


def mexicali(tablet, box):
    box.roll(21)
    tablet.move(21)
    box.roll(52)
    tablet.catch_up()
    tablet.type("Ann may make a rule…", "<b>No names</b> 李 🎲")
    tablet.move("Add rule")
    tablet.move(52)
    expect(tablet[".remark"]).to_have_text("Ben owns up and drinks.")
    box.roll(41)
    tablet.move(33)
    tablet.move("Lift")
    expect(tablet[".made-rule"]).to_have_text("Ann<b>No names</b> 李 🎲")
    return "Ben doubted Ann's 300, and 41 is under the bid before, 52.", "Ann drinks."


def maexchen(tablet, box):
    box.roll(65)
    tablet.move(65)
    tablet.move("Pass higher", 21)
    tablet.move("Give in")
    return "Ann gave in to Ben, with the dice unseen.", "Ann loses a life."


def meyer(tablet, box):
    box.roll(42)
    box.roll(21)
    tablet.move(31)
    tablet.move("Lift")
    return "Ben doubted Ann's 31, but 21 is high enough.", "Ben loses 2 lives."


def mexen(tablet, box):
    box.roll(31)
    expect(tablet[".remark"]).to_have_text("Doesn't count as a roll.")
    box.roll(32)
    box.roll(22)
    expect(tablet[".result"]).to_have_text(["32", "200"])
    return "Ann rolled lowest, with 32.", "Ann loses a life."


# A round of each preset, which returns what the verdict must say.
ROUNDS = {play.__name__.replace("_", "-"): play for play in (mia, open_mexico, mexicali, maexchen, meyer, mexen)}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_set_up_and_played_to_a_winner(preset, service, box, open_page):
    box.table.set_camera(None)
    tablet = open_page(service)
    assert tablet.page.evaluate("isSecureContext") is False
    tablet.type("Player 1", "Ann")
    tablet.type("Player 2", "Ben")
    tablet.tap("Tap each bid")
    tablet.move("Regional games", f".preset >> nth={list(PRESETS).index(preset)}", "Start the game")

    why, cost = ROUNDS[preset](tablet, box)
    expect(tablet[".why"]).to_have_text(why)
    expect(tablet[".cost"]).to_have_text(cost)
    assert tablet.serious_findings() == []
    tablet.move("Menu", "End the game", "End it")
    expect(tablet[".headline h1"]).to_have_text("A tie" if preset == "mexicali" else f"{box.view.winner} wins!")


def test_without_a_camera_the_table_taps_in_what_it_sees(service, box, open_page):
    box.start(camera="none")
    tablet = open_page(service)
    tablet.move(62)
    tablet.move("Lift")
    tablet.move("Exact dice…", *faces(44))
    expect(tablet[".stamp"]).to_have_text("Holds")
    tablet.move("Wrong dice?", *faces(43))
    expect(tablet[".cost"]).to_have_text("Ann loses a life.")

    box.start(rules={"bids": "spoken"}, camera="none")
    tablet.catch_up()
    tablet.move("Shaken")
    tablet.move("Lift")
    tablet.move("Exact bid…", 53)
    tablet.move("Exact dice…", *faces(52))
    expect(tablet[".stamp"]).to_have_text("Bluff")

    box.start(rules="open-mexico", camera="none")
    tablet.catch_up()
    tablet.tap(*faces(65))
    expect(tablet[".value .numeral"]).to_have_text("65")
    tablet.move("Stand")
    tablet.tap(*faces(11))
    expect(tablet[".why"]).to_have_text("Ann rolled lowest, with 65.")
    tablet.tap("Wrong dice?")
    expect(tablet[".aside"]).to_contain_text("what Ben really rolled")

    box.start([{"name": "Pi", "level": 1}, "Ann"], camera="none")
    tablet.catch_up()
    expect(tablet[".caption"]).to_have_text("Pi says")
    expect(tablet[".headline"]).to_contain_text("First shake the cup for Pi, without peeking.")


def test_slips_are_mended_with_a_tap_or_two(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"], {"pass": "on-21"})
    tablet = open_page(service)
    tablet.move("The camera missed it")
    box.table.sight(None, "stacked", shaken=True)
    expect(tablet[".reading"]).to_contain_text("One die is on the other. Shake again.")
    box.roll(41)
    box.roll(52)
    expect(tablet[".question"]).to_contain_text("Who rolled: Ben or Ann?")
    tablet.move(".question button >> text=Ben")
    tablet.move(64)
    tablet.move("Ben said 64", "21")
    tablet.move("Pass on")
    tablet.move("Try for 21")
    box.roll(21)
    expect(tablet[".cost"]).to_have_text("Nobody pays.")
    expect(tablet[".undo"]).to_contain_text("Ann's roll")
    tablet.move("Undo")
    assert box.view.phase == "trying"


def test_people_come_and_go_whatever_they_are_called(service, box, open_page):
    box.start(["<b>", "O'Neil", "李"])
    tablet = open_page(service)
    tablet.tap("Menu", "Players")
    tablet.type("A latecomer's name", "{n} 🎲")
    tablet.move("Join")
    tablet.move("Move {n} 🎲 up")
    assert tablet.serious_findings() == []
    tablet.move("O'Neil", "Sit out")
    tablet.move(".seat >> nth=0", ".counts button >> nth=2")
    tablet.move(".seat >> nth=2", "Give a penalty")
    expect(tablet[".undo small"]).to_have_text("{n} 🎲's penalty")
    tablet.move(".seat >> nth=3", "Leave the game")
    box.roll(41)
    tablet.catch_up()
    tablet.move("Menu", "Void this round")
    expect(tablet[".seat"]).to_have_text(["<b>2 lives", "O'NeilSitting out6 lives", "{n} 🎲5 lives"])
    expect(tablet[".notice"]).to_contain_text("voided")


def test_a_double_tap_acts_once(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"], {"lives": 1}, camera="none")
    tablet = open_page(service)

    def double_tap(first, second):
        """The second lands 300 ms later, on what the first one brought up."""
        tablet.pause()
        tablet.stop_the_clock()
        seq = box.view.seq
        tablet.control(first).click()
        tablet.page.wait_for_selector(f'.table[data-seq="{seq + 1}"]')
        tablet.pause(300)
        spot = tablet.control(second).bounding_box()
        tablet.page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
        tablet.page.keyboard.press("Enter")
        tablet.page.evaluate("fetch('/api/state')")  # a command would have been answered by now
        assert box.view.seq == seq + 1
        tablet.page.clock.resume()

    double_tap(".key.bid", ".key.bid")
    double_tap(54, 61)
    double_tap(".undo", ".undo")
    box.do("lives", player="Cleo", lives=0)
    box.do("bid", value=54)
    box.do("lift")
    tablet.catch_up()
    tablet.tap("Exact dice…", faces(43)[0])
    double_tap(faces(43)[1], "Rematch")


def test_the_verdict_that_ends_the_game_can_be_overruled(service, box, open_page):
    box.start(rules={"lives": 1})
    box.turn(43, 62)
    box.do("lift")
    tablet = open_page(service)
    expect(tablet[".headline h1"]).to_have_text("Ben wins!")
    tablet.move("Wrong dice?", *faces(63))
    expect(tablet[".headline h1"]).to_have_text("Ann wins!")
