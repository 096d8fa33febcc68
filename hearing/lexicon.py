"""Reads the numbers out of a line of text, by one language's list in words/."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

import msgspec

VALUES = frozenset(10 * high + low for high in range(1, 7) for low in range(1, high + 1))
LARGE = 1000  # stands for any number above 99
MUDDLE = -1  # a value beside another, or run together with other numbers
LONGEST_PHRASE = 5  # words
FAVOUR = 10  # for a number from 10 to 99 that is said on its own. Without it, "five five" is "bye bye".
NAME_FAVOUR = 3  # with more, "me" and "near" are Mia

_WORD = re.compile(r"\d+|[^\W\d_]+")
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")


class Words(msgspec.Struct, forbid_unknown_fields=True):
    prompt: str
    units: list[str]
    teens: list[str]
    tens: list[str]
    faces: list[str]
    larger: list[str]
    numbers: list[str]
    digits: list[str]
    doubles: list[str]
    names: dict[int, list[str]]
    alike: dict[str, str]


class Lexicon:
    def __init__(self, language: str, words: Words) -> None:
        self.language, self.prompt, self._alike = language, words.prompt, words.alike
        self.phrases = dict(_phrases(words))
        self._numbers = {self._spelt(_words(phrase)): number for phrase, number in self.phrases.items()}
        self._calls = {spelt: FAVOUR for spelt, number in self._numbers.items() if 9 < number < LARGE}
        self._names = {self._spelt(_words(name)) for names in words.names.values() for name in names}
        self._calls |= dict.fromkeys(self._names, NAME_FAVOUR)
        self._beginnings = {spelt[:length]: FAVOUR for spelt in self._calls for length in range(len(spelt) + 1)}

    def weight(self, text: str, whole: bool) -> float:
        """How much likelier the text is at a table than Whisper thinks. 84 gains as much as 44 does."""
        return (self._calls if whole else self._beginnings).get(self._spelt(_words(text)), 1)

    def number_in(self, text: str) -> int | None:
        """The one value that the text names; failing that MUDDLE, its largest other number, or None."""
        runs = self._runs(_words(text))
        numbers = {number for run in runs for number in run}
        if not (values := numbers & VALUES):
            return max(numbers, default=None)
        if len(values) > 1 or any(values < set(run) for run in runs):
            return MUDDLE
        return values.pop()

    def _runs(self, words: list[str]) -> list[list[int]]:
        """The numbers, grouped where no other word parts them. The longest phrase wins: "eighty four" holds no 4.

        A name counts only at the end, as "Mia, pass the cup" is said to a person.
        """
        runs: list[list[int]] = [[]]
        while words:
            for length in range(min(len(words), LONGEST_PHRASE), 0, -1):
                spelt = self._spelt(words[:length])
                if spelt in self._numbers and (spelt not in self._names or length == len(words)):
                    runs[-1].append(self._numbers[spelt])
                    break
            else:
                if words[0].isdecimal():
                    runs[-1].append(LARGE)
                else:
                    runs.append([])
            words = words[length:]
        return runs

    def _spelt(self, words: list[str]) -> str:
        """Like-sounding letters make no difference. Nor do spaces, except between figures: "10, 0" isn't 100."""
        text = _IDLE_SPACE.sub("", " ".join(words))
        for letters, instead in self._alike.items():
            text = text.replace(letters, instead)
        return text


@cache
def lexicon(language: str) -> Lexicon:
    text = (Path(__file__).parent / "words" / f"{language}.toml").read_text(encoding="utf-8")
    return Lexicon(language, msgspec.convert(tomllib.loads(text), Words, str_keys=True))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _phrases(words: Words) -> Iterator[tuple[str, int]]:
    """Every way to say each number to 99, as the near misses must be known too. Later ones replace earlier ones."""
    named = dict(zip([*range(20), *range(20, 100, 10)], words.units + words.teens + words.tens, strict=True))
    ways = {number: [str(number), *names.split("|")] for number, names in named.items()}
    yield from ((str(number), number) for number in range(100))
    yield from ((phrase, LARGE) for phrase in words.larger)
    for high, low in product(range(1, 10), range(10)):
        for form, first, second in product(words.digits, ways[high], ways[low]):
            yield form.format(first=first, second=second), 10 * high + low
        for form, tens, unit in product(words.numbers, ways[10 * high], ways[low]) if high > 1 and low else ():
            yield form.format(tens=tens, unit=unit), 10 * high + low
    yield from ((way, number) for number in ways for way in ways[number])
    for pips, plurals in enumerate(words.faces, 1):
        for form, face, faces in product(words.doubles, ways[pips], plurals.split("|")):
            yield form.format(face=face, faces=faces), 11 * pips
    yield from ((name, value) for value, names in words.names.items() for name in names)
