"""Turn an ONNX graph's matrix products into 8-bit ones."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic

Inputs = Mapping[str, NDArray[np.generic]]


def _ranges(model: onnx.ModelProto, names: list[str], samples: Iterable[Inputs]) -> NDArray[np.float64]:
    """The lowest and the highest value that each named tensor usually takes."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in names
    )
    session = onnxruntime.InferenceSession(probe.SerializeToString(), providers=["CPUExecutionProvider"])
    seen = [[(min(t.min(), 0), max(t.max(), 0)) for t in session.run(names, sample)] for sample in samples]
    return np.asarray(np.median(np.array(seen, dtype=float), axis=0))


def quantize(source: Path, target: Path, samples: Iterable[Inputs]) -> None:
    """Scales are fixed from the samples. Dynamic ones would let a reference's batch change its result."""
    logging.disable(logging.WARNING)  # the advice to preprocess is for graphs unlike these
    # Weights of 7 bits cannot overflow on processors that lack VNNI instructions.
    quantize_dynamic(
        source, target, op_types_to_quantize=["MatMul", "Gather"], per_channel=True, reduce_range=True
    )
    logging.disable(logging.NOTSET)

    model = onnx.load(target)
    nodes = [node for node in model.graph.node if node.op_type == "DynamicQuantizeLinear"]
    for node, (low, high) in zip(
        nodes, _ranges(model, [node.input[0] for node in nodes], samples), strict=True
    ):
        scale = max(high - low, 1e-6) / 255
        constants = np.array(scale, np.float32), np.array(round(-low / scale), np.uint8)
        for at, name in enumerate(node.output[1:]):
            model.graph.initializer.append(numpy_helper.from_array(np.asarray(constants[at]), name))
        node.op_type = "QuantizeLinear"
        node.input.extend(node.output[1:])
        del node.output[1:]
    onnx.save(model, target)
