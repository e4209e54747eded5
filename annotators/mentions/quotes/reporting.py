"""Finds the verb that reports a quotation, with its speaker and its hearer."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple

from ....pipeline.shipped import resource
from ...common.vocabulary.word_lists import word_rows
from .page import Page, Span

SPEECH_VERBS = resource("lexicons/speech_verbs.txt")
REACH = 60
"""The most tokens between a verb and its quotation or its subject."""
_SUBJECTS = frozenset({"nsubj", "nsubj:outer"})
_SHARES_SUBJECT = frozenset({"conj", "advcl", "xcomp", "parataxis"})
_NOMINAL = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP"})
_INSIDE_PHRASE = frozenset({"compound", "flat", "nmod:poss", "nmod:desc", "amod"})
_TAKES_HEARER = ("tell", "told", "ask", "assur", "inform", "remind", "warn", "advis", "urg", "beg", "answer")


class Report(NamedTuple):
    verb: int
    speaker: int
    hearer: int


@cache
def _speech_verbs() -> frozenset[str]:
    return frozenset(chain.from_iterable(word_rows(SPEECH_VERBS)))


def report_among(page: Page, tokens: Iterable[int], within: Span) -> Report | None:
    """The report made by the first of these tokens that is a verb of speech with a speaker inside `within`."""
    verbs = _speech_verbs()
    for verb in tokens:
        if page.tags[verb][0] == "V" and page.forms[verb].lower() in verbs and (report := _report(page, verb, within)):
            return report
    return None


def report_tag(page: Page, tail: Span) -> Report | None:
    """After a closing comma, any verb reports that comes at once or after a short subject: `he guessed`."""
    for verb in range(tail.start, min(tail.end, tail.start + 3)):
        if page.tags[verb] in ("VBD", "VBZ") or (page.tags[verb] == "VBN" and verb == tail.start):
            return _report(page, verb, tail)
        if page.tags[verb] not in (*_NOMINAL, "DT", "PRP$"):
            break
    return None


def _report(page: Page, verb: int, within: Span) -> Report | None:
    near = range(max(within.start, verb - REACH), min(within.end, verb + REACH))
    speaker = _speaker(page, verb, near)
    return (
        Report(verb, page.mention_head(speaker), page.mention_head(_hearer(page, verb, near))) if speaker >= 0 else None
    )


def subject(page: Page, verb: int, near: range) -> int:
    """The verb's own subject, or the one that it shares with a verb above; for `who`, the noun before."""
    while verb in near:
        for token in near:
            if page.heads[token] == verb and page.relations[token] in _SUBJECTS:
                is_relative = page.tags[token] in ("WP", "WDT") and page.relations[verb] == "acl:relcl"
                return page.heads[verb] if is_relative else token
        if page.relations[verb] == "acl":
            return page.heads[verb]
        if page.relations[verb] not in _SHARES_SUBJECT:
            break
        verb = page.heads[verb]
    return -1


def _speaker(page: Page, verb: int, near: range) -> int:
    is_inverted = verb == near.start or (verb == near.start + 1 and page.forms[verb - 1] in (",", "--", "-"))
    if page.forms[verb].lower() == "according" or (is_inverted and page.tags[verb] in ("VBD", "VBZ", "VBN")):
        return _first_phrase(page, range(verb + 1, min(near.stop, verb + 12)))
    if page.forms[verb - 1] == "as" and "quoted" in page.forms[near.start : verb]:
        return _quoted_person(page, page.forms.index("quoted", near.start), range(near.start, verb))
    found = subject(page, verb, near)
    if (found >= 0 and page.tags[found] != "CD") or page.tags[verb] not in ("VBD", "VBZ") or verb == near.start:
        return found
    # The parser is often misled by a quotation, so fall back on the order of the words.
    if page.tags[verb - 1] in _NOMINAL:
        return _phrase_head(page, verb - 1, near)
    return _first_phrase(page, range(near.start, verb)) if page.forms[verb - 1] == "," else found


def _quoted_person(page: Page, quoted: int, near: range) -> int:
    """`quoted Prowse as saying`, `Prowse was quoted as saying`."""
    passive = (token for token in near if page.heads[token] == quoted and page.relations[token] == "nsubj:pass")
    return next(passive, _first_phrase(page, range(quoted + 1, near.stop)))


def _hearer(page: Page, verb: int, near: range) -> int:
    after = range(verb + 1, min(near.stop, verb + 6))
    if after and page.forms[after[0]] == "to":
        after = after[1:]
    elif not page.forms[verb].lower().startswith(_TAKES_HEARER):
        return -1
    found = _first_phrase(page, after) if after and page.tags[after[0]] in (*_NOMINAL, "DT", "PRP$") else -1
    return -1 if found >= 0 and page.relations[found] in _SUBJECTS else found


def _first_phrase(page: Page, tokens: range) -> int:
    noun = next((token for token in tokens if page.tags[token] in _NOMINAL), -1)
    return _phrase_head(page, noun, tokens) if noun >= 0 else -1


def _phrase_head(page: Page, token: int, within: range) -> int:
    while page.relations[token] in _INSIDE_PHRASE and page.heads[token] in within:
        token = page.heads[token]
    return token
