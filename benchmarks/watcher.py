"""The watcher's judgement, delay and processor time, over labelled films.

python -m benchmarks.watcher [FOLDER ...] [--troubles] [--tosses N [--pause SECONDS]] [--slow N] [-v]
python -m benchmarks.watcher --idle

A folder holds films, each with a CSV of its acts as in tests/films. `--tosses` makes N films of quick tosses instead.
`--troubles` adds a spell of some trouble of the camera or the light after each roll.
`--idle` measures the camera's whole process on a still picture, on Linux.
"""

import argparse
import os
import tempfile
import threading
import time
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np

from tests.support.films import outcomes, read_acts
from tests.support.tosses import Tosses
from tests.support.troubles import TROUBLES, troubled
from vision.films import Film, play
from vision.messages import Away, CameraSettings, Health, Opened, Rolled, Shown, Uncovered
from vision.synth.stage import Stage
from vision.watcher.looks import plain_reading_time
from vision.watcher.watcher import Watcher
from vision.worker.supervisor import CameraProcess

SHUFFLES = 5000
IDLE = 10  # seconds


class Tally:
    """Plays films to the watcher, and adds up how it did."""

    def __init__(self, slow, verbose):
        self._slow, self._verbose = slow, verbose
        self._outcomes, self._remarks = defaultdict(Counter), defaultdict(Counter)
        self._delays = []  # (film, act, seconds)
        self._length = self._spent = 0.0

    def play(self, name, frames, acts, seen_from):
        watcher = Watcher(CameraSettings(seen_from=seen_from), reading_time=self._slow * plain_reading_time())

        def step(frame, now):
            started = time.thread_time()
            sightings = watcher.step(frame, now)
            self._spent += time.thread_time() - started
            return sightings

        timeline = list(play(frames, step, self._slow))
        self._length += acts[-1].end
        for act, outcome in zip(acts, outcomes(acts, timeline), strict=True):
            told = act.among(timeline)
            self._outcomes[act.name][outcome] += 1
            self._remarks[act.name].update({type(seen) for _, seen in told})
            if outcome == "right" and act.is_roll and act.is_flat:
                self._delays += [(name, act, at - act.rest) for at, seen in told if isinstance(seen, Rolled)]
            elif outcome != "right" and self._verbose:
                words = (f"{at:.2f} {type(seen).__name__} {getattr(seen, 'dice', '')}" for at, seen in told)
                print(f"{outcome}: {name}, {act.name} at {act.start:.2f} to {act.dice}:", ", ".join(words))

    def report(self):
        print(f"{'':18} Acts  Away  Uncovered  Shown  Opened")
        for name, counts in sorted(self._outcomes.items()):
            away, uncovered, shown, opened = (self._remarks[name][kind] for kind in (Away, Uncovered, Shown, Opened))
            print(f"{name:18} {counts.total():4} {away:5} {uncovered:10} {shown:6} {opened:7}  {_listed(counts)}")
        total = sum(self._outcomes.values(), Counter())
        print(f"{total['right'] / total.total():.1%} of {total.total()} acts right: {_listed(total)}")
        median, late = 1000 * np.percentile([delay for _, _, delay in self._delays], [50, 95])
        print(f"Rest to ready: median {median:.0f} ms, 95% within {late:.0f} ms")
        print(f"The delays differ by face with p = {chance_of_no_hint(self._delays):.2f}; under 0.05 is a hint")
        print(f"Processor time: {self._spent / self._length:.1%} of the films' length, decoding apart")


def chance_of_no_hint(delays):
    """A permutation test: how often the faces explain the delays as well after a shuffle within each film."""
    films = np.array([film for film, _, _ in delays])
    faces = np.array([[act.dice.count(face) for face in range(1, 7)] for _, act, _ in delays], float)
    ranks = np.argsort(np.argsort([delay for _, _, delay in delays])).astype(float)
    groups = [np.flatnonzero(films == film) for film in np.unique(films)]
    for group in groups:
        ranks[group] -= ranks[group].mean()
        faces[group] -= faces[group].mean(axis=0)
    rng, seen, as_well = np.random.default_rng(0), np.square(ranks @ faces).sum(), 0
    for _ in range(SHUFFLES):
        for group in groups:
            ranks[group] = rng.permutation(ranks[group])
        as_well += np.square(ranks @ faces).sum() >= seen
    return as_well / SHUFFLES


def measure_idle():
    def spent(pid):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    with tempfile.TemporaryDirectory() as folder:
        path, flowing = Path(folder, "cup.jpg"), threading.Event()
        Stage(path, seed=0).set_down([2, 1])
        camera = CameraProcess(CameraSettings(str(path)), lambda seen: flowing.set() if seen == Health(None) else None)
        camera.start()
        flowing.wait(30)
        time.sleep(1)
        tasks = Path("/proc/self/task").iterdir()
        (child,) = (pid for task in tasks for pid in (task / "children").read_text().split())
        before = spent(child) + spent("self")
        time.sleep(IDLE)
        share = (spent(child) + spent("self") - before) / IDLE
        peak = int(Path(f"/proc/{child}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
        camera.stop()
    print(f"Child and supervisor, still image file: {share:.1%} of a core; the child's peak memory is {peak:.0f} MB")


def _listed(counts):
    return ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="*", default=[Path(__file__).parents[1] / "tests" / "films"])
    parser.add_argument("--from", dest="seen_from", choices=["below", "above"], default="below")
    parser.add_argument("--tosses", type=int, default=0, metavar="N")
    parser.add_argument("--seed", type=int, default=0, help="of the first film of tosses or troubles")
    parser.add_argument("--pause", type=float, help="only roll, and leave the dice for so many seconds each time")
    parser.add_argument("--troubles", action="store_true")
    parser.add_argument("--slow", type=float, default=1, metavar="N", help="act as a processor N times slower")
    parser.add_argument("-v", action="store_true", help="list each act with a fault")
    parser.add_argument("--idle", action="store_true")
    options = parser.parse_args()
    if options.idle:
        measure_idle()
        return
    cv2.setNumThreads(1)
    tally = Tally(options.slow, options.v)
    for seed in range(options.seed, options.seed + options.tosses):
        tosses = Tosses(seed, options.seen_from)
        tosses = tosses.hurry(10, options.pause) if options.pause else tosses.play_turns(5)
        tally.play(f"seed {seed}", tosses.frames(), tosses.acts, options.seen_from)
    for folder in [] if options.tosses else options.folders:
        for number, sheet in enumerate(sorted(folder.glob("*.csv"))):
            frames, acts = Film(sheet.with_suffix(".mp4")), read_acts(sheet)
            if options.troubles:
                frames, acts = troubled(frames, acts, list(TROUBLES), options.seed + 5 * number)
            tally.play(str(sheet), frames, acts, options.seen_from)
    tally.report()


if __name__ == "__main__":
    main()
