"""The rule sets on offer at set-up: the presets, a rules file, and the table's own named sets."""

import threading
from pathlib import Path
from typing import Any, get_args

import msgspec

from companion.config.files import read_toml
from companion.errors import BadInput, MiaError, NotFound
from companion.game.made_rules import LONGEST_RULE
from companion.game.rules import BIDDING_SWITCHES, MOST_LIVES, PRESETS, Rules, Special
from companion.game.seating import FEWEST_PLAYERS, MOST_PLAYERS
from companion.game.spelling import fold_keys
from companion.game.switches import CHOICES, parse_rules, write_rules
from companion.referee.names import LONGEST_NAME, appearance, name_key, tidy
from companion.refusals import Refused
from companion.store import Store
from hearing import models
from hearing.terms import LANGUAGES

MOST_SETS = 30


def load_rules(path: Path) -> Rules:
    typed = read_toml(path)
    if not typed:
        raise BadInput(f'{path} holds no rules. Begin with a line such as: preset = "mia"')
    if list(fold_keys(typed)) == ["rules"]:
        [typed] = typed.values()
    try:
        return parse_rules(typed)
    except MiaError as refusal:
        raise BadInput(f"{path}: {refusal}") from None


class RuleSets:
    """What a new game can be played by, and the saving of the table's own sets.
    Any request's thread may call it."""

    def __init__(self, store: Store, house: Rules | None = None) -> None:
        """`house` comes from `--rules`."""
        self._store, self._house = store, house
        self._editing = threading.Lock()

    def offer(self) -> dict[str, Any]:
        offer = {
            "presets": PRESETS,
            "own": self._own(),
            "house": self._house,
            "choices": CHOICES,
            "specials": get_args(Special),
            "bidding_switches": [name.rstrip("_") for name in BIDDING_SWITCHES],
            "heard_in": LANGUAGES if models.installed() else (),
            "limits": {
                "players": (FEWEST_PLAYERS, MOST_PLAYERS),
                "name": LONGEST_NAME,
                "rule": LONGEST_RULE,
                "lives": MOST_LIVES,
            },
        }
        return dict(msgspec.to_builtins(offer, str_keys=True))

    def check(self, rules: object) -> dict[str, Any]:
        return dict(msgspec.to_builtins(parse_rules(rules), str_keys=True))

    def preview(self, name: str, rules: object) -> dict[str, Any]:
        """The rules spelt out, whether they would do with spoken bids, and the set that saving them would replace."""
        same_name = (own["name"] for own in self._own() if _look_alike(own["name"], name))
        return {
            "rules": self.check(rules),
            "may_speak": _playable(write_rules(parse_rules(rules)) | {"bids": "spoken"}),
            "replaces": next(same_name, None),
        }

    def save(self, typed: str, rules: object) -> None:
        name = tidy(typed, LONGEST_NAME)
        if name is None or not appearance(name):
            raise Refused("bad-name", most=LONGEST_NAME)
        with self._editing:
            others = [own for own in self._own() if not _look_alike(own["name"], name)]
            if len(others) >= MOST_SETS:
                raise Refused("too-many", most=MOST_SETS)
            self._store.keep("rule-sets", [*others, {"name": name, "rules": self.check(rules)}])

    def remove(self, name: str) -> None:
        """By the name's key rather than its look, so that a set once saved under a blank name can go too."""
        with self._editing:
            others = [own for own in self._own() if name_key(own["name"]) != name_key(name)]
            if others == self._own():
                raise NotFound
            self._store.keep("rule-sets", others)

    def _own(self) -> list[dict[str, Any]]:
        return list(self._store.kept("rule-sets") or [])


def _look_alike(one: str, other: str) -> bool:
    return appearance(one) == appearance(other) != ""


def _playable(switches: dict[str, Any]) -> bool:
    try:
        parse_rules(switches)
    except Refused:
        return False
    return True
