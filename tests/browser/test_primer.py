"""The four pictures that explain a game."""

from playwright.sync_api import expect

from companion.game.rules import PRESETS
from tests.browser import scenes
from tests.browser.driver import as_a_stranger
from tests.browser.looks import flaws
from tests.browser.test_layout import MISFITS

ON_BOARD = ".lesson-board"
SAYS = {
    "mia": ("die beside your name shows your lives: 6", "even 11 beats 65", "21, “Mia”, beats all, even 66"),
    "maexchen": ("“Mäxchen”", "pass the cup on unseen"),
    "meyer": ("Here 31 beats the doubles", "you bid without looking"),
    "mexicali": ("Nobody is out", "even 100 beats 65", "Whoever rolled before the bidder may lift"),
    "open-mexico": ("the lowest roll loses the round", "rolls up to 3 times"),
    "mexen": ("A 21 in the round doubles the stake", "31: Doesn't count as a roll"),
}


def test_the_primer_is_read_or_skipped_once_for_each_preset_and_found_again(service, box, open_page):
    box.start()
    tablet = open_page(service)
    for title in ("Stay in the game", "What beats what", "Peek, and say anything"):
        expect(tablet[f"{ON_BOARD} h2"]).to_have_text(title)
        tablet.tap("Next")
    tablet.tap("Got it")
    expect(tablet[".blank"]).to_be_visible()

    box.start(rules="meyer")
    expect(tablet[f"{ON_BOARD} h2"]).to_have_text("Stay in the game")
    tablet.tap("Skip")
    box.start(rules={"lives": 3})
    tablet.page.reload()
    tablet.tap("Menu", "How to play")
    expect(tablet["dialog .lesson"]).to_have_count(4)
    expect(tablet["dialog"]).to_contain_text("your lives: 3")
    expect(tablet[ON_BOARD]).to_have_count(0)  # only now that its script has come
    assert flaws(tablet) == []


def test_the_primer_turns_by_itself_for_a_watcher(service, box, open_page):
    as_a_stranger(service)
    box.start()
    tv = open_page(service, reduced_motion="no-preference")
    expect(tv[f"{ON_BOARD} h2"]).to_have_text("Stay in the game")
    tv.pause(12_000)
    expect(tv[f"{ON_BOARD} h2"]).to_have_text("What beats what")


def test_the_primer_waits_for_a_tap_and_never_holds_up_the_first_bid(service, box, open_page):
    box.start()
    tablet = open_page(service, reduced_motion="no-preference")
    expect(tablet[f"{ON_BOARD} h2"]).to_have_text("Stay in the game")
    tablet.pause(13_000)
    tablet.tap("Next")
    expect(tablet[f"{ON_BOARD} h2"]).to_have_text("What beats what")
    box.roll(43)
    tablet.catch_up()
    tablet.move(54)
    expect(tablet[".caption"]).to_have_text("Ann says")
    expect(tablet[ON_BOARD]).to_have_count(0)


def test_each_preset_is_explained_by_its_own_rules_before_a_game(service, open_page):
    tablet = open_page(service)
    tablet.tap("Regional games")
    for at, preset in enumerate(PRESETS):
        tablet.tap(f".preset >> nth={at}", "How to play")
        for words in SAYS[preset]:
            expect(tablet[".lessons"]).to_contain_text(words)
        assert ("Bluff" in tablet[".lessons"].text_content()) != PRESETS[preset].open
        tablet.page.keyboard.press("Escape")


def test_every_picture_fits_the_board_of_a_crowded_phone_in_german(service, box, open_page):
    phone, misfits = open_page(service, size="phone", locale="de-DE"), {}
    for preset in PRESETS:
        box.start(scenes.CROWD, preset, camera="none")
        phone.catch_up()
        for at in range(4):
            phone[f".dots .now:nth-child({at + 1})"].wait_for()
            misfits[preset, at] = phone.page.evaluate(MISFITS)
            phone[".lesson-keys button"].last.press("Enter")
    assert {where: found for where, found in misfits.items() if found} == {}
