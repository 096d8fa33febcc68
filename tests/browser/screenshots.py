"""Takes the manual's screenshots: `python -m tests.browser.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from companion.referee import commands as do
from tests.browser import scenes
from tests.browser.driver import Box, Tablet, chromium, serve

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def film_a_round(box, tablet):
    """The README's picture: two bids and a lift, a step at a time."""
    scenes.bid_standing(box)
    box.do("lift")
    steps = (
        *(lambda: box.roll(43), lambda: box.do("bid", value=43)),
        *(lambda: box.roll(52), lambda: box.do("bid", value=62)),
        lambda: box.do("lift"),
    )
    frames = []
    for step in steps:
        step()
        tablet.catch_up()
        tablet.pause(7000)  # until the cues have gone
        frames.append(Image.open(io.BytesIO(tablet.page.screenshot())).convert("RGB").resize((768, 576)))
    first, *rest = frames[1:]
    first.save(IMAGES / "round.gif", save_all=True, append_images=rest, duration=[1600, 1200, 1800, 4000], loop=0)


def main():
    with tempfile.TemporaryDirectory() as data, serve(Path(data)) as service, chromium() as browser:
        service.table.set_camera(None)
        box, tablet = Box(service), Tablet(browser, service, host="127.0.0.1")
        tablet.type("Player 1", "Ann")
        tablet.page.keyboard.type("\nBen\nCleo")
        tablet.page.screenshot(path=IMAGES / "new-game.png")

        tablet.tap("How to play")
        tablet[".lessons"].wait_for()
        tablet["dialog"].screenshot(path=IMAGES / "primer.png")

        scenes.about_to_reveal(box)
        tablet = Tablet(browser, service)
        box.do("lift")
        tablet[".moment"].wait_for()
        tablet.page.screenshot(path=IMAGES / "table.png")

        box.start(scenes.FOUR, {"bids": "spoken", "lifts": "seen"})
        box.roll(52)
        box.table.remark(do.Shown())
        tablet.catch_up()
        tablet.pause(7000)
        tablet.page.screenshot(path=IMAGES / "answer.png")

        film_a_round(box, tablet)
        scenes.won(box)
        tablet.catch_up()
        tablet[".leader"].first.wait_for()
        tablet.page.screenshot(path=IMAGES / "end.png")

        tablet.tap("Recap")
        tablet[".round"].first.wait_for()
        tablet.page.screenshot(path=IMAGES / "recap.png")

        tablet.tap("Back")
        tablet.resize("phone")
        scenes.whose_roll(box)
        tablet.catch_up()
        tablet.page.screenshot(path=IMAGES / "phone.png")


if __name__ == "__main__":
    main()
