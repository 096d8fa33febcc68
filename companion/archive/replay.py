"""Judging a record, command by command."""

import pickle
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

from companion.errors import BadInput, MiaError
from companion.referee import commands as do
from companion.referee.history import advance
from companion.referee.state import Row
from companion.refusals import Refused

LONGEST_LINE = 1_000_000  # characters; parsed, a line can take twenty times its size
BLOCK_ROWS = 1024


class _Rows:
    """Every row so far, since undo can go back to any. Full blocks are compressed, to about a fortieth."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._latest: list[Row] = []
        self._unpacked = lru_cache(maxsize=2)(self._unpack)

    def append(self, row: Row) -> None:
        self._latest.append(row)
        if len(self._latest) == BLOCK_ROWS:
            self._blocks.append(zlib.compress(pickle.dumps(self._latest)))  # pickle stores what rows share once
            self._latest = []

    def get(self, seq: int) -> Row:
        block, index = divmod(seq - 1, BLOCK_ROWS)
        return (self._unpacked(block) if block < len(self._blocks) else self._latest)[index]

    def _unpack(self, block: int) -> list[Row]:
        rows: list[Row] = pickle.loads(zlib.decompress(self._blocks[block]))
        return rows


def replay(text: str) -> Iterator[tuple[int, Row | MiaError]]:
    """Each command's line number and outcome. A refused one changes nothing, and play goes on."""
    rows, head = _Rows(), None
    for number, match in enumerate(re.finditer("^.*", text, re.MULTILINE), 1):
        if not (line := match[0].strip()):
            continue
        seq = head.seq if head else 0
        try:
            head = advance(head, _command(line, seq), seq + 1, rows.get)
        except MiaError as refusal:
            yield number, refusal
        else:
            rows.append(head)
            yield number, head


def _command(line: str, seq: int) -> do.Command:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"A command has at most {LONGEST_LINE:,} characters. A record has one command a line.")
    command, at = do.parse_command(line.lstrip("\ufeff"))
    if at not in (None, seq):
        raise Refused("stale")
    return command
