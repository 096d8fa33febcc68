"""Runs under a release or today's code, as evening.py does. Plays what a line of input names, and answers in JSON."""

import json
import random
import resource
import sys
import time
from pathlib import Path

from evening import commands

from companion.archive.games import Archive
from companion.store import Store
from companion.table import Table

PLAYERS = ("Ann", "Ben", "Cat", "Dan")
USUAL_MOVES = 170
TURNS_AT_ONCE = 50
CLOCKS = time.perf_counter, time.process_time


class Timed:
    """A move is timed from the call to the table until its view is published, with the row synced to disk."""

    def __init__(self, data):
        self.rng, self.store, self.seconds = random.Random(1), Store(data), []
        self.table = Table(self.store)
        self.table.set_camera(None)

    def timed(self, command):
        dice = self.rng.randint(1, 6), self.rng.randint(1, 6)
        began = [clock() for clock in CLOCKS]
        self.table.submit(command) if command else self.table.sight(dice, None, shaken=True)
        self.seconds.append([clock() - then for clock, then in zip(CLOCKS, began, strict=True)])

    def usual(self):
        """A game of Mia with one to five small raises a round, ended at that many moves."""
        last = self.store.seq + USUAL_MOVES
        self.timed(commands.New(PLAYERS, {"lives": 12}))
        while (view := self.table.view).seq < last:
            if "bid" in view.actions:
                self.timed(commands.Bid(self.rng.choice(view.bids[:3])))
            elif view.bid and (not view.bids or len(view.trail) >= self.rng.randint(1, 5)):
                self.timed(commands.Lift())
            else:
                self.timed(None)

    def mexicali(self):
        """More turns of a round that nobody ever lifts."""
        if not self.store.head:
            self.table.submit(commands.New(PLAYERS, {"preset": "mexicali", "recap": True}))
        for _ in range(TURNS_AT_ONCE):
            self.timed(None)
            self.timed(commands.Bid(54))

    def written(self):
        """Bytes that Linux sends to the disk for a move, with a backup after each, as at a table's pace."""

        def so_far():
            return int(Path("/proc/self/io").read_text().split("write_bytes: ")[1].split()[0])

        before, timed = so_far(), self.timed
        self.timed = lambda command: (timed(command), self.store.back_up())
        self.usual(), self.usual()
        self.seconds = [(so_far() - before) / len(self.seconds)]

    def recap(self):
        """Seconds for the first recap of that round of Mexicali and for the next, and the MB that they add."""
        self.table.submit(commands.End())
        archive, game, self.seconds = Archive(self.store, self.table), self.table.view.game, []
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        for _ in range(2):
            began = time.process_time()
            archive.recap(game)
            self.seconds.append(time.process_time() - began)
        self.seconds.append((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000)


if __name__ == "__main__":
    tables = {}
    for line in sys.stdin:
        name, what = line.split()
        table = tables.get(name) or tables.setdefault(name, Timed(Path(sys.argv[1], name)))
        table.seconds = []
        getattr(table, what)()
        print(json.dumps(table.seconds), flush=True)
    for table in tables.values():
        table.store.close()
