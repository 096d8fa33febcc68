"""A film's labels, and how well a watcher's sightings fit them."""

import csv
from dataclasses import dataclass

from vision.messages import Away, Back, Changed, Opened, Rolled, Shown, Uncovered

SLID = 3  # millimetres, past which dice in a raised cup may pass for a new roll of the same numbers
MAY_SHOW = ("lift", "open", "uncover")  # the last two are over so soon that they may count as a lift or not


@dataclass(frozen=True)
class Act:
    """One thing that the hands do. Times are seconds into the film, and `dice` are the top faces afterwards."""

    name: str
    start: float
    rest: float
    end: float
    dice: tuple[int, int]
    is_flat: bool = True
    slid: float = 0

    @property
    def is_roll(self):
        return self.name.startswith("roll")

    def among(self, timeline):
        """The (seconds, sighting) that fall in this act."""
        return [(at, seen) for at, seen in timeline if self.start <= at < self.end]


def read_acts(sheet):
    with sheet.open() as rows:
        return [
            Act(
                row["act"],
                *(float(row[key]) for key in ("start", "rest", "end")),
                dice=tuple(map(int, row["dice"])),
                is_flat=row["flat"] == "1",
                slid=float(row["slid"] or 0),
            )
            for row in csv.DictReader(rows)
        ]


def outcomes(acts, timeline):
    """A word for each act: "right", or its fault. Only WRONG and FALSE LIFT could lead to a wrong verdict."""
    believed = last = lying = None
    for act in acts:
        all_told = [seen for _, seen in act.among(timeline)]
        told = [seen for seen in all_told if isinstance(seen, Rolled | Changed | Away | Back)]
        was_known, is_same = believed == lying, act.dice == lying
        for seen in told:
            last = seen.dice if isinstance(seen, Rolled | Changed) else last
            believed = None if isinstance(seen, Away) else last
        lying, rolls = act.dice, sum(isinstance(seen, Rolled) for seen in told)
        may_be_roll = act.name == "pick-up" and (act.slid > SLID or not is_same or not was_known)
        is_shown = any(isinstance(seen, Shown) for seen in all_told)
        if believed not in (None, act.dice) and act.is_flat:
            yield "WRONG"
        elif is_shown and act.name not in MAY_SHOW:
            yield "FALSE LIFT"
        elif act.name == "lift" and not is_shown:
            yield "missed lift"
        elif act.name.startswith("room-") and any(isinstance(seen, Opened | Uncovered) for seen in all_told):
            yield "false opening"
        elif act.is_roll and not rolls:
            yield "missed roll"
        elif rolls > (act.is_roll or may_be_roll):
            yield "phantom roll"
        elif not act.is_roll and is_same and was_known and any(isinstance(seen, Changed) for seen in told):
            yield "false change"
        else:
            yield "unread" if believed is None and act.is_flat else "right"
