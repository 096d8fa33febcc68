"""Random games with undos and corrections, as each release exported and judged them."""

import json
from itertools import groupby
from pathlib import Path

import pytest

from companion.archive.replay import replay
from companion.referee.formats import FORMAT
from companion.referee.view import view
from tests.game.script import Game

PI = {"name": "Pi", "level": 1}
GAMES = {
    f"{path.stem}:{number}": json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "fixtures").glob("records-*.jsonl"))
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
}


def outcome(verdict):
    return verdict and [verdict.why, verdict.bid, verdict.roll, verdict.loser, verdict.penalty]


def test_there_are_records_of_every_format():
    assert {game["commands"][0]["format"] for game in GAMES.values()} == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_old_record_replays_to_the_same_verdicts(game):
    views = [view(row, row.seq) for _, row in replay("\n".join(map(json.dumps, game["commands"])))]
    verdicts = [verdict for verdict, _ in groupby(outcome(one.verdict) for one in views) if verdict]
    if game["commands"][0]["format"] == 1:  # a bid that took a last life had none, though it cost the same
        verdicts = [verdict for verdict in verdicts if verdict[0] not in ("social", "owned-up")]
    assert verdicts == game["verdicts"]
    assert [[player.lives, player.penalties] for player in views[-1].players] == game["scores"]
    assert views[-1].winner == game["winner"]


def begun_in(format, players=("Ann", "Ben", "Cat")):
    return Game().do("new", players=list(players), format=format)


def test_in_format_1_a_carried_cup_takes_its_turns_other_landings_with_it():
    cups = [begun_in(format).turn(41, 52).roll(41, 63).do("carried")["cup"] for format in (1, 2)]
    assert cups == ["waiting", "ready"]


def test_in_format_1_any_change_of_seats_voids_the_round():
    games = [begun_in(format, ["Ann", "Ben", "Cat", "Dan"]).do("sit-out", player="Dan") for format in (1, 2)]
    rounds = [game.turn(41, 52).do("reorder", players=["Ann", "Ben", "Dan", "Cat"])["round"] for game in games]
    assert rounds == [2, 1]


def test_in_format_1_the_pi_could_forget_a_bid_and_be_asked_about_it():
    old, new = (begun_in(format, [PI, "Ann", "Ben"]).roll(41, 52) for format in (1, 2))
    assert (new.refuses("confirm"), new.refuses("next")) == ("not-now", "pi-move")
    assert (old.do("confirm")["turn"], old.do("next")["turn"], old["cup"]) == ("Pi", "Ann", "ready")


def test_in_format_1_the_pi_could_lift_after_a_carried_cup_had_believed_for_it():
    old, new = (begun_in(format, ["Ann", PI, "Ben"]).turn(41, 52).roll(41).do("carried") for format in (1, 2))
    assert (old.lift().verdict, new.refuses("lift")) == ((52, 41, False, "Ann", 1), "too-late")
