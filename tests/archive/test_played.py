"""Bids go to the players who made them, whichever slips the table mended."""

import random
from contextlib import suppress

import pytest

from companion.archive.games import Archive
from companion.archive.played import Played
from companion.referee import commands as do
from companion.referee.history import advance
from companion.referee.view import view
from companion.refusals import Refused
from tests.support import chance
from tests.support.tables import roll, start

WORDS = {"lift": do.Lift(), "next": do.Next(), "previous": do.Previous(), "carried": do.Carried(), "pass": do.Pass()}


def play(table, script, **rules):
    """A number is a roll, b a bid, and e a bid that is entered."""
    game = start(table, recap=True, **rules).game
    for word in script.split():
        if word.isdecimal():
            roll(table, int(word))
        elif word == "away":
            table.set_away(True)
        else:
            value = word[1:]
            table.submit(WORDS.get(word) or (do.Bid(int(value)) if word[0] == "b" else do.Enter(bid=int(value))))
    table.submit(do.End())
    return game


FORGOT_BID = "Ann - 43, Ben 64 52"
SLIPS = [
    ("43 52 next b64 lift", {}, FORGOT_BID, "2345"),
    ("43 52 b64 next lift", {}, FORGOT_BID, "2345"),
    ("43 52 b64 lift next", {}, FORGOT_BID, "2345"),
    ("43 52 b64 31 b65 lift next", {}, FORGOT_BID + ", Cat 65 31", "123345"),
    ("41 b42 43 52 b64 31 b65 next lift", {}, "Ann 42 41, Ben - 43, Cat 64 52, Ann 65 31", "11233445"),
    ("31 away b54 62 previous 41 b65 lift", {"rolls": 2}, "Ann 54 62, Ben 65 41", "1134"),
    ("31 away b54 62 41 b65 lift", {"rolls": 2}, "Ann 54 62, Ben 65 41", "1134"),
    ("31 away b54 62 pass lift", {"rolls": 2, "pass": "same-bid"}, "Ann 54 62, Ben 54 62", "13"),
    ("31 b54 62 carried lift", {}, "Ann 54 31", "13"),
    ("41 52 62 carried lift e65", {"bids": "spoken"}, "Ann - 41, Ben 65 62", "1245"),
    ("31 b54 e62 41 b65 lift", {}, "Ann 62 31, Ben 65 41", "1134"),
    ("31 b54 53 b65 lift e61", {}, "Ann 54 31, Ben 61 53", "1335"),
]


@pytest.mark.parametrize(("script", "rules", "bids", "faces"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_the_recap_and_the_statistics_follow_the_mended_round(store, table, script, rules, bids, faces):
    game, archive = play(table, script, **rules), Archive(store, table)
    [only] = archive.recap(game).rounds
    assert ", ".join(f"{claim.player} {claim.bid or '-'} {claim.roll}" for claim in only.claims) == bids
    assert [claim.lifted for claim in only.claims] == [False] * bids.count(",") + [True]
    statistics = archive.statistics()
    for player in statistics.players:
        assert player.bids == bids.count(player.name) - bids.count(f"{player.name} -")
        assert player.lifts == (player.name == only.verdict.lifter)
    assert "".join(str(face) * count for face, count in enumerate(statistics.dice.faces, 1)) == faces


def test_with_no_camera_an_untapped_turn_is_put_in_its_place(store, table):
    game = start(table, recap=True).game
    table.set_camera("none")
    for command in (do.Bid(43), do.Bid(64), do.Lift(), do.Enter(dice=(5, 2)), do.Next(), do.End()):
        table.submit(command)
    [only] = Archive(store, table).recap(game).rounds
    bids = [(claim.player, claim.bid, claim.roll) for claim in only.claims]
    assert bids == [("Ann", 43, None), ("Ben", None, None), ("Cat", 64, 52)]


@pytest.mark.parametrize("seed", range(25))
def test_in_random_play_the_open_rounds_bids_are_those_that_the_page_shows(seed):
    rng, rows = random.Random(seed), {}
    rules = {"lives": None} | rng.choice([{}, {"rolls": 2}, {"bids": "spoken"}])
    head = rows[1] = advance(None, do.New(("Ann", "Ben", "Cat"), rules), 1, rows.get)
    for _ in range(80):
        shown = view(head, head.seq)
        slips = [do.Roll(chance.dice(rng)), do.Next(), do.Previous(), do.Carried(), do.Undo(), do.Enter(bid=66)]
        slips += [do.Bid(bid, early=True) for bid in shown.bids[:1]]
        with suppress(Refused):
            command = rng.choice(slips) if rng.random() < 0.6 else chance.play(rng, shown)
            head = advance(head, command, head.seq + 1, rows.get)
            rows[head.seq] = head
        shown, played = view(head, head.seq), Played(list(rows.values()))
        claims = [(bid.player, bid.bid) for one in played.rounds if one.round == shown.round for bid in one.claims]
        assert claims == [(said.player, said.bid) for said in shown.trail]
