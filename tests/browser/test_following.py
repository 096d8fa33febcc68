"""What lets a table follow the game, and a learner pick it up."""

from playwright.sync_api import expect

from tests.browser import scenes


def test_a_cue_comes_once_on_each_device(service, box, open_page):
    box.start()
    tablet = open_page(service)
    box.turn(41, 11)
    expect(tablet[".cue"]).to_have_text("Doubles outrank plain rolls: even 11 beats 65.")
    box.do("lift")
    tablet.catch_up()
    tablet.pause(7000)
    expect(tablet[".cue"]).to_contain_text("lives left")
    tablet.page.reload()
    box.do("undo")
    tablet.catch_up()
    expect(tablet[".cue"].filter(has_text="Doubles")).to_have_count(0)


def test_a_cue_ends_with_its_game(service, box, open_page):
    box.start()
    tablet = open_page(service)
    box.turn(41, 11)
    expect(tablet[".cue"]).to_contain_text("Doubles")
    box.start(rules="mexen")
    tablet.catch_up()
    assert tablet[".cue"].count() == 0


def test_an_ordinary_turn_shows_the_player_the_bid_and_little_else(service, box, open_page):
    box.start()
    box.roll(41)
    tablet = open_page(service)
    expect(tablet[".reading"]).to_have_text("Ready")
    tablet.move(54)
    expect(tablet[".headline h1"]).to_have_text("Ben")
    expect(tablet[".face"]).to_have_text("Ann says54")
    expect(tablet[".face .die"]).to_have_count(0)
    expect(tablet[".reading"]).to_have_text("")
    box.table.set_camera("none")
    expect(tablet[".reading"]).to_have_text("No camera")


def test_the_turns_and_the_chance_of_beating_the_bid(service, box, open_page):
    box.start()
    box.turn(41, 43)
    box.turn(52, 65)
    tablet = open_page(service)
    expect(tablet[".turns .side"]).to_have_text(["Ann43", "Ben65"])
    expect(tablet[".remark"]).to_be_empty()
    tablet.tap("Menu", "Show chances")
    expect(tablet[".remark"]).to_have_text("One roll beats it 22% of the time.")  # six doubles, and 21 in two ways


def test_each_moment_shows_briefly_and_blocks_nothing(service, box, open_page):
    box.start(scenes.FOUR, {"preset": "mexicali", "lives": 3})
    tablet = open_page(service)
    tablet.stop_the_clock()
    box.turn(41, 31)
    expect(tablet[".moment"]).to_have_text("Reverse!")
    assert tablet.page.evaluate("document.getAnimations().length") == 0
    box.do("lives", player="Ben", lives=2)
    box.turn(41, 32)
    expect(tablet[".moment b"]).to_have_text(["Social!", "Last chance, Ben!"])
    box.do("lives", player="Dieter", lives=1)
    box.turn(21, 21)
    box.do("lift")
    expect(tablet[".moment b"]).to_have_text(["Mexicali, for real!", "Dieter is out!"])
    expect(tablet[".moment"]).to_have_css("pointer-events", "none")
    tablet.pause(3000)
    expect(tablet[".moment"]).to_have_count(0)


def test_an_open_game_says_who_is_tied_the_rolls_ahead_and_the_stake(service, box, open_page):
    box.start(rules="mexen")
    tablet = open_page(service)
    expect(tablet[".reading p"]).to_have_text("Up to 3 rolls")
    scenes.tied_after_a_21(box)
    expect(tablet[".facts"]).to_have_text("Tied, and rolling off: Ann and Cleo. A 21 has doubled the stake.")
    expect(tablet[".reading p"]).to_have_text("One roll")
