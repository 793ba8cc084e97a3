"""Writing an ONNX graph as a series of calls."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import helper, numpy_helper

RUNTIME_DOMAIN = "com.microsoft"
RUNTIME_OPERATORS = ("FastGelu", "FusedMatMul", "MatMulIntegerToFloat")
LARGE = 16_384  # bytes, from which a constant is kept outside the graph
ALIGNMENT = 64


class Graph:
    def __init__(self, weights: BinaryIO, file_name: str) -> None:
        """Large constants are appended to `weights`, which the graph knows as `file_name`."""
        self._weights, self._file_name = weights, file_name
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def input(self, name: str, shape: Sequence[str | int]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape))
        return name

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node and name its output. An input is such a name, or else a constant."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operator}_{len(self._nodes)}"
        domain = RUNTIME_DOMAIN if operator in RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def serialised(self, output: str, width: int) -> bytes:
        outputs = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, ["texts", width])]
        graph = helper.make_graph(self._nodes, "network", self._inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()

    def _constant(self, value: Any) -> str:
        array, name = np.asarray(value), f"constant_{len(self._constants)}"
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        tensor = numpy_helper.from_array(array, name)
        self._constants.append(self._external(tensor) if array.nbytes >= LARGE else tensor)
        return name

    def _external(self, tensor: onnx.TensorProto) -> onnx.TensorProto:
        """Returns a new tensor, since protobuf keeps the memory of a field that is cleared."""
        self._weights.write(bytes(-self._weights.tell() % ALIGNMENT))
        offset = self._weights.tell()
        length = self._weights.write(tensor.raw_data)
        place = {"location": self._file_name, "offset": offset, "length": length}
        return onnx.TensorProto(
            name=tensor.name,
            dims=tensor.dims,
            data_type=tensor.data_type,
            data_location=onnx.TensorProto.EXTERNAL,
            external_data=[{"key": key, "value": str(value)} for key, value in place.items()],
        )
