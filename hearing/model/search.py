"""Searches for what was said, in any words. Held to the bids, a model would take any word for one."""

import re
from typing import NamedTuple

import numpy as np

from hearing.lexicon import Lexicon
from hearing.model.mel import Floats
from hearing.model.whisper import Whisper
from hearing.terms import RATE

WIDTH = 6  # texts followed at once
LOOKED_AT = 100  # continuations weighed at each step
FAINT = 0.02  # a text this much less likely than the best is not followed
TOKENS_A_SECOND = 7
HIDDEN = np.float32(-1e9)


class Guess(NamedTuple):
    """A text and its probability. One that isn't `whole` was given up before its end."""

    text: str
    chance: float
    whole: bool


class _Branch(NamedTuple):
    text: str
    chance: float
    parent: int
    token: int


class Search:
    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper
        self._token = {text: token for token, text in enumerate(whisper.tokens)}

    def __call__(self, sound: Floats, lexicon: Lexicon) -> list[Guess]:
        """The model believes that the lexicon's prompt was said just before."""

        def promise(one: Guess | _Branch) -> float:
            return one.chance * lexicon.weight(one.text, isinstance(one, Guess))

        marks = "startofprev", "startoftranscript", lexicon.language, "transcribe", "notimestamps"
        first, *others = [self._token[f"<|{mark}|>"] for mark in marks]
        tokens = [first, *self._spelt(lexicon.prompt), *others]
        places, mask = list(range(len(tokens))), np.triu(np.full((len(tokens), len(tokens)), HIDDEN), 1)
        heard, text = self._whisper.encode(sound), self._whisper.no_text
        live, guesses = [_Branch("", 1, 0, 0)], []
        for _ in range(3 + TOKENS_A_SECOND * len(sound) // RATE):
            chances, text = self._whisper.decode(heard, text, tokens, places, mask, len(live))
            chances *= np.array([[branch.chance] for branch in live], np.float32)
            guesses += [Guess(one.text, float(end), True) for one, end in zip(live, chances[:, -1], strict=True)]
            branches = sorted(self._branches(live, chances[:, :-1]), key=promise, reverse=True)
            best = max(promise(branches[0]), *(promise(guess) for guess in guesses if guess.whole))
            rows, live = mask[-len(live) :], [branch for branch in branches[:WIDTH] if promise(branch) > FAINT * best]
            guesses += [Guess(branch.text, branch.chance, False) for branch in branches[len(live) :]]
            if not live:
                break
            tokens, places = [branch.token for branch in live], [places[-1] + 1] * len(live)
            mask = np.hstack([rows[[one.parent for one in live]], (1 - np.eye(len(live), dtype=np.float32)) * HIDDEN])
        return guesses + [Guess(branch.text, branch.chance, False) for branch in live]

    def _branches(self, live: list[_Branch], chances: Floats) -> list[_Branch]:
        """Texts that differ only in capitals and stops are one, or they would crowd out rivals."""
        flat = chances.ravel()
        likeliest = np.argpartition(flat, -LOOKED_AT)[-LOOKED_AT:]
        merged: dict[str, _Branch] = {}
        for index in likeliest[np.argsort(-flat[likeliest])]:
            parent, token = divmod(int(index), chances.shape[1])
            text = live[parent].text + self._whisper.tokens[token]
            key = re.sub(r"\W+", " ", text.lower())
            branch = merged.get(key, _Branch(text, 0, parent, token))
            merged[key] = branch._replace(chance=branch.chance + float(flat[index]))
        return list(merged.values())

    def _spelt(self, text: str) -> list[int]:
        tokens = []
        while text:
            length = max(length for length in range(1, len(text) + 1) if text[:length] in self._token)
            tokens.append(self._token[text[:length]])
            text = text[length:]
        return tokens
