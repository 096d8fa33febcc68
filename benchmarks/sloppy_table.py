"""Simulated players slip at stated rates, on mock pins and the camera's sightings. Does the right player pay?"""

import argparse
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from companion.store import Store
from tests.support.sloppy import EARS, FAILURES, SLIPS, TABLES, SloppyTable

COLUMNS = ("with a slip", "with several", "asked", "wrong, as legal play", "wrong, misheard", "void", *FAILURES)


def play(table: str, rounds: int, seed: int, sloppiness: float, room: str) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        return SloppyTable(store, *TABLES[table], seed, sloppiness, room).play(rounds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help="at each table")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--sloppiness", type=float, default=1, help="multiplies the rate of every slip")
    parser.add_argument("--room", choices=EARS, default="quiet", help="how well bids are heard")
    parser.add_argument("tables", nargs="*", default=TABLES, help="default: all")
    arguments = parser.parse_args()
    for slip, (rate, _) in SLIPS.items():
        print(f"{rate * arguments.sloppiness:4.0%} {slip}")
    print("\n| Table | actions a round |", " | ".join(COLUMNS), "|")
    wrong = 0
    for table in arguments.tables:
        counts = play(table, arguments.rounds, arguments.seed, arguments.sloppiness, arguments.room)
        cells = f"{counts['actions'] / counts['rounds']:.2f}", *(f"{counts[column]:,}" for column in COLUMNS)
        print(f"| {table} |", " | ".join(cells), "|", flush=True)
        wrong += counts["wrong, unasked"]
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
