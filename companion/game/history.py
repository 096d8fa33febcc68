"""A game as a growing list of rows. Undo appends a row too, so nothing that happened is ever rewritten."""

from collections.abc import Callable, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.game import commands as do
from companion.game.errors import Refused
from companion.game.evening import new_game
from companion.game.legal import is_pi_move, mover
from companion.game.play import apply
from companion.game.seats import void_round
from companion.game.state import Bidding, Game
from companion.game.switches import parse_rules


class Move(Struct, frozen=True, omit_defaults=True):
    """A command as the whole table may know it."""

    do: str
    player: str | None = None
    value: int | None = None


class Back(Struct, frozen=True):
    """What undo would do: take back this move, by restoring that row."""

    move: Move
    to: int


class Row(Struct, frozen=True):
    seq: int
    game: int  # seq of the game's first row
    parent: int | None  # the row that play went on from
    back: Back | None
    command: do.Command
    state: Game


Lookup = Callable[[int], Row | None]


def advance(head: Row | None, command: do.Command, seq: int, lookup: Lookup) -> Row:
    """The row that the command adds, or Refused."""
    if isinstance(command, do.New):
        return _start(command, seq)
    if head is None:
        raise Refused("no-game")
    if isinstance(command, do.Rematch):
        return _start(_rematch(head.state), seq)
    if isinstance(command, do.Undo):
        return _undo(head, seq, lookup)
    state = apply(head.state, command, seq)
    # The camera's second looks and the Pi's turns are no steps of their own: undo goes back to a person's move.
    follows = isinstance(command, do.See | do.Opened) or is_pi_move(head.state, command.do)
    back = head.back if follows else Back(_move(head.state, command), head.seq)
    return Row(seq, head.game, head.seq, back, command, state)


def line_of_play(head: Row, lookup: Lookup) -> Iterator[Row]:
    """The rows that were not taken back, newest first."""
    row: Row | None = head
    while row:
        yield row
        row = None if row.parent is None else lookup(row.parent)


def _start(command: do.New, seq: int) -> Row:
    rules = parse_rules(command.rules)
    expanded = do.New(command.players, msgspec.to_builtins(rules, str_keys=True), format=1)
    return Row(seq, seq, None, None, expanded, new_game(command.players, rules))


def _rematch(game: Game) -> do.New:
    if not game.over:
        raise Refused("game-on")
    players = tuple(do.Entrant(seat.name, seat.level) if seat.level else seat.name for seat in game.seats)
    return do.New(players, msgspec.to_builtins(game.rules))


def _move(game: Game, command: do.Command) -> Move:
    value = command.bid if isinstance(command, do.Enter) else getattr(command, "value", None)
    return Move(command.do, getattr(command, "player", None) or mover(game, command.do), value)


def _undo(head: Row, seq: int, lookup: Lookup) -> Row:
    target = lookup(head.back.to) if head.back else None
    if head.back is None or target is None:
        raise Refused("nothing-to-undo")
    state, back, move = target.state, target.back, head.back.move
    if _round_is_spent(head.state, state, move):
        start = next((row for row in line_of_play(target, lookup) if not row.state.round_begun), None)
        state, back = void_round(state, state.round.opener), Back(Move("void"), start.seq) if start else None
    elif move.do == "roll":
        state = state.with_notice("roll-undone", move.player).with_round(undone=move.player)
    else:
        state = _keep_reading(head.state, state)
    return Row(seq, head.game, target.seq, back, do.Undo(), state)


def _round_is_spent(ended: Game, restored: Game, move: Move) -> bool:
    """A round doesn't come back once the table ended the game in it, or a recap has shown its unlifted dice."""
    lifted = ended.appeal is not None and move.do in ("lift", "enter", "roll", "stand")
    return ended.over and restored.round_begun and (move.do == "end" or (ended.rules.recap and not lifted))


def _keep_reading(now: Game, restored: Game) -> Game:
    """Taking back something else must not bring back an older look at the same roll."""
    cup, earlier = now.round.cup, restored.round.cup
    if cup and earlier and cup.landed == earlier.landed and isinstance(now.round.phase, Bidding):
        return restored.with_round(cup=replace(cup, rolls=earlier.rolls))
    return restored
