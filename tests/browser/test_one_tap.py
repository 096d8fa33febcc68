"""A round costs one tap, and shows who got away with what."""

import pytest
from playwright.sync_api import expect

from companion.app import Options, Service
from companion.referee import commands as do
from tests.browser import scenes
from tests.browser.driver import Box, faces
from tests.browser.hands import Hands
from tests.browser.test_caller import LISTEN, said
from tests.support.tables import Follower

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"
THREE = ["Ann", "Ben", "Cleo"]


def start(box, preset="mia", players=THREE, camera=None, **rules):
    box.start(players, {"preset": preset, "bids": "spoken", "lifts": "seen"} | rules, camera)


def uncover(box, *rolls):
    for roll in rolls:
        box.roll(roll)
    box.table.remark(do.Shown())


def expect_answers(tablet, *answers):
    expect(tablet[".pays"]).to_have_count(len(answers))
    for at, answer in enumerate(answers):
        expect(tablet[".pays"].nth(at)).to_have_accessible_name(answer)


def test_a_film_is_played_from_an_empty_folder_with_one_tap_a_round(tmp_path, open_page):
    hands = Hands("rounds0")
    with hands.phone, Service(Options(tmp_path, hands.phone.address, "none", "127.0.0.1", 0)) as service:
        tablet = open_page(service, host="127.0.0.1", script=COUNT_TAPS)
        tablet.type("Player 1", "Ann")
        tablet.type("Player 2", "Ben")
        tablet.move("3 lives", "Just say it", "Start the game")
        Follower(service.table).until(camera=None)
        tablet.page.evaluate("taps = 0")
        for rolls, answer, revealed in (
            ((53, 54), "Ben said more: Ben pays", ["Ann had 53", "Ben had 54"]),
            ((64, 42), "Ann said 42 or less: Ben pays", ["Ben had 64", "Ann had 42"]),
            ((66,), "Ben said more: Ben pays", ["Ben had 66"]),
        ):
            for roll in rolls:
                hands.do("roll-slam" if roll == 53 else "roll-scoop", roll)
                hands.do("peek", roll)
            hands.do("lift", rolls[-1])
            tablet.control(answer).wait_for()
            tablet.move(answer)
            expect(tablet[".turn-card > .unseen"]).to_have_text(revealed)
        expect(tablet[".headline h1"]).to_have_text("Ann wins!")
        assert tablet.page.evaluate("taps") == 3


def test_the_answers_name_who_pays_and_a_wrong_one_is_turned_round(service, box, open_page):
    start(box)
    tablet = open_page(service, script=LISTEN)
    tablet.tap("Sound")
    said(tablet)
    uncover(box, 52)
    assert said(tablet) == ["52. What did Ann say?"]
    expect(tablet[".face .dice"]).to_have_attribute("aria-label", "5, 2")
    expect_answers(tablet, "Ann said 52 or less: Ben pays", "Ann said more: Ann pays")
    tablet.move("Ben pays")
    expect(tablet[".why"]).to_have_text("Ben doubted Ann, but 52 was good enough.")
    tablet.move("No, Ann pays")
    expect(tablet[".why"]).to_have_text("Ben doubted Ann, and found 52.")
    assert [player.lives for player in box.view.players] == [5, 6, 6]


@pytest.mark.parametrize(("table", "badges"), [("service", []), ("box_service", ["Bid", "Lift"])])
def test_only_a_table_with_buttons_names_them_on_the_answers(request, open_page, table, badges):
    service = request.getfixturevalue(table)
    start(box := Box(service))
    uncover(box, 52)
    tablet = open_page(service)
    expect(tablet[".pays"]).to_have_count(2)
    expect(tablet[".pays small"]).to_have_text(badges)


