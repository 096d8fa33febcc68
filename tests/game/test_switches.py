"""Each house rule as a short game, and the refusals at set-up."""

import pytest

from companion.errors import MiaError
from companion.game.rules import PRESETS, RANKING
from companion.game.switches import parse_rules, write_rules
from tests.game.script import Game


def test_a_word_is_a_life_a_letter():
    assert Game(lives="Mia").lives == [3, 3, 3]
    assert Game(lives="MEXICO")["rules"]["lives"] == "MEXICO"


@pytest.mark.parametrize(
    ("typed", "lives"),
    [
        *((spelt, "MIA") for spelt in ("M-I-A", "m i a", "M.I.A.", "M \N{EN DASH} I \N{EN DASH} A", {"word": "mia"})),
        *((nothing, None) for nothing in ("none", "NULL", "False", None, False)),
        *(({"word": word}, word.upper()) for word in ("none", "NULL", "False")),
        ("N-U-L-L", "NULL"),
        ({"Word": "Mau-Mau"}, "MAUMAU"),
        ({"word": "Ba\N{COMBINING DIAERESIS}r"}, "BÄR"),
        ("7", 7),
    ],
)
def test_lives_as_people_write_them_mean_the_same_when_written_back(typed, lives):
    rules = parse_rules({"lives": typed})
    assert rules.lives == lives
    assert parse_rules(write_rules(rules)) == rules


@pytest.mark.parametrize("word", ["", "-", "7", "R2D2", "🎲", "x" * 21, 7, None])
def test_a_word_is_letters_and_nothing_else(word):
    with pytest.raises(MiaError) as refusal:
        parse_rules({"lives": {"word": word}})
    assert (refusal.value.kind, refusal.value.details["switch"]) == ("malformed", "lives")


def test_lives_stop_at_none_and_penalties_count_in_full():
    game = Game(lives=1, true_21=2).turn(21, 31).lift()
    assert (game.lives, game.penalties) == ([1, 0, 1], [0, 2, 0])


def test_without_lives_the_table_ends_the_game_and_fewest_penalties_win():
    game = Game(lives=None).turn(31, 65).lift().turn(65, 31).lift()
    assert (game.lives, game["over"]) == ([None] * 3, False)
    assert game.do("end")["winner"] == "Cat"


def test_first_out_ends_the_game_and_a_tie_has_no_winner():
    tie = Game(lives=1, ends="first-out").turn(31, 65).lift()
    assert (tie["over"], tie["winner"]) == (True, None)
    assert (
        Game(lives=2, ends="first-out").turn(31, 65).lift().turn(65, 31).lift().turn(31, 65).lift()["winner"] == "Cat"
    )


@pytest.mark.parametrize(
    ("opener", "if_bluff", "if_true"),
    [("loser", "Ann", "Ben"), ("lifter", "Ben", "Ben"), ("winner", "Ben", "Ann"), ("next", "Ben", "Ben")],
)
def test_who_opens(opener, if_bluff, if_true):
    assert Game(opener=opener).turn(31, 65).lift()["turn"] == if_bluff
    assert Game(opener=opener).turn(65, 31).lift()["turn"] == if_true


def test_with_spoken_bids_each_roll_passes_the_turn_and_a_lift_asks_for_the_bid():
    game = Game(bids="spoken").roll(31)
    assert (game["turn"], game.refuses("bid", value=31)) == ("Ann", "not-in-rules")
    assert (game.roll(54)["turn"], game["lifter"], game.notices) == ("Ben", "Cat", [])
    assert (game.lift().notices, game["verdict"]) == (["enter-bid"], None)
    assert game.do("enter", bid=61).verdict == (61, 54, False, "Ben", 1)


def test_the_bid_is_asked_for_before_the_dice():
    game = Game(bids="spoken").roll(None).lift()
    assert game.refuses("enter", dice=[1, 1]) == "enter-bid-first"
    assert game.do("enter", bid=61).enter(11).verdict == (61, 11, True, "Ben", 1)


def test_a_spoken_21_can_be_conceded_or_passed():
    assert Game(bids="spoken", concede=True).roll(31).do("concede").verdict == (21, None, None, "Ben", 1)
    assert Game(bids="spoken", pass_="on-21").roll(31).do("pass").lift().verdict == (21, 31, False, "Ben", 1)


def test_equal_bids_may_match_even_21():
    assert Game(equal_bids=True).turn(31, 54).turn(31, 54).turn(31, 21).turn(31, 21)["claim"]["player"] == "Ann"


def test_an_exact_bid_fails_on_better_dice():
    assert Game(holds="exact").turn(65, 54).lift()["verdict"]["holds"] is False
    assert Game(holds="exact").turn(54, 54).lift()["verdict"]["holds"] is True


@pytest.mark.parametrize("rolls", [1, 2, 3])
def test_the_last_of_the_allowed_rolls_counts(rolls):
    game = Game(rolls=rolls).roll(*[31, 42, 65][-rolls:])
    assert game.notices == []
    assert game.bid(31).lift()["verdict"]["roll"] == 65
    assert game.roll(*[31] * (rolls + 1)).notices == ["extra-roll"]


def test_a_real_21_costs_double_whatever_was_bid():
    assert Game(true_21=2).turn(21, 54).lift().verdict == (54, 21, True, "Ben", 2)
    assert Game(true_21=2).turn(54, 21).lift().verdict == (21, 54, False, "Ann", 1)


