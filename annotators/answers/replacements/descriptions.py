"""Whether a description can stand for a pronoun, and how much of it is needed."""

import re
from itertools import pairwise

from ....pipeline.layers import ChainMention
from ...common.anaphora.deeds import does_a_deed
from ...common.views.syntax import Syntax
from ...common.vocabulary.nouns import noun_weights
from ..common.naming import Phrase

_NO_ONE = frozenset(
    [
        "nobody",
        "nothing",
        "none",
        "no",
        "neither",
        "anybody",
        "anyone",
        "anything",
        "any",
        "everybody",
        "everyone",
        "everything",
        "every",
        "each",
        "somebody",
        "someone",
        "something",
        "whoever",
        "whatever",
        "who",
        "what",
        "which",
        "few",
        "either",
        "there",
        "here",
    ]
)
_NO_NOUN = frozenset(
    [
        "this",
        "that",
        "these",
        "those",
        "one",
        "ones",
        "other",
        "others",
        "some",
        "many",
        "most",
        "all",
        "both",
        "several",
        "more",
        "much",
        "half",
        "majority",
        "rest",
        "lot",
        "dozens",
        "hundreds",
        "thousands",
        "millions",
    ]
)
_HEDGE = re.compile(
    r"(?:alleged|suspected|accused|reputed|purported|supposed|presumed|apparent|possible|potential|probable|likely)(?:ly)?"
    r"|would|self|so|former|ex|onetime|retired|ousted|future|prospective|aspiring|fake|bogus|mock|non"
    r"|acting|interim|deputy|vice|assistant"
)
"""What an `alleged thief` or a `would-be buyer` is called is untrue without this word."""
_MOST_BEFORE_HEAD = 3
SURE = 0.9
_CLAUSE_TAGS = frozenset({"VBD", "VBZ", "VBP", "MD", ":"})
_AGENT_ENDINGS = ("er", "or", "ent", "ant", "ival")
"""A firm can be a `retailer`, a `competitor`, a `parent` or a `rival`."""


def can_describe(syntax: Syntax, mention: ChainMention) -> bool:
    """Not `nobody`, `some`, a number, or a phrase that says what another is."""
    head = mention.head_token
    if mention.kind == "pronoun" or not syntax.tags[head].startswith(("NN", "JJ", "VBG")):
        return False
    is_predicate = syntax.child(head, ("cop",)) >= 0 or syntax.relations[head] == "xcomp"
    is_modifier = syntax.relations[head] == "compound" and mention.kind == "nominal"
    is_empty = syntax.lower[head] in _NO_NOUN or not _NO_ONE.isdisjoint(
        (syntax.lower[mention.start], syntax.lower[head])
    )
    return not (is_predicate or is_modifier or is_empty)


def is_misparsed(syntax: Syntax, phrase: Phrase, head: int) -> bool:
    """Words of the clause around it stand before its head, as in `for $5 [a crate growers] would`."""
    tags = syntax.tags[phrase.start : head]
    is_one = bool(phrase.article) and syntax.lower[phrase.start - 1] in ("a", "an")
    is_counted = "CD" in tags or not _NO_NOUN.isdisjoint(syntax.lower[phrase.start : head])
    unhyphenated = (tag for tag, after in pairwise([*tags[1:], ""]) if after != "HYPH")  # `would-be`
    is_broken = not _CLAUSE_TAGS.isdisjoint(unhyphenated) or ("NN", "CD") in pairwise(tags)
    return is_broken or (is_one and syntax.tags[head] == "NNS" and not is_counted)


def is_no_agent(syntax: Syntax, mention: ChainMention, token: int) -> bool:
    """An `it` that hires is no profit, and a `they` that speaks or deals with someone is no goods."""
    verb = syntax.heads[token]
    acts = does_a_deed(syntax, token)
    if (syntax.lower[token], syntax.relations[token]) == ("they", "nsubj"):
        patient = syntax.child(verb, ("obj", "iobj"))
        acts |= syntax.lower[verb] in ("said", "told", "asked")
        acts |= patient >= 0 and syntax.lower[patient] in ("me", "us")
    weights = noun_weights(syntax.lower[mention.head_token])
    return acts and weights is not None and weights.thing > SURE


def shortened(syntax: Syntax, phrase: Phrase, head: int, token: int, family: str) -> Phrase:
    """An owner ends at its head, as does a phrase with more than `of` after that. Many modifiers go, but no hedge."""
    is_cut = syntax.tags[token] == "PRP$" or syntax.lower[head + 1 : head + 2] != ["of"]
    if is_cut and phrase.end > head + 1 and syntax.relations[head + 1] != "flat":
        is_bare = (
            not phrase.article
            and syntax.tags[phrase.start] not in ("DT", "PRP$")
            and "POS" not in syntax.tags[phrase.start : head]
        )
        phrase = phrase._replace(end=head + 1, article="the" if is_bare else phrase.article)
    is_one_person = family in ("he", "she") and syntax.tags[head] == "NN"
    if is_one_person and syntax.tags[phrase.start] == "JJ":  # its article lies outside the mention
        phrase = phrase._replace(article="the")
    if head - phrase.start > _MOST_BEFORE_HEAD:
        start = head
        while head - start < 2 and syntax.tags[start - 1] == "NN" and syntax.tags[start - 2] != "HYPH":
            start -= 1
        while start - 2 >= phrase.start and syntax.tags[start - 1] == "HYPH":
            start -= 2
        start = next((each for each in range(phrase.start, start) if _is_hedge(syntax, each)), start)
        phrase = phrase._replace(start=start, article="the")
    figures = [
        each for each in range(phrase.start, head) if syntax.forms[each][0].isdigit() and syntax.tags[each] == "CD"
    ]
    if figures and phrase.is_plural and syntax.lower[phrase.start] != "the":  # a count is said once
        start = next(each for each in range(figures[-1], head + 1) if each == head or syntax.tags[each] != "CD")
        phrase = phrase._replace(start=start, article="the")
    if syntax.tags[phrase.start] == "CD" and not phrase.article:
        phrase = phrase._replace(start=phrase.start + (syntax.lower[phrase.start] == "one"), article="the")
    return phrase


def _is_hedge(syntax: Syntax, token: int) -> bool:
    return bool(_HEDGE.fullmatch(syntax.lower[token].partition("-")[0]))


def noun_fits(noun: str, is_plural: bool, family: str) -> bool:
    weights = noun_weights(noun)
    if is_plural or weights is None:
        return family == "they" or not is_plural
    if family == "they":
        return weights.collective + weights.organization + weights.person + weights.place > 1 - SURE
    if family == "it":
        return weights.person < SURE or (noun.endswith(_AGENT_ENDINGS) and max(weights.male, weights.female) < SURE)
    return (weights.female if family == "he" else weights.male) < SURE and weights.organization + weights.place < SURE
