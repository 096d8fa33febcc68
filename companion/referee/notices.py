"""What the camera saw, and what the table did. Notices are read off the list, so none outlives its cause."""

from companion.referee.entries import Note
from companion.referee.timeline import Timeline

MOST_NOTICES = 8


def notices(timeline: Timeline, *, asked: bool) -> list[Note]:
    """An extra roll is told only once the table has confirmed it, or while it is `asked` about."""
    now, rolls, undone = timeline.game.round, {roll.index: roll for roll in timeline.rolls}, set[int | None]()
    found = [Note("dealt-in", player) for player in now.dealt_in]
    found += [Note("round-voided")] * (now.after_void and now.phase != "lifted")
    for index, entry in enumerate(timeline.entries):
        if isinstance(entry, Note) and entry.kind not in ("shown", "uncovered", "heard"):
            found.append(entry)
            undone |= {entry.player} if entry.kind == "roll-undone" else set()
        elif roll := rolls.get(index):
            landing = roll.landing
            extra = roll.extra and not landing.excused and (asked or landing.settled)
            if found:
                found = [note for note in found if note.kind != "roll-dropped"]
            if (extra or roll.player in undone) and not roll.is_pis:
                found.append(Note("extra-roll", roll.player))
            if landing.turned:
                found.append(Note("die-turned", roll.player))
            undone.discard(roll.player)
        if index + 1 == timeline.judged[0]:
            undone.clear()
    return found[-MOST_NOTICES:]
