"""Runs a spaCy model over the pipeline's own sentences and tokens."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from typing import Any, ClassVar

from ...pipeline.errors import UsageError
from ...pipeline.layers import TOKENS, Annotator, Shard
from .views.sentences import sentence_bounds

_UNUSED = ("ner", "lemmatizer", "senter")


class SpacyAnnotator(Annotator):
    reads = (TOKENS,)
    folder_settings = ("model",)
    assigns: ClassVar[str]
    """What some component of the model must set, such as `token.tag`."""

    model: str = "en_core_web_sm"
    """An installed spaCy model, or its folder."""

    def check(self) -> None:
        if not find_spec("spacy"):
            raise UsageError(
                "missing-extra", "spaCy is not installed.", "In mucoref's folder, run: pip install '.[spacy]'"
            )
        nlp = _load(self.model)
        if not any(self.assigns in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
            raise UsageError("bad-setting", f"The spaCy model '{self.model}' sets no {self.assigns}.", "Name another.")

    def causes(self) -> dict[str, Any]:
        nlp = _load(self.model)
        return {"model": sorted(path for path in nlp.path.rglob("*") if path.is_file())}

    def sentences(self, shard: Shard) -> Iterator[Any]:
        """A `Doc` for each sentence, in order."""
        from spacy.tokens import Doc

        nlp, forms = _load(self.model), shard.strings(TOKENS, "form").tolist()
        docs = (
            Doc(nlp.vocab, forms[start:end], sent_starts=[True, *[False] * (end - start - 1)])
            for start, end in pairwise(sentence_bounds(shard).tolist())
        )
        return nlp.pipe(docs)


@cache
def _load(model: str) -> Any:
    import spacy

    try:
        return spacy.load(model, exclude=_UNUSED)
    except OSError as error:
        advice = f"Run: python -m spacy download {model}" if model.isidentifier() else "Name the folder that holds it."
        raise UsageError("missing-model", f"spaCy cannot find the model '{model}'.", advice) from error
