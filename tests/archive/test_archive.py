import io
import json
import math
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from companion.archive.counter import FEW_GAMES
from companion.archive.games import Archive
from companion.archive.replay import replay
from companion.archive.summary import summarise
from companion.errors import MiaError
from companion.referee import commands as do
from companion.referee.view import view
from companion.store import Store, recovery
from companion.table import Table
from tests.support.tables import PATIENCE, as_json, play_round, roll, start


@pytest.fixture
def archive(store, table):
    return Archive(store, table)


def a_game(table, players=("Ann", "Ben"), **rules):
    """Ann gets away with a bluff and catches one; then Ben lifts a true 41."""
    game = start(table, players, lives=2, **rules).game
    play_round(table, (31, 64), (42, 65))
    play_round(table, (32, 32), (53, 41))
    return game


def test_a_record_replays_to_the_same_end_without_the_unlifted_rolls(table, archive):
    text = archive.record(a_game(table)).decode()
    rolls = [command.get("dice") for command in map(json.loads, text.splitlines()) if command["do"] == "roll"]
    assert rolls == [None, [4, 2], None, [5, 3]]
    *_, (_, last) = replay(text)
    assert (view(last, 0).players, view(last, 0).winner) == (table.view.players, "Ann")


def test_undos_and_overrulings_stay_in_the_record(table, archive):
    game = a_game(table)
    for command in (do.Undo(), do.Lift(), do.Enter(dice=(6, 6))):
        table.submit(command)
    assert [json.loads(line)["do"] for line in archive.record(game).splitlines()[-3:]] == ["undo", "lift", "enter"]


def test_the_recap_sets_claim_against_truth(table, archive):
    recap = as_json(archive.recap(a_game(table, recap=True)))
    assert [[(c["bid"], c["roll"], c["bluff"]) for c in one["claims"]] for one in recap["rounds"]] == [
        [(64, 31, True), (65, 42, True)],
        [(32, 32, False), (41, 53, False)],
    ]
    assert (recap["boldest_bluff"]["player"], recap["boldest_bluff"]["bid"]) == ("Ann", 64)
    assert (recap["worst_call"]["lifter"], recap["worst_call"]["bid"]) == ("Ben", 41)
    assert ([one["lives"] for one in recap["players"]], recap["rules"]["stake"]) == ([2, 0], "lives")
    assert (recap["winner"], recap["pot"]) == ("Ann", table.view.pot)
    assert recap["unluckiest"] == {"player": "Ben", "rolls": 2, "luck": round((7 + 3) / 2 / 36, 3)}


def test_the_recap_knows_corrections_and_not_what_was_undone(table, archive):
    game = start(table, ["Ann", "Ben"], lives=1, recap=True).game
    play_round(table, (31, 31), (42, 66))
    for command in (do.Undo(), do.Undo(), do.Bid(65), do.Enter(bid=64), do.Lift(), do.Enter(dice=(1, 1))):
        table.submit(command)
    [only] = as_json(archive.recap(game))["rounds"]
    assert [(claim["bid"], claim["roll"]) for claim in only["claims"]] == [(31, 31), (64, 11)]


def test_nothing_is_told_of_a_game_that_is_not_finished_or_chose_no_recap(table, archive):
    plain, abandoned = a_game(table), start(table, recap=True).game
    play_round(table, (31, 64), (42, 65))
    running = start(table, recap=True).game
    for ask, game, kind in [
        (archive.recap, plain, "no-recap"),
        (archive.recap, abandoned, "game-on"),
        (archive.record, running, "game-on"),
        (archive.bug_report, running, "game-on"),
        (archive.record, plain + 1, "not-found"),
        (archive.record, 10**30, "not-found"),
    ]:
        with pytest.raises(MiaError) as refusal:
            ask(game)
        assert refusal.value.kind == kind
    assert [game.game for game in archive.games().games] == [plain]


def test_statistics_count_bluffs_only_where_the_recap_was_on(table, archive):
    a_game(table)
    a_game(table, ["ANN", "Ben"], recap=True)
    counts = {"games": 2, "wins": 2, "lifts": 2, "catches": 2, "bids": 2, "bluffs": 1, "bluffs_through": 1}
    assert as_json(archive.statistics().players[0]) == {"name": "ANN", **counts}
    table.submit(do.Undo())
    assert archive.statistics().players[0].games == 1


