"""The kitchen table, whole: a rendered film of an ordinary cup on glass comes as a phone's stream, and keys play."""

from playwright.sync_api import expect

from tests.browser.driver import serve
from tests.browser.hands import Hands
from tests.support.tables import Follower


def test_a_round_is_played_from_a_stream_with_keys_for_buttons(tmp_path, open_page):
    hands = Hands("deck0")
    with hands.phone, serve(tmp_path, camera=hands.phone.address) as service:
        table, laptop = Follower(service.table), open_page(service)
        press = laptop.page.keyboard.press
        laptop.type("Player 1", "Ann")
        laptop.type("Player 2", "Ben")
        laptop.move("Tap each bid", "Start the game")
        table.until(camera=None, cup="waiting")

        hands.do("roll-slam", 43)
        table.until(cup="ready")
        hands.do("peek", 43)
        for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "b"):
            press(key)
        table.until(trail=[{"player": "Ann", "bid": 32}])

        hands.do("roll-slam", 65)
        table.until(cup="ready")
        press("b")
        table.until(trail=[{"player": "Ann", "bid": 32}, {"player": "Ben", "bid": 41}])
        hands.do("bump", 65)
        press("l")

        expect(laptop[".stamp"]).to_be_visible()
        view = service.table.view
        assert (view.verdict.dice, view.verdict.bid, view.verdict.loser) == ((6, 5), 41, "Ann")
        assert [player.lives for player in view.players] == [5, 6]
