"""Commands that make no sense just now are refused by name, and change nothing."""

import pytest

from companion.referee import commands as do
from companion.referee.history import advance
from companion.refusals import Refused
from tests.game.script import Game
from tests.support.tables import start

ONE_TAP = {"bids": "spoken", "lifts": "seen"}


def with_two_rules():
    game = Game("mexicali").turn(21, 21).turn(21, 21).roll(41)
    return game.do("rule", text="No names").do("rule", text="No pointing")


def texts(game):
    return [(rule["player"], rule["text"]) for rule in game["made_rules"]]


def test_a_made_up_rule_is_reworded_or_removed_in_its_place():
    game = with_two_rules().do("edit-rule", index=0, text="  No  first names ")
    assert texts(game) == [("Ann", "No first names"), ("Ben", "No pointing")]
    assert texts(game.do("remove-rule", index=1)) == [("Ann", "No first names")]
    assert texts(game.do("remove-rule", index=0).undo()) == [("Ann", "No first names")]


def test_only_so_many_rules_are_made_up(monkeypatch):
    monkeypatch.setattr("companion.game.made_rules.MOST_RULES", 2)
    game = with_two_rules().bid(21).roll(41)
    assert game.refuses("rule", text="No swearing") == "too-many"
    assert game.do("decline-rule")["rule_makers"] == []


@pytest.mark.parametrize(
    ("game", "do", "fields", "kind"),
    [
        (with_two_rules, "edit-rule", {"index": 2, "text": "No"}, "no-such-rule"),
        (with_two_rules, "edit-rule", {"index": 0, "text": "x" * 121}, "bad-rule"),
        (Game, "remove-rule", {"index": 0}, "not-now"),
        (Game, "sit-in", {"player": "Ann"}, "not-now"),
        (lambda: Game().do("sit-out", player="Ann"), "sit-out", {"player": "Ann"}, "no-change"),
        (Game, "reorder", {"players": ["Ann", "Ben", "Cat"]}, "no-change"),
        (Game, "lives", {"player": "Ann", "lives": 6}, "no-change"),
        (Game, "join", {"player": 7}, "bad-name"),
        (Game, "enter", {"bid": 52}, "nothing-to-correct"),
        (Game, "enter", {"holds": True}, "nothing-to-correct"),
        (lambda: Game().do("end"), "join", {"player": "Dan"}, "game-over"),
        (lambda: Game().turn(41, 52), "lift", {"entry": 1}, "no-such-turn"),
        (lambda: Game().turn(41, 52), "previous", {"entry": 1}, "not-now"),
        (lambda: Game(pass_="same-bid").turn(41, 52), "pass", {"value": 53}, "pass-value"),
        (lambda: Game().do("sit-out", player="Cat").roll(41), "assign", {"player": "Cat"}, "not-now"),
    ],
)
def test_a_refusal_names_its_cause(game, do, fields, kind):
    assert game().refuses(do, **fields) == kind


def test_nothing_is_played_before_a_game():
    with pytest.raises(Refused) as refusal:
        advance(None, do.Lift(), 1, {}.get)
    assert refusal.value.kind == "no-game"


def test_only_so_many_turns_wait_behind_an_unanswered_lift(monkeypatch):
    monkeypatch.setattr("companion.referee.waiting.MOST_WAITING", 3)
    game = Game(**ONE_TAP).roll(41).do("shown").roll(52, 53)
    assert game.refuses("roll", dice=[5, 4]) == "enter-first"


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        (do.Join("\N{ZERO WIDTH SPACE}"), "bad-name"),
        (do.Join("A\N{ZERO WIDTH SPACE}nn"), "same-name"),
        (do.Rename("Ben", "A\N{ZERO WIDTH SPACE}nn"), "same-name"),
        (do.Rule("\N{ZERO WIDTH SPACE}"), "bad-rule"),
    ],
)
def test_a_live_table_takes_no_text_that_looks_blank_or_like_another(table, command, kind):
    start(table)
    with pytest.raises(Refused) as refusal:
        table.submit(command)
    assert refusal.value.kind == kind


def test_what_can_be_corrected_follows_the_lift():
    game = Game().turn(41, 52)
    assert (game["corrects"], game.lift()["corrects"]) == (["bid"], ["dice", "bid"])
    unread = Game().roll(None).bid(52).lift()
    assert (unread["asking"], "dice" in unread["corrects"]) == ("dice", False)
    assert unread.do("enter", holds=True)["corrects"] == ["dice", "bid", "holds"]
    assert "holds" not in Game().roll(None).bid(31).lift().do("enter", holds=True)["corrects"]
    assert Game(**ONE_TAP).roll(41).do("shown")["corrects"] == ["bid"]


def test_a_second_look_at_an_open_roll_that_was_read_changes_nothing():
    game = Game("open-mexico").roll(41)
    assert (game.refuses("see", dice=[6, 6]), game["dice"]) == ("no-change", [4, 1])


@pytest.mark.parametrize(("lifts", "press"), [("pressed", None), ("seen", {"do": "holds", "value": None})])
def test_where_bids_are_tapped_bid_answers_a_lift_only_if_lifts_are_seen(lifts, press):
    assert Game(lifts=lifts).roll(None).bid(52).lift()["press"] == press


def test_a_bid_that_got_its_late_landing_waits_for_no_other():
    game = Game("meyer").roll(41).do("bid", value=52, early=True).roll(63).do("previous")
    assert (game["turn"], game["cup"]) == ("Ben", "waiting")
    assert game.refuses("see", dice=[6, 3]) == "not-now"
    assert "previous" not in game.roll(54)["actions"]
    assert game.bid(61).lift().verdict == (61, 54, False, "Ben", 1)
