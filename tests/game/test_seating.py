"""Seats, names and the table's housekeeping."""

import pytest
from msgspec.structs import replace

from companion.referee import commands as do
from companion.refusals import Refused
from tests.game.script import Game
from tests.support.tables import play_round, roll, start


def names(game):
    return [player["name"] for player in game["players"]]


@pytest.mark.parametrize(
    ("players", "kind"),
    [
        (["Ann"], "seats"),
        ([f"P{n}" for n in range(21)], "seats"),
        (["Ann", " aNN "], "same-name"),
        (["Mary Jo", "MaryJo"], "same-name"),
        (["Zo\u00eb", "Zoe\u0308"], "same-name"),
        (["Ann", "A\u200bnn"], "same-name"),
        (["Ann", "  "], "bad-name"),
        (["Ann", "x" * 25], "bad-name"),
        (["Ann", "\x1b[2J"], "bad-name"),
        (["Ann", "\u202eneB"], "bad-name"),
    ],
)
def test_seats_that_are_refused(players, kind):
    with pytest.raises(Refused) as refusal:
        Game(players=players)
    assert refusal.value.kind == kind


def test_names_in_any_script():
    players = ["李", "O'Neil", "<b>", "👩\u200d🚀", "مريم", *(f"P{n}" for n in range(15))]
    assert names(Game(players=players)) == players


def test_the_pi_needs_a_hidden_roll():
    assert Game("open-mexico").refuses("join", player="Pi", level=1) == "pi-rules"
    assert Game("open-mexico").refuses("join", player="Pi", level=1) == "pi-rules"


@pytest.mark.parametrize(
    "change",
    [
        {"do": "join", "player": "Dan"},
        {"do": "leave", "player": "Cat"},
        {"do": "sit-out", "player": "Cat"},
        {"do": "reorder", "players": ["Cat", "Ben", "Ann"]},
        {"do": "lives", "player": "Cat", "lives": 0},
        {"do": "void"},
    ],
)
def test_a_change_of_seats_voids_the_round_and_undo_brings_it_back(change):
    game = Game().turn(54, 54)
    before = game.view
    game.do(**change)
    assert (game["bid"], game["turn"], game.notices, game.penalties[0]) == (None, "Ann", ["round-voided"], 0)
    assert game.undo().view == replace(before, seq=game["seq"], last=game.view.last)


def test_a_latecomer_has_the_lives_of_the_weakest():
    assert Game().turn(31, 65).lift().do("join", player="Dan").lives == [5, 6, 6, 5]


def test_when_the_opener_leaves_the_next_player_opens_and_the_last_one_left_wins():
    game = Game().do("leave", player="Ann")
    assert (names(game), game["turn"]) == (["Ben", "Cat"], "Ben")
    assert game.do("leave", player="Ben")["winner"] == "Cat"


def test_who_sits_out_is_skipped_until_back_or_needed():
    game = Game(lives=1).do("sit-out", player="Ben")
    assert game.refuses("sit-out", player="Cat") == "too-few"
    assert game.turn(65, 31)["turn"] == "Cat"
    assert (game.lift()["over"], game["players"][1]["sitting_out"]) == (False, False)
    assert Game().do("sit-out", player="Ben").do("sit-in", player="Ben").turn(31, 31)["turn"] == "Ben"


def test_lives_set_by_hand_leave_the_round_alone_and_bring_a_player_back():
    assert Game().turn(31, 54).do("lives", player="Cat", lives=2)["bid"] == 54
    game = Game(lives=1).turn(65, 31).lift().do("lives", player="Ben", lives=1)
    assert game.turn(31, 31).turn(31, 32)["turn"] == "Ben"
    assert game.refuses("lives", player="Ben", lives=21) == "bad-lives"
    assert game.refuses("lives", player="Bob", lives=2) == "no-such-player"


def test_a_new_order_names_everyone_once():
    assert Game().refuses("reorder", players=["Ann", "Ben", "Ben"]) == "bad-order"


def test_no_undo_brings_back_a_round_that_the_game_was_ended_in():
    game = Game().turn(31, 65).lift().turn(54, 54).turn(42, 61).do("end").undo()
    assert (game["over"], game["bid"], game["cup"], game.lives) == (False, None, "waiting", [5, 6, 6])
    assert (game.undo()["bid"], game.lives) == (65, [6, 6, 6])


def test_undo_stops_at_a_spent_round_in_which_something_was_paid():
    game = Game("mexicali").turn(54, 32).do("end").undo()
    assert (game.penalties, game.refuses("undo")) == ([1, 1, 1], "nothing-to-undo")


def test_nor_one_whose_unlifted_dice_a_recap_has_shown():
    def conceded(recap):
        return Game(players=["Ann", "Ben"], lives=1, concede=True, recap=recap).turn(31, 21).do("concede").undo()

    assert (conceded(False)["bid"], conceded(True)["bid"]) == (21, None)


def test_the_void_notice_goes_with_the_next_verdict():
    game = Game().roll(43).do("void")
    assert game.notices == ["round-voided"]
    assert game.turn(43, 43).lift().notices == []


def test_removing_a_player_who_is_out_keeps_the_round_and_the_pot(table):
    start(table, lives=1, stake="pot")
    play_round(table, (43, 52))
    roll(table, 61)
    left = table.submit(do.Leave("Ann"))
    assert (left.cup, left.voided, left.pot) == ("ready", 0, 1)


def test_being_dealt_back_in_is_said():
    game = Game(lives=1).do("sit-out", player="Cat").turn(43, 52).lift()
    assert game["notices"] == [{"kind": "dealt-in", "player": "Cat"}]


def test_a_latecomer_to_a_counted_game_ranks_level_with_the_worst(table):
    start(table, preset="mexicali")
    for command in (do.Penalise("Ann"), do.Penalise("Ann"), do.Penalise("Ben"), do.Join("Dan"), do.End()):
        ended = table.submit(command)
    assert (ended.winner, ended.places, ended.ranks) == ("Cat", ("Cat", "Ben", "Ann", "Dan"), (1, 2, 3, 3))


def test_places_are_those_still_in_then_the_latest_out_then_leavers():
    game = Game(players=("Ann", "Ben", "Cat", "Dan", "Eve"), lives=2).do("leave", player="Ann")
    for name in ("Ben", "Ben", "Cat", "Cat", "Dan"):
        game.do("penalise", player=name)
    assert game["places"] == []
    assert game.do("end")["places"] == ["Eve", "Dan", "Cat", "Ben", "Ann"]


@pytest.mark.parametrize("blank", ["\u3164", "\u2800", "\ufe0f", " \u3164\u2800 "])
def test_a_name_that_looks_blank_is_refused(table, blank):
    with pytest.raises(Refused, match="name"):
        table.submit(do.New(("Ann", blank)))


def test_a_rematch_seats_no_deleted_player():
    game = Game().do("end")
    game.head = replace(game.head, state=replace(game.head.state, names=("Ann", 1, "Cat")))
    game.do("rematch")
    assert [player["name"] for player in game["players"]] == ["Ann", "Cat"]


def test_undo_returns_from_a_new_game_to_the_one_that_it_cut_short():
    game = Game().turn(43, 52).do("new", players=["Dan", "Eve"]).undo()
    assert (game["game"], game["bid"], game.lift().verdict) == (1, 52, (52, 43, False, "Ann", 1))
