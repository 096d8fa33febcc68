"""A game as a growing list of rows. Undo appends a row too, so nothing that happened is ever rewritten."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from companion.game.seating import MOST_PLAYERS, new_game
from companion.game.switches import parse_rules, write_rules
from companion.referee import commands as do
from companion.referee import exposure, legal, lifts, reveal, seats, waiting
from companion.referee.cup import noting_a_turned_die
from companion.referee.entering import asking
from companion.referee.entries import Note, Ruling
from companion.referee.formats import FORMAT, play_format_1
from companion.referee.names import Names, new_name
from companion.referee.play import name_entry, play
from companion.referee.state import Act, Back, Row, State
from companion.referee.timeline import Timeline, shared
from companion.refusals import Refused

Lookup = Callable[[int], Row | None]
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
    parent, row = _undo(head, command, seq, lookup) if isinstance(command, do.Undo) else _play(head, command, seq)
    exposed = seq if isinstance(command, do.Exposed) or getattr(command, "exposed", False) else head.state.exposed
    revealed = (roll.landing.seen for roll in reveal.rolls(row.state.timeline))
    row = replace(row, state=replace(row.state, exposed=max(exposed, row.state.exposed, *revealed)))
    if (roll := exposure.in_play(row.state.timeline)) and row.state.lifted != roll <= row.state.exposed:
        row = _void(row, lookup)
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


def line_of_play(head: Row | None, lookup: Lookup) -> Iterator[Row]:
    """The rows that were not taken back, newest first."""
    row = head
    while row:
        yield row
        row = None if row.parent is None else lookup(row.parent)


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
        state = replace(state, exposed=max(state.exposed, exposure.shown_by_mending(before, after)), lifted=0)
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


def _undo(head: Row, command: do.Undo, seq: int, lookup: Lookup) -> tuple[Row, Row]:
    target = lookup(head.back.to) if head.back else None
    if head.back is None or target is None:
        raise Refused("nothing-to-undo")
    row = replace(target, seq=seq, parent=target.seq, command=command, act=Act("undo"))
    now, restored, act = head.state.timeline, target.state.timeline, head.back.act
    if act.do == "new":
        between = (one for at in range(target.seq + 1, seq) if (one := lookup(at)))
        shown = any(exposure.shown(line) for one in between for line in one.written) or head.state.exposed
        return target, replace(row, state=replace(row.state, exposed=seq, lifted=0)) if shown else row
    lifted = (now.verdict.roll if now.verdict and now.verdict.why in ("holds", "bluff") else 0) or head.state.lifted
    row = replace(row, state=replace(row.state, timeline=_remember_cup(now, restored, act), lifted=lifted))
    pi_has_bid = exposure.in_play(restored) in {roll for roll, _ in exposure.bid_on_by_the_pi(now)}
    if (restored.cup and pi_has_bid) or (now.game.over and _is_spent(now, act, command)):
        return target, _void(replace(row, state=replace(row.state, timeline=restored)), lookup)
    return target, row


def _is_spent(ended: Timeline, act: Act, undo: do.Undo) -> bool:
    """Whether the table ended the game in that round; or, where a record doesn't say `exposed`, may have seen it."""
    played_out = ended.verdict and ended.verdict.dice and act.do in ("lift", "enter", "roll", "stand")
    return act.do == "end" or (not undo.exposed and (ended.game.rules.recap or undo.pictured) and not played_out)


def _void(row: Row, lookup: Lookup) -> Row:
    """Undo then steps over the round, unless that would silently take back what was paid or ruled in it."""
    state, game = row.state, row.state.game
    if not game.round.begun:
        return row
    standing = game.score, game.made_rules, game.playing
    rows = takewhile(
        lambda one: (one.state.game.score, one.state.game.made_rules, one.state.game.playing) == standing,
        line_of_play(row, lookup),
    )
    start = next((one for one in rows if not one.state.game.round.begun), None)
    verdict = start and start.state.timeline.verdict
    voided = replace(state, timeline=state.timeline.add(Ruling(do.Void())), lifted=verdict.roll if verdict else 0)
    return replace(row, back=start and start.back, state=replace(voided, waiting=()))


def _remember_cup(now: Timeline, restored: Timeline, act: Act) -> Timeline:
    """Undo can't unsee: a roll taken back is held against the next, and a later look at the same roll stays."""
    cup, earlier = now.cup, restored.cup
    if cup and earlier and cup.is_hidden and cup.landing.id == earlier.landing.id:
        look = {name: getattr(cup.landing, name) for name in ("seen", "dice", "reason", "was", "apart", "turned")}
        restored = restored.changing(earlier.index, **look)
    number = restored.game.round.number
    notes = [one for one, game in zip(now.entries, now.games, strict=False) if game.round.number == number]
    undone = [one for one in notes if isinstance(one, Note) and one.kind == "roll-undone"]
    undone += [Note("roll-undone", act.player)] * (act.do == "roll" and act.player is not None)
    return restored.run(note for note in dict.fromkeys(undone) if note not in restored.entries[restored.judged[0] :])
