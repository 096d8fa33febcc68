"""Reading what people send: text files as they are really saved, and JSON bodies."""

import json
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from companion.errors import BadInput

Shape = TypeVar("Shape")

LONGEST_LINE, DEEPEST = 2000, 5  # in a TOML file


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from None
    if len(raw) > most_bytes:
        raise BadInput(f"{path} is larger than the limit of {most_bytes // 1000:,} kB.")
    try:
        text = raw.decode(json.detect_encoding(raw))  # UTF-8 or UTF-16, with or without a BOM
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        raise BadInput(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, 64_000).replace("\N{NO-BREAK SPACE}", " ")
    if number := next((at for at, line in enumerate(text.split("\n"), 1) if len(line) > LONGEST_LINE), None):
        raise BadInput(f"{path}, line {number}: a line has at most {LONGEST_LINE:,} characters.")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = 'Write one setting a line, with words in straight quotes: name = "word"; true and false in lower case'
        raise BadInput(f"{path} is not valid TOML: {error}. {hint}.") from None
    if _is_deeper(table, DEEPEST):
        raise BadInput(f"{path}: no setting lies more than {DEEPEST} tables or lists deep.")
    return table


def _is_deeper(value: object, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(_is_deeper(one, levels - 1) for one in inner)


def parse_json(body: bytes, shape: type[Shape], what: str) -> Shape:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise BadInput(f"Bad {what}: {error}.") from None
