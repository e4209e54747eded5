"""Fills in each mention's attributes from the layers."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from ....pipeline.layers import SENTENCES, TOKENS, Shard, Strings
from ...common.anaphora.fit import Fit, fit
from ...common.anaphora.pronouns import pronoun
from ...common.columns import is_among
from ...common.compiled import compiled
from ...common.schemas.agreement import AGREEMENT, PLEONASTIC, Agreement
from ...common.schemas.mentions import MENTIONS
from ...common.schemas.parse import PARSE
from ...common.schemas.tags import POS
from ...common.vocabulary.months import IN_FULL
from ...common.vocabulary.nouns import noun_class, singular
from ..common.ranking import Array
from .attributes import (
    ATTRIBUTES,
    ATTRIBUTIVE,
    CHOICES,
    DEFINITES,
    FITS,
    MODIFIER,
    NAME,
    PERSON,
    PERSONAL,
    PLURAL,
    PRONOUNS,
    RECORD,
    SUBJECTS,
    SURE_FIT,
    THIS,
    article_keys,
    fit_of,
)
from .meanings import meanings
from .records import Records
from .relations import LATER_SUBJECT, OWN_SUBJECT, PRONOUN_RULES, UPPER_SUBJECT, Relations, Surroundings
from .vocabulary import Vocabulary

_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 40, 80, 200])
_TAILS = {"IN": "phrase", ",": "comma", "-LRB-": "comma"}
# A title or a pronoun settles an entity's gender, whatever its nouns suggest.
_SURE, _NAMED = 20, 3
_REPORTING = ("said", "say", "says", "added", "told", "announced", "reported", "noted")


def describe(
    shard: Shard, styles: Array, relations: Relations, around: Surroundings, vocabulary: Vocabulary
) -> tuple[Any, Array, Array]:
    """A record for each mention, and for each token that is a content word its lemma and its meaning, else 0."""
    mentions: Any = Records(np.zeros((len(shard[MENTIONS]), len(ATTRIBUTES)), np.int32), RECORD)
    forms, tags = shard.strings(TOKENS, "form"), shard.strings(POS, "tag")
    lemmas = forms.map(lambda word: vocabulary[IN_FULL.get(lemma := singular(word), lemma)], np.int32)
    content = np.where(tags.map(lambda tag: tag[:2] in ("NN", "JJ", "CD", "VB", "FW"), bool), lemmas, 0)
    _add_places(mentions, shard, around)
    mentions.style = styles[mentions.article]
    _add_agreement(mentions, shard)
    _add_types(mentions, shard)
    _add_words(mentions, shard, lemmas, vocabulary)
    _add_syntax(mentions, shard, lemmas, vocabulary)
    _add_wordings(mentions.rows, content)
    _add_rule_chains(mentions, relations)
    _add_fits(mentions, shard)
    _add_repeats(mentions)
    _add_subjects(mentions, relations)
    words = forms.map(lambda word: meanings().rows.get(word.lower(), 0), np.int32)
    _add_meanings(mentions, shard, np.append(words, 0))
    return mentions, content, words * (content != 0)


def _stepped(counts: Array) -> Array:
    """Counts on a scale that grows coarser."""
    return np.searchsorted(_STEPS, counts, side="right")


def _coded(strings: Strings, choices: Sequence[str]) -> Array:
    return strings.map(lambda value: choices.index(value) if value in choices else 0, np.int32)


def _add_places(mentions: Any, shard: Shard, around: Surroundings) -> None:
    for name in ("start", "end", "head"):
        mentions[name] = shard.array(MENTIONS, name)
    mentions.name_first = shard.array(MENTIONS, "min_start")
    core_ends = shard.array(MENTIONS, "core_end")
    mentions.core_end = np.where(core_ends < 0, mentions.end, core_ends)
    mentions.article = shard[MENTIONS].article_of_rows()
    mentions.sentence = shard.array(TOKENS, "sentence")[mentions.head]
    mentions.paragraph = shard.array(SENTENCES, "paragraph")[mentions.sentence]
    mentions.zone = _coded(shard.strings(SENTENCES, "zone"), CHOICES["zone"])[mentions.sentence]
    mentions.length = _stepped(mentions.end - mentions.start)
    is_phrase = ~shard.strings(MENTIONS, "kind").among("verb")  # only one scheme has verbs, and distances must agree
    mentions.position = np.cumsum(is_phrase) - is_phrase
    mentions.opens = _stepped(
        mentions.position - mentions.position[np.searchsorted(mentions.sentence, mentions.sentence)]
    )
    mentions.place = _stepped(mentions.sentence - shard.bounds(SENTENCES.name)[mentions.article])
    mentions.text_size = _stepped(shard[SENTENCES].counts)[mentions.article]
    mentions.in_table, mentions.voice, mentions.is_speaker = around
    mentions.quoted = around.voice > 0
    if PLEONASTIC in shard:
        mentions.empty = is_among(mentions.head, shard.array(PLEONASTIC, "token"))


def _add_agreement(mentions: Any, shard: Shard) -> None:
    male, female, _, one, many, *kinds = (shard.array(AGREEMENT, name) for name in Agreement._fields[:-1])
    mentions.animacy = np.argmax([np.zeros(len(mentions)), *kinds], axis=0)
    mentions.gender = np.select([male > 0.85, female > 0.85], [1, 2])
    mentions.number = np.select([many > one, many > 0.15, one > 0], [3, 2, 1])
    is_explicit = shard.strings(AGREEMENT, "source").map(("title", "pronoun", "user").__contains__, bool)
    mentions.sure_gender = is_explicit & ((male == 1) | (female == 1))


def _add_types(mentions: Any, shard: Shard) -> None:
    types, kinds = CHOICES["type"], shard.strings(MENTIONS, "kind")
    bare = np.where(mentions.number == PLURAL, types.index("plural"), types.index("bare"))
    determined = _coded(shard.strings(MENTIONS, "determiner"), types)
    own = _coded(kinds, types)
    mentions.type = np.where(own, own, np.where(determined, determined, bare))
    rows = np.flatnonzero(kinds.map("pronoun".__eq__, bool))
    words, tags = (shard.strings(*at)[mentions.head[rows]].tolist() for at in ((TOKENS, "form"), (POS, "tag")))
    mentions.type[rows], mentions.form[rows] = np.reshape(list(map(_pronoun_codes, words, tags)), (-1, 2)).T
    roles = _coded(shard.strings(MENTIONS, "role"), CHOICES["role"])
    mentions.role = np.where(shard.array(MENTIONS, "modifier"), MODIFIER, roles)


@lru_cache(maxsize=256)
def _pronoun_codes(word: str, tag: str) -> tuple[int, int]:
    found = pronoun(word.lower(), tag)
    if found is None:
        return THIS, 0
    family = "he/she" if found.family in ("he", "she") else found.family
    return CHOICES["type"].index(family), CHOICES["form"].index(found.form)


def _add_words(mentions: Any, shard: Shard, lemmas: Array, vocabulary: Vocabulary) -> None:
    forms = shard.strings(TOKENS, "form")
    is_name, is_pronoun = mentions.type == NAME, is_among(mentions.type, PERSONAL)
    nouns = np.where(is_name & (mentions.animacy == PERSON), shard.array(MENTIONS, "min_end") - 1, mentions.head)
    families = np.array([vocabulary[name] for name in CHOICES["type"]])[mentions.type]
    mentions.noun = np.where(is_pronoun, families, lemmas[nouns])
    mentions.first = np.where(is_pronoun, families, lemmas[mentions.start])
    mentions.name_start = np.where(is_name, lemmas[shard.array(MENTIONS, "min_start")], 0)
    mentions.is_titled = is_name & (mentions.start < shard.array(MENTIONS, "min_start"))
    heads = forms[nouns].canonical()
    mentions.capital = heads.map(lambda word: word[:1].isupper() + word.isupper(), np.int32) * ~is_pronoun
    categories = heads.map(lambda word: vocabulary[noun_class(word)], np.int32)
    mentions.category = np.where(is_pronoun | (is_name & (mentions.animacy == PERSON)), 0, categories)
    mentions.is_animal = mentions.category == vocabulary["animal"]
    tags, sentences = shard.strings(POS, "tag"), shard.array(TOKENS, "sentence")
    tag_codes = tags.map(vocabulary.__getitem__, np.int32)
    mentions.tag = tag_codes[mentions.head]
    for side, tokens in (("before", mentions.start - 1), ("after", mentions.end)):
        inside = np.append(sentences, -1)[tokens] == mentions.sentence
        mentions[side] = np.append(lemmas, 0)[tokens] * inside
        mentions[f"tag_{side}"] = np.append(tag_codes, 0)[tokens] * inside
    following = np.minimum(shard.array(MENTIONS, "min_end"), mentions.end - 1)
    tails = tags[following].map(lambda tag: CHOICES["tail"].index(_TAILS.get(tag, "clause")), np.int32)
    has_tail = shard.array(MENTIONS, "min_end") < mentions.end
    mentions.tail = np.where(lemmas[following] == vocabulary["of"], 1, tails) * has_tail


def _add_syntax(mentions: Any, shard: Shard, lemmas: Array, vocabulary: Vocabulary) -> None:
    governors, relations = shard.array(PARSE, "head"), shard.strings(PARSE, "relation")
    mentions.governor = governors[mentions.head]
    mentions.verb = np.append(lemmas, 0)[mentions.governor]
    mentions.relation = relations[mentions.head].map(vocabulary.__getitem__, np.int32)
    mentions.function = _coded(relations[mentions.head], CHOICES["function"])
    mentions.above = np.append(relations.map(vocabulary.__getitem__, np.int32), 0)[mentions.governor]
    is_beside = relations[mentions.head].map(("appos", "conj", "flat").__contains__, bool) & (mentions.governor >= 0)
    mentions.standing = _coded(relations[np.where(is_beside, mentions.governor, mentions.head)], CHOICES["function"])
    clauses = governors[relations.map(("ccomp", "csubj", "xcomp", "advcl:relcl").__contains__, bool)]
    mentions.has_clause = is_among(mentions.governor, clauses)
    cases, markers = np.zeros(len(lemmas) + 1, np.int32), relations.map("case".__eq__, bool)
    cases[governors[markers]] = lemmas[markers]
    mentions.case = cases[mentions.head]
    mentions.upper_verb = np.append(lemmas, 0)[np.append(governors, -1)[mentions.governor]]
    copulas, predicates = np.zeros(len(lemmas) + 1, bool), governors[relations.among("cop")]
    copulas[predicates] = True
    mentions.of_predicate = copulas[mentions.governor] * (
        1 + np.append(shard.strings(POS, "tag").among("NNP"), False)[mentions.governor]
    )
    above = mentions.governor
    for _ in range(5):
        mentions.depth += above >= 0
        above = np.where(above < 0, -1, governors[above])


@compiled
def _add_wordings(mentions: Any, content: Array) -> None:
    """A hash of each mention's noun and content words."""
    for row in range(len(mentions)):
        mention = mentions[row]
        mention.wording = mention.noun
        for token in range(mention.start, mention.core_end):
            if content[token]:
                mention.wording = (mention.wording * 1_000_003 + content[token]) % 2_147_483_647


