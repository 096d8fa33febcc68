"""A bar's Wi-Fi: strangers, dropouts and a full house."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Box, as_a_stranger, serve
from web import streams


@pytest.mark.parametrize("in_play", [False, True], ids=["a new game", "a game in play"])
def test_the_first_load_is_small_and_all_from_the_table(in_play, service, box, open_page):
    if in_play:
        box.start()
    tablet = open_page(service, locale="de-DE")  # the largest catalogue
    tablet[".lesson-board" if in_play else ".lobby"].wait_for()
    loads = tablet.responses
    assert {response.url.split("/")[2] for response in loads} == {tablet.page.url.split("/")[2]}
    assert 50_000 < sum(int(response.headers.get("content-length", 0)) for response in loads) < 250_000


@pytest.mark.parametrize(
    ("taps", "script", "title"),
    [
        (["Ann said 54"], "turn.js", "Ann said 54"),
        ([".seat >> nth=1"], "players.js", "Ben"),
        (["Menu"], "menu.js", "Menu"),
        (["Menu", "Players"], "players.js", "Players"),
        (["Menu", "Tonight"], "tonight.js", "Tonight"),
        (["Menu", "Guests"], "sheets.js", "Guests"),
    ],
)
def test_a_sheet_covers_the_game_while_its_script_is_on_the_way(taps, script, title, service, box, open_page):
    box.start()
    box.turn(41, 54)
    tablet, held = open_page(service), []
    tablet.page.route(f"**/{script}", lambda route: held.append(route))
    with tablet.page.expect_request(f"**/{script}"):
        tablet.tap(*taps[:-1])
        tablet.pause()
        tablet.control(taps[-1]).click()
    expect(tablet["dialog:modal h2"]).to_have_text("One moment…")
    held[0].continue_()
    expect(tablet["dialog:modal h2"]).to_contain_text(title)
    expect(tablet.control("Close")).to_be_focused()


def test_a_sheet_whose_script_never_comes_says_so_and_can_be_closed(service, box, open_page):
    box.start()
    box.turn(41, 54)
    tablet = open_page(service)
    tablet.page.route("**/turn.js", lambda route: route.abort())
    tablet.tap("Ann said 54")
    expect(tablet["dialog"]).to_contain_text("Load the page again")
    tablet.tap("Close")
    tablet.move(".key.lift")
    assert box.view.verdict.loser == "Ann"


def test_a_page_says_that_it_is_out_of_date_and_catches_up_after_a_restart(tmp_path, open_page):
    with serve(tmp_path) as first:
        Box(first).start(camera="none")
        tablet = open_page(first)
    expect(tablet[".lost"]).to_contain_text("Out of date")
    with serve(tmp_path, first.port) as second:
        Box(second).do("bid", value=54)
        expect(tablet[".caption"]).to_have_text("Ann says")
        expect(tablet[".lost"]).to_have_count(0)


def test_a_silent_stream_is_given_up(service, box, open_page):
    box.start()
    tablet = open_page(service)
    with tablet.page.expect_request("**/api/events"):
        tablet.pause(13_000)
    box.turn(41, 54)
    expect(tablet[".caption"]).to_have_text("Ann says")
    expect(tablet[".lost"]).to_have_count(0)


def test_a_watcher_with_no_room_for_a_stream_polls(service, box, open_page, monkeypatch):
    monkeypatch.setattr(streams, "MOST_PAGES", 0)
    as_a_stranger(service)
    box.start()
    tablet = open_page(service)
    box.turn(41, 54)
    expect(tablet[".caption"]).to_have_text("Ann says")
    expect(tablet[".lost"]).to_have_count(0)
    assert tablet.errors and all("503" in error for error in tablet.errors)
    tablet.errors.clear()


def test_a_watcher_pairs_with_the_buttons_and_is_unpaired_again(box_service, open_page):
    as_a_stranger(service := box_service)
    box = Box(service)
    box.start(camera="none")
    tablet = open_page(service)
    expect(tablet[".watching .qr"]).not_to_have_js_property("naturalWidth", 0)
    tablet.tap("Skip")
    expect(tablet["main button:enabled"]).to_have_text(["Watching onlyPair this device"])
    box.table.show_dial({"do": "bid", "value": 62})
    expect(tablet[".key.bid"]).to_have_text("Bid62Press to confirm")
    expect(tablet[".rung.offered"]).to_have_text("62")
    assert tablet.serious_findings() == []

    tablet.tap("Pair this device", "Pair this device")
    expect(tablet["dialog"]).to_contain_text("hold both")
    assert service.pairing.buttons_held()
    expect(tablet["dialog"]).to_be_hidden()
    tablet.move(54)

    tablet.tap("Menu", "Devices")
    expect(tablet["dialog .list li"]).to_contain_text("This device")
    tablet.tap("Unpair", ".danger")
    expect(tablet[".watching"]).to_be_visible()
    assert service.pairing.devices() == []
