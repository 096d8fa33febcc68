"""Lets a test read as a short game."""

import json

import pytest

from companion.errors import MiaError
from companion.referee.commands import parse_command
from companion.referee.history import advance
from companion.referee.view import view
from tests.support.tables import as_json


class Game:
    def __init__(self, preset="mia", players=("Ann", "Ben", "Cat"), **switches):
        self.rows, self.head = {}, None
        switches = {key.rstrip("_"): value for key, value in switches.items()}
        self.do("new", players=list(players), rules={"preset": preset, **switches})

    def apply(self, command):
        seq = len(self.rows) + 1
        self.head = self.rows[seq] = advance(self.head, command, seq, self.rows.get)
        return self

    def do(self, do, **fields):
        return self.apply(parse_command(json.dumps({"do": do, **fields}))[0])

    def roll(self, *values):
        for value in values:
            self.do("roll", dice=value and divmod(value, 10))
        return self

    def bid(self, value):
        return self.do("bid", value=value)

    def turn(self, roll, bid):
        return self.roll(roll).bid(bid)

    def lift(self):
        return self.do("lift")

    def stand(self, *rolls):
        return self.roll(*rolls).do("stand")

    def enter(self, value):
        return self.do("enter", dice=divmod(value, 10))

    def undo(self):
        return self.do("undo")

    def refuses(self, do, **fields):
        """The kind of refusal."""
        with pytest.raises(MiaError) as refusal:
            self.do(do, **fields)
        return refusal.value.kind

    @property
    def view(self):
        return view(self.head, self.head.seq)

    def __getitem__(self, key):
        return as_json(self.view)[key]

    @property
    def lives(self):
        return [player["lives"] for player in self["players"]]

    @property
    def penalties(self):
        return [player["penalties"] for player in self["players"]]

    @property
    def notices(self):
        return [notice["kind"] for notice in self["notices"]]

    @property
    def verdict(self):
        return tuple(self["verdict"][key] for key in ("bid", "roll", "holds", "loser", "penalty"))