@compiled
def _components(roots: Array, later: Array, earlier: Array) -> Array:
    """Turns each mention's own number into the first of those that the pairs connect it to."""
    for row in range(len(later)):
        one, other = later[row], earlier[row]
        while roots[one] != one:
            roots[one] = roots[roots[one]]
            one = roots[one]
        while roots[other] != other:
            roots[other] = roots[roots[other]]
            other = roots[other]
        roots[max(one, other)] = min(one, other)
    for row in range(len(roots)):
        roots[row] = roots[roots[row]]
    return roots


def _add_rule_chains(mentions: Any, relations: Relations) -> None:
    joining = relations.joining()
    for name, rows in (("entity", joining & (relations.source != PRONOUN_RULES)), ("chain", joining)):
        mentions[name] = _components(np.arange(len(mentions)), relations.later[rows], relations.earlier[rows])
    mentions.ruled[relations.later[joining]] = relations.source[joining] + 1
    mentions.is_named = (np.bincount(mentions.entity, mentions.type == NAME) > 0)[mentions.entity]
    mentions.chain_is_named = (np.bincount(mentions.chain, mentions.type == NAME) > 0)[mentions.chain]
    mentions.topic = _stepped(
        mentions.position[mentions.chain] - mentions.position[np.searchsorted(mentions.article, mentions.article)]
    )
    mentions.uses = _stepped(np.bincount(mentions.entity))[mentions.entity]
    mentions.rank, mentions.followers = map(_stepped, _before_and_after(mentions.chain))


