"""A game as a growing list of rows. Undo appends a row too, so nothing that happened is ever rewritten."""

from msgspec.structs import replace

from companion.game.seating import MOST_PLAYERS, new_game
from companion.game.switches import parse_rules, write_rules
from companion.referee import commands as do
from companion.referee import exposure, legal, lifts, reveal, seats, waiting
from companion.referee.cup import noting_a_turned_die
from companion.referee.entering import asking
from companion.referee.entries import Ruling
from companion.referee.formats import FORMAT, play_format_1
from companion.referee.names import Names, new_name
from companion.referee.play import name_entry, play
from companion.referee.state import Act, Back, Lookup, Row, State, line_of_play
from companion.referee.timeline import Timeline, shared
from companion.referee.undo import undo, void
from companion.refusals import Refused

_REMARKS = ("back", "uncovered", "opened", "exposed", "shown", "heard")  # a `shown` that lifts is the act `lift`


def advance(head: Row | None, command: do.Command, seq: int, lookup: Lookup) -> Row:
    """The row that the command adds, or Refused."""
    if isinstance(command, do.New):
        return _start(head, command, seq)
    if head is None:
        raise Refused("no-game")
    if isinstance(command, do.Rematch):
        if not head.state.game.over:
            raise Refused("game-on")
        return _start(head, do.New(rematch_players(head.state), write_rules(head.state.game.rules)), seq)
    parent, row = undo(head, command, seq, lookup) if isinstance(command, do.Undo) else _play(head, command, seq)
    exposed = seq if isinstance(command, do.Exposed) or getattr(command, "exposed", False) else head.state.exposed
    revealed = (roll.landing.seen for roll in reveal.rolls(row.state.timeline))
    row = replace(row, state=replace(row.state, exposed=max(exposed, row.state.exposed, *revealed)))
    if (roll := exposure.in_play(row.state.timeline)) and row.state.lifted != roll <= row.state.exposed:
        row = void(row, lookup)
    before, after = parent.state.timeline, row.state.timeline
    same = shared(before.games, after.games) - 1
    row = replace(row, written=tuple(after.lines(same)), unwritten=sum(1 for _ in before.lines(same)))
    row = replace(row, act=replace(row.act, judged=after.verdict not in (None, before.verdict)))
    # A late answer's verdict is told, even if play has gone on meanwhile.
    keeps_verdict = row.act.judged or (row.act.do in ("undo", "see", *_REMARKS) and not row.act.value)
    return replace(row, state=replace(row.state, timeline=after.trimmed(keeps_verdict=keeps_verdict)))


def has_moved_since(head: Row | None, seq: int, lookup: Lookup) -> bool:
    """Whether anything but the camera's remarks came after that seq."""
    moves = (row for row in line_of_play(head, lookup) if row.seq <= seq or row.act.do not in _REMARKS)
    row = next(moves, None)
    return row is None or row.seq != seq


def rematch_players(state: State) -> tuple[str | do.Entrant, ...]:
    known = ((name, seat.level) for seat in state.game.seated if isinstance(name := state.names[seat.id], str))
    return tuple(do.Entrant(name, level) if level else name for name, level in known)


def _start(head: Row | None, command: do.New, seq: int) -> Row:
    """Undo returns to a game that this one cut short."""
    rules = parse_rules("mia" if command.rules is None else command.rules)
    entrants = [do.Entrant(one) if isinstance(one, str) else one for one in command.players[: MOST_PLAYERS + 1]]
    game, names = new_game([entrant.level for entrant in entrants], rules), Names()
    for entrant in entrants:
        names += (new_name(entrant.name, names, range(len(names))),)
    expanded = do.New(command.players, write_rules(rules), command.format or 2)
    state = State(Timeline(replace(game, wrote=())), names, seq, command.format or FORMAT)
    back = Back(Act("new"), head.seq) if head and not head.state.game.over else None
    return Row(seq, seq, None, back, expanded, state, Act("new"), written=game.wrote)


