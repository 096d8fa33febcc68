"""Taking a move back. Undo can't unsee, so a roll that was shown meanwhile voids its round."""

from itertools import takewhile

from msgspec.structs import replace

from companion.referee import commands as do
from companion.referee import exposure
from companion.referee.entries import Note, Ruling
from companion.referee.state import Act, Lookup, Row, line_of_play
from companion.referee.timeline import Timeline
from companion.refusals import Refused


def undo(head: Row, command: do.Undo, seq: int, lookup: Lookup) -> tuple[Row, Row]:
    """The row that play goes on from, and the new row."""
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
        return target, void(replace(row, state=replace(row.state, timeline=restored)), lookup)
    return target, row


def _is_spent(ended: Timeline, act: Act, command: do.Undo) -> bool:
    """Whether the table ended the game in that round; or, where a record doesn't say `exposed`, may have seen it."""
    played_out = ended.verdict and ended.verdict.dice and act.do in ("lift", "enter", "roll", "stand")
    return act.do == "end" or (not command.exposed and (ended.game.rules.recap or command.pictured) and not played_out)


def void(row: Row, lookup: Lookup) -> Row:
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
