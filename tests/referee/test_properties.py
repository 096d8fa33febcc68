"""Random switches, commands and undos."""

import random

import msgspec
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from companion.archive import record
from companion.archive.played import Played
from companion.archive.recap import recap
from companion.archive.replay import replay
from companion.archive.summary import summarise
from companion.errors import MiaError
from companion.game.rules import RANKING
from companion.game.score import Payment
from companion.referee import commands as do
from companion.referee.history import advance
from companion.referee.public import NoticeView
from companion.referee.state import Row, line_of_play
from companion.referee.view import view
from companion.refusals import Refused
from tests.game.script import Game
from tests.support import chance

FROM_THE_CAMERA = ("see", "back", "uncovered", "shown", "heard", "opened")
PLAIN = (do.Lift(), do.Concede(), do.Try(), do.Stand(), do.Undo(), do.Rematch())
VOIDED = NoticeView("round-voided")


class Evening(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32))
    def sit_down(self, seed):
        self.rng = random.Random(seed)
        self.game = Game(players=chance.NAMES[: self.rng.randint(2, 5)], **chance.rules(self.rng))

    @rule(moves=st.integers(1, 8))
    def play(self, moves):
        for _ in range(moves):
            if not self.game["over"]:
                self.take(chance.play(self.rng, self.game.view))

    @rule(commands=st.integers(1, 3))
    def try_anything(self, commands):
        for _ in range(commands):
            command, before = chance.anything(self.rng, self.game.view), self.game.view
            try:
                self.take(command)
            except Refused:
                assert not (command in PLAIN and command.do in before.actions)
            else:
                move = "assign" if getattr(command, "entry", None) and command.do != "heard" else command.do
                assert move in (*before.actions, *FROM_THE_CAMERA) or command.unseen or before.unbid_lifter

    def take(self, command):
        before = self.game.head
        after = self.game.apply(command).head
        if command.do in chance.PLAY and not (after.state.waiting or getattr(command, "entry", None)):
            self.penalties_add_up(view(before, 0), view(after, 0), command)
        if command.do not in ("undo", "end", *FROM_THE_CAMERA):
            self.undo_restores(before, after, command)

    def penalties_add_up(self, before, after, command):
        paid = sum(seat.penalties for seat in after.players) - sum(seat.penalties for seat in before.players)
        if command.do == "bid" and before.rules.special(command.value) == "social":
            assert paid == sum(seat.lives != 0 and not seat.sitting_out for seat in before.players)
        elif after.last.judged:
            assert paid == (after.verdict.penalty or 0)
        else:
            assert paid == (command.do == "bid" and command.value in before.own_ups)

    def undo_restores(self, before, after, command):
        undone = self.game.undo().view
        del self.game.rows[self.game.head.seq]
        self.game.head = after
        if after.state.game.over and after.state.game.rules.recap and undone.notices[-1:] == (VOIDED,):
            return  # the recap has shown that round's dice
        if after.state.exposed > before.state.exposed and undone.notices[-1:] == (VOIDED,):
            return  # and so has that command
        wanted = view(before, undone.seq)
        if command.do == "roll" and not after.state.waiting:
            assert "roll-undone" in [notice.kind for notice in undone.notices]
            wanted = replace(wanted, notices=undone.notices, heard=None)  # that notice is the latest news
        assert replace(undone, last=wanted.last) == wanted

    @invariant()
    def there_is_a_move_until_the_game_ends(self):
        shown = self.game.view
        assert shown.over or shown.asking or set(shown.actions) & set(chance.PLAY)
        assert shown.over or shown.asking or any(one.name == shown.turn and one.lives != 0 for one in shown.players)

    @invariant()
    def the_values_on_offer_are_those_that_are_taken(self):
        head, shown = self.game.head, self.game.view
        assert shown.enterable or shown.asking in (None, "dice")
        value = self.rng.choice(RANKING)
        try:
            advance(head, do.Enter(bid=value), head.seq + 1, self.game.rows.get)
        except Refused:
            assert value not in shown.enterable
        else:
            assert value in shown.enterable

    @invariant()
    def the_score_is_the_sum_of_its_payments(self):
        shown, rounds = self.game.view, Played(list(self.game.rows.values())).lines.values()
        payments = [line for lines in rounds for line in lines if isinstance(line, Payment)]
        for seat in (*shown.players, *shown.left):
            start = -sum(one.amount for one in payments if one.player == seat.id and one.why == "start")
            assert seat.penalties == sum(one.amount for one in payments if one.player == seat.id) + start
            assert seat.penalties >= seat.whole_drinks >= 0
            if shown.rules.lives:
                assert (seat.lives, seat.paid) == (max(start - seat.penalties, 0), min(seat.penalties, start))
            else:
                assert (seat.lives, seat.paid, seat.handicap) == (None, seat.penalties, -start)
        assert shown.pot == sum(seat.paid for seat in (*shown.players, *shown.left))

    @invariant()
    def a_row_is_stored_whole(self):
        state = self.game.head.state
        assert msgspec.json.decode(msgspec.json.encode(state), type=type(state)) == state

    def the_archive_agrees_with_the_last_view(self, rows, last):
        told, summary = recap(rows), summarise(rows)
        for key in ("players", "left", "places", "winner", "pot"):
            assert getattr(told, key) == getattr(last, key)
        for seat in (*last.players, *last.left):
            own = (payment.amount for one in told.rounds for payment in one.payments if payment.player == seat.name)
            assert sum(own) == seat.penalties
        assert [tally.name for tally in summary.tallies if tally.wins] == [last.winner] * bool(last.winner)
        assert summary.rounds == sum(bool(one.verdict) for one in told.rounds)
        assert sorted(last.places) == sorted(seat.name for seat in (*last.players, *last.left))
        assert last.winner in (None, last.places[0])

    def teardown(self):
        if not hasattr(self, "game"):
            return
        if not self.game["over"]:
            self.game.do("end")
        rows = list(self.game.rows.values())
        live = [view(row, row.seq) for row in rows]
        assert replayed([row.command for row in rows]) == live
        assert replayed(with_other_secrets(rows)) == live
        exported = [outcome for _, outcome in replay(record.export(rows).decode())]
        assert all(isinstance(outcome, Row) for outcome in exported)
        for key in ("players", "winner", "over", "verdict", "turn", "bid"):
            assert getattr(view(exported[-1], 0), key) == getattr(live[-1], key)
        self.the_archive_agrees_with_the_last_view(rows, live[-1])
        assert list(line_of_play(rows[-1], self.game.rows.get))[-1] == rows[0]


