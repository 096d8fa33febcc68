"""A stand-in for the rest of Whisper's 30 s window.

Whisper has always heard a window filled up with silence, and stammers without it. But that silence looks much the same
after any utterance, so it is encoded once, and each head of attention keeps a few of its keys and values.
"""

from pathlib import Path

import numpy as np

from hearing.model.layers import HEAD
from hearing.model.mel import Floats, mel
from hearing.model.whisper import Arrays, empty, session
from hearing.terms import RATE

START = 150  # steps of 20 ms that an utterance is taken to fill
EVERY = 3  # one step of silence stands for this many: the whole window needs more memory than a Zero 2 W has
KEPT = 32


def rest_of_window(encoder: Path, places: Floats, depth: int) -> Arrays:
    heads = places.shape[1] // HEAD
    places = np.concatenate([places[:START], places[START + EVERY - 1 :: EVERY]])
    bias = np.zeros((heads, 1, len(places)), np.float32)
    bias[..., START:] = np.log(EVERY)
    memories = [f"{kind}{n}" for kind in ("own", "sound") for n in range(depth)]
    given = empty(memories, heads)
    wanted = [f"{name}+" for name in given]
    given |= {f"own{n}.bias": bias for n in range(depth)} | {"mel": mel(_hum(), 2 * len(places)), "places": places}
    found, rest = session(encoder).run(wanted, given), {}
    for memory, keys, values in zip(memories, found[::2], found[1::2], strict=True):
        pooled = [_pooled(keys[head].T[START:], values[head][START:]) for head in range(heads)]
        for part, arrays in zip(("keys", "values", "bias"), zip(*pooled, strict=True), strict=True):
            rest[f"{memory}.{part}"] = np.array(arrays, np.float32)
    return rest


def _hum() -> Floats:
    """A second of something like a voice, for the silence to follow."""
    time = np.arange(RATE) / RATE
    buzz = np.sin(np.pi * time) ** 2 * ((120 * time + 10 * time**2) % 1 - 0.5)
    return np.asarray(buzz + np.random.default_rng(0).normal(0, 0.01, RATE), np.float32)


def _pooled(keys: Floats, values: Floats) -> tuple[Floats, Floats, Floats]:
    """k-means, begun from the keys furthest apart. Each mean draws attention for as many steps as it stands for."""
    distance, seeds = ((keys - keys.mean(axis=0)) ** 2).sum(axis=1), []
    for _ in range(KEPT):
        seeds.append(keys[distance.argmax()])
        distance = np.minimum(distance, ((keys - seeds[-1]) ** 2).sum(axis=1))
    means = np.array(seeds)
    for _ in range(4):
        members = np.eye(KEPT, dtype=np.float32)[((means**2).sum(axis=1) - 2 * keys @ means.T).argmin(axis=1)].T
        counts = np.maximum(members.sum(axis=1, keepdims=True), 1e-9)
        means = members @ keys / counts
    return means.T, members @ values / counts, np.log(counts.T * EVERY)
