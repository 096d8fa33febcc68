"""One scan makes a phone the camera, or a seat."""

import re

import pytest
from playwright.sync_api import expect

from companion import guests
from companion.archive.tonight import Evening
from tests.browser.driver import HOST, Box, as_a_stranger, serve
from tests.browser.looks import flaws
from tests.browser.test_caller import LISTEN, said
from tests.support.browsers import camera_phone, film_start, pass_the_warning, scanned
from tests.support.tables import Follower, notices


@pytest.fixture
def service(browser, tmp_path):
    with serve(tmp_path / "data", secure_ports=(0,)) as service:
        yield service


@pytest.fixture
def party(service, open_page):
    """The table's own screen, and a way to add a guest's phone."""
    link, join = service.pairing.link, scanned(service, "join").path
    as_a_stranger(service)

    def guest(name=None):
        phone = open_page(service, join, size="phone")
        if name:
            phone.type("Your name", name)
            phone.tap("Join")
        return phone

    return open_page(service, link), guest


def test_a_phone_goes_from_the_code_through_the_warning_to_a_judged_roll(browser, open_page, tmp_path):
    with (
        serve(tmp_path / "data", camera="page", secure_ports=(0,)) as service,
        camera_phone(browser.browser_type, film_start("rounds0.mp4", 15.5), tmp_path) as phone,
    ):
        address, link, views = scanned(service, "camera").geturl(), service.pairing.link, Follower(service.table)
        as_a_stranger(service)
        tablet = open_page(service, link)
        tablet.tap("Menu", "Set up")
        expect(tablet['[data-code="camera"] .qr']).not_to_have_js_property("naturalWidth", 0)
        expect(tablet[".browser-warnings"]).to_contain_text("Your connection is not private")
        tablet.tap("Back")
        Box(service).do("new", players=["Ann", "Ben"], rules={"bids": "spoken", "lifts": "seen"})

        pass_the_warning(phone, address)
        expect(phone.get_by_role("status")).to_contain_text("It works")
        views.until(camera=None)
        views.until(dice=[5, 4])
        tablet.move("said more")
        assert (service.table.view.verdict.roll, service.table.view.verdict.why) == (54, "bluff")
        assert phone.locator("video").bounding_box()["width"] == 1
        assert phone.evaluate("fetch('/api/setup').then((reply) => reply.status)") == 403

        ports = service.port, service.secure_port
        service.__exit__()
        expect(phone.get_by_role("alert")).to_contain_text("Looking for the table")
        with serve(tmp_path / "data", ports[0], "page", secure_ports=ports[1:]) as again:
            as_a_stranger(again)
            Follower(again.table).until(camera=None)


def test_a_camera_that_drops_out_is_called_and_aimed_again_between_rounds(service, box, open_page):
    service.table.show_camera_kind("page")
    box.start()
    tablet = open_page(service, script=LISTEN)
    tablet.tap("Sound")
    box.turn(31, 65)
    tablet.catch_up()
    said(tablet)
    service.table.set_camera("stalled")
    expect(tablet["main"]).to_contain_text("Wake the phone")  # it is no move, so `said` would not wait for it
    assert said(tablet) == ["Camera stalled. Wake the phone, and open its page. Play goes on."]
    tablet.tap("Menu", "Set up")
    expect(tablet["main"]).to_contain_text("waits until this round is over")
    box.do("lift")
    tablet.tap("Set the camera up now", "A phone")
    expect(tablet['[data-step="camera"] .qr']).to_be_visible()
    assert (notices(service.table), flaws(tablet)) == (["aiming"], [])
    tablet.tap("Back to the game")
    tablet.catch_up()
    expect(tablet[".notice"]).to_have_count(0)
    assert (service.table.view.round, service.table.view.over) == (2, False)


