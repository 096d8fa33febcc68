"""What today's code makes of a game that a release played, set against what that release made of it."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import sub
from typing import Any

from companion.archive.dice import NO_FACES
from companion.archive.games import Archive
from companion.archive.replay import replay
from companion.archive.summary import Summary, summarise
from companion.errors import MiaError
from companion.referee import commands as do
from companion.referee.history import advance
from companion.referee.state import Lookup, Row
from companion.referee.view import view
from companion.store import Store
from companion.store.tables import StoredRow
from tests.support import chance
from tests.support.tables import as_json

Json = dict[str, Any]
POSITION = ("lives", "winner", "phase", "round", "turn", "direction", "bid", "dice", "results", "made_rules")
SHOWN = ("verdict", "penalties", "pot", "places", "asking", "rolls", "trail", "rule_makers", "undo", "question")
SUMS_OF_ROUNDS = (  # compared only where the recap's rounds agree
    *(f"recap {key}" for key in ("luck", "unluckiest", "boldest_bluff", "worst_call")),
    *(f"statistics {key}" for key in ("bids", "bluffs", "bluffs_through")),
)
MOVES_PLAYED_ON = 12


@dataclass
class Difference:
    """One thing that the release and today's code disagree on."""

    HEADINGS = ("In all: another winner", "In all: another verdict, turn or number of lives, or a refused line")

    about: str
    old: Any
    new: Any
    commands: list[Json]  # the record up to there
    views: list[Json]  # the release's, up to there
    today: Json | None = None  # the view there
    round: int | None = None  # of the recap

    @property
    def ends_the_comparison(self) -> bool:
        """From here on they are two games."""
        return self.about in (*POSITION, "refused") or (self.about == "verdict" and self.is_rejudged)

    @property
    def headings(self) -> tuple[str, ...]:
        """What it counts under, whichever its kind."""
        return (self.HEADINGS[self.about != "winner"],) if self.ends_the_comparison else ()

    @property
    def is_rejudged(self) -> bool:
        return bool(self.old and self.new and self.old["round"] == self.new["round"])


class Game:
    """A line that evening.py printed, and the one before it."""

    def __init__(self, told: Json, before: Json | None) -> None:
        self.told, self.before, self.number = told, before, told["game"]
        self.commands = [json.loads(line) for line in told["record"].splitlines()]
        # An undo can bring a reading with it, and then only the two together were shown.
        self.views = [told["views"].get(str(self.number + at)) for at in range(len(self.commands))]

    def replayed(self) -> Iterator[Difference]:
        rows = dict[int, Row]()
        for line, row in replay(self.told["record"]):
            if isinstance(row, MiaError):
                yield self._difference("refused", None, row.kind, line)
                return
            rows[line] = row
            for difference in self._in_view(row, line, rows.get):
                yield difference
                if difference.ends_the_comparison:
                    return

    def opened(self, store: Store, archive: Archive) -> Iterator[Difference]:
        rows, told = list(store.rows(self.number)), self.told
        for line, row in enumerate(rows, 1):
            yield from self._in_view(row, line, store.row)
        [listed] = (game for game in as_json(archive.games().games) if game["game"] == self.number)
        pairs = {"record": (self.commands, list(map(json.loads, archive.record(self.number).splitlines())))}
        pairs |= {f"history {key}": (old, listed[key]) for key, old in told["listed"].items()}
        pairs |= self._statistics(summarise(rows))
        if told["recap"]:
            recap = as_json(archive.recap(self.number))
            pairs |= {f"recap {key}": (old, _cut_to(recap[key], old)) for key, old in told["recap"].items()}
            theirs, ours = _rounds(told["recap"]), _rounds(recap)
            for number in theirs.keys() | ours.keys():
                if theirs.get(number) != ours.get(number):
                    yield self._in_round(number, theirs.get(number), ours.get(number))
            pairs = {about: pair for about, pair in pairs.items() if theirs == ours or about not in SUMS_OF_ROUNDS}
            pairs.pop("recap rounds")
        yield from (self._difference(about, old, new, len(rows)) for about, (old, new) in pairs.items() if old != new)
        yield from self._played_on(rows, random.Random(self.number))

    def _statistics(self, summary: Summary) -> dict[str, tuple[Any, Any]]:
        """What this game added to them."""
        counted, before = summary.ended and summary.counts, self.before or {"players": [], "dice": None}
        ours, earlier = _sums(as_json(summary.tallies) if counted else []), _sums(before["players"])
        pairs: dict[str, tuple[Any, Any]] = {
            f"statistics {key}": (dict(total - earlier[key]), dict(+ours[key]))
            for key, total in _sums(self.told["players"]).items()
        }
        if dice := self.told["dice"]:
            faces = tuple(map(sub, dice["faces"], before["dice"]["faces"] if before["dice"] else NO_FACES))
            pairs["statistics faces"] = faces, summary.faces if counted else NO_FACES
        return pairs

    def _played_on(self, rows: list[Row], rng: random.Random) -> Iterator[Difference]:
        """As if the upgrade had come in mid-round: undo, and play that is stored and read back."""
        lines = [line for line, row in enumerate(rows, 1) if row.state.game.round.begun and self.views[line - 1]]
        if not lines:
            return
        line = rng.choice(lines)
        head = rows[line - 1]
        known = {row.seq: row for row in rows[:line]}
        if head.back and (earlier := self.views[head.back.to - self.number]):
            undone = _facts(as_json(view(advance(head, do.Undo(), head.seq + 1, known.get), 0)))
            if wrong := {key: undone[key] for key in POSITION if undone[key] != _facts(earlier)[key]}:
                yield self._difference(
                    "undo after the upgrade", {key: _facts(earlier)[key] for key in wrong}, wrong, line
                )
        for _ in range(MOVES_PLAYED_ON):
            if (shown := view(head, head.seq)).over:
                break
            row = advance(head, chance.play(rng, shown), head.seq + 1, known.get)
            head = known[row.seq] = row
            stored = StoredRow.of(row).read()
            if not isinstance(stored, Row) or stored.state.game != row.state.game:
                yield self._difference("stored after the upgrade", None, row.command, line)
        if summarise(list(known.values())).rounds > shown.round:
            yield self._difference("summary after the upgrade", None, None, line)

    def _in_view(self, row: Row, line: int, lookup: Lookup) -> Iterator[Difference]:
        if (old := self.views[line - 1]) is None:
            return
        today = as_json(view(row, row.seq))
        theirs, ours = _facts(old), _facts(today)
        for about in (*POSITION, *SHOWN):
            if about in old.keys() | {"lives", "penalties"} and theirs[about] != ours[about]:
                yield self._difference(about, theirs[about], ours[about], line, today)
        for offer in _offers(today):
            if refusal := _refusal(row, offer, lookup):
                yield self._difference("offer refused", offer, refusal, line, today)
        for offer in _offers(old):
            if refusal := _refusal(row, offer, lookup):
                yield self._difference(f"old offer of {offer['do']}", offer, refusal, line, today)

    def _in_round(self, number: int, old: Json | None, new: Json | None) -> Difference:
        """With the record up to the last line that could have changed that round."""
        rounds = [shown and {shown["round"], (shown["verdict"] or {}).get("round")} for shown in self.views]
        last = max(line for line, open_to_change in enumerate(rounds, 1) if number in (open_to_change or ()))
        return replace(self._difference("recap round", old, new, min(last + 1, len(rounds))), round=number)

    def _difference(self, about: str, old: Any, new: Any, line: int, today: Json | None = None) -> Difference:
        views = [shown or self.views[at + 1] for at, shown in enumerate(self.views[:line])]
        return Difference(about, old, new, self.commands[:line], views, today)