def test_the_exact_bid_and_another_roller_are_a_tap_away(service, box, open_page):
    start(box)
    uncover(box, 52)
    tablet = open_page(service)
    expect(tablet[".rollers small"]).to_have_text("Not Ann's roll?")
    tablet.move(".rollers button >> text=Ben")
    expect_answers(tablet, "Ben said 52 or less: Cleo pays", "Ben said more: Ben pays")
    tablet.move("Exact bid…", 61)
    expect(tablet[".why"]).to_have_text("Cleo doubted Ben's 61, and found only 52.")
    expect(tablet[".moves button"]).to_have_count(0)


@pytest.mark.parametrize(
    ("preset", "rolls", "answers"),
    [
        (
            "maexchen",
            [52],
            ["Ann said 52 or less: Ben pays", "Ann said more: Ann pays", "Ann said Mäxchen: Ann pays 2"],
        ),
        (
            "mexicali",
            [41, 52],
            ["Ann said 52 or less: Ann pays", "Ann said more: Ben pays", "Ben said Mexicali: Ben drinks up"],
        ),
        ("mexicali", [32], ["Ann didn't say Mexicali: Ann pays", "Ann said Mexicali: Ann drinks up"]),
        ("mia", [None], ["It holds: Ben pays", "It was a bluff: Ann pays"]),
    ],
)
def test_each_answer_costs_what_it_says(preset, rolls, answers, service, box, open_page):
    tablet = open_page(service)
    for at in range(len(answers)):
        start(box, preset)
        for roll in rolls:
            box.roll(roll) if roll else box.table.sight(None, "cocked", shaken=True)
        uncover(box)
        tablet.catch_up()
        expect_answers(tablet, *answers)
        offered = box.view.decide.answers[at]
        tablet.move(answers[at])
        verdict = box.view.verdict
        assert (verdict.loser, verdict.penalty) == (offered.loser, offered.penalty)
        assert verdict.whole_drink == offered.whole_drink


def test_with_no_camera_one_answer_does_for_two_dice(service, box, open_page):
    box.start(camera="none")
    phone = open_page(service, size="phone")
    phone.move(54)
    phone.move(".key.lift")
    expect_answers(phone, "It is 54 or more: Ben pays", "It is less: Ann pays")
    phone.move("Ann pays")
    expect(phone[".why"]).to_have_text("Ben doubted Ann's 54, and was right.")
    phone.move("Wrong dice?", *faces(61))
    expect(phone[".cost"]).to_have_text("Ben loses a life.")


def test_play_goes_on_unnamed_behind_the_answer(service, box, open_page):
    start(box)
    uncover(box, 52)
    box.roll(41)
    tablet = open_page(service)
    expect(tablet[".turn-card > .unseen"]).to_have_text(["Ann bid aloud", "Someone rolled"])
    tablet.move("Ben pays")
    expect(tablet[".turn-card > .unseen"]).to_have_text(["Ann bid aloud", "Ben rolled"])


def test_a_lift_that_was_only_seen_can_be_judged_after_the_next_roll(service, box, open_page):
    box.start(THREE)
    box.turn(43, 52)
    uncover(box)
    box.roll(61)
    tablet = open_page(service)
    tablet.move("Yes, judge it")
    expect(tablet[".why"]).to_have_text("Ben doubted Ann's 52, and found only 43.")


def test_with_spoken_bids_a_button_says_for_whom_it_acts(service, box, open_page):
    start(box, "mexicali", camera="none")
    tablet = open_page(service)
    for name in ("Ann", "Ben"):
        expect(tablet[".key.bid"]).to_have_text(f"Shakenfor {name}")
        tablet.move("Shaken")
    expect(tablet[".key"]).to_have_text(["Shakenfor Cleo", "Liftfor Ann"])
    expect(tablet[".few p"]).to_have_text("Ben says")
    expect(tablet[".rung"]).to_have_text(["31reverse", "32social", "21Mexicali", "own up…"])
    tablet.move("own up", 41)
    expect(tablet[".face"]).to_contain_text("Ben owns up")


