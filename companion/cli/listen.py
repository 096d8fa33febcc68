"""`mia listen`: runs the listener of `mia serve` over a recording, and prints what it hears."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from companion.errors import MiaError
from hearing import models
from hearing.fetch import fetch
from hearing.terms import RATE, HearingError

PROGRESS_EVERY = 2.0  # seconds


def run(path: Path, *, as_json: bool, language: str, slow: float, model: Path | None) -> int:
    """Prints a line for each thing heard. Returns 1 if the file is no recording or is damaged."""
    if not models.installed():
        raise MiaError("hearing", models.INSTALL)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the table's listening process
    from hearing.listener import Listener, guesser
    from hearing.recordings import Recording, play

    any_heard = False
    try:
        recording = Recording(path)  # first: a mistyped name must not fetch a model
        listener = Listener(guesser(_fetched(model)))
        stretches = with_progress(recording, recording.seconds)
        for at, bid in play(stretches, lambda sound, tag: listener.step(sound, tag, language), slow):
            any_heard = True
            words = f"{at:7.2f} s  {bid or 'Something like a bid, but unsure'}"
            print(json.dumps({"at": round(at, 3), "bid": bid}) if as_json else words, flush=True)
    except HearingError as error:
        print(f"{path if str(path).isprintable() else ascii(str(path))}: {error}", file=sys.stderr)
        return 1
    if not any_heard and not as_json:
        print("No bid was heard.")
    return 0


def _fetched(folder: Path | None) -> Path:
    try:
        return fetch(folder)
    except HearingError as error:
        raise MiaError("hearing", str(error)) from None


def with_progress(
    stretches: Iterable[bytes], seconds: float, clock: Callable[[], float] = time.monotonic
) -> Iterator[bytes]:
    told, at = clock(), 0.0
    for sound in stretches:
        if clock() - told >= PROGRESS_EVERY:
            told = clock()
            length = f" of {seconds:.0f}" if at <= seconds < 1e7 else ""  # a stream's file may not know its length
            print(f"Listened to {at:.0f}{length} seconds", file=sys.stderr)
        at += len(sound) / (2 * RATE)
        yield sound
