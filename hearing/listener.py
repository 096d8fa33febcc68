"""The listener: sound in, values out."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hearing.judge import judge
from hearing.lexicon import Lexicon, lexicon
from hearing.terms import Heard
from hearing.utterances import Finder

Guesser = Callable[[NDArray[np.float32], Lexicon], Sequence[tuple[str, float, bool]]]


class Listener:
    """A pure machine, whose only clock is the sound. It keeps no more than the utterance in hand."""

    def __init__(self, guess: Guesser) -> None:
        self._guess, self._finder = guess, Finder()

    def step(self, sound: bytes, tag: int, language: str) -> list[Heard]:
        """Takes the next stretch. The tag 0 means that no bid is due; no sound with that tag marks a gap or the end."""
        samples = (np.frombuffer(sound, "<i2", len(sound) // 2) / 32768).astype(np.float32)
        words, heard = lexicon(language), []
        for utterance in self._finder.step(samples, tag):
            if verdict := judge(self._guess(utterance.sound, words), words):
                heard.append(Heard(utterance.tag, None if verdict == "unsure" else verdict))
        return heard


def guesser(model: Path) -> Guesser:
    """Loads the prepared model in that folder."""
    from hearing.model.search import Search
    from hearing.model.whisper import Whisper

    return Search(Whisper(model))
