"""The model file at run time: one ONNX graph, with its tokenizer in the metadata."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from ....pipeline.errors import UsageError
from ....pipeline.layers.fingerprint import file_digest
from ....pipeline.layers.layer import Array
from .spelling import speller
from .traits import trait

Device = Literal["cpu", "cuda"]

FORMAT_VERSION = 1
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
_ERRORS_ONLY = 3


class Reading(NamedTuple):
    """The first fields of `network.Scores`."""

    vectors: Array
    starts: Array
    ends: Array
    candidates: Array
    scores: Array


class Model:
    def __init__(self, path: Path, device: Device) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = _ERRORS_ONLY
        options.enable_mem_pattern = False  # it would keep a plan for every size of window
        try:
            self._session = onnxruntime.InferenceSession(path, options, [_PROVIDERS[device]])
            notes = self._session.get_modelmeta().custom_metadata_map
            version, self.tokenizer_json = int(notes["format_version"]), notes["tokenizer"]
        except Exception as error:  # the runtime's errors have no closer base class
            advice = "Name a file that `mucoref train --pipeline neural` wrote."
            raise UsageError("not-a-model", f"{path} is not a model of the neural linker.", advice) from error
        if version > FORMAT_VERSION:
            raise UsageError("newer-model", f"{path} has format version {version}.", "Upgrade mucoref to use it.")
        if _PROVIDERS[device] not in self._session.get_providers():
            raise UsageError("no-gpu", "ONNX Runtime could not start the GPU.", "Check its CUDA and cuDNN libraries.")
        self.spell = speller(self.tokenizer_json)
        self.vector_size: int = self._session.get_inputs()[-2].shape[1]

    def read(self, window: dict[str, Array], scheme: str, memory: Array, memory_marks: Array) -> Reading:
        """One window at a call: quantization takes its scale from all that is encoded together."""
        extras = {
            "scheme": np.array([trait("scheme", scheme)], np.int64),
            "memory": memory,
            "memory_marks": memory_marks,
        }
        return Reading(*self._session.run(Reading._fields, window | extras))


def load_model(path: Path, device: Device = "cpu") -> Model:
    return _load_model(path, device, file_digest(path))


@cache
def _load_model(path: Path, device: Device, digest: str) -> Model:
    return Model(path, device)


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
