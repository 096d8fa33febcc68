"""Setting up a game."""

import pytest
from playwright.sync_api import expect

from companion.game.seating import new_game
from companion.game.switches import parse_rules
from companion.refusals import Refused
from tests.browser.driver import Box, serve
from tests.browser.looks import flaws, refusals

LIT = '.preset[aria-pressed="true"] bdi'
COUNT_TAPS = "window.taps = 0; addEventListener('touchend', () => window.taps++)"


def expect_names(tablet, *names):
    expect(tablet[".entrant input"]).to_have_count(len(names))
    for at, name in enumerate(names):
        expect(tablet[".entrant input"].nth(at)).to_have_value(name)


def tick(tablet, sentence):
    tablet.pause()
    tablet.page.get_by_label(sentence).click()


def expect_no_start(tablet, why):
    expect(tablet[".launch"]).to_contain_text(why)
    expect(tablet[".launch .primary"]).to_be_disabled()


def own_sets(service):
    return [(own["name"], own["rules"]["lives"]) for own in service.app.test_client().get("/api/rules").json["own"]]


def test_four_players_answer_every_question_on_a_phone_in_under_ten_taps(service, box, open_page):
    phone = open_page(service, size="phone", has_touch=True, is_mobile=True, script=COUNT_TAPS)

    def touch(control):
        phone.pause()
        control.tap()

    fields, add = phone[".entrant input"], phone.control("Add a player")
    for control, name in ((fields.nth(0), "Ann"), (fields.nth(1), "Ben"), (add, "Cleo"), (add, "Dieter")):
        touch(control)
        phone.page.keyboard.type(name)
    touch(phone.control("Regional games"))
    touch(phone.control("Mäxchen"))
    expect(phone[".reply"].first).to_contain_text("About 6 min3 lives")
    for label in ("3 lives", "Just say it", "Start the game"):
        touch(phone.control(label))

    expect(phone[".seat .name"]).to_have_text(["Ann", "Ben", "Cleo", "Dieter"])
    rules = box.view.rules
    assert (rules.doubles, rules.lives, rules.bids, rules.recap) == ("pasch", 3, "spoken", True)
    assert phone.page.evaluate("taps") == 9


def test_enter_moves_to_the_next_name_and_a_reload_keeps_the_draft(service, box, open_page):
    box.start(["Ann", "Ben"])
    box.turn(41, 54)
    tablet = open_page(service)
    tablet.tap("Menu", "New game", "Regional games", "Meyer")
    expect(tablet.control("Just say it")).to_be_disabled()
    tablet.type("Player 2", "Bea")
    tablet.page.keyboard.type("\nCleo\nD")
    tablet.page.reload()
    expect_names(tablet, "Ann", "Bea", "Cleo", "D")
    expect(tablet[LIT]).to_have_text("Meyer")

    tablet.tap("Move Cleo up", "Remove D")
    tablet.move("Start the game", "Start the new one")
    assert [player.name for player in box.view.players] == ["Ann", "Cleo", "Bea"]
    tablet.page.reload()
    expect(tablet[".title b"]).to_have_text("Meyer")


def test_tapping_a_set_lights_it_and_leaves_the_recap_alone(service, box, open_page):
    service.app.test_client().post("/api/rules/save", json={"name": "Mia again", "rules": {"recap": True}})
    tablet = open_page(service)
    shown = tablet['.showings [aria-pressed="true"] b']
    expect(shown).to_have_text("After the game")
    tablet.tap("Never")
    for at, name in ((-1, "Mia again"), (2, "Mexicali"), (0, "Mia")):
        tablet.tap(f".preset >> nth={at}")
        expect(tablet[LIT]).to_have_text([name])
        expect(shown).to_have_text("Never")
    tablet.type("Player 1", "Ann")
    tablet.type("Player 2", "Ben")
    tablet.move("Start the game")
    assert not box.view.rules.recap


def test_open_rolls_only_hide_the_bidding_switches(service, box, open_page):
    box.start(["Ann", "Ben"], "maexchen")
    box.do("end")
    before, tablet = box.view.rules, open_page(service)
    tablet.tap("New game", "Change the house rules")
    tick(tablet, "Everyone rolls in the open")
    expect(tablet.page.get_by_label("The cup is never passed on")).to_have_count(0)
    expect(tablet.control("Start the game")).to_be_enabled()
    tick(tablet, "Roll in secret")
    tablet.move("Start the game")
    assert (box.view.rules.pass_, box.view.rules.concede) == (before.pass_, before.concede) == ("higher", True)


