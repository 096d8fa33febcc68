"""One film as a file, and as the camera of a phone's page in Chromium: from dice at rest to "ready", and the bytes."""

import csv
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.app import Options, Service
from companion.referee import commands as do
from tests.support.browsers import LEAD_IN, camera_phone, film_start, pass_the_warning
from tests.support.tables import FILMS, eventually
from vision.cameras.base import RATE

FILM, SECONDS = "rounds0", 40
# Notes when the film's first picture would have reached the page, and the size of each picture that is sent.
SPY = """
const next = HTMLVideoElement.prototype.requestVideoFrameCallback, post = fetch;
Object.assign(window, { began: Infinity, sizes: [] });
HTMLVideoElement.prototype.requestVideoFrameCallback = function (then) {
  return next.call(this, (now, frame) => { began = Math.min(began, Date.now() / 1000 - frame.mediaTime); then(); });
};
window.fetch = (path, how) => { if (how?.body?.size) sizes.push(how.body.size); return post(path, how); };
"""


def follow(service: Service) -> list[float]:
    """Fills with the time of each "ready"."""
    times = []
    service.table.submit(do.New(("Ann", "Ben"), {"bids": "spoken"}))
    seen = {service.table.view.seq}

    def note(view) -> None:
        if view.seq not in seen and view.last.do == "roll":
            times.append(time.time())
        seen.add(view.seq)

    service.table.listen(note)
    return times


def report(name: str, ready: list[float], began: float) -> None:
    acts = csv.DictReader((FILMS / f"{FILM}.csv").read_text().splitlines())
    rests = [float(act["rest"]) for act in acts if act["act"].startswith("roll")]
    delays = [round(1000 * delay) for rest in rests for at in ready if -0.5 < (delay := at - began - rest) < 2]
    print(f"{name}: {len(delays)} of {len(rests)} rolls, median {statistics.median(delays):.0f} ms, of {delays}")


def main(folder: Path) -> None:
    with Service(Options(folder / "file", str(FILMS / f"{FILM}.mp4"), "none", "127.0.0.1", 0)) as service:
        ready, opened = follow(service), []
        service.table.listen(lambda view: view.camera or opened.append(time.time()))
        time.sleep(SECONDS + 3)
        report("As a file", ready, opened[0] - 1 / RATE)
    with (
        Service(Options(folder / "page", "page", "none", "127.0.0.1", 0, secure_ports=(0,))) as service,
        sync_playwright() as playwright,
        camera_phone(playwright.chromium, film_start(f"{FILM}.mp4", SECONDS), folder) as phone,
    ):
        ready = follow(service)
        phone.add_init_script(SPY)
        pass_the_warning(phone, service.secure_addresses()[0] + service.pairing.camera_link)
        assert eventually(lambda: service.table.view.camera is None)
        time.sleep(LEAD_IN + SECONDS - 2)
        began, sizes = phone.evaluate("[began, sizes]")
        report("From a phone's page", ready, began + LEAD_IN)
        seconds = time.time() - began
        print(f"It sent {len(sizes) / seconds:.1f} pictures and {sum(sizes) / seconds / 1000:.0f} kB a second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
