"""The listening process. It answers each stretch of sound with one line, and ends when its input does."""

import json
import os
import sys
from pathlib import Path
from typing import BinaryIO

from hearing import models
from hearing.fetch import fetch
from hearing.terms import HEADER, HearingError


def main(folder: Path | None, sounds: BinaryIO, replies: BinaryIO) -> None:
    def reply(what: object) -> None:
        replies.write(json.dumps(what).encode() + b"\n")

    if not models.installed():
        return reply("not-installed")
    if not models.is_whole(models.place(folder)):
        try:
            fetch(folder)
        except HearingError as error:
            print(error, file=sys.stderr)
            return reply("no-model")
        return reply("starting")  # afresh, without the memory that preparing took

    from hearing.listener import Listener, guesser

    listener = Listener(guesser(models.place(folder)))
    reply("listening")
    while len(header := sounds.read(HEADER.size)) == HEADER.size:
        tag, language, length = HEADER.unpack(header)
        reply(listener.step(sounds.read(length), tag, language.rstrip(b"\0").decode()))
    return None


if __name__ == "__main__":
    with os.fdopen(os.dup(1), "wb", buffering=0) as pipe:
        os.dup2(2, 1)  # what a library prints is no reply
        if sys.platform != "win32":
            os.nice(5)  # the camera and the presses come first
        main(Path(sys.argv[1]) if sys.argv[1:] else None, sys.stdin.buffer, pipe)
