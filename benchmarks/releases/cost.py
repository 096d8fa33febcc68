"""A stored move's time and room, against the latest release. The two take turns, so that both meet the same load."""

import json
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.releases.unpack import CHECKOUT, RELEASES, start, unpack

GAMES = 20
STRETCHES = 100  # of 50 turns
EARLY, COMPARED = 2, 10  # the stretches from the 100th turn on are set against the last
TITLES = {"usual": "Usual games", "early": "Mexicali, turns 100 to 600", "late": "Mexicali, turns 4,500 to 5,000"}


def main(scratch: Path) -> None:
    codes = {"release": unpack(RELEASES[-1], scratch), "today": CHECKOUT}
    seconds = defaultdict[tuple[str, str], list[list[float]]](list)
    with ExitStack() as stack:
        tables = {name: stack.enter_context(start(code, "moves.py", scratch / name)) for name, code in codes.items()}

        def play(table: str, what: str, *, counts: bool = True, under: str = "") -> None:
            for name, process in tables.items():
                print(table, what, file=process.stdin, flush=True)
                seconds[under or table, name] += json.loads(process.stdout.readline()) * counts

        for _ in range(GAMES):
            play("usual", "usual")
        for table, stretches in (("early", EARLY), ("late", STRETCHES - COMPARED)):
            for _ in range(stretches):
                play(table, "mexicali", counts=False)
        for table in ("early", "late") * COMPARED:
            play(table, "mexicali")
        play("written", "written")
        play("late", "recap", under="recap")
    (then,), (now,) = (seconds.pop(("written", name)) for name in codes)
    print(f"A move writes {now / 1000:.0f} kB, against {then / 1000:.0f} kB; ratio {now / then:.2f}")
    for name in codes:
        print(
            "The long round's recap, {}: {:.2f} s, again {:.2f} s, {:.0f} MB".format(
                name, *seconds.pop(("recap", name))
            )
        )
    for clock, measure in enumerate(("elapsed", "processor")):
        ms = {key: median(move[clock] for move in moves) * 1000 for key, moves in seconds.items()}
        print(f"The median move, in {measure} time:")
        for table, title in TITLES.items():
            then, now = (ms[table, name] for name in codes)
            print(f"  {title}: {now:.2f} ms against {then:.2f} ms; ratio {now / then:.2f}")
        print(f"  Late against early: {ms['late', 'today'] / ms['early', 'today']:.2f}")
    for table, count, unit in (("usual", GAMES, "a usual game"), ("late", STRETCHES * 50, "a turn of Mexicali")):
        then, now = ((scratch / name / table / "games.sqlite3").stat().st_size / count / 1000 for name in codes)
        print(f"The database grows by {now:.1f} kB for {unit}, against {then:.1f} kB; ratio {now / then:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
