"""Synthetic voices for the listener, and the model that the tests use."""

import io
import shutil
import subprocess
import wave
from functools import cache

import numpy as np
import pytest

from hearing import models
from hearing.fetch import fetch
from hearing.terms import RATE, HearingError

VOICES = {"en": "en-us", "de": "de", "nl": "nl"}


def need_hearing(monkeypatch):
    """Returns the model's folder, and names it for the test's children. Skips if no model or no voice can be had."""
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng, which speaks the bids, is not installed")
    if isinstance(place := _model(), HearingError):
        pytest.skip(str(place))
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(place.parent))
    return place


@cache
def _model():
    try:
        return fetch()
    except HearingError as error:
        return error


@cache
def say(phrase, language="en"):
    """16 kHz int16 samples of the phrase, with no silence around it. Leave half a second after it."""
    import soxr

    command = ["espeak-ng", "--stdout", "-v", VOICES[language], "-s", "140", phrase]
    with wave.open(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        return soxr.resample(np.trim_zeros(samples) // 2, file.getframerate(), RATE)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.int16)


def write_wav(path, samples):
    """As Chromium's --use-file-for-fake-audio-capture takes it."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return path
