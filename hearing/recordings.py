"""Plays a recording to a listener, by the clock of a table that would have heard it."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr

from hearing.terms import BACKLOG, RATE, Heard, HearingError

STRETCH = 2 * RATE // 10  # bytes at a step
LOWEST_RATE = 4000  # samples a second; no speech is left below it


class Recording:
    """Any file that libsndfile opens, as the listener's kind of sound. It is never all in memory."""

    def __init__(self, path: Path) -> None:
        try:
            if path.exists() and not path.is_file():
                raise HearingError("This is not a file.")
            path.open("rb").close()
            with _hushed():
                self._file = soundfile.SoundFile(path if os.name == "nt" else os.fsencode(path))
        except OSError as error:
            raise HearingError(f"{error.strerror}.") from None
        except (soundfile.SoundFileError, TypeError):  # TypeError: it is named .raw
            raise HearingError("This is no sound that can be opened. Give a WAV, FLAC, Ogg or MP3 file.") from None
        if self._file.samplerate < LOWEST_RATE:
            raise HearingError(f"{self._file.samplerate} samples a second are too few for speech.")
        self.seconds: float = self._file.frames / self._file.samplerate

    def __iter__(self) -> Iterator[bytes]:
        resampler, ended = soxr.ResampleStream(self._file.samplerate, RATE, 1), False
        with self._file as file:
            while not ended:
                try:
                    with _hushed():
                        block = file.read(min(file.samplerate, 2**20 // file.channels), "float32", always_2d=True)
                except soundfile.SoundFileError:
                    raise HearingError("The recording is damaged or cut short.") from None
                ended = not len(block)
                mono = resampler.resample_chunk(np.nan_to_num(block).clip(-1, 1).mean(axis=1), last=ended)
                sound = np.rint(mono.clip(-1, 1) * 32767).astype("<i2").tobytes()
                yield from (sound[start : start + STRETCH] for start in range(0, len(sound), STRETCH))


def play(
    stretches: Iterable[bytes],
    step: Callable[[bytes, int], list[Heard]],
    slow: float = 1,
    clock: Callable[[], float] = time.process_time,
) -> Iterator[tuple[float, int | None]]:
    """What was heard, and when it was known. Sound that would have waited too long is dropped, as at a table."""
    arrived = known = 0.0

    def timed(sound: bytes, tag: int) -> list[tuple[float, int | None]]:
        nonlocal known
        began = clock()
        heard = step(sound, tag)
        known = max(known, arrived) + (clock() - began) * slow
        return [(known, one.value) for one in heard]

    for sound in stretches:
        arrived += len(sound) / (2 * RATE)
        yield from timed(sound, 1) if known - arrived < BACKLOG else timed(b"", 0)
    yield from timed(b"", 0)


@contextmanager
def _hushed() -> Iterator[None]:
    """The MP3 decoder writes its own complaints to standard error."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
