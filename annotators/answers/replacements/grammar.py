"""Keeps a sentence grammatical when a name takes a pronoun's place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...common.views.syntax import Syntax
from ...common.vocabulary.gazetteers import title
from ...common.vocabulary.nouns import noun_class

_CONTRACTIONS = {"'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "is", "'m": "am"}
_PERFECT = {"'d": "had", "'s": "has"}
_SINGULARS = {"are": "is", "am": "is", "were": "was", "have": "has", "ai": "ai", "'ve": " has", "'re": " is"}
_TAKE_PLURAL_VERBS = ("they", "i", "you")
_NEVER_OWNED = ("DT", "IN", "TO", "CC", "PRP", "PRP$", "RP", "MD", ".", ",", ":", "''", "WRB")
_APPOINTING = re.compile(
    r"ma[dk](e|es|ing)|(nam|vot|nominat|declar)(e|e[ds]|ing)|(appoint|(re-?)?elect|crown)(s|ed|ing)?"
)
_GIVING = re.compile(
    r"g[ai]v(e|e[ns]|ing)|len[dt]s?|(ow|promis)(e|e[ds]|ing)|(offer|hand|award|grant|wish|loan)(s|ed|ing)?"
)
_GIVING_OR_NOT = re.compile(
    r"sen[dt]s?|pa(ys?|id)|b(rings?|rought|uys?|ought)|t(eaches|each|aught)|show(s|ed|n)?|denied"
)
_GIFT = re.compile(
    r"(letter|flower|rose|gift|present|message|e-?mail|photo|picture|card|book|drink|damage|compliment)s|money|cash"
    r"|compensation|food|lunch|dinner|breakfast|tea|coffee|access|entry|bail|english|french|math(s|ematics)?|music"
)
_AUXILIARIES = ("will", "would", "can", "could", "are", "were", "have", "had", *_CONTRACTIONS)
_FLOATING = ("both", "all", "each")
_STYLE = re.compile(
    r"(?i:(lady|lord)ships?|majest(y|ies)|highness(es)?|excellenc(y|ies))|Holiness|Eminence|Grace|Honou?r"
)


class Name(NamedTuple):
    """What an entity is called, as it would stand in mid-sentence."""

    text: str
    is_plural: bool


def possessive(name: Name, apostrophe: str) -> str:
    if name.text.endswith(("'s", "’s", "'S", "'", "’")):
        return name.text
    return name.text + apostrophe + ("" if name.is_plural and name.text[-1] in "sS" else "s")


def is_possessive(syntax: Syntax, token: int, is_own_subject: bool) -> bool | None:
    """None where `her` could be either, as in `sent her letters`. The subject's `her` can only own."""
    word = syntax.lower[token]
    if word != "her":
        return word in ("his", "its", "their", "hers", "theirs", "my", "mine", "your", "yours")
    if token + 1 == len(syntax) or syntax.tags[token + 1] in _NEVER_OWNED:
        return False
    verb, owns = syntax.lower[token - 1], syntax.tags[token] == "PRP$"
    subject = syntax.child(token - 1, ("nsubj",))
    is_body = subject >= 0 and syntax.tags[subject] == "NN" and noun_class(syntax.lower[subject]) != "person"
    if (is_own_subject and not is_body) or syntax.lower[token + 1] == "own":
        return owns
    noun = next((each for each in range(token + 1, len(syntax)) if not _is_premodifier(syntax, each)), token + 1)
    after = syntax.tags[noun + 1] if noun + 1 < len(syntax) else "."
    is_person = syntax.tags[noun].startswith("NN") and noun_class(syntax.lower[noun]) == "person"
    if _APPOINTING.fullmatch(verb) and (title(syntax.lower[noun]) or is_person or syntax.lower[noun] == "head"):
        return owns and (after.startswith(("JJ", "VB", "NN", "DT")) or syntax.tags[noun] == "NNS")
    has_recipient = after in ("TO", "DT", "RP", "PRP$") or syntax.lower[noun + 1 : noun + 2] in (
        ["to"],
        ["back"],
        ["away"],
    )
    if owns and not has_recipient and not is_person:
        if _GIVING.fullmatch(verb):
            return False
        if _GIVING_OR_NOT.fullmatch(verb) and _GIFT.fullmatch(syntax.lower[noun]):
            return None
    return owns


def _is_premodifier(syntax: Syntax, token: int) -> bool:
    tag, following = syntax.tags[token], syntax.tags[token + 1 : token + 2]
    is_compound = tag == "NN" and following in (["NN"], ["NNS"], ["HYPH"])
    return is_compound or (tag.startswith(("JJ", "HYPH")) and bool(following) and following[0].startswith(("NN", "JJ")))


