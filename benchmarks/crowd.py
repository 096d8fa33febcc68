"""A move at a table with a long history and a crowd of unpaired clients, against one at an empty, quiet table.

Needs Linux or macOS. The tables take turns, and the one that waits is suspended, crowd and all.
"""

import argparse
import json
import multiprocessing
import os
import random
import signal
import statistics
import tempfile
import threading
import time
from collections import Counter, deque
from contextlib import ExitStack, closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from multiprocessing.connection import Connection
from pathlib import Path

from companion.app import Options, Service
from tests.support.history import REGULARS, fill
from tests.support.strangers import as_strangers, ask_and_never_read

POLLING = 30
UNREAD_CONNECTIONS, UNREAD_REQUESTS = 40, 200  # that each keeps open, and sends down each
MOVES_A_TURN, BETWEEN_MOVES = 50, 0.02  # seconds
ROUND = [{"do": "roll"}, {"do": "bid", "value": 54}, {"do": "lift"}, {"do": "enter", "dice": [4, 2]}]
SPAWN = multiprocessing.get_context("spawn")


def serve(data: Path, pipe: Connection) -> None:
    with Service(Options(data, "none", "none", "127.0.0.1", 0)) as service:
        as_strangers(service)
        pipe.send((service.port, service.pairing.link))
        while True:
            time.sleep(1)
            service.look_after()


def crowd(flooders: int, port: int, pipe: Connection) -> None:
    """Asks without a pause. Tells, when asked, how many replies of each status it has had."""
    statuses = Counter[int]()

    def poll() -> None:
        while True:
            with closing(HTTPConnection("127.0.0.1", port)) as connection, suppress(OSError, HTTPException):
                while True:
                    connection.request("GET", "/api/statistics")
                    with connection.getresponse() as response:
                        response.read()
                    statuses[response.status] += 1

    def never_read() -> None:
        held = deque()
        for path in cycle(["/static/lang/de.json", "/api/statistics", "/api/games"]):
            with suppress(OSError):
                held.append(ask_and_never_read(port, path, UNREAD_REQUESTS))
            if len(held) > UNREAD_CONNECTIONS:
                held.popleft().close()
            time.sleep(0.2)

    for client in [poll] * POLLING + [never_read] * flooders:
        threading.Thread(target=client, daemon=True).start()
    while pipe.recv():
        pipe.send(statuses.copy())


class Tablet:
    """A table in a process of its own, and the paired device that plays at it."""

    def __init__(self, data: Path, stops: ExitStack) -> None:
        self._stops, self._pids = stops, []
        self.port, link = self.beside(serve, data).recv()
        self._connection = stops.enter_context(closing(HTTPConnection("127.0.0.1", self.port, timeout=60)))
        self._connection.request("GET", link)
        with self._connection.getresponse() as response:
            response.read()
        self.headers = {"Cookie": response.headers["Set-Cookie"].split(";")[0], "Content-Type": "application/json"}
        self.start_game()

    def start_game(self) -> None:
        self._moves = cycle(ROUND)
        self.ask("/api/commands", {"do": "new", "players": ["Ann", "Ben", "Cat"], "rules": {"lives": None}})

    def beside(self, target, argument) -> Connection:
        ours, theirs = SPAWN.Pipe()
        process = SPAWN.Process(target=target, args=(argument, theirs))
        process.start()
        self._stops.callback(process.join)
        self._stops.callback(process.kill)
        self._pids.append(process.pid)
        return ours

    def ask(self, path: str, body: dict | None = None) -> dict:
        self._connection.request("POST" if body else "GET", path, body and json.dumps(body).encode(), self.headers)
        with self._connection.getresponse() as response:
            answer = json.load(response)
        assert response.status == 200, answer
        return answer

    def signal(self, number: int) -> None:
        self._connection.close()  # as the table does with one that has lain idle; the next request opens another
        for pid in self._pids:
            os.kill(pid, number)

    def play(self) -> list[float]:
        """Milliseconds from sending each move to having its view."""
        self.signal(signal.SIGCONT)
        time.sleep(0.1)
        times = []
        for _ in range(MOVES_A_TURN):
            time.sleep(BETWEEN_MOVES)
            began = time.perf_counter()
            self.ask("/api/commands", next(self._moves))
            times.append((time.perf_counter() - began) * 1000)
        self.work = self.ask("/api/work")["work"]
        self.signal(signal.SIGSTOP)
        return times


def compare(title: str, quiet: Tablet, busy: Tablet, moves: int) -> None:
    times = {quiet: [], busy: []}
    while len(times[busy]) < moves:
        for tablet, so_far in times.items():
            so_far += tablet.play()
    high = {tablet: statistics.quantiles(ms, n=100)[98] for tablet, ms in times.items()}
    print(f"{title}, {moves:,} moves each; the 99th percentiles are as {high[busy] / high[quiet]:.2f} to 1")
    for name, tablet in (("empty and quiet", quiet), ("full and crowded", busy)):
        ms = times[tablet]
        print(f"  {name}: median {statistics.median(ms):.1f} ms, 99% {high[tablet]:.1f} ms, most {max(ms):.1f} ms")


def delete_a_player(tablet: Tablet) -> None:
    """And start a game without waiting for that."""
    tablet.ask("/api/commands", {"do": "end"})
    with closing(HTTPConnection("127.0.0.1", tablet.port)) as other:
        other.request("POST", "/api/forget", json.dumps({"player": REGULARS[0]}).encode(), tablet.headers)
        while not tablet.ask("/api/work")["work"]:
            time.sleep(0.01)
    tablet.start_game()
    tablet.signal(signal.SIGSTOP)


def main(folder: Path, games: int, moves: int, flooders: int) -> None:
    rows = fill(folder / "busy", games, random.Random(1))
    size = (folder / "busy" / "games.sqlite3").stat().st_size
    print(f"{games:,} games, {rows:,} rows, {size / 1e6:.0f} MB")
    with ExitStack() as stops:
        quiet, busy = Tablet(folder / "quiet", stops), Tablet(folder / "busy", stops)
        statuses = busy.beside(partial(crowd, flooders), busy.port)
        busy.signal(signal.SIGSTOP)
        compare("At the first start, while the games are counted and backed up", quiet, busy, moves // 2)
        print(f"  still under way: {busy.work}")
        busy.signal(signal.SIGCONT)
        while busy.ask("/api/work")["work"]:
            time.sleep(1)
        busy.signal(signal.SIGSTOP)
        compare("Once they are counted", quiet, busy, moves)
        busy.signal(signal.SIGCONT)
        counted = sum(player["games"] for player in busy.ask("/api/statistics")["players"]) // 3
        statuses.send(True)
        print(f"{counted:,} games in the statistics; the pollers' replies by status: {dict(statuses.recv())}")
        delete_a_player(busy)
        compare("While a player is being deleted", quiet, busy, moves // 4)
        print(f"  still under way: {busy.work}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--moves", type=int, default=2000)
    parser.add_argument("--flooders", type=int, default=5, help="clients that send many requests and read no reply")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), args.games, args.moves, args.flooders)
