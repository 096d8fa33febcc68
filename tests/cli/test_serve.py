"""`mia serve` as a process: killed, stopped, started twice."""

import os
import random
import socket
import subprocess
import sys
import threading

import pytest

from companion.box import system
from companion.cli.serve import sleep_watch
from companion.errors import BadInput
from companion.store import DataLock
from tests.support.tables import PATIENCE, Mia, eventually, kill_and_restart, notices, start


def test_kill_9_loses_no_move_that_was_shown(tmp_path):
    for shown, resumed, _ in kill_and_restart(tmp_path, random.Random(1), 4):
        assert resumed == shown or resumed["seq"] == shown["seq"] + 1


def test_sigterm_ends_open_streams_and_the_process(tmp_path):
    with Mia.serve(tmp_path, pins="mock", stderr=subprocess.PIPE) as mia, mia.open("/api/events") as stream:
        mia.process.terminate()
        assert stream.read().startswith(b"data: ")
        assert (mia.process.wait(PATIENCE), mia.process.stderr.read()) == (0, "")


def test_a_second_table_on_the_same_data_or_port_is_refused_in_one_line(tmp_path):
    def second(data, port):
        command = ["serve", "--host", "127.0.0.1", "--data", data, "--port", port, "--camera", "none"]
        done = subprocess.run([sys.executable, "-m", "companion", *command], capture_output=True, text=True, timeout=60)
        [line] = done.stderr.splitlines()
        return done.returncode, line

    with Mia.serve(tmp_path) as first:
        status, line = second(tmp_path, "0")
        assert (status, "Another Mia Companion is using" in line) == (2, True)
        status, line = second(tmp_path / "other", first.address.rpartition(":")[2])
        assert (status, "another program is using it" in line) == (2, True)
        assert first.do("new", players=["Ann", "Ben"])["seq"] == 1


def test_systemd_hears_ready_and_then_the_watchdog(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "notify"))
        systemd.settimeout(PATIENCE)
        with Mia.serve(tmp_path, env=os.environ | {"NOTIFY_SOCKET": str(tmp_path / "notify")}):
            assert [systemd.recv(64), systemd.recv(64)] == [b"READY=1", b"WATCHDOG=1"]


def test_unpairing_prints_the_new_link(tmp_path):
    with Mia.serve(tmp_path) as mia:
        deadline = threading.Timer(PATIENCE, mia.process.kill)
        deadline.start()
        links = (line.split()[5] for line in mia.process.stdout if line.startswith("To pair"))
        first = next(links)
        mia.open(first.removeprefix(mia.address)).close()
        mia.ask("/api/devices/revoke", {"id": mia.ask("/api/devices")["devices"][0]["id"]})
        assert next(links) != first
        deadline.cancel()


def test_a_deleted_data_folder_is_written_again_with_its_settings_and_its_lock(serve, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    (data / "settings.toml").write_text("[pins]\nbid = 5\n")
    with serve() as first:
        start(first.table)
        assert eventually(lambda: first.store.kept("settings"))
        data.rename(tmp_path / "bin")
        assert eventually(lambda: (data / "settings.toml").exists())
        assert not DataLock(data).acquire()
    second = serve()
    assert (second.table.view.turn, second.referee.settings.pins.bid) == ("Ann", 5)


def test_garbled_settings_stop_no_table_that_has_started_with_them_before(serve, tmp_path):
    (tmp_path / "data").mkdir()
    path = tmp_path / "data" / "settings.toml"
    path.write_bytes(b"[pi\xff")
    with pytest.raises(BadInput, match="not UTF-8"):
        serve()
    path.write_text("[pins]\nbid = 5\n")
    with serve():
        pass
    path.write_bytes(b"[pi\xff")
    service = serve()
    assert (service.referee.settings.pins.bid, notices(service.table)) == (5, ["settings-unreadable"])
    assert path.read_bytes() == b"[pi\xff"


def test_the_page_is_told_of_lost_moves_and_of_a_backup_that_cannot_be_made(serve, tmp_path):
    with serve() as first:
        start(first.table)
    for name in ("games.sqlite3", "games.backup"):
        (tmp_path / "data" / name).unlink()
    (tmp_path / "data" / "games.backup").symlink_to(tmp_path / "no such folder" / "backup")
    service = serve()
    assert eventually(lambda: not service.store.backed_up)
    service.look_after()
    assert notices(service.table) == ["backup-restored", "moves-lost", "not-backed-up"]


def test_with_no_camera_at_start_the_game_goes_on(tmp_path):
    with Mia.serve(tmp_path, camera=tmp_path / "absent.jpg") as mia:
        mia.do("new", players=["Ann", "Ben"])
        assert mia.until(camera="missing")["cup"] == "offline"
        mia.do("bid", value=54), mia.do("lift")
        assert mia.do("enter", dice=[3, 5])["verdict"]["loser"] == "Ann"


def test_the_server_process_loads_no_opencv():
    check = "import sys, companion.app, companion.cli; print(sorted({'cv2', 'numpy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"


def test_a_host_is_told_once_that_the_computer_slept(capsys, monkeypatch):
    monkeypatch.setattr(system, "is_raspberry_pi", lambda: False)
    tick = sleep_watch(iter([0, 1, 6, 606, 607]).__next__)
    for _ in range(4):
        tick()
    assert capsys.readouterr().out == "This computer seems to have slept for 10 min. The game goes on; turn sleep off\n"
