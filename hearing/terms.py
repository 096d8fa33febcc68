"""What the table's process and the listening one both know. Imports nothing heavy."""

import struct
from typing import Literal, NamedTuple

RATE = 16_000  # samples a second: mono, 16-bit, little-endian
BACKLOG = 8  # seconds that sound may wait for the listener before it is dropped
LANGUAGES = ("en", "de", "nl")  # those that are offered; each has a list in words/
EXTRA = ("huggingface_hub", "onnx", "onnxruntime", "soundfile", "soxr")  # what the extra `hearing` installs

HEADER = struct.Struct("<q8sI")  # on the pipe, before each stretch of sound: its tag, language and length in bytes

Fault = Literal["starting", "not-installed", "no-model", "stopped"]


class Heard(NamedTuple):
    """A bid, with the tag of the sound that it ended in. `value` is None if the listener is unsure of it."""

    tag: int
    value: int | None


class HearingError(Exception):
    """A recording or the model can't be used. The message is one line for a person."""
