"""A table on a port of its own, and Chromium looking at it under a name that is not localhost."""

import json
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from companion.app import Options, Service
from tests.support.browsers import HOST, launch

SIZES = {
    "tablet": (1024, 768),
    "upright": (768, 1024),
    "phone": (390, 844),
    "sideways": (844, 340),
    "tv": (1920, 1080),
}
LONGEST_REST = 1300  # milliseconds for which the page's controls may ignore a tap

expect.set_options(timeout=15_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright.chromium)
        yield browser
        browser.close()


def name_the_host(data):
    data.mkdir(parents=True, exist_ok=True)
    (data / "settings.toml").write_text(f'host_names = ["{HOST}"]\n')
    return data


def serve(data, port=0, camera="none", pins="none", rules=None, secure_ports=()):
    return Service(Options(name_the_host(data), camera, pins, "127.0.0.1", port, rules, secure_ports))


def as_a_stranger(service):
    """Requests seem to come from the Wi-Fi, and so need pairing."""
    inner = service.app.wsgi_app
    service.app.wsgi_app = lambda environ, start: inner({**environ, "REMOTE_ADDR": "192.0.2.7"}, start)


class Box:
    """The camera and the buttons, played by hand."""

    def __init__(self, service):
        self.table = service.table

    @property
    def view(self):
        return self.table.view

    def do(self, move, **fields):
        self.table.post(json.dumps({"do": move, **fields}).encode())

    def start(self, players=("Ann", "Ben"), rules="mia", camera=None):
        self.table.set_camera(camera)
        self.do("new", players=list(players), rules=rules)

    def roll(self, value, photo=b""):
        self.table.sight(divmod(value, 10), None, shaken=True, photo=photo)

    def turn(self, roll, bid, photo=b""):
        self.roll(roll, photo)
        self.do("bid", value=bid)


class Tablet:
    """One page. Its clock is put forward rather than waited for."""

    def __init__(self, browser, service, path="/", size="tablet", script=None, host=HOST, **options):
        self.service, self.errors, self.responses = service, [], []
        width, height = SIZES[size]
        options = {"locale": "en-GB", "reduced_motion": "reduce", **options}
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.context.set_default_timeout(15_000)
        self.page = page = self.context.new_page()
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("response", lambda response: self.responses.append(response))
        page.clock.install()
        if script:
            page.add_init_script(script)
        page.goto(f"http://{host}:{service.port}{path}")
        page.wait_for_selector(".bar")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))

    def pause(self, milliseconds=LONGEST_REST):
        self.page.clock.fast_forward(milliseconds)

    def stop_the_clock(self):
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 2)

    def catch_up(self):
        """Until the page shows the table's latest move, and takes taps again."""
        seq = self.service.table.view.seq
        self.page.wait_for_selector(f'.table[data-seq="{seq}"]', state="attached")
        self.pause()

    def control(self, name):
        """By a selector, a value on the ladder, or its label."""
        if isinstance(name, int):
            return self[f'.rung[data-value="{name}"]']
        if name.startswith("."):
            return self[name]
        within = self["dialog"] if self["dialog[open]"].count() else self.page
        return within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name)).first

    def tap(self, *names):
        for name in names:
            self.pause()
            self.control(name).click()
            self["dialog progress"].wait_for(state="detached")  # a sheet's script may be on its way

    def type(self, label, text):
        """Key by key, over whatever the field held. Playwright's fill() presses no key."""
        self.pause()
        field = self.page.get_by_role("textbox", name=label, exact=True)
        field.click()
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.type(text)
        expect(field).to_have_value(text)

    def move(self, *names):
        """Taps, the last of which is a command that the table takes."""
        is_up_to_date = "seq => !(document.querySelector('.table')?.dataset.seq < seq)"  # or not at the table
        self.page.wait_for_function(is_up_to_date, arg=self.service.table.view.seq)
        self.tap(*names[:-1])
        with self.page.expect_response("**/api/commands") as answer:
            self.tap(names[-1])
        assert answer.value.ok, answer.value.text()
        self.catch_up()

    def serious_findings(self):
        found = Axe().run(self.page).response["violations"]
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        return [(one["id"], [node["html"][:120] for node in one["nodes"]]) for one in serious]


def press(service, button):
    """A tap of one of the box's buttons, on its mock pin."""
    pin = service.referee.mock_pins.pin(getattr(service.referee.settings.pins, button))
    pin.drive_low()
    pin.drive_high()


def faces(value):
    """The two keys of the dice pad."""
    return [f'.faces:nth-child({row}) [aria-label="{face}"]' for row, face in enumerate(divmod(value, 10), 1)]
