"""The page as the table's microphone. Chromium's fake one plays a file; a tone will do where nothing need be heard."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.app import Options, Service
from companion.cli import demo as mia_demo
from companion.referee import commands as do
from hearing import models
from hearing.terms import RATE
from tests.browser.hands import Hands
from tests.browser.looks import flaws, refusals
from tests.browser.test_caller import LISTEN, said
from tests.browser.test_one_tap import COUNT_TAPS, THREE
from tests.support.tables import Follower, eventually
from tests.support.voices import need_hearing, say, silence, write_wav

BY_EAR = {"bids": "heard", "lifts": "seen"}
PITCH = 440  # hertz
SLOW = 90_000  # milliseconds for a busy computer to load the model
KEEP_STREAMS = """
window.streams = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wish) => streams[streams.push(await open(wish)) - 1];
"""
IS_RECORDING = "streams.some((stream) => stream.active)"


class Ear:
    """Stands in for the process that listens, and keeps what it is sent."""

    def __init__(self, service):
        self.posts = []
        service.referee.microphone.listener = self
        service.referee.microphone.on_fault(None)

    def feed(self, sound, tag, language):
        self.posts.append(np.frombuffer(sound, "<i2"))
        return True

    def next(self, count):
        self.posts.clear()
        assert eventually(lambda: len(self.posts) >= count)
        return self.posts[:count]


@pytest.fixture
def ear(service, monkeypatch):
    monkeypatch.setattr(models, "installed", lambda: True)
    return Ear(service)


@pytest.fixture
def tone(tmp_path):
    return write_wav(tmp_path / "tone.wav", 8000 * np.sin(2 * np.pi * PITCH * np.arange(10 * RATE) / RATE))


def script(path, *lines):
    """Each line is the seconds of silence before a phrase, and the phrase."""
    return write_wav(path, np.concatenate([part for wait, words in lines for part in (silence(wait), say(words))]))


def warm_up(service):
    """Loads the model, which takes a time that no recording could allow for."""
    microphone, deadline = service.referee.microphone, time.monotonic() + SLOW / 1000
    while service.table.view.microphone != "on":
        assert time.monotonic() < deadline
        microphone.post(bytes(2), "the test", "en", trial=False)
        time.sleep(0.2)
    assert eventually(lambda: microphone.look_after() or service.table.view.microphone == "off")


def test_a_film_and_a_voice_are_played_from_an_empty_folder_with_no_tap(tmp_path, open_page, monkeypatch):
    """The voice is the clock. Each roll is played once the bid before is heard, and takes half the gap."""
    need_hearing(monkeypatch)
    lines = (12, "forty-three"), (12, "sixty-five"), (15, "thirty-two"), (12, "forty-two"), (15, "twenty-one")
    hands, voice = Hands("rounds0"), script(tmp_path / "voice.wav", *lines, (60, "again"))
    with hands.phone, Service(Options(tmp_path / "data", hands.phone.address, "none", "127.0.0.1", 0)) as service:
        Follower(service.table).until(camera=None)
        warm_up(service)
        laptop = open_page(service, voice=voice, script=COUNT_TAPS)
        expect(laptop['.ways [aria-pressed="true"] b']).to_have_text("The table listens")
        laptop.type("Player 1", "Ann")
        laptop.type("Player 2", "Ben")
        laptop.move("3 lives", "Start the game")
        laptop.page.evaluate("taps = 0")
        for turns, why in (
            (((53, 43), (54, 65)), "Ann doubted Ben's 65, and found only 54."),
            (((64, 32), (42, 42)), "Ben doubted Ann's 42, but it was exactly that."),
            (((66, 21),), "Ann doubted Ben's 21, and found only 66."),
        ):
            for roll, bid in turns:
                hands.do("roll-slam" if roll == 53 else "roll-scoop", roll)
                hands.do("peek", roll)
                expect(laptop[".standing:has(.heard) .value"]).to_have_text(str(bid), timeout=30_000)
            hands.do("lift", roll)
            expect(laptop[".why"]).to_have_text(why)
        expect(laptop[".headline h1"]).to_have_text("Ann wins!")
        assert laptop.page.evaluate("taps") == 0
        expect(laptop[".button.ear"]).to_have_count(0)


def test_set_up_shows_three_bids_as_they_were_heard(tmp_path, service, open_page, monkeypatch):
    need_hearing(monkeypatch)
    warm_up(service)
    lines = (2, "fifty-three"), (2, "sixty-five"), (2, "forty-two"), (60, "again")
    tablet = open_page(service, "/setup", voice=script(tmp_path / "voice.wav", *lines))
    tablet.tap(".checklist button >> text=Turn the microphone on")
    expect(tablet[".bids li"]).to_have_text(["53", "65", "42"], timeout=SLOW)
    expect(tablet['[data-step="voice"] h2']).to_contain_text("Done")
    assert tablet.serious_findings() == []
    tablet.tap("Back")
    expect(tablet[".button.ear"]).to_have_count(0)


def test_the_demo_is_played_by_voice(browser, tmp_path, open_page, monkeypatch):
    need_hearing(monkeypatch)
    with mia_demo.service(tmp_path, port=0, seed=7) as demo:
        tablet = open_page(demo, voice=script(tmp_path / "voice.wav", (3, "forty-three")))
        tablet.move("Menu", "New game", "The table listens", "Start the game")
        tablet.tap(".handles .primary")
        expect(tablet[".turn-card"].first).to_contain_text("Guest said 43", timeout=SLOW)


def test_the_microphone_is_on_only_after_a_tap_and_every_page_shows_it(service, box, ear, tone, open_page):
    box.start(THREE, BY_EAR)
    laptop, tv = open_page(service, voice=tone, script=KEEP_STREAMS), open_page(service, script=LISTEN)
    expect(laptop[".notice"]).to_contain_text("The microphone is off.")
    expect(tv[".notice"]).to_contain_text("only at the secure address")
    assert not ear.posts and not laptop.page.evaluate(IS_RECORDING)

    laptop.tap("Turn the microphone on")
    for page in (laptop, tv):
        expect(page[".ear.live"]).to_be_visible()
        expect(page[".notice"]).to_have_count(0)
    ear.next(4)
    posts = ear.next(8)
    assert all(RATE / 10 <= len(post) <= RATE / 2 for post in posts)
    sound = np.concatenate(posts)
    assert np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound) == pytest.approx(PITCH, abs=5)

    tv.tap("Sound")
    box.turn(41, 52)
    assert said(tv) == []  # the laptop could take it for a bid

    laptop.tap("Turn the microphone off")
    assert not laptop.page.evaluate(IS_RECORDING)
    assert eventually(lambda: service.look_after() or box.view.microphone == "off")
    expect(tv[".ear"]).to_have_count(0)
    laptop.tap("Turn the microphone on")
    ear.next(1)
    box.do("end")
    laptop.page.wait_for_function(f"() => !{IS_RECORDING}")
    laptop.move("Rematch")
    laptop.page.wait_for_function(f"() => {IS_RECORDING}")


def test_nothing_is_sent_while_the_caller_speaks(service, box, ear, tone, open_page):
    box.start(THREE, BY_EAR)
    talking = "Object.defineProperty(speechSynthesis, 'speaking', { get: () => window.talking });"
    laptop = open_page(service, voice=tone, script=LISTEN + talking)
    laptop.tap("Turn the microphone on")
    ear.next(4)
    laptop.page.evaluate("talking = true")
    laptop.tap("Sound")
    assert eventually(lambda: not ear.next(1)[0].any())
    assert all(len(post) <= 4 and not post.any() for post in ear.next(6))
    laptop.page.evaluate("talking = false")
    assert eventually(lambda: ear.next(1)[0].any())


def test_a_slow_network_drops_old_sound(service, box, ear, tone, open_page):
    box.start(THREE, BY_EAR)
    laptop, held = open_page(service, voice=tone), []
    laptop.page.route("**/api/sound*", lambda route: held.append(route))
    laptop.tap("Turn the microphone on")
    laptop.page.wait_for_timeout(5000)
    assert len(held) == 1
    held[0].continue_()
    laptop.page.unroute("**/api/sound*")
    assert all(len(post) <= RATE / 2 for post in ear.next(6))


def test_a_refused_microphone_or_a_fault_is_told_and_play_goes_on(service, box, ear, tone, open_page):
    box.start(THREE, BY_EAR)
    laptop = open_page(service, voice=tone, permissions=[])
    laptop.tap("Turn the microphone on")
    expect(laptop[".notice"]).to_contain_text("may not use the microphone")
    box.roll(52)
    box.table.remark(do.Shown())
    laptop.catch_up()
    laptop.move("Ann said more")

    laptop.context.grant_permissions(["microphone"])
    service.referee.microphone.on_fault("no-model")
    laptop.tap("Turn the microphone on")
    expect(laptop[".notice"]).to_contain_text("model for hearing is missing")


def test_a_second_microphone_gives_way(service, box, ear, tone, open_page):
    box.start(THREE, BY_EAR)
    first = open_page(service, voice=tone)
    first.tap("Turn the microphone on")
    ear.next(1)
    second = open_page(service, voice=tone)
    second.move("Menu", "New game", "Start the game")
    expect(second[".toast"]).to_contain_text("Another device is the table's microphone.")
    expect(second["span.ear.live"]).to_be_visible()
    assert refusals(second) > 0


def test_what_was_heard_is_marked_and_a_tap_has_the_last_word(service, box, ear, open_page):
    box.start(THREE, BY_EAR)
    tablet = open_page(service, script=LISTEN)
    tablet.tap("Sound")
    box.roll(41)
    said(tablet)

    def hear(value):
        box.table.remark(do.Heard(value))
        return said(tablet)

    assert (hear(53), hear(53)) == (["Ann says 53.", "Ben's turn."], [])
    expect(tablet[".face"]).to_have_text("Ann says53Heard. Wrong? Tap the bid.")
    hear(63)
    expect(tablet[".value"]).to_have_text("53/63")
    tablet.move(54)
    expect(tablet[".face"]).to_have_text("Ann says54")
    box.roll(41)
    said(tablet)
    assert hear(52) == ["52 is too low."]
    expect(tablet[".heard"]).to_have_text("52 is too low.")
    assert flaws(tablet) == []


@pytest.mark.parametrize(
    ("preset", "rolls", "value", "offer"),
    [
        ("mexicali", True, 32, "Ben: 32, social"),
        ("mexicali", True, 41, "Ben: Own up to 41"),
        ("maexchen", False, 61, "Ben: Pass as 61"),
    ],
)
def test_what_costs_at_once_counts_when_it_is_tapped(preset, rolls, value, offer, service, box, open_page):
    box.start(THREE, {"preset": preset, **BY_EAR})
    box.turn(43, 54)
    if rolls:
        box.roll(41)
    box.table.remark(do.Heard(value))
    tablet = open_page(service)
    assert box.view.bid == 54
    tablet.move(offer)
    assert (box.view.bid, box.view.claim.player) == (value, "Ben")


@pytest.mark.parametrize(
    ("installed", "languages", "ways"), [(False, ("en",), 2), (True, ("de",), 2), (True, ("en",), 3)]
)
def test_it_is_offered_only_where_it_can_work(installed, languages, ways, service, box, open_page, monkeypatch):
    monkeypatch.setattr(models, "installed", lambda: installed)
    monkeypatch.setattr("companion.config.rule_sets.LANGUAGES", languages)
    box.table.set_camera(None)
    tablet = open_page(service)  # over plain http, so this device can't listen itself
    expect(tablet[".ways .reply"]).to_have_count(ways)
    expect(tablet['.ways [aria-pressed="true"] b']).to_have_text("Just say it")
