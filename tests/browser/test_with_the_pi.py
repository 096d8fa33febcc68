"""The Pi's quick moves leave the table time to read, and it asks for what it wasn't told."""

from playwright.sync_api import expect

from tests.browser.driver import faces

PI = {"name": "Pi", "level": 1}


def test_with_no_camera_the_primer_and_the_verdict_outlast_its_blind_bid(service, box, open_page):
    box.start([PI, "Ann"], camera="none")
    phone = open_page(service, size="phone")
    expect(phone[".headline"]).to_contain_text("Pi says")
    expect(phone[".lesson-picture"]).to_be_visible()
    phone.move("Lift")
    expect(phone[".lesson-board"]).to_have_count(0)

    box.start(["Ann", PI, "Ben"], {"opener": "winner"}, camera="none")
    phone.catch_up()
    phone.move(21)
    expect(phone[".outcomes"]).to_be_visible()  # the Pi can only lift
    phone.move("Exact dice…", *faces(41))
    expect(phone[".headline"]).to_contain_text("Pi says")
    expect(phone[".why"]).to_have_text("Pi doubted Ann's 21, and found only 41.")
    expect(phone[".earlier"]).to_have_text("Previous round")
    expect(phone[".turn-card"]).to_have_count(2)
    phone.move("Wrong dice?", *faces(42))
    expect(phone[".why"]).to_contain_text("found only 42")
    expect(phone[".headline"]).to_contain_text("Pi says")
    phone.move("Lift")
    expect(phone[".reveal"]).to_have_count(0)


def test_it_asks_for_a_bid_that_nobody_tapped(service, box, open_page):
    box.start(["Ann", PI, "Ben"])
    box.roll(41)
    box.roll(53)
    tablet = open_page(service)
    tablet.move(".question button >> text=Pi")
    expect(tablet[".headline"]).to_contain_text("What did Ann bid? The Pi needs to know.")
    tablet.move(66)
    expect(tablet[".turn-card"].first).to_contain_text("Ann said 66")
    expect(tablet[".headline"]).not_to_contain_text("What did Ann bid?")
