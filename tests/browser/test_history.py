"""Statistics, the lists of games, and deleting."""

import threading
from typing import get_args

from playwright.sync_api import expect

from companion.archive.dice import Fairness
from companion.store import Store
from companion.store.progress import Kind
from tests.browser import scenes
from tests.browser.looks import flaws
from tests.browser.test_catalogue import catalogue


def test_a_deleted_player_is_gone_from_every_screen_and_stays_gone(service, box, open_page):
    scenes.won(box)
    tablet, other = open_page(service), open_page(service)
    other.tap("New game")
    other.type("Player 3", "Clara")
    tablet.tap("Statistics")
    expect(tablet[".record"].first).to_contain_text("BenGames won100%")
    assert flaws(tablet) == []

    tablet.tap("Delete Ben", ".danger >> nth=-1")
    expect(tablet[".record h3"]).to_have_text(["Ann", "Cleo"])
    expect(tablet[".games li"]).to_contain_text("Ann, Deleted 1, Cleo")
    expect(other[".entrant input"].nth(1)).to_have_value("Clara")
    assert "Ben" not in other.page.evaluate("JSON.stringify(localStorage)")
    tablet.tap("Back")
    expect(tablet[".headline h1"]).to_have_text("Deleted 1 wins!")
    expect(open_page(service, locale="nl-NL")[".headline h1"]).to_contain_text("Gewist 1")
    expect(tablet[".leader bdi"]).to_have_text(["Ann", "Cleo"])
    tablet.tap("Recap")
    expect(tablet[".award.boldest > b"]).to_have_text("Deleted 1")
    tablet.tap("Back", "New game")
    expect(tablet[".entrant input"]).to_have_count(2)
    tablet.tap("Back")
    tablet.move("Rematch")
    expect(tablet[".seat .name"]).to_have_text(["Ann", "Cleo"])


def test_deleting_everything_also_empties_the_new_game(service, box, open_page):
    scenes.won(box)
    tablet = open_page(service)
    tablet.tap("New game")
    tablet.type("Player 3", "Clara")
    tablet.tap("Menu", "Statistics", "Delete everything", ".danger >> nth=-1")
    expect(tablet["main"]).to_contain_text("No game has been finished yet.")
    tablet.tap("Back")
    expect(tablet[".entrant input"].first).to_have_value("")
    assert "Ann" not in tablet.page.evaluate("JSON.stringify(localStorage)")


def test_a_long_deletion_shows_its_progress_and_lets_a_game_start(service, box, open_page, monkeypatch):
    for _ in range(3):
        box.start(["Ann", "Ben", "Cleo"])
        box.turn(41, 62)
        box.do("lift")
        box.do("end")
    oldest, rewrite, slow_card = min(service.store.games_since(0)), Store.rewrite, threading.Event()

    def slow_rewrite(store, game, change):
        assert game != oldest or slow_card.wait(60)
        rewrite(store, game, change)

    monkeypatch.setattr(Store, "rewrite", slow_rewrite)
    tablet = open_page(service, "/history")
    try:
        tablet.tap("Delete Cleo", ".danger >> nth=-1")
        expect(tablet[".work"]).to_contain_text("Taking the name out of every game")
        expect(tablet["progress"]).to_have_js_property("position", 2 / 3)
        tablet.tap("Back")
        tablet.move("Rematch")
        tablet.tap("Menu", "Statistics")
        expect(tablet["progress"]).to_have_js_property("position", 2 / 3)
    finally:
        slow_card.set()
    expect(tablet[".work"]).to_have_count(0)
    expect(tablet["main"]).not_to_contain_text("Cleo")


def test_an_abandoned_game_is_listed_apart_and_exported(service, box, open_page):
    box.start(["Ann", "Ben"], {"recap": True})
    box.turn(41, 62)
    box.do("lift")
    box.turn(65, 31)
    box.start(["Cleo", "Dieter"])
    tablet = open_page(service)
    tablet.tap("Menu", "Statistics")
    expect(tablet[".abandoned li"]).to_contain_text(["Ann, Ben"])
    expect(tablet["main"]).to_contain_text("No game has been finished yet.")
    with tablet.page.expect_download() as download:
        tablet.tap("Export")
    record = download.value.path().read_text().replace(" ", "")
    assert "[4,1]" in record and "[6,5]" not in record

    box.do("undo")
    expect(tablet[".abandoned li"].filter(has_text="Ann")).to_have_count(0)


def test_someone_who_never_finished_a_game_can_be_deleted(service, box, open_page):
    box.start(["Ann", "Zed"])
    box.turn(41, 62)
    box.do("lift")
    scenes.won(box)
    tablet = open_page(service, "/history")
    expect(tablet[".abandoned .row button"]).to_have_text(["Delete Zed"])
    tablet.tap("Delete Zed", ".danger >> nth=-1")
    expect(tablet[".abandoned li"]).to_contain_text("Ann, Deleted 1")
    expect(tablet[".abandoned .row"]).to_have_count(0)


def test_each_kind_of_work_and_each_verdict_on_the_dice_has_words():
    work = {f"history.work.{kind}" for kind in get_args(Kind)}
    verdicts = {f"fair.{verdict}.{part}" for verdict in get_args(Fairness) for part in ("name", "text")}
    assert (work | verdicts) - catalogue("en").keys() == set()


def test_the_dice_are_charted_and_judged_only_once_there_are_enough_rolls(service, box, open_page):
    def play(rounds):
        box.start(rules={"lives": "none", "recap": True})
        for _ in range(rounds):
            box.turn(61, 62)
            box.do("lift")
        box.do("end")

    play(3)
    tablet = open_page(service, "/history")
    expect(tablet[".conclusion"]).to_have_text("Too few rolls to tell")
    expect(tablet[".chart b"]).to_have_text(["3", "0", "0", "0", "0", "3"])
    play(27)
    expect(tablet[".conclusion"]).to_have_text("Something is off")
    heights = [column.bounding_box()["height"] for column in tablet[".chart .column"].all()]
    assert heights[0] == heights[5] > 100 and heights[1:5] == [0] * 4
