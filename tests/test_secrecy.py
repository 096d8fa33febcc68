"""Games with a camera, slips, and undos across their end. What the table has seen is worked out from outside alone:
every roll of a game has a value of its own, so a value names its roll."""

import logging
import random
import re
from typing import NamedTuple

import pytest

from companion.box.sightings import Sightings
from companion.game.rules import PRESETS, RANKING, value_of
from companion.referee import commands as do
from companion.refusals import Refused
from tests.support import chance
from tests.support.rig import Rig
from tests.support.tables import Clock
from vision.messages import Away, Health, Rolled, Snapshot

HIDDEN = [{"preset": name} for name, rules in PRESETS.items() if not rules.open]
RULES = [*HIDDEN, {"bids": "spoken"}, {"pass": "on-21", "rolls": 3}]
RULES += [{**rules, "lifts": "seen", "reveal": True} for rules in ({"bids": "spoken"}, {"preset": "maexchen"})]
RULES += [{"preset": "mexicali", "bids": "spoken", "lifts": "seen", "reveal": True}, {"bids": "heard", "lifts": "seen"}]
SLIPS = (
    do.Next(),
    do.Carried(),
    do.Previous(),
    do.Lift(unbid=True),
    do.Void(),
    do.End(),
    do.Confirm(),
    *[do.Shown()] * 2,
    *(do.Heard(value) for value in (42, 54, 65)),
)
ENTERED = 11  # what the table taps in; no roll has this value


class Shake(NamedTuple):
    value: int


class Players:
    """Play on a service, and note which rolls they have seen."""

    def __init__(self, service):
        self.table, self.client, self.camera = service.table, service.app.test_client(), Sightings(service.table)
        self.rolled, self.lifted, self.exposed, self.came_back = [], set(), set(), set()
        service.referee.camera.snapshot = self._picture
        self.camera(Health(None))

    def _picture(self):
        value = self.rolled[-1] if self.rolled else 0
        return Snapshot(b"%d" % value * value, [*divmod(value, 10)], None, None, None)

    def act(self, move):
        """The refusal, if any."""
        before = self.table.view
        try:
            if isinstance(move, Shake):
                self.rolled.append(move.value)
                self.camera(Away())
                self.camera(Rolled(divmod(move.value, 10), None, b"%d" % move.value * move.value))
            elif isinstance(move, do.Shown | do.Heard):
                self.table.remark(move)
            else:
                self.table.submit(move)
        except Refused as refusal:
            return refusal.reply()
        self._note(move, before, self.table.view)
        return None

    def _note(self, move, before, now):
        if isinstance(move, Shake) and before.phase == "trying":
            self.lifted.add(move.value)
        # A verdict shows a roll only when the table has said that the cup is open.
        cup_is_open = isinstance(move, do.Lift | do.Shown) or before.phase == "lifted" or before.verdict
        shown = {now.verdict and now.verdict.roll, now.decide and now.dice and value_of(now.dice)} - {None}
        if cup_is_open and not isinstance(move, Shake | do.Undo):
            judged_again = now.rules.reveal and before.verdict and isinstance(move, do.Edit)
            self.came_back |= set() if judged_again else (shown & self.exposed) - self.lifted
            self.lifted |= shown
        if now.rules.reveal and now.verdict and now.verdict.reveal:
            self.exposed |= {one.roll for one in now.verdict.reveal} - {None}
        if now.over:
            assert self.client.get("/api/setup").json["picture"]
            self.exposed |= set(self.rolled if now.rules.recap else self.rolled[-1:])


def a_game(players, rules, seed):
    """The moves that were made."""
    rng, moves = random.Random(seed), [do.New(tuple(chance.NAMES[:3]), {**rules, "lives": 1})]
    values = rng.sample([value for value in RANKING if value != ENTERED], 20)
    players.act(moves[0])
    while values and len(moves) < 45:
        view, luck = players.table.view, rng.random()
        if view.over or luck < 0.15:
            more = [do.Undo()] * rng.randint(1, 3)
        elif luck < 0.35:
            more = [rng.choice([*SLIPS, do.Roll()])]
        else:
            more = [chance.play(rng, view)]
        for move in more:
            move = Shake(values.pop()) if isinstance(move, do.Roll) else move
            moves.append(do.Enter(dice=divmod(ENTERED, 10)) if getattr(move, "dice", None) else move)
            players.act(moves[-1])
    players.act(do.End())
    return [*moves, do.End()]


def all_that_shows(service, moves, caplog, capfd):
    """Every route's answer, the stream, the pins and the log, after each move."""
    players, rig, published = Players(service), Rig(service.table, Clock()), []
    service.table.listen(published.append)
    routes = [rule.rule for rule in service.app.url_map.iter_rules() if "GET" in rule.methods]
    paths = [re.sub("<int:.*?>", "1", route) for route in routes if route.startswith("/api") and "events" not in route]
    paths = [path for path in paths if not re.fullmatch("/api/(device|qr.svg|codes.*)", path)]  # they hold the port
    caplog.clear()
    seen = []
    for move in moves:
        seen.append(players.act(move))
        rig.wait(0.1)
        seen += [published.copy(), rig.pin("ready").state, rig.pin("ring").state]
        published.clear()
        for path in paths:
            response = players.client.get(path)
            seen.append((path, response.status_code, response.data, sorted(response.headers)))
    rig.box.stop()
    return [*seen, caplog.messages, capfd.readouterr()]


def both_games(serve, rules, seed, caplog, capfd, seen=lambda players: players.lifted | players.exposed):
    """One game, and the same with other values for the rolls that nobody has seen."""
    players = Players(serve("first"))
    real = a_game(players, rules, seed)
    secrets = [value for value in players.rolled if value not in seen(players)]
    assert len(secrets) > 1
    swapped = dict(zip(secrets, secrets[1:] + secrets[:1], strict=True))
    other = [Shake(swapped.get(move.value, move.value)) if isinstance(move, Shake) else move for move in real]
    return [all_that_shows(serve(name), moves, caplog, capfd) for name, moves in (("a", real), ("b", other))]


@pytest.fixture(autouse=True)
def same_clock_times(monkeypatch, caplog):
    monkeypatch.setattr("time.time", lambda: 1.8e9)
    caplog.set_level(logging.DEBUG)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES)), ids=str)
def test_nothing_outside_depends_on_a_roll_that_nobody_saw(serve, rules, seed, caplog, capfd):
    real, other = both_games(serve, rules, seed, caplog, capfd)
    assert real == other


def test_with_the_recap_on_they_differ_only_once_the_game_is_over(serve, caplog, capfd):
    real, other = both_games(serve, {"recap": True}, 1, caplog, capfd, seen=lambda players: players.lifted)
    over = next(index for index, seen in enumerate(real) if isinstance(seen, list) and seen and seen[-1].over)
    assert real[:over] == other[:over]
    assert real[over:] != other[over:]


def rolls_that_came_back(service, games):
    found = set()
    for seed in range(games):
        players = Players(service)
        a_game(players, {**RULES[seed % len(RULES)], "recap": seed % 5 < 3}, seed)
        found |= {(seed, value) for value in players.came_back}
    return found


def test_no_roll_that_was_revealed_or_seen_after_the_end_is_ever_judged(serve):
    assert rolls_that_came_back(serve(), 45) == set()


def test_that_check_would_notice_one(serve, monkeypatch):
    monkeypatch.setattr("companion.referee.exposure.in_play", lambda _: 0)
    assert rolls_that_came_back(serve(), 45) != set()
