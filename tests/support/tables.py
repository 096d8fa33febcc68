"""Playing at a table, in this process or in one of its own."""

import json
import os
import re
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import msgspec

from companion.referee import commands as do

FRAMES, FILMS = (Path(__file__).parents[1] / name for name in ("frames", "films"))
PATIENCE = 30  # seconds; reached only by a test that fails


def as_json(value):
    """A view or a part of one, as a client gets it."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def start(table, players=("Ann", "Ben", "Cat"), **rules):
    table.set_camera(None)
    return table.submit(do.New(tuple(players), rules))


def roll(table, value, photo=b""):
    table.sight(value and divmod(value, 10), None if value else "cocked", shaken=True, photo=photo)


def play_round(table, *turns):
    """(roll, bid) pairs, then a lift."""
    for value, bid in turns:
        roll(table, value, f"photo of {value}".encode())
        table.submit(do.Bid(bid))
    return table.submit(do.Lift())


def notices(table):
    return [notice.kind for notice in table.view.notices]


def eventually(condition):
    """For what another thread brings about with no view to show for it."""
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


class Follower:
    """Waits for views that other threads and processes bring about."""

    def __init__(self, table):
        self._changed, self.view = threading.Condition(), None
        table.listen(self._note)

    def _note(self, view):
        with self._changed:
            self.view = as_json(view)
            self._changed.notify_all()

    def until(self, **expected):
        with self._changed:
            self._changed.wait_for(lambda: expected.items() <= self.view.items(), PATIENCE)
            assert {key: self.view[key] for key in expected} == expected
            return self.view


class Client:
    """Speaks to a table on loopback."""

    def __init__(self, address):
        self.address = address

    def open(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, {"Content-Type": "application/json"})
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as refusal:
            return refusal

    def ask(self, path="/api/state", body=None):
        with self.open(path, body) as response:
            return json.load(response)

    def do(self, do, **fields):
        return self.ask("/api/commands", {"do": do, **fields})

    def until(self, **expected):
        with self.open("/api/events") as stream:
            for _, line in zip(range(200), stream, strict=False):
                if line.startswith(b'data: {"') and expected.items() <= (view := json.loads(line[6:])).items():
                    return view
        raise AssertionError(f"{expected} never came: {self.ask()}")


class Mia(Client):
    """`mia serve` or `mia demo` in a process of its own, on loopback."""

    def __init__(self, *arguments, program=(sys.executable, "-m", "companion"), **options):
        self.process = subprocess.Popen(
            [*program, *map(str, arguments), "--port", "0"], stdout=subprocess.PIPE, text=True, **options
        )
        super().__init__(re.search(r"http://[\d.]+:\d+", self.process.stdout.readline())[0])

    @classmethod
    def serve(cls, data, camera="none", pins="none", **options):
        return cls("serve", "--host", "127.0.0.1", "--data", data, "--camera", camera, "--pins", pins, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


def kill_and_restart(data, rng, times, **parts):
    """Plays until a kill -9. Yields the last view shown before each, the first after it, and the seconds to that."""
    view = None
    for _ in range(times + 1):
        began = time.perf_counter()
        with Mia.serve(data, **parts) as mia:
            resumed = mia.ask()
            if view:
                yield view, resumed, time.perf_counter() - began
            view = resumed if view else mia.do("new", players=["Ann", "Ben"], rules={"lives": None})
            threading.Timer(rng.uniform(0, 0.3), mia.process.kill).start()
            with suppress(OSError, HTTPException, ValueError):
                while True:
                    if view["asking"]:
                        view = mia.do("enter", dice=[5, 4])
                    elif view["bid"]:
                        view = mia.do("lift")
                    else:
                        view = mia.do("bid", value=61) if view["rolls"] else mia.do("roll")


def overwrite(path, offset, junk):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(junk)


def _garble(path, rng):
    """A few bytes, a sector or a page, with noise or zeros."""
    size = path.stat().st_size
    offset = rng.randrange(size or 1)
    length = min(rng.choice([1, 16, 16, 512, 4096]), size - offset)
    overwrite(path, offset, rng.randbytes(length) if rng.random() < 0.8 else bytes(length))


DAMAGE = {  # what a failing card can do to one file
    "truncate": lambda path, rng: os.truncate(path, rng.randrange(path.stat().st_size or 1)),
    "garble": _garble,
    "empty": lambda path, _: os.truncate(path, 0),
    "delete": lambda path, _: path.unlink(),
}


def as_then(now, then):
    """Without the keys that were added since."""
    now = as_json(now)
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], value) for key, value in then.items()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now