def test_a_tablet_is_shown_its_warning_before_it_is_sent_to_the_secure_address(service, open_page):
    tablet = open_page(service)
    tablet.tap("Menu", "Secure address")
    expect(tablet["dialog"]).to_contain_text("Tap Advanced, then Proceed.")
    expect(tablet.control("Go there")).to_have_attribute("href", f"https://{HOST}:{service.secure_port}/")


def test_the_screen_is_kept_on_during_a_game(service, box, open_page):
    box.start()
    tablet = open_page(
        service, host="localhost", script="navigator.wakeLock.request = async (what) => (window.held = what)"
    )
    tablet.page.wait_for_function("() => window.held === 'screen'")


def test_three_guests_and_a_shared_screen_play_to_a_winner_by_taps(service, party):
    screen, guest = party
    expect(screen['[data-code="join"] .qr']).not_to_have_js_property("naturalWidth", 0)
    ann, ben, cat = phones = [guest(name) for name in ("Ann", "Ben", "Cat")]
    expect(cat[".joining"]).to_contain_text("Also here: Ann and Ben")
    expect(screen[".entrant input"].nth(2)).to_have_value("Cat")
    screen.move("3 lives", "Start the game")
    ann.catch_up()
    expect(ben[".deck"]).to_have_count(0)
    expect(ben[".own"]).to_contain_text("Ben")
    assert flaws(ann) == []

    seats = dict(zip(("Ann", "Ben", "Cat"), phones, strict=True))
    while not (view := service.table.view).over:
        bidder = seats[view.turn]
        bidder.catch_up()
        bidder.move(54)
        lifter = seats[service.table.view.lifter]
        lifter.catch_up()
        expect(lifter[".undo"]).to_have_count(0)
        lifter.move(".key.lift")
        lifter.move(".bluffed")
        if view.round == 2:
            ben.page.reload()
    for page in (screen, *phones):
        expect(page[".headline h1"]).to_have_text("Cat wins!")
    cat.tap("Menu")
    expect(cat["dialog"]).not_to_contain_text(re.compile("Set up|Devices|New game|Export"))


def test_in_mid_game_a_guest_takes_a_free_seat_or_comes_late_and_the_table_frees_it(service, box, party):
    screen, guest = party
    box.start(camera="none")
    ben = guest()
    assert flaws(ben) == []
    ben.tap("Ben")
    expect(guest("<b>Dan")[".own"]).to_contain_text("<b>Dan")
    expect(guest()[".joining .row button"]).to_have_text(["Ann"])
    screen.tap("Menu", "Guests' phones", "Free the seat")
    expect(ben[".joining"]).to_contain_text("Who are you?")
    assert flaws(screen) == []


def test_an_unattended_table_invites_the_next_party_who_start_and_undo(service, box, party, monkeypatch):
    screen, guest = party
    screen.tap("Menu", "Guests' phones", "Leave the table to guests", "Close")
    box.start(["Old", "Older"], camera="none")
    screen.catch_up()
    service.look_after()
    with monkeypatch.context() as later:
        later.setattr(Evening, "_break", lambda _: guests.IDLE)
        service.look_after()
        expect(screen[".entrants h2"]).to_have_text("The table is free. Who is playing?")
        ann, ben = guest("Ann"), guest("Ben")
        expect(ann[".entrant input"].nth(1)).to_have_value("Ben")
        ann.move("Start the game")
    ann.move(54)
    ben.catch_up()
    ben.move("Undo")
    expect(screen[".notice"]).to_have_text("Ben took a move back.")


def test_a_word_that_a_translation_lacks_is_given_in_english(service, box, open_page):
    box.start()
    tablet = open_page(service, locale="de-DE")

    def without_the_menu(route):
        words = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1")).json()
        del words["menu"]["flat"]
        route.fulfill(json=words)

    tablet.page.route("**/de.json", without_the_menu)
    tablet.page.reload()
    tablet.tap("Menü")
    expect(tablet["dialog"]).to_contain_text(re.compile("Lie flat.*Sprache"))
