"""Chromium; and a phone in it that scans a code, with a film for its camera."""

import itertools
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import cv2
import pytest
from playwright.sync_api import Error

from tests.support.tables import FILMS
from vision.films import Film

HOST = "table.test"  # localhost is a secure context, which would hide what a bar's Wi-Fi lacks
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
LEAD_IN = 5  # seconds of the film's still beginning, for the table to take the camera up
# The address bar's pop-ups are pages too, and cost a third of each new window's time.
FEATURES_OFF = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
# This list replaces Playwright's own, so it repeats what would change addresses or reach for the internet.
FEATURES_OFF += ["HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "MediaRouter", "AimEnabled"]
FEATURES_OFF += ["OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch", "LensOverlay"]


def launch(browser_type, *flags):
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1"
    light = "--disable-gpu", f"--disable-features={','.join(FEATURES_OFF)}"
    return browser_type.launch(executable_path=CHROMIUM, args=[rules, "--no-proxy-server", *light, *flags])


def scanned(service, code):
    """What the code says, under a name that is not localhost."""
    address = urlsplit(service.app.test_client().get("/api/codes").json[code])
    return address._replace(netloc=f"{HOST}:{address.port}")


def film_start(film, seconds):
    pictures = [picture for _, picture in itertools.takewhile(lambda one: one[0] < seconds, Film(FILMS / film))]
    return pictures[:15] * LEAD_IN + pictures


@contextmanager
def camera_phone(browser_type, pictures, folder):
    """A page in a browser of its own, whose camera plays those pictures over and over."""
    with (film := folder / "film.y4m").open("wb") as file:
        file.write(b"YUV4MPEG2 W640 H480 F15:1 Ip A1:1 C420jpeg\n")
        for picture in pictures:
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    flags = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    browser = launch(browser_type, *flags, f"--use-file-for-fake-video-capture={film}")
    try:
        yield browser.new_page(viewport={"width": 390, "height": 844}, locale="en")
    finally:
        browser.close()
        film.unlink()


def pass_the_warning(page, address):
    with pytest.raises(Error, match="ERR_CERT_"):
        page.goto(address)
    page.get_by_text("Your connection is not private").first.wait_for()
    page.click("#details-button")
    page.click("#proceed-link")