def replayed(commands):
    text = "\n".join(msgspec.json.encode(command).decode() for command in commands)
    return [view(row, row.seq) for _, row in replay(text)]


def with_other_secrets(rows):
    """Every face of every roll that was never shown is changed. That a die was turned is public, so that is kept."""
    shown = record.shown_readings(rows)
    cups = {row.seq: row.state.timeline.cup for row in rows}
    public = {cups[seq].landing.id for seq in shown if cups.get(seq)}
    for row in rows:
        command, cup = row.command, cups[row.seq]
        hidden = isinstance(command, do.Roll | do.See) and row.seq not in shown and cup and cup.landing.id not in public
        yield replace(command, dice=[face % 6 + 1 for face in command.dice]) if hidden and command.dice else command


Evening.TestCase.settings = settings(
    max_examples=120, stateful_step_count=25, derandomize=True, phases=[Phase.generate], deadline=None
)
TestEvening = Evening.TestCase


def test_the_check_on_secrets_would_notice_a_leak(monkeypatch):
    game = Game().turn(54, 54).roll(31)
    rows = list(game.rows.values())
    monkeypatch.setattr("companion.referee.view.cup_state", lambda timeline: timeline.cup and timeline.cup.landing.dice)
    assert replayed(with_other_secrets(rows)) != [view(row, row.seq) for row in rows]


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 100_000,
        b"{}",
        b'{"do": "jump"}',
        b'{"do": "bid"}',
        b'{"do": "bid", "value": "high"}',
        b'{"do": "bid", "value": true}',
        b'{"do": "bid", "valeu": 54}',
        b'{"do": "roll", "dice": [7, 1]}',
        b'{"do": "roll", "dice": [1]}',
        b'{"do": "enter"}',
        b'{"do": "enter", "bid": 54, "dice": [1, 2]}',
        b'{"do": "lift", "at": "now"}',
        b'{"do": "new", "players": "Ann"}',
        b'{"do": "new", "players": ["A", "B"], "format": 3}',
        b'{"do": "new", "players": ["A", {"name": "Pi", "level": 4}]}',
    ],
    ids=lambda line: repr(line[:40]),
)
def test_a_malformed_command(line):
    with pytest.raises(MiaError) as refusal:
        do.parse_command(line)
    assert refusal.value.kind == "malformed"
