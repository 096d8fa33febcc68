import random
from contextlib import closing
from pathlib import Path

import pytest

from companion.archive.games import Archive
from companion.errors import MiaError
from companion.referee import commands as do
from companion.store import DataLock, Store, recovery
from companion.store.file import MIGRATIONS
from companion.store.photos import Photos
from companion.store.tables import StoredRow
from companion.table import Table
from tests.support import chance
from tests.support.tables import notices, play_round, roll, start


def test_the_log_is_synced_at_every_move_and_has_a_version(store):
    pragmas = [
        store._database._db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("journal_mode", "synchronous", "fullfsync", "secure_delete", "user_version")
    ]
    assert pragmas == [b"wal", 2, 1, 1, len(MIGRATIONS)]


def test_a_restart_resumes_with_the_sealed_roll_its_photo_and_undo(table, store, data):
    start(table)
    roll(table, 54, b"jpeg")
    table.submit(do.Bid(61))
    store.close()
    with closing(Store(data)) as again:
        resumed = Table(again)
        resumed.set_camera("starting")
        assert (resumed.submit(do.Lift()).verdict.roll, resumed.photo()) == (54, b"jpeg")
        resumed.submit(do.Undo())
        assert resumed.submit(do.Undo()).bid is None


def test_a_usual_game_of_170_moves_takes_at_most_91_kb(table, store, data):
    rng, games = random.Random(1), 5
    for _ in range(games):
        last = start(table, ["Ann", "Ben", "Cat", "Dan"], lives=12).seq + 169
        while (view := table.view).seq < last:
            if "bid" in view.actions:
                table.submit(do.Bid(rng.choice(view.bids[:3])))
            elif view.bid and (not view.bids or len(view.trail) >= rng.randint(1, 5)):
                table.submit(do.Lift())
            else:
                table.sight(chance.dice(rng), None, shaken=True)
    store.close()
    assert (data / "games.sqlite3").stat().st_size / games <= 91_000


def test_a_move_takes_no_more_room_however_long_its_round_has_lasted(table, store):
    start(table, preset="mexicali")
    for _ in range(300):
        roll(table, 43), table.submit(do.Bid(54))
    early, late = (StoredRow.of(store.row(seq)) for seq in (301, 601))
    assert (late.is_packed, len(late.state) < 1.1 * len(early.state) < 1000) == (True, True)
    assert store.row(601) == store.head


def test_a_newer_database_is_refused_and_left_alone(store, data):
    store._database._db.execute("PRAGMA user_version = 99")
    store.close()
    before = (data / "games.sqlite3").read_bytes()
    with pytest.raises(MiaError, match="newer"):
        Store(data)
    assert (data / "games.sqlite3").read_bytes() == before


@pytest.mark.parametrize("has_its_checksum", [True, False], ids=["with its checksum", "alike in both files"])
def test_a_row_with_an_unknown_field_is_refused_and_left_alone(table, store, data, has_its_checksum):
    start(table)
    row = StoredRow.of(store.head)._replace(command=b'{"do":"new","players":["A","B"],"later":1}')
    store.back_up()
    for file in (store._database,) if has_its_checksum else (store._database, store._backup):
        recovery.copy([row.with_checksum() if has_its_checksum else row], file)
    store.close()
    before = {path: path.read_bytes() for path in data.iterdir()}
    with pytest.raises(MiaError, match="newer"):
        Store(data)
    assert {path: path.read_bytes() for path in data.iterdir()} == before


def test_a_folder_that_cannot_be_made_stops_no_game(tmp_path):
    (tmp_path / "file").touch()
    with closing(Store(tmp_path / "file" / "data")) as store:
        table = Table(store)
        start(table)
        assert play_round(table, (54, 54)).verdict.photo
        assert (notices(table), table.photo()) == (["not-saved"], b"photo of 54")


def test_a_game_is_read_without_the_rows_of_the_next(table, store):
    for _ in range(2):
        start(table)
        play_round(table, (31, 65))
    store._database._db.executescript("UPDATE rows SET state = '{' WHERE seq = 6")
    assert [row.seq for row in store.rows(1)] == [1, 2, 3, 4]


def test_photos_are_capped_the_oldest_going_first(tmp_path):
    photos = Photos(tmp_path, most_bytes=250)
    for seq in (9, 10, 11):
        photos.add(seq, b"x" * 100)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["10.jpg", "11.jpg"]
    Photos(tmp_path, most_bytes=250).add(12, b"x" * 100)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["11.jpg", "12.jpg"]


def test_a_photo_whose_row_was_never_written_is_not_taken_for_a_later_rolls(table, store, data):
    start(table)
    store.close()
    Photos(data / "photos").add(2, b"jpeg")
    with closing(Store(data)) as again:
        assert 2 not in again.photos


def test_one_table_a_folder(data):
    first, second = DataLock(data), DataLock(data)
    assert (first.acquire(), second.acquire()) == (True, False)
    first.release()
    assert second.acquire()
    second.release()


@pytest.mark.parametrize(
    "mishap", [lambda lock: lock.write_bytes(b"x" * 5000), Path.unlink], ids=["garbled", "deleted"]
)
def test_a_damaged_lock_file_still_keeps_a_second_table_out(data, mishap):
    first = DataLock(data)
    first.acquire()
    mishap(data / "lock")
    assert (first.acquire(), DataLock(data).acquire()) == (True, False)
    first.release()


def test_a_clock_that_jumps_changes_no_order(table, store, monkeypatch):
    for now, name in ((2e9, "Ann"), (0, "Ben"), (1e9, "Cat")):
        monkeypatch.setattr("time.time", lambda now=now: now)
        start(table, [name, "Dan"], lives=1)
        play_round(table, (65, 31))
    assert [game.winner for game in Archive(store, table).games().games] == ["Cat", "Ben", "Ann"]
