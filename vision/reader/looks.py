"""The two small networks: one finds where dice may lie, the other takes a close look at one place."""

import threading
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

VERDICTS = ("nothing", 1, 2, 3, 4, 5, 6, "moving", "glare", "cocked", "stacked", "unclear")
CROP, FACE = 48, 27  # pixels across a close look, and across the face in it
CELL = 8  # pixels for each answer of the finder
TYPICAL = 22  # pixels across a die, the middle of the finder's range of 11 to 44
LEVELS = (320, 128, 52)  # the longer side of each copy that the finder searches
LOG = (np.log(np.arange(256, dtype=np.float32) + 16) - 4.4) * 1.5  # makes a change of exposure a mere offset

_lock = threading.Lock()  # a network keeps its input between two calls


@dataclass(frozen=True)
class Place:
    """Where a die may lie. Points and directions are complex numbers, x + iy in pixels."""

    at: complex
    size: float
    score: float


@dataclass(frozen=True)
class Look:
    odds: Floats  # for each of VERDICTS
    bears: float  # the odds that another die lies on this one
    at: complex
    size: float
    turn: complex  # the direction of an edge, to the fourth power, as a square has four
    stretch: complex  # the logarithm of length over width, in the direction of the length squared
    lean: complex  # from the near face to the far one, in die sides


def find(picture: Pixels, least: float) -> list[Place]:
    """Places that score at least `least`, best first; one die gives several."""
    scales = [side / max(picture.shape) for side in LEVELS]
    copies = [resized(picture, scales[0])]
    copies += [resized(copies[0], scale / scales[0]) for scale in scales[1:]]
    # One sheet holds all copies, the smaller ones in a column beside the first, each with a margin of its own edge.
    first, second, third = (_padded(copy) for copy in copies)
    corners = [(0, 0), (0, first.shape[1]), (len(second), first.shape[1])]
    sheet = np.zeros((max(len(first), len(second) + len(third)), first.shape[1] + second.shape[1], 3), np.uint8)
    for (top, left), copy in zip(corners, (first, second, third), strict=True):
        sheet[top : top + copy.shape[0], left : left + copy.shape[1]] = copy
    answers = _run("finder", for_finder(sheet)[None])[0]
    places = []
    for (top, left), copy, scale in zip(corners, copies, scales, strict=True):
        rows, columns = (-(-side // CELL) for side in copy.shape[:2])
        logit, x, y, size = answers[:, top // CELL + 1 :, left // CELL + 1 :][:, :rows, :columns]
        for cell in zip(*np.nonzero(logit > np.log(least / (1 - least))), strict=True):
            at = complex(cell[1] + x[cell] + 0.5, cell[0] + y[cell] + 0.5) * CELL / scale - (0.5 + 0.5j)
            places.append(Place(at, float(TYPICAL * np.exp(size[cell]) / scale), _odds(logit[cell])))
    return sorted(places, key=lambda place: -place.score)


def look(picture: Pixels, at: complex, size: float, degrees: float) -> Look:
    """A close look at one place, with the picture turned by `degrees`. The answer is in the picture's own axes."""
    spin = complex(np.exp(1j * np.radians(degrees)))
    step = spin * size / FACE
    answer = _run("judge", for_judge(cut(picture, at, step, 1j * step, CROP)[None]))[0]
    odds = np.exp(answer[: len(VERDICTS)] - answer[: len(VERDICTS)].max())
    bears, growth, *pairs = answer[len(VERDICTS) :].tolist()
    shift, turn, stretch, lean = (complex(x, y) for x, y in zip(pairs[::2], pairs[1::2], strict=True))
    return Look(
        odds / odds.sum(),
        _odds(bears),
        at + shift * spin * size,
        size * float(np.exp(growth)),
        turn * spin**4,
        stretch * spin**2,
        lean * spin,
    )


def blend(*looks: Look) -> Look:
    return Look(*(sum(getattr(one, field.name) for one in looks) / len(looks) for field in fields(Look)))


def cut(picture: Pixels, at: complex, right: complex, down: complex, side: int) -> Pixels:
    """A square of `side` pixels around `at`, in which one step right or down is the given step in the picture."""
    fine = int(np.clip(round(abs(right)), 1, 4))  # samples along each pixel, against aliasing
    right, down = right / fine, down / fine
    corner = at - (right + down) * (side * fine - 1) / 2
    matrix = np.array([[right.real, down.real, corner.real], [right.imag, down.imag, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(picture, matrix, (side * fine,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA), np.uint8)


def resized(picture: Pixels, scale: float) -> Pixels:
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return np.asarray(
        cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR), np.uint8
    )


def for_finder(picture: Pixels) -> Floats:
    return np.asarray(cv2.LUT(picture, LOG), np.float32)


def for_judge(crops: Pixels) -> Floats:
    """Takes out the colour cast and the exposure, going by the face in the middle of each crop."""
    values = crops.astype(np.float32)
    for crop, original in zip(values, crops, strict=True):
        mean, spread = cv2.meanStdDev(original[CROP // 5 : -CROP // 5, CROP // 5 : -CROP // 5])
        crop[:] = cv2.subtract(crop, np.append(mean, 0)) / np.float32(spread.mean() + 4)
    return np.clip(values, -5, 5)


def _padded(picture: Pixels) -> Pixels:
    below, right = (CELL + -side % CELL for side in picture.shape[:2])
    return np.asarray(cv2.copyMakeBorder(picture, CELL, below, CELL, right, cv2.BORDER_REPLICATE), np.uint8)


def _odds(logit: float) -> float:
    return float(0.5 + 0.5 * np.tanh(logit / 2))


def _run(name: str, batch: Floats) -> Floats:
    with _lock:
        network = _network(name)
        network.setInput(np.ascontiguousarray(batch.transpose(0, 3, 1, 2)))
        return np.array(network.forward(), np.float32)


@cache
def _network(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(Path(__file__).with_name(f"{name}.onnx"), np.uint8))
