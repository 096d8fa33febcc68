"""Turns Whisper's published files into what the listener runs: 8-bit graphs, a short vocabulary and a few tables."""

import json
import re
from pathlib import Path

import numpy as np

from hearing.lexicon import lexicon
from hearing.model.graph import Graph
from hearing.model.layers import Layers
from hearing.model.mel import Floats
from hearing.model.rest import rest_of_window
from hearing.terms import LANGUAGES

COMMON = 12_000  # tokens kept of 50,000, commonest first. Other talk is spelt well enough with these.
LONGEST_SOUND, LONGEST_TEXT = 300, 100  # steps of 20 ms; tokens
END = "<|endoftext|>"


class Safetensors:
    """Maps one tensor at a time, as the file is larger than a small board's memory."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self._path, self._start = path, file.tell()
        self.depth = sum(name.startswith("model.encoder") and name.endswith("fc1.bias") for name in self._index)

    def __call__(self, name: str) -> Floats:
        entry = self._index[f"model.{name}"]
        if entry["dtype"] != "F32":
            raise ValueError(entry["dtype"])
        return np.memmap(self._path, "<f4", "r", self._start + entry["data_offsets"][0], tuple(entry["shape"]))


def prepare(weights_file: Path, tokenizer_file: Path, folder: Path) -> None:
    weights, tokens = Safetensors(weights_file), _tokens(tokenizer_file)
    embeddings = weights("decoder.embed_tokens.weight")[list(tokens.values())]
    (folder / "tokens.json").write_text(json.dumps(list(tokens)))
    embeddings.astype("<f2").tofile(folder / "tokens.bin")
    for part in "encoder", "decoder":
        with (folder / f"{part}.bin").open("wb") as file:
            graph = Graph(folder / f"{part}.onnx", file)
            if part == "encoder":
                Layers(graph, weights, weights.depth).encoder()
            else:
                Layers(graph, weights, weights.depth).decoder(embeddings[: list(tokens).index(END) + 1])
            graph.save()
    del embeddings
    places = weights("encoder.embed_positions.weight")
    tables = rest_of_window(folder / "encoder.onnx", places, weights.depth)
    tables["sound_places"] = places[:LONGEST_SOUND]
    tables["text_places"] = weights("decoder.embed_positions.weight")[:LONGEST_TEXT]
    np.savez(folder / "tables.npz", **tables)  # type: ignore[arg-type]


def _tokens(path: Path) -> dict[str, int]:
    """The common words and pieces of words, all numbers, and every piece of a listed phrase; then the marks."""
    tokenizer = json.loads(path.read_bytes())
    # The file writes each byte as a printable letter.
    plain = [*range(33, 127), *range(161, 173), *range(174, 256)]
    byte = {chr(n): n for n in plain} | {chr(256 + i): n for i, n in enumerate(n for n in range(256) if n not in plain)}
    listed = {word for one in LANGUAGES for phrase in lexicon(one).phrases for word in phrase.lower().split()}
    pieces = " ".join(listed | {lexicon(one).prompt.lower() for one in LANGUAGES})
    tokens = {}
    for letters, token in tokenizer["model"]["vocab"].items():
        text = bytes(byte[letter] for letter in letters).decode(errors="replace")
        spoken = re.fullmatch(r" ?([A-Za-zÀ-ÿ']+|[0-9]+|[-.,!?]+)", text)
        if spoken and (token < COMMON or text.strip().isdecimal() or text.strip().lower() in pieces):
            tokens[text] = token
    marks = {mark["content"]: mark["id"] for mark in tokenizer["added_tokens"] if "." not in mark["content"]}
    return tokens | {END: marks[END]} | marks
