"""`mia serve` through a long night: kills, start-up with many games, SIGTERM, idling and a soak. Needs Linux."""

import _sqlite3
import argparse
import ctypes
import gc
import os
import random
import shutil
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from itertools import cycle
from pathlib import Path

from companion.app import Options, Service
from companion.archive.games import Archive
from companion.config.settings import Pins
from companion.referee import commands as do
from companion.refusals import Refused
from companion.store import Store
from companion.table import Table
from tests.support.history import fill
from tests.support.tables import FRAMES, Client, Mia, kill_and_restart, roll, start

EMPTY, PICTURE = FRAMES / "rig0" / "00.jpg", FRAMES / "rig0" / "02.jpg"


def kills(folder: Path) -> None:
    lost, waits = 0, []
    for shown, resumed, seconds in kill_and_restart(folder, random.Random(1), 200, camera=PICTURE, pins="mock"):
        lost += resumed["seq"] < shown["seq"] or (
            resumed["seq"] == shown["seq"] and resumed["players"] != shown["players"]
        )
        waits.append(seconds)
    print(f"{len(waits)} kills over {resumed['seq']:,} moves: {lost} lost a shown move")
    print(f"Game back after the process starts: median {statistics.median(waits):.2f} s, most {max(waits):.2f} s")


def start_up(folder: Path) -> None:
    times: dict[int, list[float]] = {1: [], 1000: []}
    for games in times:
        fill(folder / str(games), games, random.Random(1))
        with closing(Store(folder / str(games))) as store:
            store.back_up()
            Archive(store, Table(store)).catch_up()
    for games in [*times] * 9:
        began = time.perf_counter()
        with Mia.serve(folder / str(games)) as mia:
            mia.ask()
            times[games].append(time.perf_counter() - began)
    one, many = (statistics.median(seconds) for seconds in times.values())
    size = (folder / "1000" / "games.sqlite3").stat().st_size / 1e6
    print(f"Start-up: {one:.2f} s with 1 game, {many:.2f} s with 1,000 ({size:.0f} MB); ratio {many / one:.2f}")


def idle_and_stop(folder: Path) -> None:
    picture = folder / "window.jpg"
    shutil.copy(EMPTY, picture)
    with Mia.serve(folder, camera=picture, pins="mock") as mia, ExitStack() as streams:
        mia.do("new", players=["Ann", "Ben"])
        mia.until(camera=None)
        time.sleep(1)
        shutil.copy(PICTURE, picture)
        mia.until(cup="ready")
        for _ in range(5):
            streams.enter_context(mia.open("/api/events"))
        both = [mia.process.pid, *children(mia.process.pid)]
        before = sum(map(cpu_seconds, both))
        time.sleep(20)
        sizes = [megabytes(pid) for pid in both]
        print(f"Idle, {len(both)} processes: {(sum(map(cpu_seconds, both)) - before) / 20:.1%} of a core")
        print(f"Resident memory: {' + '.join(f'{size:.0f}' for size in sizes)} = {sum(sizes):.0f} MB")
        began = time.perf_counter()
        mia.process.terminate()
        mia.process.wait()
        print(f"SIGTERM with 5 streams open: gone in {time.perf_counter() - began:.2f} s")


def soak(folder: Path) -> None:
    """Rounds in games of 100, with a page that comes and goes.

    Most rolls are handed straight to the table, with a 12 kB photo. The camera's process reads one every 2 seconds.
    """
    window, photo, stopping = folder / "window.jpg", os.urandom(12_000), threading.Event()
    shutil.copy(EMPTY, window)
    threading.Thread(target=roll_before_the_camera, args=(window, stopping), daemon=True).start()
    with Service(Options(folder, str(window), "mock", "127.0.0.1", 0)) as service:
        table, page, began, by_camera = service.table, Client(service.addresses()[0]), time.monotonic(), 0
        page.until(camera=None)
        for played in range(100, 20_001, 100):
            game = start(table, lives=None).game
            while table.view.round <= 100:
                with suppress(Refused):  # the camera got in first
                    move(table, page, photo)
            page.until(over=False)
            page.do("end")
            page.ask("/api/statistics")
            service.look_after()
            service.referee.mock_pins.pin(Pins().ready).clear_states()  # a mock pin keeps its whole history
            rolls = (row.seq for row in service.store.rows(game) if isinstance(row.command, do.Roll))
            by_camera += sum(service.store.photos.get(seq) != photo for seq in rolls)
            if played in (2000, 5000, 10_000, 15_000, 20_000):
                time.sleep(6)  # for the backup to finish, and the closed stream to be noticed
                photos = sum(path.stat().st_size for path in (folder / "photos").iterdir()) / 1e6
                camera = sum(map(megabytes, children(os.getpid())))
                gc.collect()
                print(
                    f"{played:6,} rounds, {time.monotonic() - began:.0f} s: table {megabytes(os.getpid()):.1f} MB, "
                    f"of which SQLite {sqlite_megabytes():.1f} MB, with {sys.getallocatedblocks():,} Python blocks; "
                    f"camera {camera:.1f} MB after {by_camera} rolls, {threading.active_count()} threads, "
                    f"{len(list(Path('/proc/self/fd').iterdir()))} open files, {photos:.0f} MB of photos"
                )
    stopping.set()


def move(table: Table, page: Client, photo: bytes) -> None:
    """Two bids and a lift make a round."""
    view = table.view
    if view.asking:
        table.submit(do.Enter(dice=(4, 2)), view.seq)
    elif len(view.trail) >= 2 and "lift" in view.actions:
        table.submit(do.Lift(), view.seq)
    elif "bid" in view.actions:
        page.do("bid", value=view.offer, at=view.seq)
    else:
        roll(table, 42, photo)


def roll_before_the_camera(window: Path, stopping: threading.Event) -> None:
    for dice in cycle(sorted(EMPTY.parent.glob("0[2-9].jpg"))):
        for picture in (EMPTY, dice):
            if stopping.wait(1):
                return
            shutil.copy(picture, window.with_name("next.jpg")).replace(window)


def children(pid: int) -> list[int]:
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def sqlite_megabytes() -> float:
    """Mostly its page caches, which stop at 2 MB a connection."""
    return ctypes.CDLL(_sqlite3.__file__).sqlite3_memory_used() / 1e6


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


if __name__ == "__main__":
    parts = {part.__name__: part for part in (soak, kills, start_up, idle_and_stop)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for name in [only] if only else parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
