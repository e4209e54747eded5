"""The model file at run time: one ONNX graph, with its tokenizer and its encoder's description in the metadata."""

import json
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from ....pipeline.errors import MucorefError, UsageError
from ....pipeline.layers.fingerprint import file_digest
from ....pipeline.layers.layer import Array
from .features import feature
from .pieces import Tokenizer
from .pretrained import EncoderConfig, checked_weights

Device = Literal["cpu", "cuda"]

FORMAT_VERSION = 2
_VERSION_1 = {"window": "320", "extra_kinds": "[]"}
"""What a file of that version leaves unsaid."""
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
_ERRORS_ONLY = 3
_MENTION_INPUTS = ("places", "traits", "weights", "marks")


class Reading(NamedTuple):
    """A row for each mention of a window."""

    vectors: Array
    starts: Array
    """For the head and each word before it, the score of beginning the span."""
    ends: Array
    candidates: Array
    """The best antecedents, which count the remembered mentions and then the window's own."""
    scores: Array
    """Each candidate's score, against 0 for having no antecedent."""


class Model:
    def __init__(self, path: Path, device: Device, encoder_folder: Path | None) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = _ERRORS_ONLY
        options.enable_mem_pattern = False  # it would keep a plan for every size of window
        notes = read_metadata(path)
        self.config = encoder_of(notes)
        self.is_frozen = bool(self.config and self.config.is_frozen)
        graph = _completed(path, self.config, device, encoder_folder) if self.config and self.is_frozen else path
        try:
            self._session = onnxruntime.InferenceSession(graph, options, [_PROVIDERS[device]])
        except Exception as error:  # the runtime's errors have no closer base class
            raise _not_a_model(path) from error
        if _PROVIDERS[device] not in self._session.get_providers():
            raise UsageError("no-gpu", "ONNX Runtime could not start the GPU.", "Check its CUDA and cuDNN libraries.")
        self.tokenizer, self.window = Tokenizer(notes["tokenizer"]), int(notes["window"])
        self.extra_kinds: list[str] = json.loads(notes["extra_kinds"])
        self._shapes = {each.name: each.shape for each in self._session.get_inputs()}
        self.vector_size: int = self._shapes["memory"][1]

    def read(self, window: dict[str, Array], scheme: str, memory: Array, memory_keys: Array) -> Reading:
        """One window at a call, so that no article's result depends on its neighbours."""
        return Reading(*self._run(Reading._fields, window, scheme, memory, memory_keys))

    def encode(self, window: dict[str, Array]) -> Array:
        """What the pretrained encoder makes of each word. The graph needs a mention, and gets a blank one."""
        blank = {name: np.zeros((1, *window[name].shape[1:]), window[name].dtype) for name in _MENTION_INPUTS}
        memory = np.zeros((0, self.vector_size), np.float32)
        return self._run(["encoded"], window | blank, "muc", memory, window["marks"][:0])[0]

    def _run(self, outputs: Any, window: dict[str, Array], scheme: str, memory: Array, keys: Array) -> list[Array]:
        inputs = window | {"scheme": np.array([feature("scheme", scheme)]), "memory": memory, "memory_marks": keys}
        return self._session.run(outputs, {name: inputs[name] for name in self._shapes})


def load_model(path: Path, device: Device = "cpu", encoder_folder: Path | None = None) -> Model:
    return _load_model(path, device, encoder_folder, file_digest(path))


@lru_cache(maxsize=2)
def _load_model(path: Path, device: Device, encoder_folder: Path | None, digest: str) -> Model:
    return Model(path, device, encoder_folder)


def read_metadata(path: Path) -> dict[str, str]:
    return _read_metadata(path, file_digest(path))


@lru_cache(maxsize=4)
def _read_metadata(path: Path, digest: str) -> dict[str, str]:
    import onnx

    try:
        notes = _VERSION_1 | {each.key: each.value for each in onnx.load_from_string(path.read_bytes()).metadata_props}
        version = int(notes["format_version"])
    except Exception as error:  # protobuf's errors have no closer base class
        raise _not_a_model(path) from error
    if version > FORMAT_VERSION:
        raise UsageError("newer-model", f"{path} has format version {version}.", "Upgrade mucoref to use it.")
    return notes


def encoder_of(notes: dict[str, str]) -> EncoderConfig | None:
    """None for a file of version 1, which holds its encoder whole."""
    if "encoder" not in notes:
        return None
    stated = json.loads(notes["encoder"])
    return EncoderConfig(**stated | {"outputs": tuple(stated["outputs"])})


def _completed(path: Path, config: EncoderConfig, device: Device, folder: Path | None) -> bytes:
    """The graph with the public encoder's weights. A GPU takes them as they are."""
    import onnx

    from .graph import with_weights

    graph = onnx.load_from_string(path.read_bytes())
    with_weights(graph, checked_weights(config, folder), quantize=device == "cpu")
    return graph.SerializeToString()


def _not_a_model(path: Path) -> MucorefError:
    advice = "Name a file that `mucoref train --pipeline neural` wrote."
    return UsageError("not-a-model", f"{path} is not a model of the neural linker.", advice)


def require(extra: str, *packages: str) -> None:
    if missing := [name for name in packages if not find_spec(name)]:
        problem = f"The neural linker needs {' and '.join(missing)}."
        raise UsageError("missing-extra", problem, f"In mucoref's folder, run: pip install '.[{extra}]'")


def require_device(device: Device) -> None:
    if device != "cpu":
        import onnxruntime

        if _PROVIDERS[device] not in onnxruntime.get_available_providers():
            advice = "Install onnxruntime-gpu in place of onnxruntime, or leave `device` at cpu."
            raise UsageError("no-gpu", "This build of ONNX Runtime cannot use a GPU.", advice)
