"""Pairing another device, an old link, and shutting down."""

from playwright.sync_api import expect

from companion.box import system
from tests.browser.driver import as_a_stranger, serve
from tests.browser.looks import flaws, refusals
from tests.support.tables import eventually


def test_devices_says_how_to_pair_another_and_its_steps_work(box_service, open_page):
    as_a_stranger(service := box_service)
    tablet, phone = open_page(service, service.pairing.link), open_page(service, size="phone")
    tablet.tap("Menu", "Devices")
    expect(tablet[".numbered li"]).to_contain_text(["scan the code", "“Pair this device”", "Hold both"])
    expect(tablet["dialog .qr"]).not_to_have_js_property("naturalWidth", 0)
    assert flaws(tablet) == []

    phone.tap("Pair this device")
    expect(phone[".callout"]).to_be_visible()
    phone.page.reload()
    expect(phone[".callout"]).to_be_visible()
    assert service.pairing.buttons_held()
    expect(phone[".entrants"]).to_be_visible()
    tablet.pause(6000)
    expect(tablet["dialog .list li"]).to_have_count(2)


def test_an_old_link_opens_the_page_and_says_so_in_the_tables_language(service, box, open_page):
    as_a_stranger(service)
    box.start()
    phone = open_page(service, "/pair/no-longer-this", size="phone", locale="de-DE")
    expect(phone["dialog h2"]).to_contain_text("Link")
    assert (flaws(phone), refusals(phone)) == ([], 1)
    phone.tap("Schließen")
    expect(phone[".watching"]).to_be_visible()
    assert phone.page.evaluate("location.pathname") == "/"


def test_a_pi_is_shut_down_from_the_menu_after_a_question(tmp_path, open_page, monkeypatch):
    asked = []
    monkeypatch.setattr(system, "can_shut_down", lambda: True)
    monkeypatch.setattr(system, "shut_down", lambda: asked.append("off"))
    with serve(tmp_path) as service:
        tablet = open_page(service)
        tablet.tap("Menu", "Shut down")
        expect(tablet["dialog"]).to_contain_text("Wait half a minute")
        assert asked == []
        with tablet.page.expect_response("**/api/shutdown"):
            tablet.tap("Shut down")
    assert asked == ["off"]


def test_with_no_buttons_a_page_is_not_told_to_hold_them(service, open_page):
    as_a_stranger(service)
    phone = open_page(service, size="phone")
    expect(phone[".welcome"]).to_contain_text("open the link")
    expect(phone.control("Pair this device")).to_have_count(0)


def test_an_ipad_is_listed_as_one_and_loses_its_controls_the_moment_it_is_unpaired(service, box, open_page):
    as_a_stranger(service)
    box.start(camera="none")
    touches = "Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})"
    ipad = open_page(service, service.pairing.link, user_agent="Mozilla/5.0 (Macintosh)", script=touches)
    expect(ipad[".key.lift"]).to_be_visible()
    assert eventually(lambda: ipad.pause() or service.pairing.devices()[0]["label"].startswith("iPad"))
    service.pairing.revoke(service.pairing.devices()[0]["id"])
    expect(ipad[".watching"]).to_be_visible()
