"""Writes the view's types for the page's type check: python -m tools.js_types"""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from msgspec import UnsetType
from msgspec.structs import fields

from companion.referee.public import TurnOptions, View

TARGET = Path(__file__).parents[1] / "web" / "static" / "js" / "types.js"
HEAD = """\
// The view's types, for the type check only: the page never loads this file. docs/api.md says what each field means.
// Made from companion/referee/public.py by `python -m tools.js_types`. Don't edit it.
"""
_PLAIN = {int: "number", str: "string", bool: "boolean", NoneType: "null", UnsetType: "undefined"}


def text() -> str:
    structs: dict[str, str] = {}
    for root in (View, TurnOptions):
        _name(root, structs)
    return "\n".join([HEAD, *structs.values(), "export {};\n"])


def _name(kind: Any, structs: dict[str, str]) -> str:
    """Adds the structs that it meets."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    names = [_name(part, structs) for part in parts if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(names)
    if origin is dict:
        return f"Record<string, {names[1]}>"
    if origin is list or ... in parts:
        return f"({names[0]})[]" if "|" in names[0] else f"{names[0]}[]"
    if origin is tuple:
        return f"[{', '.join(names)}]"
    lines = [f"@typedef {{object}} {kind.__name__}"]
    for field in fields(kind):
        may_lack = not field.required and kind.__struct_config__.omit_defaults
        name = f"[{field.encode_name}]" if may_lack else field.encode_name
        lines.append(f"@property {{{_name(field.type, structs)}}} {name}")
    structs[kind.__name__] = "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"
    return str(kind.__name__)


if __name__ == "__main__":
    TARGET.write_text(text(), encoding="utf-8", newline="\n")
