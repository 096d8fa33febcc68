"""Damaged files, full disks and deleted folders."""

import random
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.archive.games import Archive
from companion.referee import commands as do
from companion.store import Store, recovery
from companion.store.photos import Photos
from companion.table import Table
from tests.support.tables import DAMAGE, notices, overwrite, play_round, roll, start


def play_games(table, count):
    for _ in range(count):
        start(table, ["Ann", "Ben"], lives=1)
        play_round(table, (31, 65))


def everything(store):
    return [list(store.rows(entry.game)) for entry in store.games()], store.kept("devices")


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def contents(folder):
    return {path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def six_games(table, store):
    store.keep("devices", ["tablet"])
    play_games(table, 6)
    store.back_up()
    return everything(store)


@pytest.mark.parametrize("offset", [0, 5000, 60_000])
def test_a_garbled_write_ahead_log_costs_no_game_and_is_kept_whole(six_games, killed, reopen, offset):
    folder = killed()
    overwrite(folder / "games.sqlite3-wal", offset, b"x" * 16)
    before = {(folder / name).read_bytes() for name in ("games.sqlite3", "games.sqlite3-wal", "games.backup")}
    again = reopen(folder)
    again.check_and_back_up()
    assert (everything(again), notices(Table(again)), again.moves_lost) == (six_games, ["backup-restored"], False)
    assert before <= contents(folder)


@pytest.mark.parametrize("left", [b"", b"S", None], ids=["emptied", "one byte", "deleted"])
def test_the_log_of_a_lost_database_is_kept_and_the_lost_moves_are_told_of(six_games, table, killed, reopen, left):
    start(table)
    folder = killed()
    (folder / "games.sqlite3").unlink() if left is None else (folder / "games.sqlite3").write_bytes(left)
    log_before = (folder / "games.sqlite3-wal").read_bytes()
    again = reopen(folder)
    assert (everything(again), again.moves_lost, again.saving) == (six_games, True, True)
    assert (folder / "games.damaged-1-wal").read_bytes() == log_before
    start(Table(again))
    assert (again.moves_lost, again.restored) == (False, False)


@pytest.mark.parametrize(
    "name", ["games.sqlite3", "games.sqlite3-wal", "games.sqlite3-shm", "games.backup", "games.mark"]
)
@pytest.mark.parametrize("damage", DAMAGE)
def test_no_damage_to_one_file_costs_what_was_backed_up(table, store, killed, reopen, name, damage):
    play_games(table, 3)
    store.scrub()
    play_games(table, 1)
    store.back_up()
    folder = killed()
    DAMAGE[damage](folder / name, random.Random(name))
    again = reopen(folder)
    again.check_and_back_up()
    assert (everything(again), again.saving, again.moves_lost) == (everything(store), True, False)
    folder = killed(folder)  # and both files are whole again
    (folder / "games.sqlite3").unlink()
    assert everything(reopen(folder)) == everything(store)


@pytest.mark.parametrize("name", ["games.sqlite3", "games.backup"])
@pytest.mark.parametrize(
    "change",
    [
        "UPDATE rows SET state = replace(state, 'Ann', 'Anm') WHERE seq = 5",
        "UPDATE rows SET state = replace(state, '[3,1]', '[3,2]') WHERE seq = 7",
        "UPDATE rows SET game = 9 WHERE seq = 7",
        "UPDATE rows SET seq = 99999 WHERE seq = 24",
        "DELETE FROM games WHERE game = 5",
        "UPDATE games SET head = 6 WHERE game = 5",
        "UPDATE kept SET value = replace(value, 'tablet', 'tablef')",
        "PRAGMA user_version = 0",
        "PRAGMA user_version = 123456789",
    ],
)
def test_a_change_that_sqlite_cannot_notice_is_mended_from_the_other_file(six_games, store, data, reopen, name, change):
    store.close()
    run_sql(data / name, change)
    again = reopen(data)
    again.check_and_back_up()
    assert (everything(again), again.restored, again.saving) == (six_games, name == "games.sqlite3", True)
    again.close()
    (data / ("games.backup" if name == "games.sqlite3" else "games.sqlite3")).unlink()
    assert everything(reopen(data)) == six_games


def test_a_header_that_says_read_only_is_damage(six_games, store, data, reopen):
    store.close()
    overwrite(data / "games.sqlite3", 18, b"\x09")
    again = reopen(data)
    assert (everything(again), again.saving) == (six_games, True)


@pytest.mark.parametrize("garble", ["CAST(x'ff' AS TEXT) || state", "replace(state, 'opener', 'openez')"])
def test_a_garbled_latest_row_that_was_not_backed_up_costs_that_row_alone(table, store, data, reopen, garble):
    start(table)
    store.back_up()
    seq = play_round(table, (31, 65)).seq
    store.close()
    run_sql(data / "games.sqlite3", f"UPDATE rows SET state = {garble} WHERE seq = {seq}")
    again = reopen(data)
    assert (again.seq, again.restored, again.moves_lost, again.saving) == (seq - 1, True, True, True)


def test_a_garbled_long_row_is_noticed_though_it_was_not_backed_up(table, store, data, reopen):
    start(table, preset="mexicali")
    for _ in range(8):
        roll(table, 43), table.submit(do.Bid(54))
    seq = store.seq
    store.close()
    with closing(sqlite3.connect(data / "games.sqlite3")) as db, db:
        [packed] = db.execute("SELECT state FROM rows WHERE seq = ?", (seq,)).fetchone()
        db.execute("UPDATE rows SET state = ? WHERE seq = ?", (packed[:99] + b"xx" + packed[101:], seq))
    again = reopen(data)
    assert (again.seq, again.restored, again.moves_lost, again.saving) == (seq - 1, True, True, True)


def test_a_game_that_is_garbled_in_both_files_hides_no_other(table, store, data):
    play_games(table, 2)
    run_sql(data / "games.sqlite3", "UPDATE rows SET state = '{' WHERE seq = 2")
    store.back_up()
    assert [game.game for game in Archive(store, table).games().games] == [5]


def test_a_garbled_summary_is_worked_out_anew(six_games, table, store, data):
    before = Archive(store, table).statistics()
    run_sql(data / "games.sqlite3", """UPDATE games SET summary = replace(summary, '"wins":1', '"wins":3')""")
    assert Archive(store, table).statistics() == before


def test_with_both_files_junk_both_are_kept_and_the_table_starts_empty(data, reopen):
    data.mkdir()
    for name in ("games.sqlite3", "games.backup"):
        (data / name).write_bytes(b"x" * 5000)
    store = reopen(data)
    assert (store.head, store.saving, store.restored) == (None, True, True)
    assert [path.read_bytes() for path in data.glob("games.damaged-*")] == [b"x" * 5000] * 2


def test_damage_deep_in_a_large_file_is_found_beside_play_and_costs_nothing(table, store, data, reopen, monkeypatch):
    monkeypatch.setattr(recovery, "SMALL_BYTES", 0)
    start(table, lives=None)
    for _ in range(20):
        play_round(table, (31, 65))
    store.back_up()
    play_round(table, (65, 31))
    store.close()
    overwrite(data / "games.sqlite3", 8 * 4096, b"\xff" * 4096)
    again = reopen(data)
    latest = play_round(Table(again), (65, 31))
    assert not again.restored
    again.check_and_back_up()
    assert (again.restored, again.saving) == (True, True)
    assert [row.seq for row in again.rows(1)] == list(range(1, latest.seq + 1))


def test_on_a_full_disk_play_goes_on_and_all_is_saved_later_photos_too(table, store, full_disk, killed, reopen):
    start(table, lives=None)
    with full_disk():
        for _ in range(30):
            play_round(table, (31, 65))
        table.submit(do.Undo())
        store.flush()
        assert (notices(table), table.view.players[0].penalties + table.view.players[1].penalties) == (
            ["not-saved"],
            29,
        )
    store.flush()
    table.refresh()
    again = reopen(killed())
    assert (notices(table), everything(again)) == ([], everything(store))
    assert [again.photos.get(seq) for seq in range(2, 90, 3)] == [b"photo of 31"] * 30


@pytest.mark.parametrize("damaged", [None, "games.sqlite3", "games.sqlite3-wal", "games.sqlite3-shm", "games.backup"])
def test_a_start_on_a_full_disk_resumes_the_game_and_saves_it_later(table, store, killed, reopen, full_disk, damaged):
    play_games(table, 2)
    start(table, ["Ann", "Ben"], lives=1)
    roll(table, 54, b"jpeg"), table.submit(do.Bid(54))
    store.back_up()
    folder = killed()
    if damaged:
        (folder / damaged).write_bytes(b"")
    with full_disk():
        again = reopen(folder)
        resumed = Table(again)
        assert (resumed.submit(do.Lift()).verdict.roll, resumed.photo()) == (54, b"jpeg")
        play_games(resumed, 1)
        again.check_and_back_up()
        assert (notices(resumed), len(Archive(again, resumed).games().games)) == (["not-saved"], 4)
    again.flush()
    assert again.saving
    assert [[row.seq for row in rows] for rows in everything(reopen(killed(folder)))[0]] == [
        list(range(game, game + 4)) for game in (13, 9, 5, 1)
    ]


@pytest.mark.parametrize("deleted", ["", "games.sqlite3", "games.sqlite3-wal", "games.backup"])
def test_what_is_deleted_during_play_is_written_again(six_games, table, store, data, killed, reopen, deleted):
    start(table)
    roll(table, 54, b"jpeg")
    (data / deleted).unlink() if deleted else shutil.rmtree(data)
    table.submit(do.Bid(54))
    store.flush(), store.back_up()
    for lost in ("games.backup", "games.sqlite3"):
        folder = killed()
        (folder / lost).unlink()
        again = reopen(folder)
        assert (everything(again), len(again.games())) == (everything(store), 7)
        assert again.photos.get(store.seq - 1) == b"jpeg"


def test_a_folder_that_comes_within_reach_before_any_move_is_taken_up(six_games, store, data, killed, reopen):
    (blocked := data.with_name("mount")).touch()
    late = reopen(blocked / "data")
    blocked.unlink()
    shutil.move(killed(), blocked / "data")
    late.flush()
    assert (everything(late), late.saving) == (six_games, True)


def test_moves_that_a_full_disk_and_a_power_cut_cost_are_told_of(table, store, killed, reopen):
    saved = start(table).seq
    store._database._db.execute("PRAGMA query_only = ON")  # the mark is written in place, so it needs no room
    play_round(table, (31, 65))
    again = reopen(killed())
    assert (again.seq, again.moves_lost, again.restored) == (saved, True, False)


def test_a_game_whose_names_are_lost_in_both_files_goes_on_and_can_be_given_them_again(table, store, data, reopen):
    start(table)
    roll(table, 31), table.submit(do.Bid(65))
    store.back_up(), store.close()
    for name in ("games.sqlite3", "games.backup"):
        run_sql(data / name, "UPDATE rows SET state = '[' WHERE seq = 1")
    resumed = Table(reopen(data))
    assert resumed.submit(do.Lift()).verdict.loser == "Deleted 1"
    assert resumed.submit(do.Rename("Deleted 1", "Ann")).verdict.loser == "Ann"


def test_moves_whose_names_were_lost_before_their_backup_are_said_to_be_gone(table, store, data, reopen):
    play_games(table, 1)
    store.back_up()
    finished = store.seq
    start(table), roll(table, 31), table.submit(do.Bid(65))
    store.close()
    run_sql(data / "games.sqlite3", f"DELETE FROM rows WHERE seq = {finished + 1}")
    again = reopen(data)
    assert (again.seq, again.moves_lost) == (finished, True)


def test_after_a_read_only_start_saving_resumes_and_a_clean_stop_keeps_the_moves(
    six_games, killed, reopen, monkeypatch
):
    for resume in (Store.flush, Store.close):
        folder = killed()
        with monkeypatch.context() as read_only:
            read_only.setattr("os.access", lambda *_: False)
            again = reopen(folder)
            play_games(Table(again), 1)
            again.flush()
            assert (again.saving, again.restored) == (False, False)
        resume(again)
        assert len(reopen(killed(folder)).games()) == 7


def test_a_garbled_row_that_play_meets_is_restored_and_never_backed_up(six_games, table, store, data):
    run_sql(data / "games.sqlite3", "UPDATE rows SET state = replace(state, '[3,1]', '[3,2]') WHERE seq = 7")
    assert (store.row(7), store.saving) == (None, False)
    store.back_up(), store.flush()
    assert (everything(store), store.saving, store.restores) == (six_games, True, 1)


def test_a_garbled_old_row_of_a_small_file_is_mended_before_play(six_games, store, data, reopen):
    store.close()
    run_sql(data / "games.sqlite3", "UPDATE rows SET command = '{}' WHERE seq = 2")
    again = reopen(data)
    assert (again.restored, everything(again)) == (True, six_games)


def test_what_a_killed_restore_left_behind_is_not_built_on(six_games, store, data, reopen):
    store.close()
    (data / "games.restoring").write_bytes(b"half of a file" * 1000)
    run_sql(data / "games.sqlite3", "UPDATE rows SET command = '{}' WHERE seq = 2")
    again = reopen(data)
    assert (again.restored, again.saving, everything(again)) == (True, True, six_games)


def test_with_no_room_for_a_new_database_the_damaged_one_stays(six_games, store, data, reopen, monkeypatch):
    store.close()
    run_sql(data / "games.sqlite3", "UPDATE rows SET command = '{}' WHERE seq = 2")
    with monkeypatch.context() as full:
        full.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=100))
        again = reopen(data)
        assert (again.restored, again.saving, everything(again)) == (False, False, six_games)
    again.flush()
    assert (again.restored, again.saving, everything(again)) == (True, True, six_games)


