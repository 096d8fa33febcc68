"""Names come in with commands, and only the ids of seats go on from there."""

from msgspec.structs import replace

from companion.game.seating import MOST_PLAYERS
from companion.referee import commands as do
from companion.referee.names import LONGEST_NAME, find, new_name
from companion.referee.state import State
from companion.refusals import Refused


def find_seat(state: State, player: do.Player) -> int:
    seated = [seat.id for seat in state.game.seated]
    found = player if isinstance(player, int) else find(state.names, seated, player)
    if found is None or found not in seated:
        raise Refused("no-such-player", name=str(player)[:LONGEST_NAME])
    return found


def with_ids(state: State, command: do.InGame) -> do.InGame:
    if isinstance(command, do.Reorder):
        return do.Reorder(tuple(find_seat(state, player) for player in command.players[: MOST_PLAYERS + 1]))
    if isinstance(command, do.Join) or (player := getattr(command, "player", None)) is None:
        return command
    return replace(command, player=find_seat(state, player))


def named(state: State, command: do.Join | do.Rename, seq: int) -> tuple[State, int]:
    """The state with that name in it, and whose it is. Who joins under a leaver's name has come back."""
    seats, names = state.game.seats, state.names
    if isinstance(command, do.Rename):
        player = find_seat(state, command.player)
        name = new_name(command.name, names, (seat.id for seat in seats if seat.id != player))
    elif isinstance(command.player, int):
        raise Refused("bad-name", most=LONGEST_NAME)
    else:
        name = new_name(command.player, names, (seat.id for seat in seats if not seat.left))
        back = find(names, range(len(names)), name) if state.format > 1 else None
        player = len(names) if back is None else back
    return replace(state, names=(*names[:player], name, *names[player + 1 :]), named=seq), player
