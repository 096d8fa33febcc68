"""Whisper's encoder and decoder as graphs that take sound of any length, and a whole tree of guesses at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hearing.model.graph import Graph

HEAD = 64  # the width of one head of attention, in every size of Whisper
Weights = Callable[[str], NDArray[np.float32]]


class Layers:
    def __init__(self, graph: Graph, weights: Weights, depth: int) -> None:
        self._graph, self._weights, self._depth = graph, weights, depth
        self._width = len(weights("encoder.layer_norm.bias"))
        self._heads = self._width // HEAD

    def encoder(self) -> None:
        """Each attention also looks at `rest`, which stands for the remainder of Whisper's 30 s window."""
        graph = self._graph
        rows = self._convolved(self._convolved(graph.input("mel", "frames", 80), "conv1", 1), "conv2", 2)
        rows = graph.op("Add", rows, graph.input("places", "steps", self._width))
        for n in range(self._depth):
            name = f"encoder.layers.{n}.self_attn"
            normed = self._normed(rows, f"{name}_layer_norm")
            keys, values = self._remembered(normed, name, f"own{n}")
            bias = graph.input(f"own{n}.bias", self._heads, 1, "all")
            rows = self._fed(self._attended(rows, normed, name, keys, values, bias), f"encoder.layers.{n}")
        rows = self._normed(rows, "encoder.layer_norm")
        for n in range(self._depth):
            self._remembered(rows, f"decoder.layers.{n}.encoder_attn", f"sound{n}")

    def decoder(self, tokens: NDArray[np.float32]) -> None:
        """`mask` says which earlier rows each new one follows, and `asked` picks those whose next token is wanted."""
        graph = self._graph
        rows, mask = graph.input("rows", "new", self._width), graph.input("mask", "new", "all")
        for n in range(self._depth):
            name = f"decoder.layers.{n}.self_attn"
            normed = self._normed(rows, f"{name}_layer_norm")
            rows = self._attended(rows, normed, name, *self._remembered(normed, name, f"text{n}"), mask)
            name = f"decoder.layers.{n}.encoder_attn"
            keys = graph.input(f"sound{n}.keys", self._heads, HEAD, "steps")
            values = graph.input(f"sound{n}.values", self._heads, "steps", HEAD)
            bias = graph.input(f"sound{n}.bias", self._heads, 1, "steps")
            rows = self._attended(rows, self._normed(rows, f"{name}_layer_norm"), name, keys, values, bias)
            rows = self._fed(rows, f"decoder.layers.{n}")
        rows = self._normed(graph.op("MatMul", graph.input("asked", "asked", "new"), rows), "decoder.layer_norm")
        # What all tokens share changes no probability, and would use up the 8 bits.
        graph.output("next", graph.op("Softmax", graph.linear(rows, tokens - tokens.mean(axis=0)), axis=-1))

    def _convolved(self, rows: str, name: str, stride: int) -> str:
        graph, weight, bias = (
            self._graph,
            self._weights(f"encoder.{name}.weight"),
            self._weights(f"encoder.{name}.bias"),
        )
        planes = graph.op("Unsqueeze", graph.op("Transpose", rows), np.array([0], np.int64))
        planes = graph.op("Conv", planes, weight, bias, pads=[1, 1], strides=[stride])
        return self._gelu(graph.op("Transpose", graph.op("Squeeze", planes, np.array([0], np.int64))))

    def _remembered(self, rows: str, name: str, memory: str) -> tuple[str, str]:
        """The keys and values that were passed in as `memory`, and then those of `rows`. They are outputs too."""
        graph = self._graph
        keys = self._split(graph.linear(rows, self._weights(f"{name}.k_proj.weight") / np.float32(HEAD**0.5)), 1, 2, 0)
        values = self._split(self._linear(rows, f"{name}.v_proj"), 1, 0, 2)
        keys = graph.op("Concat", graph.input(f"{memory}.keys", self._heads, HEAD, "rest"), keys, axis=2)
        values = graph.op("Concat", graph.input(f"{memory}.values", self._heads, "rest", HEAD), values, axis=1)
        graph.output(f"{memory}.keys+", keys)
        graph.output(f"{memory}.values+", values)
        return keys, values

    def _attended(self, rows: str, normed: str, name: str, keys: str, values: str, bias: str) -> str:
        graph = self._graph
        scores = graph.op("MatMul", self._split(self._linear(normed, f"{name}.q_proj"), 1, 0, 2), keys)
        mixed = graph.op("MatMul", graph.op("Softmax", graph.op("Add", scores, bias), axis=-1), values)
        mixed = graph.op("Reshape", graph.op("Transpose", mixed, perm=[1, 0, 2]), np.array([-1, self._width], np.int64))
        return graph.op("Add", rows, self._linear(mixed, f"{name}.out_proj"))

    def _fed(self, rows: str, name: str) -> str:
        wide = self._gelu(self._linear(self._normed(rows, f"{name}.final_layer_norm"), f"{name}.fc1"))
        return self._graph.op("Add", rows, self._linear(wide, f"{name}.fc2"))

    def _split(self, rows: str, *order: int) -> str:
        heads = self._graph.op("Reshape", rows, np.array([-1, self._heads, HEAD], np.int64))
        return self._graph.op("Transpose", heads, perm=order)

    def _linear(self, rows: str, name: str) -> str:
        return self._graph.linear(rows, self._weights(f"{name}.weight"), self._weights(f"{name}.bias"))

    def _normed(self, rows: str, name: str) -> str:
        return self._graph.op(
            "LayerNormalization", rows, self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        )

    def _gelu(self, rows: str) -> str:
        return self._graph.op("Gelu", rows, domain="com.microsoft")
