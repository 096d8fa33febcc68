"""Names and other lines that people type. The rules know a player only by the id of their seat."""

import re
import unicodedata
from collections.abc import Iterable

from companion.refusals import Refused

Names = tuple[str | int, ...]  # by the id of the seat; a player who was deleted has a number

LONGEST_NAME = 24  # characters
_TURNS_TEXT_AROUND = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
# Fillers, variation selectors and the empty Braille cell, which Unicode counts as letters, marks or signs.
_DRAWS_NOTHING = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U0001d159\U000e0100-\U000e01ef]"
)


def tidy(text: str, longest: int) -> str | None:
    """Typed text on one line, or None if it is blank, too long or holds control characters."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    control = any(
        unicodedata.category(char) in ("Cc", "Cs") or unicodedata.bidirectional(char) in _TURNS_TEXT_AROUND
        for char in text
    )
    return text if name_key(text) and len(text) <= longest and not control else None


def name_key(name: str) -> str:
    """Names that differ only in case, spaces or invisible characters are one name."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if not char.isspace() and unicodedata.category(char) != "Cf")


def appearance(text: str) -> str:
    """What is left of the text's key once it is drawn: nothing, if it looks blank."""
    drawn = _DRAWS_NOTHING.sub("", name_key(text))
    return drawn if any(unicodedata.category(char)[0] != "M" for char in drawn) else ""


def shown_name(name: str | int) -> str:
    return name if isinstance(name, str) else f"Deleted {name}"


def find(names: Names, among: Iterable[int], name: str) -> int | None:
    return next((player for player in among if name_key(shown_name(names[player])) == name_key(name)), None)


def new_name(typed: str, names: Names, others: Iterable[int]) -> str:
    """Raises Refused if it won't do, or one of those players has it."""
    if (name := tidy(typed, LONGEST_NAME)) is None:
        raise Refused("bad-name", most=LONGEST_NAME)
    if (taken := find(names, others, name)) is not None:
        raise Refused("same-name", name=shown_name(names[taken]))
    return name
