"""The `spacy_trees` annotator. spaCy's English models follow ClearNLP, where function words head their phrases."""

from collections.abc import Iterable, Sequence

from ...pipeline.layers import Layer, Shard, Strings
from ..common.schemas.parse import PARSE, Arc
from ..common.spacy_model import SpacyAnnotator

_RENAMED = {
    "dobj": "obj",
    "dative": "iobj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "poss": "nmod:poss",
    "relcl": "acl:relcl",
    "prt": "compound:prt",
    "predet": "det:predet",
    "preconj": "cc:preconj",
    "intj": "discourse",
    "meta": "dep",
    "ROOT": "root",
    **dict.fromkeys(("attr", "acomp", "oprd"), "xcomp"),
    **dict.fromkeys(("neg", "quantmod", "prep", "agent"), "advmod"),
    "pobj": "obl",
    "pcomp": "advcl",
}
_BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m"})
_NOMINAL = ("NN", "PRP", "CD", "DT", "$", "WP")


class SpacyTrees(SpacyAnnotator):
    writes = PARSE
    assigns = "token.dep"

    def annotate(self, shard: Shard) -> Layer:
        heads: list[int] = []
        relations: list[str] = []
        for doc in self.sentences(shard):
            first = len(heads)
            arcs = [Arc(-1 if token.head == token else token.head.i, token.dep_) for token in doc]
            for head, relation in universal(arcs, [token.lower_ for token in doc], [token.tag_ for token in doc]):
                heads.append(head if head < 0 else head + first)
                relations.append(relation)
        return shard.layer(PARSE, head=heads, relation=Strings.of(relations))


def universal(arcs: Sequence[Arc], words: Sequence[str], tags: Sequence[str]) -> list[Arc]:
    """One sentence's tree in Universal Dependencies. The words are in lower case."""
    tree = _Tree(arcs, words, tags)
    for change in (tree.rename, tree.lower_currency, tree.lower_preposition, tree.lower_copula, tree.flatten_conjunct):
        for word in range(len(arcs)):
            change(word)
    for word in range(len(arcs)):
        tree.move_opening_mark(word)
    return [Arc(head, _RENAMED.get(name, name)) for head, name in zip(tree.heads, tree.relations, strict=True)]


class _Tree:
    def __init__(self, arcs: Sequence[Arc], words: Sequence[str], tags: Sequence[str]) -> None:
        self.words, self.tags = words, tags
        self.heads, self.relations = [arc.head for arc in arcs], [arc.relation for arc in arcs]
        self.children: list[set[int]] = [set() for _ in range(len(arcs) + 1)]
        for word, head in enumerate(self.heads):
            self.children[head].add(word)

    def rename(self, word: int) -> None:
        """The relations whose new name depends on the words."""
        relation = self.relations[word]
        if relation == "npadvmod":
            self.relations[word] = "nmod:unmarked" if self._modifies_noun(word) else "obl:unmarked"
        elif relation == "aux" and self.tags[word] == "TO":
            self.relations[word] = "mark"
        elif relation == "nmod":
            self.relations[word] = "compound"

    def lower_currency(self, word: int) -> None:
        """In `$ 5 million` the sign is the head."""
        number = self.heads[word]
        if self.tags[word] == "$" and number > word and self.tags[number] == "CD":
            parts = [each for each in self.children[number] if word < each < number]
            self._raise(word, "nummod")
            for part in parts:
                self._attach(part, number)

    def lower_preposition(self, word: int) -> None:
        if (complement := self._child(word, ("pobj", "pcomp"))) < 0:
            return
        is_clause = self.relations[complement] == "pcomp" and self.tags[complement].startswith("VB")
        if self.relations[word] == "agent":
            self.relations[word] = "obl:agent"
        elif self.relations[word] in ("prep", "dative"):
            names = ("advcl", "acl") if is_clause else ("obl", "nmod")
            self.relations[word] = names[self._modifies_noun(word)]
        self._raise(complement, "mark" if is_clause else "case")

    def lower_copula(self, word: int) -> None:
        if self.words[word] not in _BE or not self.tags[word].startswith("VB"):
            return
        predicate = self._child(word, ("attr", "acomp"))
        if self._child(word, ("expl",)) >= 0:
            if predicate >= 0:
                self.relations[predicate] = "nsubj"
            return
        if predicate < 0:
            predicate = min(
                (each for each in self.children[word] if each > word and self.relations[each] == "obl"), default=-1
            )
        if predicate >= 0:
            self._raise(predicate, "cop")

    def flatten_conjunct(self, word: int) -> None:
        """Every later conjunct hangs from the first, and a conjunction from the conjunct after it."""
        if self.relations[word] != "conj":
            return
        previous = self.heads[word]
        for each in [each for each in self.children[previous] if self.relations[each] == "cc"]:
            if previous < each < word:
                self._attach(each, word)
        if self.relations[previous] == "conj":
            self._attach(word, self.heads[previous])

    def move_opening_mark(self, word: int) -> None:
        """A comma, colon or bracket belongs to the later dependent that it sets off."""
        head = self.heads[word]
        if self.relations[word] == "punct" and self.tags[word] in (",", ":", "-LRB-") and 0 <= head < word:
            following = min((each for each in self.children[head] if each > word), default=-1)
            if following >= 0 and self.relations[following] != "punct":
                self._attach(word, following)

    def _modifies_noun(self, word: int) -> bool:
        return self.heads[word] >= 0 and self.tags[self.heads[word]].startswith(_NOMINAL)

    def _child(self, word: int, relations: Iterable[str]) -> int:
        return min((each for each in self.children[word] if self.relations[each] in relations), default=-1)

    def _attach(self, word: int, head: int) -> None:
        self.children[self.heads[word]].remove(word)
        self.children[head].add(word)
        self.heads[word] = head

    def _raise(self, word: int, relation: str) -> None:
        """The word takes its head's place and dependents, and the old head hangs from it by this relation."""
        old = self.heads[word]
        self._attach(word, self.heads[old])
        for each in [*self.children[old], old]:
            self._attach(each, word)
        self.relations[word], self.relations[old] = self.relations[old], relation