def test_the_pi_asks_for_the_spoken_bid_that_it_must_beat(service, box, open_page):
    start(box, players=["Ann", {"name": "Pi", "level": 1}])
    box.roll(41)
    tablet = open_page(service)
    expect(tablet[".headline"]).to_contain_text("What did Ann bid? The Pi needs to know.")
    tablet.move(21)
    expect(tablet[".why"]).to_have_text("Pi doubted Ann's 21, and found only 41.")


def test_the_rolls_turn_over_one_by_one_and_the_boldest_is_called_once(service, box, open_page):
    scenes.about_to_reveal(box)
    tablet = open_page(service, script=LISTEN, reduced_motion="no-preference")
    tablet.tap("Sound")
    said(tablet)
    tablet.stop_the_clock()
    uncover(box)
    expect(tablet[".back"]).to_have_count(1)  # the lifted roll
    for turned, words in enumerate(
        ("Ann said 43, and had 52", "Ben said 65, and had 41", "Cleo said 11, and had 64"), 2
    ):
        tablet.pause(1800 if turned == 2 else 1400)
        expect(tablet[".moment"]).to_have_text(words)
        expect(tablet[".back"]).to_have_count(turned)
    box.roll(54)  # nobody waits for it
    expect(tablet[".cup.ready"]).to_be_visible()
    tablet.pause(1400)
    expect(tablet[".moment.boldest"]).to_have_text("Ben said 65, and had 41")
    expect(tablet["li.boldest .lied"]).to_contain_text("Ben")
    assert said(tablet) == ["53. Bluff! Dieter loses a life.", "Ben said 65, and had 41.", "Dieter's turn."]
    box.do("enter", dice=[5, 4])
    assert "Ben said 65, and had 41." not in said(tablet)


def test_with_reduced_motion_all_are_turned_at_once(service, box, open_page):
    scenes.about_to_reveal(box)
    tablet = open_page(service)
    expect(tablet[".back"]).to_have_count(0)
    tablet.stop_the_clock()
    uncover(box)
    expect(tablet[".back"]).to_have_count(4)
    assert tablet.page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize(
    ("camera", "taps", "chosen"),
    [
        (None, [], ("spoken", "seen", True, True)),
        (None, ["Mexicali", "After the game"], ("spoken", "seen", False, True)),
        (None, ["Regional games", "Meyer", "Never"], ("pressed", "seen", False, False)),
        (None, ["Open Mexico"], ("pressed", "pressed", False, True)),
        ("none", [], ("pressed", "pressed", False, True)),
    ],
)
def test_a_first_game_has_the_fewest_taps_that_its_parts_and_rules_allow(camera, taps, chosen, service, box, open_page):
    box.table.set_camera(camera)
    tablet = open_page(service)
    tablet.tap(*taps)
    tablet.type("Player 1", "Ann")
    tablet.type("Player 2", "Ben")
    tablet.move("Start the game")
    rules = box.view.rules
    assert (rules.bids, rules.lifts, rules.reveal, rules.recap) == chosen


def test_with_no_camera_mexicali_asks_about_the_dice_and_the_bid_before(service, box, open_page):
    start(box, "mexicali", camera="none", lifts="pressed")
    tablet = open_page(service)
    for key in (".key.bid", ".key.bid", ".key.lift"):
        tablet.move(key)
    expect(tablet[".headline p"].first).to_have_text("Are the dice as good as Ann's bid?")


@pytest.mark.parametrize("size", ["tablet", "phone", "sideways"])
def test_a_value_on_the_dial_is_shown_beside_the_answers(size, service, box, open_page):
    box.start(camera="none")
    box.do("bid", value=53)
    box.do("lift")
    tablet = open_page(service, size=size)
    expect(tablet[".pays"]).to_have_count(2)
    tablet.page.keyboard.press("ArrowRight")
    expect(tablet[".outcomes .key"]).to_have_text("Dice are31Press to confirm")
    for control in tablet[".outcomes button"].all():
        expect(control).to_be_in_viewport(ratio=1)
    tablet.move(".outcomes .key")
    assert box.view.verdict.roll == 31
