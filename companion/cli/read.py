"""`mia read`: says what the dice in some pictures show."""

import glob
import itertools
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import PictureError, load, opencv_memory_errors
from vision.reader import read
from vision.reader.overlay import draw
from vision.reading import Reading, Reason, Side

PROGRESS_EVERY = 2.0  # seconds
ADVICE: dict[Reason, str] = {
    "no-dice": "No dice found. Show both, whole and from straight on.",
    "one-die": "A roll needs two dice.",
    "too-many": "A roll needs just two dice.",
    "stacked": "One die lies on another. Shake again.",
    "cocked": "A die is not lying flat, or is seen too much from the side. Shake again.",
    "moving": "The dice are blurred. Let them come to rest, and hold the camera still.",
    "glare": "Glare hides the pips. Move the dice or the light.",
    "dark": "The picture is too dark. Add light.",
    "unclear": "A die can't be made out. Shake again, or wipe the window and check the focus.",
}
NUMERALS = "A die shows a numeral, a letter or a logo. Use dice with pips on all six faces."
NO_MEMORY = "there is not enough memory for this picture: save it smaller, as a JPEG"


def run(paths: list[str], *, as_json: bool, seen_from: Side, out: Path | None) -> int:
    """Prints a line for each picture. Returns 1 if any could not be opened or its drawing not be saved."""
    failed = False
    paths = [path for typed in paths for path in _expanded(typed)]
    for path in with_progress(paths):
        try:
            with opencv_memory_errors():
                frame = _load_quietly(path)
                reading = read(frame)
                drawing = _png(draw(frame, reading)) if out else b""
        except (PictureError, MemoryError) as error:
            failed = True
            cause = NO_MEMORY if isinstance(error, MemoryError) else str(error)
            if as_json:
                print(_json(path, "error", [], None, cause), flush=True)
            else:
                print(f"{_name(path)}: {cause}", file=sys.stderr)
            continue
        if as_json:
            reason = "numerals" if reading.numerals else reading.reason
            print(_json(path, reading.status, reading.pips, _roll(reading, seen_from), reason), flush=True)
        else:
            print(f"{_name(path)}: {_words(reading, seen_from)}", flush=True)
        if out is not None:
            try:
                _save(drawing, out, Path(path).stem, paths)
            except OSError as error:
                failed = True
                print(f"{_name(path)}: its drawing can't be saved in {out}: {error.strerror}", file=sys.stderr)
    return int(failed)


def with_progress(paths: list[str], clock: Callable[[], float] = time.monotonic) -> Iterator[str]:
    told = clock()
    for done, path in enumerate(paths):
        if clock() - told >= PROGRESS_EVERY:
            told = clock()
            print(f"Read {done} of {len(paths)} pictures", file=sys.stderr)
        yield path


def _expanded(typed: str) -> list[str]:
    """The shells of Windows leave * and ? to the program. A name that exists, or that matches nothing, stays."""
    if os.path.lexists(typed):
        return [typed]
    return sorted(glob.glob(typed.replace("[", "[[]"))) or [typed]  # noqa: PTH207


def _load_quietly(path: str) -> NDArray[np.uint8]:
    """The decoders write complaints of their own to standard error, and not all can be told not to."""
    errors = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        return load(path)
    finally:
        os.dup2(errors, 2)
        os.close(errors)


def _roll(reading: Reading, seen_from: Side) -> int | None:
    dice = reading.dice(seen_from)
    return 10 * dice[0] + dice[1] if dice else None


def _json(path: str, status: str, faces: list[int], roll: int | None, reason: str | None) -> str:
    return json.dumps({"file": path, "status": status, "faces": faces, "roll": roll, "reason": reason})


def _words(reading: Reading, seen_from: Side) -> str:
    if reading.reason is None:
        return f"{_listed(reading.pips)} seen from {seen_from}, so the roll is {_roll(reading, seen_from)}."
    if reading.numerals:
        return NUMERALS
    if reading.status == "wrong-count":
        count = "One die" if len(reading.faces) == 1 else f"{len(reading.faces)} dice"
        return f"{count}, showing {_listed(reading.pips)}. {ADVICE[reading.reason]}"
    return ("Not sure. " if reading.status == "unsure" else "") + ADVICE[reading.reason]


def _listed(pips: list[int]) -> str:
    *first, last = map(str, pips)
    return f"{', '.join(first)} and {last}" if first else last


def _name(path: str) -> str:
    """A file's name on one line, even if it holds control characters or bytes that are no text."""
    return path if path.isprintable() else ascii(path)


def _png(picture: NDArray[np.uint8]) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()


def _save(drawing: bytes, folder: Path, stem: str, inputs: list[str]) -> None:
    """Takes the first free name, so that no picture and no earlier drawing is ever overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        target = folder / f"{stem}-read{f'-{number}' if number > 1 else ''}.png"
        if not target.exists() and not target.is_symlink() and str(target) not in inputs:
            with target.open("xb") as file:
                file.write(drawing)
            return
