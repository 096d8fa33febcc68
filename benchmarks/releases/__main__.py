"""Each release plays random games with slips. Today's code replays their records, and opens their databases.

Lists each kind of difference, and exits with 1 if one is not known. Needs the repository's history.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.releases.compare import Difference, Game
from benchmarks.releases.kinds import KINDS, explain
from benchmarks.releases.unpack import RELEASES, run, unpack
from companion.archive.games import Archive
from companion.store import Store
from companion.table import Table

GAMES_AN_EVENING = 100  # as many as the history lists
SLIPS = (0.05, 0.15, 0.3)  # of all moves, evening by evening
WAYS = ("replayed", "opened")


def evening(code: Path, seed: int) -> Iterator[dict[str, list[Difference]]]:
    """For each game, its differences in each way."""
    with tempfile.TemporaryDirectory() as data:
        printed = run(code, "evening.py", data, seed, GAMES_AN_EVENING, SLIPS[seed % len(SLIPS)])
        told = [json.loads(line) for line in printed.splitlines()]
        with closing(Store(Path(data))) as store:
            archive = Archive(store, Table(store))
            for game in map(Game, told, [None, *told]):
                yield {"replayed": list(game.replayed()), "opened": list(game.opened(store, archive))}


def main(seeds: range) -> bool:
    games, unknown = Counter[tuple[str, str, str]](), dict[str, list[Difference]]()
    with tempfile.TemporaryDirectory() as scratch:
        for release in RELEASES:
            code = unpack(release, Path(scratch))
            for ways in (ways for seed in seeds for ways in evening(code, seed)):
                for way, differences in ways.items():
                    found = set[str]()
                    for one in differences:
                        kind = explain(one)
                        found |= {kind.what if kind else "Unexplained", *one.headings}
                        if kind is None:
                            unknown.setdefault(f"{release}, {way}: {one.about}", []).append(one)
                    games.update((what, release, way) for what in found)
    columns = [(release, way) for release in RELEASES for way in WAYS]
    print(f"Of {len(seeds) * GAMES_AN_EVENING:,} games of each release, those with each kind of difference:\n")
    print("| Today | The release's fault |", " | ".join(map(" ".join, columns)), "|\n|---|---|" + "---|" * len(columns))
    for what, fault, *_ in [*KINDS, *((total, "") for total in ("Unexplained", *Difference.HEADINGS))]:
        print(f"| {what} | {fault} |", " | ".join(f"{games[what, *column]:,}" for column in columns), "|")
    for title, differences in unknown.items():
        shortest = min(differences, key=lambda one: len(one.commands))
        print(f"\n{title} was {shortest.old}, and is {shortest.new}, after:")
        print(*map(json.dumps, shortest.commands), sep="\n")
    return bool(unknown)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="of each release")
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    sys.exit(main(range(args.first_seed, args.first_seed + max(args.games // GAMES_AN_EVENING, 1))))
