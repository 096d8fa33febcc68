"""The fixtures are what a release stored and showed. They are never made again."""

import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import NODEFAULT
from msgspec.inspect import StructType, type_info

from companion import guests
from companion.archive import tonight
from companion.archive.games import Archive
from companion.config.settings import Settings
from companion.referee import commands as do
from companion.referee.view import view
from companion.refusals import Refused
from companion.store.file import MIGRATIONS
from companion.store.tables import SHAPE
from companion.table import Table
from tests.support.tables import as_json, as_then, play_round

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMATS = sorted(path.stem for path in FIXTURES.glob("format-*.sql"))
SHAPES = {2: 2355999246}
WITH_A_QUESTION = [name for name in FORMATS if name != "format-1"]


@pytest.fixture
def stored(data):
    """Puts that database in the data folder, and gives what it must show."""

    def load(name):
        data.mkdir()
        with closing(sqlite3.connect(data / "games.sqlite3")) as db:
            db.executescript((FIXTURES / f"{name}.sql").read_text(encoding="utf-8"))
        text = (FIXTURES / f"{name}.json").read_text(encoding="utf-8")
        return json.loads(text.replace("\N{EMPTY SET}1", "Deleted 1"))

    return load


def past(store):
    archive = Archive(store, Table(store))
    games = archive.games().games
    return {
        "statistics": archive.statistics().players,
        "history": games,
        "records": {one.game: archive.record(one.game).decode() for one in games},
        "recaps": {one.game: archive.recap(one.game) for one in games if one.recap},
        "rule-sets": store.kept("rule-sets"),
        "views": {seq: view(store.row(seq), seq) for seq in range(1, store.seq + 1)},
    }


def test_there_is_a_database_of_every_format():
    assert {int(name.split("-")[1]) for name in FORMATS} == set(range(1, len(MIGRATIONS) + 1))


def test_the_stored_shape_changes_only_with_a_new_version():
    """For a new shape, add a migration and a line to SHAPES. Never change the line of a released version."""

    def described(kind):
        if isinstance(kind, StructType):
            fields = [
                (one.encode_name, one.required or one.default is NODEFAULT or as_json(one.default), described(one.type))
                for one in kind.fields
            ]
            return [kind.tag, kind.array_like, fields]
        parts = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        parts += [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
        return [*map(described, parts)] or sorted(map(str, getattr(kind, "values", [type(kind).__name__])))

    shape = [MIGRATIONS, described(type_info(tuple[SHAPE, guests._Stored, tonight._Stored, Settings]))]
    assert zlib.crc32(json.dumps(shape, sort_keys=True).encode()) == SHAPES[len(MIGRATIONS)]


@pytest.mark.parametrize("name", ["format-1", "format-1-c3e1b0e"])
def test_old_rows_get_their_checksums_beside_play(name, stored, data, reopen):
    stored(name)
    before = past(store := reopen(data))
    store.check_and_back_up()
    assert (store._database.ask("SELECT seq FROM rows WHERE crc IS NULL"), past(store)) == ([], before)


@pytest.mark.parametrize("name", FORMATS)
def test_every_released_format_opens_with_the_same_results(name, stored, data, reopen):
    expected, store = stored(name), reopen(data)
    for shown in expected["views"].values():
        if shown["verdict"] and "notices" in shown:  # "Nobody pays" no longer stands beside a verdict
            shown["notices"] = [notice for notice in shown["notices"] if notice["kind"] != "round-voided"]
    for part, now in past(store).items():
        if part in expected:
            assert as_then(now, expected[part]) == expected[part]
    assert (store.saving, store.restored) == (True, False)
    assert store._database._db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)


def test_what_was_stored_stands_where_todays_rules_refuse_every_old_move(stored, data, reopen, monkeypatch):
    def refuse(*_):
        raise Refused("not-now")

    monkeypatch.setattr("companion.store.format1.advance", refuse)
    expected, found = stored("format-1-c3e1b0e"), past(reopen(data))
    for seq, shown in expected["views"].items():
        then = {key: shown[key] for key in ("players", "turn", "bid", "winner", "pot", "made_rules", "results")}
        assert as_then(found["views"][int(seq)], then) == then, seq
    assert as_then(found["history"], expected["history"]) == expected["history"]
    for game, recap in expected["recaps"].items():
        verdicts = [one["verdict"] for one in recap["rounds"] if one["verdict"]]
        rounds = found["recaps"][int(game)].rounds
        assert as_then([one.verdict for one in rounds if one.verdict], verdicts) == verdicts
        bids = {(claim["player"], claim["bid"]) for one in recap["rounds"] for claim in one["claims"] if claim["bid"]}
        assert {(claim.player, claim.bid) for one in rounds for claim in one.claims} >= bids
    for shown in found["views"].values():
        assert all(turn.entry > 0 for turn in shown.turns)  # or a mend could not name it


def test_a_roll_that_the_first_release_sealed_is_judged(stored, data, reopen):
    expected = stored("format-1")
    assert Table(reopen(data)).submit(do.Lift()).verdict.roll == expected["sealed"]


@pytest.mark.parametrize("name", WITH_A_QUESTION)
def test_an_open_question_is_shown_and_takes_either_answer_with_a_restart_at_every_move(name, stored, data, reopen):
    expected, store = stored(name), reopen(data)
    asked = expected["views"][str(store.seq)]["question"]
    assert (asked["kind"], as_then(Table(store).view.question, asked)) == ("whose-roll", asked)
    for command, shown in expected["then"]:
        Table(store).post(json.dumps({"do": command}).encode())
        store.close()
        store = reopen(data)
        assert as_then(view(store.head, store.seq), shown) == shown


@pytest.mark.parametrize("name", WITH_A_QUESTION)
def test_a_game_that_spans_the_upgrade_is_whole_in_the_history_and_in_the_backup(name, stored, data, reopen):
    stored(name)
    table = Table(store := reopen(data))
    table.submit(do.Assign("Cat", entry=table.view.question.entry)), table.submit(do.Lift())
    play_round(table, (31, 65))
    table.submit(do.End())
    before = past(store)
    assert (before["history"][0].rounds, sum(one.penalties for one in table.view.players)) == (3, 3)
    store.back_up(), store.close()
    (data / "games.sqlite3").unlink()
    assert past(reopen(data)) == before


@pytest.mark.parametrize("name", FORMATS)
def test_a_player_is_deleted_from_old_games_and_the_others_keep_their_counts(name, stored, data, reopen):
    stored(name)
    table = Table(store := reopen(data))
    table.submit(do.End())
    store.back_up()
    others = [one for one in past(store)["statistics"] if one.name != "Ann"]
    Archive(store, table).forget("Ann")
    assert [path.name for path in data.iterdir() if path.is_file() and b'"Ann"' in path.read_bytes()] == []
    store.close()
    after = past(reopen(data))
    assert (after["statistics"], "\N{EMPTY SET}" in repr(after)) == (others, False)