def test_a_bug_report_has_the_misread_and_no_picture_of_an_unlifted_roll(table, archive):
    game = start(table, ["Ann", "Ben"], lives=1).game
    roll(table, None, b"refused, but never shown")
    play_round(table, (31, 31), (42, 65))
    table.submit(do.Enter(dice=(5, 2)))
    with zipfile.ZipFile(io.BytesIO(archive.bug_report(game))) as report:
        [note] = json.loads(report.read("report.json"))
        assert (note["read"], note["entered"], report.read(note["file"])) == ([4, 2], [5, 2], b"photo of 42")
        assert len(report.namelist()) == 3


def test_a_forgotten_player_is_in_no_file_and_the_others_keep_their_games(table, store, archive, tmp_path):
    first = start(table, ["Rumpelstiltskin", "lives", "Cat"], preset="mexicali", recap=True).game
    play_round(table, (21, 21))
    for command in (do.Rule("No names"), do.Reorder(("Cat", "lives", "RUMPELSTILTSKIN")), do.End()):
        table.submit(command)
    start(table, ["Rumpelstiltskin", "Cat"], preset="open-mexico", lives=1, rolls=1)
    roll(table, 65), roll(table, 31)
    store.check_and_back_up()
    archive.forget("rumpelstiltskin")
    archive.forget("lives")
    files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
    assert [path.name for path in files if b"rumpelstiltskin" in path.read_bytes().lower()] == []
    assert [(player.name, player.games) for player in archive.statistics().players] == [("Cat", 2)]
    assert "Rumpel" not in repr(table.view)
    assert not any(isinstance(outcome, MiaError) for _, outcome in replay(archive.record(first).decode()))


def test_deleting_waits_for_the_games_end_and_leaves_nothing(table, archive, tmp_path):
    start(table)
    with pytest.raises(MiaError, match="until the game is over"):
        archive.forget_everything()
    a_game(table)
    seq = table.view.seq
    archive.forget_everything()
    assert (archive.games().games, archive.statistics().players, table.view.phase) == ([], [], "no-game")
    assert not any(b"Ann" in path.read_bytes() for path in (tmp_path / "data").rglob("*") if path.is_file())
    assert (list((tmp_path / "data" / "photos").iterdir()), table.view.seq > seq) == ([], True)


def test_a_leaver_has_played_the_game_and_a_game_of_no_rounds_counts_for_nobody(table, archive):
    start(table, ["Ann", "Ben", "Cat", "Dan"], lives=1)
    for command in (do.Leave("Cat"), do.Leave("Dan"), do.Join("Eve"), do.Undo(), do.Join("DAN"), do.Leave("DAN")):
        table.submit(command)
    play_round(table, (31, 65))
    start(table, ["Ann", "Zoe"])
    table.submit(do.End())
    expected = [("Ben", 1, 1), ("Ann", 1, 0), ("Cat", 1, 0), ("DAN", 1, 0)]
    for players in (archive.statistics().players, archive.tonight().players):
        assert [(one.name, one.games, one.wins) for one in players] == expected
    assert [game.rounds for game in archive.games().games] == [0, 1]


def test_a_watcher_gets_what_is_counted_so_far_and_how_much_is_missing(table, archive):
    for _ in range(FEW_GAMES + 2):
        a_game(table)
    early = archive.statistics(patience=0)
    assert (early.players[0].games, as_json(early.work)) == (1, {"kind": "counting", "done": 0, "total": 21})
    assert archive.work == early.work
    archive.catch_up()
    late = archive.statistics(patience=0)
    assert (late.players[0].games, late.work, archive.work) == (FEW_GAMES + 2, None, None)


