"""From an empty data folder to a winner, by key presses, taps and mock pins alone."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from companion.app import Options, Service
from tests.browser.driver import press

FILM = Path(__file__).parents[1] / "films" / "film0.mp4"  # its first rolls are 43, 63, 21 and 64


def seat_players(tablet, *names):
    tablet.type("Player 1", names[0])
    for name in names[1:]:
        tablet.page.keyboard.press("Enter")
        tablet.page.keyboard.type(name)
    tablet.move("Start the game")


def set_lives(tablet, seat, lives):
    tablet.move(f".seat >> nth={seat}", f".counts button >> nth={lives}")


def test_a_film_is_played_to_the_right_winner(tmp_path, open_page):
    camera = tmp_path / FILM.name
    with Service(Options(tmp_path / "data", str(camera), "mock", "127.0.0.1", 0)) as service:
        tablet = open_page(service, host="127.0.0.1")
        tablet.tap("Tap each bid")
        seat_players(tablet, "Ann", "Ben")
        set_lives(tablet, 0, 2)
        Path(shutil.copy(FILM, tmp_path / "copy")).rename(camera)  # the camera is plugged in, and the film starts

        def has_rolled(name):
            expect(tablet[".headline h1"]).to_have_text(name)
            expect(tablet[".cup.ready"]).to_be_visible(timeout=30_000)

        has_rolled("Ann")
        tablet.move(52)
        has_rolled("Ben")
        press(service, "bid")
        expect(tablet[".caption"]).to_have_text("Ben says")
        press(service, "lift")
        expect(tablet[".why"]).to_have_text("Ann doubted Ben's 53, but 63 is high enough.")

        has_rolled("Ann")
        tablet.page.keyboard.press("b")
        has_rolled("Ben")
        for key in ("ArrowRight", "ArrowRight", "b"):
            tablet.page.keyboard.press(key)
        expect(tablet[".caption"]).to_have_text("Ben says")
        tablet.page.keyboard.press("l")
        expect(tablet[".why"]).to_have_text("Ann doubted Ben's 42, but 64 is high enough.")
        expect(tablet[".headline h1"]).to_have_text("Ben wins!")
        expect(tablet[".notice"]).to_have_count(0)


def test_a_phone_keeps_score_for_a_bare_cup(tmp_path, open_page):
    with Service(Options(tmp_path / "data", "none", "none", "127.0.0.1", 0)) as service:
        phone = open_page(service, host="127.0.0.1", size="phone", has_touch=True)
        seat_players(phone, "Zoë", "Ben", "Li")
        for seat in range(3):
            set_lives(phone, seat, 1)
        phone.move(54)
        phone.move(61)
        phone.move("Lift")
        phone.move("It is less: Ben pays")
        expect(phone[".cost"]).to_have_text("Ben loses a life.")
        phone.move(66)
        phone.move("Lift")
        phone.move("It is 66 or more")
        expect(phone[".headline h1"]).to_have_text("Li wins!")
        expect(phone[".places .name"]).to_have_text(["Li", "Zoë", "Ben"])
