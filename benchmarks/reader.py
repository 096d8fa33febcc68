"""The reader's accuracy on labelled and on generated pictures, and its speed.

python -m benchmarks.reader [FOLDER...] [--yardstick SCRIPT] [--generate N] [--also N] [--makes N]; --help has the rest
"""

import argparse
import csv
import multiprocessing
import runpy
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from tests.support.readings import CHANGES, is_true_of, outcome, with_each_face
from vision.pictures import load
from vision.reader import read
from vision.synth import DICE, KINDS, render, sample

FAIR = 0.95  # the least that a make's worst face may be read, as a share of its best


class Tally:
    """Counts outcomes by kind of picture, and prints each wrong reading as it comes."""

    def __init__(self):
        self.kinds = defaultdict(Counter)
        self.readable = Counter()

    def add(self, name, kind, must, faces, reading):
        result = outcome(reading, faces, must)
        self.kinds[kind][result] += 1
        if must == "read" and faces:
            self.readable[result] += 1
        if result == "WRONG":
            print(f"WRONG: {name} ({kind}) shows {faces}, read as {reading.pips}")

    @property
    def wrong(self):
        return sum(count["WRONG"] for count in self.kinds.values())

    def summary(self):
        pictures = sum(count.total() for count in self.kinds.values())
        right, readable = self.readable["right"], self.readable.total()
        share = f"; read {right} of {readable} ({right / readable:.2%})" if readable else ""
        return f"{self.wrong} wrong in {pictures}{share}"

    def report(self, title):
        print(f"\n{title}: {self.summary()}")
        for kind, count in sorted(self.kinds.items()):
            print(f"  {kind:14}", *(f"{name} {count[name]:<5}" for name in ("right", "refused", "miscounted", "WRONG")))


def labelled(folder):
    for sheet in sorted(folder.rglob("labels.csv")):
        for row in csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()):
            faces = sorted(int(face) for face in row["faces"].split())
            yield sheet.parent / row["file"], row["kind"], row.get("must", "read"), faces


def score(folder):
    tallies = defaultdict(Tally)
    for path, *label in counted(list(labelled(folder)), folder.name):
        picture = load(path)
        tallies[None].add(path, *label, read(picture))
        for name, change in CHANGES.items():
            tallies[name].add(f"{path} {name}", *label, read(change(picture)))
    tallies[None].report(folder)
    for name in CHANGES:
        print(f"  {name:14} {tallies[name].summary()}")
    return sum(tally.wrong for tally in tallies.values())


def generated(kind, also, seed):
    drawn = sample(np.random.default_rng(seed), kind, also)
    reading = read(drawn.frame)
    return (f"seed {seed}", drawn.kind, drawn.must, list(drawn.faces), reading), is_true_of(drawn.scene, reading)


def score_generated(count, kind, also, seed, jobs):
    tally, seeds = Tally(), [(seed, number) for number in range(count)]
    named, untrue = Counter(), Counter()
    with multiprocessing.get_context("spawn").Pool(jobs, cv2.setNumThreads, (1,)) as pool:
        results = pool.imap(partial(generated, kind, also), seeds, 50)
        for _ in counted(seeds, "generated"):
            (*label, reading), is_true = next(results)
            tally.add(*label, reading)
            if reason := "numerals" if reading.numerals else reading.reason:
                named[reason] += 1
                untrue[reason] += not is_true
    tally.report(f"Generated, seed {seed}")
    print("  untrue reasons:", ", ".join(f"{reason} {untrue[reason]} of {named[reason]}" for reason in sorted(named)))
    return tally.wrong


def score_makes(count, seed):
    """Whether re-shaking after a refusal would load the dice, and whether a reading's time gives its face away."""
    print(f"\nRead, of {count} frames for each make and face 1 to 6, seed {seed}:")
    failures, times = 0, []
    for number, make in enumerate(DICE):
        results = []
        for index in counted(range(count), make):
            for scene in with_each_face(np.random.default_rng((seed, number, index)), make):
                reading, taken = timed(read, render(scene, index))
                results.append(outcome(reading, sorted(die.pips for die in scene.dice), "read"))
                times.append(taken)
        right = (np.reshape(results, (count, 6)) == "right").sum(axis=0)
        evenness, wrong = right.min() / max(right.max(), 1), results.count("WRONG")
        failures += wrong + (evenness < FAIR)
        print(f"  {make:14} {right}  worst/best {evenness:.1%}, {wrong} wrong", flush=True)
    print("  median ms by face:", np.median(np.reshape(times, (-1, 6)), axis=0).round(2))
    return failures


def timed(reader, frame):
    """The reading, and its processor time in milliseconds."""
    started = time.process_time()
    return reader(frame), 1000 * (time.process_time() - started)


def race(frames, yardstick):
    """Processor time on one thread, the readers taking turns on each frame."""
    readers = {"reader": read} | ({"yardstick": runpy.run_path(str(yardstick))["read"]} if yardstick else {})
    times = defaultdict(list)
    for frame in frames:
        for name, reader in readers.items():
            times[name].append(timed(reader, frame)[1])
    print(f"\nTime for {len(frames)} frames of 640x480, OpenCV {cv2.__version__}:")
    for name, taken in times.items():
        figures = np.array([np.median(taken), np.mean(taken), np.percentile(taken, 99)])
        print(f"  {name:14} median, mean and 99th percentile: {figures.round(1)} ms")
        if yardstick:
            print(f"  {'':14} in medians of the yardstick: {(figures / np.median(times['yardstick'])).round(2)}")


def counted(things, title):
    told = time.monotonic()
    for done, thing in enumerate(things):
        if time.monotonic() - told > 15:
            told = time.monotonic()
            print(f"{title}: {done} of {len(things)}", file=sys.stderr)
        yield thing


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path, help="each with one labels.csv or more under it")
    parser.add_argument("--yardstick", type=Path, help="a script with a read(image) to time the reader against")
    parser.add_argument("--generate", type=int, metavar="N", help="frames; 10,000 if nothing else is asked for")
    parser.add_argument("--kind", choices=KINDS, help="generate this condition alone")
    parser.add_argument("--also", type=int, default=0, metavar="N", help="further hardships in every generated frame")
    parser.add_argument("--makes", type=int, default=0, metavar="N", help="frames for each make of die and each face")
    parser.add_argument("--seed", type=int, default=35)
    parser.add_argument("--jobs", type=int, default=1, help="processes for the generated frames")
    args = parser.parse_args()
    for folder in args.folders:
        if not any(labelled(folder)):
            parser.error(f"no labelled pictures under {folder}")
    if args.yardstick and not args.yardstick.is_file():
        parser.error(f"no such script: {args.yardstick}")
    cv2.setNumThreads(1)
    wrong = sum(score(folder) for folder in args.folders)
    if count := (0 if args.folders or args.makes else 10_000) if args.generate is None else args.generate:
        wrong += score_generated(count, args.kind, args.also, args.seed, args.jobs)
    if args.makes:
        wrong += score_makes(args.makes, args.seed)
    pictures = (load(path) for folder in args.folders for path, *_ in labelled(folder))
    frames = [picture for picture in pictures if picture.shape[:2] == (480, 640)]
    race(frames or [sample(np.random.default_rng(number)).frame for number in range(200)], args.yardstick)
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
