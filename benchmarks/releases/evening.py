"""Runs under a release, so it uses only what all of them have. Plays random games into a data folder, slips included.

Prints a line of JSON for each game: its record, the view after each of its rows, and what the archive then says.
"""

import json
import random
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.store import Store
from companion.table import Table

try:
    from companion.archive.games import Archive
except ImportError:
    from companion.archive import Archive
try:
    from companion.game import commands
except ImportError:
    from companion.referee import commands

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve"]
RULES = [
    *({"preset": preset} for preset in ("mia", "maexchen", "meyer", "mexicali", "open-mexico", "mexen")),
    *(
        {"bids": "spoken"},
        {"preset": "maexchen", "bids": "spoken"},
        {"pass": "on-21"},
        {"pass": "same-bid", "rolls": 3},
    ),
]
PLAY = ("roll", "bid", "lift", "pass", "concede", "try", "stand", "believe")
MOVES_A_GAME = 60


class Evening:
    def __init__(self, data, seed):
        self.rng, self.store = random.Random(seed), Store(data)
        self.table, self.views = Table(self.store), {}
        self.archive = Archive(self.store, self.table)
        self.table.listen(lambda _: self.views.setdefault(self.view["seq"], self.view))

    @property
    def view(self):
        return msgspec.json.decode(msgspec.json.encode(self.table.view))

    def do(self, do, **fields):
        with suppress(Exception):  # a refusal, or a command that this release doesn't have
            command = commands.parse_command(json.dumps({"do": do, **fields}))[0]
            if do in ("back", "uncovered", "opened"):
                self.table.remark(command)
            elif do in self.view["pi_moves"]:
                self.table.submit_for_pi(command, self.view["seq"])
            else:
                self.table.submit(command)

    def dice(self):
        return self.rng.randint(1, 6), self.rng.randint(1, 6)

    def land(self):
        read = self.rng.random() < 0.93
        if self.view["camera"]:
            self.do("roll")
        else:
            self.table.sight(self.dice() if read else None, None if read else "cocked", shaken=True)

    def play(self):
        rng, view = self.rng, self.view
        moves = view["pi_moves"] or [move for move in view["actions"] if move in PLAY] or ["undo"]
        move = "bid" if "bid" in moves and rng.random() < 0.9 else rng.choice(moves)
        if view["asking"] == "dice":
            self.do("enter", dice=self.dice())
        elif view["asking"]:
            self.do("enter", bid=rng.choice(view["rules"]["ranking"]))
        elif move == "roll":
            self.land()
        elif move == "bid":
            self.do("bid", value=rng.choice([*view["bids"][:3], rng.choice(view["bids"])]))
        else:
            self.do(move, **({"value": rng.choice(view["passes"])} if move == "pass" and view["passes"] else {}))

    def slip(self):
        rng, view, name = self.rng, self.view, self.rng.choice(NAMES)
        mends = [move for move in ("next", "previous", "carried", "confirm") if move in view["actions"]]

        def press_early():
            self.table.set_away(True)
            self.play()
            self.land() if rng.random() < 0.8 else self.do("back")
            self.table.set_away(False)

        rng.choice(
            [
                *[self.land, lambda: self.do("undo"), lambda: self.do(rng.choice(mends or ["next"]))] * 4,
                *[press_early if hasattr(self.table, "set_away") else self.land] * 2,
                lambda: self.table.sight(self.dice(), None, shaken=False),
                lambda: self.do("lift", unbid=True),
                lambda: self.do("enter", dice=self.dice()),
                lambda: self.do("enter", bid=rng.choice(view["rules"]["ranking"])),
                lambda: self.do(rng.choice(["uncovered", "opened", "void", "decline-rule"])),
                lambda: self.do("rule", text="No names"),
                lambda: self.do(rng.choice(["penalise", "join", "leave", "sit-out", "sit-in"]), player=name),
                lambda: self.do("lives", player=name, lives=rng.randint(0, 3)),
            ]
        )()

    def game(self, slips):
        rng, rules = self.rng, dict(self.rng.choice(RULES))
        rules |= {"recap": rng.random() < 0.5, "lives": rng.choice([1, 2, 3, None])}
        players = NAMES[: rng.randint(2, 4)]
        if rng.random() < 0.25 and "mex" not in rules.get("preset", "") and "bids" not in rules:
            players.insert(rng.randint(0, 2), {"name": "Pi", "level": 1})
        self.table.set_camera("none" if rng.random() < 0.2 else None)
        self.do("new", players=players, rules=rules)
        game = self.view["game"]
        for _ in range(MOVES_A_GAME):
            if self.view["over"] and rng.random() < 0.7:
                break
            self.slip() if self.view["over"] or rng.random() < slips else self.play()
        self.do("end")
        return game

    def past(self, game):
        history, statistics = self.archive.games(), self.archive.statistics()
        return {
            "game": game,
            "record": self.archive.record(game).decode(),
            "views": self.views,
            "recap": self.archive.recap(game) if self.view["rules"]["recap"] else None,
            "listed": getattr(history, "games", history)[0],
            "players": getattr(statistics, "players", statistics),
            "dice": getattr(statistics, "dice", None),
        }


if __name__ == "__main__":
    evening = Evening(Path(sys.argv[1]), int(sys.argv[2]))
    for _ in range(int(sys.argv[3])):
        evening.views.clear()
        print(msgspec.json.encode(evening.past(evening.game(slips=float(sys.argv[4])))).decode())
    evening.store.close()
