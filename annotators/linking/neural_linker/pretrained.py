"""A public encoder of the BERT family: its description, which a model file keeps, and its weights."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....pipeline.errors import UsageError
from ....pipeline.layers.layer import Array

WEIGHTS_FILE = "model.safetensors"
_LINEAR_PARTS = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "mix_norm": ("attention.output.LayerNorm",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
    "narrow_norm": ("output.LayerNorm",),
}


class EncoderConfig(NamedTuple):
    name: str
    """On the Hugging Face hub."""
    revision: str
    outputs: tuple[int, ...]
    """The layers whose states are used, side by side. Those above the last are left out."""
    frozen: int
    """How many layers training leaves as they are. If it is all of them, the model file holds none."""
    context_layers: int
    """New layers above the encoder, which see whole words and what the other annotators say of them."""
    window: int
    """The most pieces that are encoded together."""
    width: int = 0
    heads: int = 0
    pieces: int = 0
    epsilon: float = 0.0
    first_position: int = 0
    checksum: str = ""
    """Of one of its tables, by which a folder that holds some other encoder is told."""

    @property
    def is_frozen(self) -> bool:
        return self.frozen >= self.outputs[-1]

    def completed(self) -> "EncoderConfig":
        """With the sizes that its makers state."""
        stated = json.loads(fetch(self, "config.json").read_text("utf-8"))
        return self._replace(
            width=stated["hidden_size"],
            heads=stated["num_attention_heads"],
            pieces=stated["vocab_size"],
            epsilon=stated["layer_norm_eps"],
            first_position=stated["pad_token_id"] + 1 if stated["model_type"] == "roberta" else 0,
            checksum=_checksum(weight_reader(self, fetch(self, WEIGHTS_FILE))),
        )


def fetch(config: EncoderConfig, file: str, folder: Path | None = None) -> Path:
    """One of the encoder's files: from the folder if one is named, else from the hub's cache or the hub."""
    address = f"https://huggingface.co/{config.name}/resolve/{config.revision}/{file}"
    if folder:
        if folder.is_file():
            raise UsageError("no-encoder", f"{folder} is a file.", f"Name the folder that holds {file}.")
        if not (folder / file).is_file():
            raise UsageError("no-encoder", f"{folder} has no {file}.", f"Save {address} there.")
        return folder / file
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(config.name, file, revision=config.revision))
    except Exception as error:  # the client passes on the errors of whichever HTTP library it has
        advice = f"Save {address} in a folder, and name that with --set neural_linker.encoder=FOLDER."
        raise UsageError("no-encoder", f"The encoder {config.name} could not be downloaded.", advice) from error


def checked_weights(config: EncoderConfig, folder: Path | None) -> Callable[[str], Array]:
    from safetensors import SafetensorError

    path = fetch(config, WEIGHTS_FILE, folder)
    with suppress(SafetensorError, StopIteration):
        if _checksum(weight := weight_reader(config, path)) == config.checksum:
            return weight
    advice = f"Delete it, and fetch revision {config.revision} of that encoder again."
    raise UsageError("other-encoder", f"{path} is damaged, or is not {config.name}.", advice)


def _checksum(weight: Callable[[str], Array]) -> str:
    return hashlib.sha256(weight("blocks.0.mix.weight").tobytes()).hexdigest()[:16]


def weight_reader(config: EncoderConfig, path: Path) -> Callable[[str], Array]:
    """Reads one weight at a time, by its name in `encoder.Encoder`, so that the whole file is never in memory."""
    from safetensors import safe_open

    with safe_open(path, "numpy") as file:
        prefix = next(name for name in file.keys() if "word_embeddings" in name).partition("embeddings")[0]  # noqa: SIM118

    def stored(name: str) -> Array:
        with safe_open(path, "numpy") as file:
            return file.get_tensor(prefix + name)

    def weight(name: str) -> Array:
        match name.split("."):
            case ["blocks", layer, part, kind]:
                return np.concatenate([stored(f"encoder.layer.{layer}.{each}.{kind}") for each in _LINEAR_PARTS[part]])
            case ["positions", _]:
                rows = stored("embeddings.position_embeddings.weight")[config.first_position :][: config.window + 2]
                return rows + stored("embeddings.token_type_embeddings.weight")[0]
            case ["pieces", _]:
                return stored("embeddings.word_embeddings.weight")
        return stored(name.replace("norm", "embeddings.LayerNorm"))

    return weight
