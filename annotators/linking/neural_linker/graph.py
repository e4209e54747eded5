"""Rewrites the weights of an ONNX graph: to 8-bit integers for speed, to half precision for size, and back."""

from collections.abc import Callable

import numpy as np
import onnx
from onnx import helper, numpy_helper

from ....pipeline.layers.layer import Array

PRETRAINED = "encoder."
"""How the names of the public encoder's weights begin."""
_QUANTIZED = (PRETRAINED, "projection.", "context.")
_STEPS = 63
"""With 7 bits for the weights, processors that lack VNNI cannot overflow, and give the same sums."""
_LARGE = 1 << 12


def weights_of(model: onnx.ModelProto) -> dict[str, Array]:
    """As near as the stored ones allow."""
    stored = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    weights = {}
    for name, value in stored.items():
        base, _, form = name.partition(":")
        if form == "columns":
            weights[base] = (value * stored[f"{base}:scale"]).T
        elif form == "rows":
            weights[base] = value * stored[f"{base}:scale"]
        elif form in ("", "half"):
            weights[base] = value.astype(np.float32)
    return weights


def without_pretrained(model: onnx.ModelProto) -> None:
    """Leaves the graph with nodes that read weights which `with_weights` must supply."""
    kept = [each for each in model.graph.initializer if not each.name.startswith(PRETRAINED)]
    del model.graph.initializer[:]
    model.graph.initializer.extend(kept)


def halved(model: onnx.ModelProto) -> None:
    """Stores large tables in 16 bits. The runtime widens them once, as it loads."""
    for stored in model.graph.initializer:
        if stored.data_type == onnx.TensorProto.FLOAT and np.prod(stored.dims) >= _LARGE and ":" not in stored.name:
            name = stored.name
            stored.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(stored).astype(np.float16), f"{name}:half"))
            model.graph.node.insert(0, helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT))


def with_weights(model: onnx.ModelProto, pretrained: Callable[[str], Array], quantize: bool) -> None:
    """Supplies the public encoder's weights where the graph lacks them, and makes the large products 8-bit ones."""
    own, nodes, added = weights_of(model), [], dict[str, Array]()

    def weight(name: str) -> Array:
        return own[name] if name in own else pretrained(name.removeprefix(PRETRAINED))

    for node in model.graph.node:
        if quantize and node.op_type == "Gemm" and node.input[1].startswith(_QUANTIZED):
            name = node.input[1]
            steps, scale = _rounded(weight(name), _STEPS)
            added |= {f"{name}:columns": steps.T, f"{name}:scale": scale[:, 0]}
            replacements = _integer_product(node.input[0], name, node.input[2], node.output[0])
        elif quantize and node.op_type == "Gather" and node.input[0] == f"{PRETRAINED}pieces.weight":
            name = node.input[0]
            added |= zip((f"{name}:rows", f"{name}:scale"), _rounded(weight(name), 127), strict=True)
            replacements = _integer_lookup(name, node.input[1], node.output[0])
        else:
            replacements = [node]
        nodes += replacements
        for name in (name for each in replacements for name in each.input):
            if name.startswith(PRETRAINED) and name not in own and ":" not in name:
                added[name] = weight(name)
    read = {name for node in nodes for name in node.input}
    nodes = [node for node in nodes if node.op_type != "Cast" or node.output[0] in read or ":" not in node.input[0]]
    read = {name for node in nodes for name in node.input}
    kept = [each for each in model.graph.initializer if each.name in read]
    del model.graph.node[:], model.graph.initializer[:]
    model.graph.node.extend(nodes)
    model.graph.initializer.extend(kept)
    while added:
        name, value = added.popitem()
        model.graph.initializer.append(numpy_helper.from_array(value, name))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _rounded(weights: Array, steps: int) -> tuple[Array, Array]:
    scale = np.abs(weights).max(1, keepdims=True).clip(min=1e-8) / np.float32(steps)
    return np.rint(weights / scale).astype(np.int8), scale


def _integer_product(states: str, weight: str, bias: str, result: str) -> list[onnx.NodeProto]:
    """Each row is scaled by itself first. With one scale for all, a few outsize states would drown the rest."""
    sizes, top, scaled, product, unscaled = (f"{result}/{step}" for step in range(5))
    factors = [scaled, f"{weight}:columns", f"{weight}:scale"]
    return [
        helper.make_node("Abs", [states], [sizes]),
        helper.make_node("ReduceMax", [sizes], [top], axes=[1]),
        helper.make_node("Div", [states, top], [scaled]),
        helper.make_node("DynamicQuantizeMatMul", factors, [product], domain="com.microsoft"),
        helper.make_node("Mul", [product, top], [unscaled]),
        helper.make_node("Add", [unscaled, bias], [result]),
    ]


def _integer_lookup(table: str, rows: str, result: str) -> list[onnx.NodeProto]:
    steps, widened, scale = (f"{result}/{step}" for step in range(3))
    return [
        helper.make_node("Gather", [f"{table}:rows", rows], [steps]),
        helper.make_node("Cast", [steps], [widened], to=onnx.TensorProto.FLOAT),
        helper.make_node("Gather", [f"{table}:scale", rows], [scale]),
        helper.make_node("Mul", [widened, scale], [result]),
    ]