@lru_cache(maxsize=1 << 12)
def _fit(*weights: Any) -> Fit:
    return fit(Agreement(*weights))


def _add_fits(mentions: Any, shard: Shard) -> None:
    """How well each pronoun suits the mention's whole entity, from 0 to `SURE_FIT`."""
    weights = (shard.array(AGREEMENT, name).data for name in Agreement._fields[:-1])
    own = np.fromiter(chain.from_iterable(map(_fit, *weights)), float).reshape(-1, len(FITS))
    trust = np.where(mentions.sure_gender, _SURE, np.where(mentions.type == NAME, _NAMED, 1))
    totals = np.bincount(mentions.entity, trust)[mentions.entity]
    for name, column in zip(FITS, own.T, strict=True):
        mentions[name] = np.round(SURE_FIT * np.bincount(mentions.entity, trust * column)[mentions.entity] / totals)


def _add_repeats(mentions: Any) -> None:
    mentions.earlier, mentions.later = map(_stepped, _before_and_after(article_keys(mentions, mentions.noun)))
    mentions.repeats = _stepped(_before_and_after(article_keys(mentions, mentions.wording))[0])


def _add_subjects(mentions: Any, relations: Relations) -> None:
    """Whether a subject near a pronoun suits it: 1 for a pronoun, 2 for a noun, 3 for a name."""
    for name, relation, pronouns, subjects in (
        ("awaited", LATER_SUBJECT, relations.earlier, relations.later),
        ("own_subject", OWN_SUBJECT, relations.later, relations.earlier),
        ("upper_subject", UPPER_SUBJECT, relations.later, relations.earlier),
    ):
        rows, found = pronouns[relations.bound(relation)], subjects[relations.bound(relation)]
        suits, types = _fits(mentions.rows, rows, found) > 2, mentions.type[found]
        mentions[name][rows[suits]] = np.select([is_among(types, PRONOUNS), types == NAME], [1, 3], 2)[suits]


