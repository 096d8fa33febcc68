"""Upgrades the rows of database 1, which held a whole state each, and names where there are now ids.

The command is played again, which gives the round its list. But what was stored has the last word: where today's rules
come to another score, the difference is booked; where they come to another position, the stored one starts a new list.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import MiaError
from companion.game.rounds import places
from companion.game.rules import Dice, Rules
from companion.game.score import Account, Payment, Score, lives
from companion.game.state import Claim, Cup, Finish, Game, Line, MadeRule, Result, Round, Seat, Start, Verdict
from companion.referee import commands as do
from companion.referee.entries import Booking, Entry, Landing, Move
from companion.referee.history import advance
from companion.referee.names import Names, name_key, shown_name
from companion.referee.state import Act, Back, Row, State
from companion.referee.timeline import Timeline

Json = dict[str, Any]
Ids = Callable[[Any], Any]  # a player's id by their name, and None for None


class OldState(Struct, frozen=True):
    """Its `stories` and `appeal` are left out: the list takes their place."""

    rules: Rules
    seats: list[Json]
    round: Json
    direction: int = 1
    rollers: tuple[str, ...] = ()
    verdict: Json | None = None
    rule_makers: tuple[str, ...] = ()
    made_rules: tuple[Json, ...] = ()
    left: tuple[Json, ...] = ()
    exposed: int = 0
    lifted: int = 0


class OldRow(Struct, frozen=True, array_like=True):
    """A row of database 1."""

    seq: int
    game: int
    parent: int | None
    back: Json | None
    command: do.Command
    state: OldState


def upgrade(old: OldRow, done: dict[int, Row]) -> Row:
    """`done` holds the game's rows before it, upgraded."""
    head, parent = next(reversed(done.values()), None), done.get(old.parent or 0)
    command, row = _with_stand_ins(old.command), None
    if head and isinstance(command, do.Undo) and old.parent == head.seq:  # it took back the start of another game
        return replace(head, seq=old.seq, parent=head.seq, command=command, act=Act("undo"), unwritten=0, written=())
    with suppress(MiaError):
        row = advance(None if old.parent is None else head, command, old.seq, done.get)
    if row is None or row.parent != old.parent:
        row = None
    names = _names(old, row or parent)
    by_key = {name_key(shown_name(name)): player for player, name in enumerate(names)}

    def ids(name: str | None) -> int | None:
        return None if name is None else by_key.get(name_key(shown_name(_name(name))), 0)

    stored = _timeline(old, ids, parent)
    if row is None or not _agrees(row.state.timeline, stored):
        row = _restated(old, stored, parent, ids)
    corrections = _corrections(row.state.game.score, stored.game)
    named = parent.state.named if parent and parent.state.names == names else old.seq
    exposed = max(old.state.exposed, row.state.exposed)
    booked = row.state.timeline.run([Booking(tuple(corrections))] * bool(corrections))
    state = State(booked, names, named, 1, exposed, row.state.lifted)
    move = old.back["move"] if old.back else {}
    back = Back(Act(move["do"], ids(move.get("player")), move.get("value")), old.back["to"]) if old.back else None
    command = command if isinstance(command, do.New) else row.command  # with no switch that came later
    return replace(row, back=back, command=command, state=state, written=(*row.written, *corrections))


def _name(name: str) -> str | int:
    deleted = re.fullmatch("\N{EMPTY SET}([0-9]+)", name)
    return int(deleted[1]) if deleted else name


def _with_stand_ins(command: do.Command) -> do.Command:
    def worded(player: Any) -> Any:
        return (
            replace(player, name=worded(player.name)) if isinstance(player, do.Entrant) else shown_name(_name(player))
        )

    if isinstance(command, do.New | do.Reorder):
        return replace(command, players=tuple(map(worded, command.players)))
    player = getattr(command, "player", None)
    return command if player is None else replace(command, player=worded(player))


