"""The words that stand for an entity, as they would read in mid-sentence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ....pipeline.layers import SENTENCES, TOKENS, Article, ChainMention
from ...common.views.syntax import Syntax
from ...common.vocabulary.gazetteers import nationalities
from ...common.vocabulary.word_lists import lookup_form

_MOST_WORDS = 6
_NOT_PART_OF_A_NAME = ("appos", "acl", "acl:relcl", "parataxis", "dep", "advcl", "advcl:relcl")
_UNSPECIFIC = ("a", "an", "another", "some", "many", "several", "most", "these", "those", "such", "this", "that")
_DAYS = ("today", "tonight", "tomorrow", "yesterday")
_BEFORE_THE_PHRASE = ("advmod", "case", "cc", "mark", "det:predet", "punct")


class Phrase(NamedTuple):
    start: int
    end: int
    article: str
    """What takes the place of the words before `start`: `the`, or nothing."""
    is_plural: bool


def as_written(forms: Sequence[str], starts: Sequence[int], ends: Sequence[int], start: int, end: int) -> str:
    """The tokens with their case restored, and a space wherever the text has any."""
    if end - start == 1:
        return forms[start]
    spaced = (" " * (ends[token - 1] < starts[token]) + forms[token] for token in range(start + 1, end))
    return forms[start] + "".join(spaced)


class Wording:
    def __init__(self, article: Article) -> None:
        self.text, self.syntax = article.text, Syntax(article)
        self.starts, self.ends = article.column(TOKENS, "start"), article.column(TOKENS, "end")
        self._zones = article.column(SENTENCES, "zone")

    def in_headline(self, token: int) -> bool:
        return self._zones[self.syntax.sentences[token]] == "headline"

    def label(self, chain: Sequence[ChainMention]) -> str:
        """What to call an entity that has no name: its first description outside the headline."""
        first = min(chain, key=lambda mention: (mention.kind == "pronoun", self.in_headline(mention.start)))
        if first.kind == "coordination":
            return self.words(Phrase(first.start, first.end, "", True))
        return self.words(self.description(first.start, first.end, first.head_token))

    def description(self, start: int, end: int, head: int) -> Phrase:
        """Without its asides, and if it is long without what follows its head."""
        syntax = self.syntax
        asides = [syntax.start(each) for each in syntax.children[head] if syntax.relations[each] in _NOT_PART_OF_A_NAME]
        end = min([end, *(each for each in asides if each > head)])
        if end - start > _MOST_WORDS:
            end = next((token for token in range(head + 1, end) if syntax.relations[token] != "flat"), end)
        while end - 1 > head and syntax.tags[end - 1] in ("POS", ",", ":", "-LRB-", "``"):
            end -= 1
        while start < head and syntax.heads[start] == head and syntax.relations[start] in _BEFORE_THE_PHRASE:
            start += 1
        # `A man came in. He sat down`: a second `a man` would be another man.
        is_new = start < head and syntax.lower[start] in _UNSPECIFIC and syntax.heads[start] == head
        return Phrase(start + is_new, end, "the" if is_new else "", self.is_plural(head))

    def is_plural(self, token: int) -> bool:
        word, tag = self.syntax.forms[token], self.syntax.tags[token]
        is_number = tag == "CD" and word.lower() not in ("one", "1")
        return (
            tag in ("NNS", "NNPS")
            or is_number
            or (tag == "NNP" and word.endswith("s") and not word.endswith(("ss", "us", "is")))
        )

    def words(self, phrase: Phrase, instead: Callable[[int], str | None] = lambda token: None) -> str:
        """`instead` may give other words for a token, as for the pronoun in `his family`."""
        words = [phrase.article, " "]
        for token in range(phrase.start, phrase.end):
            words.append(instead(token) or self._word(token, token == phrase.start))
            words.append(" " * (token + 1 < phrase.end and self.ends[token] < self.starts[token + 1]))
        return " ".join("".join(words).split())

    def _word(self, token: int, is_first: bool) -> str:
        syntax, written = self.syntax, self.text[self.starts[token] : self.ends[token]]
        word = syntax.forms[token] if written.lower() == syntax.lower[token] else written
        opens_sentence = (
            token == 0 or syntax.sentences[token - 1] != syntax.sentences[token] or syntax.tags[token - 1] == "``"
        )
        is_common = (
            not syntax.tags[token].startswith("NNP") and word.istitle() and lookup_form(word) not in nationalities()
        )
        is_owner = syntax.tags[token : token + 2] == ["NN", "POS"] and syntax.lower[token] not in _DAYS  # `Acme's`
        is_common &= not is_owner
        return word.lower() if is_first and is_common and word != "I" and (opens_sentence or word == "The") else word
