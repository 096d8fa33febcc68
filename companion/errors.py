"""What a person is told instead of a traceback. The page words each `kind` in the table's language."""

from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_QUOTE = 40  # characters of what was typed that an error repeats


def printable(text: str) -> str:
    """What was typed can hold codes that a terminal would obey."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


class MiaError(Exception):
    """Something that was asked for can't be done, and nothing has changed."""

    def __init__(self, kind: str, sentence: str, **details: object) -> None:
        super().__init__(printable(sentence))
        self.kind, self.details = kind, details

    def reply(self) -> dict[str, object]:
        return {"error": str(self), "kind": self.kind, **self.details}


class BadInput(MiaError):
    """A file, a flag or a request is malformed."""

    def __init__(self, problem: str) -> None:
        super().__init__("malformed", problem, problem=problem)


class UnknownWord(BadInput):
    """Names a misspelt word, and the nearest valid one."""

    def __init__(self, what: str, word: object, choices: Iterable[object]) -> None:
        typed, names = str(word)[:LONGEST_QUOTE], [str(choice) for choice in choices]
        nearest = get_close_matches(typed.casefold(), names, n=1, cutoff=0.5)
        hint = f'Did you mean "{nearest[0]}"? ' if nearest else ""
        super().__init__(f'Unknown {what} "{typed}". {hint}The choices are: {", ".join(names)}.')


class NotFound(MiaError):
    """No such game or rule set is stored."""

    def __init__(self) -> None:
        super().__init__("not-found", "There is no such thing stored.")


class StorageError(MiaError):
    """The disk is full, read-only or damaged."""

    def __init__(self, problem: str | None) -> None:
        super().__init__("storage", f"The storage can't be used: {problem}.", problem=problem)
