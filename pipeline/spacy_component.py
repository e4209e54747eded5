"""`nlp.add_pipe("mucoref")`. spaCy finds this module by its entry point, so nothing slow is imported here."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.util import minibatch

if TYPE_CHECKING:
    from .annotated import AnnotatedArticle

PREFIX = "coref_clusters"
_DEFAULTS: dict[str, Any] = {"pipeline": "default", "scheme": None, "settings": [], "min_probability": None}

if not Doc.has_extension("resolved_text"):
    Doc.set_extension("resolved_text", default=None)


@Language.factory("mucoref", default_config=_DEFAULTS, assigns=["doc.spans", "doc._.resolved_text"])
def component(
    nlp: Language, name: str, pipeline: str, scheme: str | None, settings: Any, min_probability: float | None
) -> "Resolver":
    return Resolver(min_probability, pipeline=pipeline, scheme=scheme, settings=settings)


class Resolver:
    """Reads a document's text, and puts the chains on its tokens. It holds only settings, so it pickles."""

    def __init__(self, min_probability: float | None, **choices: Any) -> None:
        from .api import resolve_all

        resolve_all([], **choices)  # bad settings fail when the pipe is added
        self.min_probability, self.choices = min_probability, choices

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        from .api import resolve_all

        for batch in minibatch(docs, batch_size):
            yield from map(self._marked, batch, resolve_all([doc.text for doc in batch], **self.choices))

    def _marked(self, doc: Doc, article: "AnnotatedArticle") -> Doc:
        for key in [key for key in doc.spans if key.startswith(f"{PREFIX}_")]:
            del doc.spans[key]
        number = 0
        for chain in article.chains:
            found = (doc.char_span(each.start, each.end, alignment_mode="expand") for each in chain)
            # Two mentions may fall into one token of the user's.
            spans = list({(span.start, span.end): span for span in found if span}.values())
            if len(spans) > 1 or len(spans) == len(chain):
                key = f"{PREFIX}_{(number := number + 1)}"
                doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs={"name": chain.name, "type": chain.type})
        doc._.resolved_text = article.resolved_text(min_probability=self.min_probability)
        return doc
