"""The recap, the statistics and tonight's standings are sums over the same log as the page's score."""

import sqlite3
from contextlib import closing

import pytest

from companion.archive.games import Archive
from companion.archive.replay import replay
from companion.referee import commands as do
from companion.referee.view import view
from tests.support.tables import as_json, play_round, roll, start


@pytest.fixture
def archive(store, table):
    return Archive(store, table)


def submit(table, *commands):
    return [table.submit(command) for command in commands][-1]


def wins(players):
    return [(one.name, one.games, one.wins) for one in players]


def payments(recap):
    return [(paid.player, paid.amount, paid.why) for one in recap.rounds for paid in one.payments]


def test_a_late_next_gives_the_recap_and_the_statistics_of_a_prompt_one(table, archive):
    def told(*steps):
        game = start(table, recap=True).game
        for step in steps:
            roll(table, step) if isinstance(step, int) else table.submit(step)
        table.submit(do.End())
        recap, players = archive.recap(game), archive.statistics().players
        archive.forget_everything()
        return recap, players

    prompt = told(53, 41, do.Next(), do.Bid(65), do.Lift())
    assert told(53, 41, do.Bid(65), do.Lift(), 62, 43, do.Next(earlier=True)) == prompt
    [only] = prompt[0].rounds
    assert [(bid.player, bid.bid, bid.bluff) for bid in only.claims] == [("Ann", None, None), ("Ben", 65, True)]
    assert (prompt[0].boldest_bluff, sum(one.bluffs_through for one in prompt[1])) == (None, 0)


def test_a_penalty_that_is_taken_back_by_setting_lives_decides_nothing(table, archive):
    game = start(table, lives=3, recap=True).game
    play_round(table, (31, 65))
    submit(table, do.Penalise("Ben"), do.Lives("Ben", 3), do.End())
    recap = archive.recap(game)
    assert ([one.paid for one in recap.players], recap.pot, recap.winner) == ([1, 0, 0], 1, None)
    assert payments(recap) == [("Ann", 1, "verdict"), ("Ben", 1, "penalty"), ("Ben", -1, "lives")]
    assert not any(one.wins for one in archive.statistics().players)


def test_a_game_whose_only_penalty_was_taken_back_counts_for_nobody(table, archive):
    start(table, lives=3)
    submit(table, do.Penalise("Ben"), do.Lives("Ben", 3), do.End())
    assert (archive.statistics().players, archive.tonight().players) == ([], [])


def test_a_leaver_is_listed_with_what_they_paid_and_the_rows_add_up_to_the_pot(table, archive):
    start(table, lives=3, stake="pot", recap=True)
    play_round(table, (31, 65))
    submit(table, do.Leave("Ann"))
    play_round(table, (31, 65))
    recap = archive.recap(submit(table, do.End()).game)
    assert ([(one.name, one.paid) for one in recap.left], recap.places[-1]) == ([("Ann", 1)], "Ann")
    assert sum(one.paid for one in (*recap.players, *recap.left)) == recap.pot == table.view.pot == 2
    assert ("Ann", 1, 0) in wins(archive.tonight().players)


def test_two_coins_that_are_due_from_a_player_with_one_put_one_in_the_pot(table, archive):
    game = start(table, ["Ann", "Ben"], lives=1, stake="pot", true_21=2, recap=True).game
    assert play_round(table, (21, 21)).verdict.penalty == 2
    recap = archive.recap(game)
    assert (recap.pot, [one.paid for one in recap.players]) == (1, [0, 1])


def test_a_game_that_is_won_on_a_penalty_by_hand_counts_tonight(table, archive):
    start(table, ["Ann", "Ben"], lives=1)
    table.submit(do.Penalise("Ben"))
    assert wins(archive.tonight().players) == wins(archive.statistics().players) == [("Ann", 1, 1), ("Ben", 1, 0)]


def test_the_recap_tells_of_a_social_that_took_a_last_life(table, archive):
    game = start(table, preset="mexicali", lives=2, recap=True).game
    submit(table, do.Penalise("Cat"))
    roll(table, 32), table.submit(do.Bid(32))
    [only] = archive.recap(submit(table, do.End()).game).rounds
    assert (only.verdict.why, [(bid.player, bid.bid) for bid in only.claims]) == ("social", [("Ann", 32)])
    assert [one.rounds for one in archive.games().games if one.game == game] == [1]


def test_a_pass_shows_as_a_pass_and_is_no_roll_of_the_passers(table, archive):
    game = start(table, lives=1, recap=True, **{"pass": "higher"}).game
    roll(table, 53)
    submit(table, do.Bid(53), do.Pass(61), do.Lift(), do.End())
    recap = archive.recap(game)
    bids = [(bid.player, bid.bid, bid.roll, bid.passed, bid.bluff) for bid in recap.rounds[0].claims]
    assert bids == [("Ann", 53, 53, False, False), ("Ben", 61, 53, True, True)]
    assert [(one.player, one.rolls) for one in recap.luck] == [("Ann", 1)]


def test_a_renamed_player_has_the_new_name_for_the_whole_game_and_its_record_replays(table, archive):
    game = start(table, ["Anm", "Ben"], lives=2, recap=True).game
    play_round(table, (65, 31))
    submit(table, do.Penalise("Anm"), do.Rename("Anm", "Ann"), do.Penalise("Ben"))
    assert "Anm" not in repr([archive.recap(game), archive.games(), archive.statistics()])
    assert wins(archive.tonight().players) == [("Ann", 1, 1), ("Ben", 1, 0)]
    *_, (_, last) = replay(archive.record(game).decode())
    assert view(last, 0).players == table.view.players


@pytest.mark.parametrize("asked", ["Rumpel", "Stiltskin"])
def test_deleting_a_renamed_player_leaves_no_trace_of_that_name(table, archive, asked):
    game = start(table, ["Rumpel", "Ben"], lives=1, recap=True).game
    submit(table, do.Rename("Rumpel", "Stiltskin"), do.Penalise("Stiltskin"))
    archive.forget(asked)
    left = repr([archive.record(game), archive.recap(game), archive.statistics(), table.view])
    assert ("Rumpel" in left, "Stiltskin" in left) == (False, asked == "Rumpel")
    *_, (_, last) = replay(archive.record(game).decode())
    assert view(last, 0).winner == "Ben"


def test_deleting_a_player_rewrites_no_move_and_shows_a_plain_word(table, archive, tmp_path):
    def stored():
        with closing(sqlite3.connect(tmp_path / "data" / "games.sqlite3")) as db:
            return db.execute("SELECT * FROM rows").fetchall()

    game = start(table, lives=2, recap=True).game
    play_round(table, (31, 65))
    submit(table, do.SitOut("Ann"), do.Reorder(("Cat", "Ann", "Ben")), do.Penalise("Ann"), do.End())
    before, recap = stored(), as_json(archive.recap(game))
    archive.forget("Ann")
    assert [old[0] for old, new in zip(before, stored(), strict=True) if old != new] == [game]
    assert repr(as_json(archive.recap(game))) == repr(recap).replace("Ann", "Deleted 1")
    assert "\N{EMPTY SET}" not in repr([table.view, archive.games(), archive.record(game).decode()])
