"""Sounds that need no speech engine."""

import numpy as np

from hearing.terms import RATE


def hum(seconds, level=0.1):
    """Has a pitch, as a voice does."""
    return (level * 2 * (np.arange(round(seconds * RATE)) * 140 / RATE % 1 - 0.5)).astype(np.float32)


def hiss(seconds, level=0.001):
    return np.random.default_rng(0).normal(0, level, round(seconds * RATE)).astype(np.float32)


def pcm(*parts):
    return (np.concatenate(parts) * 32767).astype("<i2").tobytes()