def _names(old: OldRow, known: Row | None) -> Names:
    stored = {shown_name(_name(seat["name"])): _name(seat["name"]) for seat in (*old.state.seats, *old.state.left)}
    names = [shown_name(name) for name in known.state.names] if known else []
    deleted = {shown_name(name): name for name in known.state.names} if known else {}
    return tuple((deleted | stored)[name] for name in (*names, *(name for name in stored if name not in names)))


def _agrees(ours: Timeline, stored: Timeline) -> bool:
    """How long a verdict stays on the page is no part of a game, and a social or owning up used to get none."""
    verdicts = {(one.round, one.why, one.loser, one.lifter, one.dice) for one in (ours.verdict, stored.verdict) if one}
    return _position(ours.game) == _position(stored.game) and len({one[0] for one in verdicts}) == len(verdicts)


def _position(game: Game) -> object:
    now = game.round
    claim = now.claim and (now.claim.player, now.claim.value, None if now.cup else now.claim.dice)
    turn = None if game.over else (now.turn, game.direction, claim, now.cup and now.cup.dice, now.results)
    seats = [(seat.id, seat.sitting_out) for seat in game.seated]
    return now.number, now.phase, now.winner, turn, seats, [rule.text for rule in game.made_rules]


def _corrections(score: Score, stored: Game) -> list[Payment]:
    """What takes that score to the stored one. Penalties past the last life don't show in the lives."""
    found, number = [], stored.round.number
    for player, theirs in enumerate(stored.score):
        ours = score[player] if player < len(score) else Account()
        if (lives(ours), ours.penalties, ours.whole_drinks, min(ours.start, 0), player < len(score)) != (
            *(lives(theirs), theirs.penalties, theirs.whole_drinks, min(theirs.start, 0), True),
        ):
            drinks = theirs.whole_drinks - ours.whole_drinks
            found.append(Payment(player, ours.start - theirs.start, "start", number))
            if theirs.penalties != ours.penalties or drinks:
                found.append(Payment(player, theirs.penalties - ours.penalties, "lives", number, drinks))
    return found


def _restated(old: OldRow, stored: Timeline, parent: Row | None, ids: Ids) -> Row:
    """The stored position with the parent's score, and the lines that the log needs to get there."""
    before, game, command = parent and parent.state.timeline, stored.game, _with_stand_ins(old.command)
    claim, lines = game.round.claim, list[Line]()
    if stored.verdict and not (before and before.verdict == stored.verdict):
        lines.append(stored.verdict)
    lines.append(Finish(game.round.winner, places(game)) if game.over else Start(game.round.number))
    if claim and not (before and before.game.round.claim and before.game.round.claim.roll == claim.roll):
        lines.append(claim)
    lines += _corrections(before.game.score if before else (), game)
    player = getattr(command, "player", None)
    if isinstance(command, do.Reorder):
        command = do.Reorder(tuple(map(ids, command.players)))
    elif player is not None and not isinstance(command, do.Join):
        command = replace(command, player=ids(player))
    state = State(stored, (), 0, 1, lifted=old.state.lifted)
    return Row(old.seq, old.game, old.parent, None, command, state, Act(command.do, ids(player)), 0, tuple(lines))


