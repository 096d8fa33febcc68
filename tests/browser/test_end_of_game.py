"""The finishing order, tonight's standings, the picture to share, and the recap."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.driver import as_a_stranger
from tests.browser.looks import flaws

NOTE_DRAWN_TEXT = """window.drawn = [];
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...where) {
  drawn.push(text);
  fillText.call(this, text, ...where);
};"""


def caught_bluffing(box):
    box.turn(41, 62)
    box.do("lift")


def save_picture(tablet, label):
    with tablet.page.expect_download() as download:
        tablet.tap(label)
    assert download.value.suggested_filename.endswith(".png")
    return Image.open(download.value.path()), tablet.page.evaluate("drawn.splice(0)")


def test_the_seats_become_the_finishing_order(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo", "Dieter", "Eva"], {"lives": 2, "stake": "drinks"})
    box.do("leave", player="Ben")
    caught_bluffing(box)
    caught_bluffing(box)
    box.do("lives", player="Cleo", lives=1)
    tablet = open_page(service)
    tablet.move("Menu", "End the game", "End it")
    expect(tablet[".places .name"]).to_have_text(["Dieter", "Eva", "Cleo", "Ann", "Ben"])
    expect(tablet[".places .rank"]).to_have_text(["1", "1", "3", "4", "5"])
    expect(tablet[".places > li"].last).to_contain_text("Left")
    assert tablet[".places bdi"].evaluate_all("names => names.every((name) => name.scrollWidth <= name.clientWidth)")
    assert flaws(tablet) == []


def test_a_latecomer_who_never_paid_shares_the_place_of_the_worst(service, box, open_page):
    box.start(rules={"lives": "none"})
    caught_bluffing(box)
    box.do("join", player="Cleo")
    box.do("end")
    tablet = open_page(service)
    expect(tablet[".places .name"]).to_have_text(["Ben", "Ann", "Cleo"])
    expect(tablet[".places .rank"]).to_have_text(["1", "2", "2"])


def test_tonight_adds_up_the_rematches_until_it_is_ended(service, box, open_page):
    box.start(rules={"lives": 1})
    tablet = open_page(service)
    for wins in ("Ben1", "Ben2"):
        caught_bluffing(box)
        expect(tablet[".leader"]).to_have_text([wins, "Ann0"])
        tablet.move("Rematch")
    tablet.tap("Menu", "Tonight")
    expect(tablet[".standings li"]).to_have_text(["Benwon 2 of 2 games", "Annwon 0 of 2 games"])
    assert flaws(tablet) == []
    tablet.tap("End the evening", "End it", "Menu", "Tonight")
    expect(tablet["dialog"]).to_contain_text("No game has been finished this evening.")


def test_a_watchers_standings_follow_the_last_verdict_and_its_correction(service, box, open_page):
    as_a_stranger(service)
    box.start(rules={"lives": 1})
    tv = open_page(service, size="tv")
    caught_bluffing(box)
    expect(tv[".leader"]).to_have_text(["Ben1", "Ann0"])
    box.do("enter", dice=[6, 6])
    expect(tv[".leader"]).to_have_text(["Ann1", "Ben0"])
    tv.tap("Wins tonight")
    expect(tv[".standings li"]).to_have_count(2)
    expect(tv["dialog button"]).to_have_count(1)


def test_one_tap_saves_a_picture_of_the_winner_the_order_and_the_awards(service, box, open_page):
    scenes.won(box)
    phone = open_page(service, size="phone", script=NOTE_DRAWN_TEXT)
    picture, drawn = save_picture(phone, "Save a picture")
    assert drawn[0] == "Ben wins!"
    assert [text for text in drawn if text in box.view.places][:3] == ["Ben", "Cleo", "Ann"]
    assert {"BOLDEST BLUFF", "WORST CALL", "Said 65 on a 31 in round 1, and got away with it."} < set(drawn)
    brass = [count for count, colour in picture.convert("RGB").getcolors(1 << 24) if colour == (255, 194, 75)]
    assert picture.width == 1080 and brass[0] > 50_000  # the winner's row
    expect(phone[".keepsake"]).to_have_js_property("naturalHeight", picture.height)
    assert flaws(phone) == []


def test_without_the_recap_the_picture_shows_no_roll(service, box, open_page):
    box.start(rules={"lives": "OX"})
    box.turn(31, 65)
    box.turn(42, 66)
    box.do("lift")
    box.do("end")
    tablet = open_page(service, locale="nl-NL", script=NOTE_DRAWN_TEXT)
    _, (title, _, *rest) = save_picture(tablet, "Plaatje bewaren")
    assert [title, *rest] == ["Ann wint!", "1", "", "Ann", "2", "O", "Ben", "Mia Companion"]


def test_a_finished_game_is_recapped_and_exported(service, box, open_page):
    scenes.won(box)
    tablet = open_page(service)
    expect(tablet[".afterwards .button"]).to_have_text(["Rematch", "Recap", "New game", "Save a picture", "Statistics"])
    tablet.tap("Menu")
    for label, suffix in (("Export", ".jsonl"), ("Bug report", ".zip")):
        with tablet.page.expect_download() as download:
            tablet.tap(label)
        assert download.value.suggested_filename.endswith(suffix)

    tablet.tap("Close", "Recap")
    expect(tablet[".award.boldest"]).to_contain_text("Said 65 on a 31 in round 1")
    expect(tablet[".round"].first.locator(".claim > small")).to_have_text(["got through", "got through", "true"])
    assert flaws(tablet) == []


def test_the_recap_counts_in_each_games_own_stake(service, box, open_page):
    tablet = open_page(service)
    for rules, cost, outcome in (
        ({"stake": "drinks"}, "1 drink", "Ben wins!"),
        ({"lives": "MIA"}, "1 letter", "Ben wins!"),
        ({"stake": "pot"}, "paid in 1", "Ben takes the pot!"),
    ):
        box.start(rules={**rules, "recap": True})
        caught_bluffing(box)
        box.do("end")
        tablet.catch_up()
        tablet.tap("Recap")
        expect(tablet[".bill .grow"].last).to_have_text(f"Ann{cost}")
        expect(tablet["main"]).not_to_contain_text("life")
        expect(tablet[".callout"]).to_have_text(outcome)
        tablet.tap("Back")


def test_the_recap_keeps_the_finishing_order_and_takes_no_more_lives_than_there_were(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"], {"lives": 1, "false_21": 2, "recap": True})
    for _ in range(2):
        box.turn(43, 21)
        box.do("lift")
    tablet = open_page(service)
    tablet.tap("Recap")
    expect(tablet[".bill .grow"]).to_have_text(
        ["Cleo0 lives lost", "Ben1 life lost1 more was due", "Ann1 life lost1 more was due"]
    )


@pytest.mark.parametrize(("locale", "recap", "lie"), [("en-GB", "Recap", "bluff"), ("de-DE", "Rückblick", "lüg")])
def test_the_recap_of_an_open_game_has_no_bluffs(locale, recap, lie, service, box, open_page):
    box.start(rules={"preset": "open-mexico", "recap": True})
    box.roll(66)
    box.do("stand")
    box.roll(32)
    box.do("end")
    tablet = open_page(service, locale=locale)
    tablet.tap(recap)
    expect(tablet[".award > b"]).to_have_text(["Ann", "Ann", "Ben"])
    expect(tablet[".claim.lowest bdi"]).to_have_text("Ben")
    assert lie not in tablet["main"].text_content().lower()
