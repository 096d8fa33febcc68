"""The page and the recap say who paid what, and why."""

from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.looks import flaws

MEXICALI = {"preset": "mexicali", "stake": "lives", "lives": 2, "recap": True}


def test_a_social_and_owning_up_that_take_a_last_life_are_told_as_that(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"], MEXICALI)
    box.do("penalise", player="Cleo")
    box.roll(41)
    tablet = open_page(service)
    tablet.move(32)
    expect(tablet[".reveal"]).to_have_text("SocialAnn said 32, a social, and it put someone out.A social: one each.")
    expect(tablet[".moment b"].first).to_have_text("Social!")
    box.turn(41, 65)
    box.turn(41, 41)
    expect(tablet[".reveal"]).to_have_text("Owned upAnn owned up to 41, and is out.Ann loses a life.")
    expect(tablet[".headline h1"]).to_have_text("Ben wins!")

    tablet.tap("Recap")
    expect(tablet[".round h3 small"]).to_contain_text(["a social", "Ann owned up"])
    expect(tablet[".payments"]).to_have_text(
        [
            "Social: Ann loses a life. Ben loses a life. Cleo loses a life.",
            "By hand: Cleo loses a life.",
            "Owned up: Ann loses a life.",
        ]
    )


def test_the_table_ended_the_game_only_if_it_did(service, box, open_page):
    box.start(rules={"lives": 1})
    tablet = open_page(service)
    tablet.move(".seat >> nth=0", "Give a penalty")
    expect(tablet[".caption"]).to_have_text("That decides the game")
    tablet.move("Undo")
    tablet.move("Menu", "End the game", "End it")
    expect(tablet[".caption"]).to_have_text("The table ended the game")


def test_a_void_takes_the_old_verdict_off_the_board(service, box, open_page):
    scenes.bluff(box)
    box.roll(41)
    tablet = open_page(service)
    tablet.move("Menu", "Void this round")
    expect(tablet[".notice"]).to_contain_text("Nobody pays")
    expect(tablet[".reveal"]).to_have_count(0)


def test_the_recap_shows_a_pass_a_leaver_and_what_could_not_be_paid(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"], {"preset": "maexchen", "stake": "pot", "lives": 2, "recap": True})
    box.turn(41, 52)
    box.do("pass", value=53)
    box.do("lift")
    box.do("leave", player="Ben")
    box.do("lives", player="Ann", lives=1)
    box.turn(21, 21)
    box.do("lift")
    tablet = open_page(service)
    tablet.tap("Recap")
    expect(tablet[".bill .grow"]).to_have_text(["Cleopaid in 0", "Annpaid in 21 more was due", "Benpaid in 1Left"])
    expect(tablet["h2"].filter(has_text="The pot")).to_contain_text("3 in the pot")
    expect(tablet[".claim > small"].nth(1)).to_contain_text("passed on")
    expect(tablet[".payments"]).to_have_text("Lives set: Ann pays 1 into the pot.")
    assert flaws(tablet) == []


def test_a_latecomer_shows_their_start_and_can_be_renamed(service, box, open_page):
    scenes.latecomer(box)
    phone = open_page(service, size="phone")
    phone.tap(".seat >> nth=0")
    phone.type("A new name", "Anneliese")
    phone.move("Rename")
    expect(phone[".seat .who"]).to_have_text(["Anneliese", "Ben", "Cleo", "Dieter+2 for joining late"])
    expect(phone[".caption"]).to_have_text("Anneliese says")
    phone.move("Undo")
    expect(phone[".caption"]).to_have_text("Ann says")
