"""Runs under a release or today's code, as evening.py does. Prints a database, records, and what both must give."""

import json
import sqlite3
import tempfile
from contextlib import closing
from itertools import groupby
from pathlib import Path

import msgspec
from evening import Evening

SHOWN = ("players", "turn", "bid", "cup", "verdict", "over", "winner", "pot", "made_rules", "results", "question")
MENDS = {"next", "previous", "carried", "confirm"}
RECORDS = 16


def play(evening, script):
    """A number is a landing, and `b54` a bid. A dict is a command, which is skipped where it doesn't exist."""
    for step in script:
        if isinstance(step, dict):
            evening.do(**step)
            continue
        for word in step.split():
            if word.isdecimal():
                evening.table.sight(divmod(int(word), 10), None, shaken=True)
            elif word == "away":
                evening.table.set_away(True)
            else:
                evening.do("bid", value=int(word[1:])) if word[1:].isdecimal() else evening.do(word)


def new(*players, **rules):
    return {"do": "new", "players": players, "rules": rules}


PAST = [
    *(new("Ann", "李", "Cat", preset="mexicali", recap=True), "21 b21 43", {"do": "rule", "text": "No names"}),
    *("b21 opened lift", {"do": "enter", "dice": [6, 5]}, {"do": "join", "player": "Dan"}, "52 64 b65 lift next"),
    *({"do": "penalise", "player": "Cat"}, {"do": "rename", "player": "Dan", "name": "Dev"}),
    *({"do": "leave", "player": "Cat"}, "end"),
    *(new("Ann", "Ben", preset="open-mexico", lives=1), "41 away stand 65 previous 53 carried 42 stand"),
    *(new("Gone", {"name": "Pi", "level": 1}, "Ben", preset="maexchen", lives=1, recap=True), "31 b42 believe"),
    *("53 b53", {"do": "pass", "value": 54}, "undo 61 b66", {"do": "enter", "bid": 65}, "lift end"),
]
IN_PLAY = [new("Ann", "Ben", "Cat", "Dan"), "41 b42 lift 31 b32 53 62 b64"]  # was the second landing Cat's?
THEN = ["next", "lift", "undo", "undo", "confirm", "lift"]


def shown(view):
    verdict = view["verdict"] and {key: value for key, value in view["verdict"].items() if key not in ("photo", "read")}
    return {key: view[key] for key in SHOWN} | {"verdict": verdict}


def database(data):
    evening = Evening(data, 0)
    evening.table.set_camera(None)
    evening.store.keep("rule-sets", rule_sets := [{"name": "Friday", "rules": {"preset": "maexchen", "lives": "MAX"}}])
    play(evening, PAST)
    evening.archive.forget("Gone")
    play(evening, IN_PLAY)
    archive, views = evening.archive, {seq: shown(view) for seq, view in evening.views.items() if seq}
    games = archive.games().games
    expected = {
        "statistics": archive.statistics().players,
        "history": games,
        "records": {one.game: archive.record(one.game).decode() for one in games},
        "recaps": {one.game: archive.recap(one.game) for one in games if one.recap},
        "rule-sets": rule_sets,
        "views": {seq: view for seq, view in views.items() if "Gone" not in repr(view)},
    }
    with closing(sqlite3.connect(data / "games.sqlite3")) as db:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        sql = "\n".join([f"PRAGMA user_version = {version};", *db.iterdump(), ""])
    expected["then"] = [(do, play(evening, [do]) or shown(evening.view)) for do in THEN]
    evening.store.close()
    return {"database": version, "sql": sql, "expected": expected}


def records(data):
    """Random games with a mend in them. Those where lives were set by hand are left out: the score of that differs."""
    evening, found = Evening(data, 0), []
    while len(found) < RECORDS:
        game = evening.game(slips=0.3)
        commands = list(map(json.loads, evening.archive.record(game).splitlines()))
        done, last = {command["do"] for command in commands}, evening.view
        verdicts = (view["verdict"] for seq, view in evening.views.items() if seq >= game)
        told = (
            verdict and [verdict[key] for key in ("why", "bid", "roll", "loser", "penalty")] for verdict in verdicts
        )
        if done & MENDS and "lives" not in done:
            scores = [[player["lives"], player["penalties"]] for player in last["players"]]
            outcomes = [verdict for verdict, _ in groupby(told) if verdict]
            found.append({"commands": commands, "verdicts": outcomes, "scores": scores, "winner": last["winner"]})
    evening.store.close()
    return {"record": commands[0]["format"], "records": found}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(msgspec.json.encode(database(Path(scratch, "database")) | records(Path(scratch, "records"))).decode())