def _add_meanings(mentions: Any, shard: Shard, words: Array) -> None:
    """Pronouns and people's names have none, so that nothing can tie a gender to a meaning."""
    known, forms = meanings(), shard.strings(TOKENS, "form")
    is_person = (mentions.type == NAME) & (mentions.animacy == PERSON)
    mentions.meaning = words[mentions.head] * ~(is_among(mentions.type, PRONOUNS) | is_person)
    # The nearest thing to a role: the entity's first description, or else the last word before the name's head.
    before = np.where(is_person, shard.array(MENTIONS, "min_start"), mentions.head) - 1
    roles = np.where((mentions.type == NAME) & (before >= mentions.start), before, -1)
    describes = is_among(mentions.role, ATTRIBUTIVE) | is_among(mentions.type, DEFINITES)
    describes &= (mentions.type != NAME) & (mentions.meaning > 0)
    of_entity = np.full(len(mentions), -1)
    for rows, tokens in ((roles >= 0, roles), (describes, mentions.head)):
        of_entity[mentions.entity[rows][::-1]] = tokens[rows][::-1]
    mentions.role_meaning = words[of_entity[mentions.entity]]
    mentions.cluster, mentions.role_cluster = known.clusters[mentions.meaning], known.clusters[mentions.role_meaning]
    mentions.verb_cluster = known.clusters[words[mentions.governor]]
    is_reporting = np.append(forms.among(*_REPORTING), False)
    mentions.reports = is_reporting[mentions.governor] & is_among(mentions.function, SUBJECTS)
    mentions.entity_reports = _stepped(np.bincount(mentions.entity, mentions.reports))[mentions.entity]


@compiled
def _fits(mentions: Any, pronouns: Array, others: Array) -> Array:
    fits = np.empty(len(pronouns), np.int64)
    for row in range(len(fits)):
        fits[row] = fit_of(mentions[pronouns[row]], mentions[others[row]])
    return fits


def _before_and_after(keys: Array) -> tuple[Array, Array]:
    """How many earlier rows, and how many later ones, have each row's key."""
    order = np.argsort(keys, kind="stable")
    ranked, places = keys[order], np.arange(len(keys))
    before, after = np.empty_like(places), np.empty_like(places)
    before[order] = places - np.searchsorted(ranked, ranked)
    after[order] = np.searchsorted(ranked, ranked, side="right") - 1 - places
    return before, after