def test_saving_over_a_set_asks_first_and_saving_says_that_it_worked(service, open_page):
    tablet = open_page(service)
    tablet.tap("Change the house rules")
    tablet.type("A name for these rules", "Friday")
    tablet.page.keyboard.press("Enter")
    expect(tablet[".saved"]).to_contain_text("Saved as “Friday”")
    expect(tablet[".saved"]).to_be_in_viewport(ratio=1)
    expect(tablet[LIT]).to_have_text("Friday")

    tablet.tap("3 lives")
    expect(tablet[".saved"]).to_be_empty()
    tablet.type("A name for these rules", "friday")
    tablet.tap("Save")
    expect(tablet["dialog h2"]).to_have_text("Replace “Friday”?")
    tablet.tap("Cancel")
    assert own_sets(service) == [("Friday", 6)]
    tablet.tap("Save")
    expect(tablet["dialog"]).to_be_visible()
    tablet.tap("Replace")
    expect(tablet[".saved"]).to_contain_text("Saved as “friday”")
    assert own_sets(service) == [("friday", 3)]

    tablet.tap("Remove friday", "Delete")
    expect(tablet[LIT]).to_have_text("Mia")
    assert own_sets(service) == []


def test_any_word_will_do_for_lives_and_a_bad_one_is_refused_in_german(service, box, open_page):
    box.start(["Ann", "Ben"])
    box.do("end")
    tablet = open_page(service, locale="de-DE")
    tablet.tap("Neues Spiel", "Hausregeln ändern")
    tablet[".switches"].wait_for()
    tablet.tap("Ein Wort")
    tablet.type("Ein Wort", "R2D2")
    expect(tablet[".launch .warning"]).to_contain_text("Buchstaben")
    expect(tablet.control("Spiel starten")).to_be_disabled()
    assert flaws(tablet) == []

    tablet.type("Ein Wort", "m-i-a")
    expect(tablet['.reply[aria-pressed="true"] small'].first).to_have_text("M-I-A")
    tablet.type("Ein Wort", "NULL")
    tablet.move("Spiel starten")
    assert (box.view.rules.lives, box.view.players[0].lives) == ("NULL", 4)
    assert refusals(tablet) > 0


def test_a_name_that_looks_blank_is_refused_and_nothing_typed_is_lost(service, box, open_page):
    tablet = open_page(service)
    tablet.type("Player 1", "Ann")
    tablet.type("Player 2", "\N{HANGUL FILLER}")
    expect_no_start(tablet, "visible characters")

    tablet.tap("Change the house rules")
    tablet.type("A name for these rules", "\N{BRAILLE PATTERN BLANK}")
    tablet.tap("Save")
    expect(tablet[".toast"]).to_contain_text("visible characters")
    expect_names(tablet, "Ann", "\N{HANGUL FILLER}")
    assert (box.view.game, own_sets(service), refusals(tablet)) == (None, [], 1)


def test_house_rules_are_switched_explained_saved_and_played(service, box, open_page):
    box.start(["Ann", "Ben"])
    tablet = open_page(service)
    tablet.tap("Menu", "New game", "Add the Pi", "Shark", "Change the house rules", "A word")
    page = tablet.page
    tablet.type("A word", "beer")
    page.get_by_label("Add a special roll").select_option("32")
    page.get_by_label("Up to two rolls").check()
    page.get_by_label("Bids are only spoken").check()
    expect(tablet[".launch"]).to_contain_text("choose one roll a turn")
    expect(tablet.control("Start the game")).to_be_disabled()
    assert refusals(tablet) > 0

    page.get_by_label("Every bid is tapped").check()
    tablet.tap(".counts button >> nth=0", ".counts button >> nth=19")
    tablet.type("A name for these rules", "<i>Fridays")
    tablet.tap("Save")
    expect(tablet[".preset"].last).to_contain_text("<i>Fridays")
    tablet.move("Start the game")

    rules = box.view.rules
    assert (rules.lives, rules.specials, rules.ranking[-2:]) == ("BEER", {32: "stays"}, (31, 21))
    assert [(one.name, one.level) for one in box.view.players] == [("Ann", None), ("Ben", None), ("Pi", 3)]
    tablet.tap(".title")
    for words in ("<i>Fridays", "whoever spells BEER", "32: May not be rolled again.", "on trust", "66 31 21"):
        expect(tablet["dialog"]).to_contain_text(words)


