"""Writes the network as an ONNX file, and reads it back for further training."""

import io
import json
import warnings
from pathlib import Path
from typing import get_args

import onnx
import torch

from ....pipeline.layers.layer import Array
from ...common.schemas.linker import ExtraKind
from .comparisons import KEYS, WORDS
from .encoder import Encoder
from .features import MENTION_FEATURES, WEIGHTS, WORD_FEATURES
from .graph import halved, weights_of, with_weights, without_pretrained
from .model import FORMAT_VERSION, Reading
from .network import MEANING, Network
from .passage import PLACES
from .pretrained import EncoderConfig, checked_weights

_OPSET = 17
# Each input's first axis, which varies, the rest of its shape, and its type; in the order of `Network.forward`.
_INPUTS = {
    "pieces": ("pieces", (), torch.int64),
    "edges": ("words", (2,), torch.int64),
    "word_traits": ("words", (len(WORD_FEATURES),), torch.int64),
    "places": ("mentions", (len(PLACES),), torch.int64),
    "traits": ("mentions", (len(MENTION_FEATURES),), torch.int64),
    "weights": ("mentions", (len(WEIGHTS),), torch.float32),
    "marks": ("mentions", (len(KEYS) + WORDS,), torch.int32),
    "scheme": ("one", (), torch.int64),
    "memory": ("remembered", (MEANING + len(WEIGHTS),), torch.float32),
    "memory_marks": ("remembered", (len(KEYS) + WORDS,), torch.int32),
}
_SAMPLE_SIZES = {"pieces": 11, "words": 7, "mentions": 3, "one": 1, "remembered": 5}


def pretrained_encoder(config: EncoderConfig, folder: Path | None = None) -> Encoder:
    encoder, weight = Encoder(config), checked_weights(config, folder)
    encoder.load_state_dict({name: torch.from_numpy(weight(name)) for name in encoder.state_dict()})
    return encoder


def save_network(network: Network, tokenizer: str, path: Path, encoder_folder: Path | None = None) -> None:
    """A tuned encoder is stored as 8-bit integers, and a frozen one not at all."""
    config, own_encoder = network.config, network.encoder
    if config.is_frozen:
        network.encoder = pretrained_encoder(config, encoder_folder)
    model = _exported(network)
    network.encoder = own_encoder
    if config.is_frozen:
        without_pretrained(model)
    else:
        with_weights(model, dict[str, Array]().__getitem__, quantize=True)
    halved(model)
    notes = {"format_version": FORMAT_VERSION, "window": config.window, "tokenizer": tokenizer}
    notes |= {"encoder": json.dumps(config._asdict()), "extra_kinds": json.dumps(get_args(ExtraKind))}
    onnx.helper.set_model_props(model, {name: str(value) for name, value in notes.items()})
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(model.SerializeToString())
    partial.replace(path)


def load_network(path: Path, config: EncoderConfig) -> Network:
    """The network as near as its stored weights allow."""
    saved = weights_of(onnx.load_from_string(path.read_bytes()))
    network = Network(config, with_encoder=not config.is_frozen)
    # The graph lacks the layer that only training uses.
    saved |= {f"in_chain.{name}": 0 * own.numpy() for name, own in network.in_chain.state_dict().items()}
    network.load_state_dict({name: torch.tensor(saved[name]) for name in network.state_dict()})
    return network.eval()


def _exported(network: Network) -> onnx.ModelProto:
    sample = tuple(torch.zeros(_SAMPLE_SIZES[axis], *shape, dtype=kind) for axis, shape, kind in _INPUTS.values())
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter, without folding, keeps the weights' names for `load_network`.
        torch.onnx.export(
            network.eval(),
            sample,
            file,
            dynamo=False,
            do_constant_folding=False,
            opset_version=_OPSET,
            input_names=list(_INPUTS),
            output_names=[*Reading._fields, "encoded"],
            dynamic_axes={name: {0: axis} for name, (axis, _, _) in _INPUTS.items()},
        )
    model = onnx.load_from_string(file.getvalue())
    for node in model.graph.node:
        node.doc_string = ""
    return model