def test_an_abandoned_game_is_listed_and_exported_without_its_secrets(table, archive):
    abandoned = start(table, recap=True).game
    play_round(table, (31, 64), (42, 65))
    roll(table, None, b"refused, but never shown"), roll(table, 53), table.submit(do.Bid(61))
    start(table)
    assert ([game.game for game in archive.games().abandoned], archive.games().games) == ([abandoned], [])
    text = archive.record(abandoned).decode()
    rolls = [command.get("dice") for command in map(json.loads, text.splitlines()) if command["do"] == "roll"]
    assert rolls == [None, [4, 2], None, None]
    with zipfile.ZipFile(io.BytesIO(archive.bug_report(abandoned))) as report:
        assert report.namelist() == ["report.json", "record.jsonl"]
    table.submit(do.Undo())
    assert abandoned not in [game.game for game in archive.games().abandoned]
    with pytest.raises(MiaError, match="until the game is over"):
        archive.record(abandoned)


@pytest.mark.parametrize("lost", [None, "games.sqlite3"])
def test_a_new_game_by_mistake_is_undone_after_a_restart_and_the_old_one_counts_once(table, store, tmp_path, lost):
    def restarted(store):
        store.back_up(), store.close()
        if lost:
            (tmp_path / "data" / lost).unlink()
        store = stack.enter_context(closing(Store(tmp_path / "data")))
        return store, (table := Table(store)), Archive(store, table)

    old = start(table, ["Ann", "Ben"], lives=1).game
    roll(table, 31), table.submit(do.Bid(65))
    mistake = start(table, ["Cat", "Dan"]).game
    with ExitStack() as stack:
        store, table, archive = restarted(store)
        assert [game.game for game in archive.games().abandoned] == [old]
        assert table.submit(do.Undo()).game == old
        store, table, archive = restarted(store)
        assert (archive.games().games, table.submit(do.Lift()).winner) == ([], "Ben")
        start(table)
        games, players = archive.games(), archive.statistics().players
        assert [[game.game for game in listed] for listed in (games.games, games.abandoned)] == [[old], [mistake]]
        assert [(player.name, player.games) for player in players] == [("Ben", 1), ("Ann", 1)]
        *_, (_, last) = replay(archive.record(old).decode())
        assert view(last, 0).winner == "Ben"
        assert restarted(store)[2].games() == games


def test_deleting_a_player_lets_a_game_start_and_goes_on_after_a_kill(table, store, archive, tmp_path, monkeypatch):
    for _ in range(3):
        a_game(table, ["Rumpelstiltskin", "Ben"])
    store.back_up()
    rewrite, games = store.rewrite, []

    def rewrite_and_die(game, change):
        rewrite(game, change)
        games.append(game)
        if len(games) == 2:
            assert as_json(archive.work) == {"kind": "forgetting", "done": 1, "total": 3}
            with ThreadPoolExecutor() as other_thread:
                other_thread.submit(start, table).result(PATIENCE)
            shutil.copytree(tmp_path / "data", tmp_path / "killed")

    monkeypatch.setattr(store, "rewrite", rewrite_and_die)
    archive.forget("Rumpelstiltskin")
    with closing(Store(tmp_path / "killed")) as again:
        archive = Archive(again, Table(again))
        archive.catch_up()
        assert [(player.name, player.games) for player in archive.statistics().players] == [("Ben", 3)]
        files = [path for path in (tmp_path / "killed").rglob("*") if path.is_file()]
        assert [path.name for path in files if b"Rumpel" in path.read_bytes()] == []


def test_a_deleted_player_comes_back_by_no_undo_rematch_or_restored_backup(table, store, archive, tmp_path):
    start(table, ["Rumpelstiltskin", "Ben", "Cat"])
    roll(table, 31), roll(table, 42), table.submit(do.Bid(54))
    start(table, ["Rumpelstiltskin", "Ben", "Cat"])
    table.submit(do.End())
    store.back_up()
    archive.forget("Rumpelstiltskin")
    assert "Rumpel" not in repr([table.submit(do.Undo()), table.submit(do.Undo()), table.submit(do.Next())])
    table.submit(do.End())
    assert [player.name for player in table.submit(do.Rematch()).players] == ["Ben", "Cat"]
    store.close()
    (tmp_path / "data" / "games.sqlite3").unlink()
    with closing(Store(tmp_path / "data")) as again:
        assert [len(again.games()), "Rumpel" in repr([again.row(seq) for seq in range(1, 7)])] == [2, False]