def _play(head: Row, command: do.InGame, seq: int) -> tuple[Row, Row]:
    """The parent, and the new row."""
    state, before = head.state, head.state.timeline
    if before.game.over and isinstance(command, do.Seating):
        raise Refused("game-over")
    command = played = seats.with_ids(state, command)
    if isinstance(command, do.Join | do.Rename):
        state, player = seats.named(state, command, seq)
        played = replace(command, player=player)
    elif isinstance(command, do.See):
        command = noting_a_turned_die(state.latest, command)
    elif isinstance(command, do.Edit):
        played = name_entry(before, command)
        command = played if state.format > 1 else command
    by_pi = legal.is_pi_move(state.latest, command.do)
    if by_pi and command.do != "roll" and state.format > 1 and asking(before) == "bid":
        raise Refused("enter-first")
    state, act = (state, _act(before, before, played)) if isinstance(played, do.Rename) else _move(state, played, seq)
    if isinstance(command, do.Edit):
        after = state.timeline
        if seen := exposure.shown_by_mending(before, after):
            state = replace(state, exposed=max(state.exposed, seen), lifted=0)
        if exposure.bid_on_by_the_pi(before) - exposure.bid_on_by_the_pi(after):
            state = replace(state, timeline=after.run([Ruling(do.Void())]), waiting=())
    # The camera's second looks and the Pi's turns are no steps of their own: undo goes back to a person's move.
    is_step = not (by_pi or act.do in ("see", *_REMARKS)) or (act.do == "heard" and act.value)
    back = Back(act, head.seq) if is_step else head.back
    return head, Row(seq, head.game, head.seq, back, command, state, act)


def _move(state: State, command: do.Play | do.Edit | do.RuleMaking | do.Seating, seq: int) -> tuple[State, Act]:
    """In the round's list; or behind it, where a lift waits for its answer."""
    before, later, latest = state.timeline, state.waiting, state.latest
    if isinstance(command, do.Lift) and command.entry is not None and not later:
        before, later = lifts.split_at_lift(before, command.entry)
    elif isinstance(command, do.Heard) and any(roll.landing.id == command.entry for roll in before.rolls):
        pass
    elif isinstance(command, do.Play) and (later or (isinstance(command, do.Roll) and legal.plays_on(before))):
        if len(later) >= waiting.MOST_WAITING:
            raise Refused("enter-first")
        latest = waiting.for_a_roll(latest) if isinstance(command, do.Roll) else latest
        played = play(latest, command, seq)
        later = later[: len(later) - len(latest.entries)] + played.entries
        act = replace(_act(latest, played, command), player=None)
        return replace(state, timeline=before.numbered(played.last_id), waiting=later), act
    played = (play if state.format > 1 else play_format_1)(before, command, seq)
    is_void = isinstance(command, do.Seating) and played.game.round.phase != "lifted"
    after, later = waiting.catch_up(played, () if is_void else later)
    return replace(state, timeline=after, waiting=later), _act(before, played, command)


def _act(before: Timeline, after: Timeline, command: do.InGame) -> Act:
    if isinstance(command, do.Shown) and before.start.rules.lifts == "seen":
        command = lifts.as_lift(before) or command
    if isinstance(command, do.Heard):  # it has a value only where it changed a bid
        same = shared(before.entries, after.entries)
        bid = next((roll for roll in after.rolls if (roll.ended_by or -1) >= same), None)
        is_changed = bid and (before.game.round, before.game.score) != (after.game.round, after.game.score)
        return Act("heard", bid.player, command.bid) if bid and is_changed else Act("heard")
    player = getattr(command, "player", legal.mover(before, command.do))
    if isinstance(command, do.Roll) and after.rolls:
        player = after.rolls[-1].player
    elif isinstance(command, do.Lift) and command.unbid:
        player = legal.unbid_lifter(before, blind=True)
    return Act(command.do, player, command.bid if isinstance(command, do.Enter) else getattr(command, "value", None))
