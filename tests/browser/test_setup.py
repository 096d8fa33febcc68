"""The set-up page, from an empty data folder, with a phone's stream for a camera."""

from typing import get_args
from urllib.parse import urlsplit

import cv2
import pytest
from playwright.sync_api import expect

from companion.app import Options, Service
from companion.box.roll_check import Finding, Objection
from companion.box.setup_status import StepName
from companion.config import settings
from companion.config.settings import Settings
from tests.browser.driver import HOST, faces, serve
from tests.browser.test_catalogue import catalogue
from tests.support.phone import PASSWORD, Phone, at_rest
from tests.support.tables import FRAMES
from vision.messages import Advice, CameraSettings, Problem

PICTURES = {65: "02.jpg", 42: "08.jpg", 32: "12.jpg", "empty": "01.jpg"}


def picture(name):
    return cv2.imread(str(FRAMES / "rig0" / PICTURES[name]))


@pytest.fixture
def phone():
    with Phone(at_rest(picture("empty"))) as phone:
        yield phone


def connect(tablet, address, language="en"):
    words = catalogue(language)
    tablet.tap(words["setup.camera.network"])
    tablet.type(words["setup.camera.address"], address)
    tablet.page.keyboard.press("Enter")


def roll(tablet, phone, value, tap=None):
    """Sets the dice down, waits to see them in the live picture, and taps what is on top."""
    phone.frames = at_rest(picture(value))
    facing = sorted(7 - face for face in divmod(value, 10))
    with tablet.page.expect_response(lambda answer: pips_in(answer) == facing):
        pass
    with tablet.page.expect_response(lambda answer: answer.request.method == "POST"):
        tablet.tap(*faces(tap or value))


def pips_in(answer):
    return answer.url.endswith("/api/setup") and answer.ok and (answer.json()["picture"] or {}).get("pips")


def test_a_phone_is_set_up_despite_slips_and_is_remembered(tmp_path, phone, open_page):
    settings.save(tmp_path, Settings((HOST,), CameraSettings("none")))  # never this computer's own webcam
    with Service(Options(tmp_path, None, "none", "127.0.0.1", 0)) as service:
        tablet = open_page(service, "/setup", size="phone")
        advice, verdict = tablet[".live"], tablet[".outcome"]
        connect(tablet, phone.address.replace(PASSWORD, "wrong"))
        expect(advice).to_contain_text("Check the name and password")
        login = urlsplit(phone.address)
        tablet.type("Name", login.username)
        tablet["input[name=password]"].press_sequentially(PASSWORD)
        connect(tablet, f"127.0.0.1:{login.port}{login.path}")
        expect(advice).to_contain_text("No dice found")
        expect(tablet['[data-step="camera"]']).to_contain_text("Whoever can open that stream sees the dice")
        expect(tablet["input[name=address]"]).to_have_value("")
        assert PASSWORD not in tablet.page.content()
        expect(tablet['[data-step="focus"], [data-step="exposure"], [data-step="buttons"]']).to_have_count(0)

        phone.frames = at_rest(picture(65) // 8)
        expect(advice).to_contain_text("Too dark")
        expect(verdict).to_contain_text("Still to do: Picture and Test rolls.")
        roll(tablet, phone, 65, tap=64)
        expect(tablet[".findings li"]).to_have_text(["The camera saw other faces."])
        assert tablet.serious_findings() == []
        for value in (65, 42, 32):
            roll(tablet, phone, value)
        expect(tablet[".findings li"]).to_have_text(["Read right."] * 3)
        expect(verdict).to_contain_text("Ready to play")
        expect(verdict).to_be_in_viewport()
        assert tablet.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        tablet.tap("Start a game")
        expect(tablet.control("Start the game")).to_be_visible()
    assert settings.load(tmp_path).camera.source == phone.address


def test_the_view_is_limited_with_the_keyboard_and_reset_undoes_every_step(tmp_path, phone, open_page):
    with serve(tmp_path, camera=phone.address) as service:
        tablet = open_page(service, "/setup")
        roll(tablet, phone, 65)
        tablet.tap("Limit the view")
        expect(tablet["h2 .done"]).to_have_count(3)  # the camera, the window and the picture
        with tablet.page.expect_response(lambda answer: answer.request.method == "POST" and answer.ok):
            tablet.page.get_by_label("Size").press("ArrowLeft")
        assert settings.load(tmp_path).camera.window == (0.5, 0.5, 0.495)

        phone.frames = at_rest(picture("empty"))
        expect(tablet[".live"]).to_contain_text("No dice found")
        tablet.tap("Reset set-up", "Reset")
        expect(tablet["h2:has(.done)"]).to_have_text(["1. CameraDone"])
        expect(tablet[".findings li"]).to_have_count(0)
        assert settings.load(tmp_path).camera.window is None


@pytest.mark.parametrize("language", ["de", "nl"])
def test_the_cameras_errors_are_in_the_tables_language(tmp_path, open_page, language):
    words = catalogue(language)
    with serve(tmp_path / "data", camera=str(tmp_path / "missing.png")) as service:
        tablet = open_page(service, "/setup", locale=language)
        expect(tablet[".live"]).to_have_text(words["setup.problem.file"])
        connect(tablet, "ftp://phone.test/video", language)
        expect(tablet[".toast"]).to_have_text(words["setup.problem.bad-address"])
        assert ["409" in error for error in tablet.errors] == [True]
        tablet.errors.clear()
        tablet.tap(words["camera.none.name"])
        expect(tablet[".outcome h2"]).to_have_text(words["setup.verdict.ready"])


def test_all_that_set_up_can_say_has_words():
    wanted = {
        *(f"setup.problem.{problem}" for problem in get_args(Problem)),
        *(f"setup.advice.{advice}" for advice in get_args(Advice)),
        *(f"setup.{step}.{part}" for step in get_args(StepName) for part in ("name", "how")),
        *(f"setup.objection.{kind}" for kind in get_args(Objection.__annotations__["kind"])),
        *(f"finding.{finding}" for finding in get_args(Finding)),
    }
    assert wanted - catalogue("en").keys() == set()
