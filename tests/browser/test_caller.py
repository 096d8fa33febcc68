"""The lift as a show, and what is said aloud."""

import pytest
from playwright.sync_api import expect

from companion.referee import commands as do
from tests.browser.driver import Box, faces, press, serve

LISTEN = """
window.heard = [];
speechSynthesis.speak = (utterance) => heard.push(utterance.text);
speechSynthesis.cancel = () => heard.push(null);
"""


def heard(tablet):
    """What was said since the last time of asking. None is the voice being cut off."""
    tablet.catch_up()
    return tablet.page.evaluate("heard.splice(0)")


def said(tablet):
    return [words for words in heard(tablet) if words]


def test_the_caller_speaks_news_and_nothing_stale(service, box, open_page):
    box.start(rules={"doubles": "hundreds", "lives": 2})
    tablet = open_page(service, script=LISTEN)
    box.turn(41, 52)
    assert said(tablet) == []
    tablet.tap("Sound")
    assert said(tablet) == ["Sound on."]
    box.turn(43, 33)
    assert said(tablet) == ["Ben says 300.", "Ann's turn."]
    box.do("lift")
    assert said(tablet) == ["43. Bluff! Ben loses a life. Last chance, Ben!", "Ben's turn."]
    box.do("enter", dice=[4, 4])
    assert said(tablet) == ["400. Holds! Ann loses a life. Last chance, Ann!", "Ann's turn."]
    box.turn(41, 21)
    assert said(tablet) == ["Ann says Mia.", "Ben's turn."]

    box.do("undo")
    assert heard(tablet) == [None, "Ann's turn."]
    while box.view.undo:
        box.do("undo")
    assert set(said(tablet)) == {"Ann's turn.", "Ben's turn."}

    tablet.context.set_offline(True)
    expect(tablet[".lost"]).to_be_attached()
    box.turn(41, 65)
    tablet.context.set_offline(False)
    assert said(tablet) == []
    box.do("lives", player="Ann", lives=1)
    box.do("lift")
    assert said(tablet) == ["41. Bluff! Ann loses a life.", "Ben wins!"]


@pytest.mark.parametrize(
    ("locale", "stake", "calls"),
    [
        ("en-GB", "drinks", ("Everybody drinks.", "Ben drinks.", "Ann drinks up.")),
        ("de-DE", "drinks", ("Alle trinken.", "Ben trinkt.", "Ann trinkt aus.")),
        ("nl-NL", "drinks", ("Iedereen drinkt.", "Ben drinkt.", "Ann drinkt het glas leeg.")),
        ("en-GB", "points", ("A social: one each.", "That costs Ben a point.", "That costs Ann a point.")),
    ],
)
def test_mexicali_is_called_as_a_table_would_or_dry(locale, stake, calls, service, box, open_page):
    box.start(rules={"preset": "mexicali", "stake": stake})
    tablet = open_page(service, script=LISTEN, locale=locale)
    tablet.tap(".sound")
    for taps, call in zip(((32,), (65, ".key.lift"), (21, ".key.lift")), calls, strict=True):
        box.roll(41)
        tablet.catch_up()
        for tap in taps:
            tablet.move(tap)
        expect(tablet[".face"]).to_contain_text(call)
        assert call in " ".join(said(tablet))
    assert stake == "drinks" or "drink" not in tablet[".table"].inner_text()


def test_undoing_bids_made_without_a_camera_calls_only_the_turn(service, box, open_page):
    box.start(camera="none")
    tablet = open_page(service, script=LISTEN, locale="de-DE")
    tablet.tap("Ton")
    for value in (52, 33):
        box.do("bid", value=value)
    assert said(tablet) == ["Ton an.", "Ann sagt 52.", "Ben ist dran.", "Ben sagt Dreierpasch.", "Ann ist dran."]
    box.do("undo")
    assert said(tablet) == ["Ben ist dran."]


def test_a_corrected_bid_is_called_and_undoing_it_is_not(service, box, open_page):
    box.start()
    box.turn(41, 52)
    tablet = open_page(service, script=LISTEN)
    tablet.tap("Sound")
    said(tablet)
    tablet.move("Ann said 52", "53")
    assert said(tablet) == ["Ann's bid was 53."]
    tablet.move("Undo")
    assert said(tablet) == []
    box.turn(41, 61)
    box.do("lift")
    said(tablet)
    tablet.move("Undo")
    assert said(tablet) == ["Ann's turn."]


def test_a_question_is_called_once_however_long_it_is_ignored(service, box, open_page):
    box.start(["Ann", "Ben", "Cleo"])
    tablet = open_page(service, script=LISTEN)
    tablet.tap("Sound")

    def questions():
        return [words for words in said(tablet) if "Who rolled" in words]

    box.roll(41)
    box.roll(42)
    assert questions() == ["The dice landed again. Who rolled: Ben or Ann?"]
    box.do("undo")
    box.roll(43)
    assert len(questions()) == 1  # another landing, though it has the same entry
    for bid in (52, 53, 54, 61):
        box.do("bid", value=bid)
        box.roll(41)
    assert questions() == []
    expect(tablet[".question"]).to_be_visible()