def _timeline(old: OldRow, ids: Ids, parent: Row | None) -> Timeline:
    """The stored state. This turn's landing and a waiting lift stay entries, since they are still to be edited."""
    state, now, phase = old.state, old.state.round, old.state.round["phase"]
    last_id, cup, entries = parent.state.timeline.last_id + 1 if parent else 1, now.get("cup"), list[Entry]()
    claim, kind = _claim(phase.get("claim"), ids), phase["type"]
    trail = [(ids(said["player"]), said["value"]) for said in now.get("trail", ())]
    start = Round(
        now["number"],
        ids(now["opener"]),
        ids(now["turn"]),
        "bidding" if kind == "lifted" else kind,
        Cup(0, None, cup.get("rolls", 1) - 1) if cup and cup.get("rolls", 1) > 1 else None,
        voided=now.get("voided", 0),
        claim=claim,
        believed=phase.get("believed", False),
        trail=(*trail, (claim.player, claim.value)) if claim else (),
        to_roll=tuple(map(ids, phase.get("to_roll", ()))),
        limit=phase["limit"] if phase.get("results") else 0,
        results=_results(phase, ids),
        roll_off=phase.get("roll_off", 0),
        mia_rolled=phase.get("mia_rolled", False),
        winner=ids(phase.get("winner")),
    )
    if cup:
        was = None if cup["dice"] else _dice(cup.get("last_read"))
        entries.append(Landing(last_id, cup["seen"], _dice(cup["dice"]), cup.get("reason"), was, settled=True))
    seats, score = _seats(state, ids, parent)
    rights = tuple(MadeRule(-at, ids(name)) for at, name in enumerate(state.rule_makers, old.seq * 100))
    made = tuple(MadeRule(-at, ids(rule["player"]), rule["text"]) for at, rule in enumerate(state.made_rules, 1))
    rollers, verdict = tuple(map(ids, state.rollers)), [_verdict(state.verdict, ids)] if state.verdict else []
    game = Game(state.rules, seats, score, start, state.direction, rollers, (), made, tuple(verdict))
    if kind == "lifted":
        entries.append(Move("lift", by_pi=bool(game.seat(ids(phase["lifter"])).level)))
    # The landing must not earn the right to a rule again.
    earned = len(Timeline(game, (), last_id).run(entries).game.rights)
    return Timeline(replace(game, rights=rights[: max(len(rights) - earned, 0)]), (), last_id).run(entries)


def _seats(state: OldState, ids: Ids, parent: Row | None) -> tuple[tuple[Seat, ...], Score]:
    """Those who are gone keep what the parent knows of them: the first release stored no leavers."""
    seats, accounts = list[Seat](), dict(enumerate(parent.state.game.score if parent else ()))
    for seat in state.seats:
        player, penalties, left = ids(seat["name"]), seat.get("penalties", 0), seat["lives"]
        start = -seat.get("handicap", 0) if left is None else left + penalties
        if left == 0:
            start = min(accounts.get(player, Account(penalties)).start, penalties) if penalties else 1
        out = seat.get("went_out", 1) if left == 0 else 0
        accounts[player] = Account(start, max(penalties, int(left == 0)), seat.get("whole_drinks", 0), out)
        seats.append(Seat(player, seat.get("level"), seat.get("sitting_out", False)))
    score = tuple(accounts.get(player, Account()) for player in range(max(accounts) + 1))
    gone = {seat.id: seat.left for seat in parent.state.game.seats if seat.left} if parent else {}
    others = set(range(len(score))) - {seat.id for seat in seats}
    return (*seats, *(Seat(player, left=gone.get(player, len(gone) + 1)) for player in sorted(others))), score


def _dice(faces: list[int] | None) -> Dice | None:
    return (faces[0], faces[1]) if faces else None


def _claim(old: Json | None, ids: Ids) -> Claim | None:
    if old is None:
        return None
    flags = (old.get(name, False) for name in ("previous_unknown", "owned_up", "passed"))
    players = ids(old["player"]), ids(old["roller"])
    return Claim(*players, old["seen"], old["value"], _dice(old["dice"]), old.get("previous"), *flags)


def _results(old: Json, ids: Ids) -> tuple[Result, ...]:
    return tuple(Result(ids(one["player"]), one["roll"], one.get("roll_off", 0)) for one in old.get("results", ()))


def _verdict(old: Json, ids: Ids) -> Verdict:
    return Verdict(
        *(old["round"], old["why"], ids(old["loser"]), old["penalty"], _claim(old.get("claim"), ids)),
        *(ids(old.get("lifter")), _dice(old.get("dice")), old.get("seen") or 0, old.get("whole_drink", False)),
        _results(old, ids),
    )
