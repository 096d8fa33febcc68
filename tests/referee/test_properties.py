"""Random switches, commands and undos."""

import random

import msgspec
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from companion.archive import record
from companion.archive.recap import recap
from companion.archive.replay import replay
from companion.archive.summary import summarise
from companion.errors import MiaError
from companion.referee import commands as do
from companion.referee.history import line_of_play
from companion.referee.state import Row
from companion.referee.view import view
from companion.refusals import Refused
from tests.game.script import Game
from tests.support import chance

FROM_THE_CAMERA = ("see", "back", "uncovered", "opened")


class Evening(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32))
    def sit_down(self, seed):
        self.rng = random.Random(seed)
        self.game = Game(players=chance.NAMES[: self.rng.randint(2, 5)], **chance.rules(self.rng))
        self.lives_by_hand = False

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
                assert self.game.view == before
            else:
                assert command.do in (*before.actions, *FROM_THE_CAMERA) or command.unseen or before.unbid_lifter

    def take(self, command):
        before = self.game.head
        after = self.game.apply(command).head
        self.lives_by_hand |= command.do in ("lives", "join")
        if command.do in ("bid", "lift", "pass", "concede", "try", "stand", "roll"):
            self.penalties_add_up(before.state, after.state, command)
        if command.do not in ("undo", "end", *FROM_THE_CAMERA):
            self.undo_restores(before, after, command)

    def penalties_add_up(self, before, after, command):
        paid = sum(seat.penalties for seat in after.seats) - sum(seat.penalties for seat in before.seats)
        if after.verdict and after.verdict != before.verdict:
            assert paid == (after.verdict.penalty or 0)
        elif command.do == "bid" and before.rules.special(command.value) == "social":
            assert paid == sum(seat.playing for seat in before.seats)
        else:
            assert paid == (command.do == "bid" and command.value in self.view_of(before).own_ups)

    def undo_restores(self, before, after, command):
        undone = self.game.undo().head.state
        del self.game.rows[self.game.head.seq]
        self.game.head = after
        if after.state.over and after.state.rules.recap and not undone.round_begun:
            return  # the recap has shown that round's dice
        if command.do == "roll":
            assert undone.round.notices[-1].kind == "roll-undone"
            undone = undone.with_round(notices=before.state.round.notices, undone=before.state.round.undone)
        assert undone == before.state

    def view_of(self, state):
        return view(replace(self.game.head, state=state), 0)

    @invariant()
    def there_is_a_move_until_the_game_ends(self):
        game = self.game
        assert game["over"] or game["asking"] or set(game["actions"]) & set(chance.PLAY)
        assert game["over"] or game.head.state.seat(game["turn"]).playing

    @invariant()
    def lives_and_penalties_agree(self):
        start = self.game.head.state.rules.starting_lives
        for seat in self.game.head.state.seats:
            assert seat.penalties >= seat.whole_drinks >= 0 and (seat.lives or 0) >= 0
            assert self.lives_by_hand or seat.lives == (start and max(0, start - seat.penalties))

    @invariant()
    def a_row_is_stored_whole(self):
        assert msgspec.json.decode(msgspec.json.encode(self.game.head.state), type=type(self.game.head.state)) == (
            self.game.head.state
        )

    def teardown(self):
        if not hasattr(self, "game"):
            return
        rows = list(self.game.rows.values())
        live = [view(row, row.seq) for row in rows]
        assert replayed([row.command for row in rows]) == live
        assert replayed(with_other_secrets(rows)) == live
        exported = [outcome for _, outcome in replay(record.export(rows).decode())]
        assert all(isinstance(outcome, Row) for outcome in exported)
        for key in ("players", "winner", "over", "verdict", "turn", "bid"):
            assert getattr(view(exported[-1], 0), key) == getattr(live[-1], key)
        assert len(recap(rows).rounds) >= summarise(rows).rounds
        assert list(line_of_play(rows[-1], self.game.rows.get))[-1] == rows[0]


def replayed(commands):
    text = "\n".join(msgspec.json.encode(command).decode() for command in commands)
    return [view(row, row.seq) for _, row in replay(text)]


def with_other_secrets(rows):
    """Every face of every roll that was never shown is changed. That a die was turned is public, so that is kept."""
    shown = record.shown_readings(rows)
    public = {row.state.round.cup.landed for row in rows if row.seq in shown and row.state.round.cup}
    for row in rows:
        command, cup = row.command, row.state.round.cup
        hidden = isinstance(command, do.Roll | do.See) and row.seq not in shown and cup and cup.landed not in public
        yield replace(command, dice=[face % 6 + 1 for face in command.dice]) if hidden and command.dice else command


Evening.TestCase.settings = settings(
    max_examples=120, stateful_step_count=25, derandomize=True, phases=[Phase.generate], deadline=None
)
TestEvening = Evening.TestCase


def test_the_check_on_secrets_would_notice_a_leak(monkeypatch):
    game = Game().turn(54, 54).roll(31)
    rows = list(game.rows.values())
    monkeypatch.setattr("companion.referee.view.cup_state", lambda state: state.round.cup and state.round.cup.dice)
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
        b'{"do": "new", "players": ["A", "B"], "format": 2}',
        b'{"do": "new", "players": ["A", {"name": "Pi", "level": 4}]}',
    ],
    ids=lambda line: repr(line[:40]),
)
def test_a_malformed_command(line):
    with pytest.raises(MiaError) as refusal:
        do.parse_command(line)
    assert refusal.value.kind == "malformed"