def test_deleted_games_are_in_neither_file_and_no_restore_brings_them_back(six_games, table, store, data, reopen):
    Archive(store, table).forget_everything()
    start(table, ["Cat", "Dan"])
    store.back_up(), store.close()
    assert not any(b"Ann" in content for content in contents(data))
    (data / "games.sqlite3").unlink()
    assert [row.state.names for game in everything(reopen(data))[0] for row in game] == [("Cat", "Dan")]


def test_photos_that_wait_for_a_full_disk_are_capped(tmp_path, full_disk, monkeypatch):
    monkeypatch.setattr("companion.store.photos.MOST_UNSAVED_BYTES", 25)
    photos = Photos(tmp_path / "photos")
    with full_disk():
        for seq in 1, 2, 3:
            photos.add(seq, bytes(10))
    photos.flush()
    assert sorted(path.name for path in (tmp_path / "photos").iterdir()) == ["2.jpg", "3.jpg"]


def test_a_full_disk_is_logged_once(table, store, full_disk, caplog):
    start(table)
    with full_disk():
        play_round(table, (31, 65))
        store.flush()
    assert caplog.text.count("Games are not being saved") == 1


def test_closing_lets_go_of_both_files(six_games, store):
    connections = [file._db for file in (store._database, store._backup)]
    store.close()
    for db in connections:
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            db.execute("SELECT 1")
