"""Random games in every preset never get stuck, and a move costs no more late in a game than early."""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from companion.game.rules import PRESETS
from companion.referee import commands as do
from companion.referee.history import advance
from companion.referee.view import view
from companion.store import Store
from companion.table import Table
from tests.support import chance

MOST_MOVES = 5000
MEXICALI_MOVES = 40  # nobody is ever out, so the table ends it


def random_game(rng: random.Random, preset: str) -> int | None:
    """The number of moves, or None if the game got stuck."""
    rules = {"preset": preset} | ({"lives": rng.randint(1, 3)} if PRESETS[preset].lives else {})
    head = advance(None, do.New(tuple(chance.NAMES[: rng.randint(2, 4)]), rules), 1, {}.get)
    for seq in range(2, MOST_MOVES):
        shown = view(head, head.seq)
        if shown.over:
            return seq
        if not shown.asking and not set(shown.actions) & set(chance.PLAY):
            return None
        ends = PRESETS[preset].lives is None and seq > MEXICALI_MOVES
        head = advance(head, do.End() if ends else chance.play(rng, shown), seq, {}.get)
    return None


def never_stuck(games: int) -> int:
    rng, moves, stuck = random.Random(1), Counter[str](), 0
    for number, preset in enumerate(islice(cycle(PRESETS), games), 1):
        length = random_game(rng, preset)
        moves[preset] += length or 0
        stuck += length is None
        if number % 5000 == 0:
            print(f"{number:,} of {games:,}", file=sys.stderr)
    print(f"{games:,} games, {moves.total():,} moves, {stuck} stuck")
    return stuck


def cost_of_a_move() -> None:
    """Through the table and its database. Two games take turns, so that both meet the same load."""
    rng, costs = random.Random(2), dict[int, list[float]]()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder, "early"))) as early,
        closing(Store(Path(folder, "late"))) as late,
    ):
        tables = {1000: Table(early), 10_000: Table(late)}
        for moves, table in tables.items():
            table.set_camera(None)
            table.submit(do.New(tuple(chance.NAMES[:4]), "mexicali"))
            for _ in range(moves - 250):
                move(rng, table)
        for moves, table in islice(cycle(tables.items()), 1000):
            costs.setdefault(moves, []).append(move(rng, table))
    at_1000, at_10000 = (statistics.median(times) for times in costs.values())
    print(f"Median move: {at_1000 * 1000:.2f} ms around the 1,000th, {at_10000 * 1000:.2f} ms around the 10,000th")
    print(f"Ratio: {at_10000 / at_1000:.2f}")


def move(rng: random.Random, table: Table) -> float:
    command, start = chance.play(rng, table.view), time.perf_counter()
    if isinstance(command, do.Roll):
        table.sight(command.dice, None, shaken=True)
    else:
        table.submit(command)
    return time.perf_counter() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    stuck = never_stuck(parser.parse_args().games)
    cost_of_a_move()
    sys.exit(stuck > 0)