def test_the_house_is_preselected_and_a_refusal_is_in_the_tables_language(tmp_path, open_page):
    (tmp_path / "house.toml").write_text("lives = 4\n")
    with serve(tmp_path / "data", rules=tmp_path / "house.toml") as service:
        tablet = open_page(service)
        expect(tablet['.preset[aria-pressed="true"]']).to_contain_text("House rules")
        tablet.tap("Menu", "Nederlands", "Sluiten")
        for label in ("Speler 1", "Speler 2"):
            tablet.type(label, "Ann")
        expect_no_start(tablet, "Er doet al een Ann mee.")
        assert flaws(tablet) == []


def test_three_games_lead_and_mia_is_a_length(service, box, open_page):
    box.start()
    box.do("end")
    tablet = open_page(service)
    tablet.tap("New game")
    expect(tablet[".preset bdi"]).to_have_text(["Mia", "Open Mexico", "Mexicali"])
    tablet.tap("Regional games")
    expect(tablet[".preset"]).to_have_count(6)
    tablet.move("Mexen", "M-I-A", "Start the game")
    assert box.view.rules.lives == "MIA"
    expect(tablet[".title b"]).to_have_text("Mexen")
    tablet.tap("Menu", "New game")
    expect(tablet[LIT]).to_have_text("Mexen")


def test_start_waits_for_two_different_names_and_no_two_pis_share_one(service, box, open_page):
    tablet = open_page(service)
    tablet.type("Player 1", "Mary Jo")
    expect_no_start(tablet, "at least two names")
    tablet.type("Player 2", "maryjo ")
    expect_no_start(tablet, "already a player called Mary Jo")
    tablet.tap("Remove maryjo", "Add the Pi", "Add the Pi", "Remove Pi", "Add the Pi", "Add the Pi")
    expect_names(tablet, "Mary Jo", "Pi 2", "Pi", "Pi 3")
    tablet.move("Start the game")


@pytest.mark.parametrize("second", ["Ben", {"name": "Pi", "level": 2}], ids=["two people", "with the Pi"])
def test_start_is_offered_for_just_those_answers_that_the_table_takes(second, service, box, open_page):
    box.start(["Ann", second])
    tablet = open_page(service)
    tablet.tap("Menu", "New game", "Regional games")
    sent = "import('/static/js/lobby/draft.js').then((draft) => draft.sentRules())"

    def choose(answer):
        with tablet.page.expect_response("**/api/rules/check") as checked:
            answer.click()
        checked.value.finished()

    def is_taken():
        try:
            levels = (None, None if second == "Ben" else second["level"])
            return bool(new_game(levels, parse_rules(tablet.page.evaluate(sent))))
        except Refused:
            return False

    tablet.pause()
    for game in tablet[".preset"].all():
        choose(game)
        for length in tablet[".lengths .reply"].all():
            choose(length)
            for way in tablet[".ways .reply:enabled"].all() or [length]:
                choose(way)
                if is_taken():
                    expect(tablet[".launch .primary"]).to_be_enabled()
                else:
                    expect_no_start(tablet, "The Pi plays only")


def test_every_device_titles_the_game_by_its_set_whatever_the_answers(tmp_path, open_page):
    (tmp_path / "house.toml").write_text("concede = true\n")
    with serve(tmp_path / "data", rules=tmp_path / "house.toml") as service:
        Box(service).start()
        tablet, tv = open_page(service), open_page(service)
        service.app.test_client().post("/api/rules/save", json={"name": "Friday", "rules": {"true_21": 2}})
        for name in ("Friday", "House rules", "Mia"):
            tablet.tap("Menu", "New game", f".preset:has(bdi:text-is('{name}'))", "3 lives", "Just say it")
            tablet.tap("Start the game")
            if tablet["dialog[open]"].count():
                tablet.tap("Start the new one")
            for device in (tablet, tv):
                expect(device[".title b"]).to_have_text(name)


def test_both_backs_return_to_the_game(service, box, open_page):
    box.start()
    tablet = open_page(service)
    for back in (tablet.page.go_back, lambda: tablet.tap("Back")):
        tablet.tap("Menu", "New game")
        tablet.type("Player 2", "Bea")
        back()
        expect(tablet[".seat .name"]).to_have_text(["Ann", "Ben"])
    tablet.move("Menu", "New game", "Start the game")
    tablet.page.go_back()
    expect(tablet[".seat .name"]).to_have_text(["Ann", "Bea"])


def test_a_handler_that_returns_false_cancels_nothing(service, open_page):
    cancelled = open_page(service).page.evaluate("""async () => {
      const { h, patch } = await import("/static/js/dom.js");
      const parent = h("div");
      return ["built", "patched"].map(() => {
        patch(parent, h("input", { onkeydown: () => false }));
        return !parent.firstChild.dispatchEvent(new KeyboardEvent("keydown", { cancelable: true }));
      });
    }""")
    assert cancelled == [False, False]