def test_a_false_21_costs_double():
    assert Game(false_21=2).turn(54, 21).lift().verdict == (21, 54, False, "Ann", 2)
    assert Game(false_21=2).turn(21, 21).lift().verdict == (21, 21, True, "Ben", 1)


def test_conceding_a_21_pays_one_unseen_and_counts_as_the_lifter():
    game = Game(concede=True, true_21=2, opener="lifter").turn(21, 66)
    assert game.refuses("concede") == "not-now"
    game.turn(21, 21).do("concede")
    assert (game.verdict, game["verdict"]["dice"], game["turn"]) == ((21, None, None, "Cat", 1), None, "Cat")
    assert Game().turn(21, 21).refuses("concede") == "not-in-rules"


def test_the_passer_answers_for_the_sealed_dice():
    assert Game(pass_="same-bid").turn(31, 54).do("pass").lift().verdict == (54, 31, False, "Ben", 1)
    assert Game().turn(31, 54).refuses("pass") == "not-in-rules"


def test_a_higher_pass_carries_a_higher_value():
    game = Game(pass_="higher").turn(61, 54)
    assert (game.refuses("pass"), game.refuses("pass", value=54)) == ("pass-value", "too-low")
    assert game.do("pass", value=61).lift().verdict == (61, 61, True, "Cat", 1)


def test_dice_that_come_back_to_their_roller_cannot_be_passed():
    assert Game(pass_="same-bid").turn(31, 54).do("pass").do("pass").refuses("pass") == "own-dice"


def test_passing_on_21_goes_by_the_bid_and_only_once():
    assert Game(pass_="on-21").turn(21, 66).refuses("pass") == "not-now"
    game = Game(pass_="on-21").turn(31, 21)
    assert game.refuses("try") == "not-now"
    assert game.do("pass").refuses("pass") == "not-now"
    assert game.lift().verdict == (21, 31, False, "Ben", 1)


def test_a_try_has_three_open_rolls_and_failing_costs_a_true_21():
    game = Game(pass_="on-21", true_21=2).turn(31, 21).do("pass").do("try").roll(42, 66)
    assert (game["dice"], game.refuses("lift")) == ([6, 6], "not-now")
    assert game.roll(53).verdict == (21, 53, None, "Cat", 2)


def test_a_try_that_makes_21_costs_nobody_and_that_player_opens():
    game = Game(pass_="on-21").turn(31, 21).do("pass").do("try").roll(42, None).enter(21)
    assert (game.verdict, game.lives, game["turn"]) == ((21, 21, None, None, None), [6, 6, 6], "Cat")


def test_another_ranking():
    eleven_high = [value for value in RANKING if value not in (11, 21)] + [11, 21]
    assert Game(ranking=eleven_high).turn(11, 66).lift()["verdict"]["holds"] is True


def test_under_the_cup_stays_and_free_rolls_are_taken_on_trust():
    for first in (31, 32, 65):
        assert Game(rolls=2, specials={"31": "free-roll", "32": "stays"}).roll(first, 54, 54).notices == []


def test_maexchen():
    game = Game("maexchen").turn(31, 66).do("pass", value=21)
    assert ("concede" in game["actions"], game["rules"]["doubles"]) == (True, "pasch")
    assert game.lift().lives == [5, 3, 5]


def test_meyer():
    game = Game("meyer").roll(42).turn(31, 66).turn(31, 66).lift()
    assert (game.verdict, game.notices) == ((66, 31, True, "Cat", 1), [])
    assert game.turn(21, 32).lift()["verdict"]["penalty"] == 2


def test_rules_are_read_in_any_letter_case():
    assert (
        parse_rules({"Preset": " Mäxchen", "PASS": "Higher", "True-21": "2", "concede": "TRUE"}) == PRESETS["maexchen"]
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("mexicaly", 'Did you mean "mexicali"'),
        ({"lifes": 3}, 'Did you mean "lives"'),
        ({"pass": "on21"}, 'Did you mean "on-21"'),
        ({"rolls": 4}, "1, 2, 3"),
        ({"rolls": True}, "1, 2, 3"),
        ({"lives": 0}, "1 to 20"),
        ({"lives": 21}, "1 to 20"),
        ({"lives": True}, "1 to 20"),
        ({"lives": "two words"}, "1 to 20"),
        ({"lives": 3, "Lives": 4}, "twice"),
        ({"ranking": [31, 21]}, "lacks 32"),
        ({"ranking": RANKING[::-1]}, "end in 21"),
        ({"specials": {"45": "social"}}, '"45"'),
        ({"specials": {"31": "reverze"}}, 'Did you mean "reverse"'),
        ({"specials": {"21": "social"}}, "make-rule"),
        ({"bids": "spoken", "rolls": 2}, "rolls = 1"),
        ({"lifter": "previous"}, "own_up = true"),
        ({"preset": "mexicali", "concede": True}, "concede = false"),
        ({"preset": "open-mexico", "equal_bids": True}, "equal_bids = false"),
        ({"preset": "mexicali", "ends": "first-out"}, "last-alive"),
        (7, "preset's name"),
    ],
)
def test_a_refusal_names_the_cause_and_the_nearest_valid_choice(typed, words):
    with pytest.raises(MiaError) as refusal:
        parse_rules(typed)
    assert words in str(refusal.value)


def test_a_social_may_be_bid_under_a_higher_bid_where_nobody_owns_up():
    assert Game(specials={"32": "social"}).turn(41, 66).roll(41)["bids"] == [32, 21]
