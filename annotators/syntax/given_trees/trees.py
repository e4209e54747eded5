"""The `given_trees` annotator."""

from collections.abc import Iterator, Sequence

from ....pipeline.errors import LayerError
from ....pipeline.layers import TOKENS, Article, ArticleAnnotator
from ....pipeline.layers.text import GivenWord
from ...common.schemas.parse import PARSE, RELATIONS, Arc
from ...common.views.given import given_annotation, not_given
from .constituents import BrokenTreeError, dependencies

_OLDER_NAMES = {
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "name": "flat",
    "mwe": "fixed",
    "neg": "advmod",
    **{f"{kind}:{old}": f"{kind}:unmarked" for kind in ("nmod", "obl") for old in ("tmod", "npmod")},
    **dict.fromkeys(("flat:name", "flat:foreign"), "flat"),
}
_WORDS_QUOTED = 6


class GivenTrees(ArticleAnnotator):
    """The dependencies of a CoNLL-U file, or the constituents of a CoNLL-2012 file turned into dependencies."""

    writes = PARSE
    reads = (TOKENS,)

    def annotate_article(self, article: Article) -> Iterator[Arc]:
        given = given_annotation(article, "trees")
        if given.words and not any(word.tree or word.relation for word in given.words):
            raise not_given("trees")
        for first, stop in given.sentences:
            words = given.words[first:stop]
            forms = [article.text[word.start : word.end] for word in words]
            try:
                arcs = _stated(words) if words[0].relation else dependencies(words, forms)
            except BrokenTreeError as error:
                problem = f'The tree of the sentence that starts "{" ".join(forms[:_WORDS_QUOTED])}" {error}.'
                raise LayerError("broken-tree", problem, "Mend it, or leave out given_trees.") from None
            yield from (Arc(head + first if head >= 0 else -1, relation) for head, relation in arcs)


def _stated(words: Sequence[GivenWord]) -> list[Arc]:
    """A sentence with several roots hangs from the first."""
    heads = [word.head - 1 for word in words if word.head is not None and word.head <= len(words) and word.relation]
    if len(heads) < len(words):
        raise BrokenTreeError("has a word with no head or no relation in it")
    relations = [_current_name(word.relation) for word in words]
    if foreign := {relation for head, relation in zip(heads, relations, strict=True) if head >= 0} - set(RELATIONS):
        raise BrokenTreeError(f'has the relation "{min(foreign)}", which is not of Universal Dependencies')
    if not _all_lead_to_a_root(heads):
        raise BrokenTreeError("has a circle of heads")
    root = heads.index(-1)
    arcs = [
        Arc(head, relation) if head >= 0 else Arc(root, "parataxis")
        for head, relation in zip(heads, relations, strict=True)
    ]
    arcs[root] = Arc(-1, "root")
    return arcs


def _current_name(relation: str) -> str:
    """A subtype that no annotator knows is dropped."""
    return _OLDER_NAMES.get(relation) or (relation if relation in RELATIONS else relation.partition(":")[0])


def _all_lead_to_a_root(heads: Sequence[int]) -> bool:
    children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads):
        children[head].append(word)
    reached = children[-1]
    for word in reached:
        reached.extend(children[word])
    return len(reached) == len(heads)
