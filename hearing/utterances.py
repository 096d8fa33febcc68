"""Finds utterances: a voice that stands out from the room, up to its next pause."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearing.terms import RATE

FRAME = RATE // 50  # samples; the lengths below are in frames of 20 ms
ROOM = 400  # how far back the room's level is judged from
LEAD = 20  # kept from before the voice began: the s of "six" has no pitch
PAUSE = 20  # ends an utterance. Shorter ones come between "five" and "three".
TAIL = 17  # kept of that pause
LONGEST = 250  # then it is cut at a quiet moment
LEAST_VOICED = 4

ROOM_SHARE = 0.3  # the room's level is the one that this share of the frames stays under
STANDS_OUT, GOES_ON = 8, 5.5  # decibels above the room for a voice to begin, and to go on
ECHO = 24  # decibels below its own peak at which a voice is only its echo
FAINTEST = -70  # decibels below full scale
PITCHED = 0.5  # how like itself a voice is, one period later. Dice are less so.

_HERTZ = np.fft.rfftfreq(4 * FRAME, 1 / RATE)
_SPEECH, _PITCH = (_HERTZ > 150) & (_HERTZ < 7000), (_HERTZ > 100) & (_HERTZ < 1500)
_WINDOW = np.hanning(2 * FRAME)
_PERIODS = slice(RATE // 400, RATE // 65)
_OVERLAP = np.correlate(_WINDOW, _WINDOW, "full")[2 * FRAME - 1 :][_PERIODS] / (_WINDOW @ _WINDOW)


class Utterance(NamedTuple):
    sound: NDArray[np.float32]
    tag: int


class _Frame(NamedTuple):
    sound: NDArray[np.float32]
    tag: int
    level: float
    voiced: bool


class Finder:
    """A pure machine: the same sound gives the same utterances, however it is divided into steps."""

    def __init__(self) -> None:
        self._unused = np.zeros(FRAME, np.float32)  # the last frame, and the start of the next
        self._room = deque([FAINTEST] * 10, ROOM)  # taken for quiet at first: a recording may begin with its bid
        self._frames: list[_Frame] = []
        self._peak: float | None = None  # of the utterance, while there is one
        self._pause = 0

    def step(self, sound: NDArray[np.float32], tag: int) -> list[Utterance]:
        """Sound with the tag 0 tells only of the room. Even none of it ends the utterance before."""
        found = [] if tag else [self._end(len(self._frames))]
        self._unused = np.concatenate([self._unused, sound])
        while len(self._unused) >= 2 * FRAME:
            pair, self._unused = self._unused[: 2 * FRAME], self._unused[FRAME:]
            power = np.abs(np.fft.rfft(pair * _WINDOW, 4 * FRAME)) ** 2
            level = float(10 * np.log10(power[_SPEECH].sum() / (1.5 * FRAME**2) + 1e-12))
            if tag:
                found.append(self._take(pair[FRAME:], tag, level, power))
            self._room.append(max(round(level), FAINTEST))
        if not tag:
            self._unused = np.zeros_like(self._unused)
        return [utterance for utterance in found if utterance]

    def _take(self, sound: NDArray[np.float32], tag: int, level: float, power: NDArray[np.float64]) -> Utterance | None:
        above = level - sorted(self._room)[int(len(self._room) * ROOM_SHARE)]
        voiced = above > STANDS_OUT and _has_pitch(power)
        self._frames.append(_Frame(sound, tag, level, voiced))
        if self._peak is None and not voiced:
            del self._frames[:-LEAD]
            return None
        self._peak = level if self._peak is None else max(self._peak, level)
        self._pause = 0 if above > GOES_ON and level > self._peak - ECHO else self._pause + 1
        if self._pause >= PAUSE:
            return self._end(len(self._frames) - PAUSE + TAIL)
        if len(self._frames) >= LONGEST:
            return self._cut()
        return None

    def _cut(self) -> Utterance | None:
        """Talk that goes on is parted in the quietest tenth of a second of its latter half."""
        levels = np.convolve([frame.level for frame in self._frames[LONGEST // 2 :]], np.ones(5), "valid")
        self._pause = 0
        utterance = self._end(LONGEST // 2 + int(levels.argmin()) + 3)
        self._peak = max(frame.level for frame in self._frames)
        return utterance

    def _end(self, length: int) -> Utterance | None:
        frames, last = self._frames[:length], min(length, len(self._frames) - self._pause) - 1
        self._frames, self._peak, self._pause = self._frames[length:], None, 0
        if sum(frame.voiced for frame in frames) < LEAST_VOICED:
            return None
        return Utterance(np.concatenate([frame.sound for frame in frames]), frames[last].tag)


def _has_pitch(power: NDArray[np.float64]) -> bool:
    if power[_PITCH].sum() < 0.2 * power[_SPEECH].sum():
        return False
    likeness = np.fft.irfft(power * _PITCH)
    return bool((likeness[_PERIODS] / _OVERLAP).max() > PITCHED * likeness[0])
