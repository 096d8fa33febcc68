"""Sound as Whisper sees it: 80 bands of loudness, a hundred times a second."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]

WINDOW, HOP, BANDS = 400, 160, 80
TOP = 1.3  # every utterance is made this loud, so that silence always looks the same
SILENCE = TOP - 2


def mel(sound: Floats, frames: int) -> Floats:
    """`frames` rows: the sound's, and then silence."""
    windows = sliding_window_view(np.pad(sound, WINDOW // 2), WINDOW)[::HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW + 1)[:-1])) ** 2
    level = np.log10(power.astype(np.float32) @ _bands() + 1e-12) / 4
    rows = np.full((frames, BANDS), SILENCE, np.float32)
    rows[: len(level)] = np.maximum(level - level.max() + TOP, SILENCE)
    return rows


@cache
def _bands() -> Floats:
    """Slaney's scale: even below 1 kHz, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(8) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    hertz = np.linspace(0, 8000, WINDOW // 2 + 1)[:, None]
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    shape = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(shape, 0) * 2 / (high - low), np.float32)
