"""The `replacements` annotator."""

from collections.abc import Iterator

from ....pipeline.layers import CHAINS, SENTENCES, TOKENS, Article, ArticleAnnotator, ChainMention
from ....pipeline.layers.structure import REPLACEMENTS, Replacement
from ...common.anaphora.pronouns import THIRD_PERSON, pronoun
from ...common.views.syntax import SYNTAX, Syntax
from ...common.vocabulary.gazetteers import nationalities
from ...common.vocabulary.word_lists import lookup_form
from .grammar import Name, cased_like, is_possessive, possessive, verb_after
from .naming import Phrase, best_phrase

_DESCRIBING = ("appos", "xcomp", "compound", "nmod:desc")


class Replacements(ArticleAnnotator):
    """Replaces each third-person pronoun, reflexives aside, by its entity's best name."""

    reads = (SENTENCES, *SYNTAX, CHAINS)
    writes = REPLACEMENTS

    descriptions: bool = False
    """Whether to replace definite descriptions of a named entity too."""

    def annotate_article(self, article: Article) -> Iterator[Replacement]:
        end = 0
        for each in sorted(_Rewriter(article).replacements(self.descriptions), key=lambda row: (row.start, -row.end)):
            if each.start >= end:
                end = each.end
                yield each


class _Rewriter:
    def __init__(self, article: Article) -> None:
        self.text, self.syntax = article.text, Syntax(article)
        self.starts, self.ends = article.column(TOKENS, "start"), article.column(TOKENS, "end")
        self.mentions = article.rows(CHAINS)
        self.in_headline = [zone == "headline" for zone in article.column(SENTENCES, "zone")]
        self.apostrophe = "’" if article.text.count("’") > article.text.count("'") else "'"
        self.chains: dict[int, list[ChainMention]] = {}
        for mention in self.mentions:
            self.chains.setdefault(mention.chain, []).append(mention)
        self.pronouns = {each.start: each.chain for each in self.mentions if self._is_replaceable_pronoun(each)}
        self._names: dict[int, Name | None] = {}

    def replacements(self, descriptions: bool) -> Iterator[Replacement]:
        for token, chain in self.pronouns.items():
            if name := self._name(chain):
                yield self._replacing(token, token + 1, self._inflected(token, name))
                if verb := verb_after(self.syntax, token, name):
                    yield self._replacing(verb[0], verb[0] + 1, verb[1])
        named = {mention.chain for mention in self.mentions if mention.kind == "name"} if descriptions else ()
        for mention in self.mentions:
            if mention.chain in named and self._is_description(mention) and (name := self._name(mention.chain)):
                owns = self.syntax.tags[mention.end : mention.end + 1] == ["POS"]
                end = mention.end + owns
                is_owner = self.syntax.tags[end - 1] == "POS"
                yield self._replacing(mention.start, end, possessive(name, self.apostrophe) if is_owner else name.text)

    def _is_replaceable_pronoun(self, mention: ChainMention) -> bool:
        found = pronoun(self.syntax.lower[mention.start], self.syntax.tags[mention.start])
        is_one = mention.kind == "pronoun" or mention.end - mention.start == 1
        return is_one and found is not None and found.family in THIRD_PERSON and found.form != "reflexive"

    def _is_description(self, mention: ChainMention) -> bool:
        """`the company`, but not the words that say what the entity is, as an appositive or a predicate does."""
        syntax, head = self.syntax, self.syntax.head_of(mention.start, mention.end)
        is_definite = mention.kind == "nominal" and syntax.lower[mention.start] in ("the", "this", "that")
        return is_definite and syntax.relations[head] not in _DESCRIBING and syntax.child(head, ("cop", "appos")) < 0

    def _inflected(self, token: int, name: Name) -> str:
        return possessive(name, self.apostrophe) if is_possessive(self.syntax, token) else name.text

    def _replacing(self, first: int, end: int, words: str) -> Replacement:
        start = self.starts[first]
        return Replacement(start, self.ends[end - 1], cased_like(self.text[start : self.ends[first]], words))

    def _name(self, chain: int) -> Name | None:
        if chain not in self._names:
            self._names[chain] = None  # a pronoun inside its own entity's name stays as it is
            if phrase := best_phrase(self.syntax, self.chains[chain], self.in_headline):
                self._names[chain] = Name(" ".join(f"{phrase.article} {self._words(phrase)}".split()), phrase.is_plural)
        return self._names[chain]

    def _words(self, phrase: Phrase) -> str:
        """The phrase in mid-sentence case, with the pronouns inside it replaced too: `his family`."""
        words = []
        for token in range(phrase.start, phrase.end):
            name = self._name(self.pronouns[token]) if token in self.pronouns else None
            words.append(
                self._inflected(token, name)
                if name
                else self._word(token, token == phrase.start and not phrase.is_name)
            )
            words.append(" " * (token + 1 < phrase.end and self.ends[token] < self.starts[token + 1]))
        return "".join(words)

    def _word(self, token: int, may_lose_capital: bool) -> str:
        syntax, written = self.syntax, self.text[self.starts[token] : self.ends[token]]
        word = syntax.forms[token] if written.lower() == syntax.lower[token] else written
        opens_sentence = (
            token == 0 or syntax.sentences[token - 1] != syntax.sentences[token] or syntax.tags[token - 1] == "``"
        )
        is_common = (
            not syntax.tags[token].startswith("NNP") and word.istitle() and lookup_form(word) not in nationalities()
        )
        return word.lower() if may_lose_capital and is_common and (opens_sentence or word == "The") else word