def takes_a_name(syntax: Syntax, token: int, name: Name) -> bool:
    """Not in `he or she`, `he who`, `her ladyship`, `do her best` or `isn't it?`; no singular in `they both`."""
    words = syntax.lower
    before, after = ["", "", "", *words[max(token - 3, 0) : token]], [*words[token + 1 : token + 3], "", ""]
    for joint, other in ((before[-1], before[-2]), (after[0], after[1])):
        if joint == "/" or (joint == "or" and other in ("he", "she", "his", "her", "him")):
            return False
    is_tag_question = after[0] == "?" and "," in before[-3:-1] and syntax.tags[token - 1].startswith(("V", "MD", "RB"))
    if is_tag_question or after[0] in ("who", "guys", "utmost") or (words[token] == "you" and after[0] == "know"):
        return False
    if words[token] in ("his", "her", "your", "their") and after[0] and _STYLE.fullmatch(syntax.forms[token + 1]):
        return False
    if after[0] == "best" and before[-1] in ("do", "does", "did", "done", "doing", "try", "tries", "tried", "trying"):
        return False
    if name.is_plural or words[token] not in (*_TAKE_PLURAL_VERBS, "them"):
        return True
    floats = after[0] in _FLOATING or (after[1] in _FLOATING and after[0] in _AUXILIARIES)
    if floats or is_partitive(syntax, token) or (words[token] == "you" and before[-1] == "thank"):
        return False
    verb = syntax.heads[token]
    clause = words[token : min(syntax.end(verb), token + 30)] if verb >= 0 and words[token] != "them" else []
    return {"themselves", "myself", "yourself"}.isdisjoint(clause) and "each other" not in " ".join(clause)


def is_partitive(syntax: Syntax, token: int) -> bool:
    """As in `two of them`."""
    counts = syntax.tags[token - 2] in ("CD", "DT") or syntax.lower[token - 2] in (
        "many",
        "most",
        "none",
        "few",
        "several",
    )
    return token > 1 and syntax.lower[token - 1 : token + 1] == ["of", "them"] and counts


def cased_like(original: str, text: str) -> str:
    if original.isupper() and len(original) > 1:
        return text.upper()
    first_word = text.partition(" ")[0]
    # `eBay` keeps its small letter.
    return text[0].upper() + text[1:] if original[0].isupper() and first_word.islower() else text


def changed_verbs(syntax: Syntax, pronoun: int, name: Name) -> Iterator[tuple[int, str]]:
    """The tokens that must change along with the pronoun, each with its new spelling."""
    needs_singular = syntax.lower[pronoun] in _TAKE_PLURAL_VERBS and not name.is_plural
    following, clitic = pronoun + 1, syntax.lower[pronoun + 1] if pronoun + 1 < len(syntax) else ""
    if clitic in _CONTRACTIONS and (clitic != "'s" or name.text[-1] in "sS"):
        verb = _spelled_out(syntax, following)
        yield following, f" {_SINGULARS.get(verb, verb) if needs_singular else verb}"
    if needs_singular:
        for finite in _finite_verbs(syntax, pronoun):
            word = syntax.lower[finite]
            if (finite != following or clitic not in _CONTRACTIONS) and (
                word in _SINGULARS or syntax.tags[finite] in ("VBP", "VB")
            ):
                yield finite, _singular(word)


def _finite_verbs(syntax: Syntax, pronoun: int) -> Iterator[int]:
    """The verb of which the pronoun is the subject, and the verbs beside it that have no subject of their own."""
    predicate = syntax.heads[pronoun]
    if predicate < 0 or not syntax.relations[pronoun].startswith("nsubj") or syntax.child(pronoun, ("conj",)) >= 0:
        return
    is_present = False
    for each in (predicate, *(each for each in syntax.children[predicate] if syntax.relations[each] == "conj")):
        helper = syntax.child(each, ("aux", "aux:pass", "cop"))
        finite = helper if helper >= 0 else each
        if each == predicate:
            is_present = helper < 0 and syntax.tags[finite] in ("VBP", "VB")
            yield finite
        elif syntax.child(each, ("nsubj", "nsubj:pass", "expl")) < 0:
            is_plainly_finite = syntax.lower[finite] in ("are", "were", "am") or (
                helper >= 0 and syntax.tags[finite] == "VBP"
            )
            if is_present or is_plainly_finite or (syntax.tags[finite] == "VBP" and syntax.tags[predicate] != "VB"):
                yield finite


def _spelled_out(syntax: Syntax, clitic: int) -> str:
    word = syntax.lower[clitic]
    verb = next((each for each in range(clitic + 1, min(clitic + 4, len(syntax))) if syntax.tags[each] != "RB"), clitic)
    is_participle = syntax.tags[verb] in ("VBN", "VBD")
    is_perfect = is_participle and (word == "'d" or syntax.lower[verb] == "been" or syntax.child(verb, ("obj",)) >= 0)
    return _PERFECT[word] if is_perfect and word in _PERFECT else _CONTRACTIONS[word]


def _singular(verb: str) -> str:
    if verb in _SINGULARS:
        return _SINGULARS[verb]
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else f"{verb}s"
