"""Writes the network as a quantized ONNX file, and reads it back for further training."""

import json
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.quantization.quant_utils import add_pre_process_metadata

from .marks import MARKS, WORDS
from .model import FORMAT_VERSION
from .network import MEANING, Network, Scores
from .passage import PLACES
from .traits import MENTION_TRAITS, WEIGHTS, WORD_TRAITS

_OPSET = 20
# Each input's first axis, which varies, the rest of its shape, and its type; in the order of `Network.forward`.
_INPUTS = {
    "pieces": ("pieces", (), torch.int64),
    "owners": ("pieces", (), torch.int64),
    "edges": ("words", (2,), torch.int64),
    "word_traits": ("words", (len(WORD_TRAITS),), torch.int64),
    "places": ("mentions", (len(PLACES),), torch.int64),
    "traits": ("mentions", (len(MENTION_TRAITS),), torch.int64),
    "weights": ("mentions", (len(WEIGHTS),), torch.float32),
    "marks": ("mentions", (len(MARKS) + WORDS,), torch.int32),
    "scheme": ("one", (), torch.int64),
    "memory": ("remembered", (MEANING + len(WEIGHTS),), torch.float32),
    "memory_marks": ("remembered", (len(MARKS) + WORDS,), torch.int32),
}
_SAMPLE_SIZES = {"pieces": 11, "words": 7, "mentions": 3, "one": 1, "remembered": 5}


def save_network(network: Network, tokenizer_json: str, path: Path) -> None:
    """The encoder's weights become 8-bit integers. The scorers are small, and stay as they are."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        whole, quantized = Path(scratch, "whole.onnx"), Path(scratch, "quantized.onnx")
        _export(network, whole)
        model = onnx.load(whole)
        add_pre_process_metadata(model)  # or the quantizer advises a step that would rename the weights
        nodes = [node.name for node in model.graph.node if node.name.startswith("/encoder/")]
        # With 7 bits for the weights, processors that lack VNNI cannot overflow, and give the same sums.
        names = [*nodes, *(f"{name}_MatMul" for name in nodes)]
        quantize_dynamic(model, quantized, ["MatMul", "Gather"], True, True, nodes_to_quantize=names)
        model = onnx.load(quantized)
        tokenizer = json.dumps(json.loads(tokenizer_json), separators=(",", ":"))
        onnx.helper.set_model_props(model, {"format_version": str(FORMAT_VERSION), "tokenizer": tokenizer})
        onnx.save(model, quantized)
        quantized.replace(path)


def load_network(path: Path) -> Network:
    """The network as near as its quantized weights allow."""
    saved = {each.name: numpy_helper.to_array(each) for each in onnx.load(path).graph.initializer}

    def weights(name: str) -> np.ndarray:
        if name in saved:
            return saved[name]
        if {f"{name}_Transposed", f"{name}_Transposed_quantized"} & saved.keys():
            return weights(f"{name}_Transposed").T
        steps = saved[f"{name}_quantized"].astype(np.float32) - saved[f"{name}_zero_point"]
        return steps * saved[f"{name}_scale"]

    network = Network()
    network.load_state_dict({name: torch.tensor(weights(name)) for name in network.state_dict()})
    return network.eval()


def _export(network: Network, path: Path) -> None:
    sample = tuple(torch.zeros(_SAMPLE_SIZES[axis], *shape, dtype=kind) for axis, shape, kind in _INPUTS.values())
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter, without folding, keeps the weights' names for `load_network`.
        torch.onnx.export(
            network.eval(),
            sample,
            path,
            dynamo=False,
            do_constant_folding=False,
            opset_version=_OPSET,
            input_names=list(_INPUTS),
            output_names=list(Scores._fields),
            dynamic_axes={name: {0: axis} for name, (axis, _, _) in _INPUTS.items()},
        )
