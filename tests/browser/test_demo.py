"""The demo, through the real reader and the mock pins."""

import pytest
from playwright.sync_api import expect

from companion.cli import demo as mia_demo
from tests.browser.driver import Box, faces, name_the_host
from tests.support.tables import Follower


@pytest.fixture
def demo(browser, tmp_path):
    name_the_host(tmp_path / "data")
    with mia_demo.service(tmp_path, port=0, seed=7) as service:
        yield service


def peeked(tablet):
    high, low = tablet[".scene .dice"].get_attribute("aria-label").split(", ")
    return int(high + low)


def test_a_newcomer_plays_the_pi_to_a_winner_by_mouse(demo, open_page):
    box, tablet = Box(demo), open_page(demo)
    expect(tablet[".lesson-board"]).to_be_visible()
    expect(tablet[".seat .name"]).to_have_text(["Guest", "Pi"])
    box.do("new", players=["Guest", {"name": "Pi", "level": 3}], rules={"lives": 1})
    tablet.catch_up()
    tablet.tap(".handles .primary")
    expect(tablet[".cup.ready"]).to_be_visible()
    tablet.pause()
    tablet.control("Hold to peek").hover()
    tablet.page.mouse.down()
    assert peeked(tablet) in box.view.bids
    tablet.page.mouse.up()
    tablet.pause()
    expect(tablet[".scene .dice"]).to_have_count(0)

    tablet.tap(".key.bid")  # no roll is under 31, so its top level believes it, and the page shakes for it
    expect(tablet[".caption"]).to_have_text("Pi says")
    tablet.tap(".key.lift")
    expect(tablet[".headline h1"]).to_contain_text("wins!")
    verdict = box.view.verdict
    assert box.view.winner == ("Pi" if verdict.holds else "Guest")
    expect(tablet[".shown .numeral"]).to_have_text(str(verdict.roll))

    tablet.tap("Photo")
    expect(tablet["dialog"]).to_contain_text("undersides")
    expect(tablet[".photo"]).not_to_have_js_property("naturalWidth", 0)
    tablet.tap("Close")
    tablet.move("Rematch")
    assert [player.lives for player in box.view.players] == [1, 1]


def test_two_people_play_to_a_winner_by_keyboard_and_keep_a_die(demo, open_page):
    box = Box(demo)
    box.do("new", players=["Ann", "Ben"], rules={"lives": 1, "rolls": 2})
    tablet = open_page(demo)
    keyboard = tablet.page.keyboard

    def peek():
        keyboard.down("p")
        value = peeked(tablet)
        keyboard.up("p")
        return value

    expect(tablet.control("Shake")).to_be_enabled()
    keyboard.press("s")
    expect(tablet[".reading"]).to_contain_text("Roll 1 of 2")
    higher = peek() // 10
    keyboard.press("1")
    expect(tablet[".cup.ready:not(.shaking) .reading"]).to_contain_text("Roll 2 of 2")
    roll = peek()
    assert higher in divmod(roll, 10)

    keyboard.press("ArrowRight")
    expect(tablet[".key.bid .numeral"]).to_have_text("32")
    tablet.pause()
    keyboard.press("b")
    expect(tablet[".caption"]).to_have_text("Ann says")
    tablet.pause()
    keyboard.press("l")
    expect(tablet[".headline h1"]).to_have_text("Ben wins!" if roll == 31 else "Ann wins!")
    assert (box.view.verdict.bid, box.view.verdict.roll) == (32, roll)


def test_the_cup_is_taken_off_and_put_back(demo, open_page):
    box = Box(demo)
    box.do("new", players=["Ann", "Ben"], rules={"bids": "spoken", "lifts": "seen"})
    tablet = open_page(demo)
    tablet.tap("Shake")
    tablet.control("Cup off").wait_for()
    tablet.tap("Cup off")
    expect(tablet[".scene .dice"]).to_be_visible()
    assert divmod(peeked(tablet), 10) == box.view.dice
    tablet.move("Ann pays")
    tablet.tap("Cup back")
    expect(tablet[".scene .dice"]).to_have_count(0)


def test_nobody_shakes_for_the_pi_while_a_correction_is_open(demo, open_page):
    box, tablet = Box(demo), open_page(demo)
    box.do("new", players=["Guest", {"name": "Pi", "level": 1}], rules={"opener": "lifter"})
    Follower(demo.table).until(camera=None)
    box.turn(41, 21)
    expect(tablet[".stamp"]).to_be_visible()
    tablet.stop_the_clock()
    tablet.tap("Wrong dice?")
    tablet.pause(10_000)
    expect(tablet[".cup.shaking"]).to_have_count(0)
    tablet.tap("Cancel")
    with tablet.page.expect_request("**/api/demo"):
        tablet.pause(10_000)


def test_set_up_reaches_ready(demo, open_page):
    Box(demo).do("end")
    tablet = open_page(demo, "/setup")
    tablet[".live img"].wait_for()
    for _ in range(8):
        tablet.tap("Shake")
        high, low = map(int, tablet[".test-cup .dice"].get_attribute("aria-label").split(", "))
        expect(tablet[".live .dice"]).to_have_attribute("aria-label", f"{7 - high}, {7 - low}")
        with tablet.page.expect_response(lambda answer: answer.request.method == "POST") as judged:
            tablet.tap(*faces(10 * high + low))
        if judged.value.json()["ready"]:
            break
    expect(tablet[".outcome h2"]).to_have_text("Ready to play")


def test_set_up_shows_the_camera_and_judges_a_test_roll(demo, open_page):
    tablet = open_page(demo)
    tablet.tap("Shake")
    expect(tablet[".cup.ready"]).to_be_visible()
    tablet.page.keyboard.press("p")
    high, low = divmod(peeked(tablet), 10)

    tablet.tap("Menu", "Set up")
    expect(tablet["main"]).to_contain_text("waits until this round is over")
    tablet.page.go_back()
    tablet.tap("Menu", "End the game", "End it")
    tablet.page.go_forward()
    expect(tablet[".live .dice"]).to_have_attribute("aria-label", f"{7 - high}, {7 - low}")
    tablet.tap(f'.faces:first-child [aria-label="{high}"]', f'.faces:last-child [aria-label="{low}"]')
    expect(tablet[".findings"]).to_contain_text("same from both sides" if high + low == 7 else "Read right")

    pin = demo.referee.mock_pins.pin(demo.referee.settings.pins.lift)
    pin.drive_low()
    pin.drive_high()
    expect(tablet[".lamps .done"]).to_have_text("Lift1")
    assert tablet.serious_findings() == []
