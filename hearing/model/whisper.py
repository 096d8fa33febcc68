"""Runs a prepared model: the encoder on one utterance, and the decoder a step at a time."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from hearing.model.mel import HOP, Floats, mel

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as the library loads
import onnxruntime

TAIL = 30  # frames of silence that follow each utterance
Arrays = dict[str, Floats]


def session(path: Path) -> Any:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the camera needs the other cores
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # they would keep what the longest talk needed
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def empty(memories: list[str], heads: int) -> Arrays:
    shapes = {"keys": (heads, 64, 0), "values": (heads, 0, 64)}
    return {f"{memory}.{part}": np.zeros(shape, np.float32) for memory in memories for part, shape in shapes.items()}


class Whisper:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._decoder = session(folder / "encoder.onnx"), session(folder / "decoder.onnx")
        # The text of each token. The decoder chooses among those up to the end of the text; marks follow it.
        self.tokens: list[str] = json.loads((folder / "tokens.json").read_bytes())
        self._embeddings = folder / "tokens.bin"
        with np.load(folder / "tables.npz") as tables:
            self._rest: Arrays = dict(tables)
        self._sound_places, self._text_places = self._rest.pop("sound_places"), self._rest.pop("text_places")
        depth = sum(name.endswith(".bias") for name in self._rest) // 2
        self.no_text = empty([f"text{n}" for n in range(depth)], len(self._rest["own0.bias"]))

    def encode(self, sound: Floats) -> Arrays:
        """What the decoder needs to know of the sound."""
        steps = (len(sound) // HOP + TAIL) // 2
        biases = {name: np.pad(one, ((0, 0), (0, 0), (0, steps))) for name, one in self._rest.items() if "bias" in name}
        given = self._rest | biases | {"mel": mel(sound, 2 * steps), "places": self._sound_places[:steps]}
        for_decoder = {name: given.pop(name) for name in biases if name.startswith("sound")}
        names = [name for name in given if name.startswith("sound")]
        return for_decoder | dict(zip(names, self._encoder.run([f"{name}+" for name in names], given), strict=True))

    def decode(
        self, sound: Arrays, text: Arrays, tokens: list[int], places: list[int], mask: Floats, asked: int
    ) -> tuple[Floats, Arrays]:
        """Adds `tokens` to the text. Returns the chances of what follows each of the last `asked`, and the text."""
        given = {
            "rows": self._embedded(tokens) + self._text_places[places],
            "mask": mask,
            "asked": np.eye(len(tokens), dtype=np.float32)[-asked:],
        }
        chances, *longer = self._decoder.run(["next", *(f"{name}+" for name in text)], sound | text | given)
        return chances, dict(zip(text, longer, strict=True))

    def _embedded(self, tokens: list[int]) -> Floats:
        """Read as needed: the whole table would be a tenth of the memory allowed."""
        size, rows = 2 * self._text_places.shape[1], []
        with self._embeddings.open("rb", buffering=0) as table:
            for token in tokens:
                table.seek(token * size)
                rows.append(np.frombuffer(table.read(size), "<f2"))
        return np.array(rows, np.float32)
