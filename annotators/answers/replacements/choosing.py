"""Chooses the words for a mention: the best that are sure enough, and that cannot be wrong for it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from ....pipeline.layers import CHAINS, Article, ChainMention
from ....pipeline.layers.answers import PLURALS, REFERENTS, Party, Referent
from ...common.anaphora.pronouns import THIRD_PERSON, pronoun
from ...common.schemas.discourse import QUOTES
from ...common.schemas.entities import ENTITIES
from ...common.vocabulary.gazetteers import designators, first_name, name_parts, places
from ...common.vocabulary.nouns import noun_weights
from ...common.vocabulary.word_lists import lookup_form
from ..common.graph import CHAIN_LINKS, Graph, Route
from ..common.naming import Phrase, Wording
from .descriptions import SURE, can_describe, is_misparsed, is_no_agent, noun_fits, shortened
from .grammar import Name, is_partitive, possessive
from .names import Names, Use, names_of

_MOST_TOKENS = 10
_SINGULAR = ("he", "she", "it")
_REACH, _CLOSE_BEHIND = 80, 6
_ARGUMENTS = ("obj", "iobj", "nsubj", "vocative")


class Choice(NamedTuple):
    name: Name
    probability: float
    entity: int = -1
    """With `full`, only where the words are an entity's name."""
    full: Name | None = None