def test_a_deleted_name_leaves_the_made_up_rules_too(table, archive):
    game = start(table, ["Ann", "Ben"], preset="mexicali", recap=True).game
    play_round(table, (21, 21))
    table.submit(do.Rule("ANN drinks with Anna")), play_round(table, (31, 65)), table.submit(do.End())
    archive.forget("Ann")
    assert [rule.text for rule in table.view.made_rules] == ["Deleted 1 drinks with Anna"]
    assert "ANN" not in repr([archive.record(game), table.submit(do.Undo()), table.submit(do.Undo())])


def test_undo_while_a_player_is_being_deleted_brings_no_name_back(table, store, archive, monkeypatch):
    for _ in range(2):
        start(table, ["Rumpelstiltskin", "Ben"])
    table.submit(do.End())
    shown, through = [], store.progress.through

    def undo_first(kind, steps):
        shown.extend(table.submit(do.Undo()) for _ in range(2 * (kind == "forgetting")))
        return through(kind, steps)

    monkeypatch.setattr(store.progress, "through", undo_first)
    archive.forget("Rumpelstiltskin")
    assert (shown[-1].game, "Rumpel" in repr(shown)) == (1, False)


def test_a_kill_between_the_two_files_leaves_the_name_in_neither(table, store, archive, tmp_path, monkeypatch):
    a_game(table, ["Rumpelstiltskin", "Ben"])
    store.back_up()
    copy, killed = recovery.copy, tmp_path / "killed"

    def copy_and_die(*arguments):
        copy(*arguments)
        if not killed.exists():
            shutil.copytree(tmp_path / "data", killed)

    monkeypatch.setattr(recovery, "copy", copy_and_die)
    archive.forget("Rumpelstiltskin")
    with closing(Store(killed)) as again:
        Archive(again, Table(again)).catch_up()
        assert [path.name for path in killed.glob("games*") if b"Rumpel" in path.read_bytes()] == []


def test_a_recap_is_worked_out_once_until_its_game_changes(table, archive):
    game = start(table, ["Ann", "Ben"], lives=1, recap=True).game
    play_round(table, (31, 65))
    assert archive.recap(game) is archive.recap(game)
    table.submit(do.Enter(dice=(6, 5)))
    assert archive.recap(game).winner == "Ann"
    table.submit(do.Undo()), table.submit(do.Undo())
    with pytest.raises(MiaError, match="until the game is over"):
        archive.recap(game)


def while_the_first_game_is_counted(monkeypatch, job):
    """Has another thread do that job once the rows are read, and before the summary is kept. Returns its results."""
    jobs, results = [job], []

    def interrupted(rows):
        summary = summarise(rows)
        if jobs:
            other = ThreadPoolExecutor(1)
            results.append(other.submit(jobs.pop()).result(PATIENCE))
            other.shutdown()
        return summary

    monkeypatch.setattr("companion.archive.counter.summarise", interrupted)
    return results


@pytest.mark.parametrize(("patience", "counted"), [(0, 0), (math.inf, FEW_GAMES + 2)])
def test_the_statistics_do_not_wait_for_the_thread_that_counts(table, archive, monkeypatch, patience, counted):
    for _ in range(FEW_GAMES + 2):
        a_game(table)
    start(table)
    meanwhile = while_the_first_game_is_counted(monkeypatch, lambda: archive.statistics(patience))
    archive.catch_up()
    assert [sum(player.games for player in told.players) for told in meanwhile] == [2 * counted]
    assert [player.games for player in archive.statistics(0).players] == [FEW_GAMES + 2] * 2


def test_a_name_that_is_deleted_while_its_game_is_counted_stays_deleted(table, archive, monkeypatch):
    a_game(table, ("Zoe", "Ben"))
    a_game(table)
    while_the_first_game_is_counted(monkeypatch, lambda: archive.forget("Zoe"))
    archive.catch_up()
    assert "Zoe" not in {player.name for player in archive.statistics(0).players}
    assert "Ben" in {player.name for player in archive.statistics(0).players}
