"""`mia watch`: runs the watcher of `mia serve` over a film, and prints what it sees."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from vision.films import Film, FilmError, play
from vision.messages import Away, Back, CameraSettings, Changed, Opened, Rolled, Shown, Sighting, Uncovered
from vision.reading import Side
from vision.watcher.frames import Frame
from vision.watcher.looks import plain_reading_time
from vision.watcher.watcher import Watcher

PROGRESS_EVERY = 2.0  # seconds
WORDS = {
    Away: "The dice are out of sight or in motion",
    Back: "The same roll is at rest again",
    Rolled: "A new roll",
    Changed: "Changed with no shake",
    Uncovered: "The lid or the cup came off",
    Shown: "The dice lie open",
    Opened: "The cup was opened or raised, and is back",
}


def run(path: Path, *, as_json: bool, seen_from: Side, slow: float) -> int:
    """Prints a line for each sighting. Returns 1 if the file is no film or is cut short."""
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"  # quiet: the decoder would add complaints of its own
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # silent; OpenCV 4.11 has this at the top
    cv2.setNumThreads(1)
    roll: Rolled | Changed | None = None
    try:
        film = Film(path)
        watcher = Watcher(CameraSettings(seen_from=seen_from), reading_time=slow * plain_reading_time())
        for at, sighting in play(with_progress(film), watcher.step, slow):
            roll = sighting if isinstance(sighting, Rolled | Changed) else roll
            about = roll if isinstance(sighting, Rolled | Changed | Back) else None
            print((_json if as_json else _words)(at, sighting, about), flush=True)
    except FilmError as error:
        print(f"{path if str(path).isprintable() else ascii(str(path))}: {error}", file=sys.stderr)
        return 1
    if roll is None and not as_json:
        print("No roll was seen. A roll is a shake or a toss, then dice at rest.")
    return 0


def with_progress(film: Film, clock: Callable[[], float] = time.monotonic) -> Iterator[tuple[float, Frame]]:
    told = clock()
    for at, frame in film:
        if clock() - told >= PROGRESS_EVERY:
            told = clock()
            length = f" of {film.seconds:.0f}" if film.seconds >= at else ""
            print(f"Watched {at:.0f}{length} seconds", file=sys.stderr)
        yield at, frame


def _json(at: float, sighting: Sighting, roll: Rolled | Changed | None) -> str:
    event = type(sighting).__name__.lower()
    return json.dumps({"at": round(at, 3), "event": event, "dice": roll and roll.dice, "reason": roll and roll.reason})


def _words(at: float, sighting: Sighting, roll: Rolled | Changed | None) -> str:
    line = f"{at:7.2f} s  {WORDS[type(sighting)]}"
    if roll is None:
        return line
    return f"{line}: {roll.dice[0]} and {roll.dice[1]}" if roll.dice else f"{line}: unreadable ({roll.reason})"