class Chooser:
    """A mention is known by its row in `chains`. Plural mentions that are in no chain are numbered below 0."""

    def __init__(self, article: Article, least: float) -> None:
        self.wording, self.mentions, self.least = Wording(article), article.rows(CHAINS), least
        self.syntax = self.wording.syntax
        self.apostrophe = "’" if article.text.count("’") > article.text.count("'") else "'"
        self._knows_singular_they = "they/them" in article.text
        self.rows = {each.head_token: row for row, each in enumerate(self.mentions) if each.kind != "coordination"}
        self._read_names(article)
        quotes = [each for each in article.rows(QUOTES) if each.kind == "quotation"] if QUOTES in article else []
        self.speakers = {token: each.speaker for each in quotes for token in range(each.start, each.end)}
        """For each quoted token, the head of its speaker's mention, or -1."""
        self.plurals = {
            self.rows.get(self.syntax.head_of(*span), ~span[0]): list(parties)
            for span, parties in groupby(article.rows(PLURALS), lambda party: party[:2])
        }
        shares = {row: parties[0].probability for row, parties in self.plurals.items()}
        self._may_be_several = {parties[0].start for parties in self.plurals.values()}
        # As far as a mention stands for several parties, it does not stand for its antecedent.
        links = article.rows(CHAIN_LINKS)
        graph = Graph(each._replace(probability=each.probability * (1 - shares.get(each.mention, 0))) for each in links)
        named = {row for row, each in enumerate(self.mentions) if self._referent(each).alias}
        described = (
            row for row, each in enumerate(self.mentions) if row not in named and can_describe(self.syntax, each)
        )
        # The model of plurals is surer than it is right, and a wrong pair plants a false statement.
        doubted = {row: share**2 for row, share in shares.items()}
        self._to_names, self._to_parties = graph.routes(dict.fromkeys(named, 1)), graph.routes(doubted)
        self._to_descriptions = graph.routes(dict.fromkeys(described, 1))

    def _read_names(self, article: Article) -> None:
        referents = article.rows(REFERENTS)
        spans = {token: name for name in article.rows(ENTITIES) for token in range(name.start, name.end)}
        self._referents = {(each.start, each.end): each for each in referents}
        last = {each[:2]: each.min_end - 1 for each in self.mentions}
        self.uses: dict[int, list[Use]] = {}
        for each in referents:
            if each.alias:
                listed = ENTITIES.row(each.start, each.end, "other", each.start)
                self.uses.setdefault(each.entity, []).append(
                    Use(each, spans.get(each.head) or spans.get(last.get(each[:2], -1), listed))
                )
        self._entity_at = {
            token: entity for entity, own in self.uses.items() for use in own for token in range(*use.span[:2])
        }
        self._names: dict[int, Names] = {}

    @cached_property
    def _genders(self) -> dict[int, str]:
        """The singular pronoun that each entity has most often. Chains that share a name may disagree."""
        pairs = Counter((self._referent(each).entity, self.family(each.head_token)) for each in self.mentions)
        return {entity: family for (entity, family), _ in reversed(pairs.most_common()) if family in _SINGULAR}

    def _referent(self, mention: ChainMention) -> Referent:
        return self._referents[mention.start, mention.end]

    def names(self, entity: int) -> Names:
        if entity not in self._names:
            self._names[entity] = names_of(self.wording, self.uses[entity])
        return self._names[entity]

    def family(self, token: int) -> str:
        """Empty for a reflexive, and for the `'s` of an owner, which is spelled like that of `let's`."""
        tag = self.syntax.tags[token]
        found = pronoun(self.syntax.lower[token], tag)
        return found.family if found and found.form != "reflexive" and tag != "POS" else ""

    def choice(self, row: int, token: int) -> Choice | None:
        """A name before a list of parties, and that before a description."""
        if self._is_bound_apart(row, token) or self._is_said_of_another(row, token):
            return None
        found = (self.by_name(row, token), self._by_parties(row, token), self._by_description(row, token))
        return next(filter(None, found), None)

    def subject_is_same(self, row: int, verb: int) -> bool:
        """Whether the verb's subject, its own or one that it shares, is in the mention's chain."""
        syntax = self.syntax
        while (subject := syntax.child(verb, ("nsubj",))) < 0 and syntax.relations[verb] in ("conj", "xcomp", "advcl"):
            if syntax.relations[verb] == "xcomp" and self._has_object_control(syntax.heads[verb]):
                return False
            verb = syntax.heads[verb]
        if subject >= 0 and syntax.relations[verb] == "acl:relcl" and syntax.lower[subject] in ("who", "that", "which"):
            subject = syntax.heads[verb]
        other = self.rows.get(subject, -1)
        return min(row, other) >= 0 and self.mentions[row].chain == self.mentions[other].chain

    def _has_object_control(self, verb: int) -> bool:
        """As in `she asked Tom to call her`. A thing seldom acts, so after one the infinitive states a purpose."""
        patient = self.syntax.child(verb, ("obj", "iobj"))
        weights = noun_weights(self.syntax.lower[patient]) if self.syntax.tags[patient] in ("NN", "NNS") else None
        return patient >= 0 and not (weights and weights.thing > SURE)

    def _is_bound_apart(self, row: int, token: int) -> bool:
        """In `farmers wrap trees to protect them`, the farmers would be `themselves`."""
        is_object = self.syntax.relations[token] in ("obj", "obl") and self.syntax.tags[token] == "PRP"
        return is_object and self.subject_is_same(row, self.syntax.heads[token])

    def _is_said_of_another(self, row: int, token: int) -> bool:
        """A quoted `he` is not the speaker, and in `he thanked Tom` or `is he in, Tom?` he is not Tom."""
        syntax, verb = self.syntax, self.syntax.heads[token]
        if row < 0 or self.family(token) not in THIRD_PERSON:
            return False
        others = [self.speakers.get(token, -1)] if self.family(token) in ("he", "she") else []
        if verb >= 0 and syntax.relations[token].startswith("nsubj"):
            below = [each for each in syntax.children[verb] if each > token]
            below += [syntax.child(each, ("nsubj",)) for each in below if syntax.relations[each] == "ccomp"]
            others += (each for each in below if each in self._entity_at and syntax.relations[each] in _ARGUMENTS)
        chain = self.mentions[row].chain
        return any(self.mentions[self.rows[each]].chain == chain for each in others if each in self.rows)

    def _has_peer(self, source: ChainMention, token: int) -> bool:
        """Whether `they` has another party at hand, so that one name alone might be half of it."""
        referent, sentences = self._referent(source), self.syntax.sentences
        if token in self._may_be_several:
            return True
        if self.syntax.relations[source.head_token] == "nsubj" and 0 < token - source.end < _CLOSE_BEHIND:
            return not self._entity_at.keys().isdisjoint(range(source.end, token))
        first = max(bisect_left(sentences, sentences[token] - 1), token - _REACH)
        others = {self._entity_at.get(each) for each in range(first, token)}
        types = {self.uses[each][0].referent.type for each in others if each is not None and each != referent.entity}
        return referent.type in types

    def _route(self, routes: dict[int, Route], row: int) -> Route | None:
        route = routes.get(row)
        return route if route and round(route.probability, 4) >= self.least else None

    def by_name(self, row: int, token: int) -> Choice | None:
        if not (route := self._route(self._to_names, row)):
            return None
        source = self.mentions[route.source]
        referent = self._referent(source)
        names, family = self.names(referent.entity), self.family(token)
        if self._entity_at.get(self._predicate(token)) == referent.entity or token in self._entity_at:
            return None
        if referent.type == "person":
            says_they = family == "they" and self._knows_singular_they
            fits = family not in ("it", "they", {"m": "she", "f": "he"}.get(names.sex)) or says_they
        else:
            fits = family in ("it", "they", "") or (referent.type == "other" or not _is_plainly_no_person(referent))
        if family in _SINGULAR and self._genders.get(referent.entity, family) != family:
            return None
        if family == "they" and not names.short.is_plural and self._has_peer(source, token):
            return None
        return Choice(names.short, route.probability, referent.entity, names.full) if fits else None

    def _predicate(self, token: int) -> int:
        """The head of what a subject is said to be or to be called, or -1."""
        syntax, head = self.syntax, self.syntax.heads[token]
        if head < 0 or not syntax.relations[token].startswith(("nsubj", "obj")):
            return -1
        return head if syntax.child(head, ("cop",)) >= 0 else syntax.child(head, ("xcomp",))

    def _by_parties(self, row: int, token: int) -> Choice | None:
        if self.family(token) != "they" or not (route := self._route(self._to_parties, row)):
            return None
        if is_partitive(self.syntax, token) and self.syntax.lower[token - 2] not in ("both", "each", "neither", "one"):
            return None  # `all of them` are more than two
        words = list(dict.fromkeys(map(self._party, self.plurals[route.source])))
        if len(words) < 2 or None in words:
            return None
        return Choice(Name(_listed([each for each in words if each]), True), route.probability)

    def _party(self, party: Party) -> str | None:
        if party.party_head in self._entity_at:
            return self.names(self._entity_at[party.party_head]).short.text
        row = self.rows.get(party.party_head, -1)
        if row >= 0 and (choice := self.by_name(row, party.party_head)):
            return choice.name.text
        if self.family(party.party_head):
            choice = self._by_description(row, party.party_head) if row >= 0 else None
            return choice.name.text if choice else None
        phrase = self.wording.description(party.party_start, party.party_end, party.party_head)
        found = self._worded(phrase, party.start, keeps_owner=True)
        return found.name.text if found else None

    def _by_description(self, row: int, token: int) -> Choice | None:
        if self.family(token) not in THIRD_PERSON or not (route := self._route(self._to_descriptions, row)):
            return None
        mention, family = self.mentions[route.source], self.family(token)
        if mention.kind == "coordination":
            found = self._list(mention, token) if family == "they" else self._joined_name(mention, token)
        else:
            phrase = self.wording.description(mention.start, mention.end, mention.head_token)
            predicate = self._predicate(token)
            is_circular = predicate >= 0 and self.syntax.lower[predicate] == self.syntax.lower[mention.head_token]
            fits = not is_circular and noun_fits(self.syntax.lower[mention.head_token], phrase.is_plural, family)
            fits = (
                fits
                and not (token in self._may_be_several and not phrase.is_plural)
                and not is_no_agent(self.syntax, mention, token)
                and not is_misparsed(self.syntax, phrase, mention.head_token)
            )
            found = (
                self._worded(shortened(self.syntax, phrase, mention.head_token, token, family), token, family != "it")
                if fits
                else None
            )
        if found and round(probability := found.probability * route.probability, 4) >= self.least:
            return found._replace(probability=probability)
        return None

    def _worded(self, phrase: Phrase, token: int, keeps_owner: bool) -> Choice | None:
        """The phrase's words, which must have no pronoun left in them that could be misread at `token`."""
        syntax, probability, owners = self.syntax, 1.0, {}
        if phrase.start <= token < phrase.end or not 0 < phrase.end - phrase.start <= _MOST_TOKENS:
            return None
        for inner in range(phrase.start, phrase.end):
            if syntax.forms[inner] in ("<", "(", ")", '"', "[", ";", ":"):
                return None
            if not self.family(inner) or syntax.forms[inner] == "US":
                continue
            owner = self.by_name(self.rows[inner], inner) if inner in self.rows and keeps_owner else None
            is_same_voice = '"' not in syntax.forms[min(inner, token) : min(max(inner, token), inner + 200)]
            if syntax.tags[inner] != "PRP$":
                return None
            if self.family(inner) not in THIRD_PERSON and is_same_voice:
                continue
            if owner and self.family(inner) in ("he", "she"):
                owners[inner], probability = possessive(owner.name, self.apostrophe), probability * owner.probability
            else:
                owners[inner] = "the"
                owners[inner + 1] = " " if syntax.lower[inner + 1] == "own" else ""
        return Choice(Name(self.wording.words(phrase, owners.get), phrase.is_plural), probability)

    def _list(self, mention: ChainMention, token: int) -> Choice | None:
        """A list of names is written anew, without the titles, asides and tickers between them."""
        entities = list(dict.fromkeys(map(self._entity_at.get, self._conjuncts(mention))))
        if (
            len(entities) > 1
            and not mention.start <= token < mention.end
            and "and" in self.syntax.lower[mention.start : mention.end]
        ):
            names = [self.names(each).short.text for each in entities if each is not None]
            if len(names) == len(entities) and len(names) <= 4:
                return Choice(Name(_listed(names), True), 1)
        if not {"and", "&"}.intersection(self.syntax.lower[mention.start : mention.end]):
            return None
        end = mention.end - (self.syntax.tags[mention.end - 1] == "POS")
        return self._worded(Phrase(mention.start, end, "", True), token, keeps_owner=True)

    def _joined_name(self, mention: ChainMention, token: int) -> Choice | None:
        """`Brill and Sons` may be an `it`, and `the founder and chairman` a `she`."""
        tags = self.syntax.tags
        end = next((each for each in range(mention.start, mention.end) if tags[each] in (",", "-LRB-")), mention.end)
        end -= tags[end - 1] == "POS"
        if self.family(token) == "it":
            is_one = all(tag in ("NNP", "NNPS", "CC") for tag in tags[mention.start : end])
        else:
            is_one = all(tags[each] == "NN" for each in self._conjuncts(mention)) and ("CC", "DT") not in pairwise(
                tags[mention.start : end]
            )
        return self._worded(Phrase(mention.start, end, "", False), token, keeps_owner=True) if is_one else None

    def _conjuncts(self, mention: ChainMention) -> Iterator[int]:
        head = self.syntax.head_of(mention.start, mention.end)
        yield head
        yield from (each for each in range(head + 1, mention.end) if self.syntax.relations[each] == "conj")


def _listed(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}"


def _is_plainly_no_person(referent: Referent) -> bool:
    """The type of a bare name is a guess, which `he` or `she` may well overrule."""
    words = lookup_form(referent.name).split()
    has_telling_word = any(
        word in designators() or name_parts().get(word) in ("body", "firm", "land") for word in words[1:]
    )
    is_place = " ".join(words) in places() and not (len(words) == 1 and first_name(words[0]))
    return has_telling_word or referent.name.isupper() or is_place