def test_the_pis_blind_bid_does_not_cut_a_verdict_short(service, box, open_page):
    box.start(["Ann", {"name": "Pi", "level": 1}], {"opener": "winner"}, camera="none")
    box.do("bid", value=21)
    tablet = open_page(service, script=LISTEN)
    expect(tablet[".outcomes"]).to_be_visible()  # the Pi can only lift
    tablet.tap("Sound")
    said(tablet)
    tablet.move("Exact dice…", *faces(41))
    expect(tablet[".headline"]).to_contain_text("Pi says")
    cut, verdict, *later = heard(tablet)
    assert (cut, verdict) == (None, "41. Bluff! Ann loses a life.")
    assert None not in later and any(words.startswith("Pi says") for words in later)


def test_open_rolls_are_called_as_they_land(service, box, open_page):
    box.start(rules="open-mexico")
    tablet = open_page(service, script=LISTEN)
    tablet.tap("Sound")
    said(tablet)
    box.roll(41)
    assert said(tablet) == ["Ann rolls 41."]
    box.do("stand")
    said(tablet)
    box.roll(55)
    assert said(tablet) == ["Ben rolls double five. Ann rolled lowest, with 41. Ann loses a life.", "Ann's turn."]


def test_a_lift_keeps_the_table_waiting_a_beat_and_undo_cuts_it_short(service, box, open_page):
    box.start()
    box.turn(41, 65)
    tablet = open_page(service, script=LISTEN, reduced_motion="no-preference")
    tablet.tap("Sound")
    said(tablet)
    tablet.stop_the_clock()
    box.do("lift")
    expect(tablet[".headline"]).to_have_text("Benlifts the cup…")
    expect(tablet[".seat"]).to_have_text(["Ann6 lives", "Ben6 lives"])
    box.do("undo")
    assert said(tablet) == ["Ben's turn."]
    expect(tablet[".reveal"]).to_have_count(0)

    box.do("lift")
    expect(tablet[".trembling"]).to_be_visible()
    tablet.pause()
    expect(tablet[".stamp"]).to_have_text("Bluff")
    expect(tablet[".seat"].first).to_have_text("Ann5 lives\N{MINUS SIGN}1")
    assert said(tablet) == ["41. Bluff! Ann loses a life.", "Ann's turn."]


def test_reduced_motion_moves_nothing(service, box, open_page):
    box.start()
    box.turn(41, 65)
    tablet = open_page(service, reduced_motion="reduce")
    tablet.stop_the_clock()
    box.do("lift")
    expect(tablet[".stamp"]).to_have_text("Bluff")
    assert tablet.page.evaluate("document.getAnimations().length") == 0


def test_the_box_can_be_played_without_looking(tmp_path, open_page):
    with serve(tmp_path, pins="mock") as service:
        box = Box(service)
        box.start(["Ann", "Ben", "Cleo"])
        tablet = open_page(service, script=LISTEN)
        tablet.tap("Sound")
        said(tablet)

        def hears(*words):
            tablet.page.wait_for_function("last => heard.includes(last)", arg=words[-1])
            assert said(tablet) == list(words)

        press(service, "lift")
        hears("There is no bid to lift.")
        expect(tablet[".toast"]).to_have_text("There is no bid to lift.")
        box.roll(43)
        tablet.page.keyboard.press("ArrowRight")
        hears("32")
        expect(tablet[".key.bid"]).to_contain_text("Press to confirm")
        press(service, "bid")
        hears("Ann says 32.", "Ben's turn.")
        box.roll(41)
        box.roll(52)
        hears("The dice landed again. Who rolled: Cleo or Ben?")


def test_an_open_cup_is_asked_about_only_if_no_lift_follows(service, box, open_page):
    box.start()
    box.turn(41, 65)
    tablet = open_page(service, script=LISTEN)
    tablet.tap("Sound")
    said(tablet)
    tablet.stop_the_clock()
    box.table.remark(do.Uncovered())
    assert said(tablet) == []
    assert said(tablet) == ["The cup was opened. Was that a lift?"]


def test_any_tap_brings_the_sound_back_after_the_screen_was_locked(service, box, open_page):
    box.start()
    keep = "const Real = AudioContext; AudioContext = function () { return (window.audio = new Real()); };"
    tablet = open_page(service, script=LISTEN + keep)
    tablet.tap("Sound")
    tablet.page.evaluate("audio.suspend()")
    assert tablet.page.evaluate("audio.state") == "suspended"
    tablet.tap(".headline")
    tablet.page.wait_for_function("() => audio.state === 'running'")