def _facts(shown: Json) -> Json:
    return shown | {
        "lives": [(one["name"], one["lives"], one["sitting_out"]) for one in shown["players"]],
        "penalties": [(one["name"], one["penalties"], one["whole_drinks"]) for one in shown["players"]],
        "verdict": _verdict(shown["verdict"]),
        "undo": shown["undo"] and shown["undo"]["do"],
        "question": (shown.get("question") or {}).get("kind"),
    }


def _verdict(verdict: Json | None) -> Json | None:
    keys = ("round", "why", "bid", "roll", "loser", "penalty", "whole_drink", "bidder", "lifter", "results")
    return verdict and {key: verdict[key] for key in keys}


def _offers(shown: Json) -> list[Json]:
    """As the commands that a page sends for them."""
    offers = [*shown.get("mends", ()), *(shown.get("question") or {}).get("answers", ())]
    return [{key: value for key, value in offer.items() if value and key != "player"} for offer in offers]


def _refusal(row: Row, command: Json, lookup: Lookup) -> str | None:
    try:
        advance(row, do.parse_command(json.dumps(command))[0], row.seq + 1, lookup)
    except MiaError as refusal:
        return refusal.kind
    return None


def _sums(tallies: list[Json]) -> dict[str, Counter[str]]:
    """For each statistic, each player's count."""
    sums = defaultdict[str, Counter[str]](Counter)
    for tally in tallies:
        for key in tally.keys() - {"name"}:
            sums[key][tally["name"]] += tally[key]
    return sums


def _rounds(recap: Json) -> dict[int, Json]:
    keys = ("player", "bid", "roll", "bluff", "lifted", "got_through")
    return {
        one["round"]: {"claims": [[claim[key] for key in keys] for claim in one["claims"]], "verdict": verdict}
        for one in recap["rounds"]
        if (verdict := _verdict(one["verdict"])) or one["claims"]
    }


def _cut_to(new: Any, old: Any) -> Any:
    """Without the keys that were added since."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: _cut_to(new.get(key), value) for key, value in old.items()}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(_cut_to, new, old))
    return new
