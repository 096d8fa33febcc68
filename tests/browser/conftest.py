import os
from contextlib import ExitStack

import pytest

from tests.browser import driver
from tests.support.browsers import CHROMIUM


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        if os.environ.get("CI") == "true":
            pytest.fail("CI must run the browser tests, but Chromium is not on PATH")
        pytest.skip("Chromium is not on PATH, so the page is not tested")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture
def service(browser, tmp_path):
    with driver.serve(tmp_path / "data") as service:
        yield service


@pytest.fixture
def box_service(browser, tmp_path):
    """A table with buttons."""
    with driver.serve(tmp_path / "data", pins="mock") as service:
        yield service


@pytest.fixture
def box(service):
    return driver.Box(service)


@pytest.fixture
def open_page(browser):
    """Opens a page on a service. The test fails if its console shows an error that the test did not clear."""
    tablets = []
    with ExitStack() as stack:

        def open_page(service, *path, voice=None, **options):
            """With `voice`, a WAV file, the page has a browser of its own whose microphone plays that over and over."""
            within = browser
            if voice:
                flags = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={voice}")
                within = driver.launch(browser.browser_type, *flags)
                stack.callback(within.close)
                options = {"host": "127.0.0.1", "permissions": ["microphone"], **options}
            tablets.append(driver.Tablet(within, service, *path, **options))
            stack.callback(tablets[-1].context.close)
            return tablets[-1]

        yield open_page
        # A request that finds the table stopped, or the Wi-Fi off, is no fault of the page.
        errors = [error for tablet in tablets for error in tablet.errors if "net::ERR_" not in error]
    assert errors == []
