"""Writes an ONNX graph node by node. The weights go straight to a file beside it, so a small board can do this."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

PAGE = 4096
WEIGHT_STEPS = 63  # not 127: processors without VNNI add two products in 16 bits, which would overflow


class Graph:
    def __init__(self, path: Path, weights: BinaryIO) -> None:
        self._path, self._weights = path, weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, *shape: int | str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        name = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def linear(self, rows: str, weight: NDArray[np.float32], bias: NDArray[np.float32] | None = None) -> str:
        """rows @ weight.T + bias in 8 bits. Each row has its own scale, as a few are far larger than the rest."""
        step = np.maximum(np.abs(weight).max(axis=1), 1e-8) / np.float32(WEIGHT_STEPS)
        whole = np.rint(weight / step[:, None]).astype(np.int8).T
        size = self.op("ReduceMax", self.op("Abs", rows), axes=[-1])
        product = self.op("DynamicQuantizeMatMul", self.op("Div", rows, size), whole, step, domain="com.microsoft")
        product = self.op("Mul", product, size)
        return product if bias is None else self.op("Add", product, bias)

    def save(self) -> None:
        graph = helper.make_graph(self._nodes, self._path.stem, self._inputs, self._outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        self._path.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        if array.nbytes < PAGE:
            tensor = numpy_helper.from_array(array, name)
        else:
            self._weights.write(bytes(-self._weights.tell() % PAGE))
            kind = helper.np_dtype_to_tensor_dtype(array.dtype)
            tensor = TensorProto(name=name, dims=array.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
            place = {"location": Path(self._weights.name).name, "offset": self._weights.tell(), "length": array.nbytes}
            for key, value in place.items():
                tensor.external_data.add(key=key, value=str(value))
            self._weights.write(array.tobytes())
        self._constants.append(tensor)
        return name
