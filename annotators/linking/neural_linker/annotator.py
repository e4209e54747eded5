"""The `neural_linker` annotator."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from ....pipeline.errors import UsageError
from ....pipeline.layers import TOKENS, Shard
from ....pipeline.shipped import resource
from ...common.schemas.linker import LINKER, NEURAL_LINKER
from ...common.schemas.mentions import MENTIONS
from ..common.candidates import Candidates, candidates_of, with_extra_mentions
from ..common.keys import Key
from ..common.linker import LearnedLinker, Scored
from .genders import counterparts
from .model import Device, Model, encoder_of, load_model, read_metadata, require, require_device
from .passage import read_passage
from .pretrained import EncoderConfig, checked_weights
from .resolution import Opinions, Resolution

SMALL_MODEL = resource("models/neural_linker.onnx")
LARGE_MODEL = resource("models/large_linker.onnx")
_OWN_RULE = "likeliest-entity"


class NeuralLinker(LearnedLinker):
    """Scores each mention's antecedents and span with an encoder, and with what the other layers found."""

    writes = NEURAL_LINKER
    inherits: ClassVar[dict[str, str]] = {"threshold": LINKER.name}
    folder_settings = ("encoder",)

    size: Literal["small", "large"] = "small"
    """Which of the shipped models, where `model` names none."""
    encoder: str = ""
    """A folder with the large model's public encoder, in place of a download."""
    linear_weight: float = Field(0.25, ge=0, le=1)
    """The share of the `linker` layer in each probability."""
    device: Device = "cpu"

    def check(self) -> None:
        require("large" if self.size == "large" else "neural", "onnxruntime", "onnx", "tokenizers")
        require_device(self.device)
        if self.encoder and not _public_encoder(self._path):
            problem = f"{self._path.name} holds its own encoder, so the one in {self.encoder} would not be used."
            raise UsageError("unused-encoder", problem, "Give --pipeline large, or leave neural_linker.encoder unset.")
        if self.model or self.size == "large":
            self.check_model(self._path)

    def check_model(self, path: Path) -> None:
        """Also downloads the encoder, so that this happens once, and before any work."""
        if config := _public_encoder(path):
            require("large", "huggingface_hub", "safetensors")
            checked_weights(config, self._encoder_folder)

    def causes(self) -> dict[str, Any]:
        """The model says which encoder it needs, wherever that is kept."""
        return self.model_dump(exclude={"encoder"})

    def extra_kinds(self) -> Collection[str]:
        return self._model.extra_kinds

    def score(self, shard: Shard, articles: list[Candidates]) -> Scored:
        model, offers, spans = self._model, [], []
        firsts = shard.bounds(MENTIONS.name).tolist(), shard.bounds(TOKENS.name).tolist()
        for article, first, first_token in zip(articles, *firsts, strict=False):
            if len(article):
                share = self.linear_weight * (LINKER.name in article.layers)
                passage = read_passage(article, model.tokenizer)
                others = counterparts(article.scene, passage, model.tokenizer)
                resolution = Resolution(passage, _opinions(article), share)
                own = sorted(resolution.offers(model, self.coverage.scheme, others), key=lambda offer: offer.anaphor)
                offers.append(np.reshape(own, (-1, 3)) + np.array([0, first, first]))
                spans.append(resolution.spans + first_token)
        probabilities, anaphors, antecedents = np.concatenate(offers).T
        return Scored(
            anaphors.astype(np.int64),
            antecedents.astype(np.int64),
            probabilities,
            np.concatenate(spans),
            lambda places: ([_OWN_RULE] * len(places), [""] * len(places)),
        )

    def check_training(self, from_scratch: bool) -> None:
        if from_scratch:
            problem = "An encoder cannot learn English from a set of keys alone."
            raise UsageError("not-trainable", problem, "Leave out --from-scratch, or add --layer linker.")
        require("neural-train", "torch")
        if not encoder_of(read_metadata(self._path)):
            problem = f"{self._path} has format version 1, which can be run but not trained further."
            raise UsageError("not-trainable", problem, "Train the shipped model on all your keys: leave `model` unset.")

    def learn(self, shard: Shard, keys: Sequence[Key], out: Path, from_scratch: bool) -> None:
        from .tuning import fine_tune

        articles = candidates_of(with_extra_mentions(shard, self.extra_kinds()), self.link_layers)
        fine_tune(self._path, self._encoder_folder, articles, keys, out)

    @property
    def _path(self) -> Path:
        return self.model or (LARGE_MODEL if self.size == "large" else SMALL_MODEL)

    @property
    def _encoder_folder(self) -> Path | None:
        return Path(self.encoder).expanduser() if self.encoder else None

    @property
    def _model(self) -> Model:
        return load_model(self._path, self.device, self._encoder_folder)


def _public_encoder(path: Path) -> EncoderConfig | None:
    """None where the model file holds its own."""
    config = encoder_of(read_metadata(path))
    return config if config and config.is_frozen else None


def _opinions(candidates: Candidates) -> Opinions:
    opinions: dict[int, dict[int, float]] = {}
    for link in candidates.links:
        if link.layer == LINKER.name:
            opinions.setdefault(link.anaphor, {})[link.antecedent] = link.probability
    return opinions
